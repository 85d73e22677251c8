"""Converters, which turn an argument into the memory that a pointer needs. `converters.pxi` has the compiled versions.

`convert` makes a reference from the caller's value. `borrow` is a quicker `convert`, whose result is good only for the
C call itself. `allocate` makes memory for the call to fill, and `result` reads that afterwards.
"""

from __future__ import annotations

import ctypes

from ..calls.values import add_label, text
from . import messages
from .codecs import verify_items
from .objects import bare_address, encoded, sequence
from .references import Reference, allocate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .codecs import Codec


class Array:
    """Copies a sequence into a C array, or makes a list of one."""

    def __init__(
        self,
        label: str,
        item: Codec,
        optional: bool = True,
        exact: bool = True,
        updated: bool = False,
        unused: int | str | None = None,
        like: str = "",
    ) -> None:
        self.label = label
        self.item = item
        self.optional = optional
        self.exact = exact  # if not, the sequence may be longer than the call needs
        self.updated = updated  # the call's changes go back into the caller's sequence
        self.unused = unused  # the value that marks the items which a call did not write
        self.like = like  # the parameter whose length the sequence must have, if there is one

    def convert(self, values: Any, count: int | None = None) -> Reference:
        """If another argument gives the `count`, the sequence must have that length, and an address will do too."""
        try:
            items = tuple(values) if isinstance(values, (list, tuple)) else self._other(values, count)
            if isinstance(items, Reference):
                return items
            if count is not None and (len(items) != count if self.exact else len(items) < count):
                raise messages.wrong_length(self.label, len(items), count, self.like)
            array = self.item.array_of(items)
            verify_items(array, 0)
        except Exception as error:
            add_label(error, self.label)
            raise
        if self.updated:
            array.source = values, ctypes.string_at(array._address_, array.size), self.label
        return array

    def _other(self, values: Any, count: int | None) -> Reference | tuple[Any, ...]:
        """Return the address or the items of anything but a list or a tuple."""
        if values is None and count and not self.optional:
            raise messages.required(self.label)
        if (values is None or count is not None) and (address := bare_address(values)) is not None:
            return address
        if isinstance(values, str) or (isinstance(values, bytes) and self.item.size != 1):
            raise messages.not_a_sequence(self.label, values)
        return sequence(values)

    def allocate(self, count: int, selector: None = None) -> Reference:
        if count < 0:
            raise messages.negative_count(count)
        return self.item.new_array(count) if self.unused is None else self.item.array_of((self.unused,) * count)

    def result(self, array: Reference, count: int | None = None) -> list[Any]:
        count = array.count if count is None else min(max(count, 0), array.count)
        if not count:
            return []
        items = self.item.read_many(array, array._address_, count)
        return items if self.unused is None else [item for item in items if item != self.unused]


class FieldArray(Array):
    """Copies a sequence for a pointer field. Its items are checked when the struct is passed, and not before."""

    def convert(self, values: Any, count: int | None = None) -> Reference:
        return self.item.array_of(tuple(values))


class String:
    """Passes a str, a path or bytes as a C string."""

    def __init__(self, label: str, optional: bool = True) -> None:
        self.label = label
        self.optional = optional

    def convert(self, value: object) -> Reference:
        if value is None and not self.optional:
            raise messages.required(self.label)
        try:
            if not isinstance(value, (str, bytes)) and (address := bare_address(value)) is not None:
                return address
            data = encoded(value)
        except Exception as error:
            add_label(error, self.label)
            raise
        string = Reference(ctypes.cast(data, ctypes.c_void_p).value)  # type: ignore[arg-type]
        string.owner = data
        string.size = len(data) + 1
        string.is_buffer = string.read_only = True
        return string


class Characters:
    """Returns the text or the bytes that a call writes."""

    def __init__(self, is_text: bool) -> None:
        self.is_text = is_text

    def allocate(self, count: int, selector: None = None) -> Reference:
        if count < 0:
            raise messages.negative_count(count)
        buffer = allocate(count)
        buffer.count = count
        return buffer

    def result(self, buffer: Reference, count: int | None = None) -> str | bytes:
        if self.is_text:
            return text(ctypes.string_at(buffer._address_))  # a zero follows the buffer
        return ctypes.string_at(buffer._address_, buffer.count)


class Callback:
    """Passes a Python function. `thunk` returns a C address for one, and the object that keeps that valid."""

    def __init__(self, label: str, thunk: Callable[[Any], tuple[int, object]]) -> None:
        self.label = label
        self.thunk = thunk

    def convert(self, value: object) -> Reference:
        try:
            function = bare_address(value)
            if function is None:
                address, owner = self.thunk(value)
                function = Reference(address)
                function.owner = owner
        except Exception as error:
            add_label(error, self.label)
            raise
        return function
