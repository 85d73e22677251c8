"""The resolve stage, which works out once every fact that outputs need beyond the declarations."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from gpu_bindgen.ir import Braces, Constant, Definition, Function, Named, Record, Symbol, Type, Unit
from gpu_bindgen.ir.compatible import Compatibility
from gpu_bindgen.ir.fingerprints import Fingerprints
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model import segments
from gpu_bindgen.model.api import Api, Variant, Variants, group, in_release, merge, regroup, releases_of
from gpu_bindgen.model.binary import binary_fields
from gpu_bindgen.model.contracts.kinds import Contract
from gpu_bindgen.model.contracts.needs import hidden_types
from gpu_bindgen.model.contracts.releases import ContractResolver, Contracts
from gpu_bindgen.model.contracts.values import Field, fields_of
from gpu_bindgen.model.flags import check_flags, flags_of, named_by
from gpu_bindgen.model.origins import TypeOrigin, type_origins
from gpu_bindgen.model.probes import call_of
from gpu_bindgen.model.select import Needs, select, widen
from gpu_bindgen.model.status import Status, explainers, find_status
from gpu_bindgen.model.version_words import VersionWord, version_words
from gpu_bindgen.specs.facts import TypeFacts
from gpu_bindgen.specs.globs import Globs
from gpu_bindgen.specs.overrides import Overrides
from gpu_bindgen.specs.style import Style
from gpu_bindgen.specs.symbol_list import Wanted

T = TypeVar("T")


class Model:
    """A library as the back ends see it: its declarations in `api`, and the facts derived from them."""

    def __init__(self, api: Api, whole: "Model | None" = None, named: Sequence[str] = ()) -> None:
        self.api = api
        self.whole: Model = whole or self
        """The model of the whole library. Facts and names are decided there, so that no selection changes them."""
        self.named = named
        """The names and globs that the user selected."""
        self._fingerprints = Fingerprints()
        self._compatibilities: dict[tuple[Unit, Unit], Compatibility] = {}
        self._derived: dict[Callable[[Model], Any], Any] = {}

    def derive(self, analysis: Callable[["Model"], T]) -> T:
        """Return `analysis(self)`, computing it only once however many back ends ask for it."""
        if analysis not in self._derived:
            self._derived[analysis] = analysis(self)
        result: T = self._derived[analysis]
        return result

    # The `Api`'s tables, cut into segments. Within a segment, an item and every type that it refers to are unchanged.

    @cached_property
    def types(self) -> dict[str, Variants[Definition]]:
        return {key: segments.cut(variants, self._type_changes) for key, variants in self.api.types.items()}

    @cached_property
    def constants(self) -> dict[str, Variants[Constant]]:
        return {name: segments.cut(variants, self._type_changes) for name, variants in self.api.constants.items()}

    @cached_property
    def aggregates(self) -> dict[str, Variants[Constant]]:
        """The segments of `constants` that are structs, unions or arrays."""
        return {
            name: tuple(segment for segment in self.constants[name] if segment.value.is_aggregate)
            for name, variants in self.api.constants.items()
            if any(variant.value.is_aggregate for variant in variants)
        }

    def forms_of_constant(self, name: str) -> Variants[Any]:
        """Group a constant's releases by its value. An aggregate also changes with the layout of its type."""
        if name in self.aggregates:
            return self.constants[name]
        return regroup(self.api.constants[name], lambda constant, _: constant.value)

    @cached_property
    def symbols(self) -> dict[str, Variants[Symbol]]:
        return {
            link_name: segments.cut(variants, self._type_changes) for link_name, variants in self.api.symbols.items()
        }

    @cached_property
    def _type_changes(self) -> segments.Changes:
        return segments.type_changes(self.api)

    # ABIs. Each variant has the releases between which compiled code sees no difference, even through pointers. Each
    # value is an opaque id; equal ids mean the same ABI.

    def abis_of_type(self, key: str) -> Variants[int]:
        return self._abis(tuple(Variant(Named(key), segment.releases) for segment in self.types[key]))

    def abis_of_symbol(self, link_name: str) -> Variants[int]:
        return self._abis(tuple(Variant(segment.value.type, segment.releases) for segment in self.symbols[link_name]))

    def abis_of_name(self, name: str) -> Variants[int]:
        """Return the ABIs of a C name, following it to whichever symbol it resolves to in each release.

        A parameter that becomes another enum starts a new one, since the caller's numbers then mean something else.
        """
        types = []
        for meaning in self.api.names[name]:
            for segment in self.symbols[meaning.value]:
                if releases := tuple(release for release in segment.releases if release in meaning.releases):
                    types.append(Variant(segment.value.type, releases))
        if len(types) == 1:
            return self._abis(tuple(types))
        ids: dict[tuple[int, int], int] = {}
        abis: list[Variant[int]] = []
        switches = 0
        before: tuple[int, Type, Unit] | None = None
        for each in sorted(types, key=lambda each: each.releases):
            unit = self.api.units[each.releases[-1]]
            fingerprint = self._fingerprints.of(each.value, unit)
            if before and before[0] == fingerprint:
                switches += not self.compatibility(before[2], unit).holds(before[1], each.value)
            before = (fingerprint, each.value, unit)
            abis.append(Variant(ids.setdefault((fingerprint, switches), len(ids)), each.releases))
        return regroup(tuple(abis), lambda abi, _: abi)

    def compatibility(self, old: Unit, new: Unit) -> Compatibility:
        """Return the comparison of two releases' types by which loaders serve or refuse a call."""
        if (old, new) not in self._compatibilities:
            self._compatibilities[old, new] = Compatibility(old, new, Globs(self.api.spec.self_sized).match)
        return self._compatibilities[old, new]

    def _abis(self, types: Variants[Type]) -> Variants[int]:
        if len(types) == 1:
            return (Variant(0, releases_of(types)),)
        return regroup(types, lambda type, release: self._fingerprints.of(type, self.api.units[release]))

    # Statuses.

    @cached_property
    def statuses(self) -> Variants[Status | None]:
        """The status type in each release. It is None if there is none, or if no selected symbol uses it."""
        return group((release, self.status(release)) for release in self.api.releases)

    def returns_status(self, function: Function, release: Release) -> bool:
        status = self.whole._statuses[release]
        return status is not None and status.is_result_of(function, self.whole.api.units[release])

    @cached_property
    def _statuses(self) -> Mapping[Release, Status | None]:
        return {release: find_status(self.api.spec, unit) for release, unit in self.api.units.items()}

    def status(self, release: Release) -> Status | None:
        status = self.whole._statuses[release]
        if status is None or (status.enum or status.declared.key) not in self.api.units[release].types:
            return None
        return status

    @cached_property
    def origins(self) -> dict[str, Variants[TypeOrigin]]:
        """The header and library that each type comes from, by key."""
        return self.api.merge(lambda unit: type_origins(unit, self.api))

    # What the overrides say about each release.

    def style(self, release: Release) -> Style:
        return self.whole._styles[release]

    def contracts(self, release: Release) -> Contracts:
        """Return the contracts of the whole library in one release, whatever symbols were selected."""
        return self.whole._contracts[release]

    def hidden_types(self, contract: Contract, release: Release) -> Iterator[str]:
        """Yield the keys of the types that a call uses although its declaration does not name them."""
        return hidden_types(contract, self.whole.api.units[release], self.contracts(release).attributes)

    def type_facts(self, release: Release) -> dict[str, TypeFacts]:
        """Return what the overrides say about each type, by the name of its typedef or tag."""
        facts: dict[str, TypeFacts] = {}
        for entry in self.whole._overrides[release].types:
            facts.setdefault(entry.name, {}).update(entry.facts)
        return facts

    def own_names(self, release: Release) -> set[str]:
        """Return the symbols that must not share a Pythonic name with an older version."""
        return {entry.name for entry in self.whole._overrides[release].own_name}

    @cached_property
    def _overrides(self) -> Mapping[Release, Overrides]:
        return {release: self.api.overrides.for_release(release) for release in self.api.releases}

    @cached_property
    def _styles(self) -> Mapping[Release, Style]:
        """The naming style of each release. Releases with equal styles share one object."""
        styles = group((release, overrides.style()) for release, overrides in self._overrides.items())
        return {release: variant.value for variant in styles for release in variant.releases}

    @cached_property
    def _contracts(self) -> Mapping[Release, Contracts]:
        resolver = ContractResolver(self.api, self.symbols)
        return {
            release: resolver.resolve(release, overrides, self._styles[release], self._statuses[release])
            for release, overrides in self._overrides.items()
        }

    # Facts that follow from the library's conventions.

    def per_thread_variant(self, link_name: str, release: Release) -> str | None:
        """Return the symbol that makes the same call on the per-thread default stream, or None."""
        return self.whole._per_thread_variants[release].get(link_name)

    @cached_property
    def per_thread_variants(self) -> dict[str, Variants[str]]:
        """The per-thread variant of each selected symbol that has one, by link name."""

        def variants_in(release: Release) -> dict[str, str]:
            selected = self.api.units[release].symbols
            variants = self.whole._per_thread_variants[release]
            return {link_name: variant for link_name, variant in variants.items() if link_name in selected}

        return merge({release: variants_in(release) for release in self.api.releases})

    @cached_property
    def _per_thread_variants(self) -> Mapping[Release, Mapping[str, str]]:
        def variants_in(release: Release) -> dict[str, str]:
            symbols = self.api.units[release].symbols
            suffixes = self.style(release).per_thread_suffixes
            return {
                link_name: link_name + suffix
                for suffix in suffixes
                for link_name in symbols
                if link_name + suffix in symbols
            }

        return {release: variants_in(release) for release in self.api.releases}

    @cached_property
    def binary_fields(self) -> dict[str, Variants[tuple[str, ...]]]:
        """The names of the `char` arrays that hold bytes rather than text, by record key."""

        def fields_in(release: Release) -> dict[str, tuple[str, ...]]:
            by_name = Globs(self.style(release).binary_fields)
            return binary_fields(self.api.units[release], by_name, self.contracts(release).fields)

        return merge({release: fields_in(release) for release in self.api.releases})

    @cached_property
    def fields(self) -> dict[str, Variants[tuple[Field, ...]]]:
        """The fields of each struct and union, with their kinds, by key."""
        binary = {release: in_release(self.binary_fields, release) for release in self.api.releases}
        fields: dict[str, Variants[tuple[Field, ...]]] = {}
        for key, segment in ((key, segment) for key, variants in self.types.items() for segment in variants):
            if isinstance(segment.value, Record) and not segment.value.opaque:
                stated = (
                    (r, (self.contracts(r).fields.get(key, {}), binary[r].get(key, ()))) for r in segment.releases
                )
                for variant in group(stated):
                    found = fields_of(key, self.api.units[variant.releases[-1]], *variant.value)
                    fields[key] = (*fields.get(key, ()), Variant(found, variant.releases))
        return fields

    @cached_property
    def defaults(self) -> dict[str, Variants[Braces]]:
        """What new structs start as, by record key."""

        def selected_in(release: Release) -> dict[str, Braces]:
            types = self.api.units[release].types
            return {key: values for key, values in self.api.defaults.get(release, {}).items() if key in types}

        return merge({release: selected_in(release) for release in self.api.releases})

    @cached_property
    def version_words(self) -> dict[str, Variants[VersionWord]]:
        """The version field of each struct that has one, and its value, by record key."""

        def words_in(release: Release) -> dict[str, VersionWord]:
            unit = self.whole.api.units[release]
            words = version_words(unit, self.style(release).version_field, self.type_facts(release))
            return {key: word for key, word in words.items() if key in self.api.units[release].types}

        return merge({release: words_in(release) for release in self.api.releases})


