"""Builds the kind of a parameter that is the caller's own memory: its size, its side, and the type of its items."""

from gpu_bindgen import ir
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.categories import item_size
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.batches import batched
from gpu_bindgen.model.contracts.extents import (
    Chosen,
    Computed,
    Extent,
    ItemSize,
    OverrideError,
    PerTarget,
    Unmet,
    from_offset,
)
from gpu_bindgen.model.contracts.inspections import inspection
from gpu_bindgen.model.contracts.items import dtype_of, encoding_for, number_type
from gpu_bindgen.model.contracts.layouts import layout_of
from gpu_bindgen.model.contracts.signature import Signature
from gpu_bindgen.specs.facts import ParamFacts


def address(pointer: ir.Pointer, abi_type: kinds.AbiType, facts: ParamFacts, signature: Signature) -> kinds.Address:
    facts = batched(facts)
    held = _held(facts, signature)
    layout = layout_of(facts, signature)
    return kinds.Address(
        memory="host" if facts.get("rank") == "image" else facts.get("memory", "any"),
        abi_type=abi_type,
        writes=facts["access"] == "write" if "access" in facts else not pointer.const,
        size=_if_met(_size(pointer, held, facts, signature), facts, signature),
        length=signature.check(facts.get("length", 1 if held and "size" not in facts else None)),
        optional=facts.get("optional", held is None),
        dtype="" if held else facts.get("dtype") or dtype_of(pointer.to, signature.unit),
        text="" if held or "dtype" in facts else encoding_for(pointer.to, signature.unit),
        pitched=facts.get("pitched", layout is not None),
        selector=signature.optional_index(facts.get("selector")),
        when=signature.check(facts.get("when")),
        on_device=signature.check(facts.get("on_device")),
        flat=signature.check(facts.get("paired")),
        held=held,
        layout=layout,
        inspection=inspection(facts, signature.unit),
    )


def _size(pointer: ir.Pointer, held: kinds.Held | None, facts: ParamFacts, signature: Signature) -> Extent | None:
    """Return the bytes that the call uses. With no stated extent, memory of a known type must hold one item."""
    step = _item_bytes(number_type(facts["dtype"]) if "dtype" in facts else pointer.to, signature.unit)
    if held:
        step = ItemSize(held.enum, held.value)
    elif "selector" in facts:
        step = ItemSize(signature.enum_of(facts["selector"]), signature.extent(facts["selector"]))
    size = None if step == 1 else step
    if "size" in facts:
        size = signature.check(facts["size"])
    elif (length := signature.check(facts.get("length"))) is not None:
        size = length if step == 1 else step if length == 1 else Computed("*", length, step)
    offset = signature.check(facts.get("offset"))
    if offset is not None and size is None:
        raise OverrideError("has an `offset`, and no `size` or `length`")
    return size if offset is None or size is None else from_offset(offset, size)


def _item_bytes(item: ir.Type, unit: ir.Unit) -> Extent:
    smallest = item_size(item, unit)
    sizes = tuple(unit.extent(item, target).size for target in TARGETS) if smallest > 1 else (1,)
    return smallest if len(set(sizes)) == 1 else PerTarget(sizes)


def _if_met(size: Extent | None, facts: ParamFacts, signature: Signature) -> Extent | None:
    """Return a size that raises unless the parameter's `requires` hold. So, like any size, they cost an int nothing."""
    for condition, message in reversed(facts.get("requires", ())):
        size = Chosen(signature.extent(condition, is_check=True), size or 0, Unmet(message))
    return size


def _held(facts: ParamFacts, signature: Signature) -> kinds.Held | None:
    if "holds" not in facts:
        return None
    enum = signature.enum_of(facts["holds"], facts.get("holds_enum", ""))
    return kinds.Held(enum, signature.extent(facts["holds"], is_check=True))
