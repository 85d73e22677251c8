"""Copies what a call wrote in a C array back to the sequence from which the array was made."""

from __future__ import annotations

import ctypes

from . import messages
from .references import is_struct, items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .references import Reference


def write_back_if_changed(array: Reference) -> None:
    """Like `write_back`, for an array that most calls only read."""
    _, before, _ = array.source
    if ctypes.string_at(array._address_, len(before)) != before:
        write_back(array)
    array.source = None  # the library may keep our array, which must not keep the caller's sequence


def write_back(array: Reference) -> None:
    """Copy what the library changed in our array to the caller's sequence. In a tuple, only structs can change."""
    sequence, before, label = array.source
    after = ctypes.string_at(array._address_, len(before))
    objects = array._targets_ or {}
    size = array.item.size
    for position, (given, new) in enumerate(zip(sequence, items_of(array), strict=False)):
        start = position * size
        if is_struct(new) and isinstance(given, type(new)):
            ctypes.memmove(given._address_, new._address_, size)
        elif array._address_ + start in objects or not hasattr(sequence, "__setitem__"):
            continue
        elif is_struct(new) or after[start : start + size] != before[start : start + size]:
            is_byte = size == 1 and isinstance(sequence, bytearray)  # it has no sign, and `char` may have one
            _store(sequence, position, after[start] if is_byte else new, label)
    array.source = sequence, after, label


def _store(sequence: Any, position: int, new: Any, label: str) -> None:
    """Set one item. Raise if the sequence is read-only, or is an array of a type that would change the value."""
    try:
        sequence[position] = new
    except (TypeError, ValueError, OverflowError) as error:
        raise messages.not_stored(label, sequence, new) from error
    if isinstance(new, (int, float)) and new == new:  # noqa: PLR0124  (a NaN equals nothing)
        stored = sequence[position]
        exact = stored.item() if hasattr(stored, "item") else stored  # NumPy would round `new` to compare it
        if (exact or 0) != new:  # ctypes reads a null pointer as None
            raise messages.not_stored(label, sequence, new)
