"""One small class for each way in which a parameter or a result crosses a call.

Two contracts that are equal are the same call to a Python caller, and so can share a name. A field that only adds a
check is therefore left out of comparisons.
"""
# ruff: noqa: RUF009  (`_check` is `dataclasses.field`)

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

from gpu_bindgen import ir
from gpu_bindgen.model.contracts.extents import Asked, Extent, ItemSize, operands
from gpu_bindgen.specs.facts import Memory, ParamFacts


def _check(default: Any) -> Any:
    return field(default=default, compare=False)


@dataclass(frozen=True)
class AbiType:
    """One value, as a register holds it."""

    scalar: str  # a scalar's name, `enum` for the usual 32 bits, `pointer` or `string`
    is_enum: bool = False


POINTER = AbiType("pointer")

# What the caller gives.


@dataclass(frozen=True)
class Value:
    """A number or an enum; as a result, also a pointer or a string."""

    abi_type: AbiType
    default: int | None = _check(None)
    per_thread: int | None = _check(None)  # what zero becomes under the per-thread default stream


@dataclass(frozen=True)
class Handle:
    """A pointer that means something to the library alone."""

    is_stream: bool = _check(False)


@dataclass(frozen=True)
class RawAddress:
    """Any pointer of a library with plain signatures: an int, and nothing else."""


@dataclass(frozen=True)
class Address:
    """The caller's memory."""

    memory: Memory
    abi_type: AbiType = POINTER  # a device pointer can be an integer
    writes: bool = _check(False)
    size: Extent | None = _check(None)  # in bytes
    pitched: bool = _check(False)  # a device array may have gaps between its rows
    terminated: bool = _check(False)  # the size may count the null after a string
    selector: int | None = _check(None)  # the parameter whose enumerator says what it holds


@dataclass(frozen=True)
class String:
    optional: bool = _check(True)


@dataclass(frozen=True)
class Callback:
    takes_text: bool = _check(False)  # its `char *` arguments are strings


@dataclass(frozen=True)
class StructIn:
    accepts: tuple[str, ...] = _check(())  # the keys of other structs that will do


@dataclass(frozen=True)
class StructValue:
    passing: Hashable  # all that decides which registers carry it
    size: Extent | None = _check(None)  # in bytes, of what its pointers point to
    writes: bool = _check(False)  # there


@dataclass(frozen=True)
class KernelArguments:
    pass


@dataclass(frozen=True)
class PointedMemory:
    """What the items of an array of pointers point to."""

    memory: Memory = "any"
    writes: bool = False
    sizes: int | None = None  # the parameter that lists the bytes of each
    selectors: int | None = None  # the one that lists the enumerators which say what each holds
    sized_by: tuple[tuple[int, int], ...] = ()  # pairs of those: a buffer's, and its size's


@dataclass(frozen=True)
class ArrayIn:
    length: Extent | None
    returned: bool = False
    updated: bool = _check(False)  # what the call changes is written back into the caller's sequence
    optional: bool = _check(True)
    items: PointedMemory = _check(PointedMemory())


@dataclass(frozen=True)
class AttributeIn:
    selector: int


# What comes back.


@dataclass(frozen=True)
class OutParameter:
    """A pointer to one value."""

    abi_type: AbiType
    taken: bool = False  # the caller gives what it holds at first
    returned: bool = True
    optional: bool = _check(False)  # None passes a null pointer


@dataclass(frozen=True)
class StructOut:
    """A struct, or an array of a fixed length, that the call fills."""

    taken: bool = False  # the caller may give one that holds inputs
    listing: bool = _check(False)  # its arrays are counted first, and then filled
    accepts: tuple[str, ...] = _check(())


@dataclass(frozen=True)
class ArrayOut:
    length: Extent
    filled: int | None = None  # the out-parameter that says how many items were written
    unused: int | None = _check(None)  # the value of the items that were not


@dataclass(frozen=True)
class Characters:
    is_text: bool
    length: Extent
    capacity: Extent = _check(0)  # if the length is a parameter: what is passed for it


@dataclass(frozen=True)
class Listed:
    """An array whose length the call reports. It is called until all fits."""

    count: int


@dataclass(frozen=True)
class Borrowed:
    """A pointer to the library's own array, which is copied at once."""

    length: int  # the out-parameter that says how long it is
    is_bytes: bool = False


