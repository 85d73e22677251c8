"""Builds the view of release.rs, which gives the loader the releases and the status type."""

from typing import NamedTuple

from gpu_bindgen.backends.rust import literals
from gpu_bindgen.backends.rust.crate import Crate
from gpu_bindgen.backends.rust.gates import Gate
from gpu_bindgen.backends.rust.spelling import Speller
from gpu_bindgen.backends.shared.masks import Masks
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import three_parts
from gpu_bindgen.model.loading import (
    abi_groups,
    aliases,
    availability_mask,
    misleading_names,
    platform_specific_exports,
)
from gpu_bindgen.model.probes import api_numbers, call_of
from gpu_bindgen.model.resolve import Model


class StatusType(NamedTuple):
    gate: Gate
    type: str | None  # None where there is no status
    struct: str | None  # the struct that functions return it in, if they do


class StatusSource(NamedTuple):
    """The release that the crate's one status type comes from: the oldest enabled release that has a status."""

    predicate: str
    release: Release


def release_view(crate: Crate) -> dict[str, object]:
    api = crate.model.api
    return {
        "since": [list(three_parts(version)) for version in api.versions.values()],
        "status_sources": _status_sources(crate),
        "abi_groups": abi_groups(crate.model),
        "misleading_names": _strings(misleading_names(crate.model)),
        **_probe_view(crate.model),
        "masks": crate.model.derive(Masks),
        "aliases": aliases(crate.model),
        "platform_specific": _strings(tuple(platform_specific_exports(api))),
    }


def _probe_view(model: Model) -> dict[str, object]:
    probe = model.api.spec.loader.probe
    if probe is None:
        return {}
    numbers = api_numbers(probe, model.api.releases).items()
    return {
        "query": call_of(probe, model.whole.api),
        "fallback": probe.fallback and call_of(probe.fallback, model.whole.api),
        "api_numbers": {number: availability_mask(model.api, having) for number, having in numbers},
    }


def _strings(texts: tuple[str, ...]) -> list[str]:
    return [literals.string(text) for text in texts]


def status_types(crate: Crate) -> list[StatusType]:
    """Return the status type that each release's module declares."""
    types = []
    for variant in crate.model.statuses:
        speller = Speller(crate.model.api.units[variant.releases[-1]], crate.names, path="super::")
        status = variant.value
        spelled = speller.value(status.type) if status else None
        struct = speller.value(status.declared) if status and status.field else None
        types.append(StatusType(crate.gates.of(variant.releases), spelled, struct))
    return types


def _status_sources(crate: Crate) -> list[StatusSource]:
    """Return the candidates for the crate's status type, or none if the root's release is always the right one."""
    releases = sorted(crate.model.api.releases, key=lambda release: crate.model.status(release) is None)
    if tuple(releases) == crate.model.api.releases:
        return []
    return [
        StatusSource(crate.gates.of((release,)).enabled_without(tuple(releases[:index])), release)
        for index, release in enumerate(releases)
    ]
