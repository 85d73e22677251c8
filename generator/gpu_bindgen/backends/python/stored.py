"""The kinds of the values that Python reads outside of structs: attributes and exported variables."""

from dataclasses import replace
from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.model.categories import category
from gpu_bindgen.model.contracts import values
from gpu_bindgen.model.contracts.attributes import Attribute
from gpu_bindgen.model.contracts.fields import FieldContract

_POINTER_ATTRIBUTE = FieldContract(memory="device", writes=False)


class AttributeValue(NamedTuple):
    kind: values.Kind
    is_list: bool  # it is any number of that kind


def attribute_value(attribute: Attribute, unit: ir.Unit) -> AttributeValue:
    """Return the kind of an attribute's value. A pointer there takes a device array or an address."""
    innermost = unit.canonical(attribute.type)
    while isinstance(innermost, ir.Array):
        innermost = unit.canonical(innermost.of)
    contract = _POINTER_ATTRIBUTE if isinstance(innermost, ir.Pointer) else values.UNSTATED
    kind = _stored_as(values.kind_of(attribute.type, unit, contract), attribute.storage)
    if isinstance(kind, values.Inline) and not kind.length:
        return AttributeValue(kind.item, is_list=True)
    return AttributeValue(kind, is_list=False)


def _stored_as(kind: values.Kind, storage: str) -> values.Kind:
    if isinstance(kind, values.Inline):
        return replace(kind, item=_stored_as(kind.item, storage))
    return replace(kind, storage=storage) if isinstance(kind, values.Enum) else kind


def variable_kind(type: ir.Type, unit: ir.Unit) -> values.Kind | None:
    """Return the kind of a variable, or None if its size is unknown and it is no text. It then reads as its address."""
    if category(type, unit) in ("opaque", "void", "function"):
        return None
    kind = values.kind_of(type, unit)
    return None if isinstance(kind, values.Inline) and not kind.length and kind.reads_as != "text" else kind
