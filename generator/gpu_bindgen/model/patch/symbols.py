"""Applies the patches that add or remove a symbol."""

from gpu_bindgen.errors import nearest
from gpu_bindgen.ir import Symbol, Unit
from gpu_bindgen.ir.fingerprints import Fingerprints
from gpu_bindgen.model.patch.draft import Draft, PatchError
from gpu_bindgen.specs.patches import Absent, Misdated, Omitted


def remove(patch: Absent, draft: Draft) -> None:
    """Remove a symbol, and every name that leads to it.

    A name that matches nothing is no error here. `model.stale` reports it, and can do so without reading other
    releases.
    """
    if patch.only_derived and not draft.context.is_derived:
        return
    unit = draft.unit
    link_name = unit.names.get(patch.name) or draft.declared.names.get(patch.name, patch.name)
    if not patch.only_derived and (patch.name in unit.names or patch.name in draft.declared.names):
        unit.unbound[patch.name] = patch.reason
    if unit.symbols.pop(link_name, None) is None:
        return
    for name in _names_of(link_name, unit):
        del unit.names[name]
        unit.forwarders.pop(name, None)
    for name in [name for name, address in unit.addresses.items() if address.symbol == link_name]:
        del unit.addresses[name]
    draft.note(patch, link_name, "absent")


def declare(patch: Omitted, draft: Draft) -> None:
    """Add the symbol that the patch declares. If the headers already declare it, the two must have the same ABI."""
    donor = draft.read_declaration(patch.declaration, patch.declaration)
    ((link_name, symbol),) = donor.symbols.items()
    existing = draft.unit.symbols.get(link_name)
    if existing is None or link_name not in draft.declared.symbols:  # the later of two patches wins
        _add(link_name, donor, draft)
        draft.note(patch, link_name, "declared")
    elif not _is_same_call(existing, draft.unit, symbol, donor):
        hint = "narrow `releases`, or patch its `parameters` or `results`"
        raise PatchError(f"{link_name} is already declared, with another type", hint)


def _is_same_call(one: Symbol, its_unit: Unit, other: Symbol, other_unit: Unit) -> bool:
    fingerprints = Fingerprints()
    return fingerprints.of(one.type, its_unit) == fingerprints.of(other.type, other_unit)


def copy_from_release(patch: Misdated, draft: Draft) -> None:
    """Add a symbol that this release's headers lack, with its types, as another release declares it."""
    known = draft.context.known
    if patch.source not in known:
        hint = f"known: {', '.join(map(str, known))}"
        raise PatchError(f"there is no release {patch.source} to take {patch.name} from", hint)
    if draft.unit.names.get(patch.name, patch.name) in draft.unit.symbols:
        return
    donor = draft.context.declared(patch.source)
    link_name = donor.names.get(patch.name, patch.name)
    if link_name not in donor.symbols:
        hint = nearest(patch.name, [*donor.names, *donor.symbols]) or "give a release whose headers declare it"
        raise PatchError(f"{patch.name} cannot be taken from {patch.source}, which has no such symbol", hint)
    if link_name not in draft.unit.symbols:
        own_types = set(draft.unit.types)
        _add(link_name, donor, draft)
        for key in draft.unit.types:
            if key not in own_types and not draft.context.reader().defines(key):
                draft.unit.copied_from[key] = patch.source
        draft.note(patch, link_name, f"declared as in {patch.source}")


def _add(link_name: str, donor: Unit, draft: Draft) -> None:
    unit = draft.unit
    if link_name in unit.types or link_name in unit.constants:
        raise PatchError(f"{link_name} is already a type or a constant", "narrow `releases`, or correct the name")
    draft.adopt_types(donor.symbols[link_name], donor)
    unit.symbols[link_name] = donor.symbols[link_name]
    for name in (*_names_of(link_name, donor), link_name):
        if name not in unit.constants and name not in unit.types:
            unit.names.setdefault(name, link_name)
            unit.unbound.pop(name, None)
    if link_name in donor.configurations:
        unit.configurations[link_name] = donor.configurations[link_name]
    if link_name in donor.docs:
        unit.docs[link_name] = donor.docs[link_name]


def _names_of(link_name: str, unit: Unit) -> list[str]:
    return [name for name, meaning in unit.names.items() if meaning == link_name]
