"""Asks a library for its own description of a failure."""

from __future__ import annotations

import ctypes

from .values import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.binding import Binding
    from ..core.errors import StatusError

_BUFFER_SIZE = 4096


def describe(error: StatusError, binding: Binding, symbol: str, shape: str) -> None:
    """Set the error's `text` or `log` from the function `symbol`, if it is exported. `shape` says how to call it."""
    if binding.helper(symbol) is None:
        return
    function = binding.export(symbol)
    if shape == "result":
        function.restype = ctypes.c_char_p
        error.text = text(function(int(error.status)))
    elif shape == "pointer":
        pointer = ctypes.c_char_p()
        function(int(error.status), ctypes.byref(pointer))
        error.text = text(pointer.value)
    elif shape == "last":
        function.restype = ctypes.c_char_p
        error.log = text(function(None))
    else:
        buffer = ctypes.create_string_buffer(_BUFFER_SIZE)
        function(buffer, ctypes.c_size_t(_BUFFER_SIZE - 1))
        error.log = text(buffer.value)
