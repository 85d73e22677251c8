"""The format of the tables that describe a library's C names.

A table maps each name to a tuple of variants. A variant starts with its range of releases, such as `11.8,12.4-13.0`.
"""

from __future__ import annotations

from types import SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    Version = tuple[int, ...]
    Variant = tuple[Any, ...]
    Table = Mapping[str, tuple[Variant, ...]]
    Layout = tuple[Version, Version, Version]  # since, until, and the offsets of a version struct's fields
    Query = tuple[str, str, Version | tuple[Layout, ...]]
    """A version call: its symbol, its style, and the scale of its one number or the offsets of its struct's fields."""


class Probe(SimpleNamespace):
    """How to ask a library for its release."""

    query: Query
    fallback: Query | None
    stub_status: int | None  # what the query of a stub, which is only for linking, returns
    between: tuple[str, ...]  # the calls that start and stop a library which answers only while it runs
    light_start: tuple[str, int] | None  # a call and its flags, which start it with fewer side effects
    branches: tuple[tuple[Version, int, int], ...]  # a release, and its first and last driver branch
    api: Mapping[Version, str]  # if it reports only an interface number: the range of releases that has each


class Search(SimpleNamespace):
    """Where to look for a library. Most fields are the keys of `loader` in its spec."""

    linux: tuple[str, ...]
    windows: tuple[str, ...]
    file_releases: Mapping[str, str]  # the range of each file name that only some releases have
    needs: tuple[str, ...]
    from_system: bool
    wheels: tuple[str, ...]
    homes: tuple[str, ...]
    folders: tuple[str, ...]
    linux_subfolders: tuple[str, ...]
    windows_subfolders: tuple[str, ...]
    driver: tuple[str, str, str, str, int] | None  # the arguments of `driver.newest_major`
    install: str


class Revision(SimpleNamespace):
    """Builds of a release that differ from the headers which the tables follow."""

    of: str
    span: str  # the releases whose declarations of `symbols` do not fit these builds
    reports: tuple[tuple[Version, Version], ...]  # ranges of the versions that these builds report
    may_report: tuple[tuple[Version, Version], ...]  # ranges of versions that may or may not be such builds
    reason: str
    symbols: tuple[str, ...]
    constants: Mapping[str, int | None]  # None for a value that is no integer
    version_words: Mapping[str, int]  # by record


class Tables(SimpleNamespace):
    """All that is known of a library's C names. `cnames/types.py` explains how types are written."""

    name: str
    toolkit: str
    releases: Mapping[str, Version]  # oldest first, each with the lowest version that the library reports in it
    search: Search
    stable_abi: bool
    unstable_abi: bool  # a release with no headers may have, or lack, any name
    uses_errno: bool  # its calls may report through `errno`, which `ctypes.get_errno()` then gives
    probe: Probe | None
    abi_groups: tuple[int, ...]  # if it never tells its release: a number for each, the same where the ABI is
    misleading_names: tuple[str, ...]  # endings of file names that a major version outside the range has too
    versions: tuple[tuple[Any, ...], ...]  # lowest first: a version, then the arguments of `Choice` or, to refuse, none
    withheld: Mapping[str, int]  # by name: a bit for each row of `versions` that refuses it
    aliases: tuple[tuple[str, ...], ...]  # groups of linker names, any of which a file may have for the same function
    platform_specific: tuple[str, ...]  # symbols that only some builds export, so they cannot identify a release
    symbols: Table  # the type of each linker name
    names: Table  # the linker name that a C name means, where the two differ; empty if it means no export
    addresses: Table  # by macro: the variable whose address it is, and the type of that pointer
    per_thread: Table  # by symbol: its variant for the per-thread default stream
    constants: Table
    aggregates: Table  # the constant structs and arrays: a type, then what `cnames/aggregates.py` takes
    types: Table
    binary: Table  # by record: the `char` arrays that are not text
    function_fields: Table  # by record: the name and the function's type of each field that points to one
    early_exports: Table  # by a symbol that may be exported early: the first release to declare it, and what it needs
    docs: Mapping[str, str]
    revisions: tuple[Revision, ...]


def covers(span: str, release: str) -> bool:
    """True if a range such as `11.8,12.4-13.0` contains the release."""
    for part in span.split(",") if span else ():
        first, _, last = part.partition("-")
        if _numbers(first) <= _numbers(release) <= _numbers(last or first):
            return True
    return False


def _numbers(release: str) -> tuple[int, int]:
    major, _, minor = release.partition(".")
    return int(major), int(minor)
