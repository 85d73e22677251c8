"""Replaces the types that a patch copied from another release with types that this release's headers know."""

from dataclasses import replace

from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir import VOID, Array, Enum, Named, Pointer, Scalar, Signature, Type, Typedef, Unit


def with_substitutes(signature: Signature, unit: Unit) -> Signature:
    """Return a signature with the same ABI that uses no copied type.

    A copied typedef becomes its underlying type, an enum its integer type, and a pointer to a record `void *`.
    """
    if not unit.copied_from:
        return signature
    result = _substitute(signature.result, unit)
    params = tuple(_substitute(param, unit) for param in signature.params)
    return Signature(result, params, signature.variadic)


def _substitute(type: Type, unit: Unit) -> Type:
    match type:
        case Named(key) if key in unit.copied_from:
            return _for_copied(key, unit)
        case Pointer():
            return _for_pointer(type, unit)
        case Array(of, length):
            return Array(_substitute(of, unit), length)
        case Signature():
            return with_substitutes(type, unit)
    return type


def _for_copied(key: str, unit: Unit) -> Type:
    match unit.types[key]:
        case Typedef(type):
            return _substitute(type, unit)
        case Enum(base) if base[0] in ("int", "unsigned int"):  # any other base type has a different size on Windows
            return Scalar(base[0])
    raise Unbindable(f"it needs {key} by value, which the headers lack and a patch takes from {unit.copied_from[key]}")


def _for_pointer(pointer: Pointer, unit: Unit) -> Pointer:
    to = pointer.to
    definition = unit.types[to.key] if isinstance(to, Named) and to.key in unit.copied_from else None
    if isinstance(definition, Typedef):
        return _for_pointer(replace(pointer, to=definition.type, const=pointer.const or definition.const), unit)
    try:
        return replace(pointer, to=_substitute(to, unit))
    except Unbindable:
        if isinstance(to, Signature):
            raise
        return replace(pointer, to=VOID)
