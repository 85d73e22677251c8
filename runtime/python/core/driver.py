"""Asks the installed driver which major versions of the toolkit it can run."""

import ctypes
import os
import sys


def newest_major(variable: str, linux: str, windows: str, symbol: str, scale: int) -> int:
    """Return the newest major version that the driver can run; 0 if there is no driver, or it does not tell."""
    number = ctypes.c_int()
    try:
        file = ctypes.CDLL(os.environ.get(variable) or (windows if sys.platform == "win32" else linux))
        file[symbol](ctypes.byref(number))
    except (OSError, AttributeError):
        return 0
    return number.value // scale
