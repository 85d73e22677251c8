"""Formats a comparison of two releases as text, Markdown or JSON."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from gpu_bindgen.backends.shared import markdown
from gpu_bindgen.model.diff.changes import Change, Comparison

SCHEMA = 1


@dataclass(frozen=True)
class _Entry:
    """A change, formatted for people."""

    heading: str
    lines: list[str]


def _entry(change: Change, write: Callable[[str, bool], str]) -> _Entry:
    """`write` formats a sentence. Its second argument is True if backticks there enclose code."""
    heading = f"{change.entity} `{change.name}`"
    if change.aliases:
        heading += f" ({_code_list(change.aliases)})"
    lines = [write(detail.text, detail.has_code) for detail in change.details]
    if change.reached_by:
        lines.append(write(f"reached by {_code_list(change.reached_by)}", True))
    if len(lines) == 1:
        return _Entry(f"{write(heading, True)}: {lines[0]}", [])
    return _Entry(write(heading, True), lines)


def _code_list(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _plain(sentence: str, has_code: bool) -> str:
    line = " ".join(sentence.split())  # a deprecation's message can span lines
    return line.replace("`", "") if has_code else line


def as_text(comparison: Comparison) -> str:
    lines = [f"{comparison.library} {comparison.old} to {comparison.new}. {comparison.summary}"]
    for title, changes in comparison.sections.items():
        lines += ["", title]
        for entry in (_entry(change, _plain) for change in changes):
            lines.append(f"  {entry.heading}")
            lines += [f"    {line}" for line in entry.lines]
    return "\n".join(lines) + "\n"


def as_markdown(comparison: Comparison) -> str:
    lines = [f"## {comparison.library} {comparison.old} to {comparison.new}", "", comparison.summary]
    for title, changes in comparison.sections.items():
        lines += ["", f"### {title}", ""]
        for entry in (_entry(change, markdown.text) for change in changes):
            lines.append(f"- {entry.heading}")
            lines += [f"  - {line}" for line in entry.lines]
    return "\n".join(lines) + "\n"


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
