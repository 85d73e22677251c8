"""Resolves a name to what it stands for. C has several namespaces, so that can be more than one thing."""

from dataclasses import dataclass

from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.ir import bare_name
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import releases_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.select import all_names
from gpu_bindgen.pythonic.spellings import PythonicNames

Rows = list[tuple[str, str]]
"""One section of the report, in two columns."""


@dataclass(frozen=True)
class Subject:
    name: str
    releases: set[Release]
    symbols: list[str]  # the linker names that it means, and their other versions
    types: list[str]  # their keys in the IR
    is_constant: bool


def find(model: Model, name: str) -> Subject:
    """Resolve a C name, or a Pythonic one with or without its module. Raise InputError if it is unknown."""
    api = model.api
    known = {*all_names(api), *api.types, *api.unbound}
    if name not in known:
        pythonic = model.derive(PythonicNames).c_names()
        bare = name.removeprefix(f"{api.spec.name}.")
        if bare not in pythonic:
            hint = nearest(bare, [*known, *pythonic]) or "give a C name; --versions all looks in every release"
            raise InputError(f"{api.spec.name} {api.span(api.releases)} has no {name}", hint=hint)
        name = pythonic[bare]
    types = [key for key in api.types if name in (key, bare_name(key))]
    releases = {release for key in types for release in releases_of(api.types[key])}
    for release, unit in api.units.items():
        if name in unit.names or name in unit.symbols or name in unit.constants or name in unit.addresses:
            releases.add(release)
    return Subject(name, releases, _versions(model, name), types, name in api.constants or name in api.addresses)


def _versions(model: Model, name: str) -> list[str]:
    """Return the link names of all versions of the function that `name` means."""
    api = model.api

    def stem(link_name: str) -> str:
        return model.style(api.symbols[link_name][-1].releases[-1]).stem(link_name)

    meant = {variant.value for variant in api.names.get(name, ())} | ({name} & api.symbols.keys())
    stems = set(map(stem, meant))
    return sorted(link_name for link_name in api.symbols if stem(link_name) in stems)
