"""Computes the tables with which a loader finds a library's file."""

from gpu_bindgen.ir.releases import Release, covers
from gpu_bindgen.model.api import Api
from gpu_bindgen.specs.conventions import Subfolders


def file_releases(api: Api) -> dict[str, list[Release]]:
    """Return the releases that have each library file name, for the names that not every release has."""
    entries = api.spec.loader.file_releases.items()
    return {name: [release for release in api.releases if covers(spans, release)] for name, spans in entries}


def subfolders(api: Api) -> Subfolders:
    """Return the folders inside an installation in which to look for the library, in order."""
    own = api.spec.conventions.subfolders
    return Subfolders(linux=("lib", "lib64", *own.linux), windows=("bin", *own.windows, "Library/bin", ""))