@dataclass(frozen=True)
class AttributeOut:
    selector: int
    written: int | None  # the parameter through which the call says how many bytes the value has


# What the wrapper supplies.


@dataclass(frozen=True)
class Length:
    """The length of another parameter."""

    abi_type: AbiType
    of: int
    by_pointer: bool = False


@dataclass(frozen=True)
class Count:
    """The pointer through which a call reports the length of its `Listed` arrays."""

    optional: bool = _check(False)  # the caller may ask for so many and no more
    capacity: Extent | None = _check(None)  # for the first call, where that cannot be made with none


Kind = (
    Value
    | Handle
    | RawAddress
    | Address
    | String
    | Callback
    | StructIn
    | StructValue
    | KernelArguments
    | ArrayIn
    | AttributeIn
    | OutParameter
    | StructOut
    | ArrayOut
    | Characters
    | Listed
    | Borrowed
    | AttributeOut
    | Length
    | Count
)


def extents_of(kind: Kind) -> list[Extent]:
    match kind:
        case StructValue(size=extent) if extent is not None:
            return [extent]
        case Address(size=extent) | ArrayIn(extent) | ArrayOut(extent) | Count(capacity=extent) if extent is not None:
            return [extent]
        case Characters(_, length, capacity):
            return [length, capacity]
    return []


def is_taken(kind: Kind) -> bool:
    """Whether the caller gives something for it."""
    match kind:
        case OutParameter(taken=taken) | StructOut(taken=taken) | Count(optional=taken):
            return taken
    return not isinstance(kind, ArrayOut | Characters | Listed | Borrowed | AttributeOut | Length)


def is_extra(kind: Kind) -> bool:
    """Whether the caller may give something for it, after all the others."""
    return isinstance(kind, StructOut | Count) and is_taken(kind)


def is_returned(kind: Kind) -> bool:
    match kind:
        case OutParameter(returned=returned) | ArrayIn(returned=returned):
            return returned
    return isinstance(kind, StructOut | ArrayOut | Characters | Listed | Borrowed | AttributeOut)


@dataclass(frozen=True)
class Forever:
    pass


@dataclass(frozen=True)
class UntilRun:
    """Until the call's callback has run."""

    repeats_if: Asked | None  # unless this is not zero: then it may run again, and is kept for good


@dataclass(frozen=True)
class UntilCalled:
    function: str  # without its version suffix
    owner: int  # the parameter whose value that function is given


Lifetime = Forever | UntilRun | UntilCalled


@dataclass(frozen=True)
class Parameter:
    kind: Kind
    name: str = _check("")  # in C
    type: ir.Type = _check(ir.VOID)
    chosen_name: str = _check("")  # for Python, by an override
    on_failure: bool = _check(False)  # it means something when the call fails
    kept: Lifetime | None = _check(None)  # the library goes on using it after the call
    releases: str = _check("")  # what was kept until this function was given this value can go
    refreshes: str = _check("")  # the call writes to what is kept for this value until that function
    stated: ParamFacts = field(default_factory=ParamFacts, compare=False)  # what the rules add up to, for the audit


@dataclass(frozen=True)
class Answer:
    """A status that is no failure, and what the caller then gets."""

    status: int
    gives: Literal["false", "none", "empty"]


@dataclass(frozen=True)
class Log:
    """The text that explains a failure: `size(handle, &n)`, then `symbol(handle, text)`."""

    symbol: str
    size: Asked


@dataclass(frozen=True)
class Contract:
    parameters: tuple[Parameter, ...]
    result: Parameter | None  # None for void
    raises: bool  # the result is a status, and a failure raises
    answer: Answer | None = None
    plain: bool = False  # nvmath-python's style: enums come back as ints, and counts are passed
    blocking: bool = _check(True)
    status_fields: tuple[str, ...] = ()  # if the status is in a struct: its field, then the other numbers there
    chosen_name: str = _check("")
    log: Log | None = _check(None)
    clears_error: bool = _check(False)  # it resets the error that the library remembers

    @property
    def item_types(self) -> list[int]:
        """The parameters whose enumerators say how large the items of a buffer are."""
        extents = (extent for parameter in self.parameters for extent in extents_of(parameter.kind))
        return sorted({part.index for extent in extents for part in operands(extent) if isinstance(part, ItemSize)})
