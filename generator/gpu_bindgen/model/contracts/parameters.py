"""Chooses the kind of one parameter from its type and its facts."""

from collections.abc import Iterator
from dataclasses import replace

from gpu_bindgen import ir
from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir.abi import leaves
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.categories import category, item_size, pointee
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.addresses import address
from gpu_bindgen.model.contracts.extents import Computed, Extent, OverrideError, bare_index, constant, no_item_size
from gpu_bindgen.model.contracts.inspections import kernel_signature
from gpu_bindgen.model.contracts.kinds import AbiType, Kind
from gpu_bindgen.model.contracts.layouts import layout_of
from gpu_bindgen.model.contracts.signature import Signature
from gpu_bindgen.specs.expressions import Name
from gpu_bindgen.specs.facts import ParamFacts, Rank

TEXT_BYTES = 4096
"""The capacity for text whose size the caller chooses, unless an override gives another."""


def abi_type_of(type: ir.Type, unit: ir.Unit) -> AbiType:
    """Return the ABI type of a scalar, an enum or a pointer."""
    canonical = unit.canonical(type)
    if isinstance(enum := unit.definition(type), ir.Enum):
        is_usual = TARGETS[0].size(enum.base[0]) == 4
        return AbiType("enum" if is_usual else enum.base[0], is_enum=True)
    if isinstance(canonical, ir.Pointer):
        is_string = canonical.const and category(canonical.to, unit) == "char"
        return AbiType("string" if is_string else "pointer")
    assert isinstance(canonical, ir.Scalar)
    if canonical == ir.VA_LIST:
        raise Unbindable("it takes a va_list")
    return AbiType(canonical.name)


def by_value(type: ir.Type, unit: ir.Unit) -> kinds.Value | kinds.StructValue:
    record = unit.definition(type)
    if not isinstance(record, ir.Record):
        return kinds.Value(abi_type_of(type, unit))
    inside = leaves(type, unit, TARGETS[0], end=4096)  # far past any record that is passed in registers
    floats = [leaf for leaf in inside if leaf.scalar in ("float", "double")]
    sizes = tuple((layout.size, layout.align) for layout in record.layouts)
    return kinds.StructValue((sizes, frozenset((leaf.offset, leaf.scalar) for leaf in floats)))


def kind_of(type: ir.Type, facts: ParamFacts, signature: Signature, plain: bool) -> Kind:
    pointer = signature.unit.canonical(type)
    if not isinstance(pointer, ir.Pointer):
        return _not_a_pointer(type, facts, signature)
    direction = facts.get("direction", "in")
    target = category(pointer.to, signature.unit)
    rank = _rank(facts, target)
    if rank in ("address", "image") or (direction == "in" and (rank == "scalar" or target == "function")):
        return _passed_on(type, pointer, facts, signature, plain)
    if rank == "arguments":
        return kinds.KernelArguments(kernel_signature(facts, signature))
    if direction != "in" and pointer.const:
        raise OverrideError("points to const, so nothing comes back through it")
    if target in ("opaque", "function", "va_list") or (target == "void" and rank != "bytes"):
        raise no_item_size(target)
    if rank == "table":
        return _table(pointer.to, facts, signature)
    if rank in ("scalar", "listing", "pointer"):
        return _one_item(pointer.to, facts, signature)
    return _several_items(pointer, rank, facts, signature)


def _rank(facts: ParamFacts, target: str) -> Rank:
    if target == "void" and facts.keys() & {"holds", "selector", "dtype"}:  # these give its items a size
        return facts.get("rank", "address")
    is_array = "length" in facts or ("size" in facts and target != "void" and "direction" in facts)
    return facts.get("rank", "array" if is_array else "scalar")


def _not_a_pointer(type: ir.Type, facts: ParamFacts, signature: Signature) -> Kind:
    if facts.get("direction", "in") != "in" or _rank(facts, "") not in ("scalar", "address"):
        raise OverrideError("is not a pointer")
    kind = by_value(type, signature.unit)
    if isinstance(kind, kinds.StructValue):
        size, layout = signature.check(facts.get("size")), layout_of(facts, signature)
        if layout and not layout.in_bytes:
            raise OverrideError("is a struct, so its `shape` and `strides` need `in_bytes`")
        return replace(kind, size=size, writes=facts.get("access") == "write", layout=layout)
    holds_an_address = item_size(type, signature.unit) == item_size(ir.Pointer(ir.VOID), signature.unit)
    if facts.get("memory") == "device" and holds_an_address:
        return address(ir.Pointer(ir.VOID, const=True), kind.abi_type, facts, signature)
    default = signature.number(facts["default"]) if "default" in facts else None
    per_thread = signature.number(facts["per_thread"]) if "per_thread" in facts else None
    return kinds.Value(kind.abi_type, default, per_thread)


def _passed_on(type: ir.Type, pointer: ir.Pointer, facts: ParamFacts, signature: Signature, plain: bool) -> Kind:
    """Return the kind of a pointer that the caller gives and that is no result."""
    target = category(pointer.to, signature.unit)
    memory = facts.get("memory", "any")
    if facts.get("rank") not in ("address", "image") and memory in ("any", "host"):
        if target == "function":
            return kinds.Callback(takes_text=facts.get("rank") == "text")
        if target == "char" and pointer.const:
            return kinds.String(optional=facts.get("optional", True))
        if target == "record" and type is pointer and not plain:  # behind a typedef, it is a handle
            return kinds.StructIn(_accepted(facts, signature))
    if (target == "opaque" and "dtype" not in facts) or memory in ("handle", "stream"):
        return (kinds.RawAddress if plain else kinds.Handle)(is_stream=memory == "stream")
    return address(pointer, kinds.POINTER, facts, signature)


