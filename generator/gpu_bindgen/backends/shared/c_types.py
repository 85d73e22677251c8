"""Spells a library's types as C that needs no vendor header, and has the vendor's layout on every target.

`templates/shared/c_types.h.j2` renders these records, and defines the `BINDGEN_` macros that the spellings use.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from gpu_bindgen.backends.shared.c_order import TypeVariant
from gpu_bindgen.ir import Array, Enum, Field, Named, Number, Pointer, Record, Scalar, Signature, Type, Typedef
from gpu_bindgen.ir.c_syntax import c_declaration
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import per_target
from gpu_bindgen.model.resolve import Model

_PORTABLE_SCALARS = {"_Bool": "bindgen_bool"}  # C++ has no _Bool


class CForward(NamedTuple):
    keyword: str  # struct or union
    name: str


class CEnum(NamedTuple):
    name: str
    base: str  # its integer type on Linux


class CTypedef(NamedTuple):
    declarator: str
    align: str | None = None


class CMember(NamedTuple):
    declarator: str
    bits: str | None
    align: str | None
    packed: bool


class CBody(NamedTuple):
    """A struct or union from its keyword to its closing brace."""

    keyword: str
    tag: str | None  # None for an anonymous member
    members: list["CMember | CBody"]
    align: str | None
    packed: bool
    pack: int | None


class CRecord(NamedTuple):
    name: str
    body: CBody
    size: str
    align: str


CDefinition = CEnum | CTypedef | CRecord


@dataclass(frozen=True)
class CWriter:
    """Converts the IR's definitions to the records above, under the names that an output gives its types."""

    model: Model
    rename: Callable[[Type, Release], Type]  # a release's type, with the output's names in place of its keys
    type_prefix: str = ""
    member_name: Callable[[str], str] = str

    def forward(self, variant: TypeVariant) -> CForward:
        assert isinstance(variant.definition, Record)
        return CForward(variant.definition.kind, self.type_prefix + variant.name)

    def definition(self, variant: TypeVariant) -> CDefinition:
        name = self.type_prefix + variant.name
        match variant.definition:
            case Enum(base):
                return CEnum(name, base[0])
            case Typedef(type, align=align):
                renamed = self.rename(type, variant.release)
                return CTypedef(self.declarator(renamed, name), optional_number(align))
            case Record(layouts=layouts) as record:
                size = per_target(layout.size for layout in layouts)
                align = per_target(layout.align for layout in layouts)
                return CRecord(name, self.body(record, variant.release, name), c_number(size), c_number(align))

    def declarator(self, renamed: Type, name: str = "", qualifiers: str = "") -> str:
        """Return the declaration of `name`, or with no name the type alone.

        The type must have been through `rename`.
        """
        return c_declaration(renamed, name, self._leaf, c_number, qualifiers=qualifiers, portable=True)

    def _leaf(self, type: Scalar | Named) -> str:
        if isinstance(type, Named):
            return self.type_prefix + type.key
        return _PORTABLE_SCALARS.get(type.name, type.name)

    def body(self, record: Record, release: Release, tag: str | None = None) -> CBody:
        members = [self._member(field, release) for field in record.fields]
        return CBody(record.kind, tag, members, optional_number(record.align), record.packed, record.pack)

    def _member(self, field: Field, release: Release) -> CMember | CBody:
        if field.name is None:
            inner = self.model.api.units[release].definition(field.type)
            if isinstance(inner, Record):
                return self.body(inner, release)
        name = self.member_name(field.name) if field.name else ""
        declarator = self.declarator(self.rename(field.type, release), name)
        return CMember(declarator, optional_number(field.bits), optional_number(field.align), field.packed)


def needs_parentheses(type: Type) -> bool:
    """True for a pointer to a function or an array that no typedef names, whose declarator needs parentheses."""
    if not isinstance(type, Pointer):
        return False
    return isinstance(type.to, Signature | Array) or needs_parentheses(type.to)


def c_number(number: Number) -> str:
    if isinstance(number, int):
        return str(number)
    return f"BINDGEN_PICK({', '.join(map(str, number))})"


def optional_number(number: Number | None) -> str | None:
    return None if number is None else c_number(number)


def c_literal(value: Number | float | bytes) -> str:
    """Format a constant's value as a C literal. An integer is 64 bits wide, so cast it to its own type."""
    if isinstance(value, bytes):
        return '"' + "".join(map(_character, value)) + '"'
    if isinstance(value, tuple):
        return f"BINDGEN_PICK({', '.join(map(c_literal, value))})"
    if isinstance(value, float):
        return _floating(value)
    if value < 0:
        return f"({value + 1}LL - 1)"  # the lowest number has no literal
    return f"{value}ULL"


def c_string(text: str) -> str:
    return c_literal(text.encode(errors="surrogateescape"))


def _character(byte: int) -> str:
    """Return a byte as part of a C string, escaped if it could end a string or a comment, or start a trigraph."""
    return chr(byte) if bytes([byte]).isalnum() or byte in b" _.,:;/()+-" else f"\\{byte:03o}"


def _floating(value: float) -> str:
    if math.isnan(value):
        return "NAN"
    if math.isinf(value):
        return "INFINITY" if value > 0 else "-INFINITY"
    return repr(value)
