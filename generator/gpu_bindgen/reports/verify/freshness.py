"""Compares an output's files with a fresh rendering. This is the check for files that no tool can judge."""

import re
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path

from gpu_bindgen.reports.verify.outputs.base import read

_PYTHON_COMMENT = re.compile(r"\s*#(?: (?!cython:|distutils:).*)?")
_COMMENTS = {
    **dict.fromkeys((".py", ".pyi", ".pyx", ".pxd", ".pxi", ".toml"), _PYTHON_COMMENT),
    ".rs": re.compile(r"\s*//.*"),
    ".h": re.compile(r"\s*(//.*|/\*((?!\*/).)*\*/)"),
}


def edits(folder: Path, fresh: Mapping[str, str]) -> dict[str, str]:
    """Describe, by path, the first difference of each file from its fresh text.

    Blank lines and comment lines are ignored.
    """
    edited = {}
    for name, text in fresh.items():
        path = folder / name
        if not path.is_file():
            edited[name] = "is missing"
        elif edit := _first_edit(read(path), text, path.suffix):
            edited[name] = edit
    return edited


def _first_edit(text: str, fresh: str, suffix: str) -> str:
    if text == fresh:
        return ""
    lines = _code_lines(text, suffix)
    fresh_lines = _code_lines(fresh, suffix).values()
    for number, fresh_line in zip_longest(lines, fresh_lines):
        if number is None:
            return f"ends where a fresh rendering has {_quoted(fresh_line)}"
        if lines[number] != fresh_line:
            instead = _quoted(fresh_line) if fresh_line else "no more"
            return f"has {_quoted(lines[number])} at line {number}, where a fresh rendering has {instead}"
    return ""


def _code_lines(text: str, suffix: str) -> dict[int, str]:
    comment = _COMMENTS.get(suffix)
    lines = {number: line.rstrip() for number, line in enumerate(text.split("\n"), 1)}
    return {number: line for number, line in lines.items() if line and not (comment and comment.fullmatch(line))}


def _quoted(line: str) -> str:
    return f"`{line.strip()[:100]}`"
