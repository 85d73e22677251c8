"""Sizes, alignments and offsets, by the rules of each target's C compiler."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir.nodes import Array, Definition, Enum, Field, Layout, Named, Pointer, Record, Scalar, Type, Typedef
from gpu_bindgen.ir.targets import POINTER_SIZE, TARGETS, Target
from gpu_bindgen.ir.walk import contained

Lookup = Callable[[str], Definition]
"""A function from a type's key to its definition. With a `Unit` at hand, use its methods instead."""
_NO_LIMIT = 1 << 30


class Extent(NamedTuple):
    """The size and alignments of a type on one target, in bytes."""

    size: int
    align: int
    natural: int  # the alignment without any typedef's attribute
    asked: int = 1  # the alignment that an attribute requests, on the outermost type that has one
    required: int = 1  # see `Layout.required`


class Member(NamedTuple):
    """A named field, with its offset from the start of the outermost record."""

    name: str
    field: Field
    bit_offset: int


def extent(type: Type, lookup: Lookup, target: Target) -> Extent:
    """Return the size and alignment of `type`. Raise `Unbindable` for void, a function or an incomplete type."""
    match type:
        case Scalar(name) if name != "void":
            align = target.align(name)
            return Extent(target.size(name), align, align)
        case Pointer():
            return Extent(POINTER_SIZE, POINTER_SIZE, POINTER_SIZE)
        case Array(of, length):
            item = extent(of, lookup, target)
            return item._replace(size=item.size * target.pick(length or 0), natural=item.align)
        case Named(key):
            return _named_extent(key, lookup, target)
    raise Unbindable("it needs the size of void or of a function")


def _named_extent(key: str, lookup: Lookup, target: Target) -> Extent:
    definition = lookup(key)
    if isinstance(definition, Enum):
        return extent(Scalar(definition.base[target.index]), lookup, target)
    if isinstance(definition, Typedef):
        inner = extent(definition.type, lookup, target)
        if definition.align is None:
            return inner
        align = target.pick(definition.align)
        return inner._replace(align=align, asked=align)
    if definition.opaque:
        raise Unbindable(f"{key} is incomplete")
    layout = definition.layouts[target.index]
    asked = 1 if definition.align is None else layout.align
    return Extent(layout.size, layout.align, layout.align, asked, layout.required)


def members(record: Record, lookup: Lookup, target: Target) -> Iterator[Member]:
    """Yield each named field of a record, including those inside its anonymous structs and unions."""
    for field, offset in zip(record.fields, record.layouts[target.index].bit_offsets, strict=True):
        if field.name is not None:
            yield Member(field.name, field, offset)
        elif isinstance(field.type, Named) and isinstance(inner := lookup(field.type.key), Record):
            for member in members(inner, lookup, target):
                yield Member(member.name, member.field, offset + member.bit_offset)


def lay_out(record: Record, lookup: Lookup) -> Record:
    """Return `record` with its layout computed for every target."""
    layouts = []
    for target in TARGETS:
        rules = _Microsoft(record, target) if target.microsoft else _SystemV(record, target)
        offsets = tuple(rules.place(field, extent(field.type, lookup, target)) for field in record.fields)
        layouts.append(rules.finish(offsets))
    return replace(record, layouts=tuple(layouts))


def lay_out_again(types: Mapping[str, Definition], changed: Collection[str]) -> dict[str, Definition]:
    """Return a copy of `types` with new layouts for the `changed` records and all records that contain them."""
    result = dict(types)
    has_moved: dict[str, bool] = {}
    entered = set()

    def visit(key: str) -> bool:
        if key in has_moved:
            return has_moved[key]
        if key in entered:
            raise Unbindable(f"{key} would contain itself")
        entered.add(key)
        definition = types[key]
        parts_moved = [visit(part) for part in contained(definition)]
        has_moved[key] = key in changed or any(parts_moved)
        if has_moved[key] and isinstance(definition, Record) and not definition.opaque:
            result[key] = lay_out(definition, result.__getitem__)
        return has_moved[key]

    for key in types:
        visit(key)
    return result