def _accepted(facts: ParamFacts, signature: Signature) -> tuple[str, ...]:
    keys = (signature.struct_key(name) for name in facts.get("accepts", ()))
    return tuple(key for key in keys if key)


def _one_item(item: ir.Type, facts: ParamFacts, signature: Signature) -> Kind:
    if facts.get("direction") not in ("out", "inout"):
        raise OverrideError("is one item, so its `direction` must be `out` or `inout`")
    taken = facts["direction"] == "inout"
    is_listing = facts.get("rank") == "listing"
    if category(item, signature.unit) in ("record", "array"):
        return kinds.StructOut(taken, is_listing, _accepted(facts, signature))
    if is_listing:
        raise OverrideError("has `rank: listing`, and points to no struct")
    initial = signature.extent(facts["room"]) if "room" in facts and not taken else None
    optional = taken and facts.get("optional", False)
    return kinds.OutParameter(abi_type_of(item, signature.unit), taken, optional=optional, initial=initial)


def _table(item: ir.Type, facts: ParamFacts, signature: Signature) -> kinds.OutParameter:
    shape = tuple(signature.number(length) for length in facts.get("shape", ()))
    is_result = facts.get("direction") == "out" and category(item, signature.unit) == "pointer"
    if not (is_result and "dtype" in facts and shape and all(shape)):
        raise OverrideError(
            "has `rank: table`, so it must be an `out` pointer to a pointer with a `dtype` and a `shape`"
        )
    return kinds.OutParameter(kinds.POINTER, table=kinds.Table(facts["dtype"], tuple(filter(None, shape))))


def _several_items(pointer: ir.Pointer, rank: Rank, facts: ParamFacts, signature: Signature) -> Kind:
    item = pointer.to
    direction = facts.get("direction", "in")
    length = _length(item, facts, signature)
    has_strings = rank == "text" and category(item, signature.unit) == "pointer"
    if has_strings and (direction != "out" or category(pointee(item, signature.unit), signature.unit) != "char"):
        raise OverrideError("has `rank: text` and points to pointers, so it must be an `out` array of `char *`")
    if rank in ("text", "bytes") and not has_strings:
        if length is None or direction != "out":
            raise OverrideError("needs `direction: out` and a `length`")
        return kinds.Characters(rank == "text", length, signature.extent(facts.get("room", TEXT_BYTES)))
    if rank in ("borrowed", "allocated"):
        count = signature.index(facts["filled"]) if "filled" in facts else bare_index(length)
        return _borrowed(item, rank, count, signature)
    if direction != "out":
        items = _pointed_memory(item, facts, signature)
        optional, may_change = facts.get("optional", True), _may_change(pointer, facts, signature.unit)
        return kinds.ArrayIn(length, direction == "inout", direction == "update", optional, items, may_change)
    if length is None:
        raise OverrideError("needs a `length`")
    count = bare_index(length)
    if count is not None and signature.is_pointer(count):
        return kinds.Listed(count, has_strings)
    unused = signature.number(facts["unused"]) if "unused" in facts else None
    filled = signature.optional_index(facts.get("filled"))
    return kinds.ArrayOut(length, filled, unused, facts.get("single", False), has_strings)


def _may_change(pointer: ir.Pointer, facts: ParamFacts, unit: ir.Unit) -> bool:
    """Return True if nothing says whether the call writes to an array. Of pointers, `access` is about their targets."""
    is_only_read = facts.get("access") == "read" and category(pointer.to, unit) != "pointer"
    return not (pointer.const or is_only_read or "direction" in facts)


def _length(item: ir.Type, facts: ParamFacts, signature: Signature) -> Extent | None:
    """Return an array's length in items, from its `length` or its `size` in bytes."""
    if "size" in facts:
        return Computed("//", signature.extent(facts["size"]), item_size(item, signature.unit))
    return signature.extent(facts["length"]) if "length" in facts else None


def _borrowed(item: ir.Type, rank: Rank, length: int | None, signature: Signature) -> kinds.Borrowed:
    if length is None or not signature.is_pointer(length) or category(item, signature.unit) != "pointer":
        raise OverrideError(
            f"has `rank: {rank}`, so it must point to a pointer, and `filled` or `length` must be an `out` parameter"
        )
    target = category(pointee(item, signature.unit), signature.unit)
    return kinds.Borrowed(length, is_bytes=target in ("void", "char"), is_freed=rank == "allocated")


def _pointed_memory(item: ir.Type, facts: ParamFacts, signature: Signature) -> kinds.PointedMemory:
    if facts.get("sized_by") and "selector" not in facts:
        raise OverrideError("has `sized_by`, which needs a `selector`")
    is_integer_with_size = category(item, signature.unit) != "pointer" and "item_sizes" in facts
    return kinds.PointedMemory(
        memory="device" if is_integer_with_size else facts.get("memory", "any"),
        writes=facts.get("access") == "write",
        sizes=signature.optional_index(facts.get("item_sizes")),
        selectors=signature.optional_index(facts.get("selector")),
        sized_by=tuple(_sized_options(facts, signature.unit)),
    )


def _sized_options(facts: ParamFacts, unit: ir.Unit) -> Iterator[tuple[int, int, bool]]:
    """Yield the pairs of `sized_by` that this release has."""
    for buffer_name, size_name, counts_pointers in facts.get("sized_by", ()):
        buffer, size = (constant(Name((name,)), unit) for name in (buffer_name, size_name))
        if buffer is not None and size is not None:
            yield buffer, size, counts_pointers
