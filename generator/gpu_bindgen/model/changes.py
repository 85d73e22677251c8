"""Finds the releases in which a symbol, a type or a constant stops being what it was."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from gpu_bindgen.ir import Enum, Named, Type, Unit, reachable
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Api, Variants, regroup, releases_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.specs.changes import Changes
from gpu_bindgen.specs.globs import Globs

Step = tuple[Release, Release]
"""A release that declares a name, and the next one that does."""


def changes_to_record(model: Model) -> Changes:
    """Return what changed in each of the model's releases."""
    changes: dict[Release, set[str]] = {release: set() for release in model.api.releases}
    for name, (_, release) in (*_differences(model), *_comings_and_goings(model.api)):
        changes[release].add(name)
    return {release: frozenset(names) for release, names in changes.items()}


def history(model: Model) -> dict[str, set[Release]]:
    """Return the releases in which each name changed, among all that are recorded or in the range.

    The record lacks what local headers, a project's patches and a project's own pins change. Comparing the range's
    releases adds that. Call it as `model.whole.derive(history)`.
    """
    recorded = model.api.recorded
    changed_in: dict[str, set[Release]] = {}
    for release, names in recorded.items():
        for name in names:
            changed_in.setdefault(name, set()).add(release)
    unrecorded = [(name, step) for name, step in _comings_and_goings(model.api) if not recorded.keys() >= set(step)]
    for name, (before, after) in (*_differences(model), *unrecorded):
        releases = changed_in.setdefault(name, set())
        # The record cannot tell whether a release that it lacks is like its recorded neighbour.
        if before not in recorded:
            releases.add(min(release for release in (*recorded, after) if release > before))
        if after not in recorded or not any(before < release <= after for release in releases):
            releases.add(after)
    return changed_in


def _steps(variants: Variants[Any]) -> list[Step]:
    """Return each step from one variant to another."""
    if len(variants) == 1:
        return []
    variant_in = sorted((release, index) for index, each in enumerate(variants) for release in each.releases)
    return [(before, after) for (before, one), (after, other) in pairwise(variant_in) if one != other]


def _differences(model: Model) -> Iterator[tuple[str, Step]]:
    """Yield each name with each step in which it changes. Counters, which move by design, are left out."""
    api = model.api
    is_counter = Globs(api.spec.counters).match
    for name, variants in api.constants.items():
        if len(variants) > 1 and not is_counter(name):
            for step in _steps(regroup(variants, lambda constant, _: constant.value)):
                yield name, step

    suspects: dict[Step, set[str]] = {}
    forwarders = {name for unit in api.units.values() for name in unit.forwarders}
    items: list[tuple[str, Variants[Any]]] = [*model.symbols.items(), *model.types.items()]
    items += ((name, api.names[name]) for name in forwarders)
    for name, segments in items:
        for step in _steps(segments):
            suspects.setdefault(step, set()).add(name)
    enums = [Named(key) for key, variants in api.types.items() if isinstance(variants[-1].value, Enum)]
    for step in pairwise(api.releases):  # segments do not end where only an enum's members change
        old, new = (api.units[release] for release in step)
        shared = (enum for enum in enums if enum.key in old.types and enum.key in new.types)
        if not all(model.compatibility(old, new).holds(enum, enum) for enum in shared):
            suspects.setdefault(step, set()).update(old.symbols.keys() & new.symbols.keys())

    for step, names in suspects.items():
        yield from ((name, step) for name in _differing(model, names, step))


def _differing(model: Model, names: set[str], step: Step) -> set[str]:
    """Return those of `names` that change in one step.

    An enum is left out, since its members are listed one by one. So is a type inside something that stays the same,
    such as a struct that grows within a padded union, since that could not be used without it.
    """
    old, new = units = [model.api.units[release] for release in step]
    compatibility = model.compatibility(old, new)
    differing = set()
    same: list[list[Type]] = [[], []]
    for name in names:
        is_type = all(name in unit.types for unit in units)
        types = [Named(name) if is_type else _type_of_symbol(name, unit) for unit in units]
        if is_type and isinstance(old.definition(Named(name)), Enum):
            continue
        if not compatibility.holds(*types):
            differing.add(name)
        else:
            for kept, type in zip(same, types, strict=True):
                kept.append(type)
    return differing - reachable(same[0], old.types) - reachable(same[1], new.types)


def _type_of_symbol(name: str, unit: Unit) -> Type:
    """Return the type of the symbol with this link name, or else of the one that this C name calls."""
    return (unit.symbols.get(name) or unit.symbols[unit.names[name]]).type


def _comings_and_goings(api: Api) -> Iterator[tuple[str, Step]]:
    """Yield each symbol that only one of two neighbouring major versions declares, with the step between those.

    The other may export the same name for a different call.
    """
    if api.spec.loader.stable_abi:
        return
    major = {release: version[0] for release, version in api.versions.items()}
    borders = [(before, after) for before, after in pairwise(api.releases) if major[before] != major[after]]
    for link_name, variants in api.symbols.items() if borders else ():
        having = {major[release] for release in releases_of(variants)}
        yield from ((link_name, step) for step in borders if (major[step[0]] in having) != (major[step[1]] in having))
