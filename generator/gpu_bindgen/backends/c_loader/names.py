"""Chooses the names that the loader's header declares beside the library's own."""

from typing import NamedTuple

from gpu_bindgen.backends.shared.c_guards import global_names
from gpu_bindgen.model.api import Api
from gpu_bindgen.model.identifiers import unique


class LoaderNames(NamedTuple):
    """The loader's public names. Each is `<lib>_<field>`, with underscores added if the library uses that name."""

    library: str
    load: str
    load_as: str
    why: str


def loader_names(api: Api) -> LoaderNames:
    taken = global_names(api)
    return LoaderNames(*(unique(f"{api.spec.name}_{field}", taken) for field in LoaderNames._fields))
