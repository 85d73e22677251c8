"""Declares a library's types and constants under the vendor's names, for C that includes no vendor header.

`templates/shared/standalone.h.j2` renders a `Standalone`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from gpu_bindgen.backends.shared.c_constants import enumerator_value, macro_value
from gpu_bindgen.backends.shared.c_guards import ReleaseGuards, Releases, Section
from gpu_bindgen.backends.shared.c_order import TypeVariant, declaration_order
from gpu_bindgen.backends.shared.c_types import CBody, CTypedef, CWriter, c_number, optional_number
from gpu_bindgen.ir import Array, Definition, Enum, Named, Pointer, Record, Signature, Type, Typedef, bare_name
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import TARGETS, per_target
from gpu_bindgen.model.api import Variant, Variants, regroup, releases_of
from gpu_bindgen.model.identifiers import identifiers
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.standalone import STDIO_FILE, standalone
from gpu_bindgen.specs.globs import Globs

_USUAL_ENUM_SIZE = 4
_ONLY_IN_CPP = """
    and and_eq bitand bitor catch class co_await co_return co_yield compl concept const_cast consteval constinit
    decltype delete dynamic_cast explicit export friend mutable namespace new noexcept not not_eq operator or or_eq
    private protected public reinterpret_cast requires static_cast template this throw try typeid typename using
    virtual xor xor_eq
"""
CPP_KEYWORDS = frozenset(_ONLY_IN_CPP.split())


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
    size: str
    align: str
    offsets: list[str]  # a test for each member


class Macro(NamedTuple):
    name: str
    value: str
    is_counter: bool  # such as a version, which a sibling library's header may have defined for another release


Defined = DefinedEnum | DefinedRecord | CTypedef


@dataclass(frozen=True)
class Standalone:
    macro: str  # the name of the macro that chooses the release
    needs_stdio: bool
    forwards: list[Section[str]]
    definitions: list[Section[Defined]]
    macros: list[Section[Macro]]


class Speller:
    """Spells the types of `self.model`, the standalone form of a model, in C. Get it with `model.derive(Speller)`."""

    def __init__(self, model: Model) -> None:
        self.model = model.derive(standalone)
        self.guards = ReleaseGuards(model.api)
        self._identifiers = identifiers(self.model.api)
        self._tags = {bare_name(key) for key in self.model.api.types if " " in key}
        self.writer = CWriter(self.model, self._renamed, member_name=_field_name)

    def declaration(self, type: Type, release: Release, name: str = "", is_const: bool = False) -> str:
        return self.writer.declarator(self._renamed(type, release), name, "const " if is_const else "")

    def tag(self, key: str) -> str:
        """Return the tag of a record or enum. One that has none in C gets one, so that it can be forward-declared."""
        if " " in key and "." not in key:
            return bare_name(key)
        return key if "." not in key and key not in self._tags else f"bindgen_{self._identifiers[key]}"

    def _renamed(self, type: Type, release: Release) -> Type:
        match type:
            case Named(key) if "." in key:
                definition = self.model.api.units[release].types[key]
                return Named(f"{definition.kind if isinstance(definition, Record) else 'enum'} {self.tag(key)}")
            case Pointer(to):
                return replace(type, to=self._renamed(to, release))
            case Array(of):
                return replace(type, of=self._renamed(of, release))
            case Signature(result, params, variadic):
                renamed = tuple(self._renamed(param, release) for param in params)
                return Signature(self._renamed(result, release), renamed, variadic)
        return type


def _field_name(name: str) -> str:
    return f"BINDGEN_NO_KEYWORD({name})" if name in CPP_KEYWORDS else name


def declarations(model: Model) -> Standalone:
    """Return the C declarations of a library's types and constants. Call it as `model.derive(declarations)`."""
    speller = model.derive(Speller)
    guards = speller.guards
    return Standalone(
        macro=guards.macro,
        needs_stdio=_is_from_stdio(STDIO_FILE, speller.model),
        forwards=guards.gathered(_forwards(speller)),
        definitions=guards.in_order(_Definer(speller).definitions()),
        macros=guards.gathered(_macros(speller)),
    )


def _is_from_stdio(key: str, model: Model) -> bool:
    headers = (unit.headers.get(key) for unit in model.api.units.values() if key in unit.types)
    return key == STDIO_FILE and any(header and header.is_system for header in headers)


def _forwards(speller: Speller) -> Iterator[Variant[str]]:
    for key, variants in speller.model.api.types.items():
        if "." not in key and not _is_from_stdio(key, speller.model):
            spelled = regroup(variants, partial(_forward, key, speller.tag(key)))
            yield from (variant for variant in spelled if variant.value)


def _forward(key: str, tag: str, definition: Definition, release: Release) -> str:
    if not isinstance(definition, Record):
        return ""
    return f"{key};" if " " in key else f"typedef {definition.kind} {tag} {key};"


def _macros(speller: Speller) -> Iterator[Variant[Macro]]:
    counters = Globs(speller.model.api.spec.counters)
    for name, variants in speller.model.api.constants.items():
        for variant in variants:
            if variant.value.enum is None:
                value = macro_value(variant.value, partial(speller.declaration, release=variant.releases[-1]))
                yield Variant(Macro(name, value, counters.match(name)), variant.releases)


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
        self._defined = {key: self._variants(key) for key in self._model.types}
        self._by_name = {f"{key}/{index}": each for key, all in self._defined.items() for index, each in enumerate(all)}

    def definitions(self) -> list[Variant[Defined]]:
        """Return every type's definition, each after all the types that it needs in any of its releases."""
        inlined = _anonymous_members(self._model)
        variants = [each for key in self._defined for each in self._overlapping(key, self._model.api.releases)]
        order = declaration_order(variants, lambda key, user: self._overlapping(key, self._by_name[user.name].releases))
        found = []
        for variant in order.definitions:
            defined = self._by_name[variant.name]
            if defined.value is not None and variant.name.rpartition("/")[0] not in inlined:
                found.append(Variant(defined.value, defined.releases))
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
            guard=f"BINDGEN_HAS_{tag}",
            tag=tag if has_tag else None,
            typedef=None if has_tag else key,
            members=self._speller.guards.gathered(members, releases),
            size=None if size == _USUAL_ENUM_SIZE else c_number(size),
            is_packed=TARGETS[0].pick(size) < _USUAL_ENUM_SIZE,
        )

    def _record(self, key: str, record: Record, release: Release) -> DefinedRecord:
        unit = self._model.api.units[release]
        places = zip(*(unit.members(record, target) for target in TARGETS), strict=True)
        offsets = [
            f"BINDGEN_AT({_field_name(members[0].name)}, {c_number(per_target(bit // 8 for _, _, bit in members))})"
            for members in places
            if members[0].field.bits is None
        ]
        tag = self._speller.tag(key)
        return DefinedRecord(
            guard=f"BINDGEN_HAS_{tag}",
            body=self._speller.writer.body(record, release, tag),
            size=c_number(per_target(layout.size for layout in record.layouts)),
            align=c_number(per_target(layout.align for layout in record.layouts)),
            offsets=offsets,
        )
