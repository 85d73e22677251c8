"""Wraps long lists into lines. Templates can call `fill` and `rows`."""

from collections.abc import Sequence

WIDTH = 120


def fill(
    head: str,
    items: Sequence[str],
    tail: str,
    indent: int = 0,
    trailing_comma: bool = False,
    beside: int = 0,
    width: int = WIDTH,
) -> str:
    """Format a bracketed list that starts at column `indent`: on one line if it fits, else on as few as possible.

    `beside` is the number of further columns that the caller needs on that one line.
    """
    line = head + ", ".join(items) + tail
    if indent + len(line) + beside <= width or not items:
        return line
    margin = " " * indent
    inner_margin = margin + "    "
    last_comma = "," if trailing_comma else ""
    inner_width = width - len(inner_margin) - len(",") - len(last_comma)
    body = f",\n{inner_margin}".join(_rows(items, inner_width))
    return f"{head}\n{inner_margin}{body}{last_comma}\n{margin}{tail}"


def rows(items: Sequence[str], ending: str, indent: int = 0) -> str:
    """Format the items, each followed by `ending`, on as few lines as possible."""
    lines = _rows(items, WIDTH - indent - len(ending), f"{ending} ")
    return "\n".join(" " * indent + line + ending for line in lines)


def _rows(items: Sequence[str], width: int, separator: str = ", ") -> list[str]:
    rows = [items[0]]
    for item in items[1:]:
        longer = rows[-1] + separator + item
        if len(longer) <= width:
            rows[-1] = longer
        else:
            rows.append(item)
    return rows
