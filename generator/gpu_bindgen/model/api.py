"""`Api`, a library over a range of releases, in which each declaration has one variant for each form it has had."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Generic, TypeVar

from gpu_bindgen.ir import Address, Braces, Constant, Definition, Symbol, Unit
from gpu_bindgen.ir.releases import Release, describe
from gpu_bindgen.specs.changes import Changes
from gpu_bindgen.specs.library import Spec
from gpu_bindgen.specs.overrides import Overrides

T = TypeVar("T")
U = TypeVar("U")

Version = tuple[int, ...]
"""A major, a minor and a patch number."""


@dataclass(frozen=True, slots=True)
class Variant(Generic[T]):
    """A value, and the releases that have it."""

    value: T  # taken from the newest of the releases, since equal values can differ in details
    releases: tuple[Release, ...]  # oldest first


Variants = tuple[Variant[T], ...]
"""All the variants of one item, ordered by their last release, so the newest is last."""


def group(pairs: Iterable[tuple[Release, T]]) -> Variants[T]:
    """Group (release, value) pairs, given oldest first, into one variant for each distinct value."""
    values: list[T] = []
    releases: list[list[Release]] = []  # the releases of each entry of `values`
    for release, value in pairs:
        if values and values[-1] is value:
            releases[-1].append(release)
            continue
        earlier = []
        for index, other in enumerate(values):
            if other == value:  # its variant moves to the end, and takes the newer value
                del values[index]
                earlier = releases.pop(index)
                break
        values.append(value)
        releases.append([*earlier, release])
    return tuple(map(Variant, values, map(tuple, releases)))


def regroup(variants: Variants[T], convert: Callable[[T, Release], U]) -> Variants[U]:
    """Convert each variant with `convert(value, newest_release)`, and merge the variants that become equal."""
    converted = [Variant(convert(variant.value, variant.releases[-1]), variant.releases) for variant in variants]
    if len(converted) == 1:
        return tuple(converted)
    value_in = {release: variant.value for variant in converted for release in variant.releases}
    return group((release, value_in[release]) for release in sorted(value_in))


def merge(tables: Mapping[Release, Mapping[str, T]]) -> dict[str, Variants[T]]:
    """Merge one table for each release, oldest first, into one table of variants.

    The result has the newest table's order, followed by the names that only older tables have.
    """
    newest_first = reversed(list(tables.values()))
    merged = {}
    for name in dict.fromkeys(chain.from_iterable(newest_first)):
        merged[name] = group([(release, table[name]) for release, table in tables.items() if name in table])
    return merged


def in_release(table: Mapping[str, Variants[T]], release: Release) -> dict[str, T]:
    """Return one release's table from a merged table. It is the inverse of `merge`."""
    return {name: each.value for name, variants in table.items() for each in variants if release in each.releases}


def three_parts(version: Iterable[int]) -> Version:
    return (*version, 0, 0)[:3]


def packed(version: Sequence[int], scale: Sequence[int]) -> int:
    """Pack a version into one number: (12, 4) with the scale (1000, 10) gives 12040."""
    return sum(part * factor for part, factor in zip(version, scale, strict=False))


def releases_of(variants: Variants[T]) -> tuple[Release, ...]:
    return tuple(sorted(release for variant in variants for release in variant.releases))


@dataclass(frozen=True, slots=True)
class Applied:
    """A record of one change that a patch made to one release."""

    name: str  # a link name, a constant or a type's key
    change: str
    reason: str
    where: str


@dataclass(frozen=True, slots=True)
class Reported:
    """The versions that a library is known to report in one release."""

    first: tuple[int, ...]
    last: tuple[int, ...]  # it stands for every version that starts with it


