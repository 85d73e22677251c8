"""Copies structs, together with what their pointers keep alive."""

from __future__ import annotations

import ctypes
from copy import deepcopy

from ..memory.references import is_struct, pointed_to, targets_of, word_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..memory.references import Block, Reference
    from .base import Struct


def attributes_of(struct: Struct) -> dict[str, Any]:
    """Return the attributes that a user's subclass has set on an instance."""
    attributes = getattr(struct, "__dict__", {})
    return {name: value for name, value in attributes.items() if name not in ("_root_", "_targets_")}


def shallow(struct: Struct) -> Struct:
    copy = struct.from_bytes(bytes(struct))
    for offset, target in pointed_to(struct, struct._record_.size).items():
        targets_of(copy)[copy._address_ + offset] = target
    if attributes := attributes_of(struct):
        copy.__setstate__(attributes)
    return copy


def deep(struct: Struct, memo: dict[int, Any]) -> Struct:
    return _DeepCopy(memo).run(struct)


class _DeepCopy:
    """Copies a graph of structs and arrays. It keeps a list of work, since a chain can be too long for recursion."""

    def __init__(self, memo: dict[int, Any]) -> None:
        self.memo = memo
        self.pending: list[tuple[Block, Block, int]] = []  # copies whose pointers still lead to the originals

    def run(self, struct: Struct) -> Struct:
        result = self.struct(struct)
        while self.pending:
            original, copy, size = self.pending.pop()
            for offset, target in pointed_to(original, size).items():
                if target.item is not None and not target.copy_at:
                    target = self.target(target)
                    word_at(copy._address_ + offset).value = target._address_
                targets_of(copy)[copy._address_ + offset] = target
        return result

    def struct(self, struct: Struct) -> Struct:
        if id(struct) not in self.memo:
            self.memo[id(struct)] = struct.from_bytes(bytes(struct))
            self.pending.append((struct, self.memo[id(struct)], struct._record_.size))
            if attributes := attributes_of(struct):
                self.memo[id(struct)].__setstate__(deepcopy(attributes, self.memo))
        copy: Struct = self.memo[id(struct)]
        return copy

    def target(self, target: Reference) -> Reference:
        """Return the copy of a struct or an array that a pointer was given."""
        if id(target) not in self.memo:
            if is_struct(owner := target.owner):
                copy = target.item.reference_to(self.struct(owner))  # type: ignore[arg-type]
            else:
                copy = target.item.new_array(target.count)
                ctypes.memmove(copy._address_, target._address_, target.size)
                self.pending.append((target, copy, target.size))
            copy.origin = target.origin
            self.memo[id(target)] = copy
        result: Reference = self.memo[id(target)]
        return result
