"""One small class for each way in which a parameter or a result crosses a call.

Two contracts that compare equal are the same call to a Python caller, and so share a Pythonic name. Declare a field
that only adds a check with `_check`, which leaves it out of comparisons; any other new field can rename functions.
"""
# ruff: noqa: RUF009  (`_check` is `dataclasses.field`)

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

from gpu_bindgen import ir
from gpu_bindgen.model.contracts.extents import Asked, Extent, ItemSize, bare_index, terms
from gpu_bindgen.model.contracts.inspections import Inspection, KernelSignature
from gpu_bindgen.model.contracts.items import Encoding
from gpu_bindgen.model.contracts.layouts import Layout
from gpu_bindgen.model.contracts.lifetimes import Effect, End, Lifetime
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
    """A handle in a library with plain signatures, where it is a signed int."""

    is_stream: bool = _check(False)


@dataclass(frozen=True)
class Held:
    """The type of some memory's items: the one that `attributes` gives to an enumerator."""

    enum: str  # its key
    value: Extent


@dataclass(frozen=True)
class Address(_Input):
    """A pointer to the caller's own memory, which is passed without a copy."""

    memory: Memory
    abi_type: AbiType = POINTER  # a device pointer can be an integer
    writes: bool = _check(False)
    size: Extent | None = _check(None)  # in bytes
    length: Extent | None = _check(None)  # in items, if that is how the size is stated
    optional: bool = _check(True)  # it may be null
    dtype: str = _check("")  # the scalar that its items are, if its own type says
    text: Encoding = _check("utf-8")
    pitched: bool = _check(False)  # a device array may have gaps between its rows
    selector: int | None = _check(None)  # the parameter whose enumerator says what it holds
    when: Extent | None = _check(None)  # the call uses it only if this is not zero
    on_device: Extent | None = _check(None)  # it is device memory if this is not zero, and else host memory
    held: Held | None = _check(None)
    layout: Layout | None = _check(None)
    inspection: Inspection | None = _check(None)
    stream: Extent | None = _check(None)  # the call's, which waits for the array's
    flat: Extent | None = _check(None)  # if this is not zero, its items are paired with another pointer's as they lie

    @property
    def extents(self) -> tuple[Extent, ...]:
        extents = [self.size, self.when, self.on_device, self.stream, self.flat]
        if self.held:
            extents += [ItemSize(self.held.enum, self.held.value)]
        if self.layout:
            extents += self.layout.extents
        return tuple(extent for extent in extents if extent is not None)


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
    layout: Layout | None = _check(None)

    @property
    def extents(self) -> tuple[Extent, ...]:
        return () if self.size is None else (self.size, *(self.layout.extents if self.layout else ()))


@dataclass(frozen=True)
class KernelArguments(_Input):
    signature: KernelSignature | None = _check(None)

    @property
    def extents(self) -> tuple[Extent, ...]:
        return (self.signature.kernel,) if self.signature else ()


@dataclass(frozen=True)
class PointedMemory:
    """The memory that the items of an array of pointers point to."""

    memory: Memory = "any"
    writes: bool = False
    sizes: int | None = None  # the parameter that lists the bytes of each
    selectors: int | None = None  # the parameter that lists the enumerators which say what each holds
    sized_by: tuple[tuple[int, int, bool], ...] = ()  # a buffer's enumerator, its size's, and if that counts pointers


@dataclass(frozen=True)
class ArrayIn(_Input):
    """A sequence that is copied into a C array."""

    length: Extent | None
    returned: bool = False
    updated: bool = _check(False)  # what the call changes is written back into the caller's sequence
    optional: bool = _check(True)
    items: PointedMemory = _check(PointedMemory())
    may_change: bool = _check(False)  # neither `const` nor a fact says that the call only reads it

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
    is_counted: bool = False  # it is any number of that type, and its length counts items and not bytes


# What comes back.


@dataclass(frozen=True)
class Table:
    """A constant array of the library's own."""

    scalar: str
    shape: tuple[int, ...]


