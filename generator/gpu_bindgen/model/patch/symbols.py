"""Patches to which symbols a release has."""

from gpu_bindgen.errors import nearest
from gpu_bindgen.ir import Symbol, Unit
from gpu_bindgen.ir.fingerprints import Fingerprints
from gpu_bindgen.model.patch.draft import Draft, Misfit
from gpu_bindgen.specs.patches import Absent, Misdated, Omitted


def remove(patch: Absent, draft: Draft) -> None:
    """A name that matches nothing is found by `model.stale`, which can tell without reading other releases."""
    if patch.only_derived and not draft.context.is_derived:
        return
    unit = draft.unit
    label = unit.names.get(patch.name) or draft.declared.names.get(patch.name, patch.name)
    if not patch.only_derived and (patch.name in unit.names or patch.name in draft.declared.names):
        unit.unbound[patch.name] = patch.reason
    if unit.symbols.pop(label, None) is None:
        return
    for name in _names_of(label, unit):
        del unit.names[name]
        unit.forwarders.pop(name, None)
    for name in [name for name, address in unit.addresses.items() if address.symbol == label]:
        del unit.addresses[name]
    draft.note(patch, label, "absent")


def declare(patch: Omitted, draft: Draft) -> None:
    donor = draft.read_declaration(patch.declaration, patch.declaration)
    ((label, symbol),) = donor.symbols.items()
    existing = draft.unit.symbols.get(label)
    if existing is None or label not in draft.declared.symbols:  # the later of two patches wins
        _add(label, donor, draft)
        draft.note(patch, label, "declared")
    elif not _is_same_call(existing, draft.unit, symbol, donor):
        hint = "narrow `releases`, or patch its `parameters` or `results`"
        raise Misfit(f"{label} is already declared, with another type", hint)


def _is_same_call(one: Symbol, its_unit: Unit, other: Symbol, other_unit: Unit) -> bool:
    fingerprints = Fingerprints()
    return fingerprints.of(one.type, its_unit) == fingerprints.of(other.type, other_unit)


def borrow(patch: Misdated, draft: Draft) -> None:
    known = draft.context.known
    if patch.source not in known:
        hint = f"known: {', '.join(map(str, known))}"
        raise Misfit(f"there is no release {patch.source} to take {patch.name} from", hint)
    if draft.unit.names.get(patch.name, patch.name) in draft.unit.symbols:
        return
    donor = draft.context.declared(patch.source)
    label = donor.names.get(patch.name, patch.name)
    if label not in donor.symbols:
        hint = nearest(patch.name, [*donor.names, *donor.symbols]) or "give a release whose headers declare it"
        raise Misfit(f"{patch.name} cannot be taken from {patch.source}, which has no such symbol", hint)
    if label not in draft.unit.symbols:
        own_types = set(draft.unit.types)
        _add(label, donor, draft)
        for key in draft.unit.types:
            if key not in own_types and not draft.context.reader().defines(key):
                draft.unit.borrowed[key] = patch.source
        draft.note(patch, label, f"declared as in {patch.source}")


def _add(label: str, donor: Unit, draft: Draft) -> None:
    unit = draft.unit
    if label in unit.types or label in unit.constants:
        raise Misfit(f"{label} is already a type or a constant", "narrow `releases`, or correct the name")
    draft.adopt_types(donor.symbols[label], donor)
    unit.symbols[label] = donor.symbols[label]
    for name in (*_names_of(label, donor), label):
        if name not in unit.constants and name not in unit.types:
            unit.names.setdefault(name, label)
            unit.unbound.pop(name, None)
    if label in donor.views:
        unit.views[label] = donor.views[label]
    if label in donor.docs:
        unit.docs[label] = donor.docs[label]


def _names_of(label: str, unit: Unit) -> list[str]:
    return [name for name, meaning in unit.names.items() if meaning == label]
