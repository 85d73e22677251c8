"""The files that a ctypes package and a Cython package both have."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from gpu_bindgen.backends.plan import File
from gpu_bindgen.backends.python import stub
from gpu_bindgen.backends.python.dtypes import dtypes
from gpu_bindgen.backends.python.functions import Function, function
from gpu_bindgen.backends.python.names_module import names
from gpu_bindgen.backends.python.runtime import Runtime
from gpu_bindgen.backends.python.tables import FORMAT, Tables, tables
from gpu_bindgen.model.contracts.attributes import Attribute
from gpu_bindgen.model.contracts.needs import selectable
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.plan import wrappers
from gpu_bindgen.pythonic.selection import self_sufficient
from gpu_bindgen.specs import flavours

PYTHONIC = " (Pythonic)"
"""Follows a name in `left_out` that only the Pythonic layer lacks."""


class Contents(NamedTuple):
    files: list[File]  # the Python runtime, the Pythonic tables and the stub
    runtime: Runtime


@dataclass(frozen=True)
class Package:
    """What both Python back ends share. Get it with `model.derive(package)`."""

    model: Model  # widened to all that the functions of a selection need
    tables: Tables
    functions: list[Function]
    left_out: dict[str, str]  # what the Pythonic layer lacks in either back end, and why
    _contents: dict[frozenset[str], Contents] = field(default_factory=dict)

    def contents(self, without: Collection[str] = ()) -> Contents:
        """Return the shared files. `without` names the functions that a back end cannot have."""
        key = frozenset(without)
        if key not in self._contents:
            name = self.model.api.spec.name
            functions = [function for function in self.functions if function.wrapper.name not in key]
            pythonic = names(self.model, functions)
            has_getters = any(module.starts_from == "c" for module in self.model.derive(compat_modules))
            runtime = Runtime([*self.tables.parts, *pythonic.parts, *(["compat.getters"] if has_getters else [])])
            files = [
                *runtime.python_files(),
                File("python/subpackage.py.j2", "_tables/__init__.py", {"holds": "The tables of each library"}, True),
                File("python/names.py.j2", f"_tables/{name}.py", pythonic.view | {"imports": runtime.imports()}),
                File("python/stub.pyi.j2", f"{name}.pyi", stub.view(self.model, functions, pythonic.helpers)),
            ]
            self._contents[key] = Contents(files, runtime)
        return self._contents[key]

    def module_view(self, c_module: str) -> dict[str, object]:
        """Return what `python/module.j2` sees. `c_module` is the dotted name of the C names' module in the package."""
        return {
            "format": FORMAT,
            "c_module": c_module,
            "errors": self.model.derive(classes).errors,
            "dtype_functions": list(self.model.derive(dtypes)),
        }


def package(selection: Model) -> Package:
    model = selection.derive(self_sufficient)
    functions = [function(wrapper, model) for wrapper in model.derive(wrappers)]
    left_out = _without_contracts(model) | _untyped_attributes(model)
    return Package(model, tables(model), functions, {name + PYTHONIC: why for name, why in left_out.items()})


def compat_modules(model: Model) -> list[flavours.Module]:
    """Return the modules that the library's flavours describe. A selection of its symbols has none."""
    return flavours.modules_of(model.api.spec.name, model.api.spec.compat) if model.whole is model else []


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
