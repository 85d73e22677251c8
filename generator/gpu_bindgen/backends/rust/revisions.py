"""Builds the view of loader/revisions.rs, which lists the calls that the loader refuses on each revision."""

from typing import NamedTuple

from gpu_bindgen.backends.rust import literals
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import revisions
from gpu_bindgen.specs.revisions import Versions


class Refusal(NamedTuple):
    of: Release
    unfit: list[int]  # the indexes of the releases whose declarations do not fit
    ranges: tuple[Versions, ...]
    symbols: list[str]  # Rust string literals, as is `reason`
    reason: str


def refusals(model: Model) -> list[Refusal]:
    return [
        Refusal(
            revision.of,
            [model.api.releases.index(release) for release in revision.releases],
            revision.reports + revision.may_report,
            [literals.string(link_name) for link_name in revision.symbols],
            literals.string(revision.reason),
        )
        for revision in model.derive(revisions)
        if revision.symbols
    ]
