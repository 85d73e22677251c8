"""Tells the release of a library that reports no version, from its file's name and its exports."""

from __future__ import annotations

from .loading import real_name, releases_named_by
from .releases import Choice, by_version, dotted, unknown
from .tables import covers

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ctypes

    from .tables import Tables, Version

_ANY_MAJOR = ()  # the first row of the table of versions


def match(file: ctypes.CDLL, path: str, tables: Tables, reported: Version | None) -> Choice | None:
    """Return the release that fits a library, such as libcudart 11 without a driver, or None if that cannot be told.

    A library that never reports its release, and fits no single ABI, still serves the calls that are safe.
    """
    candidates = releases_named_by(path, tables.search, tables.releases)
    if not candidates and tables.abi_groups and real_name(path).endswith(".so"):
        candidates = list(tables.releases)  # a name with no version in it rules no release out
    if tables.probe and tables.probe.api and reported:
        candidates = _by_api(reported, path, tables, candidates)
    if real_name(path).endswith(tables.misleading_names):
        return by_version(_ANY_MAJOR, path, tables)
    fitting, covering = _by_exports(file, tables, candidates)
    group_of = dict(zip(tables.releases, tables.abi_groups or range(len(tables.releases)), strict=True))
    if len({group_of[release] for release in fitting}) == 1:
        return Choice(fitting[-1])
    majors = {tables.releases[release][:1] for release in fitting or covering or candidates}
    if not (majors and tables.abi_groups):
        return None
    return by_version(majors.pop() if len(majors) == 1 else _ANY_MAJOR, path, tables)


def _by_api(number: Version, path: str, tables: Tables, candidates: list[str]) -> list[str]:
    """Return the candidates that have this interface number."""
    assert tables.probe is not None
    span = tables.probe.api.get(number[:2])
    if not span:
        raise unknown(f"{path} has interface {dotted(number)}", tables)
    return [release for release in candidates if covers(span, release)]


def _by_exports(file: ctypes.CDLL, tables: Tables, candidates: list[str]) -> tuple[list[str], list[str]]:
    """Return the candidates that fit a file's exports, and those that declare them all and more.

    One fits if it declares exactly those. Failing that it may lack older symbols, unless the library never tells its
    release and another candidate covers the exports, as 6.4 does for a build between 6.0 and 6.4.
    """
    symbols = tables.symbols.keys() - tables.platform_specific
    exported = {symbol for symbol in symbols if hasattr(file, symbol)}
    exact = []
    covering = []
    with_leftovers = []
    so_far: set[str] = set()
    for release in tables.releases:
        declared = {name for name in symbols if any(covers(span, release) for span, _ in tables.symbols[name])}
        so_far |= declared
        if release in candidates and declared == exported:
            exact.append(release)
        elif release in candidates and declared > exported and tables.abi_groups:
            covering.append(release)
        elif release in candidates and declared <= exported <= so_far:
            with_leftovers.append(release)
    return exact or ([] if covering else with_leftovers), covering
