"""The records that describe the changes between two releases."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Entity = Literal["type", "function", "variable", "macro", "enumerator", "constant"]
"""The kinds of thing that can change, in report order. A macro is a C name that stands for another symbol."""


class Detail(NamedTuple):
    text: str  # code is in backticks
    breaks: bool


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
