"""Resolving `uses`, by which a library takes the headers of others, with their pins, stub headers and macros."""

from collections.abc import Sequence
from dataclasses import replace

from gpu_bindgen.errors import InputError
from gpu_bindgen.specs.library import Foreign, Spec, Use


def joined(spec: Spec, used: Sequence[Spec]) -> Spec:
    """Return a spec with the packages and header settings of the libraries that it uses.

    `used` has the spec of each entry of its `uses`, already joined with those that it uses in turn.
    """
    for use, other in zip(spec.uses, used, strict=True):
        spec = _with_headers(_with_packages(spec, use, other), other)
    return spec


def with_imported_types(spec: Spec, owners: Sequence[Spec]) -> Spec:
    """Return a spec with the types that `owners` list under `lends`, and all those that they import in turn."""
    imported_types: dict[str, str] = {}
    for owner in owners:
        imported_types |= dict.fromkeys(owner.lends, owner.name) | dict(owner.imported_types)
    return replace(spec, imported_types=tuple(imported_types.items()))


def _with_packages(spec: Spec, use: Use, other: Spec) -> Spec:
    if not other.components:
        return spec
    foreign = (*spec.foreign, *other.foreign)
    if use.release is not None:
        fixed = Foreign(other.lock_key, use.release, other.components, use.where)
        return replace(spec, foreign=tuple(dict.fromkeys((*foreign, fixed))))
    if not spec.toolkit:
        spec = replace(spec, toolkit=other.toolkit)
    if spec.lock_key != other.lock_key:
        problem = f"{other.name} follows the releases of {other.toolkit}, and {spec.name} those of {spec.toolkit}"
        raise InputError(problem, use.where, f"say which of its releases to read: uses: {{{other.name}: RELEASE}}")
    components = tuple(dict.fromkeys((*spec.components, *other.components)))
    return replace(spec, components=components, metapackage=spec.metapackage or other.metapackage, foreign=foreign)


def _with_headers(spec: Spec, other: Spec) -> Spec:
    """Return a spec with another library's stub folders and macros.

    Only the other's first configuration is taken. The rest only reveal symbols, which stay that library's own.
    """
    headers = spec.headers
    configurations = tuple(
        tuple(dict.fromkeys((*other.headers.configurations[0], *configuration)))
        for configuration in headers.configurations
    )
    search = tuple(dict.fromkeys((*headers.search, *other.headers.search)))
    return replace(spec, headers=replace(headers, configurations=configurations, search=search))
