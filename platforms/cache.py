"""What is slow to download or to compile is kept in bindgen's cache, under `platforms/`."""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from gpu_bindgen.files import cache_dir


def cached(name: str, inputs: object, fill: Callable[[Path], object]) -> Path:
    """Return a folder in the cache, and call `fill` to create it the first time that these inputs are given."""
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]
    folder = cache_dir() / "platforms" / f"{name}-{digest}"
    is_complete = folder.with_name(f"{folder.name}.done")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (is_complete.exists() and folder.exists()):
            is_complete.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            fill(folder)
            is_complete.touch()
    return folder
