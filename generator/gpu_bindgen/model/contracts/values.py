"""One small class for each kind of value in memory: a struct's field, an array's item, an attribute or a variable.

The stubs, the tables of the Python runtime and the fake's descriptors all read these kinds, and classify no C type.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from gpu_bindgen import ir
from gpu_bindgen.model.categories import category, key_of
from gpu_bindgen.model.contracts.fields import FieldContract, Fields
from gpu_bindgen.model.contracts.inspections import Inspection
from gpu_bindgen.model.contracts.items import Encoding, dtype_of, encoding_for
from gpu_bindgen.specs import facts

UNSTATED = FieldContract()
_BYTES = ("char", "unsigned char", "uint8_t")


@dataclass(frozen=True)
class Access:
    """Which objects a pointer may be given."""

    memory: facts.Memory
    writes: bool | None  # None if nothing says; a read-only object is then copied
    pitched: bool  # a device array may have gaps between its rows
    text: Encoding = "utf-8"
    dtype: str = ""  # the scalar that its items are, unless they are bytes or no numbers
    inspection: Inspection | None = None


@dataclass(frozen=True)
class Number:
    scalar: str


@dataclass(frozen=True)
class DeviceAddress:
    """An integer that holds a device pointer."""

    scalar: str
    access: Access


@dataclass(frozen=True)
class Bits:
    """A bit-field of the record `key`."""

    key: str
    name: str


@dataclass(frozen=True)
class Enum:
    key: str
    storage: str = ""  # the integer type that holds it, if that is not the enum's own


@dataclass(frozen=True)
class Record:
    """A struct or a union that is stored in place."""

    key: str


@dataclass(frozen=True)
class Inline:
    """An array that is stored in place."""

    item: "Kind"
    length: ir.Number  # zero if it is open
    reads_as: Literal["tuple", "text", "bytes"]


@dataclass(frozen=True)
class String:
    """A `const char *`."""


@dataclass(frozen=True)
class Text:
    """A `char *` that the library sets to a string."""

    given: "Pointer"  # what the caller may assign to it


@dataclass(frozen=True)
class Callback:
    signature: ir.Signature
    takes_text: bool = False  # its `char *` arguments are strings


@dataclass(frozen=True)
class KernelArguments:
    pass


@dataclass(frozen=True)
class Handle:
    """A pointer that means something to the library alone."""

    is_stream: bool = False
    key: str = ""  # of the opaque type that it points to; with none, only a contract makes it a handle

    @property
    def is_opaque(self) -> bool:
        return bool(self.key)


@dataclass(frozen=True)
class Memory:
    """A pointer to memory whose items Python does not convert."""

    access: Access


@dataclass(frozen=True)
class Items:
    """A pointer to host memory, which takes a list of its items as well as a buffer."""

    item: "Kind"
    access: Access


@dataclass(frozen=True)
class Structs:
    """A pointer to one struct or to several."""

    key: str


Pointer = String | Text | Callback | KernelArguments | Handle | Memory | Items | Structs
Kind = Number | DeviceAddress | Bits | Enum | Record | Inline | Pointer


@dataclass(frozen=True)
class Field:
    """A field that C can name in a record, also inside an anonymous member."""

    name: str
    type: ir.Type
    kind: Kind
    contract: FieldContract
    in_union: bool  # it shares its bytes with another field

    @property
    def has_items(self) -> bool:
        """True for a pointer to a known number of items in host memory."""
        return isinstance(self.kind, Items | Structs) and self.contract.length is not None


def fields_of(key: str, unit: ir.Unit, contracts: Fields, binary: Collection[str]) -> tuple[Field, ...]:
    """Return a record's fields. `binary` names its `char` arrays that are not text.

    Unless its contract says, a pointer is written through if it is not `const`. With no contract, that stays unknown.
    """
    fields = []
    for name, field, in_union in named_fields(ir.Named(key), unit):
        contract = contracts.get(name, UNSTATED)
        pointer = unit.canonical(field.type)
        if isinstance(pointer, ir.Pointer) and contract.writes is None and (pointer.const or name in contracts):
            contract = replace(contract, writes=not pointer.const)
        kind = Bits(key, name) if field.bits else kind_of(field.type, unit, contract, is_binary=name in binary)
        fields.append(Field(name, field.type, kind, contract, in_union))
    return tuple(fields)


def named_fields(type: ir.Type, unit: ir.Unit, in_union: bool = False) -> Iterator[tuple[str, ir.Field, bool]]:
    """Yield each field that C can name in a record, with its name and whether it lies in a union."""
    record = unit.definition(type)
    if isinstance(record, ir.Record):
        in_union = in_union or record.kind == "union"
        for field in record.fields:
            if field.name:
                yield field.name, field, in_union
            else:
                yield from named_fields(field.type, unit, in_union)


def kind_of(type: ir.Type, unit: ir.Unit, contract: FieldContract = UNSTATED, is_binary: bool = False) -> Kind:
    """Return the kind of a value. The contract is about the pointer that it is, or those that it is an array of."""
    match canonical := unit.canonical(type):
        case ir.Scalar(name) if contract.memory == "device":
            return DeviceAddress(name, Access("device", bool(contract.writes), contract.pitched))
        case ir.Scalar(name):
            return Number(name)
        case ir.Array(item, length):
            each = kind_of(item, unit, replace(contract, length=None), is_binary)  # the `length` is the array's
            return Inline(each, length or 0, _reads_as(item, unit, is_binary))
        case ir.Pointer() if contract.rank == "text":  # it is read on the host, and a `str` that it is given is copied
            return Text(_pointer(canonical, unit, replace(contract, memory="host", writes=None)))
        case ir.Pointer():
            return _pointer(canonical, unit, contract)
    key = key_of(type, unit)
    return Enum(key) if category(type, unit) == "enum" else Record(key)


def _reads_as(item: ir.Type, unit: ir.Unit, is_binary: bool) -> Literal["tuple", "text", "bytes"]:
    scalar = unit.canonical(item)
    if scalar == ir.CHAR and not is_binary:
        return "text"
    return "bytes" if isinstance(scalar, ir.Scalar) and scalar.name in _BYTES else "tuple"


def _pointer(pointer: ir.Pointer, unit: ir.Unit, contract: FieldContract) -> Pointer:
    target = category(pointer.to, unit)
    memory = contract.memory or "any"
    text = "utf-16" if contract.rank == "utf16" else encoding_for(pointer.to, unit)
    access = Access(memory, contract.writes, contract.pitched, text, dtype_of(pointer.to, unit), contract.inspection)
    if target == "char" and pointer.const and text == "utf-8":
        return String()
    if contract.rank == "arguments":
        return KernelArguments()
    if isinstance(signature := unit.canonical(pointer.to), ir.Signature):
        return Callback(signature)
    if memory == "handle" and contract.length is not None:  # it is the items that are handles
        handle = kind_of(pointer.to, unit, FieldContract(memory="handle"))
        return Items(handle, Access("host", bool(contract.writes), pitched=False))
    if target == "opaque" or memory in ("handle", "stream"):
        return Handle(is_stream=memory == "stream", key=key_of(pointer.to, unit) if target == "opaque" else "")
    if memory == "device" or target == "void":
        return Memory(access)
    return Structs(key_of(pointer.to, unit)) if target == "record" else Items(kind_of(pointer.to, unit), access)
