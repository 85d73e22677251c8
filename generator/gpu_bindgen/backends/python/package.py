"""The files that a ctypes package and a Cython package both have."""

from collections.abc import Collection
from dataclasses import dataclass

from gpu_bindgen.backends.plan import File
from gpu_bindgen.backends.python import names_module, stub
from gpu_bindgen.backends.python.dtypes import dtypes
from gpu_bindgen.backends.python.functions import Function, function
from gpu_bindgen.backends.python.tables import FORMAT, Tables, tables
from gpu_bindgen.files import data_dir
from gpu_bindgen.model.contracts.attributes import Attribute
from gpu_bindgen.model.contracts.needs import selectable
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.plan import wrappers
from gpu_bindgen.pythonic.selection import self_sufficient


@dataclass(frozen=True)
class Package:
    """Get it with `model.derive(package)`."""

    model: Model  # with all that the functions of a selection need
    tables: Tables
    functions: list[Function]
    left_out: dict[str, str]  # of the Pythonic layer, in either back end
    _views: dict[frozenset[str], list[File]]

    def files(self, without: Collection[str] = ()) -> list[File]:
        """All but the tables and `__init__.py`. `without` are the functions that a back end cannot have."""
        key = frozenset(without)
        if key not in self._views:
            name = self.model.api.spec.name
            functions = [function for function in self.functions if function.wrapper.name not in key]
            self._views[key] = [
                *(File(f"python/{file}", file, shared=True) for file in _runtime()),
                File("python/names.py.j2", f"_{name}_names.py", names_module.view(self.model, functions)),
                File("python/stub.pyi.j2", f"{name}.pyi", stub.view(self.model, functions)),
            ]
        return self._views[key]

    def module_view(self, tables_module: str) -> dict[str, object]:
        """What `python/module.j2` sees."""
        return {
            "format": FORMAT,
            "tables": tables_module,
            "errors": self.model.derive(classes).errors,
            "dtype_functions": list(self.model.derive(dtypes)),
        }


def _runtime() -> list[str]:
    paths = (data_dir("templates") / "python").glob("_[a-z]*")
    return sorted(path.name for path in paths if path.suffix in (".py", ".pyi"))


def package(selection: Model) -> Package:
    model = self_sufficient(selection)
    functions = [function(wrapper, model) for wrapper in model.derive(wrappers)]
    left_out = _without_contracts(model) | _untyped_attributes(model)
    return Package(model, tables(model), functions, {f"{name} (Pythonic)": why for name, why in left_out.items()}, {})


def _without_contracts(model: Model) -> dict[str, str]:
    reasons = {symbol: why for r in model.api.releases for symbol, why in model.contracts(r).left_out.items()}
    return {symbol: why for symbol, why in reasons.items() if symbol in model.api.symbols}


def _untyped_attributes(model: Model) -> dict[str, str]:
    untyped = {}
    for wrapper in model.derive(wrappers):
        for choice in wrapper.choices if wrapper.typed_accessor else ():
            for release in choice.releases:
                attributes = model.contracts(release).attributes
                for enumerator in selectable(choice.contract, model.api.units[release]):
                    attribute = attributes.get(enumerator)
                    if not isinstance(attribute, Attribute):
                        why = attribute.reason if attribute else "`attributes` gives it no type"
                        untyped[enumerator] = f"{wrapper.typed_accessor} refuses it: {why}"
    return untyped
