"""The tables about structs' fields. `templates/python/_fields.py` reads them."""

from gpu_bindgen import ir
from gpu_bindgen.backends.python.source import without_defaults
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variants, merge
from gpu_bindgen.model.categories import category
from gpu_bindgen.model.contracts.checks import FieldCheck
from gpu_bindgen.model.contracts.extents import Computed, Extent, OfField
from gpu_bindgen.model.contracts.fields import FieldContract, members_of
from gpu_bindgen.model.resolve import Model

Facts = dict[str, object]


def pointers(model: Model) -> dict[str, Variants[dict[str, Facts]]]:
    by_release: dict[Release, dict[str, dict[str, Facts]]] = {release: {} for release in model.api.releases}
    for key, segments in model.types.items():
        for segment in segments:
            if not isinstance(segment.value, ir.Record):
                continue
            unit = model.api.units[segment.releases[-1]]
            writes = _declared_writes(key, unit)
            for release in segment.releases:
                if facts := _record_facts(writes, model.contracts(release).fields.get(key, {})):
                    by_release[release][key] = facts
    return merge(by_release)


def _declared_writes(key: str, unit: ir.Unit) -> dict[str, bool]:
    """Of each field that points to the caller's memory: whether its type lets the library write there."""
    writes = {}
    for name, field in members_of(ir.Named(key), unit).items():
        pointer = unit.canonical(field.type)
        if isinstance(pointer, ir.Pointer) and category(pointer.to, unit) not in ("opaque", "function"):
            writes[name] = not pointer.const
    return writes


def _record_facts(declared_writes: dict[str, bool], contracts: dict[str, FieldContract]) -> dict[str, Facts]:
    facts: dict[str, Facts] = {name: {"writes": False} for name, writes in declared_writes.items() if not writes}
    for name, contract in contracts.items():
        stated = {
            "rank": None if contract.rank == "bytes" else contract.rank,
            "memory": contract.memory,
            "pitched": contract.pitched,
            "length": _extent(contract.length),
            "filled": _extent(contract.filled),
        }
        row = without_defaults(stated, pitched=True)
        if contract.writes is not None or name in declared_writes:
            row["writes"] = declared_writes[name] if contract.writes is None else contract.writes
        if row and "." not in name:
            facts[name] = row
    return facts


def checks(model: Model) -> dict[str, Variants[tuple[Facts, ...]]]:
    def rows_in(release: Release) -> dict[str, tuple[Facts, ...]]:
        types = model.api.units[release].types
        of = model.contracts(release).checks.of
        rows = {key: of(key) for key, definition in types.items() if isinstance(definition, ir.Record)}
        return {key: tuple(map(_check_facts, checks)) for key, checks in rows.items() if checks}

    return merge({release: rows_in(release) for release in model.api.releases})


def _check_facts(check: FieldCheck) -> Facts:
    facts = {
        "path": ".".join(check.path),
        "when": _extent(check.when),
        "length": _extent(check.length),
        "size": _extent(check.size),
        "writes": check.writes,
        "required": check.required,
        "fillable": check.fillable,
        "filled": _extent(check.filled),
        "room": _extent(check.capacity),
    }
    return without_defaults(facts, when=1)


def _extent(extent: Extent | None) -> object:
    match extent:
        case OfField(fields):
            return ".".join(fields)
        case Computed(operator, left, right):
            return (operator, _extent(left), _extent(right))
    return extent
