"""The tables of a Pythonic module: its names, and the converters of its calls and structs.

`Names` in `runtime/python/calls/builder.py` explains each table.
"""

from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.backends.python import rows
from gpu_bindgen.backends.python.body import taken
from gpu_bindgen.backends.python.dtypes import dtypes
from gpu_bindgen.backends.python.functions import Function, called_parts
from gpu_bindgen.backends.python.rows import Row
from gpu_bindgen.backends.python.shared_extents import SharedExtents
from gpu_bindgen.backends.python.source import literal, literals, table, without_defaults
from gpu_bindgen.backends.python.stored import attribute_value, stored_in, variable_kind
from gpu_bindgen.backends.python.structs import StructTable
from gpu_bindgen.backends.python.tables import FORMAT
from gpu_bindgen.errors import InputError
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variant, Variants, group, merge, regroup
from gpu_bindgen.model.contracts import values
from gpu_bindgen.model.contracts.attributes import Attribute
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.status import Explainer, explainers
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.handles import handles
from gpu_bindgen.specs.globs import Globs

Table = dict[str, Variants[tuple[object, ...]]]


class Names(NamedTuple):
    view: dict[str, object]  # what `python/names.py.j2` sees
    parts: set[str]  # the parts of the runtime that the tables need
    helpers: list[str]  # the runtime's own functions that the module offers


def names(model: Model, functions: list[Function]) -> Names:
    api = model.api
    spellings = model.derive(classes)
    structs = model.derive(StructTable)
    explaining = _explainers(model)
    parts = {
        *structs.parts,
        *(["calls.enums"] if spellings.members else []),
        *(["calls.handles"] if model.derive(handles).keys else []),
        *(["calls.error_text"] if explaining else []),
    }
    calls = {function.wrapper.name: _call_rows(function, parts) for function in functions}
    variables = _variables(model, parts)
    attributes = _attributes(model, parts) if "memory.attributes" in parts else {}
    if any(part.startswith(("memory", "structs")) for part in parts):
        parts.add("kernels")  # what `pack` returns also serves a `void **` that has no contract
    helpers = {"pack": Row("kernels.pack_function")} if "kernels" in parts else {}
    if "address_of" not in calls and structs.rows:
        helpers["address_of"] = Row("structs.address_function")
    status_enums = regroup(model.statuses, lambda status, _: status and status.enum)
    if "check_status" not in calls and any(each.value for each in status_enums):
        helpers["check_status"] = Row("calls.enums.check_function")
    if "pythonic_name" not in calls:
        helpers["pythonic_name"] = Row("calls.spellings.name_function")
    tuples = {
        "TOO_SMALL": _too_small(model),
        "STATUS_ENUMS": tuple((api.span(each.releases), each.value) for each in status_enums if each.value),
        "CLEARS_ERROR": _clearing(model),
        "EXPLAINERS": explaining,
        "SPARE_FIELDS": _spare_fields(model),
        "OPEN_ENUMS": _open_enums(model),
        "STREAMS": _streams(model) if any(part.startswith("queues") for part in parts) else (),
    }
    shared = SharedExtents(calls)
    view = {
        "format": FORMAT,
        "tuples": {name: literal(value) for name, value in tuples.items()},
        "extents": shared.definitions,
        "variant_tables": {
            "CALLS": table(api, shared.table, spread=True),
            "TYPES": table(api, spellings.types),
            "STRUCTS": table(api, structs.rows, spread=True),
            "ATTRIBUTES": table(api, attributes, spread=True),
            "VARIABLES": table(api, variables, spread=True),
            "DTYPES": table(api, model.derive(dtypes)),
        },
        "plain_tables": {
            "HELPERS": literals(helpers),
            "SIBLINGS": literals(_siblings(functions, model)),
            "HANDLE_NAMES": literals(model.derive(handles).keys),
            "HANDLES": literals(_handles(model, functions)),
            "CLASSES": literals(spellings.primary),
            "CONSTANTS": literals(spellings.constants),
        },
        "enums": {literal(key): literals(members) for key, members in spellings.members.items()},
    }
    return Names(view, parts, list(helpers))


def _handles(model: Model, functions: list[Function]) -> dict[str, tuple[object, ...]]:
    """Return each handle's class name, the function that `with` destroys it by, and the handles it accepts."""
    destroyers = {}
    for function in functions:
        required = [each for each in taken(function.newest) if not each.default]
        if len(required) == 1 and required[0].parameter.destroys == "yes":
            destroyers[required[0].handle.key] = function.wrapper.name
    chosen = model.derive(handles)
    return {key: (name, destroyers.get(key, ""), chosen.accepts[key]) for key, name in chosen.primary.items()}


def _spare_fields(model: Model) -> tuple[str, ...]:
    spare: set[str] = set()
    for spellings in model.derive(classes).fields:
        is_spare = Globs(model.style(spellings.releases[-1]).spare_fields).match
        spare.update(filter(is_spare, spellings.value.values()))
    return tuple(sorted(spare))


