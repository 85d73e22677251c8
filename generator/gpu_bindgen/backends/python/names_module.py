"""The tables of a Pythonic module: spellings, and what its calls and structs are converted with."""

from gpu_bindgen.backends.python import structs
from gpu_bindgen.backends.python.dtypes import dtypes
from gpu_bindgen.backends.python.functions import Function
from gpu_bindgen.backends.python.source import literal, literals, table, without_defaults
from gpu_bindgen.backends.python.tables import FORMAT, encode_type
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variant, Variants, group, merge, regroup
from gpu_bindgen.model.contracts.attributes import Attribute
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.status import Explainer, explainers
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.specs.globs import Globs


def view(model: Model, functions: list[Function]) -> dict[str, object]:
    api = model.api
    spellings = model.derive(classes)
    presets = {key: regroup(v, lambda word, _: (word.field, word.value)) for key, v in model.version_words.items()}
    renamed_fields = {
        literal(api.span(variant.releases)): literals(
            {c_name: name for c_name, name in variant.value.items() if name != c_name}
        )
        for variant in spellings.fields
    }
    return {
        "format": FORMAT,
        "too_small": literal(_too_small(model)),
        "clears_error": literal(_clearing(model)),
        "status_field": literal(api.spec.status.field if api.spec.status else ""),
        "explainers": literal(_explainers(model)),
        "spare_fields": literal(_spare_fields(model)),
        "open_enums": literal(_open_enums(model)),
        "variant_tables": {
            "CALLS": table(api, {function.wrapper.name: _rows(function) for function in functions}, spread=True),
            "TYPES": table(api, spellings.types),
            "PRESETS": table(api, presets, spread=True),
            "DEFAULTS": table(api, model.defaults),
            "DTYPES": table(api, model.derive(dtypes)),
            "POINTERS": table(api, structs.pointers(model)),
            "CHECKS": table(api, structs.checks(model), spread=True),
            "ATTRIBUTES": table(api, _attributes(model), spread=True),
        },
        "plain_tables": {
            "SIBLINGS": literals(_siblings(functions, model)),
            "CLASSES": literals(spellings.primary),
            "CONSTANTS": literals(spellings.constants),
            "VARIABLES": literals(spellings.variables),
        },
        "enums": {literal(key): literals(members) for key, members in spellings.members.items()},
        "fields": renamed_fields,
    }


def _spare_fields(model: Model) -> tuple[str, ...]:
    spare: set[str] = set()
    for spellings in model.derive(classes).fields:
        is_spare = Globs(model.style(spellings.releases[-1]).spare_fields).match
        spare.update(filter(is_spare, spellings.value.values()))
    return tuple(sorted(spare))


def _rows(function: Function) -> Variants[tuple[object, ...]]:
    """A symbol's choices share a row unless they differ in more than their types."""
    by_symbol: dict[str, list[tuple[Release, tuple[object, ...]]]] = {}
    for choice, variant, converters in zip(
        function.wrapper.choices, function.variants, function.converters, strict=True
    ):
        facts = {"variant": variant, "keeps_gil": not choice.contract.blocking, "converters": converters}
        stated = without_defaults(facts, converters={})
        row = (choice.symbol, stated) if stated else (choice.symbol,)
        by_symbol.setdefault(choice.symbol, []).extend((release, row) for release in choice.releases)
    rows: list[Variant[tuple[object, ...]]] = []
    for pairs in by_symbol.values():
        rows += group(sorted(pairs, key=lambda pair: pair[0]))
    return tuple(rows)


def _siblings(functions: list[Function], model: Model) -> dict[str, tuple[str, ...]]:
    """Of each function that some release lacks: those that do its job in other releases."""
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


def _too_small(model: Model) -> tuple[object, ...]:
    constants = model.whole.api.constants
    names = model.api.spec.status.too_small if model.api.spec.status else ()
    return tuple(dict.fromkeys(variant.value.value for name in names for variant in constants.get(name, ())))


def _clearing(model: Model) -> tuple[tuple[str, str], ...]:
    """The functions that clear the error which the library remembers, whether they were selected or not."""
    releases: dict[str, list[Release]] = {}
    for release in model.api.releases:
        for symbol, calls in model.contracts(release).functions.items():
            if calls.main.clears_error:
                releases.setdefault(symbol, []).append(release)
    return tuple((model.api.span(having), symbol) for symbol, having in releases.items())


def _explainers(model: Model) -> tuple[tuple[str, ...], ...]:
    """Whether they were selected or not."""
    api = model.whole.api
    releases: dict[Explainer, list[Release]] = {}
    for release, unit in api.units.items():
        for explainer in explainers(api.spec, unit):
            releases.setdefault(explainer, []).append(release)
    return tuple((api.span(having), each.symbol, each.shape) for each, having in releases.items())


def _open_enums(model: Model) -> tuple[str, ...]:
    """Those of the libraries that this one uses. Its own release says nothing of theirs."""
    api = model.api
    headers = {key: header for unit in api.units.values() for key, header in unit.headers.items()}
    enums = model.derive(classes).members if api.spec.uses else ()
    return tuple(key for key in enums if key in headers and not headers[key].is_own)


def _attributes(model: Model) -> dict[str, Variants[tuple[object, ...]]]:
    def rows_in(release: Release) -> dict[str, tuple[object, ...]]:
        unit = model.whole.api.units[release]
        rows: dict[str, tuple[object, ...]] = {}
        for name, attribute in model.contracts(release).attributes.items():
            if isinstance(attribute, Attribute) and name in model.api.constants:
                type = encode_type(attribute.type, unit)
                rows[name] = (type, attribute.storage) if attribute.storage else (type,)
        return rows

    return merge({release: rows_in(release) for release in model.api.releases})
