"""Functions and variables: their declarations, the list that macros read, and their C names."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...errors import Unbindable
from ...ir import Function, Symbol, Variable
from ...model.abi import Fingerprints
from ...model.api import Api, Variant
from ...releases import Release
from ...targets import TARGETS
from . import text
from .gates import Gates, Releases
from .items import status_type
from .spelling import Names, Speller, abi, arrow, member_names

_IN_MACRO = "$crate::"
_LOADER_FUNCTIONS = ("open", "load", "from_resolver")


@dataclass
class Symbols:
    """Finished lines, by the releases that have them."""

    exports: dict[tuple[Releases, str], list[str]] = field(default_factory=dict)  # also by ABI
    functions: dict[Releases, list[str]] = field(default_factory=dict)
    others: dict[Releases, list[str]] = field(default_factory=dict)  # what Rust can call or read, but not define
    names: dict[Releases, list[str]] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Spelled:
    """A symbol without the names of its parameters, which are no part of its identity."""

    abi: str
    params: tuple[str, ...] | None  # None for a variable
    type: str  # a function's result
    const: bool = False
    status: bool = False


class Collector:
    def __init__(self, api: Api, names: Names, gates: Gates, types_path: str) -> None:
        self.api, self.names, self.gates, self.types_path = api, names, gates, f"{types_path}::"
        self.result = Symbols()
        self.methods = member_names(api.names, _LOADER_FUNCTIONS)
        self.spellers = {release: Speller(unit, names, _IN_MACRO) for release, unit in api.units.items()}
        self.fingerprints = {release: Fingerprints(unit) for release, unit in api.units.items()}
        self.c_names: dict[str, list[tuple[str, Releases]]] = {}
        for name, variants in api.names.items():
            for variant in variants:
                self.c_names.setdefault(variant.value, []).append((name, variant.releases))

    def collect(self) -> Symbols:
        for label, variants in self.api.symbols.items():
            stretches = list(self.gates.stretches(variants))
            history = self._history(stretches)
            for spelled, (symbol, releases) in self._spellings(label, stretches).items():
                self._declare(label, symbol, spelled, releases, history)
        return self.result

    def _history(self, stretches: list[Variant[Symbol]]) -> str:
        """A character for each release: `-` without the symbol, and the same letter where a call is the same."""
        letters: dict[Release, str] = {}
        seen: dict[int, str] = {}
        for stretch in sorted(stretches, key=lambda each: each.releases):
            mark = self.fingerprints[stretch.releases[-1]].of(stretch.value.type) if len(stretches) > 1 else 0
            letters |= dict.fromkeys(stretch.releases, seen.setdefault(mark, chr(ord("a") + len(seen))))
        return text.string("".join([letters.get(release, "-") for release in self.api.releases]))

    def _spellings(self, label: str, stretches: list[Variant[Symbol]]) -> dict[_Spelled, tuple[Symbol, Releases]]:
        found: dict[_Spelled, tuple[Symbol, Releases]] = {}
        for stretch in stretches:
            speller = self.spellers[stretch.releases[-1]]
            try:
                spelled = self._spell(stretch.value, speller)
            except Unbindable as reason:
                speller.notes.append(str(reason))
            else:
                before = found[spelled][1] if spelled in found else ()
                found[spelled] = stretch.value, tuple(sorted(before + stretch.releases))
            if speller.notes:
                self.result.left_out[label] = speller.notes[-1]
                speller.notes.clear()
        return found

    def _spell(self, symbol: Symbol, speller: Speller) -> _Spelled:
        spelled = []
        for target in TARGETS:
            if isinstance(symbol, Variable):
                spelled.append(_Spelled('"system"', None, speller.value(symbol.type, target), symbol.const))
            else:
                params, result = speller.signature(symbol.type, target)
                status = speller.unit.canonical(symbol.type.result) == status_type(self.api, speller)
                spelled.append(_Spelled(abi(symbol.type), tuple(params), result, status=status))
            if "[" not in "".join((spelled[0].type, *(spelled[0].params or ()))):  # only an array's length can differ between targets
                break
        if len(set(spelled)) > 1:
            raise Unbindable("its type has an array whose length depends on the target")
        return spelled[0]

    def _declare(self, label: str, symbol: Symbol, spelled: _Spelled, releases: Releases, history: str) -> None:
        ident, result = self.names.values[label], self.result
        c_names = [(name, some if some == releases else tuple(r for r in some if r in releases)) for name, some in self.c_names.get(label, ())]
        c_names = [(name, some) for name, some in c_names if some]
        for name, some in c_names:
            result.names.setdefault(some, []).append(
                ident if name == label else f"{ident} as {self.names.values[name]}"
            )
        renamed = ident.removeprefix("r#") != label
        head = self._doc(label, [name for name, _ in c_names], releases) + f'    #[link_name = "{label}"]\n' * renamed
        entry, exports = f'"{label}" {history}', result.exports.setdefault((releases, spelled.abi), [])
        if isinstance(symbol, Variable):
            type = spelled.type.replace(_IN_MACRO, self.types_path)
            exports.append(f"{head}    pub static {'' if spelled.const else 'mut '}{ident}: {type};")
            result.others.setdefault(releases, []).append(f"{entry} {ident}: ::core::ptr::NonNull<{spelled.type}>;")
            return
        assert spelled.params is not None
        params = [
            f"{name}: {type}" for name, type in zip(self.names.params(symbol.params), spelled.params, strict=True)
        ]
        params += ["..."] * symbol.type.variadic
        notes = self._deprecations(label, releases)
        head += "".join(self._deprecated(notes, releases)) + "    #[must_use]\n" * spelled.status
        tail = f"){arrow(spelled.type)};".replace(_IN_MACRO, self.types_path)
        exports.append(
            head + text.fill(f"pub fn {ident}(", [p.replace(_IN_MACRO, self.types_path) for p in params], tail, "    ")
        )
        if symbol.type.variadic or renamed:
            pointer = f"unsafe extern {spelled.abi} fn({', '.join(params)}){arrow(spelled.type)}"
            result.others.setdefault(releases, []).append(f"{entry} {ident}: {pointer};")
            return
        declaration = text.fill(f"fn {ident}(", params, f") -> {spelled.type};", " " * 12)
        by_methods: dict[str, list[Release]] = {}
        for release in releases:
            methods = " ".join([self.methods[name] for name, some in c_names if release in some])
            by_methods.setdefault(f"[{methods}] [{'deprecated' * (release in notes)}]", []).append(release)
        for methods, same in by_methods.items():
            kind = "status" if spelled.status else "value"
            result.functions.setdefault(tuple(same), []).append(f"{entry} {kind} {methods}\n{declaration}")

    def _doc(self, label: str, c_names: list[str], releases: Releases) -> str:
        aliases = ", ".join(f"`{name}`" for name in c_names if name != label)
        where = f"{self.api.spec.toolkit or self.api.spec.title} {self.api.span(releases)}"
        comment = text.doc(self.api.docs.get(label, ""), "    ")
        return (
            f"    /// `{label}`{f' ({aliases} in C)' * bool(aliases)}: {where}.\n"
            + "    ///\n" * bool(comment)
            + comment
        )

    def _deprecations(self, label: str, releases: Releases) -> dict[Release, str]:
        functions = ((release, self.api.units[release].symbols[label]) for release in releases)
        return {
            r: each.deprecated for r, each in functions if isinstance(each, Function) and each.deprecated is not None
        }

    def _deprecated(self, notes: dict[Release, str], releases: Releases) -> Iterator[str]:
        for note in dict.fromkeys(notes.values()):
            attribute = f"deprecated(note = {text.string(note)})" if note else "deprecated"
            some = [release for release, each in notes.items() if each == note]
            if len(some) == len(releases):
                yield f"    #[{attribute}]\n"
            else:
                yield self.gates.predicate("#[cfg_attr(", some, f", {attribute})]\n", "    ")
