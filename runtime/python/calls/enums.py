"""Builds enum classes, each at its first use."""

from __future__ import annotations

import ctypes
from operator import index

from ..cnames.classes import SHARED
from ..cnames.scalars import SCALARS, integer_type, is_signed, pick
from ..cnames.types import Enum
from ..core.errors import NotAvailable
from ..core.tables import covers
from .failures import status_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..core.binding import Binding
    from .builder import Builder


class Members(dict):  # type: ignore[type-arg]
    """Maps a number from C to the enum's member. A number that is newer than these bindings stays an int."""

    def __init__(self, builder: Builder, key: str, storage: str) -> None:
        self.size = ctypes.sizeof(SCALARS[storage])
        self.is_signed = is_signed(storage)
        self._builder = builder
        self._key = key
        self._is_loaded = False

    def __missing__(self, number: int) -> int:
        if not self._is_loaded:
            self.update({member.value: member for member in class_of(self._builder, self._key)})
            self._is_loaded = True
        number = integer_type(self.size, self.is_signed)(number).value
        member: int = self.get(number, number)
        return member


class _Unsettled:
    """An enumerator whose value depends on the release, in a class that was built with no library. It gives an int."""

    def __init__(self, builder: Builder, c_name: str) -> None:
        self._c_names = builder.c_names
        self._c_name = c_name

    def __get__(self, member: object, cls: object) -> Any:
        return self._c_names.attribute(self._c_name)


def members(builder: Builder, label: str, key: str, storage: str = "") -> Members:
    """Return an enum's members by value. `storage` is the integer type that holds them, if not the enum's own."""
    with builder.binding.lock:
        if (key, storage) not in builder.members:
            enum = builder.classes.types.resolve(key)
            assert isinstance(enum, Enum)
            builder.members[key, storage] = Members(builder, key, storage or enum.base)
        return builder.members[key, storage]


def class_of(builder: Builder, key: str) -> Any:
    """Return the `IntEnum` class of an enum. Libraries that have the same members share it."""
    with builder.binding.lock:
        from enum import IntEnum

        if key not in builder.enums:
            make: Any = IntEnum
            values, unsettled = _values(builder, key)
            identity = (key, frozenset(values.items()), *([builder] if unsettled else []))
            if identity not in SHARED:
                SHARED[identity] = make(builder.names.CLASSES[key], values, module=builder.module)
                for name in unsettled:
                    setattr(SHARED[identity], name, _Unsettled(builder, builder.names.ENUMS[key][name]))
            builder.enums[key] = SHARED[identity]
        return builder.enums[key]


def enumerator(binding: Binding, c_name: str, declared: int) -> int | None:
    """Return an enumerator's value in the loaded build. None if that is in doubt; the rest of its enum stays usable."""
    try:
        return int(binding.constant(c_name, pick(declared)))
    except NotAvailable:
        return None


def _values(builder: Builder, key: str) -> tuple[dict[str, int], list[str]]:
    """Return the members' values, and the names of those that have several and cannot be settled for want of a library.

    An enum that only gains members has them all until the release is known.
    """
    binding = builder.binding
    c_names = builder.names.ENUMS[key]
    variants = {name: binding.tables.constants[c_name] for name, c_name in c_names.items()}
    newest = list(binding.tables.releases)[-1]
    only_grows = all(len(values) == 1 and covers(values[0][0], newest) for values in variants.values())
    if binding.file:
        binding.load()  # it may be able to report its release by now
    if not (only_grows or binding.knows_release()):
        with_old_name = {name: (*each, *variants.get(f"{name}_", ())) for name, each in variants.items()}
        numbers = {name: {pick(value) for _, value in each} for name, each in with_old_name.items()}
        steady = {name: each.pop() for name, each in numbers.items() if len(each) == 1}
        return steady, [name for name in variants if name not in steady]
    is_open = binding.release is None or key in builder.names.OPEN_ENUMS
    release = newest if only_grows and is_open else binding.version()
    if binding.release is not None and not any(covers(each[0], release) for each in binding.tables.types[key]):
        release = binding.first_release(key) or release
    offered = (name for name, c_name in c_names.items() if not binding.withholds(c_name))
    declared = {name: value for name in offered for span, value in variants[name] if covers(span, release)}
    values = {name: enumerator(binding, c_names[name], value) for name, value in declared.items()}
    # An enumerator that C has renamed has `X` for its new name and `X_` for its old one. `X` serves in every release.
    renamed = (name for name in values if name.endswith("_") and name[:-1] in c_names)
    old = {name: name[:-1] for name in renamed if not any(covers(span, release) for span, _ in variants[name[:-1]])}
    values = {each: value for name, value in values.items() for each in (old.get(name, name), name)}
    return {name: value for name, value in values.items() if value is not None}, []


def check_function(builder: Builder, label: str) -> Callable[[int], None]:
    def check_status(status: int) -> None:
        """Raise the library's error unless a status is zero."""
        if index(status):
            raise status_error(builder, "", "", index(status))

    return check_status
