"""The Cython back end: one binary for every release, which needs no vendor header to build."""

from collections.abc import Iterator, Mapping

from gpu_bindgen.backends.cython import pythonic, raw
from gpu_bindgen.backends.cython.names import Spellings
from gpu_bindgen.backends.plan import Backend, CName, File, Plan
from gpu_bindgen.backends.python import compat, project
from gpu_bindgen.backends.python.dtypes import dtypes
from gpu_bindgen.backends.python.package import package
from gpu_bindgen.model.api import labelled
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.selection import self_sufficient


def plan(model: Model, options: Mapping[str, str]) -> Plan:
    shared = model.derive(package)
    model = shared.model
    name = model.api.spec.name
    spellings = model.derive(Spellings)
    raw_plan = raw.files(model)
    cpdefs = [pythonic.cpdef(function, slot, spellings) for slot, function in enumerate(shared.functions)]
    taken = {*(cpdef.name for cpdef in cpdefs), *model.derive(classes).errors}
    pxd_view = {
        "aliases": pythonic.aliases(model, taken),
        "cpdefs": cpdefs,
        "dtype_functions": list(model.derive(dtypes)),
    }
    contents = shared.contents()
    engine = [File("cython/engine.pxi.j2", f"_tables/{name}.pxi", {"paths": contents.runtime.engine})]
    engine = engine if contents.runtime.engine else []
    includes = [*contents.runtime.includes, *(file.path for file in engine)]
    pyx_view = shared.module_view(f"_tables.c_{name}") | {"cpdefs": cpdefs, "includes": includes}
    files = [
        File("cython/__init__.py.j2", "__init__.py", shared=True, indexes="_tables/[!_]*.py"),
        *contents.files,
        File("python/tables.py.j2", f"_tables/c_{name}.py", shared.tables.view | {"package": ".."}),
        *raw_plan.files,
        File("cython/pythonic.pxd.j2", f"{name}.pxd", pxd_view),
        File("cython/pythonic.pyx.j2", f"{name}.pyx", pyx_view),
        *engine,
        *contents.runtime.cython_files(),
    ]
    optional = (*compat.files(model, options, True), *project.files(model.api, "cython", options))
    files += [file for file in optional if file not in files]
    return Plan(
        files, shared.left_out | shared.tables.bare_callbacks | raw_plan.left_out, uncallable=list(raw_plan.left_out)
    )


def spell(model: Model, name: CName) -> Iterator[str]:
    api = model.api
    spellings = model.derive(self_sufficient).derive(Spellings)
    module = f"cy{api.spec.name}."
    named = [(spellings.identifiers[key], spellings.types[spellings.owner(key)]) for key in name.type_keys]
    if name.is_value:
        named.insert(0, (name.text, spellings.functions.get(name.text, ())))
    for identifier, variants in named:
        if len(variants) > 1:
            yield f"{module}{spellings.plain(identifier)}, the same as {variants[-1].value}"
        yield from labelled(api, module, variants)
    if name.is_value:
        yield from labelled(api, module, spellings.constants.get(name.text, ()))


BACKEND = Backend("cython", plan, spell, compat.OPTIONS | project.OPTIONS)
