"""Raising Python's recursion limit while deeply nested C is read, and restoring it afterwards."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_LIMIT = 8000  # pycparser takes over a dozen frames for each pair of parentheses


class _RaisedLimit:
    """Counts the users of the raised limit. All threads share one limit, so the last to leave restores it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._original = 0

    def enter(self) -> None:
        with self._lock:
            if not self._users:
                self._original = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._original, _LIMIT))
            self._users += 1

    def leave(self) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._original)


_raised_limit = _RaisedLimit()


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Raise the recursion limit for the duration of the block."""
    _raised_limit.enter()
    try:
        yield
    finally:
        _raised_limit.leave()
