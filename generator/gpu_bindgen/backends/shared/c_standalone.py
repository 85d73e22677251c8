"""Declares a library's types and constants under the vendor's names, for C that includes no vendor header.

`templates/shared/standalone.h.j2` renders a `Standalone`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from gpu_bindgen.backends.shared.c_constants import enumerator_value
from gpu_bindgen.backends.shared.c_guards import Releases, Section
from gpu_bindgen.backends.shared.c_macros import Macro, macros
from gpu_bindgen.backends.shared.c_order import TypeVariant, declaration_order
from gpu_bindgen.backends.shared.c_speller import Speller, field_name
from gpu_bindgen.backends.shared.c_types import CBody, CTypedef, c_number, optional_number
from gpu_bindgen.backends.shared.c_vendor import VendorGuards, VendorRelease, gathered, sections, vendor_release
from gpu_bindgen.ir import Definition, Enum, Named, Record, Typedef, bare_name
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import TARGETS, per_target
from gpu_bindgen.ir.walk import contained
from gpu_bindgen.model.api import Variant, Variants, regroup, releases_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.standalone import STDIO_FILE

_USUAL_ENUM_SIZE = 4


class DefinedEnum(NamedTuple):
    guard: str  # an include guard, since another library's header may define the enum too
    tag: str | None
    typedef: str | None  # its only name, if it has no tag
    members: list[Section[str]]
    size: str | None  # None for the usual four bytes
    is_packed: bool


class DefinedRecord(NamedTuple):
    guard: str
    body: CBody


class Layout(NamedTuple):
    """What is asserted of a record, whether our definition is in force or the vendor's."""

    type: str
    size: str
    align: str
    offsets: list[str]  # a test for each member


Defined = DefinedEnum | DefinedRecord | CTypedef


@dataclass(frozen=True)
class Standalone:
    macro: str  # the name of the macro that chooses the release
    vendor: VendorRelease | None
    needs_stdio: bool
    forwards: list[Section[str]]
    definitions: list[Section[Defined]]
    layouts: list[Section[Layout]]
    macros: list[Section[Macro]]


def declarations(model: Model) -> Standalone:
    """Return the C declarations of a library's types and constants. Call it as `model.derive(declarations)`."""
    speller = model.derive(Speller)
    guards = VendorGuards(model.whole.api, speller.guards)
    definitions = _Definer(speller).definitions()
    return Standalone(
        macro=speller.guards.macro,
        vendor=vendor_release(model.whole.api),
        needs_stdio=_is_from_stdio(STDIO_FILE, speller.model),
        forwards=gathered(_forwards(speller, guards)),
        definitions=sections((guards.of_type(key, each.releases), each.value) for key, each in definitions),
        layouts=gathered(_layouts(speller, guards)),
        macros=_macro_sections(speller, guards),
    )


def _macro_sections(speller: Speller, guards: VendorGuards) -> list[Section[Macro]]:
    """Group the macros by condition. A constant that is also an include guard comes last, as the conditions test it."""
    tested = {header.guard for unit in speller.model.whole.api.units.values() for header in unit.files.values()}
    items = [(guards.of_macro(each.value.name, each.releases), each.value) for each in macros(speller)]
    others = gathered(item for item in items if item[1].name not in tested)
    return others + gathered(item for item in items if item[1].name in tested)


def _is_from_stdio(key: str, model: Model) -> bool:
    headers = (unit.headers.get(key) for unit in model.api.units.values() if key in unit.types)
    return key == STDIO_FILE and any(header and header.is_system for header in headers)


def _forwards(speller: Speller, guards: VendorGuards) -> Iterator[tuple[str, str]]:
    """Yield each record's forward declaration, after its condition. Only a typedef can clash with the vendor's."""
    for key, variants in speller.model.api.types.items():
        if "." not in key and not _is_from_stdio(key, speller.model):
            spelled = regroup(variants, partial(_forward, key, speller.tag(key)))
            for each in (variant for variant in spelled if variant.value):
                is_tag = " " in key
                yield (
                    speller.guards.condition(each.releases) if is_tag else guards.of_type(key, each.releases),
                    each.value,
                )


def _forward(key: str, tag: str, definition: Definition, release: Release) -> str:
    if not isinstance(definition, Record):
        return ""
    return f"{key};" if " " in key else f"typedef {definition.kind} {tag} {key};"


def _layouts(speller: Speller, guards: VendorGuards) -> list[tuple[str, Layout]]:
    """Return each record's layout, after its condition.

    The vendor's own definition is checked too, since its header may be of another release. That leaves out another
    library's records, those inside a record, which C++ may not see from outside, those that a patch corrects, and those
    that the spec says vary.
    """
    model = speller.model
    inlined = _anonymous_members(model)
    units = model.api.units.values()
    records = (
        each.value for variants in model.api.types.values() for each in variants if isinstance(each.value, Record)
    )
    only_ours = {key for record in records for key in contained(record)}
    only_ours |= {key for unit in units for key, header in unit.headers.items() if "." in key or not header.is_own}
    for release, unit in model.api.units.items():
        declared = model.whole.api.declared[release].types
        only_ours |= {key for key, each in unit.types.items() if declared.get(key, each) != each}
    varying = {entry.name for entry in model.api.overrides.types if entry.facts.get("varies")}
    only_ours |= {key for key in model.types if bare_name(key) in varying}
    layouts = []
    for key in (key for key in model.types if key not in inlined):
        for each in regroup(model.types[key], partial(_layout, speller, key)):
            if each.value:
                when = (
                    guards.of_type(key, each.releases) if key in only_ours else speller.guards.condition(each.releases)
                )
                layouts.append((when, each.value))
    return layouts


