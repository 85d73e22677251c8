"""Checks a spec's version queries against the headers, and describes how a loader calls them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.ir.releases import Release, covers
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.api import Api, Version, three_parts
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


class Layout(NamedTuple):
    """Where a version struct has its numbers, in the versions from `since` and before `until`."""

    since: Version
    until: Version
    offsets: tuple[int, ...]


@dataclass(frozen=True)
class Call:
    """How a loader calls a version query, and how it reads the reply.

    If a struct's fields have moved, the style is `layouts`. A loader then reads the reply by each layout, and takes the
    reading that is a version with that layout. If several readings are, the library has told no version. If none is,
    the newest layout's counts, provided that it is newer than all. The struct starts with all bits set, so a field
    that the call did not write rules its layout out.
    """

    symbol: str
    style: str
    numbers: tuple[int, ...] | tuple[Layout, ...]  # one number's scale, a struct's offsets, or its layouts by age


def call_of(query: VersionQuery, api: Api) -> Call:
    """Describe the call that `query` makes. Raise `InputError` if any release's declaration does not fit its style."""
    offsets = {}
    for release, unit in api.units.items():
        function = unit.symbols.get(query.symbol)
        if function is not None:
            _check_signature(query, function, unit)
            offsets[release] = _offsets(query, function, unit, release)
    if len(set(offsets.values())) > 1:
        return Call(query.symbol, "layouts", _layouts(query, offsets, api))
    return Call(query.symbol, query.style, query.scale or next(iter(offsets.values()), ()))


def _layouts(query: VersionQuery, offsets: dict[Release, tuple[int, ...]], api: Api) -> tuple[Layout, ...]:
    """Return a layout for each run of releases with the same offsets, up to the next run or major version."""
    runs = [list(run) for _, run in groupby(offsets, key=offsets.__getitem__)]
    starts = [_first_reported(query, run[0], api) for run in runs]
    ends = [three_parts([_first_reported(query, run[-1], api)[0] + 1]) for run in runs]
    ends = [*map(min, ends, starts[1:]), ends[-1]]
    return tuple(Layout(since, until, offsets[run[0]]) for since, until, run in zip(starts, ends, runs, strict=True))


def _first_reported(query: VersionQuery, release: Release, api: Api) -> Version:
    """Return the lowest version that a query tells in a release."""
    if not isinstance(query, Probe):  # a fallback tells the release
        return three_parts(release)
    branches = ([branch.first] for branch in query.branches if branch.release == release)
    interfaces = (number for number, having in api_numbers(query, [release]).items() if having)
    return three_parts(next(iter((*branches, *interfaces)), api.versions[release]))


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


def _offsets(query: VersionQuery, function: ir.Symbol, unit: ir.Unit, release: Release) -> tuple[int, ...]:
    if not query.fields:
        return ()
    names = query.fields_in(release)
    if not names:
        raise InputError(f"the probe's `fields` has no list for {release}", query.where, "add one, or widen a range")
    assert isinstance(function, ir.Function)
    struct = pointee(function.type.params[0], unit)
    record = unit.definition(struct)
    assert isinstance(record, ir.Record)
    if max(layout.size for layout in record.layouts) > MAX_STRUCT_BYTES:
        raise InputError(f"the struct of {query.symbol} has over {MAX_STRUCT_BYTES} bytes", query.where)
    return tuple(_offset(name, record, unit, query.where) for name in names)


def _offset(name: str, record: ir.Record, unit: ir.Unit, where: str) -> int:
    """Return the byte offset of a version field, which must be the same on every target.

    A loader reads 32 bits there. All targets are little-endian, so a wider integer works too.
    """
    members = [member for target in TARGETS for member in unit.members(record, target)]
    places = {(field, bit // 8) for member_name, field, bit in members if member_name == name}
    if not places:
        names = [member_name for member_name, _, _ in members]
        hint = nearest(name, names) or "correct it, or give `fields` by range of releases if the struct has changed"
        raise InputError(f"the probe's struct has no field {name}", where, hint)
    (field, offset), *others = places
    if others or field.bits or category(field.type, unit) != "number" or item_size(field.type, unit) < 4:
        raise InputError(f"{name} is not a number of 32 or 64 bits at one offset on every target", where)
    return offset
