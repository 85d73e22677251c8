"""Macros that build on each other. Each expansion repeats the one before it, and need not be worked out again."""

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
    """With a name, which `scope` learns, in place of each long number in parentheses that is another's expansion."""
    result = dict(expansions)
    placeholders: dict[str, str] = {}  # by text
    long_ones = {name: text for name, text in expansions.items() if _is_worth_it(text)}
    for name, text in sorted(long_ones.items(), key=lambda item: len(item[1])):
        result[name] = _replaced(text, placeholders)
        if operand := scope.macro(Chunk(result[name])).operands.get(EXPANSION):
            placeholders[text] = f"{PLACEHOLDER}{len(placeholders)}"
            scope.define(placeholders[text], operand)
    return result


def _is_worth_it(text: str) -> bool:
    """A parenthesis between quotes would be taken for code."""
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
    """The start and the end of each pair of parentheses."""
    opened = []
    groups = []
    for mark in _PARENTHESIS.finditer(text):
        if mark[0] == "(":
            opened.append(mark.start())
        elif opened:
            groups.append((opened.pop(), mark.end()))
    return groups
