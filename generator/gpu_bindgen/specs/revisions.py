"""Reading how a revision, which is a published build of a release other than its pin, differs from that pin.

Overrides state the differences, and `bindgen update` records those that it finds. docs/overrides.md is the manual.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from packaging.version import VERSION_PATTERN

from gpu_bindgen import reads
from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.ir.releases import Release, Span
from gpu_bindgen.specs import document
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.origin import Origin
from gpu_bindgen.specs.patches import Entry

RECORD_FILE = "revisions.lock.yaml"

Kind = Literal["constants", "version_words", "layouts", "signatures"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_HAVE_VALUES = ("constants", "version_words")
_VERSION = r"[0-9]{1,9}(?:\.[0-9]{1,9}){0,2}"


@dataclass(frozen=True)
class Difference:
    """One constant, version word, layout or signature in which a revision differs from its pin."""

    kind: Kind
    name: str  # a constant, a typedef or bare tag, or a linker name
    value: str = ""  # the revision's value, as C; in the revision lock, also a layout's or signature's description

    @property
    def number(self) -> int | None:
        try:
            return int(self.value, 0)
        except ValueError:
            return None

    def states(self, found: "Difference") -> bool:
        """True if this stated difference is the one that `bindgen update` found."""
        if (self.kind, self.name) != (found.kind, found.name):
            return False
        if self.kind not in _HAVE_VALUES:
            return True
        return self.value == found.value or (self.number is not None and self.number == found.number)


@dataclass(frozen=True)
class Versions:
    """A range of the versions that a library reports. Each end includes every version that starts with it."""

    first: tuple[int, ...]
    last: tuple[int, ...]

    def holds(self, version: tuple[int, ...]) -> bool:
        return self.first <= (*version, 0, 0) and version[: len(self.last)] <= self.last

    def __str__(self) -> str:
        ends = dict.fromkeys((self.first, self.last))
        return "-".join(".".join(map(str, end)) for end in ends)


@dataclass(frozen=True)
class Statement:
    """One item of `revisions` in an override file: how some builds of a release differ, and how to tell them."""

    origin: Origin
    reason: str
    of: Release
    packages: tuple[str, ...]  # the versions of the library's own package whose headers show it
    reports: tuple[Versions, ...]  # the versions that such a build reports; empty if the difference is harmless
    may_report: tuple[Versions, ...]  # the versions for which it is not known whether the build differs
    differences: Mapping[Difference, str]  # with the file and line of each


def read_statement(node: Node, spans: tuple[Span, ...]) -> Statement:
    entry = Entry(node, spans)
    entry.expect("of", "packages", "reports", optional=("may_report", *KINDS))
    origin = entry.origin(node)
    release = Release.parse(node["of"].text(), node["of"].where)
    if not origin.applies(release):
        raise node["of"].error(f"{release} is outside this entry's releases", "widen `releases`, or move the entry")
    differences = dict(_stated(node))
    if not differences:
        raise node.error("this entry states no difference", f"add one of: {', '.join(KINDS)}")
    if not node["packages"].items():
        raise node["packages"].error("the value is missing", "list the package's versions whose headers show it")
    reported = node.mapping()["reports"]
    if not reported:
        raise reported.error("the value is missing", "give the library's versions, or [] if it does no harm")
    reports = tuple(map(version_range, reported.items()))
    may_report = tuple(map(version_range, node["may_report"].items()))
    return Statement(origin, entry.reason, release, node["packages"].texts(), reports, may_report, differences)


def _stated(node: Node) -> Iterator[tuple[Difference, str]]:
    for kind in KINDS:
        if kind not in _HAVE_VALUES:
            yield from ((Difference(kind, item.text()), item.where) for item in node[kind].items())
            continue
        for name, value in node[kind].mapping().items():
            difference = Difference(kind, name, value.text())
            if kind == "version_words" and difference.number is None:
                raise value.error(f"{value.value!r} is not allowed here", "use a whole number")
            yield difference, value.where


def version_range(node: Node) -> Versions:
    match = re.fullmatch(rf"({_VERSION})(?:-({_VERSION}))?", node.text())
    if not match:
        raise node.error(f"{node.value!r} is not a range of versions", "list ranges such as [535.43-535.86, 536]")
    first, last = (tuple(map(int, end.split("."))) for end in (match[1], match[2] or match[1]))
    if first[: len(last)] > last:
        raise node.error(f"the range {node.value} is reversed", f"write {match[2]}-{match[1]}")
    return Versions(first, last)


@dataclass(frozen=True)
class Compared:
    """The result of comparing one version of a package with its release's pin."""

    release: Release | None = None  # None if the wheel has no headers
    pin: str = ""  # the version that it was compared with; empty if that release has no pin
    differences: tuple[Difference, ...] = ()


