"""One small class for each way in which a parameter or a result crosses a call.

Two contracts that compare equal are the same call to a Python caller, and so share a Pythonic name. Declare a field
that only adds a check with `_check`, which leaves it out of comparisons; any other new field can rename functions.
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
    """The type of one value as the C ABI passes it."""

    scalar: str  # a scalar's name, `enum` for the usual 32 bits, `pointer` or `string`
    is_enum: bool = False


POINTER = AbiType("pointer")


class _Supplied:
    """The base of all kinds. By itself, it is a parameter that the wrapper fills in and the caller never sees."""

    @property
    def is_taken(self) -> bool:
        """True if the caller gives an argument for it."""
        return False

    @property
    def is_extra(self) -> bool:
        """True if that argument is optional, and comes after all the others."""
        return False

    @property
    def is_returned(self) -> bool:
        return False

    @property
    def extents(self) -> tuple[Extent, ...]:
        """The lengths and sizes that it depends on."""
        return ()


class _Input(_Supplied):
    @property
    def is_taken(self) -> bool:
        return True


class _Output(_Supplied):
    @property
    def is_returned(self) -> bool:
        return True


# What the caller gives.


@dataclass(frozen=True)
class Value(_Input):
    """A number or an enum that is passed by value. As a function's result, it can also be a pointer or a string."""

    abi_type: AbiType
    default: int | None = _check(None)
    per_thread: int | None = _check(None)  # what zero becomes under the per-thread default stream


@dataclass(frozen=True)
class Handle(_Input):
    """A pointer that means something to the library alone."""

    is_stream: bool = _check(False)


@dataclass(frozen=True)
class RawAddress(_Input):
    """Any pointer of a library with plain signatures: an int, and nothing else."""


@dataclass(frozen=True)
class Address(_Input):
    """A pointer to the caller's own memory, which is passed without a copy."""

    memory: Memory
    abi_type: AbiType = POINTER  # a device pointer can be an integer
    writes: bool = _check(False)
    size: Extent | None = _check(None)  # in bytes
    pitched: bool = _check(False)  # a device array may have gaps between its rows
    terminated: bool = _check(False)  # the size may count the null after a string
    selector: int | None = _check(None)  # the parameter whose enumerator says what it holds

    @property
    def extents(self) -> tuple[Extent, ...]:
        return () if self.size is None else (self.size,)


@dataclass(frozen=True)
class String(_Input):
    optional: bool = _check(True)


@dataclass(frozen=True)
class Callback(_Input):
    takes_text: bool = _check(False)  # its `char *` arguments are strings


@dataclass(frozen=True)
class StructIn(_Input):
    accepts: tuple[str, ...] = _check(())  # the keys of other structs that will do


@dataclass(frozen=True)
class StructValue(_Input):
    passing: Hashable  # all that decides in which registers it is passed
    size: Extent | None = _check(None)  # the bytes that each object which it points to must have
    writes: bool = _check(False)  # the call writes through the struct's pointers

    @property
    def extents(self) -> tuple[Extent, ...]:
        return () if self.size is None else (self.size,)


@dataclass(frozen=True)
class KernelArguments(_Input):
    pass


@dataclass(frozen=True)
class PointedMemory:
    """The memory that the items of an array of pointers point to."""

    memory: Memory = "any"
    writes: bool = False
    sizes: int | None = None  # the parameter that lists the bytes of each
    selectors: int | None = None  # the parameter that lists the enumerators which say what each holds
    sized_by: tuple[tuple[int, int], ...] = ()  # pairs of enumerators: one for a buffer, and one for its size


@dataclass(frozen=True)
class ArrayIn(_Input):
    """A sequence that is copied into a C array."""

    length: Extent | None
    returned: bool = False
    updated: bool = _check(False)  # what the call changes is written back into the caller's sequence
    optional: bool = _check(True)
    items: PointedMemory = _check(PointedMemory())

    @property
    def is_returned(self) -> bool:
        return self.returned

    @property
    def extents(self) -> tuple[Extent, ...]:
        return () if self.length is None else (self.length,)


