"""Classifies types into the categories that overrides use, and looks up the types that overrides name."""

from typing import Literal

from gpu_bindgen.ir import Enum, Named, Pointer, Record, Scalar, Signature, Type, Unit
from gpu_bindgen.ir.targets import TARGETS

Category = Literal["number", "enum", "pointer", "record", "char", "void", "function", "opaque", "array", "va_list"]
_OWN_CATEGORY: dict[str, Category] = {"void": "void", "char": "char", "va_list": "va_list"}


def category(type: Type, unit: Unit) -> Category:
    type = unit.canonical(type)
    match unit.types[type.key] if isinstance(type, Named) else type:
        case Scalar(name):
            return _OWN_CATEGORY.get(name, "number")
        case Enum():
            return "enum"
        case Record() as record:
            return "opaque" if record.opaque else "record"
        case Pointer():
            return "pointer"
        case Signature():
            return "function"
    return "array"


def pointee(type: Type, unit: Unit) -> Type:
    pointer = unit.canonical(type)
    assert isinstance(pointer, Pointer)
    return pointer.to


def key_of(type: Type, unit: Unit) -> str:
    """Return the key of the enum or record that `type` names, through any typedefs."""
    named = unit.canonical(type)
    assert isinstance(named, Named)
    return named.key


def find_key(name: str, unit: Unit) -> str | None:
    """Return the key of the typedef called `name`, or else of the tag called `name`, or None."""
    keys = (name, f"struct {name}", f"union {name}", f"enum {name}")
    return next((key for key in keys if key in unit.types), None)


def find_enum(name: str, unit: Unit) -> str | None:
    """Return the key of the enum that `name` means as a typedef or a tag, or None."""
    key = find_key(name, unit)
    return key_of(Named(key), unit) if key and category(Named(key), unit) == "enum" else None


def item_size(type: Type, unit: Unit) -> int:
    """Return the size of `type` in bytes, counting void, an opaque type or a function as 1.

    Where targets differ it is the smallest size, so that no length check refuses a buffer that would fit.
    """
    if category(type, unit) in ("void", "opaque", "function"):
        return 1
    return min(unit.extent(type, target).size for target in TARGETS)
