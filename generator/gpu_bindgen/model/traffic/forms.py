"""The description of one release's calls. `templates/shared/traffic.c` has the same records."""

from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal, NamedTuple

from gpu_bindgen.ir import Number

Kind = Literal["signed", "unsigned", "char", "bool", "real", "address", "string", "array", "record"]
Reach = Literal["inline", "one", "many", "lent", "selected"]
"""A slot holds its value; or points to one, to several, to a pointer to several, or to what an enumerator selects."""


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


NO_USE = Use(0)


@dataclass(frozen=True, slots=True)
class Room:
    """How many items the caller has room for: a number, times `times`, divided by `per`."""

    slot: int | None = None  # the neighbour that holds the number
    asked: str = ""  # or the function that told it, for the first argument; with neither, the number is 1
    times: int = 1
    per: int = 1


@dataclass(frozen=True, slots=True)
class Slot:
    """A parameter or a field. Forms go by their names, and neighbours by their indexes."""

    name: str
    form: str
    use: Use
    reach: Reach = "inline"
    bit: Number = 0  # a field's offset
    bits: Number = 0  # a bit-field's width
    room: Room | None = None
    filled: int | None = None  # the neighbour that is told the number of items
    selector: int | None = None
    accepts: tuple[str, ...] = ()  # other structs, which their version words tell apart
    unused: int = 0  # the value of the items that are not given


class Member(NamedTuple):
    name: str
    value: Number
    selects: str = ""  # a form


@dataclass(frozen=True, slots=True)
class Form:
    """A type."""

    kind: Kind
    size: Number
    item: str = ""
    length: Number = 0  # zero for an array that is as long as its room
    slots: tuple[Slot, ...] = ()
    members: tuple[Member, ...] = ()
    version: Number = 0


@dataclass(frozen=True, slots=True)
class Call:
    name: str  # what all versions of the function go by
    slots: tuple[Slot, ...]
    result: str  # a form; empty for `void`
    status: Slot | None  # within the result
    counting_succeeds: bool
    tells_size: bool  # another call's room is what this gives


class Traffic(NamedTuple):
    calls: dict[str, Call]  # by linker name
    forms: dict[str, Form]  # those that the calls reach
