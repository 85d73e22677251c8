"""What members.rs gives each enum: its members as associated constants, and the type of its number."""

from itertools import groupby
from typing import NamedTuple

from gpu_bindgen.backends.rust.crate import Crate
from gpu_bindgen.backends.rust.gates import Gate, Releases
from gpu_bindgen.ir import Constant, Enum, Named
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.api import Variant, Variants, releases_of

_METHODS = ("name", "number", "result")


class Member(NamedTuple):
    ident: str
    gate: Gate
    rivals: Releases  # in these it has another value
    doc: str


class Members(NamedTuple):
    """Neighbours in the header that the same releases have."""

    module: str  # of constants.rs
    predicate: str
    doc: str
    idents: list[str]


class Enumeration(NamedTuple):
    gate: Gate
    name: str
    numbers: list[str]  # the type of its number, and any wider one that it converts to
    is_status: bool
    members: list[Members]


def enumerations(crate: Crate) -> list[Enumeration]:
    constants_of = _constants_by_enum(crate)
    found: list[Enumeration] = []
    for key, stretches in crate.model.types.items():
        for stretch in stretches:
            if isinstance(stretch.value, Enum) and not crate.lender_of(key):
                statuses = filter(None, map(crate.model.status, stretch.releases))
                enumeration = Enumeration(
                    gate=crate.gates.of(stretch.releases),
                    name=crate.names.types[key],
                    numbers=_numbers(stretch.value),
                    is_status=any(status.enum == key for status in statuses),
                    members=_members(crate, key, stretch.releases, constants_of.get(key, {})),
                )
                found.append(enumeration)
    return found


def _constants_by_enum(crate: Crate) -> dict[str | None, dict[str, Variants[Constant]]]:
    by_enum: dict[str | None, dict[str, Variants[Constant]]] = {}
    for name, stretches in crate.model.constants.items():
        for key in {stretch.value.enum for stretch in stretches}:
            by_enum.setdefault(key, {})[name] = stretches
    return by_enum


def _numbers(enum: Enum) -> list[str]:
    """Linux's type, which holds every member."""
    linux = TARGETS[0]
    sign = "i" if linux.signed(enum.base[0]) else "u"
    return list(dict.fromkeys(f"{sign}{bits}" for bits in (8 * linux.size(enum.base[0]), 64)))


def _members(crate: Crate, key: str, releases: Releases, constants: dict[str, Variants[Constant]]) -> list[Members]:
    """An enum is one type in all its releases, so a member on which two enabled ones disagree is in neither."""

    def is_member(stretch: Variant[Constant]) -> bool:
        return stretch.value.enum == key and stretch.value.type == Named(key) and stretch.releases[0] in releases

    members = []
    for name, stretches in constants.items():
        ident = crate.names.values[name]
        own = tuple(filter(is_member, stretches)) if ident not in _METHODS else ()
        for stretch in own:
            rivals = releases_of(tuple(other for other in own if other is not stretch))
            members.append(Member(ident, crate.gates.of(stretch.releases), rivals, crate.history(stretch, stretches)))
    return [
        Members(gate.module, gate.enabled_without(rivals), doc, [member.ident for member in run])
        for (gate, rivals, doc), run in groupby(members, lambda member: (member.gate, member.rivals, member.doc))
    ]
