"""Loads a library's dependencies and parts from its own installation, before the system can find others."""

from __future__ import annotations

import contextlib
import ctypes
import glob
import os
import sys

from .loading import expand, is_loaded, majors_of, releases_named_by, searchable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tables import Search


def open_for(library: str | None, search: Search, releases: list[str]) -> None:
    """Load the files that `search.needs` lists for the library at this path, unless their names are loaded."""
    if library is None:
        return
    folders = _in_every_site(os.path.dirname(os.path.abspath(library)))
    majors = majors_of(releases_named_by(library, search, releases) or releases)
    for need in (need for pattern in search.needs for need in expand((pattern,), majors)):
        for path in _matches(need, folders):
            if not is_loaded(os.path.basename(path)):
                with contextlib.suppress(OSError):  # if the library needs this file, opening the library fails next
                    ctypes.CDLL(path)


def on_library_path(name: str) -> str | None:
    """Return the file that `LD_LIBRARY_PATH` will lead the system's loader to, if any."""
    folders = filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(":"))
    return next(filter(os.path.isfile, (os.path.join(folder, name) for folder in folders)), None)


def _in_every_site(folder: str) -> list[str]:
    """Return the folder and, if it is a wheel's, the same folder in each other place that has wheels."""
    sites = [os.path.join(os.path.normpath(site), "") for site in searchable(sys.path)]
    inside = min((folder.removeprefix(site) for site in sites if folder.startswith(site)), key=len, default=None)
    return [folder] if inside is None else [folder, *(site + inside for site in sites)]


def _matches(need: str, folders: list[str]) -> list[str]:
    """Return the files of the first folder that has any: beside the library, or else where the need points."""
    way, _, pattern = need.rpartition("/")
    for folder in (*folders, *(os.path.normpath(os.path.join(folder, way)) for folder in folders)):
        if paths := glob.glob(os.path.join(glob.escape(folder), pattern)):
            return sorted(paths)
    return []
