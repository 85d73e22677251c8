"""The `fake` back end: one C file that stands in for the library, and answers from a file of answers."""

from collections.abc import Mapping
from pathlib import Path

from gpu_bindgen.backends.fake.defaults import defaults
from gpu_bindgen.backends.fake.script import Checker, Entry
from gpu_bindgen.backends.fake.tables import Tables
from gpu_bindgen.backends.fake.values import UnknownName
from gpu_bindgen.backends.plan import Backend, File, Plan
from gpu_bindgen.backends.shared.c_standalone import Speller
from gpu_bindgen.backends.shared.c_traffic import traffic_view
from gpu_bindgen.model.proc_addresses import requests
from gpu_bindgen.model.resolve import Model, resolve
from gpu_bindgen.model.traffic.behaviour import UNNAMED_FAILURE
from gpu_bindgen.model.traffic.calls import undescribed
from gpu_bindgen.specs import answers


def plan(model: Model, options: Mapping[str, str]) -> Plan:
    spec = model.api.spec
    entries = _answers(Path(options["answers"]), model) if "answers" in options else []
    view = {
        **model.derive(traffic_view),
        "tables": Tables([*entries, *defaults(model)], model.derive(Speller).guards),
        "requests": model.derive(requests) if spec.behaviour.look_up else {},
    }
    warnings = []
    if spec.status and not spec.behaviour.not_supported:
        warnings.append(f"library.yaml has no `fake.not_supported`, so a call with no answer returns {UNNAMED_FAILURE}")
    left_out = undescribed(model)
    files = [File("fake/fake.c.j2", f"{spec.name}_fake.c", view)]
    return Plan(files, left_out, warnings=warnings, uncallable=list(left_out))


def _answers(path: Path, model: Model) -> list[Entry]:
    """One file serves every release, so a name that the range lacks is looked for in the others."""
    entries = answers.read(path, model.api.spec.name)
    try:
        return Checker(model, model.whole).entries(entries)
    except UnknownName:
        widened = model.whole.api.widened()
        if widened is None:
            raise
    return Checker(model, resolve(widened)).entries(entries)


BACKEND = Backend("fake", plan, options={"answers": r".+"})
