"""Decides which of the known releases a loaded library is used as."""

from __future__ import annotations

from . import import_part
from .errors import LoadError
from .tables import covers

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ctypes

    from .tables import Tables, Version

PIN = "if you know which release it matches, pin that with library.use(version=...)"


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
    """Return the release that fits a library, or None if that cannot be told."""
    if version is not None:
        return by_version(version, path, tables)
    if tables.probe is None and not tables.versions:
        return Choice(next(iter(tables.releases)))
    if tables.stable_abi:
        return None
    matched: Choice | None = import_part("core.matching").match(file, path, tables, reported)
    return matched


def by_version(version: Version, path: str, tables: Tables) -> Choice:
    """Look the version up in the table."""
    index = sum(row[0] <= (*version, 0, 0) for row in tables.versions[1:])
    if not (found := tables.versions[index][1:]):
        raise unknown(f"{path} is version {dotted(version)}", tables)
    choice = Choice(*found)
    choice.bit = 1 << index
    if choice.is_older and not choice.name:
        choice.name = dotted(version[:2])
    return choice


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def unknown(found: str, tables: Tables) -> LoadError:
    title = tables.name if tables.toolkit.lower() == tables.name else f"{tables.name} of {tables.toolkit}"
    known = f"these bindings are for {title} {', '.join(tables.releases)}"
    return LoadError(f"{found}, and {known}; generate them for its release or, {PIN}")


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
