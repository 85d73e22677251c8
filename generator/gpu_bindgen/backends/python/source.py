"""Values and prose as Python source."""

import json
import math
from collections.abc import Iterable

WIDTH = 120


def literal(value: object) -> str:
    """ASCII source for strings, bytes, numbers, and tuples and dicts of them."""
    if isinstance(value, str):
        return json.dumps(value) if value.isascii() else ascii(value)
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}: {literal(item)}' for key, item in value.items())}}}"
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    return repr(value)


def block(value: object) -> str:
    """Like `literal`, but a dict that stands one level in gets a line for each item."""
    if not isinstance(value, dict):
        return literal(value)
    return "{\n" + "".join(f"        {literal(key)}: {literal(item)},\n" for key, item in value.items()) + "    }"


def docstring(text: str) -> list[str]:
    """Lines of a docstring that no text can break out of."""
    lines = text.replace("\\", "\\\\").replace('"', '\\"').encode("ascii", "backslashreplace").decode().split("\n")
    return [f'"""{lines[0]}"""'] if len(lines) == 1 else [f'"""{lines[0]}', *lines[1:], '"""']


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def wrapped(start: str, items: list[str], end: str, margin: int = 0) -> list[str]:
    """A call or signature on one line if it fits, else with its items filled into the lines between."""
    line = f"{start}{', '.join(items)}{end}"
    if len(line) + margin <= WIDTH or not items:
        return [line]
    rows = [items[0]]
    for item in items[1:]:
        if len(rows[-1]) + len(item) + margin + 7 <= WIDTH:
            rows[-1] += f", {item}"
        else:
            rows[-1] += ","
            rows.append(item)
    return [start, *indented(rows), end]
