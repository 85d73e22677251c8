"""Lists the known releases of each library, and where their headers are."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gpu_bindgen.fetch import store
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.pipeline.locations import locate
from gpu_bindgen.specs.library import Spec
from gpu_bindgen.specs.lock import Pin
from gpu_bindgen.specs.settings import Job, Settings


@dataclass(frozen=True)
class Inventory:
    spec: Spec
    releases: list[Release]  # oldest first
    derived: dict[Release, list[Release]]  # by the release that they are derived from
    local: list[Release]
    pinned: list[Release]
    cached: list[Release]  # the pinned ones that need no download


def inventories(names: Sequence[str], catalog: Catalog) -> list[Inventory]:
    """Return the inventory of each named library, or of every library if `names` is empty."""
    names = names or sorted({*catalog.folders, *catalog.config.libraries})
    is_cached = functools.cache(store.is_cached)  # it reads every header, and libraries share wheels
    return [_inventory(job, catalog, is_cached) for job in catalog.jobs(names, Settings())]


def _inventory(job: Job, catalog: Catalog, is_cached: Callable[[Pin], bool]) -> Inventory:
    spec = catalog.spec_of(job)
    locations = locate(job, spec, catalog.lock)
    derived: dict[Release, list[Release]] = {}
    for release, location in locations.items():
        if location.derived:
            derived.setdefault(spec.derived[release].source, []).append(release)
    pinned = [release for release, location in locations.items() if location.pins and not location.local]
    return Inventory(
        spec=spec,
        releases=list(locations),
        derived=dict(sorted(derived.items())),
        local=[release for release in locations if release not in pinned],
        pinned=pinned,
        cached=[release for release in pinned if all(map(is_cached, locations[release].pins))],
    )