@dataclass(frozen=True)
class OutParameter(_Output):
    """A pointer to one value."""

    abi_type: AbiType
    taken: bool = False  # the caller gives what it holds at first
    returned: bool = True
    optional: bool = _check(False)  # None passes a null pointer
    initial: Extent | None = _check(None)  # what it holds at first, if the caller does not give that
    table: Table | None = _check(None)  # it gets this table's address, and the caller may ask for so many of its rows

    @property
    def is_taken(self) -> bool:
        return self.taken or self.is_extra

    @property
    def is_extra(self) -> bool:
        return self.table is not None

    @property
    def is_returned(self) -> bool:
        return self.returned

    @property
    def extents(self) -> tuple[Extent, ...]:
        return () if self.initial is None else (self.initial,)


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
    single: bool = False  # if only one item was written, it is returned by itself
    has_strings: bool = False  # its items are strings, although they lack `const`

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
    has_strings: bool = False  # as for `ArrayOut`


@dataclass(frozen=True)
class Borrowed(_Output):
    """A pointer to the library's own array, which is copied at once."""

    length: int  # the out-parameter that says how long it is
    is_bytes: bool = False
    is_freed: bool = False  # it came from `malloc`, and is the caller's to free


@dataclass(frozen=True)
class AttributeOut(_Output):
    selector: int
    written: int | None  # the parameter through which the call says how many bytes the value has
    is_counted: bool = False  # as for `AttributeIn`; the caller may then give items for the call to fill
    capacity: int = _check(0)  # for the first call
    unused: int | None = _check(None)  # the value of a list's items that were not written

    @property
    def is_taken(self) -> bool:
        return self.is_counted

    @property
    def is_extra(self) -> bool:
        return self.is_counted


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
class Parameter:
    kind: Kind
    name: str = _check("")  # in C
    type: ir.Type = _check(ir.VOID)
    chosen_name: str = _check("")  # for Python, by an override
    on_failure: bool = _check(False)  # it means something when the call fails
    kept: Lifetime | None = _check(None)  # the library goes on using it after the call
    destroys: Literal["", "yes", "also"] = _check("")  # the call destroys this handle; "yes" if `with` should use it
    remembers: tuple[tuple[str, Extent], ...] = _check(())  # what later calls can recall of this handle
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
class Requirement:
    """A condition that must hold before the call, and the message for when it does not."""

    condition: Extent
    message: str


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
    effects: tuple[Effect, ...] = _check(())  # on the memory that is kept after calls
    clears_error: bool = _check(False)  # it resets the error that the library remembers
    also_succeeds: int | None = _check(None)  # a status besides zero that is no failure
    returns_count: bool = _check(False)  # a negative result is a failure
    requirements: tuple[Requirement, ...] = _check(())
    unloads: bool = _check(False)  # after it, a kernel's handle may come to mean another kernel
    stream: Extent | None = _check(None)  # in which it runs
    uses: tuple[End, ...] = _check(())  # it uses the arrays that are kept until these calls

    @property
    def always_worked_out(self) -> list[Extent]:
        """The extents that each call needs, whatever its arguments: requirements, and what it remembers."""
        remembered = (extent for parameter in self.parameters for _, extent in parameter.remembers)
        conditions = [requirement.condition for requirement in self.requirements]
        return conditions + [extent if self.output_in(extent) is None else 0 for extent in remembered]

    def output_in(self, extent: Extent) -> int | None:
        """Return the index of the out-parameter that an extent consists of, or None."""
        index = bare_index(extent)
        return index if index is not None and isinstance(self.parameters[index].kind, OutParameter) else None

    @property
    def terms(self) -> list[Extent]:
        """Every extent that the call depends on, and every extent inside those, once each."""
        extents = [extent for parameter in self.parameters for extent in parameter.kind.extents]
        extents += self.always_worked_out
        extents += [] if self.stream is None else [self.stream]
        return list(dict.fromkeys(term for extent in extents for term in terms(extent)))

    @property
    def item_types(self) -> list[str]:
        """The keys of the enums whose members say how large the items of a buffer are."""
        return sorted({term.enum for term in self.terms if isinstance(term, ItemSize)})
