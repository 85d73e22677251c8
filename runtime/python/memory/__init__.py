"""Passes memory to C: buffers, device arrays, strings and lists.

This module has the functions that rows of the tables name; see `calls/builder.py`.
"""

from __future__ import annotations

import ctypes
import sys

from ..calls.values import text
from ..cnames.scalars import FLOATS, SCALARS, is_signed, pick
from ..core import import_part
from .addresses import Contract
from .dtypes import of_scalar
from .extents import Scope
from .references import Access

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..calls.builder import Builder, Row
    from . import addresses, codecs, converters
    from .extents import Written

# Converters.


def address(
    builder: Builder, label: str, items: Row = (), checks: dict[str, Any] | None = None, **access: Any
) -> addresses.Address:
    """Take the caller's memory. With `items`, a list will do too. `checks` has the keywords of `_add_checks`."""
    contract = Contract(Access(label, **access))
    if items:
        contract.array = builder.engine.FieldArray(label, builder.build(items, label))
    if checks:
        _add_checks(contract, Scope(builder, label), access, **checks)
    return builder.engine.Address(contract)


def _add_checks(
    contract: Contract,
    scope: Scope,
    access: dict[str, Any],
    size: Written | None = None,
    when: Written | None = None,
    on_device: Written | None = None,
    dtype: str = "",
    holds: tuple[str, Written] | None = None,
    layout: tuple[Any, ...] = (),
    flat: Written | None = None,
    stream: Written | None = None,
    inspection: Row = (),
    **switches: bool,
) -> None:
    """`holds` is an enum's key and the extent that is its member. `switches` are attributes of `Contract`."""
    contract.size, contract.when, contract.on_device = map(scope.optional, (size, when, on_device))
    contract.dtype = dtype and of_scalar(dtype)
    if on_device is not None:
        others = {name: fact for name, fact in access.items() if name != "memory"}
        contract.access, contract.device_access = (Access(scope.label, side, **others) for side in ("host", "device"))
    if holds:
        contract.selected = import_part("memory.attributes").Dtypes(scope.builder, scope.label, holds[0])
        contract.selector = scope.build(holds[1])
    if layout:
        contract.layout = import_part("memory.layouts").Told(scope, contract.size, *layout)
    contract.flat = scope.optional(flat)
    if stream is not None:
        contract.waiter = import_part("queues.waits").waiter(scope.builder, scope.label, stream)
    if inspection:
        contract.inspection = scope.builder.build(inspection, scope.label)
    vars(contract).update(switches)


def string(builder: Builder, label: str, optional: bool = True) -> converters.String:
    return builder.engine.String(label, optional)


def array(builder: Builder, label: str, item: Row, **options: Any) -> converters.Array:
    return builder.engine.Array(label, builder.build(item, f"{label}: an item"), **options)


def characters(builder: Builder, label: str, is_text: bool) -> converters.Characters:
    return builder.engine.Characters(is_text)


# Codecs.


def number(builder: Builder, label: str, scalar: str, writes: bool = False, pitched: bool = False) -> codecs.Codec:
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


def pointer(
    builder: Builder, label: str, converter: Row, handle: str = "", calls: Row = (), **options: bool
) -> codecs.Codec:
    """`handle` is the key of the handle that it is, if that has a class. `calls` makes a function pointer callable."""
    handles = import_part("calls.handles").table(builder, label, handle) if handle else None
    if calls:
        handles = builder.build(calls, label)
    return builder.engine.Pointer(builder.build(converter, label), label, handles=handles, **options)


# Memory that the library owns.


def copy_of(converter: Any, address: int, count: int) -> Any:
    """Return the library's own array as a converter's result."""
    copy = converter.allocate(count if address else 0, None)
    ctypes.memmove(copy._address_, address, copy.size)
    return converter.result(copy, copy.count)


def taken(converter: Any, address: int, count: int) -> Any:
    """Return an array that the library got from `malloc` as a converter's result, and free it."""
    try:
        return copy_of(converter, address, count)
    finally:
        ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).free(ctypes.c_void_p(address))


def read_variable(builder: Builder, row: Row | str, address: int) -> Any:
    """Return a copy of an exported variable. `row` is its codec's, or "text" for a `char` array of unknown length."""
    if isinstance(row, str):
        return text(ctypes.string_at(address))
    return copy_of(array(builder, "", row), address, 1)[0]
