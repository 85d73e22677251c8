"""Finds a loaded copy of a library that a wheel bundles under a hashed name, such as `libfoo-1a2b3c4d.so.1.2`."""

from __future__ import annotations

import ctypes
import os
import sys

from .loading import is_loaded, without_hash


def loaded_copy(usual_name: str) -> str | None:
    """Return the path of a loaded file that has this name but for a hash, and perhaps a longer version."""
    for path in _mapped_files():
        name = os.path.basename(path)
        plain = without_hash(name)
        is_same = plain == usual_name or (".so." in usual_name and plain.startswith(f"{usual_name}."))
        if plain != name and is_same and is_loaded(path):
            return path
    return None


def _mapped_files() -> list[str]:
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        modules, path = (ctypes.c_void_p * 4096)(), ctypes.create_unicode_buffer(32768)
        this_process = ctypes.c_void_p(-1)
        kernel.K32EnumProcessModules(this_process, modules, ctypes.sizeof(modules), ctypes.byref(ctypes.c_uint32()))
        handles = map(ctypes.c_void_p, filter(None, modules))
        return [path.value for handle in handles if kernel.GetModuleFileNameW(handle, path, len(path))]
    try:
        with open("/proc/self/maps", "rb") as maps:
            return [os.fsdecode(line[line.index(b"/") : -1]) for line in maps if b"/" in line]
    except OSError:
        return []
