"""A library over a range of releases. Each entity has variants, and each variant its set of releases."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Generic, TypeVar

from gpu_bindgen.ir import Address, Constant, Definition, Number, Symbol, Unit
from gpu_bindgen.ir.releases import Release, describe
from gpu_bindgen.specs.library import Spec
from gpu_bindgen.specs.overrides import Overrides

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True, slots=True)
class Variant(Generic[T]):
    value: T  # as the newest of its releases has it
    releases: tuple[Release, ...]  # oldest first


Variants = tuple[Variant[T], ...]
"""Ordered by their last release, so the newest is last."""


def group(pairs: Iterable[tuple[Release, T]]) -> Variants[T]:
    """Values by release, oldest first, as variants."""
    values: list[T] = []
    releases: list[list[Release]] = []  # those of each value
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
    """Variants of `convert(value, its newest release)`, which may tell fewer apart."""
    converted = [Variant(convert(variant.value, variant.releases[-1]), variant.releases) for variant in variants]
    if len(converted) == 1:
        return tuple(converted)
    value_in = {release: variant.value for variant in converted for release in variant.releases}
    return group((release, value_in[release]) for release in sorted(value_in))


def merge(tables: Mapping[Release, Mapping[str, T]]) -> dict[str, Variants[T]]:
    """Tables by release, oldest first, as one. It has the newest table's order, and what that lacks follows."""
    newest_first = reversed(list(tables.values()))
    merged = {}
    for name in dict.fromkeys(chain.from_iterable(newest_first)):
        merged[name] = group([(release, table[name]) for release, table in tables.items() if name in table])
    return merged


def in_release(table: Mapping[str, Variants[T]], release: Release) -> dict[str, T]:
    """What `merge` was given for one release."""
    return {name: each.value for name, variants in table.items() for each in variants if release in each.releases}


def packed(version: Sequence[int], scale: Sequence[int]) -> int:
    """A version as one number."""
    return sum(part * factor for part, factor in zip(version, scale, strict=False))


def releases_of(variants: Variants[T]) -> tuple[Release, ...]:
    return tuple(sorted(release for variant in variants for release in variant.releases))


@dataclass(frozen=True, slots=True)
class Applied:
    """What a patch changed in one release."""

    name: str  # a linker name, a constant or a type's key
    change: str
    reason: str
    where: str


@dataclass(frozen=True, eq=False)
class Api:
    spec: Spec
    overrides: Overrides
    units: dict[Release, Unit]  # oldest first
    versions: dict[Release, tuple[int, ...]]
    """The lowest version number that the library reports in each release."""
    declared: dict[Release, Unit]
    """As the headers have them. `units` are these, patched."""
    patches: dict[Release, tuple[Applied, ...]]
    derived: frozenset[Release] = frozenset()
    """The releases that were not read from headers of their own."""
    defaults: Mapping[Release, Mapping[str, dict[str, Number | float]]] = field(default_factory=dict)
    """By record key and field: what a new struct holds."""
    owner_of: Callable[[str], str | None] = field(default=lambda header: None)
    """The other library whose spec owns a header."""
    read_headers: Callable[[Release, str], str] = field(default=lambda release, glob: "")
    """The text of some of a release's headers, which need not be among those that were parsed."""
    widened: "Callable[[], Api | None]" = field(default=lambda: None)
    """The library over all its known releases. None if these are all, or if the others' headers cannot be had."""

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
        """One of the units' tables over all releases."""
        return merge({release: table(unit) for release, unit in self.units.items()})

    def header_version(self, release: Release) -> tuple[int, ...]:
        """The lowest that the spec's `version_macro` has in a release."""
        macro = self.spec.version_macro
        return release if macro and macro.of_toolkit else self.versions[release]

    def version_number(self, release: Release) -> int:
        """That as one number. Without a `version_macro`, it is major * 1000 + minor."""
        scale = self.spec.version_macro.scale if self.spec.version_macro else (1000, 1)
        return packed(self.header_version(release), scale)

    def span(self, releases: Collection[Release]) -> str:
        """Some of the releases in the syntax of a range."""
        key = tuple(releases)
        if key not in self._spans:
            self._spans[key] = describe(key, self.releases)
        return self._spans[key]

    @cached_property
    def _spans(self) -> dict[tuple[Release, ...], str]:
        return {}


def labelled(api: Api, prefix: str, spellings: Variants[str]) -> list[str]:
    """Spellings for a person to read, each with its releases if there are several."""
    if len(spellings) == 1:
        return [prefix + spellings[0].value]
    return [f"{prefix}{variant.value} ({api.span(variant.releases)})" for variant in spellings]
