"""Builds the view with which the C loader finds a library and identifies its release. Its strings are C literals."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gpu_bindgen.backends.shared.c_guards import release_number
from gpu_bindgen.backends.shared.c_types import c_string
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Api
from gpu_bindgen.model.loading import (
    abi_groups,
    availability_mask,
    file_releases,
    platform_specific_exports,
    subfolders,
    used_as,
)
from gpu_bindgen.model.probes import api_numbers, call_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import revisions


class Name(NamedTuple):
    """The name of a file or a folder, and the releases that use it."""

    text: str
    releases: str  # an availability mask


class Refusal(NamedTuple):
    """The symbols that the loader refuses to call in one range of the library's own versions."""

    of: int  # the number of the release that this is a revision of
    unfit: str  # an availability mask of the releases whose declarations do not fit
    first: str
    last: str
    symbols: list[str]
    reason: str


def finding_view(model: Model) -> dict[str, object]:
    api = model.api
    loader = api.spec.loader
    limits = file_releases(api)
    view: dict[str, object] = {
        "release_rows": [_braced(release_number(each), _version(since)) for each, since in api.versions.items()],
        "abi_groups": abi_groups(model),
        "used_as": {release: api.releases.index(entry.release) for release, entry in used_as(api).items()},
        "linux_files": _names(api, loader.linux, limits),
        "windows_files": _names(api, loader.windows, limits),
        "wheels": _names(api, loader.wheels, {}),
        "needs": [name.text for name in _names(api, loader.needs, {})],
        "homes": [[c_string(part) for part in home.partition("/")[::2]] for home in ("CONDA_PREFIX", *loader.homes)],
        "folders": list(map(c_string, loader.folders)),
        "linux_subfolders": _prefixes(subfolders(api).linux),
        "windows_subfolders": _prefixes(subfolders(api).windows),
        "install": c_string(loader.install),
        "platform_specific": list(map(c_string, platform_specific_exports(api))),
        "refusals": _refusals(model),
    }
    if probe := loader.probe:
        view["branch_rows"] = [_braced(_version(each.release), each.first, each.last) for each in probe.branches]
        view["query"] = call_of(probe, model.whole.api)
        view["fallback"] = probe.fallback and call_of(probe.fallback, model.whole.api)
        view["interfaces"] = {
            number: availability_mask(api, having) for number, having in api_numbers(probe, api.releases).items()
        }
    return view


def _prefixes(folders: Iterable[str]) -> str:
    return _braced(*(c_string(folder and f"{folder}/") for folder in folders))


def _braced(*items: object) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


def _version(parts: Sequence[int], rest: object = 0) -> str:
    return _braced(*[*parts, rest, rest][:3])


def _names(api: Api, patterns: Iterable[str], limits: Mapping[str, list[Release]]) -> list[Name]:
    """Expand `{major}` in each pattern for every release, and return the distinct names, newest first."""
    releases_of: dict[str, list[Release]] = {}
    for release in reversed(api.releases):
        for pattern in patterns:
            if release in limits.get(pattern, api.releases):
                releases_of.setdefault(pattern.replace("{major}", str(release.major)), []).append(release)
    return [Name(c_string(text), availability_mask(api, releases)) for text, releases in releases_of.items()]


def _refusals(model: Model) -> list[Refusal]:
    """Return a refusal for each version range of each revision.

    A range's end covers all versions that start with it.
    """
    return [
        Refusal(
            of=release_number(revision.of),
            unfit=availability_mask(model.api, revision.releases),
            first=_version(versions.first),
            last=_version(versions.last, rest="~0U"),
            symbols=list(map(c_string, revision.symbols)),
            reason=c_string(revision.reason),
        )
        for revision in model.derive(revisions)
        if revision.symbols
        for versions in (*revision.reports, *revision.may_report)
    ]
