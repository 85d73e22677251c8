"""Computes the tables with which a loader finds a library's file."""

from gpu_bindgen.ir.releases import Release, covers
from gpu_bindgen.model.api import Api
from gpu_bindgen.specs.conventions import Driver, Subfolders


def file_releases(api: Api) -> dict[str, list[Release]]:
    """Return the releases that have each library file name, for the names that not every release has."""
    entries = api.spec.loader.file_releases.items()
    return {name: [release for release in api.releases if covers(spans, release)] for name, spans in entries}


def subfolders(api: Api) -> Subfolders:
    """Return the folders inside an installation in which to look for the library, in order."""
    own = api.spec.conventions.subfolders
    return Subfolders(linux=("lib", "lib64", *own.linux), windows=("bin", *own.windows, "Library/bin", ""))


def homes(api: Api) -> tuple[str, ...]:
    """Return the variables that name an installation, in order, each perhaps with a `/folder` in it."""
    loader = api.spec.loader
    return () if loader.from_system else ("CONDA_PREFIX", *loader.homes)


def driver(api: Api) -> Driver | None:
    """Return the driver that limits which major version is chosen; None if there is no such choice to make."""
    spec, found = api.spec, api.spec.conventions.driver
    has_choice = not spec.loader.from_system and api.releases[0].major != api.releases[-1].major
    return found if found and has_choice and found.toolkit.lower() == spec.toolkit.lower() else None