def _layout(speller: Speller, key: str, record: Definition, release: Release) -> Layout | None:
    if not isinstance(record, Record) or record.opaque:
        return None
    unit = speller.model.api.units[release]
    places = zip(*(unit.members(record, target) for target in TARGETS), strict=True)
    offsets = [
        f"BINDGEN_AT({field_name(members[0].name)}, {c_number(per_target(bit // 8 for _, _, bit in members))})"
        for members in places
        if members[0].field.bits is None
    ]
    return Layout(
        type=speller.declaration(Named(key), release),
        size=c_number(per_target(layout.size for layout in record.layouts)),
        align=c_number(per_target(layout.align for layout in record.layouts)),
        offsets=offsets,
    )


def _anonymous_members(model: Model) -> set[str]:
    """Return the keys of the anonymous records, which are written inside their parents and nowhere else."""
    definitions = (variant.value for variants in model.api.types.values() for variant in variants)
    fields = (field for record in definitions if isinstance(record, Record) for field in record.fields)
    keys = (field.type.key for field in fields if isinstance(field.type, Named) and not (field.name or field.bits))
    return {key for key in keys if "." in key}


class _Definer:
    def __init__(self, speller: Speller) -> None:
        self._speller = speller
        self._model = speller.model
        self._enumerators: dict[str | None, list[Variant[str]]] = {}
        for name, constants in self._model.api.constants.items():
            for each in constants:
                if each.value.enum and isinstance(each.value.value, int | tuple):
                    member = Variant(f"{name} = {enumerator_value(each.value.value)}", each.releases)
                    self._enumerators.setdefault(each.value.enum, []).append(member)
        stated = speller.model.api.overrides.types
        self._guards = {entry.name: entry.facts["guard"] for entry in stated if "guard" in entry.facts}
        self._defined = {key: self._variants(key) for key in self._model.types}
        self._by_name = {f"{key}/{index}": each for key, all in self._defined.items() for index, each in enumerate(all)}

    def definitions(self) -> list[tuple[str, Variant[Defined]]]:
        """Return every type's key and definition, each after all the types that it needs in any of its releases."""
        inlined = _anonymous_members(self._model)
        variants = [each for key in self._defined for each in self._overlapping(key, self._model.api.releases)]
        order = declaration_order(variants, lambda key, user: self._overlapping(key, self._by_name[user.name].releases))
        found = []
        for variant in order.definitions:
            key, defined = variant.name.rpartition("/")[0], self._by_name[variant.name]
            if defined.value is not None and key not in inlined:
                found.append((key, Variant(defined.value, defined.releases)))
        return found

    def _overlapping(self, key: str, releases: Releases) -> list[TypeVariant]:
        units = self._model.api.units
        return [
            TypeVariant(f"{key}/{index}", units[variant.releases[-1]].types[key], variant.releases[-1])
            for index, variant in enumerate(self._defined[key])
            if any(release in releases for release in variant.releases)
        ]

    def _variants(self, key: str) -> Variants[Defined | None]:
        """Group a type's releases by its C text, since an anonymous member can change while its parent does not."""
        segments = self._model.types[key]

        def defined(definition: Definition, release: Release) -> Defined | None:
            match definition:
                case Enum():
                    alike = tuple(segment for segment in segments if segment.value == definition)
                    return self._enum(key, definition, releases_of(alike))
                case Typedef(type, const, align):
                    return CTypedef(self._speller.declaration(type, release, key, const), optional_number(align))
                case Record(opaque=False):
                    return self._record(key, definition, release)
            return None

        return regroup(segments, defined)

    def _enum(self, key: str, enum: Enum, releases: Releases) -> DefinedEnum:
        members = []
        for member in self._enumerators.get(key, ()):
            if shared := tuple(release for release in member.releases if release in releases):
                members.append(Variant(member.value, shared))
        tag = self._speller.tag(key)
        if set(releases_of(tuple(members))) != set(releases):  # C has no empty enum
            members.append(Variant(f"bindgen_no_member_of_{tag}", releases))
        size = per_target(target.size(enum.base[target.index]) for target in TARGETS)
        has_tag = not key.isidentifier()
        return DefinedEnum(
            guard=self._guard(tag),
            tag=tag if has_tag else None,
            typedef=None if has_tag else key,
            members=self._speller.guards.gathered(members, releases),
            size=None if size == _USUAL_ENUM_SIZE else c_number(size),
            is_packed=TARGETS[0].pick(size) < _USUAL_ENUM_SIZE,
        )

    def _record(self, key: str, record: Record, release: Release) -> DefinedRecord:
        tag = self._speller.tag(key)
        return DefinedRecord(self._guard(tag), self._speller.writer.body(record, release, tag))

    def _guard(self, tag: str) -> str:
        return self._guards.get(tag, f"BINDGEN_HAS_{tag}")
