"""Speeds up chains of macros that build on each other.

Each expansion contains the whole of the one before it, which need not be evaluated again.
"""

import re
from collections.abc import Mapping

from gpu_bindgen.parse.cpp.split import Chunk
from gpu_bindgen.parse.lower.declared import EXPANSION
from gpu_bindgen.parse.lower.scope import Scope
from gpu_bindgen.parse.syntax.trees import MAX_EXPRESSION

PLACEHOLDER = "__bindgen_value_of_"
_SHORT = 60  # characters
_PARENTHESIS = re.compile(r"[()]")


def shortened(expansions: Mapping[str, str], scope: Scope) -> dict[str, str]:
    """Return the expansions with each long parenthesised part that is another macro's expansion replaced by a name.

    That placeholder name is defined in `scope`, with the other macro's value.
    """
    result = dict(expansions)
    placeholders: dict[str, str] = {}  # by text
    long_ones = {name: text for name, text in expansions.items() if _can_be_shortened(text)}
    for name, text in sorted(long_ones.items(), key=lambda item: len(item[1])):
        result[name] = _replaced(text, placeholders)
        if operand := scope.macro(Chunk(result[name])).operands.get(EXPANSION):
            placeholders[text] = f"{PLACEHOLDER}{len(placeholders)}"
            scope.define(placeholders[text], operand)
    return result


def _can_be_shortened(text: str) -> bool:
    """True if `text` is long and has no quotes, inside which a parenthesis would be mistaken for code."""
    return _SHORT < len(text) <= MAX_EXPRESSION and '"' not in text and "'" not in text


def _replaced(text: str, placeholders: Mapping[str, str]) -> str:
    parts = []
    done = 0
    for start, end in sorted(_groups(text)):  # an outer one comes before those inside it
        if start >= done and end - start > _SHORT and (name := placeholders.get(text[start:end])):
            parts += [text[done:start], f"({name})"]
            done = end
    return "".join(parts) + text[done:]


def _groups(text: str) -> list[tuple[int, int]]:
    """Return the start and end offsets of each pair of parentheses."""
    opened = []
    groups = []
    for mark in _PARENTHESIS.finditer(text):
        if mark[0] == "(":
            opened.append(mark.start())
        elif opened:
            groups.append((opened.pop(), mark.end()))
    return groups
