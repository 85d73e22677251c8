"""Builds the view with which the C loader identifies a library's release. Its strings are C literals."""

from collections.abc import Sequence
from typing import NamedTuple

from gpu_bindgen.backends.shared.c_guards import release_number
from gpu_bindgen.backends.shared.c_types import c_string
from gpu_bindgen.backends.shared.masks import Masks
from gpu_bindgen.model.loading import (
    abi_groups,
    aliases,
    availability_mask,
    misleading_names,
    platform_specific_exports,
)
from gpu_bindgen.model.probes import api_numbers, call_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import revisions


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
    masks = model.derive(Masks)
    groups = aliases(model)
    view: dict[str, object] = {
        "identity_rows": _identity_rows(model),
        "version_rows": [_braced(_version(since), -1 if index is None else index) for since, index in masks.rows],
        "alias_rows": [_braced(*map(c_string, group)) for group in groups],
        "alias_width": max(map(len, groups), default=0) + 1,
        "abi_groups": abi_groups(model),
        "misleading_names": list(map(c_string, misleading_names(model))),
        "by_major": _identities_by_major(model),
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


def _identity_rows(model: Model) -> list[str]:
    masks = model.derive(Masks)
    rows = []
    for identity, column in zip(masks.identities, masks.columns, strict=True):
        number = release_number(identity.used_as) if identity.is_reached else 0
        texts = map(c_string, (identity.what, identity.advice))
        rows.append(_braced(number, model.api.releases.index(identity.used_as), column, *texts))
    return rows


def _identities_by_major(model: Model) -> list[int | None]:
    """For each release, return the identity of a library of which only that release's major version can be told."""
    by_major = {since[0]: index for since, index in model.derive(Masks).rows}
    return [by_major.get(version[0]) for version in model.api.versions.values()]


def _braced(*items: object) -> str:
    return "{" + ", ".join(map(str, items)) + "}"


def _version(parts: Sequence[int], rest: object = 0) -> str:
    return _braced(*[*parts, rest, rest][:3])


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
