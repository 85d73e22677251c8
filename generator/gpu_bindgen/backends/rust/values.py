"""Spells numbers, addresses, structs and arrays as Rust constant expressions."""

from gpu_bindgen.backends.rust import literals
from gpu_bindgen.backends.rust.records import named_slots
from gpu_bindgen.backends.rust.shapes import Slot, shape
from gpu_bindgen.backends.rust.spelling import SCALARS, Speller, arithmetic_type
from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir import Braces, Constant, Named, Number, Pointer, Record, Scalar, Signature, Type, Unit
from gpu_bindgen.ir.contents import Part, image, initialized, parts, scalars

_ZEROS = "unsafe { ::core::mem::zeroed() }"


def spelled(part: Part, speller: Speller) -> str:
    """Return the expression for a constant or a part of one. Raise `Unbindable` if Rust has none."""
    if isinstance(part.value, bytes):
        if 0 not in part.value:
            return f"c{literals.byte_string(part.value)}.as_ptr() as _"
        return f"b{literals.byte_string(part.value + bytes(1))}.as_ptr() as _"
    if not isinstance(part.value, Braces):
        return _scalar(part.value, part.type, speller)
    if not part.value.items:
        return _ZEROS
    record = speller.unit.definition(part.type)
    if isinstance(record, Record):
        return _literal(part, record, speller) or _from_bytes(part, speller)
    return f"[{', '.join(spelled(item, speller) for item in parts(part, speller.unit, speller.target))}]"


def _literal(part: Part, record: Record, speller: Speller) -> str:
    """Return a struct literal, or an empty string if the Rust type has other members than C's fields."""
    unit, target = speller.unit, speller.target
    slots = named_slots(shape(record, unit, target).slots, speller.names.fields(record), speller.names.as_rust_bindgen)
    if record.kind == "union":
        return _union(part, record, slots, speller)
    if any(slot.role != "field" for slot in slots.values()):
        return ""
    given = dict(zip(initialized(record, unit.canonical), parts(part, unit, target), strict=True))
    values = (spelled(given[position], speller) if position in given else "[]" for position in range(len(slots)))
    fields = ", ".join(f"{ident}: {value}" for ident, value in zip(slots, values, strict=True))
    return f"{speller.value(unit.canonical(part.type))} {{ {fields} }}"


def _union(part: Part, record: Record, slots: dict[str, Slot], speller: Speller) -> str:
    """Return a block that sets one member of a zeroed union, since a literal would leave the other bytes undefined."""
    assert isinstance(part.value, Braces)
    ((position, _),) = part.value.items
    (member,) = parts(part, speller.unit, speller.target)
    for ident, slot in slots.items():
        if slot.role == "field" and slot.field is record.fields[position]:
            start = f"let mut __new: {speller.value(part.type)} = {_ZEROS}"
            return f"{{ {start}; __new.{ident} = {spelled(member, speller)}; __new }}"
    return ""


def _from_bytes(part: Part, speller: Speller) -> str:
    unit, target = speller.unit, speller.target
    for each in scalars(part, unit, target):
        if isinstance(each.value, bytes):
            raise Unbindable("it has a string in a record with bit-fields, padding members or misaligned fields")
        spelled(each, speller)  # raises for a value that the field's type cannot have
    data = image(Constant(part.type, part.value), unit, target).data
    types = f"[u8; {len(data)}], {speller.value(part.type)}"
    return f"unsafe {{ ::core::mem::transmute::<{types}>(*b{literals.byte_string(data)}) }}"


def _scalar(value: Number | float, type: Type, speller: Speller) -> str:
    canonical = speller.unit.canonical(type)
    target = speller.target
    number = value if isinstance(value, float) else target.pick(value)
    if isinstance(canonical, Scalar) and canonical.name in ("float", "double"):
        return literals.floating(float(number), SCALARS[canonical.name])
    if canonical == Scalar("long double"):
        if number:
            raise Unbindable("Rust has no literal for a long double")
        return _ZEROS
    number = int(number)
    if isinstance(canonical, Pointer):
        return _address(target.wrap(number, "uintptr_t"), canonical, speller.unit)
    scalar = arithmetic_type(canonical, speller.unit, target)
    number = target.wrap(number, scalar)
    if isinstance(canonical, Named):
        return f"{speller.value(type)}({number})"
    if scalar == "_Bool":
        return "true" if number else "false"
    return str(number)


def _address(address: int, pointer: Pointer, unit: Unit) -> str:
    if not isinstance(unit.canonical(pointer.to), Signature):
        return f"{address:#x}_usize as _" if address else "::core::ptr::null_mut()"
    if address:
        raise Unbindable("a Rust constant cannot hold a function pointer to no function")
    return _ZEROS
