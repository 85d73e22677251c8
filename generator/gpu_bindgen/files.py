"""Finding bindgen's own folders, and reading and writing files."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from gpu_bindgen.errors import EnvironmentFailure, InputError

MAX_TEXT_BYTES = 4 << 20
PARTIAL = ".bindgen-partial"
"""The suffix of a file that is still being written."""


PACKAGE = Path(__file__).resolve().parent
"""The folder of the whole generator."""


def data_dir(name: str) -> Path:
    """Return a folder of shipped data, such as `specs`: inside the installed package, or at the top of a checkout."""
    installed = PACKAGE / "_data"
    if installed.is_dir():
        return installed / name
    return PACKAGE.parents[1] / name


def cache_dir() -> Path:
    """Return the folder of the user's cache, which may not exist yet."""
    if folder := os.environ.get("BINDGEN_CACHE_DIR"):
        return Path(os.path.expanduser(folder)).absolute()
    import platformdirs  # imported late, since it is slow to import

    return platformdirs.user_cache_path("gpu-bindgen", appauthor=False)


def read_text(path: Path, where: str = "", max_bytes: int = MAX_TEXT_BYTES) -> str:
    """Return the text of a file in UTF-8, UTF-16 or UTF-32, with each line end made a line feed.

    `where` is the place that names the file, for the error if it cannot be read.
    """
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}", where, "check the path") from None
    if len(data) > max_bytes:
        raise InputError(f"the file is over the limit of {max_bytes >> 20} MiB", f"{path}:1", "check the path")
    try:
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("this is neither UTF-8 nor UTF-16", f"{path}:{line}", "save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def walk(folder: Path) -> Iterator[Path]:
    """Yield the files under `folder` in a fixed order, following links and skipping Python's bytecode."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(names):
            yield Path(parent, name)


def keep_newest(folder: Path, count: int) -> None:
    """Remove all files of a folder but the `count` that were modified last."""
    oldest_first = sorted(folder.iterdir(), key=os.path.getmtime)
    for file in oldest_first[:-count]:
        file.unlink()


def stays_inside(name: str) -> bool:
    """True if a relative path leads to something under the folder that it is joined to, on any system."""
    path = PureWindowsPath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts and name.isprintable()


def write_atomic(path: Path, data: bytes, hint: str = "") -> None:
    """Write a file so that a reader sees either the old content or all of the new.

    A file that already holds `data` is not touched. `hint` goes into the error if the write fails.
    """
    try:
        while not (path.is_file() and path.read_bytes() == data):
            if _replace(path, data):
                return
    except OSError as error:
        raise EnvironmentFailure(f"cannot write {path}: {error.strerror}", hint=hint) from None


def _replace(path: Path, data: bytes) -> bool:
    """Write a temporary file and rename it to `path`.

    Return False if another run removed the temporary file first, taking it for one that a killed run had left.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(6).hex()}{PARTIAL}")
    try:
        partial.write_bytes(data)
        with contextlib.suppress(FileNotFoundError):
            partial.replace(path)
            return True
        return False
    finally:
        partial.unlink(missing_ok=True)
