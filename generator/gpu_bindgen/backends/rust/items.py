"""Groups types and constants so that each is declared once, in a module for the releases that share it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from gpu_bindgen.backends.rust.crate import Crate
from gpu_bindgen.backends.rust.gates import TARGET_PREDICATES, Gate, Targets
from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir import Constant, Definition, reachable
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.api import Variant, Variants

T = TypeVar("T", Definition, Constant)


class Spelled(NamedTuple):
    """The Rust items that stand for a type or a constant on some targets."""

    items: Sequence[Hashable]  # dataclasses, so that items of two kinds are never equal
    targets: Targets
    losses: list[str]  # what the spelling could not keep


class TargetItem(NamedTuple):
    """A Rust item, and the targets that it is for."""

    item: Hashable
    targets: str  # a predicate; empty if it holds on all


class Group(NamedTuple):
    """The items that one set of releases shares, which become one module."""

    gate: Gate
    by_name: dict[str, list[TargetItem]]
    imports: list[str]  # the modules of the types that it refers to; each covers all of its releases


class Groups(NamedTuple):
    groups: list[Group]
    left_out: dict[str, str]


Spell = Callable[[Crate, str, Variant[T]], list[Spelled]]
"""A function that spells one segment of a name for all targets, or raises `Unbindable`."""


def grouped(crate: Crate, table: Mapping[str, Variants[T]], spell: Spell[T]) -> Groups:
    """Spell every segment in `table`, and group the items by their releases, the largest set first."""
    left_out = {}
    items: dict[Gate, dict[str, list[TargetItem]]] = {}
    values: dict[Gate, list[T]] = {}
    for name, segments in table.items():
        for segment in segments:
            try:
                spellings = spell(crate, name, segment)
            except Unbindable as reason:
                left_out[name] = str(reason)
                continue
            for spelled in spellings:
                if spelled.losses:
                    left_out[name] = spelled.losses[-1]
            gate = crate.gates.of(segment.releases)
            values.setdefault(gate, []).append(segment.value)
            by_name = items.setdefault(gate, {})
            if target_items := _target_items(spellings):
                by_name[name] = target_items
    widest_first = sorted(items, key=lambda gate: (-len(gate.releases), gate.releases))
    return Groups([Group(gate, items[gate], _imports(crate, gate, values[gate])) for gate in widest_first], left_out)


def target_groups(alike: bool) -> Sequence[Targets]:
    """Return the groups of targets that share a spelling: all together if `alike`, and else each alone."""
    return [TARGETS] if alike else [(target,) for target in TARGETS]


def _target_items(spellings: list[Spelled]) -> list[TargetItem]:
    targets_of: dict[Hashable, Targets] = {}
    for spelled in spellings:
        for item in spelled.items:
            targets_of[item] = targets_of.get(item, ()) + spelled.targets
    return [TargetItem(item, TARGET_PREDICATES[targets]) for item, targets in targets_of.items()]


def _imports(crate: Crate, gate: Gate, values: list[T]) -> list[str]:
    release = gate.releases[-1]
    keys = reachable(values, crate.model.api.units[release].types)
    return sorted({crate.gate_of_type(key, release).module for key in keys})