def _call_rows(function: Function, parts: set[str]) -> Variants[tuple[object, ...]]:
    """Return a function's rows of `CALLS`, and add the parts that they need. Equal rows of one symbol are merged."""
    by_symbol: dict[str, list[tuple[Release, tuple[object, ...]]]] = {}
    choices = zip(function.wrapper.choices, function.variants, function.sites, function.converters, strict=True)
    for choice, variant, site, converters in choices:
        called = called_parts(site)
        parts.update(called, *(row.parts for _, _, row in converters))
        frame = tuple(site.emitters[index].name for index in site.frame.parameters) if site.contract.plain else ()
        options = without_defaults(
            {"variant": variant, "keeps_gil": not site.contract.blocking, "parts": called, "frame": frame},
            parts=(),
            frame=(),
        )
        row = (choice.symbol, converters, options)[: 3 if options else 2 if converters else 1]
        by_symbol.setdefault(choice.symbol, []).extend((release, row) for release in choice.releases)
    merged: list[Variant[tuple[object, ...]]] = []
    for pairs in by_symbol.values():
        merged += group(sorted(pairs, key=lambda pair: pair[0]))
    return tuple(merged)


def _siblings(functions: list[Function], model: Model) -> dict[str, tuple[str, ...]]:
    """For each function that some release lacks, return those that do its job in other releases."""
    families: dict[tuple[str, str], list[str]] = {}
    for function in functions:
        families.setdefault(function.wrapper.family, []).append(function.wrapper.name)
    siblings = {}
    for wrapper in (function.wrapper for function in functions):
        releases = {release for choice in wrapper.choices for release in choice.releases}
        others = tuple(name for name in families[wrapper.family] if name != wrapper.name)
        if others and len(releases) < len(model.api.releases):
            siblings[wrapper.name] = others
    return siblings


def _streams(model: Model) -> tuple[tuple[str, object], ...]:
    facts = {key: value for entry in model.api.overrides.streams for key, value in entry.facts.items()}
    if facts.pop("from_driver", False):
        if (driver := model.api.spec.conventions.driver) is None:
            where = model.api.overrides.streams[-1].origin.where
            raise InputError("`from_driver` needs a driver", where, "name one in the spec's `conventions`")
        facts["driver"] = (driver.variable, driver.linux, driver.windows)
    return tuple(facts.items())


def _too_small(model: Model) -> tuple[object, ...]:
    constants = model.whole.api.constants
    names = model.api.spec.status.too_small if model.api.spec.status else ()
    return tuple(dict.fromkeys(variant.value.value for name in names for variant in constants.get(name, ())))


def _clearing(model: Model) -> tuple[tuple[str, str], ...]:
    """Return the functions that clear the error which the library remembers, even if they were not selected."""
    releases: dict[str, list[Release]] = {}
    for release in model.api.releases:
        for symbol, calls in model.contracts(release).functions.items():
            if calls.main.clears_error:
                releases.setdefault(symbol, []).append(release)
    return tuple((model.api.span(having), symbol) for symbol, having in releases.items())


def _explainers(model: Model) -> tuple[tuple[str, ...], ...]:
    """Return the functions that describe a failure, even if they were not selected."""
    api = model.whole.api
    releases: dict[Explainer, list[Release]] = {}
    for release, unit in api.units.items():
        for explainer in explainers(api.spec, unit):
            releases.setdefault(explainer, []).append(release)
    return tuple((api.span(having), each.symbol, each.shape) for each, having in releases.items())


def _open_enums(model: Model) -> tuple[str, ...]:
    """Return the enums of other libraries. This library's release says nothing of which members those have."""
    api = model.api
    headers = {key: header for unit in api.units.values() for key, header in unit.headers.items()}
    enums = model.derive(classes).members if api.spec.uses else ()
    return tuple(key for key in enums if key in headers and not headers[key].is_own)


def _attributes(model: Model, parts: set[str]) -> Table:
    def rows_in(release: Release) -> dict[str, tuple[object, ...]]:
        unit = model.whole.api.units[release]
        found: dict[str, tuple[object, ...]] = {}
        for name, attribute in model.contracts(release).attributes.items():
            if isinstance(attribute, Attribute) and name in model.api.constants:
                kind, is_list, dtype = attribute_value(attribute, unit, model.derive(handles))
                found[name] = (row := rows.codec(kind, unit), is_list, dtype)
                parts.update(row.parts)
        return found

    return merge({release: rows_in(release) for release in model.api.releases})


def _variables(model: Model, parts: set[str]) -> Table:
    def row(link_name: str, type: ir.Type, release: Release) -> tuple[object, ...]:
        unit = model.api.units[release]
        kind = variable_kind(type, unit)
        if kind is None:
            return link_name, None
        codec = rows.codec(kind, unit)
        parts.update(codec.parts | {"memory"})
        return link_name, "text" if isinstance(kind, values.Inline) and not kind.length else codec

    def variants(link_name: str) -> Variants[tuple[object, ...]]:
        return regroup(stored_in(model, link_name), lambda type, release: row(link_name, type, release))

    return {name: variants(link_name) for name, link_name in model.derive(classes).variables.items()}