def resolve(api: Api, wanted: Sequence[Wanted] | None = None) -> Model:
    """Build the model of a library, or of its `wanted` part. Raise `InputError` if an override does not fit."""
    whole = Model(api)
    for release in api.releases:
        whole.contracts(release)
        explainers(api.spec, api.units[release])
    if probe := api.spec.loader.probe:
        for query in filter(None, (probe, probe.fallback)):
            call_of(query, api)
    check_flags(api)
    return _part_of(whole, wanted) if wanted else whole


def with_probe(model: Model) -> Model:
    """Return a selection with the functions added that a loader calls to learn the library's release."""
    probe = model.api.spec.loader.probe
    if probe is None or model is model.whole:
        return model
    names = [*model.named, probe.symbol, *probe.between]
    names += [call.symbol for call in (probe.fallback, probe.light_start) if call]
    return _part_of(model.whole, [Wanted(name) for name in names])


def _part_of(whole: Model, wanted: Sequence[Wanted]) -> Model:
    api = whole.api
    part = select(api, wanted)
    part = widen(part, api, {release: _needs_of(unit.symbols, whole, release) for release, unit in part.units.items()})
    part = widen(part, api, {release: _constants_of(unit, whole, release) for release, unit in part.units.items()})
    return Model(part, whole, [entry.pattern for entry in wanted])


def _needs_of(symbols: Collection[str], whole: Model, release: Release) -> Needs:
    """Return the types that the selected symbols' contracts need beyond those in their declarations."""
    types: set[str] = set()
    for symbol, calls in whole.contracts(release).functions.items():
        if symbol in symbols:
            types.update(whole.hidden_types(calls.main, release))
    return Needs(set(), types)


def _constants_of(part: Unit, whole: Model, release: Release) -> Needs:
    """Return the constants that go with the selected symbols and types: flags, version words, initializers."""
    flags = flags_of(part.symbols, part.types, whole.api.overrides.for_release(release))
    constants, enums = named_by(flags, whole.api.units[release])
    words = in_release(whole.version_words, release)
    constants |= {word.constant for key, word in words.items() if key in part.types}
    unit = whole.api.units[release]
    initializers = ((name, unit.canonical(each.type)) for name, each in unit.constants.items() if each.is_initializer)
    constants |= {name for name, type in initializers if isinstance(type, Named) and type.key in part.types}
    return Needs(set(), enums, constants)
