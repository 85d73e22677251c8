"""Computes what a loader needs beside the table of versions: how exports tell a release, and which come early."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import Any

from gpu_bindgen.ir import Named
from gpu_bindgen.ir.releases import Release, covers
from gpu_bindgen.ir.walk import reachable
from gpu_bindgen.model.api import Api, Variant, Variants, in_release, regroup, releases_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.versions import Identity, VersionTable
from gpu_bindgen.specs.globs import Globs


def availability_mask(api: Api, having: Collection[Release]) -> str:
    """Encode a set of releases for compiled loaders: for each known release, `a` if it is in `having`, else `-`."""
    return "".join("a" if release in having else "-" for release in api.releases)


def platform_specific_exports(api: Api) -> list[str]:
    """Return the symbols that are exported on only some platforms, and so cannot identify a release."""
    loader = api.spec.loader
    return sorted(Globs((*loader.not_on_windows, *loader.only_on_windows)).among(api.symbols))


def exported_on_linux(api: Api, release: Release) -> list[str]:
    """Return the link names of the bound symbols that the real library exports on Linux."""
    loader = api.spec.loader
    lacking = [glob for glob, spans in loader.not_exported.items() if covers(spans, release)]
    is_lacking = Globs((*lacking, *loader.only_on_windows)).match
    return [link_name for link_name in api.units[release].symbols if not is_lacking(link_name)]


def abi_groups(model: Model) -> list[int]:
    """Return a group number for each release. Neighbours share one if nothing that both declare differs.

    A loader needs this only for a library that cannot report its release. For any other, the list is empty.
    """
    api = model.api
    table = model.derive(VersionTable)
    if not table.goes_by_exports:
        return []
    counters = Globs(api.spec.counters)
    items: list[Variants[Any]] = [
        *map(model.abis_of_symbol, api.symbols),
        *map(model.abis_of_type, api.types),
        *(regroup(v, lambda c, _: c.value) for name, v in api.constants.items() if not counters.match(name)),
    ]
    starts: set[Release] = set()
    for variants in (item for item in items if len(item) > 1):
        variant_in = sorted((release, index) for index, each in enumerate(variants) for release in each.releases)
        starts.update(later for (_, before), (later, after) in pairwise(variant_in) if before != after)
    for earlier, later in pairwise(api.releases):  # a call also differs if it takes another enum, under the same ABI
        shared = api.units[earlier].symbols.keys() & api.units[later].symbols.keys()
        if any(table.refuses(link_name, Identity(used_as=later, like=earlier)) for link_name in shared):
            starts.add(later)
    return list(accumulate(int(release in starts) for release in api.releases))


def misleading_names(model: Model) -> tuple[str, ...]:
    """Return the endings of the file names that a major version outside the range may have too.

    A loader knows only the range's symbols, so the exports of such a file cannot prove which release it is.
    """
    api, table = model.api, model.derive(VersionTable)
    majors = {version[0] for version in api.versions.values()}
    others = [release for release in api.recorded if api.reports[release].first[0] not in majors]
    if not (table.goes_by_exports and others and table.silent.doubtful & api.symbols.keys()):
        return ()
    loader = api.spec.loader
    fixed = [name for name in (*loader.linux, *loader.windows) if "{major}" not in name]
    spans = {name: loader.file_releases.get(name, ((None, None),)) for name in fixed}
    return (".so", *(name for name in fixed if any(covers(spans[name], release) for release in others)))


def aliases(model: Model) -> list[tuple[str, ...]]:
    """Return the groups of names under which a library may export one function, if it lacks the name that is wanted.

    An inline function may call another link name in each release. Those of one major version and one ABI are a group,
    and so is the function's own name if the spec says that the library exports it.
    """
    api = model.api
    groups: list[tuple[str, ...]] = []
    for name in sorted({name for unit in api.units.values() for name in unit.forwarders}):
        for abi in model.abis_of_name(name):
            for _, releases in groupby(abi.releases, lambda release: api.versions[release][0]):
                link_names = [api.units[release].names[name] for release in releases][::-1]
                groups.append(tuple(dict.fromkeys(link_names + [name] * api.spec.exports_inline_names)))
    return [group for group in dict.fromkeys(groups) if len(group) > 1]


@dataclass(frozen=True)
class EarlyExport:
    """What a caller needs to use a symbol that the library exports before its headers declare it."""

    first_release: Release  # the first release that declares it
    names: tuple[str, ...]  # the C names, types and constants that become available with the symbol


def early_exports(model: Model) -> dict[str, Variants[EarlyExport]]:
    """Return the possible early exports by link name, each with the releases in which it is safe to call.

    It is safe in a release if neither the symbol nor any type that it refers to changes afterwards, as long as the
    library keeps its ABI: within that major version, or with a stable ABI for good.
    """
    api = model.api
    finder = _EarlyExportFinder(model)
    table: dict[str, Variants[EarlyExport]] = {}
    for link_name, variants in api.symbols.items():
        first = releases_of(variants)[0]
        if first != api.releases[0] and (early_export := finder.early_export(link_name, first)):
            table[link_name] = (early_export,)
    return table


class _EarlyExportFinder:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._api = model.api
        self._companions = {release: _companions(model, release) for release in self._api.releases[1:]}

    def early_export(self, link_name: str, first: Release) -> Variant[EarlyExport] | None:
        api = self._api
        unit = api.units[first]
        # Another major version may use the same name for a different call.
        kin = {r for r in api.releases if api.spec.loader.stable_abi or api.versions[r][0] == api.versions[first][0]}
        if _last_change(self._model.abis_of_symbol(link_name), kin):
            return None

        def last_change(key: str) -> Release | None:
            return _last_change(self._model.abis_of_type(key), kin)

        types = reachable([unit.symbols[link_name]], unit.types)
        settled = max(filter(None, map(last_change, types)), default=None)
        earlier_releases = [r for r in sorted(kin) if r < first and (settled is None or r > settled)]
        if not earlier_releases:
            return None
        c_names = (name for name, meaning in unit.names.items() if meaning == link_name and name != link_name)
        new_types = [key for key in types if any(key not in api.units[r].types for r in earlier_releases)]
        companions = (name for key in new_types for name in self._companions[first][key])
        unchanged = (name for name in companions if name not in unit.types or last_change(name) is None)
        names = {*c_names, *new_types, *unchanged}
        return Variant(EarlyExport(first, tuple(sorted(names))), tuple(earlier_releases))


def _last_change(abis: Variants[Any], among: set[Release]) -> Release | None:
    """Return the last of some releases whose ABI differs from the newest one's, or None if there is only one ABI."""
    return max(sorted(max(shared) for abi in abis if (shared := among.intersection(abi.releases)))[:-1], default=None)


def _companions(model: Model, release: Release) -> dict[str, list[str]]:
    """Return the names that a caller needs with each type, by key: its typedefs, enumerators and version constant."""
    unit = model.api.units[release]
    words = in_release(model.version_words, release)
    names: dict[str, list[str]] = {key: [] for key in unit.types}
    for key in unit.types:
        target = unit.canonical(Named(key))
        if isinstance(target, Named):
            names[target.key].append(key)
        if key in words and words[key].constant in unit.constants:
            names[key].append(words[key].constant)
    for name, constant in unit.constants.items():
        if constant.enum in names:
            names[constant.enum].append(name)
    return names
