"""Keeps alive the memory and the callbacks that a library goes on using after a call has returned."""

from __future__ import annotations

import ctypes

from ..calls.values import is_array
from ..core import KEEP_ALIVE
from .references import UNKNOWN, is_struct, items_of, reachable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .references import Reference

    Entries = dict[object, list[Reference]]

_FOREVER: dict[object, Reference] = {}
_UNTIL_CALLED: dict[tuple[str, int], Entries] = {}  # by the function that releases them, and the handle that it takes


def _is_raw_address(memory: Reference) -> bool:
    return memory.owner is None and memory.size == UNKNOWN


def _key(memory: Reference) -> object:
    """Key by address and size, so that a buffer which is passed many times is retained once."""
    return memory._address_, memory.size


def forever(memory: Reference) -> None:
    """Keep an argument until the process ends. The library copies a struct, so only the buffers in one are kept.

    A device array is never kept: a program that updates a graph in a loop would run out of device memory.
    """
    targets = reachable(memory)
    for kept in [target for target in targets if target.is_buffer] if is_struct(memory.owner) else [memory, *targets]:
        is_on_device = is_array(kept.owner) and not kept.is_buffer
        if not (_is_raw_address(kept) or is_on_device):
            _FOREVER.setdefault(_key(kept), kept)


def until_run(callback: Reference, repeats: int, *others: Reference) -> None:
    """Keep a callback and its data until it has run. One that repeats, or is a C function, is kept for good."""
    keep_until_run = getattr(callback.owner, "keep_until_run", None)
    if keep_until_run and not repeats:
        keep_until_run([[memory, *reachable(memory)] for memory in others])
        return
    for memory in (callback, *others):
        for kept in (memory, *reachable(memory)):
            if not _is_raw_address(kept):
                _FOREVER.setdefault(_key(kept), kept)


def until_called(function: str, handle: int, memory: Reference, selector: int | None = None) -> None:
    """Keep an argument until `function` is called with `handle`. An attribute replaces its selector's last value."""
    if not _is_raw_address(memory):
        key = _key(memory) if selector is None else selector
        with KEEP_ALIVE:
            _UNTIL_CALLED.setdefault((function, handle), {})[key] = [memory, *reachable(memory)]


def kept_for(function: str, handle: int) -> Entries:
    """Return what is kept for a handle. Ask before destroying it: another thread may then get the same value."""
    return dict(_UNTIL_CALLED.get((function, handle), {}))


def release(function: str, handle: int, released: Entries) -> None:
    """Let go of the entries that `kept_for` returned."""
    with KEEP_ALIVE:
        entries = _UNTIL_CALLED.get((function, handle), {})
        for key, kept in released.items():
            if entries.get(key) is kept:
                del entries[key]
        if not entries:
            _UNTIL_CALLED.pop((function, handle), None)


def refresh(function: str, handle: int) -> None:
    """Update the caller's sequences from the arrays that are kept for a handle."""
    for memory, *_ in kept_for(function, handle).values():
        if isinstance(memory.source, tuple):
            write_back(memory)


def write_back(array: Reference) -> None:
    """Copy what the library changed in our array to the caller's sequence. In a tuple, only structs can change."""
    sequence, before = array.source
    after = items_of(array)
    objects = array._targets_ or {}
    for position, (given, old, new) in enumerate(zip(sequence, before, after, strict=False)):
        if is_struct(new) and isinstance(given, type(new)):
            ctypes.memmove(given._address_, new._address_, array.item.size)
        elif array._address_ + position * array.item.size in objects:
            continue
        elif hasattr(sequence, "__setitem__") and (is_struct(new) or new != old):
            sequence[position] = new
    array.source = sequence, after
