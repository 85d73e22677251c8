"""Rendered output, cached under a digest of everything that went into it."""

import contextlib
import hashlib
import json
import zlib
from collections.abc import Iterator
from pathlib import Path

from .catalog import Inputs
from .errors import EnvironmentFailure
from .files import cache_dir, data_dir, write_atomic
from .output import Rendered

MAX_ENTRIES = 64


def _files(*roots: Path) -> Iterator[Path]:
    for root in roots:
        found = sorted(root.rglob("*")) if root.is_dir() else [root]
        yield from (
            path for path in found if path.is_file() and not {"__pycache__", "_data"} & {*path.relative_to(root).parts}
        )


def entry(inputs: Inputs, backends: tuple[str, ...]) -> Path | None:
    """None if the job reads local headers: only the preprocessor knows which files those include."""
    job, spec = inputs.job, inputs.spec
    locations = [inputs.known[release] for release in inputs.releases]
    if spec.folder is None or spec.headers.system or job.include_dirs or not all(each.pins for each in locations):
        return None
    key = hashlib.sha256(repr((spec, inputs.releases, locations, backends, job.docs, job.options)).encode())
    for file in _files(
        Path(__file__).parent,
        data_dir("templates"),
        spec.folder,
        *spec.headers.search,
        *job.overrides,
        *job.templates,
    ):
        key.update(repr((str(file), hashlib.sha256(file.read_bytes()).digest())).encode())
    return cache_dir() / "rendered" / key.hexdigest()


def load(path: Path | None) -> dict[str, Rendered] | None:
    """A damaged entry fails zlib's checksum, and is a miss."""
    try:
        return {k: Rendered(*v) for k, v in json.loads(zlib.decompress(path.read_bytes())).items()} if path else None
    except (OSError, ValueError, zlib.error):
        return None


def save(path: Path | None, rendered: dict[str, Rendered]) -> None:
    """A cache that cannot be written only costs time."""
    if path:
        with contextlib.suppress(EnvironmentFailure, OSError):
            write_atomic(path, zlib.compress(json.dumps(rendered).encode(), 1))
            for old in sorted(path.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-MAX_ENTRIES]:
                old.unlink()
