"""Tells what the Pythonic layer calls a C type or constant, and the reverse."""

from gpu_bindgen.ir import Named
from gpu_bindgen.model.api import Variant, releases_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic import names
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.handles import handles
from gpu_bindgen.pythonic.plan import wrappers


class PythonicNames:
    """Names are without their module, and a member is `Enum.MEMBER`. Get it with `model.derive(PythonicNames)`."""

    def __init__(self, model: Model) -> None:
        self._model = model
        chosen = model.derive(classes)
        self._classes: dict[str, list[Variant[str]]] = {}  # by the key of a definition or a handle
        for name, variants in chosen.types.items():
            for variant in variants:
                self._classes.setdefault(variant.value, []).append(Variant(name, variant.releases))
        for name, key in model.derive(handles).keys.items():
            self._classes.setdefault(key, []).append(Variant(name, releases_of(model.api.types[key])))
        self._values: dict[str, list[str]] = {}
        for name, c_name in (*chosen.constants.items(), *chosen.variables.items()):
            self._values.setdefault(c_name, []).append(name)
        for key, members in chosen.members.items():
            for name, c_name in members.items():
                self._values.setdefault(c_name, []).append(f"{chosen.primary[key]}.{name}")

    def of_value(self, c_name: str) -> list[str]:
        """Return the names of a constant, or of a variable by its link name."""
        return self._values.get(c_name, [])

    def of_definition(self, key: str) -> list[Variant[str]]:
        """Return the classes of what `definition_of` gave, each with the releases in which it stands for that."""
        return self._classes.get(key, [])

    def definition_of(self, key: str) -> str:
        """Return the key of the handle, enum or record that a type is in its newest release, or else its own key."""
        unit = self._model.api.units[self._model.api.types[key][-1].releases[-1]]
        type = unit.canonical(Named(key))
        handle = self._model.derive(handles).key_of(Named(key), unit)
        return handle or (type.key if isinstance(type, Named) else key)

    def c_names(self) -> dict[str, str]:
        """Return a C name for each Pythonic one. For a class, that is the typedef which it is named after, if any."""
        api = self._model.api
        found = {name: c_name for c_name, spelled in self._values.items() for name in spelled}
        found |= {wrapper.name: wrapper.choices[0].symbol for wrapper in self._model.derive(wrappers)}
        typedefs_last = sorted(api.types, key=lambda key: (key.isidentifier(), key))
        offered = [(each.value, key) for key in typedefs_last for each in self.of_definition(self.definition_of(key))]
        style = self._model.style(api.releases[-1])
        return found | dict(offered) | {name: key for name, key in offered if names.type_name(key, style) == name}
