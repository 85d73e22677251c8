"""Checks a spec's version queries against the headers, and describes how a loader calls them."""

from collections.abc import Iterable
from dataclasses import dataclass

from gpu_bindgen import ir
from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.ir.releases import Release, covers
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.api import Api
from gpu_bindgen.model.categories import category, item_size, pointee
from gpu_bindgen.specs.loader import STYLES, Probe, VersionQuery

MAX_STRUCT_BYTES = 4096
"""The size of the buffer that every loader passes to a `struct` probe."""

_PARAMETERS = {
    "packed": ("number *",),
    "result": (),
    "pair": ("number *", "number *"),
    "property": ("number", "number *"),
    "struct": ("record *",),
    "text": ("char *", "number"),
}


@dataclass(frozen=True)
class Call:
    """How a loader calls a version query, and how it reads the reply."""

    symbol: str
    style: str
    numbers: tuple[int, ...]  # the scale of one number, or the offsets of a struct's fields


def call_of(query: VersionQuery, api: Api) -> Call:
    """Describe the call that `query` makes. Raise `InputError` if any release's declaration does not fit its style."""
    offsets = set()
    for unit in api.units.values():
        function = unit.symbols.get(query.symbol)
        if function is not None:
            _check_signature(query, function, unit)
            offsets.add(_offsets(query, function, unit))
    if len(offsets) > 1:
        problem = f"the fields that {query.symbol} fills are not at the same offsets in every release"
        raise InputError(problem, query.where, "choose a range in which they are, or another probe")
    return Call(query.symbol, query.style, query.scale or next(iter(offsets), ()))


def api_numbers(probe: Probe, releases: Iterable[Release]) -> dict[Release, list[Release]]:
    """Map each interface version that the probe can report to the `releases` that report it."""
    return {number: [release for release in releases if covers(spans, release)] for number, spans in probe.api.items()}


def fits(style: str, symbol: ir.Symbol, unit: ir.Unit) -> bool:
    """True if `symbol` has the signature that a probe of this style needs."""
    if not isinstance(symbol, ir.Function):
        return False
    result = symbol.type.result
    results = ("number",) if style == "result" else ("number", "void")
    takes_them = tuple(_shape(type, unit) for type in symbol.type.params) == _PARAMETERS[style]
    return takes_them and (_shape(result, unit) in results or _is_small_record(result, unit))


def _check_signature(query: VersionQuery, function: ir.Symbol, unit: ir.Unit) -> None:
    if fits(query.style, function, unit):
        return
    problem = f"{query.symbol} does not fit the style `{query.style}`, which is {STYLES[query.style]}"
    raise InputError(problem, query.where, f"the styles are {', '.join(STYLES)}")


def _is_small_record(type: ir.Type, unit: ir.Unit) -> bool:
    """True for a struct that is returned in a register, so that the call needs no hidden argument."""
    return category(type, unit) == "record" and item_size(type, unit) in (4, 8)


def _shape(type: ir.Type, unit: ir.Unit) -> str:
    kind = category(type, unit)
    if kind == "pointer":
        return f"{_shape(pointee(type, unit), unit)} *"
    return "number" if kind == "enum" else kind


def _offsets(query: VersionQuery, function: ir.Symbol, unit: ir.Unit) -> tuple[int, ...]:
    if not query.fields:
        return ()
    assert isinstance(function, ir.Function)
    struct = pointee(function.type.params[0], unit)
    record = unit.definition(struct)
    assert isinstance(record, ir.Record)
    if max(layout.size for layout in record.layouts) > MAX_STRUCT_BYTES:
        raise InputError(f"the struct of {query.symbol} has over {MAX_STRUCT_BYTES} bytes", query.where)
    return tuple(_offset(name, record, unit, query.where) for name in query.fields)


def _offset(name: str, record: ir.Record, unit: ir.Unit, where: str) -> int:
    """Return the byte offset of a version field, which must be the same on every target.

    A loader reads 32 bits there. All targets are little-endian, so a wider integer works too.
    """
    members = [member for target in TARGETS for member in unit.members(record, target)]
    places = {(field, bit // 8) for member_name, field, bit in members if member_name == name}
    if not places:
        names = [member_name for member_name, _, _ in members]
        raise InputError(f"the probe's struct has no field {name}", where, nearest(name, names) or "correct it")
    (field, offset), *others = places
    if others or field.bits or category(field.type, unit) != "number" or item_size(field.type, unit) < 4:
        raise InputError(f"{name} is not a number of 32 or 64 bits at one offset on every target", where)
    return offset
