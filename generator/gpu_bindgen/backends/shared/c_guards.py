"""Groups C declarations by the `#if` condition that a template puts around them.

A condition tests `<LIB>_RELEASE`, which the user defines as major * 1000 + minor.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

from gpu_bindgen.ir import bare_name
from gpu_bindgen.ir.releases import Release, runs
from gpu_bindgen.model.api import Api, Variant
from gpu_bindgen.model.identifiers import unique

T = TypeVar("T")
Releases = tuple[Release, ...]


@dataclass(frozen=True)
class Section(Generic[T]):
    """Consecutive items under one `#if`."""

    condition: str  # empty if they need none
    items: list[T]


def release_number(release: Release) -> int:
    return release.major * 1000 + release.minor


def global_names(api: Api) -> set[str]:
    """Return the names that are no longer free in a C file that declares the library's types and constants."""
    return {*api.constants, *map(bare_name, api.types)}


class ReleaseGuards:
    def __init__(self, api: Api) -> None:
        self.macro = unique(f"{api.spec.name.upper()}_RELEASE", global_names(api))
        self._known = api.releases
        self._conditions: dict[tuple[Releases, Releases], str] = {}

    def in_order(self, variants: Iterable[Variant[T]], within: Releases = ()) -> list[Section[T]]:
        """Group consecutive variants with the same releases. `within` has the releases that an outer `#if` allows."""
        return [
            Section(self.condition(releases, within), [variant.value for variant in run])
            for releases, run in groupby(variants, lambda variant: variant.releases)
        ]

    def gathered(self, variants: Iterable[Variant[T]], within: Releases = ()) -> list[Section[T]]:
        """Like `in_order`, but reorder the variants so that each condition appears only once."""
        return self.in_order(sorted(variants, key=lambda variant: widest_first(variant.releases)), within)

    def condition(self, releases: Releases, within: Releases = ()) -> str:
        """Return the test for these releases; empty if they are all of `within`, which by default is every release."""
        key = (releases, within or self._known)
        if key not in self._conditions:
            ranges = [self._between(first, last, key[1]) for first, last in runs(*key)]
            self._conditions[key] = ranges[0] if len(ranges) == 1 else " || ".join(f"({each})" for each in ranges)
        return self._conditions[key]

    def _between(self, first: Release, last: Release, among: Releases) -> str:
        if first == last and len(among) > 1:
            return f"{self.macro} == {release_number(first)}"
        bounds = []
        if first != among[0]:
            bounds.append(f"{self.macro} >= {release_number(first)}")
        if last != among[-1]:
            bounds.append(f"{self.macro} <= {release_number(last)}")
        return " && ".join(bounds)


def widest_first(releases: Releases) -> tuple[int, Releases]:
    return (-len(releases), releases)
