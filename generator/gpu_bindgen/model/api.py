"""A library over a range of releases. Each entity has variants, and each variant its set of releases."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from ..ir import Constant, Definition, Symbol, Unit, references
from ..releases import Release, describe
from ..specs.library import Spec
from ..specs.overrides import Overrides

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Variant(Generic[T]):
    value: T  # as the newest of its releases has it
    releases: tuple[Release, ...]  # oldest first


Variants = tuple[Variant[T], ...]
"""Ordered by their last release, so the newest is last."""


def group(pairs: Iterable[tuple[Release, T]]) -> Variants[T]:
    """Values by release, oldest first, as variants."""
    groups: list[tuple[T, list[Release]]] = []
    for release, value in pairs:
        if groups and groups[-1][0] is value:
            groups[-1][1].append(release)
            continue
        index = next((index for index, (other, _) in enumerate(groups) if other == value), None)
        groups.append((value, [*(() if index is None else groups.pop(index)[1]), release]))
    return tuple(Variant(value, tuple(releases)) for value, releases in groups)


def releases_of(variants: Variants[T]) -> tuple[Release, ...]:
    return tuple(sorted(release for variant in variants for release in variant.releases))


@dataclass(frozen=True, eq=False)
class Api:
    spec: Spec
    overrides: Overrides
    units: dict[Release, Unit]  # oldest first
    versions: dict[Release, tuple[int, ...]]
    """The lowest version number that the library reports in each release."""
    derived: frozenset[Release] = frozenset()
    """The releases that were not read from headers of their own."""
    whole: "Api | None" = None
    """If this is a selection of symbols, what it was selected from."""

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
    def docs(self) -> dict[str, str]:
        return {name: text for unit in self.units.values() for name, text in unit.docs.items()}

    @cached_property
    def unbound(self) -> dict[str, str]:
        return dict(sorted({k: why for unit in self.units.values() for k, why in unit.unbound.items()}.items()))

    @cached_property
    def varying_types(self) -> frozenset[str]:
        """The keys of the types that have several variants, or that reach one which has."""
        users: dict[str, list[str]] = {}
        for key, variants in self.types.items():
            for used in references(variants[0].value):
                users.setdefault(used, []).append(key)
        found, pending = set(), [key for key, variants in self.types.items() if len(variants) > 1]
        while pending:
            if (key := pending.pop()) not in found:
                found.add(key)
                pending += users.get(key, ())
        return frozenset(found)

    def merge(self, table: Callable[[Unit], Mapping[str, T]]) -> dict[str, Variants[T]]:
        """One of the units' tables over all releases, in the newest header's order; what it lacks follows."""
        found: dict[str, list[tuple[Release, T]]] = {}
        for release, unit in reversed(self.units.items()):
            for name, value in table(unit).items():
                found.setdefault(name, []).append((release, value))
        return {name: group(reversed(pairs)) for name, pairs in found.items()}

    def span(self, releases: Collection[Release]) -> str:
        """Some of the releases in the syntax of a range."""
        key = tuple(releases)
        if key not in self._spans:
            self._spans[key] = describe(key, self.releases)
        return self._spans[key]

    @cached_property
    def _spans(self) -> dict[tuple[Release, ...], str]:
        return {}
