"""Attributes: values behind a `void *`, whose type another argument selects. `attributes.pxi` compiles the classes."""

from __future__ import annotations

from ..calls.enums import enumerator
from . import messages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..calls.builder import Builder
    from .converters import Array
    from .references import Reference


class Selected:
    """The type that one enumerator selects: one item of `array`, or with `is_list` any number of them."""

    def __init__(self, array: Array, is_list: bool) -> None:
        self.array = array
        self.item_size = array.item.size
        self.is_list = is_list


class Attribute:
    """Converts an attribute's value. Its sizes are in bytes."""

    def __init__(self, label: str, types: Types) -> None:
        self.label = label
        self.types = types

    def _selected(self, selector: int) -> Selected:
        selected = self.types[selector]
        if selected is None:
            raise messages.untyped_attribute(self.label, selector)
        return selected

    def convert(self, value: object, size: None, selector: int) -> Reference:
        selected = self._selected(selector)
        if value is None and selected.is_list:
            raise messages.required(self.label)
        return selected.array.convert(value if selected.is_list else (value,))

    def allocate(self, size: int | None, selector: int) -> Reference:
        """`size` matters only for a list. It is None if the library cannot be asked for it."""
        selected = self._selected(selector)
        if not selected.is_list:
            memory = selected.array.item.new_array(1)
        elif size is None:
            raise messages.unknown_length(self.label)
        else:
            memory = selected.array.item.new_array(-(-size // selected.item_size))
        memory.source = selected
        return memory

    def result(self, memory: Reference, size: int | None = None) -> Any:
        selected: Selected = memory.source
        if selected.is_list:
            return selected.array.result(memory, (size or 0) // selected.item_size)
        return selected.array.item.read(memory, memory._address_)


class Types(dict[int | None, Selected | None]):
    """Maps each value of an enum to the type that it selects, or to None. A type is built at its first use."""

    def __init__(self, builder: Builder, label: str, enum: str) -> None:
        self._builder = builder
        self._label = label
        self._enum = enum

    def __missing__(self, selector: int) -> Selected | None:
        builder, binding = self._builder, self._builder.binding
        with binding.lock:
            for c_name in builder.names.ENUMS[self._enum].values():
                value = binding.variant(binding.tables.constants, c_name)
                is_selected = value and enumerator(binding, c_name, value[0]) == selector
                if stated := is_selected and binding.variant(builder.names.ATTRIBUTES, c_name):
                    item, is_list = stated
                    array = builder.engine.Array(self._label, builder.build(item, self._label))
                    return self.setdefault(selector, builder.engine.Selected(array, is_list))
        return None


class ItemSizes(dict[int, int]):
    """Maps each value of an enum to the size of the type that it selects. An unknown type has at least one byte."""

    def __init__(self, builder: Builder, label: str, enum: str) -> None:
        self._types = Types(builder, label, enum)

    def __missing__(self, selector: int) -> int:
        selected = self._types[selector]
        return 1 if selected is None else self.setdefault(selector, selected.item_size)


def value(builder: Builder, label: str, enum: str) -> Attribute:
    return builder.engine.Attribute(label, Types(builder, label, enum))
