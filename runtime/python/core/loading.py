"""Finds a library's file and opens it."""

from __future__ import annotations

import ctypes
import os
import sys

from .errors import LoadError
from .tables import covers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .tables import Search, Tables

_SYSTEM = "the system"
_RTLD_DI_LINKMAP = 2


def load(tables: Tables, releases: list[str], path: str | None) -> tuple[ctypes.CDLL, str]:
    """Open the library, and return it with its path. If the user names a file, no other is tried."""
    search = tables.search
    majors = sorted(set(map(major_of, releases)), reverse=True)
    variable = f"BINDGEN_{tables.name.upper()}_LIBRARY"
    needs = expand(search.needs, majors)
    if chosen := path or os.environ.get(variable):
        try:
            file = _open(chosen, needs)
        except OSError as error:
            raise LoadError(f"cannot load {chosen}{'' if path else f' (from {variable})'}: {error}") from None
        return file, chosen if os.path.dirname(chosen) else _path_of(file, chosen)
    names = file_names(search, releases)
    for file_name in names:
        if loaded := _already_loaded(file_name):
            return loaded, _path_of(loaded, file_name)
    tried = [f"{variable}: not set", "this process: not loaded"]
    problem = "was not found"
    for source, folder in _places(search, majors):
        paths = names if source == _SYSTEM else _files_in(folder, names, search)
        for candidate in paths:
            try:
                file = _open(candidate, needs)
                return file, _path_of(file, candidate)
            except OSError as error:
                tried.append(f"{source}: {error}")
                if source != _SYSTEM or _is_about_another_file(error, candidate):
                    problem = "was found, but it or a library that it needs could not be loaded"
        if not paths:
            tried.append(f"{source}: not in {folder}" if folder else f"{source}: not set")
    advice = f"To get it, {search.install}. " if search.install else ""
    raise LoadError(
        f"{' or '.join(names)} {problem}. Tried:\n  " + "\n  ".join(tried) + f"\n{advice}"
        f"To name a file, set {variable} or call library.use(path=...)."
    )


def _is_about_another_file(error: OSError, name: str) -> bool:
    """True if a dependency of `name` failed to load. Always False on Windows, whose error does not tell."""
    return sys.platform != "win32" and not str(error).startswith(name)


def file_names(search: Search, releases: list[str]) -> list[str]:
    """Return the library's file names in these releases, the newest release's first."""
    names = []
    for release in reversed(releases):
        for pattern in search.windows if sys.platform == "win32" else search.linux:
            if covers(search.file_releases.get(pattern, release), release):
                names += expand((pattern,), [major_of(release)])
    return list(dict.fromkeys(names))


def major_of(release: str) -> int:
    return int(release.partition(".")[0])


def expand(patterns: tuple[str, ...], majors: list[int]) -> list[str]:
    """Fill in `{major}` with each major version, and drop duplicates."""
    return list(dict.fromkeys(pattern.replace("{major}", str(major)) for major in majors for pattern in patterns))


def _places(search: Search, majors: list[int]) -> Iterator[tuple[str, str]]:
    """Yield (a name for messages, a folder) for each place to search, in order. The current folder is never one."""
    here = os.getcwd() if os.path.exists(os.curdir) else ""  # it may have been deleted
    if not search.from_system:
        yield from (("pip's wheels", folder) for folder in _wheel_folders(expand(search.wheels, majors), here))
        for home in ("CONDA_PREFIX", *search.homes):
            variable, slash, inside = home.partition("/")
            yield variable, os.environ[variable] + slash + inside if os.environ.get(variable) else ""
    yield _SYSTEM, ""
    if sys.platform == "win32":
        yield from (("PATH", folder) for folder in os.environ.get("PATH", "").split(";") if folder != here)
    yield from (("a usual place", folder) for folder in search.folders if os.path.isabs(folder))


def _wheel_folders(wheels: list[str], here: str) -> list[str]:
    """Return the wheels' folders on `sys.path`. If none exists, return a description of them for the error."""
    if not wheels:
        return []
    sites = [site for site in sys.path if os.path.isabs(site) and site != here]
    folders = [os.path.join(site, wheel) for wheel in wheels for site in sites]
    return [folder for folder in folders if os.path.isdir(folder)] or [f"{' or '.join(wheels)} on sys.path"]


def _files_in(root: str, names: list[str], search: Search) -> list[str]:
    subfolders = search.windows_subfolders if sys.platform == "win32" else search.linux_subfolders
    paths = (os.path.join(root, inner, name) for name in names for inner in subfolders)
    return [os.path.normpath(path) for path in paths if os.path.isabs(path) and os.path.isfile(path)]


def _open(path: str, needs: list[str]) -> ctypes.CDLL:
    """Open a file, after the dependencies that the globs `needs` find from its folder."""
    folder = os.path.dirname(path)
    if folder and needs:
        _open_needs(folder, needs, os.path.realpath(path))
    return ctypes.CDLL(path)  # on Windows, ctypes does not search the current folder for a bare name


def _open_needs(folder: str, needs: list[str], real_path: str) -> None:
    import contextlib  # these two are slow to import, and a GPU driver has no dependencies to open
    import glob

    for need in needs:
        for needed in sorted(glob.glob(os.path.join(glob.escape(folder), need))):
            major = os.path.basename(needed).partition(".so.")[2].partition(".")[0]
            is_of_another_major = major and "/" not in need and f".so.{major}" not in real_path
            if not is_of_another_major:
                with contextlib.suppress(OSError):  # if this file matters, opening the library itself reports it
                    ctypes.CDLL(needed)


def _already_loaded(name: str) -> ctypes.CDLL | None:
    if sys.platform == "win32":
        get_handle = ctypes.WinDLL("kernel32").GetModuleHandleW
        get_handle.restype = ctypes.c_void_p
        return ctypes.CDLL(name) if get_handle(name) else None
    try:
        return ctypes.CDLL(name, mode=os.RTLD_NOLOAD)
    except OSError:
        return None


def _path_of(file: ctypes.CDLL, fallback: str) -> str:
    """Ask the system's loader which file it opened."""
    handle = ctypes.c_void_p(file._handle)
    if sys.platform == "win32":
        buffer = ctypes.create_unicode_buffer(32768)
        ctypes.WinDLL("kernel32").GetModuleFileNameW(handle, buffer, len(buffer))
        return buffer.value or fallback
    link_map = ctypes.POINTER(ctypes.c_char_p)()  # its second word is the path
    dlinfo = getattr(ctypes.CDLL(None), "dlinfo", None)
    if dlinfo and dlinfo(handle, _RTLD_DI_LINKMAP, ctypes.byref(link_map)) == 0:
        return os.fsdecode(link_map[1])
    return fallback
