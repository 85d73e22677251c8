"""Asks a loaded library for its version."""

from __future__ import annotations

import ctypes
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .tables import Layout, Probe, Query, Version

_TEXT_SIZE = 256
_STRUCT_SIZE = 4096
_UNWRITTEN = 0xFFFFFFFF


class Reply:
    """A library's version. Both numbers are None if the library could not report one."""

    def __init__(self, reported: Version | None = None, version: Version | None = None) -> None:
        self.reported = reported  # as the library reports it, such as a driver's version
        self.version = version  # the same as a version of the toolkit, to compare with `Tables.releases`


def ask(file: ctypes.CDLL, probe: Probe, may_start: bool) -> Reply:
    """Return the library's version. With `may_start`, one that answers only once initialised is started briefly."""
    reported = _ask(file, probe.query)
    if reported is not None or not probe.between:
        return _reply(file, probe, reported)
    if not may_start:  # the fallback must not speak for a library that has yet to be started
        return Reply() if hasattr(file, probe.query[0]) else _reply(file, probe, None)
    if not _start(file, probe):
        return _reply(file, probe, None)
    reply = _reply(file, probe, _ask(file, probe.query))
    file[probe.between[1]]()
    return reply


def is_stub(file: ctypes.CDLL, path: str, probe: Probe) -> bool:
    """For a library that gave no version: true if its folder or its status shows that it is a stub."""
    if os.path.basename(os.path.dirname(os.path.realpath(path))) == "stubs":
        return True
    query = None if probe.stub_status is None else getattr(file, probe.query[0], None)
    return query is not None and query(ctypes.byref(ctypes.c_int64())) == probe.stub_status


def _start(file: ctypes.CDLL, probe: Probe) -> bool:
    """Initialise the library with as few side effects as it allows. True if that succeeded."""
    start, stop = probe.between
    if not hasattr(file, stop):
        return False
    if probe.light_start:
        symbol, flags = probe.light_start
        if hasattr(file, symbol):
            return bool(file[symbol](ctypes.c_uint64(flags)) == 0)
    return hasattr(file, start) and file[start]() == 0


def _reply(file: ctypes.CDLL, probe: Probe, reported: Version | None) -> Reply:
    if reported is None:
        return Reply(None, _ask(file, probe.fallback))
    if probe.api:
        return Reply(reported)
    if not probe.branches:
        return Reply(reported, reported)
    return Reply(reported, _version_of_branch(file, probe, reported[0]))


def _version_of_branch(file: ctypes.CDLL, probe: Probe, number: int) -> Version:
    """Return the release that a driver branch belongs to.

    For an unknown branch, the fallback query's reply is used if it lies between the releases of its neighbours.
    """
    below: Version = (0, 0)
    above = None
    for release, first, last in probe.branches:
        if number < first:
            above = release
            break
        if number <= last:
            return release
        below = release
    version = _ask(file, probe.fallback)
    if version is None or (above is not None and version >= above):
        return below
    return max(version, below)


def _ask(file: ctypes.CDLL, query: Query | None) -> Version | None:
    """Make one version call. Its status is ignored: some libraries give a version and also report "no device"."""
    if query is None or not hasattr(file, query[0]):
        return None
    symbol, style, numbers = query
    version = _STYLES[style](file[symbol], numbers)
    return version if any(version) else None


def _packed(function: Any, scale: Version) -> Version:
    number = ctypes.c_int64()
    function(ctypes.byref(number))
    return _unpacked(number.value, scale)


def _result(function: Any, scale: Version) -> Version:
    return _unpacked(function(), scale)


def _unpacked(number: int, scale: Version) -> Version:
    parts = []
    for factor in scale:
        part, number = divmod(number, factor)
        parts.append(part)
    return tuple(parts)


def _pair(function: Any, _: Version) -> Version:
    major, minor = ctypes.c_int64(), ctypes.c_int64()
    function(ctypes.byref(major), ctypes.byref(minor))
    return major.value, minor.value


def _property(function: Any, _: Version) -> Version:
    parts = [ctypes.c_int64() for _ in range(3)]
    for index, part in enumerate(parts):
        function(index, ctypes.byref(part))
    return tuple(part.value for part in parts)


def _struct(function: Any, offsets: Version) -> Version:
    return _fields(_filled(function, 0), offsets)


def _layouts(function: Any, layouts: tuple[Layout, ...]) -> Version:
    """Read a struct whose fields have moved: the one reading that is a version with the layout it was read by."""
    struct = _filled(function, 0xFF)
    readings = [(_fields(struct, offsets), since, until) for since, until, offsets in layouts]
    fitting = {reading for reading, since, until in readings if since <= (*reading, 0) < until}
    fitting = {reading for reading in fitting if _UNWRITTEN not in reading}
    newest, _, until = readings[-1]
    if not fitting and _UNWRITTEN not in newest and (*newest, 0) >= until:
        return newest
    return fitting.pop() if len(fitting) == 1 else ()


def _filled(function: Any, byte: int) -> Any:
    struct = (ctypes.c_uint64 * (_STRUCT_SIZE // 8))()
    ctypes.memset(struct, byte, _STRUCT_SIZE)
    function(struct)
    return struct


def _fields(struct: Any, offsets: Version) -> Version:
    return tuple(ctypes.c_uint32.from_buffer(struct, offset).value for offset in offsets)


def _text(function: Any, _: Version) -> Version:
    """Return the numbers that a version string starts with: (535, 86, 5) for `535.86.05`."""
    buffer = ctypes.create_string_buffer(_TEXT_SIZE)
    function(buffer, _TEXT_SIZE - 1)
    text = buffer.value
    numbers = text[: len(text) - len(text.lstrip(b"0123456789."))]
    return tuple(int(part) for part in numbers.split(b".") if part)


_STYLES: dict[str, Callable[[Any, Any], Version]] = {
    "packed": _packed,
    "result": _result,
    "pair": _pair,
    "property": _property,
    "struct": _struct,
    "layouts": _layouts,
    "text": _text,
}
