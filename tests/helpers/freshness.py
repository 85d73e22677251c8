"""The tests' way to the committed generated/ folder, which refuses output that is out of date.

`bindgen generate --check` decides. A pass is recorded in build/checked/ with a hash of the output and of all that it
is made from, so it is not repeated until one of those files changes. Run this file to check the libraries whose
headers come from wheels, or with `all` the whole folder.
"""

import functools
import os
import subprocess
import sys

import disk
from support import FROM_DEBIAN, LIBRARIES, MIRROR_VARIABLE, ROOT

_HASHED_FOLDERS = ("generated", "generator", "runtime", "specs", "templates")
_ALL = "all-libraries"
_FROM_WHEELS = tuple(name for name in LIBRARIES if name not in FROM_DEBIAN)
_ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT / "generator")}  # taken before a test moves the cache or the index


def generated(*libraries):
    """Return the path of generated/, or fail if these libraries' files in it are stale. The default is the wheels'."""
    if problem := _problem(libraries or _FROM_WHEELS):
        raise AssertionError(problem)
    return ROOT / "generated"


@functools.cache
def _problem(libraries):
    """Return why some libraries' output cannot be used, or None if it is current."""
    if _has_passed(_ALL) or all(map(_has_passed, libraries)):
        return None
    with disk.locked(_record(_ALL)):
        unchecked = [library for library in libraries if not _has_passed(library)]
        return _check(unchecked) if unchecked else None


def _check(libraries):
    chosen = [word for library in libraries if library != _ALL for word in ("--lib", library)]
    command = [sys.executable, "-m", "gpu_bindgen", "generate", "--check", *chosen]
    environment = _ENVIRONMENT | {MIRROR_VARIABLE: os.environ.get(MIRROR_VARIABLE, "")}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    if done.returncode:
        advice = f"`{' '.join(['bindgen', 'generate', *chosen])}` brings it up to date"
        return f"generated/ is stale, or could not be checked; {advice}.\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    if _hash() == _first_hash():  # or else a file was edited meanwhile, and it is not known which text has passed
        for library in libraries:
            _record(library).write_text(_first_hash())
    return None


def _record(library):
    return ROOT / "build" / "checked" / library


def _has_passed(library):
    expected = _first_hash()
    return _record(library).is_file() and _record(library).read_text() == expected


def _hash():
    files = [file for folder in _HASHED_FOLDERS for file in disk.files_under(ROOT / folder)]
    return disk.digest(ROOT, [ROOT / "bindgen.yaml", *files])


_first_hash = functools.cache(_hash)

if __name__ == "__main__":
    sys.exit(_problem((_ALL,) if sys.argv[1:] == ["all"] else _FROM_WHEELS))
