"""Resolves a spec's `fake` section: the statuses' numbers, the versions to report, and the look-up function."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.errors import InputError
from gpu_bindgen.ir.releases import Release, covers
from gpu_bindgen.model.api import packed
from gpu_bindgen.model.categories import category, pointee
from gpu_bindgen.model.probes import api_numbers
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import revisions
from gpu_bindgen.specs.loader import VersionQuery

UNNAMED_FAILURE = 1
"""The status that means "not supported" if the spec names none."""
_LATE_BUILD = (999, 99)  # of a driver's branch; no revision is so late
_LOOK_UP = ["pointer", "pointer", "number", "number"]


class Statuses(NamedTuple):
    not_supported: int
    invalid_argument: int
    wrong_version: int
    too_small: int  # zero for a library that cuts an output short instead
    out_of_memory: int
    not_ready: int
    not_found: int
    per_thread_flag: int
    newest_version: int  # that a look-up may ask for; zero for any


def statuses(model: Model, release: Release) -> Statuses:
    spec = model.api.spec
    constants = model.whole.api.units[release].constants

    def first(names: Sequence[str], default: int) -> int:
        values = (constants[name].value for name in names if name in constants)
        return next((value for value in values if isinstance(value, int)), default)

    behaviour, look_up = spec.behaviour, spec.behaviour.look_up
    not_supported = first(behaviour.not_supported, UNNAMED_FAILURE)
    invalid_argument = first(behaviour.invalid_argument, not_supported)
    return Statuses(
        not_supported,
        invalid_argument,
        wrong_version=first(behaviour.wrong_version, invalid_argument),
        too_small=first(spec.status.too_small if spec.status else (), 0),
        out_of_memory=first(behaviour.out_of_memory, invalid_argument),
        not_ready=first(behaviour.not_ready, 0),
        not_found=first([look_up.not_found] if look_up else (), not_supported),
        per_thread_flag=first([look_up.per_thread_flag] if look_up else (), 0),
        newest_version=packed(release, spec.version_macro.scale) if look_up and spec.version_macro else 0,
    )


def looks_up(link_name: str, model: Model, release: Release) -> bool:
    """True if a symbol is a version of the look-up function, which returns the addresses of the others."""
    look_up = model.api.spec.behaviour.look_up
    if look_up is None or model.style(release).stem(link_name) != look_up.function:
        return False
    unit = model.whole.api.units[release]
    function = unit.symbols[link_name]
    params = function.type.params if isinstance(function, ir.Function) else ()
    if [category(type, unit) for type in params] not in (_LOOK_UP, [*_LOOK_UP, "pointer"]):
        raise InputError(
            f"{link_name} is no look-up function", look_up.where, "it must be f(name, &pointer, version, flags)"
        )
    return True


class VersionReply(NamedTuple):
    """The version that one of the fake's functions reports, and how."""

    function: str
    values: tuple[int | str, ...]  # for its outputs in order, or for its result
    asked: int | None = None  # its first argument, if that chooses a part
    fields: tuple[str, ...] = ()  # if its output is a struct: where the values go


def version_replies(model: Model, release: Release) -> Iterator[VersionReply]:
    spec = model.api.spec
    own = _own_version(model, release)
    if probe := spec.loader.probe:
        yield from _replies_to(probe, own, model, release)
        if probe.fallback:
            yield from _replies_to(probe.fallback, release, model, release)
    for call in spec.behaviour.versions:
        if covers(call.releases, release):
            version = release if call.of_toolkit else own
            text = call.prefix.replace("{major}", str(release.major)) + _dotted(version)
            yield VersionReply(call.function, (packed(version, call.scale) if call.scale else text,))


def _replies_to(query: VersionQuery, version: Sequence[int], model: Model, release: Release) -> list[VersionReply]:
    symbol = query.symbol
    parts = (*version, 0)[:3]
    match query.style:
        case "packed" | "result":
            return [VersionReply(symbol, (packed(version, query.scale),))]
        case "pair":
            return [VersionReply(symbol, parts[:2])]
        case "property":
            return [VersionReply(symbol, (part,), asked=index) for index, part in enumerate(parts)]
        case "struct":
            fields = query.fields_in(release)
            values: dict[str, int | str] = dict(zip(fields, parts, strict=False))
            values |= dict.fromkeys(_strings(symbol, model.whole.api.units[release]), _dotted(parts[: len(fields)]))
            return [VersionReply(symbol, tuple(values.values()), fields=tuple(values))]
    return [VersionReply(symbol, (_dotted(version),))]


def _strings(symbol: str, unit: ir.Unit) -> list[str]:
    """Return the `const char *` fields of a version struct. Callers read them with no test for null."""
    function = unit.symbols.get(symbol)
    record = unit.definition(pointee(function.type.params[0], unit)) if isinstance(function, ir.Function) else None
    fields = record.fields if isinstance(record, ir.Record) else ()
    return [each.name for each in fields if each.name and unit.canonical(each.type) == ir.Pointer(ir.CHAR, const=True)]


def _own_version(model: Model, release: Release) -> tuple[int, ...]:
    """Return a version that the loaders take for this release, and for none of its revisions."""
    probe = model.api.spec.loader.probe
    if probe and probe.api:
        numbers = api_numbers(probe, [release]).items()
        return next((tuple(number) for number, having in numbers if having), tuple(release))
    for branch in probe.branches if probe else ():
        if branch.release == release:
            return (branch.first, *_LATE_BUILD)
    version = tuple(model.api.versions[release])
    own = (revision for revision in model.whole.derive(revisions) if revision.of == release)
    for last in sorted(versions.last for each in own for versions in (*each.reports, *each.may_report)):
        if len(last) == 3 and (*version, 0)[:3] <= last:
            version = (*last[:2], last[2] + 1)
    return version


def _dotted(version: Sequence[int]) -> str:
    return ".".join(map(str, version))
