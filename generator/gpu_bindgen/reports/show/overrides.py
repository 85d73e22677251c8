"""Reports the overrides that affect a name, each with its file and line."""

from collections.abc import Iterator, Mapping

from gpu_bindgen.ir import Function, Named
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Api, Applied, releases_of
from gpu_bindgen.model.contracts.matching import RuleIndex, add_up
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import notes_of, revisions
from gpu_bindgen.reports.show.subject import Rows, Subject


def overrides(model: Model, subject: Subject) -> Rows:
    api = model.api
    rows = dict.fromkeys([*_rules(model, subject), *_entries(api, subject)])
    return [*rows, *_patches(api, subject), *_revisions(model, subject)]


def _rules(model: Model, subject: Subject) -> Iterator[tuple[str, str]]:
    index = RuleIndex(model.api.overrides.rules)
    for link_name in subject.symbols:
        for release in releases_of(model.api.symbols[link_name]):
            unit = model.api.units[release]
            function = unit.symbols[link_name]
            if not isinstance(function, Function):
                continue
            for rule in index.about(link_name, model.style(release).stem(link_name)):
                touched = add_up(function, unit, [rule], rule.functions.form).matched.get(rule)
                if touched is not None and rule.facts and rule.origin.applies(release):
                    params = ", ".join(function.params[position] for position in touched)
                    form = f" for {rule.functions.form}" if rule.functions.form else ""
                    yield rule.origin.where, f"{params} {_facts(rule.facts)}{form}".lstrip()


def _entries(api: Api, subject: Subject) -> Iterator[tuple[str, str]]:
    names = {subject.name, *subject.symbols}
    stated = api.overrides
    said = [(entry.origin, _facts(entry.facts)) for entry in stated.types if entry.name in names]
    said += [
        (rule.origin, f"{', '.join(rule.names.patterns)} {_facts(rule.facts)}")
        for rule in stated.fields
        if subject.types and rule.types.match(subject.name)
    ]
    said += [(entry.origin, f"selects {entry.type}") for entry in stated.attributes if entry.enumerator in names]
    said += [(entry.origin, f"{entry.name} superseded") for entry in stated.superseded if entry.name in names]
    said += [(entry.origin, f"{entry.name} own_name") for entry in stated.own_name if entry.name in names]
    return ((origin.where, text) for origin, text in said if any(map(origin.applies, api.releases)))


def _patches(api: Api, subject: Subject) -> Rows:
    releases: dict[Applied, list[Release]] = {}
    for release, applied in api.patches.items():
        unit = api.units[release]
        meant = api.declared[release].names.get(subject.name)
        types = [unit.canonical(Named(key)) for key in subject.types if key in unit.types]
        for patch in applied:
            if patch.name in (subject.name, meant, *subject.symbols) or Named(patch.name) in types:
                releases.setdefault(patch, []).append(release)
    return [
        (patch.where, f"{patch.name} {patch.change}: {patch.reason} ({api.span(patched_in)})")
        for patch, patched_in in releases.items()
    ]


def _revisions(model: Model, subject: Subject) -> Rows:
    names = {subject.name, *subject.symbols, *subject.types}
    notes = (note for revision in model.derive(revisions) for note in notes_of(revision, model))
    return [(note.where, f"{note.name}. {note.text}") for note in notes if note.name in names]


def _facts(facts: Mapping[str, object]) -> str:
    def spelled(value: object) -> object:
        return ("yes" if value else "no") if isinstance(value, bool) else value

    return "{" + ", ".join(f"{key}: {spelled(value)}" for key, value in facts.items()) + "}"
