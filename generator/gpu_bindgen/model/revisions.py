"""Works out which calls to refuse and which values to replace for each revision that the overrides state."""

from collections.abc import Iterator
from dataclasses import dataclass

from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.ir import Named, Unit, bare_name, reachable
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.specs.revisions import Kind, Statement, Versions


@dataclass(frozen=True)
class Revision:
    """A build of the library that differs from its release's headers, narrowed to the chosen releases and symbols."""

    where: str
    of: Release
    reports: tuple[Versions, ...]
    may_report: tuple[Versions, ...]
    reason: str
    releases: tuple[Release, ...]  # the releases whose declarations of `symbols` do not fit this revision
    symbols: tuple[str, ...]  # the link names of the functions to refuse
    layouts: tuple[str, ...]  # type keys
    constants: dict[str, int | None]  # None for a value that is no integer
    version_words: dict[str, int]  # by record key

    @property
    def versions(self) -> str:
        """The versions that this revision reports, as a phrase for messages."""
        known = [f"version {', '.join(map(str, self.reports))}"] if self.reports else []
        unsure = [f"perhaps {', '.join(map(str, self.may_report))}"] if self.may_report else []
        return " and ".join([*known, *unsure])


@dataclass(frozen=True)
class Note:
    """A sentence that warns of how a revision changes one name."""

    name: str
    text: str
    where: str


def revisions(model: Model) -> list[Revision]:
    """Return the revisions that affect the selected names. Call it as `model.derive(revisions)`."""
    resolved = []
    for statement in model.api.overrides.revisions:
        releases = tuple(filter(statement.origin.applies, model.api.releases))
        if releases and (statement.reports or statement.may_report):
            resolved.append(_resolve(statement, releases, model))
    return [revision for revision in resolved if revision.symbols or revision.constants or revision.version_words]


def _resolve(statement: Statement, releases: tuple[Release, ...], model: Model) -> Revision:
    """Find the symbols, types and constants that one stated revision affects.

    A library outside the range can be loaded too, so calls are refused even if the range lacks the revised release.
    """
    closest = max((release for release in releases if release <= statement.of), default=releases[0])
    unit = model.api.units[closest]

    def stated(kind: Kind) -> dict[str, int | None]:
        return {each.name: each.number for each in statement.differences if each.kind == kind}

    layouts = [key for key in unit.types if bare_name(key) in stated("layouts")]
    symbols = [
        link_name
        for link_name in unit.symbols
        if link_name in stated("signatures") or _reaches(link_name, layouts, unit)
    ]
    constants = {}
    words = {}
    if closest == statement.of:
        constants = {name: value for name, value in stated("constants").items() if name in unit.constants}
        for key in unit.types:
            word = stated("version_words").get(bare_name(key))
            if word is not None and isinstance(record := unit.canonical(Named(key)), Named):
                words[record.key] = word
    return Revision(
        where=statement.origin.where,
        of=statement.of,
        reports=statement.reports,
        may_report=statement.may_report,
        reason=statement.reason,
        releases=releases,
        symbols=tuple(symbols),
        layouts=tuple(layouts),
        constants=constants,
        version_words=words,
    )


def _reaches(link_name: str, keys: list[str], unit: Unit) -> bool:
    return bool(keys) and not reachable([unit.symbols[link_name]], unit.types).isdisjoint(keys)


def notes(model: Model) -> dict[str, str]:
    """Return a warning for each constant, type key and link name that a revision affects.

    Compiled outputs put these in their documentation. Call it as `model.derive(notes)`.
    """
    warnings: dict[str, list[str]] = {}
    for revision in model.derive(revisions):
        for note in notes_of(revision, model):
            warnings.setdefault(note.name, []).append(note.text)
    return {name: " ".join(sentences) for name, sentences in warnings.items()}


def notes_of(revision: Revision, model: Model) -> Iterator[Note]:
    for name, difference in _differences(revision):
        yield Note(name, f"In {model.api.spec.title} {revision.versions}, {difference}.", revision.where)


def _differences(revision: Revision) -> Iterator[tuple[str, str]]:
    for name, value in revision.constants.items():
        yield name, "this has another value" if value is None else f"this is {value}"
    for key, word in revision.version_words.items():
        yield key, f"this takes the version word {word:#x}"
    for key in revision.layouts:
        yield key, f"this differs: {revision.reason}"
    for link_name in revision.symbols:
        yield link_name, f"do not call this: {revision.reason}"


def unknown_names(statement: Statement, unit: Unit) -> Iterator[InputError]:
    """Yield an error for each name in a stated revision that `unit`, the release it revises, does not declare."""
    types = {bare_name(key) for key in unit.types}
    known = {"constants": set(unit.constants), "version_words": types, "layouts": types, "signatures": {*unit.symbols}}
    for difference, where in statement.differences.items():
        names = known[difference.kind]
        if difference.name not in names:
            hint = nearest(difference.name, names) or "correct it or remove it"
            yield InputError(f"{statement.of} has no {difference.name} for `{difference.kind}`", where, hint)
