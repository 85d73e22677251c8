"""Finds and loads a library, and decides which release it is. This module has what every import needs."""

import _thread
import os

TYPE_CHECKING = False  # importing `typing` would cost more than importing all of this package
if TYPE_CHECKING:
    from typing import Any

FORMAT = 6
"""The format of the generated tables. It changes whenever generated modules and the runtime stop fitting each other."""

FIRST_USE = _thread.RLock()
"""The lock for loading a library, for building a class or a converter, and for every import that is put off."""

KEEP_ALIVE = _thread.RLock()
"""The lock for recording which objects must stay alive. Take it after `FIRST_USE`, if you take both."""

RUNTIME = __name__.rpartition(".")[0]
_parts: "dict[str, Any]" = {}


def check_format(format: int, module: str) -> None:
    if format != FORMAT:
        raise ImportError(
            f"{module} was generated in format {format}, and the files beside it read format {FORMAT}: "
            "regenerate every library in this folder with one version of bindgen, and rebuild what is compiled"
        )


def import_part(name: str) -> "Any":
    """Import a module of the runtime, such as `memory.lifetimes`. A package has only those that its tables need."""
    if name not in _parts:
        with FIRST_USE:
            _parts[name] = __import__(f"{RUNTIME}.{name}", fromlist=["__name__"])
    return _parts[name]


def _acquire() -> None:
    FIRST_USE.acquire()
    KEEP_ALIVE.acquire()


def _release() -> None:
    KEEP_ALIVE.release()
    FIRST_USE.release()


if hasattr(os, "register_at_fork"):  # a fork waits for both locks, so that the child inherits nothing half done
    os.register_at_fork(before=_acquire, after_in_parent=_release, after_in_child=_release)
