"""Builds the members of `struct <lib>_library`, one for each C name, and the rows that the loader fills them from."""

from functools import partial
from typing import NamedTuple

from gpu_bindgen.backends.plan import BadOption
from gpu_bindgen.backends.shared.c_guards import Section, global_names, widest_first
from gpu_bindgen.backends.shared.c_speller import CPP_KEYWORDS, Speller
from gpu_bindgen.backends.shared.masks import Masks
from gpu_bindgen.ir import Address, Function, Pointer, Symbol, Variable
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variant, Variants, regroup, releases_of
from gpu_bindgen.model.first_versions import first_versions, hidden_exports
from gpu_bindgen.model.identifiers import escape
from gpu_bindgen.model.loading import availability_mask
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.specs.globs import Globs

_OWN_MEMBERS = ("release", "built_for", "loaded", "reported", "path", "error")


class Row(NamedTuple):
    """One entry of the loader's table, which says what symbol to store in a member."""

    symbol: str
    calls: str  # the symbol's availability mask
    forms: str  # its letter in each column of `Masks`
    member: str
    present: str  # the availability mask of the releases in which that member is this symbol

    def __str__(self) -> str:
        """Format the row as a C initializer. A zero means the default: the symbol's own name, or its own mask."""
        member = "0" if self.member == self.symbol else f'"{self.member}"'
        present = "0" if self.present == self.calls else f'"{self.present}"'
        return f'{{"{self.symbol}", "{self.calls}", "{self.forms}", {member}, {present}}}'


class Table(NamedTuple):
    members: list[Section[str]]
    rows: list[Row]  # the rows of any one release are in the order of its members


def meanings(model: Model) -> dict[str, Variants[str]]:
    """Return the symbols whose address each member holds, by name and release. Call it as `model.derive(meanings)`."""
    api = model.api
    table = dict(api.names)
    for name, addresses in api.addresses.items():
        table[name] = (*table.get(name, ()), *regroup(addresses, lambda address, _: address.symbol))
    hidden = hidden_exports(api)
    for name, link_name in first_versions(model.whole.api).items():
        if link_name in hidden:
            table[name] = (Variant(link_name, releases_of(api.symbols[link_name])),)
    return table


def unselected_first_versions(model: Model) -> dict[str, str]:
    """Return a reason for each hidden export that has no member although the user listed its linker name."""
    return {
        name: f"{link_name} means a newer symbol; list {name} to get the export of that name too"
        for name, link_name in first_versions(model.whole.api).items()
        if link_name in model.named and name not in model.derive(meanings)
    }


def member_names(model: Model) -> dict[str, str]:
    return escape(model.derive(meanings), {*_OWN_MEMBERS, *CPP_KEYWORDS})


def renamed_by_vendor(model: Model) -> list[str]:
    """Return the members whose names are macros after the vendor's header, in some release or on request."""
    whole = model.whole
    macros = {name for unit in whole.api.units.values() for name in unit.macro_headers}
    macros.update(whole.per_thread_variants, Globs(whole.api.spec.may_be_macros).among(whole.api.symbols))
    return sorted(model.derive(meanings).keys() & macros)


def typedefs(model: Model, pattern: str) -> list[Section[str]]:
    """Return a typedef for the type of each function, named by `pattern`."""
    speller = model.derive(Speller)
    taken = global_names(model.api)
    declared: list[Variant[str]] = []
    for name in model.derive(meanings):
        spelling = pattern.replace("{name}", name)
        if spelling in taken:
            raise BadOption("typedefs", f"the library has taken the name {spelling}", "choose another pattern")
        functions = tuple(each for each in _symbols(name, model) if isinstance(each.value, Function))
        declared += regroup(functions, partial(_typedef, speller, spelling))
    return speller.guards.gathered(declared)


def _typedef(speller: Speller, name: str, function: Symbol | Address, release: Release) -> str:
    return speller.declaration(function.type, release, name)


def table(model: Model) -> Table:
    api = model.api
    speller = model.derive(Speller)
    members = member_names(model)
    declared = {name: _declarations(name, member, model) for name, member in members.items()}
    order = sorted(declared, key=lambda name: [widest_first(variant.releases) for variant in declared[name]])
    calls = {link_name: availability_mask(api, releases_of(variants)) for link_name, variants in api.symbols.items()}
    forms = model.derive(Masks).of_symbol

    rows = [
        Row(
            meaning.value,
            calls[meaning.value],
            forms[meaning.value],
            members[name],
            availability_mask(api, meaning.releases),
        )
        for name in order
        for meaning in model.derive(meanings)[name]
    ]
    return Table(speller.guards.in_order(variant for name in order for variant in declared[name]), rows)


def _declarations(name: str, member: str, model: Model) -> Variants[str]:
    speller = model.derive(Speller)

    def declaration(symbol: Symbol | Address, release: Release) -> str:
        if isinstance(symbol, Address):
            return speller.declaration(symbol.type, release, member)
        pointer = Pointer(symbol.type, const=isinstance(symbol, Variable) and symbol.const)
        return speller.declaration(pointer, release, member)

    return regroup(_symbols(name, model), declaration)


def _symbols(name: str, model: Model) -> Variants[Symbol | Address]:
    """Return what a member points to, with the types that the header declares."""
    api = model.derive(Speller).model.api
    addresses = api.addresses.get(name, ())
    meant: list[Variant[Symbol | Address]] = [Variant(each.value, each.releases) for each in addresses]
    is_address = releases_of(addresses).__contains__
    for meaning in model.derive(meanings)[name]:
        for variant in api.symbols[meaning.value]:
            if releases := tuple(r for r in variant.releases if r in meaning.releases and not is_address(r)):
                meant.append(Variant(variant.value, releases))
    return tuple(meant)