def _round_up(value: int, step: int) -> int:
    return -(-value // step) * step


class _SystemV:
    """Lays out one record as gcc and clang do on Linux. Positions are in bits, and alignments in bytes."""

    def __init__(self, record: Record, target: Target) -> None:
        self.record = record
        self.target = target
        self.limit = record.pack or _NO_LIMIT
        self.align = target.pick(record.align or 1)
        self.end = 0

    def place(self, field: Field, type: Extent) -> int:
        """Add the next field, and return its offset in bits."""
        start = 0 if self.record.kind == "union" else self.end
        width = 8 * type.size if field.bits is None else self.target.pick(field.bits)
        if field.bits is None:
            align = self._alignment(field, type)
            offset = _round_up(start, 8 * align)
        elif width == 0:  # packing does not apply to a zero-width bit-field
            align = max(type.align, self._asked(field))
            offset = _round_up(start, 8 * align)
        else:
            align = self._alignment(field, type)
            offset = self._bit_field_offset(field, type, start, width)
        if field.bits is None or field.name is not None or self.target.unnamed_bits_align:
            self.align = max(self.align, align)
        self.end = max(self.end, offset + width)
        return offset

    def finish(self, offsets: tuple[int, ...]) -> Layout:
        return Layout(_round_up(self.end, 8 * self.align) // 8, self.align, offsets)

    def _asked(self, field: Field) -> int:
        return self.target.pick(field.align or 1)

    def _is_packed(self, field: Field) -> bool:
        return self.record.packed or field.packed

    def _alignment(self, field: Field, type: Extent) -> int:
        pragma_overrules = field.bits is not None and self.record.pack
        natural = 1 if self._is_packed(field) and not pragma_overrules else type.align
        return min(max(natural, self._asked(field)), self.limit)

    def _bit_field_offset(self, field: Field, type: Extent, offset: int, width: int) -> int:
        if field.align is not None:
            offset = _round_up(offset, 8 * min(self._asked(field), self.limit))
        straddles = offset % (8 * type.align) + width > 8 * type.size
        if straddles and not self.record.pack and not self._is_packed(field):
            offset = _round_up(offset, 8 * type.align)
        return offset


class _Microsoft:
    """Lays out one record as MSVC does.

    A bit-field opens a storage unit of its type's size, which the following bit-fields of that size share.
    """

    def __init__(self, record: Record, target: Target) -> None:
        self.target = target
        self.is_union = record.kind == "union"
        self.limit = _NO_LIMIT
        if record.packed:
            self.limit = 1
        elif record.pack and record.pack <= POINTER_SIZE:
            self.limit = record.pack
        self.required = target.pick(record.align or 1)
        self.size = 0
        self.align = 1
        self.unit_size = 0  # the size of the open storage unit; 0 if there is none
        self.spare_bits = 0  # the bits still free in that unit

    def place(self, field: Field, type: Extent) -> int:
        """Add the next field, and return its offset in bits."""
        asked = max(self.target.pick(field.align or 1), type.asked, type.required)
        natural = 1 if field.packed else min(type.natural, self.limit)
        align = max(natural, asked)
        if field.bits is not None:
            return self._place_bit_field(self.target.pick(field.bits), type.size, align)
        self.unit_size = 0
        self.required = max(self.required, asked)
        self.align = max(self.align, align)
        return self._allocate(type.size, align)

    def finish(self, offsets: tuple[int, ...]) -> Layout:
        align = max(self.align, self.required)
        size = _round_up(self.size, self.align)
        size = _round_up(size, max(min(align, self.limit), self.required))
        if size == 0:
            size = align if self.required >= 4 else 4
        return Layout(size, align, offsets, self.required)

    def _place_bit_field(self, width: int, size: int, align: int) -> int:
        if width == 0 and not self.unit_size:
            return 0 if self.is_union else 8 * self.size
        if not self.is_union and self.unit_size == size and 0 < width <= self.spare_bits:
            offset = 8 * self.size - self.spare_bits
            self.spare_bits -= width
            return offset
        self.unit_size = size if width else 0
        self.spare_bits = 8 * size - width
        if not self.is_union:
            self.align = max(self.align, align)
        return self._allocate(size if width or self.is_union else 0, align)

    def _allocate(self, size: int, align: int) -> int:
        start = 0 if self.is_union else _round_up(self.size, align)
        self.size = max(self.size, start + size)
        return 8 * start
