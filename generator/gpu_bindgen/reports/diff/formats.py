"""Formats a comparison of two releases as text, Markdown or JSON."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from gpu_bindgen.ir.releases import Release
from gpu_bindgen.reports.diff.changes import Change

SCHEMA = 1
_BREAKS = "ABI breaks"
_SECTIONS = (_BREAKS, "Changed", "Deprecated", "Removed", "Added")


@dataclass(frozen=True)
class Comparison:
    library: str
    old: Release
    new: Release
    changes: Sequence[Change]
    derived: Sequence[Release] = ()  # those of the two that have no headers of their own

    @property
    def sections(self) -> dict[str, list[Change]]:
        """The changes under each section title, without the empty sections."""
        sections: dict[str, list[Change]] = {title: [] for title in _SECTIONS}
        for change in self.changes:
            title = _BREAKS if change.breaks else change.kind.capitalize()
            sections[title].append(change)
        return {title: changes for title, changes in sections.items() if changes}

    @property
    def summary(self) -> str:
        sentences = [f"{title}: {len(changes)}." for title, changes in self.sections.items()]
        if not sentences:
            sentences.append("No changes.")
        for release in self.derived:
            sentences.append(f"{release} is derived: only which functions it has is known.")
        return " ".join(sentences)


@dataclass(frozen=True)
class _Entry:
    """A change, formatted for people. Code is in backticks."""

    heading: str
    lines: list[str]


def _entry(change: Change) -> _Entry:
    heading = f"{change.entity} `{change.name}`"
    if change.aliases:
        heading += f" ({_code_list(change.aliases)})"
    lines = [" ".join(detail.text.split()) for detail in change.details]  # a deprecation's message can span lines
    if change.reached_by:
        lines.append(f"reached by {_code_list(change.reached_by)}")
    if len(lines) == 1:
        return _Entry(f"{heading}: {lines[0]}", [])
    return _Entry(heading, lines)


def _code_list(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def as_text(comparison: Comparison) -> str:
    lines = [f"{comparison.library} {comparison.old} to {comparison.new}. {comparison.summary}"]
    for title, changes in comparison.sections.items():
        lines += ["", title]
        for entry in map(_entry, changes):
            lines.append(f"  {entry.heading}")
            lines += [f"    {line}" for line in entry.lines]
    return "\n".join(lines).replace("`", "") + "\n"


def as_markdown(comparison: Comparison) -> str:
    lines = [f"## {comparison.library} {comparison.old} to {comparison.new}", "", comparison.summary]
    for title, changes in comparison.sections.items():
        lines += ["", f"### {title}", ""]
        for entry in map(_entry, changes):
            lines.append(f"- {escape(entry.heading)}")
            lines += [f"  - {escape(line)}" for line in entry.lines]
    return "\n".join(lines) + "\n"


def escape(text: str) -> str:
    """Escape Markdown outside backticks, so that a header's strings and messages cannot become links or HTML."""
    return re.sub(r"(`[^`]*`)|[\\<>\[\]*_&`]", lambda match: match[1] or f"\\{match[0]}", text)


def as_json(comparison: Comparison) -> str:
    document = {
        "schema": SCHEMA,
        "library": comparison.library,
        "old": str(comparison.old),
        "new": str(comparison.new),
        "derived": [str(release) for release in comparison.derived],
        "changes": [_change_as_json(change) for change in comparison.changes],
    }
    return json.dumps(document, indent=2) + "\n"


def _change_as_json(change: Change) -> dict[str, object]:
    return {
        "kind": change.kind,
        "entity": change.entity,
        "name": change.name,
        "details": [{"text": detail.text, "breaks": detail.breaks} for detail in change.details],
        "aliases": change.aliases,
        "reached_by": change.reached_by,
        "breaks": change.breaks,
    }


FORMATS: dict[str, Callable[[Comparison], str]] = {"text": as_text, "markdown": as_markdown, "json": as_json}
