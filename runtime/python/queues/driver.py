"""Calls the functions that tell when queued work is done. A spec names them under `streams`."""

from __future__ import annotations

import contextlib
import ctypes
import os
import sys
from ctypes import c_void_p

from ..core.loading import is_loaded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..calls.builder import Builder
    from .streams import Mark

Cell = ctypes.c_size_t * 1
"""Room for one result, whether that is a handle or an `int`."""

MISSING = -1
"""The status of a function that the library does not export."""

DRIVERS: dict[Builder, Driver] = {}
_MOST_IDLE_EVENTS = 1024


def driver_of(builder: Builder) -> Driver:
    """Return the `Driver` of a module."""
    with builder.binding.lock:
        if builder not in DRIVERS:
            DRIVERS[builder] = Driver(builder)
        return DRIVERS[builder]


def _missing(*arguments: object) -> int:
    return MISSING


def _open(variable: str, linux: str, windows: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(os.environ.get(variable) or (windows if sys.platform == "win32" else linux))
    except OSError:
        return None


def _file_with_events(table: dict[str, Any], builder: Builder) -> ctypes.CDLL | None:
    """Return the file in which to look up the table's functions.

    On Linux, a look-up in a library also searches what it links to. On Windows it does not, so `found_in` names that.
    """
    if "driver" in table:
        return _open(*table["driver"])
    own = builder.binding.load()
    if not any(hasattr(own, symbol) for symbol in table.get("record_event", ())):
        for name in filter(is_loaded, table.get("found_in", ())):
            return ctypes.CDLL(name)
    return own


class Driver:
    """The events and user objects of the library itself, or of the driver under it. Any function may be missing.

    A *place* is what an event belongs to: a context for a driver, and a device for a runtime.
    """

    def __init__(self, builder: Builder) -> None:
        table: dict[str, Any] = dict(builder.names.STREAMS)
        self._file = _file_with_events(table, builder)
        self._table = table
        self._binding = builder.binding
        self.queues_nothing: bool = self._file is None and table.get("needs_driver", False)
        self.per_thread_stream: int = table.get("per_thread_stream", 0)
        self.default_stream = self.per_thread_stream if builder.binding.per_thread else 0
        self.in_progress: int | None = table.get("in_progress")
        self.marks: dict[tuple[int, ...], Mark] = {}  # the newest for each stream and objects; see `streams.py`
        self.idle: dict[int | None, list[c_void_p]] = {}  # the events that can be used again, by place
        self._is_capturing = self._function("is_capturing")
        self._record = self._function("record_event")
        self._query = self._function("query_event")
        self._exchange_mode = self._function("exchange_capture_mode")
        self._current = self._function("get_place")
        self.has_events = _missing not in (self._function("create_event"), self._record, self._query)
        self._relaxed_mode = self._number("relaxed_mode")
        self._functions: dict[str, Callable[..., int]] = {}

    def _function(self, role: str) -> Callable[..., int]:
        """Return the first function that the file exports of those that the spec names for a role."""
        for symbol in self._table.get(role, ()) if self._file else ():
            with contextlib.suppress(AttributeError):
                return self._file[symbol]  # type: ignore[index]
        return _missing

    def address_of(self, role: str) -> int:
        """Return the address of a function, for compiled code; zero if it is missing."""
        function: Any = self._function(role)
        return 0 if function is _missing else ctypes.cast(function, c_void_p).value or 0

    def _number(self, key: str) -> int:
        return int(self._table.get(key, 0))

    def _call(self, role: str, *arguments: object) -> bool:
        if role not in self._functions:
            self._functions[role] = self._function(role)
        status = self._functions[role](*arguments)
        return not status or self._failed(status)

    def _failed(self, status: int) -> bool:
        """Clear the error that the library remembers, since the program did not cause it. Return False."""
        if status != MISSING:
            self._function("clear_error")()
        return False

    def _ask(self, role: str, *arguments: object) -> int | None:
        answer = Cell()
        return answer[0] if self._call(role, *arguments, answer) else None

    def stream_of(self, getter: str, handle: int) -> int | None:
        """Return the stream that the library's own function `getter` gives for a handle, or None if it fails."""
        function, stream = self._binding.helper(getter), Cell()
        return None if function is None or function(c_void_p(handle), stream) else stream[0]

    def is_capturing(self, stream: c_void_p) -> bool:
        """True if a stream's work goes into a graph. The function may be one that has more, and optional, outputs."""
        state = Cell()
        if status := self._is_capturing(stream, state, None, None, None, None, None):
            self._failed(status)
        return state[0] != 0

    def is_outside_capture(self, stream: c_void_p) -> bool:
        """False if a stream is capturing or cannot say, as the legacy one cannot while a stream that it blocks is."""
        state = Cell()
        status = self._is_capturing(stream, state, None, None, None, None, None)
        return status == MISSING or (self._failed(status) if status else not state[0])

    def wait(self, later: c_void_p, earlier: c_void_p) -> None:
        """Make one stream wait for the work that is in another now. If events cannot do that, this thread waits."""
        event, place = self.new_event(earlier)
        if event is None or not self._call("wait_event", later, event, 0):
            self._call("wait_stream", earlier)
        if event is not None:
            self.recycle(event, place)

    def captured_graph(self, stream: c_void_p) -> int:
        """Return the graph that a stream's work goes to; zero if the library does not tell."""
        graph = Cell()
        self._call("capture_info", stream, Cell(), Cell(), graph, None, None, None)
        return graph[0]

    def place(self) -> int:
        """Return this thread's current place."""
        place = Cell()
        if status := self._current(place):
            self._failed(status)
        return place[0]

    def record(self, event: c_void_p, stream: c_void_p) -> bool:
        status = self._record(event, stream)
        return not status or self._failed(status)

    def new_event(self, stream: c_void_p) -> tuple[c_void_p | None, int | None]:
        """Record an event in a stream. Return it, or None if that fails, and the stream's place if that is known."""
        place = self.place()
        event = self._take_event(place)
        if event is None or self.record(event, stream):
            return event, place
        self.destroy(event)
        other = self._ask("stream_place", stream)
        if other is None or other == place or not self._call("set_place", c_void_p(other)):
            return None, other
        try:
            event = self._take_event(other)
            return (event if event is not None and self.record(event, stream) else None), other
        finally:
            self._call("set_place", c_void_p(place))

    def _take_event(self, place: int) -> c_void_p | None:
        try:
            return self.idle[place].pop()
        except (KeyError, IndexError):
            event = Cell()
            is_made = self.has_events and self._call("create_event", event, self._number("event_flags"))
            return c_void_p(event[0]) if is_made and event[0] else None

    def recycle(self, event: c_void_p | None, place: int | None) -> None:
        idle = self.idle.setdefault(place, [])
        if event is not None and len(idle) < _MOST_IDLE_EVENTS:
            idle.append(event)
        else:
            self.destroy(event)

    def destroy(self, event: c_void_p | None) -> None:
        self._call("destroy_event", event)

    def destroy_idle_events(self) -> None:
        idle, self.idle = self.idle, {}
        for events in idle.values():
            while events:
                self.destroy(events.pop())

    def has_passed(self, event: c_void_p | None) -> bool | None:
        """Return whether the work before an event is done; None if the event is of no use, as after a reset.

        The query is made in a mode in which it cannot spoil a capture.
        """
        mode = Cell(self._relaxed_mode)
        self._exchange_mode(mode)
        try:
            status = self._query(event)
        finally:
            self._exchange_mode(mode)
        if status and status != self._table.get("not_ready"):
            self._failed(status)
            return None
        return not status

    def graph_of(self, node: int) -> int | None:
        return self._ask("node_graph", c_void_p(node))

    def new_user_object(self, graph: int, destructor: c_void_p, data: int) -> c_void_p | None:
        """Have `destructor(data)` called when a graph and all its copies are gone. Return None if that fails."""
        made = Cell()
        if not self._call("create_user_object", made, c_void_p(data), destructor, 1, self._number("object_flags")):
            return None
        handle = c_void_p(made[0])
        return (
            handle if self._call("retain_user_object", c_void_p(graph), handle, 1, self._number("move_flag")) else None
        )

    def release_user_object(self, graph: int, handle: c_void_p) -> None:
        self._call("release_user_object", c_void_p(graph), handle, 1)
