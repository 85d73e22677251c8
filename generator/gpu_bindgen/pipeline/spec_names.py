"""Checking that each name in a `library.yaml` is one that the headers of some release have."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.ir import Unit, bare_name
from gpu_bindgen.model.defaults import size_fields
from gpu_bindgen.model.probes import fits
from gpu_bindgen.model.version_words import version_words
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.specs import library, schema
from gpu_bindgen.specs.behaviour import functions_named
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.globs import Globs
from gpu_bindgen.specs.library import Spec
from gpu_bindgen.specs.loader import STYLES, by_range
from gpu_bindgen.specs.overrides import Overrides, StyleEntry


def _types(unit: Unit) -> Collection[str]:
    """Return the names of a release's types. One that cannot be bound counts too, and is listed as left out."""
    return {bare_name(key) for key in (*unit.types, *unit.unbound)}


def _typedefs(unit: Unit) -> Collection[str]:
    return unit.types.keys()


def _functions(unit: Unit) -> Collection[str]:
    return {*unit.symbols, *unit.names}


def _symbols(unit: Unit) -> Collection[str]:
    return unit.symbols.keys()


def _constants(unit: Unit) -> Collection[str]:
    return {*unit.constants, *unit.unbound}


def _names(unit: Unit) -> Collection[str]:
    return {*_symbols(unit), *_types(unit), *_constants(unit)}


def _files(unit: Unit) -> Collection[str]:
    return {tail for path in unit.files for tail in _tails(path)}


def _own_files(unit: Unit) -> Collection[str]:
    return {tail for path, header in unit.files.items() if header.is_own for tail in _tails(path)}


def _tails(path: str) -> list[str]:
    """Return each way in which a spec could name a file: its path, without any number of leading folders."""
    parts = path.replace(os.sep, "/").split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


_KINDS: dict[str, Callable[[Unit], Collection[str]]] = {
    "type": _types,
    "typedef": _typedefs,
    "function": _functions,
    "linker symbol": _symbols,
    "constant": _constants,
    "name": _names,
    "header": _files,
    "included header": _own_files,
}


@dataclass(frozen=True)
class Mention:
    """A name in a `library.yaml`, with the kind of thing that it must be the name of."""

    node: Node  # a name or a glob
    kind: str  # a key of `_KINDS`
    probe_style: str = ""

    def is_in(self, unit: Unit) -> bool:
        names = _KINDS[self.kind](unit)
        return self.node.text() in names or any(Globs([self.node.text()]).among(names))

    def error(self, units: Sequence[Unit]) -> InputError:
        name = self.node.text()
        hint = nearest(name, {name for unit in units for name in _KINDS[self.kind](unit)})
        if self.probe_style:
            hint = f"{hint} Or, {self._patch_advice()}" if hint else self._patch_advice()
        return self.node.error(f"{name} matches no {self.kind} in any known release", hint or "correct it or remove it")

    def is_tolerated(self, spec: Spec, units: Sequence[Unit]) -> bool:
        """True for an undeclared probe in a spec whose schema allowed one, unless it looks like a misspelling."""
        if not self.probe_style or spec.stored_schema >= schema.DECLARES_PROBES:
            return False
        style = self.probe_style
        fitting = {name for unit in units for name, symbol in unit.symbols.items() if fits(style, symbol, unit)}
        return not get_close_matches(self.node.text(), fitting, cutoff=0.8)  # a shared prefix alone is no misspelling

    def warning(self) -> str:
        """Return the warning for an undeclared probe that is tolerated."""
        return f"{self.node.where}: no header declares the probe {self.node.text()}; {self._patch_advice()}"

    def _patch_advice(self) -> str:
        parameters = STYLES[self.probe_style].partition("f(")[2]
        patch = f'present: [{{declaration: "int {self.node.text()}({parameters}", reason: no header declares it}}]'
        return f"if the library exports it, declare it in overrides.yaml: `{patch}`"


