"""Builds the view with which the C loader finds a library's file. Its strings are C literals."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gpu_bindgen.backends.shared.c_types import c_string
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Api
from gpu_bindgen.model.loading import availability_mask
from gpu_bindgen.model.search import driver, file_releases, homes, subfolders


class Name(NamedTuple):
    """The name of a file or a folder, and the releases that use it."""

    text: str
    releases: str  # an availability mask


def search_view(api: Api) -> dict[str, object]:
    loader = api.spec.loader
    limits = file_releases(api)
    return {
        "linux_files": _names(api, loader.linux, limits),
        "windows_files": _names(api, loader.windows, limits),
        "wheels": _names(api, loader.wheels, {}),
        "needs": [name for need in loader.needs for name in _names(api, [need], {})],
        "homes": [[c_string(part) for part in home.partition("/")[::2]] for home in homes(api)],
        "folders": list(map(c_string, loader.folders)),
        "linux_subfolders": _prefixes(subfolders(api).linux),
        "windows_subfolders": _prefixes(subfolders(api).windows),
        "driver": driver(api),
        "install": c_string(loader.install),
    }


def _prefixes(folders: Iterable[str]) -> str:
    return "{" + ", ".join(c_string(folder and f"{folder}/") for folder in folders) + "}"


def _names(api: Api, patterns: Iterable[str], limits: Mapping[str, list[Release]]) -> list[Name]:
    """Expand `{major}` in each pattern for every release, and return the distinct names, newest first."""
    releases_of: dict[str, list[Release]] = {}
    for release in reversed(api.releases):
        for pattern in patterns:
            if release in limits.get(pattern, api.releases):
                releases_of.setdefault(pattern.replace("{major}", str(release.major)), []).append(release)
    return [Name(c_string(text), availability_mask(api, releases)) for text, releases in releases_of.items()]
