"""Finds the header and the library that each type comes from."""

from dataclasses import dataclass

from gpu_bindgen.ir import Unit
from gpu_bindgen.model.api import Api


@dataclass(frozen=True)
class TypeOrigin:
    header: str  # as `#include` would spell it
    library: str | None  # the library whose spec owns that header, if there is one


def type_origins(unit: Unit, api: Api) -> dict[str, TypeOrigin]:
    """Return the origin of each type, by key. A tag that is never defined has none."""
    origins = {
        header: TypeOrigin(header.name, api.spec.name if header.is_own else api.owner_of(header.name))
        for header in set(unit.headers.values())
    }
    return {key: origins[header] for key, header in unit.headers.items()}
