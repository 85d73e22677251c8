"""Flattens a value into its scalars, which decide the registers that a call passes it in."""

from collections.abc import Iterator
from typing import NamedTuple

from gpu_bindgen.ir.nodes import Array, Enum, Record, Scalar, Type
from gpu_bindgen.ir.targets import POINTER_SIZE, Target
from gpu_bindgen.ir.unit import Unit


class Leaf(NamedTuple):
    """One scalar inside a value."""

    offset: int  # in bytes
    size: int
    scalar: str  # a pointer counts as `uintptr_t`, and a bit-field as an `unsigned char` for each byte it touches


def leaves(type: Type, unit: Unit, target: Target, offset: int = 0) -> Iterator[Leaf]:
    """Yield each scalar in a value of `type`, with its offset, looking inside arrays and records."""
    match unit.definition(type) or unit.canonical(type):
        case Array(item, length):
            step = unit.extent(item, target).size
            for index in range(target.pick(length or 0)):
                yield from leaves(item, unit, target, offset + index * step)
        case Record() as record:
            yield from _record_leaves(record, unit, target, offset)
        case Enum(base):
            yield Leaf(offset, target.size(base[target.index]), base[target.index])
        case Scalar(name):
            yield Leaf(offset, target.size(name), name)
        case _:
            yield Leaf(offset, POINTER_SIZE, "uintptr_t")


def _record_leaves(record: Record, unit: Unit, target: Target, offset: int) -> Iterator[Leaf]:
    for field, start in zip(record.fields, record.layouts[target.index].bit_offsets, strict=True):
        if field.bits is None:
            yield from leaves(field.type, unit, target, offset + start // 8)
            continue
        end = start + target.pick(field.bits)
        for byte in range(start // 8, (end + 7) // 8):
            yield Leaf(offset + byte, 1, "unsigned char")
