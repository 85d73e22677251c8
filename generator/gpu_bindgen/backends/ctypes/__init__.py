"""The ctypes back end: tables for the C names, and the Pythonic layer as plain functions."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gpu_bindgen.backends.ctypes.dialect import Ctypes
from gpu_bindgen.backends.plan import Backend, CName, File, Plan
from gpu_bindgen.backends.python import compat, project
from gpu_bindgen.backends.python.body import taken
from gpu_bindgen.backends.python.functions import Branch, Function
from gpu_bindgen.backends.python.package import PYTHONIC, package
from gpu_bindgen.backends.python.runtime import PACKAGE_INIT
from gpu_bindgen.model.identifiers import identifiers
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.selection import self_sufficient


class Def(NamedTuple):
    name: str
    params: list[str]
    doc: str
    has_result: bool
    branches: list[Branch]
    converts: bool
    pinning: list[str]  # the variables that may hold a view of the caller's buffer


def plan(model: Model, options: Mapping[str, str]) -> Plan:
    shared = model.derive(package)
    name = model.api.spec.name
    uncallable = shared.tables.uncallable
    lacking = {f.wrapper.name for f in shared.functions if not uncallable.keys().isdisjoint(f.wrapper.symbols)}
    defs = [_def(function) for function in shared.functions if function.wrapper.name not in lacking]
    files = [
        PACKAGE_INIT,
        *shared.contents(without=lacking).files,
        File("python/tables.py.j2", f"c_{name}.py", shared.tables.view | {"package": "."}),
        File("python/pythonic.py.j2", f"{name}.py", shared.module_view(f"c_{name}") | {"defs": defs}),
    ]
    optional = (*compat.files(model, options, False, lacking), *project.files(model.api, "ctypes", options))
    files += [file for file in optional if file not in files]
    no_wrappers = {symbol + PYTHONIC: why for symbol, why in uncallable.items()}
    return Plan(
        files, shared.left_out | no_wrappers | uncallable | shared.tables.bare_callbacks, uncallable=list(uncallable)
    )


def _def(function: Function) -> Def:
    sites = function.sites
    pinning = (each for site in sites for each in site.emitters if each.pins)
    return Def(
        function.wrapper.name,
        [f"{each.name}={each.default}" if each.default else each.name for each in taken(function.newest)],
        function.help,
        has_result=function.newest.contract.result is not None,
        branches=function.branches(lambda site: Ctypes(site.contract.plain)),
        converts=any(function.converters),
        pinning=list(dict.fromkeys(variable for each in pinning for variable in (each.name, each.memory))),
    )


def _identifiers(model: Model) -> dict[str, str]:
    return identifiers(model.api)


def spell(model: Model, name: CName) -> Iterator[str]:
    module = f"c_{model.api.spec.name}"
    plain = model.derive(self_sufficient).derive(_identifiers)
    if name.is_value:
        yield f"{module}.{name.text}"
    yield from (f"{module}.{plain[key]}" for key in name.type_keys if "." not in key)


BACKEND = Backend("ctypes", plan, spell, compat.OPTIONS | project.OPTIONS)
