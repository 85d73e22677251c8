"""Keeps alive the memory and the callbacks that a library goes on using after a call has returned.

This module has the lifetimes that end with another call. Those that end with a stream or a graph are in `queues/`.
"""

from __future__ import annotations

from ..calls.values import ByReference, is_array
from ..core import KEEP_ALIVE
from .references import (
    UNKNOWN,
    is_struct,
    pointed_to,
    reachable,
    reference,
    word_at,
)
from .updates import write_back

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .references import Reference

    Handles = tuple[int, ...]
    End = tuple[str, Handles]  # a function that ends a lifetime, and its last arguments
    Objects = dict[int, object]  # what keeps some memory valid, by the `id` of the caller's object


class Entries(dict["object", "list[Reference]"]):
    """What is kept until one call. Each value is an argument, followed by all that it pointed to."""

    calls_left = 0  # if the library counts its registrations: how many have not been undone
    other_ends: tuple[End, ...] = ()


KEPT: dict[str, dict[Handles, Entries]] = {}
"""By the function that releases them, and then by its arguments. A function for which nothing is kept has no item."""

_FIRST_ENDS: dict[End, set[End]] = {}  # for each of `other_ends`: the places in `KEPT` that it empties
_FOREVER: dict[object, Reference] = {}


def _is_raw_address(memory: Reference) -> bool:
    return memory.owner is None and memory.size == UNKNOWN


def _key(memory: Reference) -> object:
    """Key by address and size, so that a buffer which is passed many times is retained once."""
    return memory._address_, memory.size


def _references(argument: Any) -> list[Reference]:
    """Return the memory that a converted argument stands for. For a struct or an array, that is what it points to."""
    if type(argument) is ByReference:  # how the ctypes layer passes a struct, and also an int
        argument = argument._obj  # type: ignore[attr-defined]
    if is_struct(argument):
        targets = pointed_to(argument, argument._record_.size).values() if _has_targets(argument) else ()
        return [each for target in targets for each in (target, *reachable(target))]
    if not hasattr(argument, "owner"):
        return []
    return reachable(argument) if argument.item else [argument]


def _has_targets(struct: Any) -> bool:
    return bool((struct if struct._root_ is None else struct._root_)._targets_)


def objects_of(arguments: Iterable[Any]) -> Objects:
    """Return the objects that the memory of some converted arguments belongs to, as they are now."""
    objects: Objects = {}
    for argument in arguments:
        if argument is None:
            continue
        if type(argument) is dict:  # the result of `used`
            objects |= argument
            continue
        is_plain = getattr(argument, "item", True) is None  # the usual case
        for memory in (argument,) if is_plain else _references(argument):
            owner = memory.owner
            if type(owner) is memoryview:
                objects[id(owner.obj)] = owner
            elif hasattr(type(memory), "_objects_"):  # a kernel's arguments, which the caller may change
                objects |= {id(value): value for value in memory._objects_}  # type: ignore[union-attr]
            elif owner is not None or memory.size != UNKNOWN:
                objects[id(memory if owner is None else owner)] = memory
    return objects


def is_on_device(kept: Any) -> bool:
    """True if a reference, or a value that `objects_of` returned, is a device array."""
    return is_array(kept.owner) and not kept.is_buffer if hasattr(kept, "is_buffer") else is_array(kept)


def if_array(argument: Any) -> Any:
    """Return a converted argument if it was a tensor or a device array, and else None."""
    owner = getattr(argument, "owner", None)
    return argument if owner is not None and is_array(owner) else None


def _as_it_is_now(memory: Reference) -> list[Reference]:
    """Return an argument and all that it points to. The caller may change its structs and kernel arguments later."""
    found = [memory, *reachable(memory)]
    return found + [reference(None, value) for each in found for value in getattr(each, "_objects_", ())]


def forever(memory: Reference) -> None:
    """Keep an argument until the process ends. The library copies a struct, so only what one points to is kept.

    A device array is never kept: a program that passes a new one in each round of a loop would run out of memory.
    """
    for kept in _references(memory) if is_struct(memory.owner) else [memory, *reachable(memory)]:
        if not (_is_raw_address(kept) or is_on_device(kept)):
            _FOREVER.setdefault(_key(kept), kept)


def callbacks_forever(argument: object) -> None:
    """Keep the callbacks in a struct or an array until the process ends."""
    for kept in _references(argument):
        if callable(kept.owner) or hasattr(kept.owner, "keep_until_run"):
            _FOREVER.setdefault(_key(kept), kept)


