"""Extents: lengths and sizes, written in terms of a call's other parameters or a struct's other fields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from gpu_bindgen.ir import Unit
from gpu_bindgen.specs.expressions import Name

BEFORE_START = 2**63 - 2
"""The size of a range that starts before its memory does. Nothing is so large, and the runtime has a message for it."""


class OverrideError(Exception):
    """An override's fact does not fit the parameter or field that it is about. The message says how."""

    def __init__(self, message: str, parameter: int | None = None, hint: str = "") -> None:
        super().__init__(message)
        self.parameter = parameter  # the index of the one whose facts are wrong, if that is known
        self.hint = hint


def no_item_size(target: str) -> OverrideError:
    """Return the error for counting or returning the items of a pointer whose target has no size."""
    hint = "use `size`, which counts bytes; to return those bytes, add `rank: bytes`" if target == "void" else ""
    return OverrideError(f"points to {target}, which has no size", hint=hint)


@dataclass(frozen=True)
class OfParameter:
    index: int
    fields: tuple[str, ...] = ()  # the way to a field, if the parameter is a struct


@dataclass(frozen=True)
class OfField:
    fields: tuple[str, ...]


@dataclass(frozen=True)
class Computed:
    operator: str  # as Python spells it, or `min` or `max`
    left: "Extent"
    right: "Extent"


@dataclass(frozen=True)
class Chosen:
    """One of two extents. The other is not worked out."""

    condition: "Extent"
    then: "Extent"
    otherwise: "Extent"


@dataclass(frozen=True)
class Cell:
    """Where a function leaves the number that it is asked for."""

    parameter: int
    scalar: str
    offset: int = 0  # in bytes
    is_list: bool = False  # several numbers are wanted, from there on
    enum: str = ""  # the key of its enum, if it is one


@dataclass(frozen=True)
class Asked:
    """A number that another function gives."""

    name: str  # as C calls it
    symbol: str = field(compare=False)  # each release may link that name to another
    arguments: tuple["Extent | None", ...]  # for each of its parameters; None for an output
    cell: Cell
    needs_handle: bool = False  # if its first argument is null, or the library lacks it, the number is zero
    may_fail: bool = False  # if it fails, the number is zero; otherwise that raises


@dataclass(frozen=True)
class ItemSize:
    """The size of the type that `attributes` gives to an enumerator."""

    enum: str  # its key
    value: "Extent"


@dataclass(frozen=True)
class Contents:
    """A number in the host memory that a parameter points to, or with no `position` the sum of them all."""

    index: int
    scalar: str
    position: int | None


@dataclass(frozen=True)
class OfObject:
    """A number that is read from the object that a pointer is given. `question` is a value of `QUESTIONS`."""

    index: int
    question: str


QUESTIONS = {"any": "nonzero", "read_only": "read_only", "item_size": "item_size"}
"""The runtime's function for each of these words of an expression."""


@dataclass(frozen=True)
class SumOfAnswers:
    """The sum of the first `count` items of an array that a getter gives."""

    asked: Asked
    count: "Extent"


@dataclass(frozen=True)
class SumOverHandles:
    """The sum of a getter's answers for each handle in an array. Its first argument is the array's first item."""

    asked: Asked


@dataclass(frozen=True)
class Reach:
    """The end of the furthest piece that is not empty, where two arrays have each piece's start and length."""

    starts: "Extent"
    lengths: "Extent"
    count: "Extent"  # of the pieces


@dataclass(frozen=True)
class KeptSize:
    """The bytes of the object at an address, among those that are kept until a function is called with a handle."""

    function: str
    handle: "Extent"
    address: "Extent"


@dataclass(frozen=True)
class Recalled:
    """A number that an earlier call noted for a handle, or zero if none did."""

    name: str
    handle: "Extent"


@dataclass(frozen=True)
class PerTarget:
    """A number that differs between the targets, such as the size of a `long`."""

    numbers: tuple[int, ...]


@dataclass(frozen=True)
class Unmet:
    """Has no value: working it out raises, with this message."""

    message: str


Operand = OfParameter | OfField | Contents | OfObject
_Leaf = int | PerTarget | Operand
_OverArrays = SumOfAnswers | SumOverHandles | Reach
Extent = _Leaf | Computed | Chosen | Asked | ItemSize | _OverArrays | KeptSize | Recalled | Unmet


def constant(name: Name, unit: Unit) -> int | None:
    """Return the value of the first of the name's alternatives that is an integer constant."""
    for choice in name.choices:
        if choice in unit.constants and isinstance(value := unit.constants[choice].value, int):
            return value
    return None


def with_parts(extent: Extent, change: Callable[[Extent], Extent]) -> Extent:
    """Return an extent with `change` applied to each of the extents that it is directly made of."""
    match extent:
        case Computed(operator, left, right):
            return Computed(operator, change(left), change(right))
        case Chosen(condition, then, otherwise):
            return Chosen(change(condition), change(then), change(otherwise))
        case Asked(arguments=arguments):
            return replace(extent, arguments=tuple(None if each is None else change(each) for each in arguments))
        case ItemSize(enum, value):
            return ItemSize(enum, change(value))
    return extent


def terms(extent: Extent | None) -> Iterator[Extent]:
    """Yield an extent and every extent inside it."""
    pending = [extent]
    while pending:
        if (term := pending.pop()) is not None:
            yield term
            pending += _inner(term)[::-1]


def _inner(extent: Extent) -> tuple[Extent | None, ...]:
    match extent:
        case int() | OfParameter():  # most are, so they come first
            return ()
        case Computed():
            return extent.left, extent.right
        case Chosen():
            return extent.condition, extent.then, extent.otherwise
        case Asked():
            return extent.arguments
        case ItemSize(_, value) | Recalled(_, value):
            return (value,)
        case SumOfAnswers(asked, count):
            return asked, count
        case SumOverHandles(asked):
            return (asked,)
        case Reach(starts, lengths, count):
            return starts, lengths, count
        case KeptSize(_, handle, address):
            return handle, address
    return ()


def from_offset(offset: Extent, size: Extent) -> Extent:
    """Return the bytes that memory must have if `size` of them are used from an offset, which may be negative."""
    return Chosen(Computed("<", offset, 0), BEFORE_START, Computed("+", offset, size))


def bare_index(extent: Extent | None) -> int | None:
    """Return the parameter's index if the extent is exactly one parameter, and else None."""
    return extent.index if isinstance(extent, OfParameter) and not extent.fields else None