Record = dict[str, Compared]
"""The content of a revision lock: the comparison of each version of the package."""


def load_record(spec_folder: Path | None) -> Record:
    if spec_folder is None or not reads.is_file(spec_folder / RECORD_FILE):
        return {}
    record = {}
    for version, node in document.load(spec_folder / RECORD_FILE, ["compared"])["compared"].mapping().items():
        node.mapping(("of", "pin", *KINDS))
        if not re.fullmatch(VERSION_PATTERN, version, re.VERBOSE):
            raise node.error(f"{version!r} is no valid version", "`bindgen update` writes this file")
        release = Release.parse(node["of"].text(), node["of"].where) if node["of"] else None
        pin = node["pin"].text() if node["pin"] else ""
        found = [Difference(kind, name, text.text()) for kind in KINDS for name, text in node[kind].mapping().items()]
        record[version] = Compared(release, pin, tuple(found))
    return record


def dump_record(record: Record) -> str:
    lines = [
        "# Written by `bindgen update`: each revision that it has compared with its pin, and what could do harm.",
        f"schema: {document.SCHEMA}",
        "compared:",
    ]
    for version, compared in record.items():
        facts = [f'{key}: "{value}"' for key, value in (("of", compared.release), ("pin", compared.pin)) if value]
        if not compared.differences:
            lines.append(f'  "{version}": {{{", ".join(facts)}}}')
            continue
        lines.append(f'  "{version}":')
        lines += [f"    {fact}" for fact in facts]
        for kind in KINDS:
            if of_kind := [found for found in compared.differences if found.kind == kind]:
                lines.append(f"    {kind}:")
                lines += [f"      {json.dumps(found.name)}: {json.dumps(found.value)}" for found in of_kind]
    return "\n".join(lines) + "\n"


def contradictions(statement: Statement, record: Record) -> Iterator[InputError]:
    """Yield an error for each thing that a statement says and that the compared headers do not show."""
    for version in statement.packages:
        compared = record.get(version)
        if compared is None:
            continue
        if compared.release != statement.of:
            problem = f"{version} is no revision of {statement.of}"
            yield InputError(problem, statement.origin.where, f"{RECORD_FILE} has the release of each version")
            continue
        for stated, where in statement.differences.items():
            if not any(map(stated.states, compared.differences)):
                yield _not_shown(stated, version, compared, where)


def _not_shown(stated: Difference, version: str, compared: Compared, where: str) -> InputError:
    found = {difference.name: difference for difference in compared.differences}
    if stated.name not in found:
        hint = nearest(stated.name, found) or "correct it or remove it"
        return InputError(f"{stated.name} does not differ between {version} and {compared.pin}", where, hint)
    actual = found[stated.name]
    if actual.kind != stated.kind:
        return InputError(f"in {version}, {stated.name} differs in another way", where, f"put it under `{actual.kind}`")
    return InputError(f"in {version}, {stated.name} is {actual.value}, not {stated.value}", where, "correct it")
