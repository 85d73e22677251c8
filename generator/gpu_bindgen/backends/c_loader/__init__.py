"""The `c-loader` back end: one header with the types, the constants and a loader. It needs no vendor header."""

from collections.abc import Mapping

from gpu_bindgen.backends.c_loader.finding import finding_view
from gpu_bindgen.backends.c_loader.members import member_names, table
from gpu_bindgen.backends.c_loader.names import loader_names
from gpu_bindgen.backends.c_loader.search import search_view
from gpu_bindgen.backends.plan import Backend, CName, File, Plan
from gpu_bindgen.backends.shared.c_guards import release_number
from gpu_bindgen.backends.shared.c_standalone import declarations
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import notes


def plan(model: Model, options: Mapping[str, str]) -> Plan:
    members, rows = table(model)
    declared, names = model.derive(declarations), loader_names(model.api)
    view = {
        "declared": declared,
        "own": names,
        "numbers": list(map(release_number, model.api.releases)),
        "notes": model.derive(notes),
        "members": members,
        "symbol_rows": list(map(str, rows)),
        **search_view(model.api),
        **finding_view(model),
    }
    renamed = [name for name in (declared.macro, *names) if name.endswith("_")]
    warnings = [f"the library has {name.rstrip('_')}, so the C loader's own is {name}" for name in renamed]
    return Plan([File("c-loader/loader.h.j2", f"{model.api.spec.name}_loader.h", view)], warnings=warnings)


def spell(model: Model, name: CName) -> list[str]:
    if member := member_names(model.api).get(name.text):
        return [f"{loader_names(model.api).library}.{member}"]
    return [name.text]


BACKEND = Backend("c-loader", plan, spell)
