"""The C back end: an X-macro table with a row for each function, to be included after the library's header."""

from collections.abc import Mapping
from typing import NamedTuple

from gpu_bindgen.backends.c import hidden
from gpu_bindgen.backends.c.guards import Guards
from gpu_bindgen.backends.c.rows import Row, optional_symbols, table_rows
from gpu_bindgen.backends.plan import SWITCH, Backend, CName, File, Plan, is_on
from gpu_bindgen.model.api import labelled
from gpu_bindgen.model.proc_addresses import requests
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import notes
from gpu_bindgen.specs.library import VersionMacro

OPTIONS = {"macro_prefix": r"[A-Za-z_][A-Za-z0-9_]*", "optional": r"[\w*?\[\]!,\s-]*", "proc_address": SWITCH}


class Section(NamedTuple):
    """Consecutive rows under one `#if`."""

    condition: str  # empty if they need none
    rows: list[Row]


def plan(model: Model, options: Mapping[str, str]) -> Plan:
    spec = model.api.spec
    prefix = options.get("macro_prefix", spec.name.upper())
    guards = Guards(model, spec.version_macro or VersionMacro(f"{prefix}_RELEASE", (1000, 1)))
    warnings = list(hidden.warnings(model, guards))
    has_requests = is_on(options, "proc_address") and spec.proc_address is not None
    if is_on(options, "proc_address") and not has_requests:
        warnings.append("c.proc_address does nothing here, since the spec has no `proc_address`")
    optional = optional_symbols(model.api, options.get("optional"))
    table = table_rows(model, optional, model.derive(requests) if has_requests else None)

    sections: list[Section] = []
    needs_version = False
    for row, releases in table.rows.items():
        for guard in guards.of(row.name, releases):
            needs_version |= guard.tests_version
            if not sections or sections[-1].condition != guard.condition:
                sections.append(Section(guard.condition, []))
            sections[-1].rows.append(row)

    view = {
        "prefix": prefix,
        "needed": guards.version_macros if needs_version else [],
        "optional": sorted({row.form for row in table.rows if row.is_optional}),
        "chosen_optional": "optional" in options,
        "has_requests": has_requests,
        "sections": sections,
        "notes": model.derive(notes),
    }
    return Plan([File("c/symbols.h.j2", f"{spec.name}_symbols.h", view)], table.left_out, warnings=warnings)


def spell(model: Model, name: CName) -> list[str]:
    return labelled(model.api, "", model.api.names.get(name.text, ()))


BACKEND = Backend("c", plan, spell, OPTIONS)
