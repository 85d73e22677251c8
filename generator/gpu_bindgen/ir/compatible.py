"""Decides whether code that was compiled for one release may use a type of a later one."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from gpu_bindgen.ir.fingerprints import scalar_shape
from gpu_bindgen.ir.nodes import Array, Enum, Named, Number, Pointer, Record, Scalar, Signature, Type, bare_name
from gpu_bindgen.ir.targets import TARGETS, Target
from gpu_bindgen.ir.unit import Unit

_RESERVED = re.compile(r".*(reserved|rsvd).*|_*(pad|padding|unused)[0-9_]*", re.IGNORECASE)
_TOO_MANY_LEAVES = 10_000  # nested records can have exponentially many; such a record is taken to differ


class _Leaf(NamedTuple):
    """A field that is no record itself, at any depth inside a record."""

    path: tuple[str, ...]
    bits: range  # where it lies in the outermost record
    type: Type
    width: Number | None  # of a bit-field
    is_in_union: bool

    @property
    def is_reserved(self) -> bool:
        return any(map(_RESERVED.fullmatch, self.path))


class Compatibility:
    """Compares the types of two releases. It looks through typedefs and pointers, and ignores qualifiers and tags.

    Unlike `Fingerprints`, it tells one enum from another, and lets a record grow into its reserved fields or gain
    members of a union, if its size stays the same. A record that `is_self_sized` may change in any way.
    """

    def __init__(self, old: Unit, new: Unit, is_self_sized: Callable[[str], object]) -> None:
        self._old = old
        self._new = new
        self._is_self_sized = is_self_sized
        self._same: dict[tuple[str, str], None] = {}  # an ordered set of the keys that match, or are being compared

    def holds(self, old: Type, new: Type) -> bool:
        match self._old.canonical(old), self._new.canonical(new):
            case Scalar(one), Scalar(other):
                return scalar_shape(one) == scalar_shape(other)
            case Pointer(one), Pointer(other):
                return self.holds(one, other)
            case Array(one, length), Array(other, other_length):
                return length == other_length and self.holds(one, other)
            case Signature() as one, Signature() as other:
                is_alike = (len(one.params), one.variadic) == (len(other.params), other.variadic)
                return is_alike and all(map(self.holds, (one.result, *one.params), (other.result, *other.params)))
            case Named(one), Named(other):
                return self._definitions(one, other)
        return False

    def _definitions(self, old_key: str, new_key: str) -> bool:
        if (old_key, new_key) in self._same:
            return True
        count_before = len(self._same)
        self._same[old_key, new_key] = None  # assumed meanwhile, so that a cycle ends
        match self._old.types[old_key], self._new.types[new_key]:
            case Enum(one), Enum(other):
                is_same = TARGETS[0].size(one[0]) == TARGETS[0].size(other[0]) and self._enums(old_key, new_key)
            case Record() as one, Record() as other if one.opaque or other.opaque:
                is_same = one.opaque and other.opaque
            case Record() as one, Record() as other:
                is_self_sized = self._is_self_sized(bare_name(old_key)) and self._is_self_sized(bare_name(new_key))
                is_same = bool(is_self_sized) or all(self._records(one, other, target) for target in TARGETS)
            case _:
                is_same = False
        while not is_same and len(self._same) > count_before:
            self._same.popitem()  # what was concluded from the assumption falls with it
        return is_same

    def _enums(self, old_key: str, new_key: str) -> bool:
        """True if the enums have members in common, and at least half of those keep their values.

        An enum that replaces another can keep the old members' names as macros, and those count too.
        """
        old, new = (members.get(key, set()) for members, key in zip(self._members, (old_key, new_key), strict=True))
        common = old & (new | self._members[1].get(None, set()))
        kept = [self._old.constants[name].value == self._new.constants[name].value for name in common]
        return not old or (any(kept) and 2 * sum(kept) >= len(kept))

    @cached_property
    def _members(self) -> list[dict[str | None, set[str]]]:
        """The enumerators of each enum, in the old release and in the new one."""
        tables: list[dict[str | None, set[str]]] = [{}, {}]
        for table, unit in zip(tables, (self._old, self._new), strict=True):
            for name, constant in unit.constants.items():
                table.setdefault(constant.enum, set()).add(name)
        return tables

    def _records(self, old: Record, new: Record, target: Target) -> bool:
        if old.layouts[target.index].size != new.layouts[target.index].size:
            return False
        old_leaves = list(islice(_leaves(old, self._old, target), _TOO_MANY_LEAVES))
        new_leaves = {leaf.path: leaf for leaf in islice(_leaves(new, self._new, target), _TOO_MANY_LEAVES)}
        if _TOO_MANY_LEAVES in (len(old_leaves), len(new_leaves)):
            return False
        used = [leaf for leaf in old_leaves if not leaf.is_reserved]
        for leaf in used:
            heirs = [new_leaves[leaf.path]] if leaf.path in new_leaves else new_leaves.values()  # it may be renamed
            if not any(self._leaves_agree(leaf, heir) for heir in heirs):
                return False
        taken = {leaf.bits for leaf in used}
        room = [leaf.bits for leaf in old_leaves if leaf.is_reserved]
        added = (leaf for leaf in new_leaves.values() if not (leaf.bits in taken or leaf.is_reserved))
        return all(leaf.is_in_union or any(_overlap(leaf.bits, bits) for bits in room) for leaf in added)

    def _leaves_agree(self, old: _Leaf, new: _Leaf) -> bool:
        is_in_place = (old.bits.start, old.width) == (new.bits.start, new.width)
        return is_in_place and not new.is_reserved and self.holds(old.type, new.type)


def _overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def _leaves(record: Record, unit: Unit, target: Target) -> Iterator[_Leaf]:
    for field, start in zip(record.fields, record.layouts[target.index].bit_offsets, strict=True):
        path = (field.name,) if field.name else ()
        is_union = record.kind == "union"
        if isinstance(inner := unit.definition(field.type), Record):
            for leaf in _leaves(inner, unit, target):
                bits = range(start + leaf.bits.start, start + leaf.bits.stop)
                yield _Leaf((*path, *leaf.path), bits, leaf.type, leaf.width, is_union or leaf.is_in_union)
        elif path:
            width = 8 * unit.extent(field.type, target).size if field.bits is None else target.pick(field.bits)
            yield _Leaf(path, range(start, start + width), field.type, field.bits, is_union)
