"""Thunks: the C function pointers through which a library calls Python functions.

A thunk is never freed, since C may still be returning from it. It is reused once its function is no longer needed.
"""

from __future__ import annotations

import atexit
import ctypes
import sys
import time
import weakref
from types import BuiltinMethodType, MethodType

from . import closures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from ..cnames.scalars import CType

_EVERY_THUNK: list[_Thunk] = []
_FOR_GOOD: dict[int, object] = {}  # by address
_UNTIL_RUN: dict[_Job, object] = {}
_USERS_OWN: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()  # callbacks made with ctypes
_RUNNING: list[None] = []  # one item for each callback that is running now
_SECONDS_TO_FINISH = 5


class _Job:
    """A function that a thunk calls."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
        self.has_run = False


class _Thunk:
    def __init__(self, pool: Thunks) -> None:
        self.pool = pool
        self.job: _Job | None = None
        self.pointer = pool.prototype(self.run)
        self.address = ctypes.cast(self.pointer, ctypes.c_void_p).value or 0
        _EVERY_THUNK.append(self)

    def run(self, *arguments: object) -> object:
        """Call the Python function. If it fails, C gets zero and `sys.unraisablehook` gets the error."""
        job = self.job
        if job is None:
            return 0
        _RUNNING.append(None)
        try:
            values = [read(argument) for read, argument in zip(self.pool.readers, arguments, strict=True)]
            return self.pool.writer(job.function(*values))
        except BaseException as error:  # noqa: BLE001  (nothing can be raised into C)
            _report(error)
            return 0
        finally:
            job.has_run = True
            _UNTIL_RUN.pop(job, None)
            _RUNNING.pop()


def _raise(error: BaseException) -> None:
    raise error


_report = ctypes.PYFUNCTYPE(None, ctypes.py_object)(_raise)  # ctypes gives the error to `sys.unraisablehook`


class Lease:
    """Ties a function to a thunk. When the lease is freed, the thunk becomes idle."""

    def __init__(self, thunk: _Thunk, function: Callable[..., object]) -> None:
        self.thunk = thunk
        self.job = thunk.job = _Job(function)

    def keep_until_run(self, kept: object) -> None:
        """Keep this lease and `kept` alive until the function has been called."""
        _UNTIL_RUN[self.job] = (self, kept)
        if self.job.has_run:  # perhaps before the call that it was given to returned
            _UNTIL_RUN.pop(self.job, None)

    def __del__(self) -> None:
        self.thunk.job = None
        self.thunk.pool.idle.append(self.thunk)


class Thunks:
    """The pool of thunks for one parameter or field. `readers` convert the arguments, and `writer` the result."""

    def __init__(
        self,
        prototype: CType,
        readers: Sequence[Callable[[Any], object]],
        writer: Callable[[Any], object],
        lifetime: str,
    ) -> None:
        self.prototype = prototype
        self.readers = readers
        self.writer = writer
        self.lifetime = lifetime  # `once`, `forever`, or empty if whoever holds the lease decides
        self.idle: list[_Thunk] = []
        self._leases: weakref.WeakValueDictionary[object, Lease] = weakref.WeakValueDictionary()

    def thunk(self, function: object) -> tuple[int, object]:
        """Return the C address for a function, and the object that keeps that address valid."""
        keep: object = function
        if isinstance(function, ctypes._CFuncPtr):  # type: ignore[attr-defined]
            address = ctypes.cast(function, ctypes.c_void_p).value or 0
            if closures.is_python_callback(function):
                _USERS_OWN[id(function)] = function
        elif callable(function):
            keep = lease = self._new_lease(function) if self.lifetime == "once" else self._shared_lease(function)
            address = lease.thunk.address
        else:
            raise TypeError(f"expected a function, not {type(function).__name__}")
        if self.lifetime == "forever":
            _FOR_GOOD[address] = keep
        return address, keep

    def _shared_lease(self, function: Callable[..., object]) -> Lease:
        key = _identity(function)
        lease = self._leases.get(key)
        if lease is None:
            lease = self._leases[key] = self._new_lease(function)
        return lease

    def _new_lease(self, function: Callable[..., object]) -> Lease:
        try:
            thunk = self.idle.pop()
        except IndexError:
            thunk = _Thunk(self)
        return Lease(thunk, function)


def _identity(function: Callable[..., object]) -> object:
    """Return a key that is equal only for the same callable. The callable's own `==` and hash are never asked.

    Python makes a new object each time that a method is looked up, so a method goes by its instance and its function.
    """
    if isinstance(function, MethodType):
        return id(function.__self__), id(function.__func__)
    return function if type(function) is BuiltinMethodType else id(function)  # a built-in compares by identity


class _Shutdown:
    """Disarms every thunk when the interpreter exits. Callbacks that a library still has queued are then dropped.

    `atexit` frees its handlers' arguments after it has run them all. So the work is done in `__del__`, and callbacks go
    on working in other handlers, whichever order those were registered in.
    """

    def __del__(self) -> None:
        if sys._getframe().f_back is not None:  # Python code has cleared the handlers, as `multiprocessing` does
            return
        callbacks = [*(thunk.pointer for thunk in _EVERY_THUNK), *_USERS_OWN.values()]
        closures.disarm(callbacks)
        deadline = time.monotonic() + _SECONDS_TO_FINISH
        time.sleep(0.001)  # a thread that has just entered a thunk needs the GIL to show that it runs
        while _RUNNING and time.monotonic() < deadline:
            time.sleep(0.001)
        closures.release_functions(callbacks)
        for thunk in _EVERY_THUNK:  # a compiled module is never freed, so neither would the user's functions be
            thunk.job = None
            thunk.pool.idle.clear()
        _FOR_GOOD.clear()
        _UNTIL_RUN.clear()


atexit.register(id, _Shutdown())
