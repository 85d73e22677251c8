"""The records that `gpu_bindgen.generate` returns."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

_LINES_COMPARED = 200
_LINES_SHOWN = 12
_LINE_WIDTH = 160
_HEADING_LINES = 3  # of a unified diff: the two files, and the first hunk's position


class Difference(NamedTuple):
    """A file whose content on disk differs from what was rendered."""

    path: Path
    old: bytes | None  # None if the file is missing
    new: bytes | None  # None if it is left over

    @property
    def kind(self) -> str:
        if self.old is None:
            return "missing"
        if self.new is None:
            return "left over"
        return "changed"

    def diff(self) -> list[str]:
        """Return the first few lines of a unified diff; none for a file that is missing or left over."""
        if self.old is None or self.new is None:
            return []
        old = self.old.decode(errors="replace").splitlines()
        new = self.new.decode(errors="replace").splitlines()
        start = _common_start(old, new)
        end = start + _LINES_COMPARED
        lines = difflib.unified_diff(old[start:end], new[start:end], n=0, lineterm="")
        shown = islice(lines, _HEADING_LINES, _HEADING_LINES + _LINES_SHOWN)
        changes = [line[:_LINE_WIDTH] for line in shown if not line.startswith("@@")]
        if not changes:
            return ["only the line endings differ"]
        return [f"@@ line {start + 1}", *changes]


@dataclass(frozen=True)
class Generated:
    """What a run made of one library."""

    library: str
    releases: str
    folders: Mapping[str, Path]
    """The output folder of each back end."""
    left_out: Mapping[str, Mapping[str, str]]
    """For each back end, the C names that it does not bind, each with the reason."""
    warnings: Sequence[str]
    """Messages that the user should act on."""
    uncallable: Mapping[str, Sequence[str]]
    """For each back end, the names in `left_out` that the library exports, and that this output cannot call."""


@dataclass(frozen=True)
class Result:
    """What one call of `generate` did, or in a check would do."""

    libraries: Sequence[Generated]
    differences: Sequence[Difference]
    """The files that were written or removed; in a check, those that would be."""


def _common_start(old: Sequence[str], new: Sequence[str]) -> int:
    """Return the number of lines that are equal before the first that differs."""
    for index, (old_line, new_line) in enumerate(zip(old, new, strict=False)):
        if old_line != new_line:
            return index
    return min(len(old), len(new))
