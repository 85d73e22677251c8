"""Decides which of the known releases a loaded library is used as."""

from __future__ import annotations

from .errors import LoadError
from .loading import real_name, releases_named_by
from .tables import covers

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ctypes

    from .tables import Tables, Version

PIN = "if you know which release it matches, pin that with library.use(version=...)"
_ANY_MAJOR = ()  # the first row of the table of versions


class Choice:
    """The release as which a library is used. The other fields are for a library that is of no release in the range."""

    def __init__(self, release: str, name: str = "", is_older: bool = False, what: str = "", advice: str = "") -> None:
        self.release = release
        self.name = name  # the library's own release, if that is known
        self.is_older = is_older  # than `release`
        self.what = what  # for messages: "is of CUDA 13.5"
        self.advice = advice
        self.bit = 0  # its row's bit in `Tables.withheld`


def choose(
    file: ctypes.CDLL, path: str, tables: Tables, version: Version | None, reported: Version | None
) -> Choice | None:
    """Return the release that fits a library, or None if that cannot be told.

    If the library cannot report its version (libcudart 11 without a driver), its file name and its exports are matched
    against each release. One that never reports it, and fits no single ABI, still serves the calls that are safe.
    """
    if version is not None:
        return _by_version(version, path, tables)
    if tables.probe is None and not tables.versions:
        return Choice(next(iter(tables.releases)))
    if tables.stable_abi:
        return None
    candidates = releases_named_by(path, tables.search, tables.releases)
    if not candidates and tables.abi_groups and real_name(path).endswith(".so"):
        candidates = list(tables.releases)  # a name with no version in it rules no release out
    if tables.probe and tables.probe.api and reported:
        candidates = _by_api(reported, path, tables, candidates)
    if real_name(path).endswith(tables.misleading_names):
        return _by_version(_ANY_MAJOR, path, tables)
    fitting, covering = _by_exports(file, tables, candidates)
    group_of = dict(zip(tables.releases, tables.abi_groups or range(len(tables.releases)), strict=True))
    if len({group_of[release] for release in fitting}) == 1:
        return Choice(fitting[-1])
    majors = {tables.releases[release][:1] for release in fitting or covering or candidates}
    if not (majors and tables.abi_groups):
        return None
    return _by_version(majors.pop() if len(majors) == 1 else _ANY_MAJOR, path, tables)


def _by_version(version: Version, path: str, tables: Tables) -> Choice:
    """Look the version up in the table."""
    index = sum(row[0] <= (*version, 0, 0) for row in tables.versions[1:])
    if not (found := tables.versions[index][1:]):
        raise _unknown(f"{path} is version {dotted(version)}", tables)
    choice = Choice(*found)
    choice.bit = 1 << index
    if choice.is_older and not choice.name:
        choice.name = dotted(version[:2])
    return choice


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def _unknown(found: str, tables: Tables) -> LoadError:
    title = tables.name if tables.toolkit.lower() == tables.name else f"{tables.name} of {tables.toolkit}"
    known = f"these bindings are for {title} {', '.join(tables.releases)}"
    return LoadError(f"{found}, and {known}; generate them for its release or, {PIN}")


def _by_api(number: Version, path: str, tables: Tables, candidates: list[str]) -> list[str]:
    """Return the candidates that have this interface number."""
    assert tables.probe is not None
    span = tables.probe.api.get(number[:2])
    if not span:
        raise _unknown(f"{path} has interface {dotted(number)}", tables)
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


def early_exports(file: ctypes.CDLL, tables: Tables, choice: Choice) -> dict[str, str]:
    """Map each symbol that the file exports early, and each name that its call needs, to the release declaring it."""
    release = choice.release
    declarations = (tables.symbols, tables.names, tables.types, tables.constants)

    def is_declared(name: str) -> bool:
        return any(covers(variant[0], release) for table in declarations for variant in table.get(name, ()))

    first_releases = {}
    for symbol, ((span, first_release, *names),) in tables.early_exports.items():
        if covers(span, release) and hasattr(file, symbol):
            first_releases.update({name: first_release for name in (symbol, *names) if not is_declared(name)})
    return first_releases
