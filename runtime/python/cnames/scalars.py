"""C's arithmetic types on this platform."""

from __future__ import annotations

import ctypes
import os
import sys

from ..core.errors import LoadError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias, TypeVar

    T = TypeVar("T")
    CType: TypeAlias = Any  # a ctypes class; they are made at run time

if ctypes.sizeof(ctypes.c_void_p) != 8:
    raise LoadError("these bindings are for 64-bit platforms")

_LINUX_X86_64, _LINUX_AARCH64, _WINDOWS = range(3)
if sys.platform == "win32":
    _TARGET = _WINDOWS
else:
    _TARGET = _LINUX_AARCH64 if os.uname().machine in ("aarch64", "arm64") else _LINUX_X86_64


def pick(value: T | tuple[T, ...]) -> T:
    """Return this platform's value. One that varies is a tuple: Linux x86-64, Linux aarch64, Windows x86-64."""
    return value[_TARGET] if isinstance(value, tuple) else value


FLOATS = ("float", "double", "long double")
SCALARS: dict[str, CType] = {
    "void": None,
    "_Bool": ctypes.c_bool,
    "char": ctypes.c_char,
    "signed char": ctypes.c_byte,
    "unsigned char": ctypes.c_ubyte,
    "wchar_t": ctypes.c_wchar,
    "short": ctypes.c_short,
    "unsigned short": ctypes.c_ushort,
    "int": ctypes.c_int,
    "unsigned int": ctypes.c_uint,
    "long": ctypes.c_long,
    "unsigned long": ctypes.c_ulong,
    "long long": ctypes.c_longlong,
    "unsigned long long": ctypes.c_ulonglong,
    "int8_t": ctypes.c_int8,
    "uint8_t": ctypes.c_uint8,
    "int16_t": ctypes.c_int16,
    "uint16_t": ctypes.c_uint16,
    "int32_t": ctypes.c_int32,
    "uint32_t": ctypes.c_uint32,
    "int64_t": ctypes.c_int64,
    "uint64_t": ctypes.c_uint64,
    "size_t": ctypes.c_size_t,
    "uintptr_t": ctypes.c_size_t,
    "ssize_t": ctypes.c_ssize_t,
    "ptrdiff_t": ctypes.c_ssize_t,
    "intptr_t": ctypes.c_ssize_t,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "long double": ctypes.c_longdouble,
    "va_list": ctypes.c_void_p * (3, 4, 1)[_TARGET],
}


def is_signed(scalar: str) -> bool:
    if scalar == "char":
        return _TARGET != _LINUX_AARCH64
    if scalar == "wchar_t":
        return _TARGET == _LINUX_X86_64
    return bool(SCALARS[scalar](-1).value < 0)


def integer_type(size: int, signed: bool) -> CType:
    """Return the ctypes integer type of this size in bytes."""
    return SCALARS[f"int{8 * size}_t" if signed else f"uint{8 * size}_t"]


def character_type(scalar: str) -> CType:
    """Return the integer type that `char` or `wchar_t` is here. ctypes' own types for them hold text."""
    return integer_type(ctypes.sizeof(SCALARS[scalar]), is_signed(scalar))
