"""Packs a kernel's arguments into the `void **` that a launch takes. `kernels.pxi` has the compiled version."""

from __future__ import annotations

import ctypes
import struct

from .calls import values as convert
from .calls.values import LAST_ADDRESS, add_label, checked, is_array, limits
from .memory import messages
from .memory.objects import bare_address, locate
from .memory.references import Access, Reference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from .calls.builder import Builder

_INTEGERS = "bBhHiIlLqQnN"
_MOST_FORMATS = 1024
_formats: dict[str, _Format] = {}
DEVICE_POINTER = Access("a kernel argument", "device", any_layout=True)


def codes_of(types: object) -> str:
    """Return the codes of a format, without its spaces."""
    if not isinstance(types, str):
        raise TypeError(f"the types must be a str, not {type(types).__name__}")
    codes = "".join(types.split())
    for code in codes:
        if code not in _INTEGERS + "P?efds":
            raise ValueError(f"{code!r} is not the code of a number, a pointer (P) or a struct (s)")
    return codes


def code_for(value: object) -> str:
    """Return the code for a value in a plain list of arguments, which must know its own C type."""
    if isinstance(value, (int, float)) and not hasattr(value, "dtype"):
        raise TypeError(f"the C type of the kernel argument {value!r} is unknown: use pack(), ctypes or NumPy")
    if is_array(value):
        return "P"
    if getattr(value, "ndim", 0):
        raise TypeError("a host array cannot be a kernel argument: copy it to the device, or pass its bytes")
    return "s"


def _pointer(value: object) -> int:
    return locate(value, DEVICE_POINTER)._address_


def _packer(code: str) -> Callable[[Any], bytes]:
    """Return the function that gives the bytes of a number or a pointer."""
    pack = struct.Struct({"P": "=Q", "e": "=e", "f": "=f"}.get(code, code)).pack  # only "=f" checks a float's range
    usual = float if code in "efd" else bool if code == "?" else int
    check = _checker(code)

    def packer(value: object) -> bytes:
        try:
            if type(value) is usual:
                return pack(value)
        except (struct.error, OverflowError):
            pass  # `check` says what is wrong
        return pack(check(value))

    return packer


def _checker(code: str) -> Callable[[Any], object]:
    if code in _INTEGERS:
        low, high = limits(8 * struct.calcsize(code), code.islower())
        return lambda value: checked(value, low, high)
    checkers: dict[str, Callable[[Any], object]] = {"P": _pointer, "?": convert.boolean, "f": convert.single}
    return checkers.get(code, convert.double)


def _copy_bytes(value: Any) -> bytes:
    return memoryview(value).tobytes()


PACKERS = {code: _packer(code) for code in _INTEGERS + "P?efd"} | {"s": _copy_bytes}
"""By code: the function that returns a value's bytes."""


class _Format:
    def __init__(self, types: str) -> None:
        self.packers = [PACKERS[code] for code in codes_of(types)]
        self.table = ctypes.c_char_p * len(self.packers)


def _format(types: str) -> _Format:
    format = _formats.get(types) if type(types) is str else _Format(types)
    if format is None:
        if len(_formats) >= _MOST_FORMATS:
            _formats.clear()
        format = _formats[types] = _Format(types)
    return format


class Packed(Reference):
    """A kernel's arguments. They serve any number of launches, and each can be replaced: `arguments[3] = n`."""

    owner: Any  # the table of pointers, which keeps the bytes that it points to
    _format: _Format
    _bytes: list[bytes]
    _values: list[Any]  # the arrays that the arguments point to must stay alive

    def __len__(self) -> int:
        return len(self._bytes)

    def __bool__(self) -> bool:
        return True

    def __index__(self) -> int:
        return self._address_

    def __reduce__(self) -> NoReturn:
        raise messages.not_copyable()

    def __setitem__(self, position: int, value: object) -> None:
        position = range(len(self._bytes))[checked(position, *limits(64, signed=True))]
        try:
            data = self._format.packers[position](value)
        except Exception as error:
            add_label(error, f"argument {position}")
            raise
        if len(data) != len(self._bytes[position]):
            raise messages.argument_resized(len(self._bytes[position]), len(data))
        self.owner[position] = self._bytes[position] = data
        self._values[position] = value


def pack(types: str, *values: object) -> Packed:
    """Return kernel arguments from `struct` codes, one for each value: `pack("PPfi", x, y, 2.0, n)`.

    `P` is a pointer, and `s` is a struct or any other buffer, passed by value.
    """
    format = _format(types)
    if len(values) != len(format.packers):
        raise messages.value_count(len(format.packers), len(values))
    packed_values: list[bytes] = []
    try:
        for packer, value in zip(format.packers, values, strict=True):
            packed_values.append(packer(value))
    except Exception as error:
        add_label(error, f"argument {len(packed_values)}")
        raise
    table = format.table(*packed_values)
    packed = Packed(ctypes.addressof(table))
    packed.owner = table
    packed._format = format
    packed._bytes = packed_values
    packed._values = list(values)
    return packed


class Arguments:
    """Converts a kernel's arguments: what `pack` returned, a table's address, or values that know their C types."""

    def __init__(self, label: str) -> None:
        self.label = label

    def convert(self, values: Any) -> Reference:
        if isinstance(values, Reference):
            return values
        try:
            if not isinstance(values, (list, tuple)) and (table := bare_address(values)) is not None:
                return table
            items = tuple(values)
            return pack("".join(map(code_for, items)), *items)
        except Exception as error:
            add_label(error, self.label)
            raise

    def borrow(self, values: Any) -> object:
        if type(values) is Packed or values is None:
            return values
        is_address = type(values) is int and 0 <= values <= LAST_ADDRESS
        return ctypes.c_void_p.from_param(values) if is_address else self.convert(values)


def packer() -> Callable[..., Reference]:
    return pack


# The functions that rows of the tables name.


def arguments(builder: Builder, label: str) -> Arguments:
    return builder.engine.Arguments(label)


def pack_function(builder: Builder, label: str) -> Callable[..., Reference]:
    return builder.engine.packer()
