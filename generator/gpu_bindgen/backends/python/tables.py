"""The tables of a module of C names. `core/tables.py` and `cnames/types.py` in `runtime/python/` explain them."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import Any

from gpu_bindgen import ir
from gpu_bindgen.backends.python.libffi import abi_proxies, check_registers, is_natural
from gpu_bindgen.backends.python.search import search_parts, search_table
from gpu_bindgen.backends.python.source import literal, literals, table
from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir.contents import image
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import TARGETS, per_target
from gpu_bindgen.model import loading
from gpu_bindgen.model.api import Variants, regroup
from gpu_bindgen.model.probes import api_numbers, call_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import Revision, revisions
from gpu_bindgen.model.versions import Row, VersionTable
from gpu_bindgen.specs.loader import Probe, VersionQuery

FORMAT = 6
"""Raise it, here and in `runtime/python/core/__init__.py`, whenever generated modules and the runtime stop fitting."""


@dataclass(frozen=True)
class Tables:
    view: dict[str, object]
    uncallable: dict[str, str]  # why ctypes cannot call a function; compiled code can
    bare_callbacks: dict[str, str]  # why a callback is only an address
    parts: set[str]  # the parts of the runtime that the tables need


def tables(model: Model) -> Tables:
    api = model.api
    uncallable: dict[str, str] = {}
    bare_callbacks: dict[str, str] = {}
    proxied: set[str] = set()
    natural = {release: dict[str, bool]() for release in api.releases}

    def encoded(owner: str, segments: Variants[Any], method: Callable[[_Encoder, Any], object]) -> Variants[Any]:
        def encode(value: Any, release: Release) -> object:
            encoder = _Encoder(api.units[release], owner, natural[release], uncallable, bare_callbacks, proxied)
            return method(encoder, value)

        return regroup(segments, encode)

    symbols = {name: encoded(name, segments, _Encoder.symbol) for name, segments in model.symbols.items()}
    types = {key: encoded(key, segments, _Encoder.definition) for key, segments in model.types.items()}
    pointing = (encoded(key, segments, _Encoder.function_fields) for key, segments in model.types.items())
    function_fields = {key: tuple(v for v in each if v.value) for key, each in zip(model.types, pointing, strict=True)}
    renames = {name: tuple(v for v in variants if v.value != name) for name, variants in api.names.items()}
    for name, variants in api.merge(_without_plain_name).items():
        renames[name] = (*variants, *renames.get(name, ()))
    plain = {name: tuple(v for v in variants if not v.value.is_aggregate) for name, variants in api.constants.items()}
    values = {name: regroup(variants, lambda constant, _: constant.value) for name, variants in plain.items()}
    aggregates = {name: encoded(name, segments, _Encoder.aggregate) for name, segments in model.aggregates.items()}
    addresses = {name: encoded(name, variants, _Encoder.address) for name, variants in api.addresses.items()}
    versions = model.derive(VersionTable)
    view = {
        "format": FORMAT,
        "name": literal(api.spec.name),
        "toolkit": literal(api.spec.toolkit or api.spec.title),
        "releases": literals({str(release): version for release, version in api.versions.items()}),
        "search": _arguments(search_table(api)),
        "identity": _arguments(_identity(model)),
        "probe": api.spec.loader.probe and _arguments(_probe(api.spec.loader.probe, model)),
        "versions": [literal(_row(row)) for row in versions.rows],
        "withheld": {literal(name): bin(sum(1 << row for row in rows)) for name, rows in versions.withheld.items()},
        "variant_tables": {
            "symbols": table(api, symbols),
            "names": table(api, renames),
            "addresses": table(api, addresses, spread=True),
            "per_thread": table(api, model.per_thread_variants),
            "constants": table(api, values),
            "aggregates": table(api, aggregates, spread=True),
            "types": table(api, types, spread=True),
            "binary": table(api, model.binary_fields, spread=True),
            "function_fields": table(api, function_fields, spread=True),
            "early_exports": table(api, _early_exports(model), spread=True),
        },
        "docs": literals({name: text for name, text in api.docs.items() if name in symbols or name in types}),
        "revisions": [_arguments(_revision(revision, model)) for revision in model.derive(revisions)],
    }
    is_explicit = any(variant.value[0] == "explicit" for variants in types.values() for variant in variants)
    needed = {
        **search_parts(api),
        "core.matching": versions.rows and not api.spec.loader.stable_abi,
        "core.probing": api.spec.loader.probe,
        "core.revisions": view["revisions"],
        "cnames.aggregates": aggregates,
        "cnames.function_fields": any(function_fields.values()),
        "cnames.proxies": proxied,
        "cnames.layouts": is_explicit or model.binary_fields,
    }
    return Tables(view, uncallable, bare_callbacks, {part for part, is_needed in needed.items() if is_needed})


def _without_plain_name(unit: ir.Unit) -> dict[str, str]:
    """Return an empty meaning for each export whose name is not bound, since C has it for something else."""
    named = (unit.names, unit.constants, unit.addresses, unit.types)
    return {link_name: "" for link_name in unit.symbols if not any(link_name in table for table in named)}


def _arguments(values: dict[str, object]) -> dict[str, str]:
    """Return the source of keyword arguments."""
    return {name: literal(value) for name, value in values.items()}


def _early_exports(model: Model) -> dict[str, Variants[tuple[str, ...]]]:
    early_exports = loading.early_exports(model).items()
    return {
        link_name: regroup(variants, lambda early_export, _: (str(early_export.first_release), *early_export.names))
        for link_name, variants in early_exports
    }


def _row(row: Row) -> tuple[object, ...]:
    identity = row.identity
    if identity is None:
        return (row.since,)
    outside = (identity.name, identity.is_older, identity.what, identity.advice) if identity.what else ()
    return (row.since, str(identity.used_as), *outside)


def _identity(model: Model) -> dict[str, object]:
    api = model.api
    return {
        "stable_abi": api.spec.loader.stable_abi,
        "unstable_abi": api.spec.loader.unstable_abi,
        "uses_errno": api.spec.loader.uses_errno,
        "abi_groups": tuple(loading.abi_groups(model)),
        "misleading_names": loading.misleading_names(model),
        "aliases": tuple(loading.aliases(model)),
        "platform_specific": tuple(loading.platform_specific_exports(model.api)),
    }


def _probe(probe: Probe, model: Model) -> dict[str, object]:
    numbers = api_numbers(probe, model.api.releases).items()
    start = probe.light_start
    return {
        "query": _query(probe, model),
        "stub_status": probe.stub_status,
        "between": probe.between,
        "light_start": start and (start.symbol, start.flags),
        "branches": tuple(((row.release.major, row.release.minor), row.first, row.last) for row in probe.branches),
        "fallback": probe.fallback and _query(probe.fallback, model),
        "api": {tuple(number): model.api.span(releases) for number, releases in numbers},
    }


def _query(query: VersionQuery, model: Model) -> tuple[object, ...]:
    return astuple(call_of(query, model.whole.api))


def _revision(revision: Revision, model: Model) -> dict[str, object]:
    return {
        "of": str(revision.of),
        "span": model.api.span(revision.releases),
        "reports": tuple((versions.first, versions.last) for versions in revision.reports),
        "may_report": tuple((versions.first, versions.last) for versions in revision.may_report),
        "reason": revision.reason,
        "symbols": revision.symbols,
        "constants": revision.constants,
        "version_words": revision.version_words,
    }


def encode_type(type: ir.Type, unit: ir.Unit) -> object:
    """Return a type as the tables write it. A callback that ctypes would call wrongly is `void`."""
    return _Encoder(unit, "", {}, {}, {}, set()).type(type)


def encode_memory(constant: ir.Constant, unit: ir.Unit) -> tuple[object, object]:
    """Return an aggregate's bytes and strings as the tables write them. `cnames/aggregates.py` explains them."""
    images = [image(constant, unit, target) for target in TARGETS]
    return per_target(each.data.rstrip(b"\0") for each in images), per_target(each.strings for each in images)


