"""Cuts an item's variants into segments wherever a type that the item refers to changes.

A function that takes a `cudaDeviceProp *` has the same declaration in every release, but is a different call in each
release that changes the struct. After the cut, any one release can represent its whole segment.
"""

from bisect import bisect_right
from collections import defaultdict
from itertools import groupby
from typing import TypeVar

from gpu_bindgen.ir import Constant, Definition, Symbol, references
from gpu_bindgen.ir.releases import Release, runs
from gpu_bindgen.model.api import Api, Variant, Variants

Item = TypeVar("Item", Definition, Constant, Symbol)
Changes = dict[str, set[Release]]
"""For each type that varies, by key, the releases in which it or a type that it refers to changes."""


def type_changes(api: Api) -> Changes:
    """Find the releases in which each type changes, and propagate them to the types that refer to it."""
    users: dict[str, set[str]] = defaultdict(set)
    pending: list[tuple[str, Release]] = []
    for key, variants in api.types.items():
        for variant in variants:
            for used in references(variant.value):
                users[used].add(key)
            if len(variants) > 1:
                pending += [(key, first) for first, _ in runs(variant.releases, api.releases)]
    changes: Changes = {}
    while pending:
        key, release = pending.pop()
        if release not in changes.setdefault(key, set()):
            changes[key].add(release)
            pending += [(user, release) for user in users[key]]
    return changes


def cut(variants: Variants[Item], changes: Changes) -> Variants[Item]:
    """Split each variant at the releases in which a type that it refers to changes."""
    if not changes:
        return variants
    segments = []
    for variant in variants:
        cuts = sorted({release for key in references(variant.value) for release in changes.get(key, ())})
        segments += _split(variant, cuts) if cuts else [variant]
    return tuple(segments)


def _split(variant: Variant[Item], cuts: list[Release]) -> list[Variant[Item]]:
    parts = groupby(variant.releases, lambda release: bisect_right(cuts, release))
    return [Variant(variant.value, tuple(releases)) for _, releases in parts]
