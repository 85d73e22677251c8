"""`rust.share_types`: which types a crate lends to its siblings, and which crates it borrows from."""

from typing import NamedTuple

from gpu_bindgen.backends.rust.crate import Crate
from gpu_bindgen.errors import InputError
from gpu_bindgen.ir import Typedef, bare_name
from gpu_bindgen.model.api import Api
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.select import Needs, widen


class Lent(NamedTuple):
    module: str  # of types.rs
    name: str


def with_lent_types(model: Model) -> Model:
    """A sibling may need what this crate's own selection of symbols does not."""
    if model is model.whole:
        return model
    keys = set(_lent_keys(model.whole.api))
    needs = dict.fromkeys(model.api.releases, Needs(set(), keys))
    return Model(widen(model.api, model.whole.api, needs), model.whole)


def lent_types(crate: Crate) -> list[Lent]:
    api = crate.model.api
    lent = []
    for key in _lent_keys(api):
        first, *others = crate.model.types[key]
        if others:
            problem = f"{api.spec.name} cannot lend {key}: it differs in {api.span(first.releases)}"
            raise InputError(problem, hint="take it out of `lends` in library.yaml, or choose releases that agree")
        lent.append(Lent(crate.gates.of(first.releases).module, crate.names.types[key]))
    return lent


def lenders(crate: Crate) -> list[str]:
    return sorted(filter(None, {crate.lender_of(key) for key in crate.model.types}))


def _lent_keys(api: Api) -> list[str]:
    named = (key for key in api.types if bare_name(key) in api.spec.lends)
    return [key for key in named if not isinstance(api.types[key][-1].value, Typedef)]