def until_run(callback: Reference, repeats: int, *others: Reference) -> bool:
    """Keep a callback and its data until it has run. Return False, and keep nothing, if it repeats or is in C."""
    keep_until_run = getattr(callback.owner, "keep_until_run", None)
    if repeats or not keep_until_run:
        return False
    keep_until_run([[memory, *reachable(memory)] for memory in others])
    return True


def all_forever(*arguments: Reference) -> None:
    """Keep a callback and its data until the process ends, even if that is a device array."""
    for kept in (each for memory in arguments for each in (memory, *reachable(memory))):
        if not _is_raw_address(kept):
            _FOREVER.setdefault(_key(kept), kept)


def entries_until(ends: tuple[End, ...]) -> Entries:
    """Return the table of what is kept until the first of these calls, creating it if need be. Hold `KEEP_ALIVE`."""
    (function, handles), *others = ends
    entries = KEPT.setdefault(function, {}).setdefault(handles, Entries())
    entries.other_ends = tuple(others)
    for other in others:
        _FIRST_ENDS.setdefault(other, set()).add(ends[0])
    return entries


def until_called(ends: tuple[End, ...], memory: Reference, slot: object = None, counted: bool = False) -> None:
    """Keep an argument until the first of `ends` is called. Unless it is null, it replaces what `slot` held.

    With `counted`, the first of `ends` must be called once for each time that it was named here.
    """
    function, handles = ends[0]
    replaces = slot is not None and memory._address_ and handles in KEPT.get(function, ())
    if counted or replaces or not _is_raw_address(memory):
        key = _key(memory) if slot is None else slot
        with KEEP_ALIVE:
            entries = entries_until(ends)
            replaced = entries.get(key)  # its finalizer must not run under the lock
            if not (replaced and _is_raw_address(memory) and replaced[0]._address_ == memory._address_):
                entries[key] = _as_it_is_now(memory)  # the object stays if only its address is given again
            entries.calls_left += counted
        del replaced


def until_called_with_cell(ends: tuple[End, ...], cell: Reference, memory: Reference) -> None:
    """Like `until_called`, where each handle of -1 is the one that the call has written to the caller's `cell`."""
    made = word_at(cell._address_).value if cell._address_ else 0
    if made or not memory.item:  # a struct only describes what was to be made
        filled = ((function, tuple(made if each == -1 else each for each in handles)) for function, handles in ends)
        until_called(tuple(filled), memory)


def _entries(function: str, handles: Handles) -> dict[object, list[Reference]]:
    return dict(KEPT.get(function, {}).get(handles, ()))


def used(function: str, handles: Handles) -> Objects:
    """Return the objects that are kept for a handle, for a call that queues work on them."""
    kept = (memory for each in _entries(function, handles).values() for memory in each)
    return objects_of(memory for memory in kept if not memory.item)


def size_kept(function: str, handles: Handles, address: int) -> int:
    """Return the size of the largest object at an address among those kept for a handle, or else `UNKNOWN`."""
    kept = (memory for each in _entries(function, handles).values() for memory in each)
    return max((memory.size for memory in kept if memory._address_ == address), default=UNKNOWN)


def kept_for(function: str, handles: Handles) -> dict[End, dict[object, list[Reference]]]:
    """Return what a call will release. Ask before destroying a handle: another thread may then get the same value."""
    with KEEP_ALIVE:
        return {end: _entries(*end) for end in ((function, handles), *_FIRST_ENDS.get((function, handles), ()))}


def release(released: dict[End, dict[object, list[Reference]]]) -> None:
    """Let go of what `kept_for` returned."""
    called = next(iter(released))
    with KEEP_ALIVE:
        for end, before in released.items():
            entries = KEPT.get(end[0], {}).get(end[1])
            if entries is None:
                continue
            entries.calls_left = max(entries.calls_left - 1, 0) if end == called else 0
            for key in () if entries.calls_left else before:
                if entries.get(key) is before[key]:
                    del entries[key]
            if not entries:
                _forget(end, entries)


def _forget(end: End, entries: Entries) -> None:
    function, handles = end
    del KEPT[function][handles]
    if not KEPT[function]:
        del KEPT[function]
    for other in entries.other_ends:
        _FIRST_ENDS[other].discard(end)
        if not _FIRST_ENDS[other]:
            del _FIRST_ENDS[other]


def refresh(function: str, handles: Handles) -> None:
    """Update the caller's sequences from the arrays that are kept for a handle."""
    for memory, *_ in _entries(function, handles).values():
        if isinstance(memory.source, tuple):
            write_back(memory)
