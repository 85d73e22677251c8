"""The Rust back end: a crate with no dependencies, in which a feature chooses the release."""

import re
from collections.abc import Callable, Iterator, Mapping

from ...errors import Unbindable
from ...ir import Named
from ...model.api import Api, Variants, releases_of
from ...targets import TARGETS, Target
from .. import File, Plan
from . import items, text
from .gates import Gates, Item, Releases
from .spelling import Names, Speller
from .symbols import Collector, Symbols

OPTIONS = {"types_path": r"(?!self\b)(::)?[A-Za-z]\w*(::[A-Za-z]\w*)*"}
_COPIED = ("support.rs", "loader/mod.rs", "loader/error.rs", "loader/file.rs", "loader/table.rs")


def plan(api: Api, options: Mapping[str, str]) -> Plan:
    types_path = options.get("types_path", "crate")
    root, *modules = types_path.removeprefix("::").split("::")
    modules = [] if modules == ["types"] else modules
    names, gates = Names(api, [root, *modules[:1]]), Gates(api)
    symbols = Collector(api, names, gates, types_path).collect()
    left_out = dict(symbols.left_out)
    types = _items(api.types, items.definition, gates, names, left_out)
    constants = _items(api.constants, items.constant, gates, names, left_out)
    views: dict[str, Mapping[str, object]] = {
        "Cargo.toml": {"features": [release.tag for release in api.releases]},
        "src/lib.rs": {
            "names": [
                gates.cfg(some) + text.fill("pub use exports::{", each, "};") for some, each in symbols.names.items()
            ],
            "alias": "" if root in ("crate", "super") else root,
            "modules": modules,
            "link": text.string(re.sub(r"^lib|\.so\b.*", "", api.spec.loader.linux[0].rpartition("/")[2])),
        },
        "src/types.rs": {"groups": ["\n".join(group) for group in types]},
        "src/constants.rs": {"items": [item for group in constants for item in group]},
        "src/exports.rs": {"blocks": [(gates.cfg(some), abi, each) for (some, abi), each in symbols.exports.items()]},
        "src/list.rs": {"groups": list(_groups(symbols, gates))},
        "src/release.rs": _release(api, gates, names),
    }
    files = [
        File(f"rust/{path.removeprefix('src/')}.j2", f"{api.spec.name}/{path}", view) for path, view in views.items()
    ]
    return Plan([*files, *(File(f"rust/{name}", f"{api.spec.name}/src/{name}") for name in _COPIED)], left_out)


def _items(
    table: Mapping[str, Variants[Item]],
    spell: Callable[[str, Item, Speller, Api, Target], list[str]],
    gates: Gates,
    names: Names,
    left_out: dict[str, str],
) -> list[list[str]]:
    """The gated items of each type or constant."""
    groups = []
    for key, variants in table.items():
        texts = []
        for stretch in gates.stretches(variants):
            speller = Speller(gates.api.units[stretch.releases[-1]], names)
            try:
                texts.append((stretch.releases, [spell(key, stretch.value, speller, gates.api, t) for t in TARGETS]))
            except Unbindable as reason:
                speller.notes.append(str(reason))
            if speller.notes:
                left_out[key] = speller.notes[-1]
        if group := gates.merge(texts):
            groups.append(group)
    return groups


def _groups(symbols: Symbols, gates: Gates) -> Iterator[tuple[str, str, list[str], list[str]]]:
    """(name, predicate, functions, other symbols) for each set of releases."""
    for releases in dict.fromkeys([*symbols.functions, *symbols.others]):
        name = "v" + gates.api.span(releases).replace(".", "_").replace("-", "_to_").replace(",", "_and_")
        gate = gates.predicate("(", releases, ")", " " * 8).lstrip()
        yield name, gate, symbols.functions.get(releases, []), symbols.others.get(releases, [])


def _release(api: Api, gates: Gates, names: Names) -> dict[str, object]:
    """What the loader needs to know: the releases, the probe, and the status type with its members' names."""
    statuses: dict[tuple[str, bool], Releases] = {}
    members: set[str | None] = set()
    for release, unit in api.units.items():
        speller = Speller(unit, names, "crate::")
        type = items.status_type(api, speller)
        spelled = speller.value(type) if type else "core::convert::Infallible"
        key = type.key if isinstance(type, Named) else ""
        statuses[spelled, bool(key)] = (*statuses.get((spelled, bool(key)), ()), release)
        members.add(key)
    codes = {name: tuple(v for v in variants if v.value.enum in members) for name, variants in api.constants.items()}
    return {
        "chosen": [gates.cfg((release,)) for release in api.releases],
        "since": [[*version, 0, 0][:3] for version in api.versions.values()],
        "statuses": [(gates.cfg(some), spelled, is_enum) for (spelled, is_enum), some in statuses.items()],
        "codes": [(gates.cfg(releases_of(some)), names.values[name], name) for name, some in codes.items() if some],
        "linux": ", ".join(map(text.string, api.spec.loader.linux)),
        "windows": ", ".join(map(text.string, api.spec.loader.windows)),
    }
