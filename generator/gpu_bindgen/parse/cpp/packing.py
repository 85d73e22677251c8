"""Tracks `#pragma pack`, and the other pragmas that affect the layout of records."""

import re
from collections.abc import Container
from typing import NamedTuple

UNCLEAR_PACK = -1
"""The packing where gcc and clang disagree: after a change inside a declaration, or with a macro as the argument."""
_FOREIGN_LAYOUTS = ("ms_struct", "scalar_storage_order", "options", "align")
_NUMBER = re.compile(r"(0[xX][\da-fA-F]{1,8}|\d{1,8})[uUlL]*")
_SIZES = (0, 1, 2, 4, 8, 16)


class _Pushed(NamedTuple):
    identifier: str
    size: int | None


class Packing:
    """The state of the layout pragmas at one point in the preprocessed text."""

    def __init__(self) -> None:
        self.has_changed = False  # since the current declaration began
        self._size: int | None = None
        self._stack: list[_Pushed] = []
        self._foreign: set[str] = set()  # the pragmas in force that ask for another ABI's layout

    @property
    def in_force(self) -> int | None:
        return UNCLEAR_PACK if self.has_changed or self._foreign else self._size

    def pragma(self, name: str, argument: str, macros: Container[str]) -> None:
        if name in _FOREIGN_LAYOUTS:
            if re.search("off|reset|default|little", argument):
                self._foreign.discard(name)
            else:
                self._foreign.add(name)
        elif name == "pack" and (match := re.match(r"\((.*)\)", argument)):
            self._pack([word.strip() for word in match[1].split(",")], macros)

    def _pack(self, words: list[str], macros: Container[str]) -> None:
        self.has_changed = True
        action = words[0]
        size = _first_number(words)
        identifier = next((word for word in words[1:] if word.isidentifier()), "")
        if action == "push":
            self._stack.append(_Pushed(identifier, self._size))
            if identifier in macros:
                self._size = UNCLEAR_PACK
        elif action == "pop":
            self._pop(identifier)
        elif size is None and action != "show":
            self._size = UNCLEAR_PACK if action else None
        if size in _SIZES and action != "pop":
            self._size = size or None
        elif size is not None:
            self._size = UNCLEAR_PACK

    def _pop(self, identifier: str) -> None:
        while self._stack:
            pushed = self._stack.pop()
            self._size = pushed.size
            if identifier in ("", pushed.identifier):
                return


def _first_number(words: list[str]) -> int | None:
    for word in words:
        if match := _NUMBER.fullmatch(word):
            return int(match[1], 16 if "x" in match[1].lower() else 10)
    return None
