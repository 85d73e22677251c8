"""Writes text and code as Markdown that shows exactly those characters, whatever they are."""

import re

_SPECIAL = re.compile(
    r"""
    [\\`*\[\]<>&~#{}$]
    | (?<![^\W_])_ | _(?![^\W_])  # an underscore inside a word is no emphasis
    | ^[-+=]  # a list's marker, or a heading's underline
    | :(?=\S) | (?<=www)\. | @  # what GitHub would make a link or an emoji of
    """,
    re.VERBOSE,
)


def text(plain: str, has_code: bool = False) -> str:
    """Return Markdown for some text, on one line. It is safe in a paragraph, a heading, a link and a table.

    With `has_code`, it is a sentence of our own, in which backticks enclose code.
    """
    line = _printable(" ".join(plain.split()))
    pieces = re.split(r"(`[^`]+`)", line) if has_code else [line]
    escaped = "".join(piece if index % 2 else _escaped(piece) for index, piece in enumerate(pieces))
    return re.sub(r"^(\d+)([.)](?: |$))", r"\1\\\2", escaped)  # it would start a list


def _escaped(plain: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", plain).replace("|", "&#124;")


def code(source: str) -> str:
    """Return a code span. Pass it through `cell` to put it in a table."""
    source = _printable(source)
    if "`" not in source:
        return f"`{source}`"
    fence = _fence(source, 1)
    return f"{fence} {source} {fence}"


def cell(markdown: str) -> str:
    """Escape the bars in code spans, which would end a table's cell."""
    return markdown.replace("|", r"\|")


def block(source: str, language: str) -> str:
    """Return a fenced block of code."""
    fence = _fence(source, 3)
    return "\n".join([fence + language, *map(_printable, source.expandtabs(4).splitlines()), fence])


def _fence(source: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", source))])


def _printable(line: str) -> str:
    """Write control characters, and bytes that are no UTF-8, as Python's escapes."""
    return line if line.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
