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
_FLAGS_OFFSET = 28  # of `flags` in libffi's `ffi_cif`
_PY_TP_CLEAR = 51


class _ThunkObject(ctypes.Structure):
    """The start of CPython's `CThunkObject`, after the header of a variable-sized object."""

    _fields_ = (("closure", ctypes.c_size_t), ("entry", ctypes.c_size_t), ("interface", ctypes.c_size_t))


def is_python_callback(function: Any) -> bool:
    """True if a ctypes function calls Python, and not C."""
    return isinstance(function._objects, dict) and type(function._objects.get("0")).__name__ == "CThunkObject"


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
    spare = _slots(ctypes.CFUNCTYPE(None)(lambda: None))
    if spare is None:
        return
    # With flags of zero, an interface has no result, so libffi returns none of the memory that nothing has written.
    ctypes.c_uint32.from_address(spare[0] + _FLAGS_OFFSET).value = 0
    for slots in filter(None, map(_slots, callbacks)):
        slots[1] = does_nothing
        slots[0] = spare[0]


def release_functions(callbacks: list[Any]) -> None:
    """Make disarmed callbacks let go of their Python functions, so that a file which one refers to is still closed."""
    get_slot = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_int)(("PyType_GetSlot", ctypes.pythonapi))
    for thunk in (callback._objects["0"] for callback in callbacks):
        ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object)(get_slot(type(thunk), _PY_TP_CLEAR))(thunk)
