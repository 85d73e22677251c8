"""Builds the members of `struct <lib>_library`, one for each C name, and the rows that the loader fills them from."""

from typing import NamedTuple

from gpu_bindgen.backends.shared.c_guards import Section, widest_first
from gpu_bindgen.backends.shared.c_standalone import CPP_KEYWORDS, Speller
from gpu_bindgen.backends.shared.masks import Masks
from gpu_bindgen.ir import Address, Pointer, Symbol, Variable
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Api, Variant, Variants, regroup, releases_of
from gpu_bindgen.model.identifiers import escape
from gpu_bindgen.model.loading import availability_mask
from gpu_bindgen.model.resolve import Model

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
        member = "0" if self.member in (self.symbol, "") else f'"{self.member}"'
        present = "0" if self.present == self.calls else f'"{self.present}"'
        return f'{{"{self.symbol}", "{self.calls}", "{self.forms}", {member}, {present}}}'


class Table(NamedTuple):
    members: list[Section[str]]
    rows: list[Row]  # the rows of any one release are in the order of its members


def member_names(api: Api) -> dict[str, str]:
    return escape([*api.names, *api.addresses], {*_OWN_MEMBERS, *CPP_KEYWORDS})


def table(model: Model) -> Table:
    api = model.api
    speller = model.derive(Speller)
    members = member_names(api)
    declared = {name: _declarations(name, member, speller) for name, member in members.items()}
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
        for meaning in _meanings(name, api)
    ]
    named = {row.symbol for row in rows}
    rows += [
        Row(link_name, calls[link_name], forms[link_name], "", availability_mask(api, ()))
        for link_name in calls
        if link_name not in named
    ]
    return Table(speller.guards.in_order(variant for name in order for variant in declared[name]), rows)


def _meanings(name: str, api: Api) -> Variants[str]:
    """Return the symbols whose address the member for `name` holds, by release."""
    addresses = regroup(api.addresses.get(name, ()), lambda address, _: address.symbol)
    return (*api.names.get(name, ()), *addresses)


def _declarations(name: str, member: str, speller: Speller) -> Variants[str]:
    def declaration(symbol: Symbol | Address, release: Release) -> str:
        if isinstance(symbol, Address):
            return speller.declaration(symbol.type, release, member)
        pointer = Pointer(symbol.type, const=isinstance(symbol, Variable) and symbol.const)
        return speller.declaration(pointer, release, member)

    api = speller.model.api
    meant: list[Variant[Symbol | Address]] = []
    for meaning in api.names.get(name, ()):
        for variant in api.symbols[meaning.value]:
            if releases := tuple(release for release in variant.releases if release in meaning.releases):
                meant.append(Variant(variant.value, releases))
    meant += (Variant(each.value, each.releases) for each in api.addresses.get(name, ()))
    return regroup(tuple(meant), declaration)
