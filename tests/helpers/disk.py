"""File operations for work that is shared between test processes. They need only the standard library."""

import contextlib
import hashlib
import os
from pathlib import Path


def files_under(folder):
    """Yield the files under `folder` in a fixed order, following links and skipping Python's bytecode."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        yield from (Path(parent, name) for name in sorted(names))


def digest(root, files, *settings):
    """Return a hash of the files' contents, of their paths from `root`, and of `settings`."""
    hashes = [(file.relative_to(root).as_posix(), hashlib.sha256(file.read_bytes()).hexdigest()) for file in files]
    return hashlib.sha256(repr((hashes, settings)).encode()).hexdigest()


@contextlib.contextmanager
def locked(path):
    """Wait until no other process is working on `path`, and keep the others out."""
    import fcntl  # the probes import the helpers on Windows, which has no such module

    path.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{path}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
