"""Passes memory to C: buffers, device arrays, strings and lists.

This module has the functions that rows of the tables name; see `calls/builder.py`.
"""

from __future__ import annotations

import ctypes

from ..calls.values import text
from ..cnames.scalars import FLOATS, SCALARS, is_signed, pick
from ..core import import_part
from .references import Access

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..calls.builder import Builder, Row
    from . import codecs, converters

# Converters.


def address(builder: Builder, label: str, items: Row = (), selector: str = "", **access: Any) -> converters.Address:
    """Take the caller's memory. With `items`, a list will do too. The enum `selector` says how large it must be."""
    array = builder.engine.FieldArray(label, builder.build(items, label)) if items else None
    types = import_part("memory.attributes").Types(builder, label, selector) if selector else None
    return builder.engine.Address(Access(label, **access), array, types)


def string(builder: Builder, label: str, optional: bool = True) -> converters.String:
    return builder.engine.String(label, optional)


def array(builder: Builder, label: str, item: Row, **options: Any) -> converters.Array:
    return builder.engine.Array(label, builder.build(item, f"{label}: an item"), **options)


def characters(builder: Builder, label: str, is_text: bool) -> converters.Characters:
    return builder.engine.Characters(is_text)


# Codecs.


def number(builder: Builder, label: str, scalar: str, writes: bool = False, pitched: bool = True) -> codecs.Codec:
    """Store a number. An integer as wide as a pointer also takes a device array, under `writes` and `pitched`."""
    engine = builder.engine
    if scalar == "long double":
        return engine.interpreted(import_part("memory.codecs").Real(scalar))
    if scalar in FLOATS:
        return engine.Real(scalar)
    if scalar == "_Bool":
        return engine.Boolean()
    size = ctypes.sizeof(SCALARS[scalar])
    if scalar == "va_list":
        return engine.Inline(engine.Integer(1, False), size, "bytes")
    device = None
    if size == ctypes.sizeof(ctypes.c_void_p):
        device = engine.Pointer(address(builder, label, memory="device", writes=writes, pitched=pitched), label)
    return engine.Integer(size, is_signed(scalar), device)


def enum(builder: Builder, label: str, key: str, storage: str = "") -> codecs.Codec:
    members = import_part("calls.enums").members(builder, label, key, storage)
    return builder.engine.Enum(members.size, members.is_signed, members)


def inline(builder: Builder, label: str, item: Row, length: int, reads_as: str) -> codecs.Codec:
    return builder.engine.Inline(builder.build(item, label), pick(length), reads_as)


def pointer(builder: Builder, label: str, converter: Row, **options: bool) -> codecs.Codec:
    return builder.engine.Pointer(builder.build(converter, label), label, **options)


# Memory that the library owns.


def copy_of(converter: Any, address: int, count: int) -> Any:
    """Return the library's own array as a converter's result."""
    copy = converter.allocate(count if address else 0, None)
    ctypes.memmove(copy._address_, address, copy.size)
    return converter.result(copy, copy.count)


def read_variable(builder: Builder, row: Row | str, address: int) -> Any:
    """Return a copy of an exported variable. `row` is its codec's, or "text" for a `char` array of unknown length."""
    if isinstance(row, str):
        return text(ctypes.string_at(address))
    return copy_of(array(builder, "", row), address, 1)[0]
