"""The `c-loader` back end: one header with the types, the constants and a loader. It needs no vendor header."""

from collections.abc import Mapping

from gpu_bindgen.backends.c_loader.finding import finding_view
from gpu_bindgen.backends.c_loader.members import (
    member_names,
    renamed_by_vendor,
    table,
    typedefs,
    unselected_first_versions,
)
from gpu_bindgen.backends.c_loader.names import loader_names
from gpu_bindgen.backends.c_loader.search import search_view
from gpu_bindgen.backends.plan import Backend, CName, File, Plan
from gpu_bindgen.backends.shared.c_guards import release_number
from gpu_bindgen.backends.shared.c_standalone import declarations
from gpu_bindgen.ir import bare_name
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import notes
from gpu_bindgen.model.standalone import standalone

OPTIONS = {"typedefs": r"(?a)(?!\d|\{name\}$)\w*\{name\}\w*"}


def plan(model: Model, options: Mapping[str, str]) -> Plan:
    members, rows = table(model)
    declared, names = model.derive(declarations), loader_names(model.api)
    view = {
        "declared": declared,
        "own": names,
        "numbers": list(map(release_number, model.api.releases)),
        "notes": model.derive(notes),
        "typedefs": typedefs(model, options["typedefs"]) if "typedefs" in options else [],
        "renamed": renamed_by_vendor(model),
        "members": members,
        "symbol_rows": list(map(str, rows)),
        **search_view(model.api),
        **finding_view(model),
    }
    renamed = [name for name in (declared.macro, *names) if name.endswith("_")]
    warnings = [f"the library has {name.rstrip('_')}, so the C loader's own is {name}" for name in renamed]
    files = [File("c-loader/loader.h.j2", f"{model.api.spec.name}_loader.h", view)]
    return Plan(files, unselected_first_versions(model), warnings=warnings)


def _values(model: Model) -> dict[str, str]:
    struct = loader_names(model.api).library
    constants = {name: name for name in model.derive(standalone).api.constants}
    return constants | {name: f"{struct}.{member}" for name, member in member_names(model).items()}


def _type_names(model: Model) -> set[str]:
    """Return the names of the types that the header declares. It replaces the system's, and names no inner one."""
    return {bare_name(key) for key in model.derive(standalone).api.types if "." not in key}


def spell(model: Model, name: CName) -> list[str]:
    value = model.derive(_values).get(name.text) if name.is_value else None
    return [*filter(None, [value]), *(key for key in name.type_keys if bare_name(key) in model.derive(_type_names))]


BACKEND = Backend("c-loader", plan, spell, OPTIONS)
