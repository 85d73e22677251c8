"""The records that describe one release's calls. `runtime/c/descriptors.c` has the same records in C."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal, NamedTuple

from gpu_bindgen.ir import Number
from gpu_bindgen.model.contracts.kinds import Contract

Kind = Literal["signed", "unsigned", "char", "bool", "real", "address", "string", "array", "record"]
Indirection = Literal["inline", "one", "many", "lent", "selected"]
"""Where a value is: inline, or behind a pointer to one, to several, to a pointer to several, or to a selected type."""


class Use(Flag):
    READ = auto()  # it means something before the call
    WRITTEN = auto()
    CLEARED = auto()  # what an answer does not give is zero
    KEY = auto()  # an input that is the same when the program runs again
    HAS_KEYS = auto()  # there are some among its fields
    UNLOGGED = auto()  # it is not known to be readable, or another member of its union stands for it
    ON_FAILURE = auto()  # it means something when the call fails
    TEXT = auto()  # its characters end at a zero
    COUNT = auto()  # it is told how many items a list has
    VERSION = auto()  # the struct's version word
    FREED = auto()  # the caller frees the list that it is lent


NO_USE = Use(0)


@dataclass(frozen=True, slots=True)
class Capacity:
    """How many items the caller's array can hold: a number, multiplied by `times` and divided by `per`."""

    counter: int | None = None  # the neighbour that holds the number
    asked: str = ""  # or the function that told it, for the first argument; with neither, the number is 1
    times: int = 1
    per: int = 1


@dataclass(frozen=True, slots=True)
class ValueDescriptor:
    """A parameter or a field. It refers to its type by name, and to other parameters or fields by index."""

    name: str
    type_name: str
    use: Use
    indirection: Indirection = "inline"
    bit: Number = 0  # a field's offset
    bits: Number = 0  # a bit-field's width
    capacity: Capacity | None = None
    filled: int | None = None  # the neighbour that is told the number of items
    selector: int | None = None
    accepts: tuple[str, ...] = ()  # other structs, which their version words tell apart
    unused: int = 0  # the value of the items that are not given


class Member(NamedTuple):
    name: str
    value: Number
    selects: str = ""  # a type descriptor


@dataclass(frozen=True, slots=True)
class TypeDescriptor:
    """The size and the shape of a C type."""

    kind: Kind
    size: Number
    item: str = ""
    length: Number = 0  # zero for an array that is as long as its capacity
    fields: tuple[ValueDescriptor, ...] = ()
    members: tuple[Member, ...] = ()
    version: Number = 0


@dataclass(frozen=True, slots=True)
class Call:
    name: str  # what all versions of the function go by
    params: tuple[ValueDescriptor, ...]
    result: str  # a type descriptor; empty for `void`
    status: ValueDescriptor | None  # within the result
    counting_succeeds: bool
    tells_size: bool  # another call's capacity is what this gives


class CallDescriptors(NamedTuple):
    calls: dict[str, Call]  # by linker name
    types: dict[str, TypeDescriptor]  # those that the calls reach
    contracts: dict[str, Contract]  # those that the calls are made from, by linker name
