"""Compares a type between two releases: its spelling, its size and its members."""

import re
from collections.abc import Callable, Iterable, Iterator

from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir import Definition, Named, Record, Type, Typedef, Unit, references
from gpu_bindgen.ir.c_syntax import c_declaration
from gpu_bindgen.ir.fingerprints import Fingerprints
from gpu_bindgen.ir.layout import Member
from gpu_bindgen.ir.targets import TARGETS, Target
from gpu_bindgen.model.diff.changes import Detail

_SPARE = re.compile(r"(\w*_)?(reserved|rsvd|pad|padding|unused)_?\d*", re.IGNORECASE)
"""Matches reserved members. By convention they only hold space for later ones, so they may move or disappear."""


class TypeComparer:
    def __init__(self, old: Unit, new: Unit) -> None:
        self._old = old
        self._new = new
        self._fingerprints = Fingerprints()

    def retyped(self, what: str, old: Type, new: Type) -> Iterator[Detail]:
        """Yield a detail if the type of `what` is spelled differently.

        A change inside a named type is not reported here, but under that type's name.
        """
        if old == new:
            return
        breaks = self._fingerprints.of(old, self._old) != self._fingerprints.of(new, self._new)
        names_untagged_type = any(is_untagged(key) for key in (*references(old), *references(new)))
        if breaks or not names_untagged_type:
            yield Detail(f"{what} changed from `{c_declaration(old)}` to `{c_declaration(new)}`", breaks)

    def redefined(self, key: str) -> Iterator[Detail]:
        """Yield the changes in the definition of a type that both releases have."""
        definition = self._new.types[key]
        if definition == self._old.types[key] and not anonymous_members(definition):
            return
        type = Named(key)
        old = self._old.definition(type)
        new = self._new.definition(type)
        if isinstance(old, Record) and isinstance(new, Record):
            yield from self._records(key, old, new)
            return
        are_both_enums = old is not None and new is not None and old.__class__ is new.__class__
        if not are_both_enums:
            yield from self._other_kind(key)
        yield from _on_targets(lambda target: self._extent(type, target))

    def _records(self, key: str, old: Record, new: Record) -> Iterator[Detail]:
        old_typedef = self._old.types[key]
        new_typedef = self._new.types[key]
        if isinstance(old_typedef, Typedef) and isinstance(new_typedef, Typedef):
            # The comparison of layouts below decides whether this is a break.
            yield from harmless(self.retyped("definition", old_typedef.type, new_typedef.type))
        if old.opaque != new.opaque:
            yield Detail("now opaque" if new.opaque else "no longer opaque", breaks=new.opaque)
        elif len(anonymous_members(old)) != len(anonymous_members(new)):
            yield Detail("its members are grouped differently", breaks=False)
        yield from _on_targets(lambda target: self._extent(Named(key), target))
        if not old.opaque and not new.opaque:
            yield from _on_targets(lambda target: self._members(old, new, target))

    def _other_kind(self, key: str) -> Iterator[Detail]:
        old = self._old.types[key]
        new = self._new.types[key]
        if not isinstance(old, Typedef) and not isinstance(new, Typedef):
            yield Detail("changed between an enum and a record", breaks=True)
            return
        old_type = old.type if isinstance(old, Typedef) else Named(key)
        new_type = new.type if isinstance(new, Typedef) else Named(key)
        yield from self.retyped("definition", old_type, new_type)

    def _extent(self, type: Type, target: Target) -> Iterator[Detail]:
        try:
            old = self._old.extent(type, target)
            new = self._new.extent(type, target)
        except Unbindable:  # one of them has no size
            return
        if old.size != new.size:
            yield Detail(f"size changed from {old.size} to {new.size} bytes", breaks=True)
        if old.align != new.align:
            yield Detail(f"alignment changed from {old.align} to {new.align}", breaks=True)

    def _members(self, old_record: Record, new_record: Record, target: Target) -> Iterator[Detail]:
        old = {member.name: member for member in self._old.members(old_record, target)}
        new = {member.name: member for member in self._new.members(new_record, target)}
        for name in old | new:
            details: Iterable[Detail]
            if name not in new:
                details = [Detail(f"`{name}` removed; it was at {_position(old[name])}", breaks=True)]
            elif name not in old:
                details = [Detail(f"`{name}` added at {_position(new[name])}", breaks=False)]
            else:
                details = self._member(old[name], new[name], target)
            yield from harmless(details) if _SPARE.fullmatch(name) else details

    def _member(self, old: Member, new: Member, target: Target) -> Iterator[Detail]:
        name = f"`{new.name}`"
        if _position(old) != _position(new):
            yield Detail(f"{name} moved from {_position(old)} to {_position(new)}", breaks=True)
        yield from self.retyped(name, old.field.type, new.field.type)
        old_bits = target.pick(old.field.bits or 0)
        new_bits = target.pick(new.field.bits or 0)
        if old_bits != new_bits:
            yield Detail(f"{name} changed from {old_bits or 'all its'} to {new_bits or 'all its'} bits", breaks=True)


def is_untagged(key: str) -> bool:
    """Return True for a type with no name in C. Its key is made of its parent's and its member's names."""
    return "." in key


def harmless(details: Iterable[Detail]) -> Iterator[Detail]:
    """Yield the same details, marked as not breaking."""
    for detail in details:
        yield Detail(detail.text, breaks=False)


def anonymous_members(definition: Definition) -> list[str]:
    """Return the type keys of a record's anonymous members."""
    keys: list[str] = []
    if isinstance(definition, Record):
        for field in definition.fields:
            if field.name is None and field.bits is None:
                keys += references(field.type)
    return keys


def _position(member: Member) -> str:
    """Format a member's offset: in bytes, or in bits for a bit-field."""
    return str(member.bit_offset // 8) if member.field.bits is None else f"bit {member.bit_offset}"


def _on_targets(details_on: Callable[[Target], Iterable[Detail]]) -> Iterator[Detail]:
    """Yield the details for all targets, each once. A detail that holds only on some targets names them."""
    targets_by_detail: dict[Detail, list[str]] = {}
    for target in TARGETS:
        for detail in details_on(target):
            targets_by_detail.setdefault(detail, []).append(target.name)
    for detail, names in targets_by_detail.items():
        if len(names) == len(TARGETS):
            yield detail
        else:
            yield Detail(f"{detail.text} ({', '.join(names)})", detail.breaks)