@dataclass(frozen=True, eq=False)
class Api:
    """A library's declarations in every chosen release, by release in `units` and merged in the properties."""

    spec: Spec
    overrides: Overrides
    units: dict[Release, Unit]  # oldest first
    versions: dict[Release, tuple[int, ...]]
    """The lowest version number that the library reports in each release."""
    declared: dict[Release, Unit]
    """Each release as its headers declare it. `units` has the same releases after patching."""
    patches: dict[Release, tuple[Applied, ...]]
    reports: Mapping[Release, Reported] = field(default_factory=dict)
    """The versions that the library reports in every known release, in the range or outside it."""
    recorded: Changes = field(default_factory=dict)
    """What `bindgen update` found changed in each pinned release, in the range or outside it."""
    derived: frozenset[Release] = frozenset()
    """The releases that were derived from another release's headers, rather than read from their own."""
    defaults: Mapping[Release, Mapping[str, Braces]] = field(default_factory=dict)
    """What new structs start as, by release and record key."""
    owner_of: Callable[[str], str | None] = field(default=lambda header: None)
    """Returns the name of the other library whose spec owns a header, or None."""
    read_headers: Callable[[Release, str], str] = field(default=lambda release, glob: "")
    """Returns the text of a release's headers that match a glob, whether or not they were parsed."""
    widened: "Callable[[], Api | None]" = field(default=lambda: None)
    """Returns the `Api` of all known releases, or None if this is it or the other headers are unavailable."""

    @cached_property
    def releases(self) -> tuple[Release, ...]:
        return tuple(self.units)

    @cached_property
    def types(self) -> dict[str, Variants[Definition]]:
        return self.merge(lambda unit: unit.types)

    @cached_property
    def constants(self) -> dict[str, Variants[Constant]]:
        return self.merge(lambda unit: unit.constants)

    @cached_property
    def symbols(self) -> dict[str, Variants[Symbol]]:
        return self.merge(lambda unit: unit.symbols)

    @cached_property
    def names(self) -> dict[str, Variants[str]]:
        return self.merge(lambda unit: unit.names)

    @cached_property
    def addresses(self) -> dict[str, Variants[Address]]:
        return self.merge(lambda unit: unit.addresses)

    @cached_property
    def docs(self) -> dict[str, str]:
        return {name: text for unit in self.units.values() for name, text in unit.docs.items()}

    @cached_property
    def unbound(self) -> dict[str, str]:
        reasons = {name: reason for unit in self.units.values() for name, reason in unit.unbound.items()}
        return dict(sorted(reasons.items()))

    def merge(self, table: Callable[[Unit], Mapping[str, T]]) -> dict[str, Variants[T]]:
        """Merge the table that `table` picks from each release's unit."""
        return merge({release: table(unit) for release, unit in self.units.items()})

    def header_version(self, release: Release) -> tuple[int, ...]:
        """Return the lowest version that the spec's `version_macro` has in a release."""
        macro = self.spec.version_macro
        return release if macro and macro.of_toolkit else self.versions[release]

    def version_number(self, release: Release) -> int:
        """Return `header_version` as one number. Without a `version_macro`, it is major * 1000 + minor."""
        return packed(self.header_version(release), self._header_scale)

    @property
    def _header_scale(self) -> Sequence[int]:
        return self.spec.version_macro.scale if self.spec.version_macro else (1000, 1)

    def first_header_number(self, release: Release) -> int:
        """Return the lowest `version_number` of a header that C takes for a release, which is not the oldest.

        A header between two releases counts as the earlier, unless only the later has its major version.
        """
        major = self.header_version(release)[0]
        if self.header_version(self.releases[self.releases.index(release) - 1])[0] == major:
            return self.version_number(release)
        return major * self._header_scale[0]

    def span(self, releases: Collection[Release]) -> str:
        """Format some of the library's releases as a range, such as `11.7-11.8,13.0`."""
        key = tuple(releases)
        if key not in self._spans:
            self._spans[key] = describe(key, self.releases)
        return self._spans[key]

    @cached_property
    def _spans(self) -> dict[tuple[Release, ...], str]:
        return {}


def labelled(api: Api, prefix: str, spellings: Variants[str]) -> list[str]:
    """Format each spelling for a person to read, adding its releases if there are several spellings."""
    if len(spellings) == 1:
        return [prefix + spellings[0].value]
    return [f"{prefix}{variant.value} ({api.span(variant.releases)})" for variant in spellings]
