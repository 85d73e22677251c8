"""The records that describe the changes between two releases."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gpu_bindgen.ir.releases import Release

BREAKS = "ABI breaks"
_SECTIONS = (BREAKS, "Changed", "Deprecated", "Removed", "Added")

Entity = Literal["type", "function", "variable", "macro", "enumerator", "constant"]
"""The kinds of thing that can change, in report order. A macro is a C name that stands for another symbol."""


class Detail(NamedTuple):
    text: str
    breaks: bool
    has_code: bool = True  # in backticks; if not, the text quotes a header, whose backticks are only characters


@dataclass(frozen=True)
class Change:
    kind: Literal["added", "removed", "deprecated", "changed"]
    entity: Entity
    name: str
    details: tuple[Detail, ...] = ()
    aliases: tuple[str, ...] = ()  # the typedefs of a changed type
    reached_by: tuple[str, ...] = ()  # the functions of both releases that reach a changed type

    @property
    def breaks(self) -> bool:
        return any(detail.breaks for detail in self.details)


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
            title = BREAKS if change.breaks else change.kind.capitalize()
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
