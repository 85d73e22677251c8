"""The tests' way to the committed generated/ folder, which refuses output that is out of date.

`bindgen generate --check` decides. A pass is recorded in build/checked/ with a hash of the output and of all that it
is made from, so it is not repeated until one of those files changes. Run this file to check every library.
"""

import functools
import os
import subprocess
import sys

import disk
from support import ROOT

_HASHED_FOLDERS = ("generated", "generator", "runtime", "specs", "templates")
_ALL = "all-libraries"
_ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT / "generator")}  # taken before a test moves the cache or the index


def generated(*libraries):
    """Return the path of generated/, or fail if these libraries' files in it are stale. The default is all of them."""
    for library in libraries or [_ALL]:
        if problem := _problem(library):
            raise AssertionError(problem)
    return ROOT / "generated"


@functools.cache
def _problem(library):
    """Return why a library's output cannot be used, or None if it is current."""
    if _has_passed(_ALL):
        return None
    with disk.locked(_record(library)):
        return None if _has_passed(library) else _check(library)


def _check(library):
    chosen = [] if library == _ALL else ["--lib", library]
    command = [sys.executable, "-m", "gpu_bindgen", "generate", "--check", *chosen]
    done = subprocess.run(command, cwd=ROOT, env=_ENVIRONMENT, capture_output=True, text=True)
    if done.returncode:
        advice = f"`{' '.join(['bindgen', 'generate', *chosen])}` brings it up to date"
        return f"generated/ is stale, or could not be checked; {advice}.\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    if _hash() == _first_hash():  # or else a file was edited meanwhile, and it is not known which text has passed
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
    sys.exit(_problem(_ALL))