@dataclass
class _Encoder:
    """Writes the types of one declaration, `owner`, as the tables have them, and notes what ctypes cannot call."""

    unit: ir.Unit
    owner: str
    natural: dict[str, bool]
    uncallable: dict[str, str]
    bare_callbacks: dict[str, str]
    proxied: set[str]  # the declarations that pass a record through a proxy

    def symbol(self, symbol: ir.Symbol) -> object:
        if not isinstance(symbol, ir.Function):
            return self.type(symbol.type)
        signature = symbol.type
        try:
            return self.function(signature)
        except Unbindable as reason:
            self.uncallable[self.owner] = str(reason)
            params = tuple(map(self.type, signature.params))
            return ("uncallable", self.type(signature.result), params, signature.variadic)

    def address(self, address: ir.Address) -> object:
        return (address.symbol, self.type(address.type))

    def aggregate(self, constant: ir.Constant) -> object:
        return (self.type(constant.type), *encode_memory(constant, self.unit))

    def type(self, type: ir.Type) -> object:
        match type:
            case ir.Scalar(name) | ir.Named(name):
                return name
            case ir.Pointer(to, const):
                target = self.unit.canonical(to)
                if const and isinstance(target, ir.Scalar) and target.name in ("char", "wchar_t"):
                    return f"const {target.name}*"
                inner = self.type(to)
                return f"{inner}*" if isinstance(inner, str) else ("pointer", inner)
            case ir.Array(of, length):
                return ("array", self.type(of), length or 0)
            case ir.Signature():
                return self.callback(type)

    def function(self, signature: ir.Signature) -> object:
        result = self.passed(signature.result)
        params = tuple(map(self.passed, signature.params))
        check_registers(signature, self.unit)
        return ("function", result, params, signature.variadic)

    def callback(self, signature: ir.Signature) -> object:
        try:
            return self.function(signature)
        except Unbindable as reason:
            self.bare_callbacks[f"{self.owner} (its callback)"] = f"only an address: {reason}"
            return "void"

    def passed(self, type: ir.Type) -> object:
        scalars = abi_proxies(type, self.unit) if isinstance(type, ir.Named) else None
        if not scalars:
            return self.type(type)
        self.proxied.add(self.owner)
        return ("proxied", self.type(type), scalars)

    def definition(self, definition: ir.Definition) -> tuple[object, ...]:
        match definition:
            case ir.Typedef(type):
                return ("typedef", self.type(type))
            case ir.Enum(base):
                return ("enum", base[0] if len(set(base)) == 1 else base)
        if definition.opaque:
            return ("opaque",)
        if is_natural(ir.Named(self.owner), self.unit, self.natural):
            return (definition.kind, tuple((field.name, self.type(field.type)) for field in definition.fields))
        size = per_target(layout.size for layout in definition.layouts)
        alignment = per_target(layout.align for layout in definition.layouts)
        return ("explicit", size, alignment, self._explicit_members(definition))

    def function_fields(self, definition: ir.Definition) -> tuple[object, ...]:
        """Return the fields that point to functions which ctypes can call, also those of anonymous members."""
        if not isinstance(definition, ir.Record) or definition.opaque:
            return ()
        found = []
        for name, field, _ in self.unit.members(definition, TARGETS[0]):
            pointer = self.unit.canonical(field.type)
            function = self.unit.canonical(pointer.to) if isinstance(pointer, ir.Pointer) else None
            if isinstance(function, ir.Signature) and (encoded := encode_type(function, self.unit)) != "void":
                found.append((name, encoded))
        return tuple(found)

    def _explicit_members(self, record: ir.Record) -> tuple[object, ...]:
        members = []
        for on_each_target in zip(*(self.unit.members(record, target) for target in TARGETS), strict=True):
            name, field, _ = on_each_target[0]
            offset = per_target(bit_offset for _, _, bit_offset in on_each_target)
            members.append((name, self.type(field.type), offset, field.bits or 0))
        return tuple(members)
