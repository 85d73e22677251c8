"""Widens a selection of symbols to everything that its Pythonic functions need."""

from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.select import Needs, widen
from gpu_bindgen.pythonic.plan import wrappers


def self_sufficient(model: Model) -> Model:
    """Return the model plus each symbol that a selected function can call in any release, and its attributes' types."""
    whole = model.whole
    if whole is model:
        return model
    selected = {wrapper.name for wrapper in model.derive(wrappers)}
    needs = {release: Needs(set(), set()) for release in model.api.releases}
    for wrapper in whole.derive(wrappers):
        for choice in wrapper.choices if wrapper.name in selected else ():
            for release in choice.releases:
                needs[release].symbols.add(choice.symbol)
                needs[release].types.update(whole.hidden_types(choice.contract, release))
    return Model(widen(model.api, whole.api, needs), whole)
