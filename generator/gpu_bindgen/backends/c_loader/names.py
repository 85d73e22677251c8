"""The names that the header adds to the library's own."""

from typing import NamedTuple

from gpu_bindgen.backends.shared.c_guards import global_names
from gpu_bindgen.model.api import Api
from gpu_bindgen.model.identifiers import unique


class LoaderNames(NamedTuple):
    """Each is `<lib>_<field>`, with underscores added if the library has taken that."""

    library: str
    load: str
    load_as: str
    why: str


def loader_names(api: Api) -> LoaderNames:
    taken = global_names(api)
    return LoaderNames(*(unique(f"{api.spec.name}_{field}", taken) for field in LoaderNames._fields))