def mentions(spec: Spec, has_local_headers: bool) -> Iterator[Mention]:
    """Yield each name in a spec that the headers must have.

    With local headers, the optional entries of `headers.include` are skipped: those headers are only some of the
    releases, and may all lack one.
    """
    if spec.folder is None:
        return
    excused = spec.headers.include[1:] if has_local_headers else ()
    root = library.parse(spec.folder)
    headers, status, loader = root["headers"], root["status"], root["loader"]
    probe, fake = loader["probe"], root["fake"]
    places = {
        "included header": [headers["owns"]],  # checked first, since a wrong glob hides all other names
        "type": [headers["types"], root["lends"]],
        "typedef": [status["type"]],
        "function": [
            *(status["text"], status["last_error"], fake["look_up"]["function"]),
            fake["status_names"],
            *functions_named(fake, spec.behaviour),
            *(entry["function"] for entry in fake["versions"].items()),
        ],
        "linker symbol": [
            *(probe["between"], probe["light_start"]["symbol"]),
            *(*by_range(loader["not_exported"]).values(), loader["not_on_windows"], loader["only_on_windows"]),
            *(fake["counting_succeeds"], fake["trusts_room"]),
            *root["row_guards"].mapping().values(),
            root["may_be_macros"],
        ],
        "constant": [
            status["too_small"],
            root["counters"],
            *(fake["not_supported"], fake["invalid_argument"], fake["wrong_version"]),
            *(fake["out_of_memory"], fake["not_ready"]),
            *(fake["look_up"]["per_thread_flag"], fake["look_up"]["not_found"]),
        ],
        "name": [entry["without"] for entry in loader["used_as"].mapping().values()],
    }
    for kind, nodes in places.items():
        yield from (Mention(item, kind) for node in nodes for item in node.items() if item.value not in excused)
    for query in filter(None, (probe, probe["fallback"])):
        yield Mention(query["symbol"], "linker symbol", query["style"].text())
    for item in headers["include"].items()[1:]:  # a missing first header has failed the parse already
        if item.value not in excused:
            yield Mention(replace(item, value=os.path.basename(item.text())), "header")


def check_version_macro(spec: Spec, units: Sequence[Unit], catalog: Catalog) -> None:
    """Raise if `version_macro` has a name that looks like a misspelling of one of the headers' macros.

    Any other unknown name is allowed, since the user's own C or another library's header may define it.
    """
    constants = {name for unit in units for name in unit.constants}
    for name in _version_macros(spec):
        if name in constants or any(name in _version_macros(other) for other in _others(spec, catalog)):
            continue
        if spec.folder and (hint := nearest(name, constants)):
            node = library.parse(spec.folder)["version_macro"]["expression"]
            raise node.error(f"{name} is no macro of these headers", hint)


def check_style_fields(entry: StyleEntry, overrides: Overrides, units: Iterable[Unit]) -> None:
    """Raise if a style's `version_field` or `size_field` fills no struct. `units` are read only until both do."""
    style = entry.change.style
    facts = {each.name: each.facts for each in overrides.types}
    idle = {"version_field": style.version_field, "size_field": style.size_field}
    for unit in units if any(idle.values()) else ():
        if version_words(unit, style.version_field, facts):
            idle["version_field"] = ""
        if size_fields(unit, style.size_field):
            idle["size_field"] = ""
        if not any(idle.values()):
            return
    hints = {"version_field": "the struct `foo_t` needs that field and the constant `foo`, or a `version_word`"}
    for key, field in idle.items():
        if field:
            hint = hints.get(key, "correct it or remove it")
            raise InputError(f"`{key}: {field}` fills no struct of any known release", entry.origin.where, hint)


def _others(spec: Spec, catalog: Catalog) -> Iterator[Spec]:
    return (catalog.spec(name) for name in catalog.folders if name != spec.name)


def _version_macros(spec: Spec) -> list[str]:
    return re.findall(r"\b[A-Za-z_]\w*", spec.version_macro.expression) if spec.version_macro else []
