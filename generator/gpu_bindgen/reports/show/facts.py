"""Reports the C facts about a name: its declarations, its linker symbols, and the header that declares it."""

from collections.abc import Iterator

from gpu_bindgen.backends.shared.c_prototypes import declaration, needed_defines
from gpu_bindgen.ir import Enum, Function, Named, Record, Typedef, Unit
from gpu_bindgen.ir.c_syntax import c_declaration, c_value
from gpu_bindgen.ir.layout import extent, members
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.api import group
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.reports.show.subject import Rows, Subject


def variants(model: Model, subject: Subject) -> Rows:
    """Return the declaration for each range of releases. Sizes and offsets are those of the first target."""
    api = model.api
    texts = ((release, tuple(_declarations(unit, subject))) for release, unit in api.units.items())
    rows = []
    for variant in group((release, lines) for release, lines in texts if lines):
        first, *others = variant.value
        rows += [(api.span(variant.releases), first), *(("", line) for line in others)]
    return rows


def enumerators(model: Model, subject: Subject) -> Rows:
    """Return the members of an enum, each with its own releases.

    Enumerators are merged one by one, so a change in them does not show as a variant of the enum.
    """
    api = model.api
    types = (unit.canonical(Named(key)) for unit in api.units.values() for key in subject.types if key in unit.types)
    enums = {type.key for type in types if isinstance(type, Named)}
    return [
        (api.span(variant.releases), f"{name} = {c_value(variant.value.value)}")
        for name, constants in api.constants.items()
        for variant in constants
        if variant.value.enum in enums
    ]


def _declarations(unit: Unit, subject: Subject) -> Iterator[str]:
    name = subject.name
    if symbol := unit.symbols.get(link_name := unit.names.get(name, name)):
        is_deprecated = isinstance(symbol, Function) and symbol.deprecated is not None
        yield declaration(link_name, symbol) + (", deprecated" if is_deprecated else "")
    yield from (declaration(name, item) for item in (unit.constants.get(name), unit.addresses.get(name)) if item)
    told = set()
    for key in filter(unit.types.__contains__, subject.types):
        if isinstance(definition := unit.types[key], Typedef):
            yield declaration(key, definition)
        if isinstance(type := unit.canonical(Named(key)), Named) and type not in told:
            told.add(type)
            yield from _definition(type, Named(key), unit)
    if name in unit.unbound:
        yield f"left out: {unit.unbound[name]}"


def _definition(type: Named, alias: Named, unit: Unit) -> Iterator[str]:
    definition = unit.definition(type)
    target = TARGETS[0]
    if isinstance(definition, Enum):
        yield f"{type.key}: stored as {definition.base[target.index]}"
    elif isinstance(definition, Record) and definition.opaque:
        yield f"{type.key}: opaque"
    elif isinstance(definition, Record):
        size, align, *_ = extent(alias, unit.types.__getitem__, target)
        yield f"{type.key}: {size} bytes, aligned to {align}"
        for name, field, bit in members(definition, unit.types.__getitem__, target):
            bits = "" if field.bits is None else f" : {target.pick(field.bits)}, from bit {bit % 8}"
            yield f"{bit // 8:6}  {c_declaration(field.type, name)}{bits}"


def linker_symbols(model: Model, subject: Subject) -> Rows:
    """Return each symbol with its releases, and with the extra defines that the header needs to declare it."""
    return [
        (model.api.span(flags.releases), f"{link_name}, declared with {flags.value}" if flags.value else link_name)
        for link_name in subject.symbols
        for flags in needed_defines(model.api, link_name)
    ]


def origins(model: Model, subject: Subject) -> Rows:
    """Return the header that declares a type, and the library that owns the header."""
    rows = []
    for key in subject.types:
        for variant in model.origins.get(key, ()):
            origin = variant.value
            text = f"{origin.header}, of {origin.library}" if origin.library else origin.header
            rows.append((model.api.span(variant.releases), text))
    return list(dict.fromkeys(rows))