@dataclass(frozen=True)
class AttributeIn(_Input):
    """A value behind a `void *`, whose type the enum parameter `selector` selects."""

    selector: int


# What comes back.


@dataclass(frozen=True)
class OutParameter(_Output):
    """A pointer to one value."""

    abi_type: AbiType
    taken: bool = False  # the caller gives what it holds at first
    returned: bool = True
    optional: bool = _check(False)  # None passes a null pointer

    @property
    def is_taken(self) -> bool:
        return self.taken

    @property
    def is_returned(self) -> bool:
        return self.returned


@dataclass(frozen=True)
class StructOut(_Output):
    """A struct, or an array of a fixed length, that the call fills."""

    taken: bool = False  # the caller may give one that holds inputs
    listing: bool = _check(False)  # its arrays are counted first, and then filled
    accepts: tuple[str, ...] = _check(())

    @property
    def is_taken(self) -> bool:
        return self.taken

    @property
    def is_extra(self) -> bool:
        return self.taken


@dataclass(frozen=True)
class ArrayOut(_Output):
    """An array whose length is known before the call."""

    length: Extent
    filled: int | None = None  # the out-parameter that says how many items were written
    unused: int | None = _check(None)  # the value of the items that were not

    @property
    def extents(self) -> tuple[Extent, ...]:
        return (self.length,)


@dataclass(frozen=True)
class Characters(_Output):
    """A buffer that the call fills with text or bytes."""

    is_text: bool
    length: Extent
    capacity: Extent = _check(0)  # if the length is a parameter: what is passed for it

    @property
    def extents(self) -> tuple[Extent, ...]:
        return (self.length, self.capacity)


@dataclass(frozen=True)
class Listed(_Output):
    """An array whose length the call reports. The call is repeated until the array is large enough."""

    count: int


@dataclass(frozen=True)
class Borrowed(_Output):
    """A pointer to the library's own array, which is copied at once."""

    length: int  # the out-parameter that says how long it is
    is_bytes: bool = False


@dataclass(frozen=True)
class AttributeOut(_Output):
    selector: int
    written: int | None  # the parameter through which the call says how many bytes the value has


# What the wrapper supplies.


@dataclass(frozen=True)
class Length(_Supplied):
    """The length of another parameter."""

    abi_type: AbiType
    of: int
    by_pointer: bool = False


@dataclass(frozen=True)
class Count(_Supplied):
    """The pointer through which a call reports the length of its `Listed` arrays."""

    optional: bool = _check(False)  # the caller may ask for so many and no more
    capacity: Extent | None = _check(None)  # for the first call, where that cannot be made with none

    @property
    def is_taken(self) -> bool:
        return self.optional

    @property
    def is_extra(self) -> bool:
        return self.optional

    @property
    def extents(self) -> tuple[Extent, ...]:
        return () if self.capacity is None else (self.capacity,)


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


@dataclass(frozen=True)
class Forever:
    """The argument is kept until the process ends."""


@dataclass(frozen=True)
class UntilRun:
    """The argument is kept until the call's callback has run."""

    repeats_if: Asked | None  # if this is not zero, the callback may run again, and all is kept for good


@dataclass(frozen=True)
class UntilCalled:
    """The argument is kept until another function is called with one of this call's handles."""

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
    releases: str = _check("")  # the call ends each `UntilCalled` of this function for this handle
    refreshes: str = _check("")  # the call writes to what an `UntilCalled` of that function keeps for this handle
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
        """The indexes of the parameters whose enumerators say how large the items of a buffer are."""
        extents = (extent for parameter in self.parameters for extent in parameter.kind.extents)
        return sorted({part.index for extent in extents for part in operands(extent) if isinstance(part, ItemSize)})
