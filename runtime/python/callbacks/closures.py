"""Makes a ctypes callback safe to call after the interpreter has gone.

A ctypes callback is a libffi closure, which holds a call interface, a C function and that function's data. The function
enters the interpreter, so a library that calls it from a thread or a destructor after Python has shut down crashes the
process. ctypes has no way to turn a callback off, so we point its closure at a C function that does nothing.
"""

from __future__ import annotations

import ctypes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WORD = ctypes.sizeof(ctypes.c_void_p)
_MOST_CODE_WORDS = 6  # a closure starts with machine code, of at most 48 bytes on the supported platforms


class _ThunkObject(ctypes.Structure):
    """The start of CPython's `CThunkObject`, after the header of a variable-sized object."""

    _fields_ = (("closure", ctypes.c_size_t), ("entry", ctypes.c_size_t), ("interface", ctypes.c_size_t))


def _slots(callback: Any) -> Any:
    """Return the three words of a callback's closure, or None if this Python lays its objects out otherwise."""
    thunk = callback._objects["0"]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(thunk))  # the closure must outlive the interpreter
    fields = _ThunkObject.from_address(id(thunk) + object.__basicsize__ + _WORD)
    if fields.entry != ctypes.cast(callback, ctypes.c_void_p).value:
        return None
    interface = ctypes.addressof(fields) + _ThunkObject.interface.offset
    for position in range(_MOST_CODE_WORDS + 1):
        slots = (ctypes.c_size_t * 3).from_address(fields.closure + position * _WORD)
        if slots[0] == interface and slots[2] == id(thunk):
            return slots
    return None


def disarm(callbacks: list[Any]) -> None:
    """Make these callbacks return at once, without touching Python, for the rest of the process."""
    does_nothing = ctypes.cast(ctypes.pythonapi.Py_IsInitialized, ctypes.c_void_p).value
    of_void = _slots(ctypes.CFUNCTYPE(None)(lambda: None))  # with this interface, libffi reads no result from memory
    for slots in map(_slots, callbacks):
        if slots is not None and of_void is not None:
            slots[1] = does_nothing
            slots[0] = of_void[0]
