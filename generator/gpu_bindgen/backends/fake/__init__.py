"""The `fake` back end: one C file that replaces the library in tests, and replies from an answers file."""

from collections.abc import Mapping
from pathlib import Path

from gpu_bindgen.backends.fake.defaults import defaults
from gpu_bindgen.backends.fake.implied import with_implied
from gpu_bindgen.backends.fake.programs import programs
from gpu_bindgen.backends.fake.requests import with_requests
from gpu_bindgen.backends.fake.script import Checker, Entry, symbols_by_name
from gpu_bindgen.backends.fake.tables import Tables
from gpu_bindgen.backends.fake.values import UnknownName
from gpu_bindgen.backends.plan import Backend, File, Plan
from gpu_bindgen.backends.shared.c_descriptors import descriptors_view
from gpu_bindgen.backends.shared.c_speller import Speller
from gpu_bindgen.errors import InputError
from gpu_bindgen.model.descriptors.behaviour import UNNAMED_FAILURE
from gpu_bindgen.model.descriptors.calls import undescribed
from gpu_bindgen.model.proc_addresses import requests
from gpu_bindgen.model.resolve import Model, resolve, with_probe
from gpu_bindgen.specs import answers, repeats


def plan(model: Model, options: Mapping[str, str]) -> Plan:
    model = model.derive(with_probe)
    spec = model.api.spec
    warnings: list[str] = []
    entries = []
    if "answers" in options:
        own, warnings = _own_answers(Path(options["answers"]), options.get("settings", ""), model)
        entries = _checked(own, model)
    elif "settings" in options:
        raise InputError(f"{repeats.OPTION} is for a file of answers", hint=f"name one with {answers.OPTION}")
    every_entry = [*with_requests(with_implied(entries, model), model), *defaults(model)]
    view = {
        **model.derive(descriptors_view),
        "tables": Tables(every_entry, programs(entries, model), model.derive(Speller).guards),
        "requests": model.derive(requests) if spec.behaviour.look_up else {},
    }
    if spec.status and not spec.behaviour.not_supported:
        warnings.append(f"library.yaml has no `fake.not_supported`, so a call with no answer returns {UNNAMED_FAILURE}")
    left_out = undescribed(model)
    files = [File("fake/fake.c.j2", f"{spec.name}_fake.c", view)]
    return Plan(files, left_out, warnings=warnings, uncallable=list(left_out))


def _own_answers(path: Path, settings: str, model: Model) -> tuple[list[answers.Entry], list[str]]:
    """Read this library's entries from an answers file, which may serve several. Return them with any warnings."""
    name = model.api.spec.name
    symbols = model.whole.derive(symbols_by_name)
    own, strays = [], []
    for entry in answers.read(path, settings):
        if entry.library in ("", name):
            own.append(entry)
        elif entry.function.text() in symbols:
            strays.append(f"{entry.function.where}: this is passed over, since its `library` is not {name}")
    return own, strays[:1] or ([] if own else [f"{path} has no answer for {name}"])


def _checked(entries: list[answers.Entry], model: Model) -> list[Entry]:
    """Check the entries against the library, and convert their values.

    One file serves every release, so a name that the chosen range lacks is looked up in the other releases.
    """
    try:
        return Checker(model, model.whole).entries(entries)
    except UnknownName:
        widened = model.whole.api.widened()
        if widened is None:
            raise
    return Checker(model, resolve(widened)).entries(entries)


BACKEND = Backend("fake", plan, options={"answers": r".+", "settings": repeats.OPTION_PATTERN})
