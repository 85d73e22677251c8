"""Builds and compares the two releases that the user names in `bindgen diff`."""

from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.diff.changes import Comparison
from gpu_bindgen.model.diff.compare import compare
from gpu_bindgen.pipeline.build import build
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.specs.settings import Job, from_arguments


def compare_releases(job: Job, catalog: Catalog, old_text: str, new_text: str) -> Comparison:
    named_old = _release(old_text)
    named_new = _release(new_text)
    inputs = catalog.inputs(job.with_settings(from_arguments(versions=f"{old_text},{new_text}")))
    catalog.fetch(inputs)
    api = build(inputs, catalog)
    old = named_old or api.releases[-1]
    new = named_new or api.releases[-1]
    changes = compare(api.units[old], api.units[new], api.spec.counters)
    return Comparison(api.spec.name, old, new, changes, sorted(api.derived))


def _release(text: str) -> Release | None:
    """Parse a release, or return None for `latest`."""
    return None if text.strip().lower() == "latest" else Release.parse(text)
