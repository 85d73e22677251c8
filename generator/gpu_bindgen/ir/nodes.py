"""The types, constants and symbols of C. No I/O, no parser and no output language is known here.

Types stay symbolic (`long`, `size_t`); a target gives them widths. The few numbers that depend on
the target are held once per target. Fields with `compare=False` are no part of identity.
"""

from dataclasses import dataclass, field
from typing import Literal

Number = int | tuple[int, ...]
"""An int, or one for each of `targets.TARGETS` where they differ. Read it with `Target.pick`."""


@dataclass(frozen=True, slots=True)
class Scalar:
    """`void`, `va_list` or an arithmetic type, in its one spelling from `targets.SCALARS`."""

    name: str


@dataclass(frozen=True, slots=True)
class Named:
    """A reference to an entry of `Unit.types`.

    The key is a typedef's name, or a tag with its keyword (`struct foo`). A type without a tag has the
    name of its typedef, or else of its parent and field (`foo.bar`).
    """

    key: str


@dataclass(frozen=True, slots=True)
class Pointer:
    """The qualifiers are those of what it points to."""

    to: "Type"
    const: bool = False
    volatile: bool = False
    exotic: str = ""  # C's words for a number that has no type here, such as `double _Complex`; `to` is then `void`


@dataclass(frozen=True, slots=True)
class Array:
    of: "Type"
    length: Number | None


@dataclass(frozen=True, slots=True)
class Signature:
    """A function type. Array and function parameters have already become pointers."""

    result: "Type"
    params: tuple["Type", ...]
    variadic: bool = False


Type = Scalar | Named | Pointer | Array | Signature
VOID, INT, CHAR, VA_LIST = Scalar("void"), Scalar("int"), Scalar("char"), Scalar("va_list")
STRING = Pointer(CHAR, const=True)


@dataclass(frozen=True, slots=True)
class Typedef:
    type: Type
    const: bool = False
    align: Number | None = None  # unlike a member's, it can also lower the alignment


@dataclass(frozen=True, slots=True)
class Enum:
    """Its members are the constants whose `enum` is its key, so they merge one by one."""

    base: tuple[str, ...]  # the integer type on each target


@dataclass(frozen=True, slots=True)
class Field:
    name: str | None  # None for an anonymous member or an unnamed bit-field
    type: Type
    bits: Number | None = None
    align: Number | None = None
    packed: bool = False


@dataclass(frozen=True, slots=True)
class Layout:
    size: int
    align: int
    bit_offsets: tuple[int, ...]  # of each field
    required: int = 1  # the alignment that was asked for; on Windows no packing undoes it


@dataclass(frozen=True, slots=True)
class Record:
    """A struct or union. One that is declared but never defined has no layouts."""

    kind: Literal["struct", "union"]
    fields: tuple[Field, ...] = ()
    layouts: tuple[Layout, ...] = ()  # one for each target
    align: Number | None = None
    packed: bool = False
    pack: int | None = None  # the `#pragma pack` in force

    @property
    def opaque(self) -> bool:
        return not self.layouts


Definition = Typedef | Enum | Record


@dataclass(frozen=True, slots=True)
class Constant:
    """An enumerator, a macro or a `static const`. A string is its bytes; a pointer is its address."""

    type: Type  # an enumerator's is its enum, if that has a name
    value: Number | float | bytes
    enum: str | None = None


@dataclass(frozen=True, slots=True)
class Function:
    type: Signature
    params: tuple[str, ...] = field(compare=False)  # names; unnamed ones are `arg0`, `arg1`, ...
    deprecated: str | None = field(default=None, compare=False)  # the message, which may be empty


@dataclass(frozen=True, slots=True)
class Variable:
    type: Type
    const: bool = False


Symbol = Function | Variable


@dataclass(frozen=True, slots=True)
class Address:
    """A variable's, which is known only once the library is loaded."""

    type: Type  # a pointer to data
    symbol: str  # the linker name


def bare_name(key: str) -> str:
    """A type's key without its tag's keyword: `foo` for `struct foo`."""
    return key.rpartition(" ")[2]
