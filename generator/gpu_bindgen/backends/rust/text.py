"""Rust text that needs no knowledge of the API: literals, comments and long lines."""

import math
import re
from collections.abc import Sequence

WIDTH = 120
_PLAIN_PROSE = re.compile(r"[A-Za-z][A-Za-z0-9 ,.;:()'/=+-]*")


def string(text: str) -> str:
    return '"' + re.sub(r'[^ -~]|["\\]', lambda match: f"\\u{{{ord(match[0]):x}}}", text) + '"'


def byte_string(data: bytes) -> str:
    """A literal without its `b` or `c`."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", data.decode("latin-1"))
    return '"' + re.sub(r"[^ -~]", lambda match: f"\\x{ord(match[0]):02x}", escaped) + '"'


def floating(value: float, type: str) -> str:
    if math.isfinite(value):
        return repr(value)
    return f"{type}::{'NAN' if math.isnan(value) else 'INFINITY' if value > 0 else 'NEG_INFINITY'}"


def doc(text: str, indent: str = "") -> str:
    """A header's comment as doc lines. All but plain words is fenced as text, so none is markup or a doctest."""
    if not text:
        return ""
    lines = ["".join(filter(str.isprintable, line)) for line in text.expandtabs().splitlines()]
    if not _PLAIN_PROSE.fullmatch(text) or "://" in text:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", "\n".join(lines)))])
        lines = [f"{fence}text", *lines, fence]
    return "".join(f"{indent}/// {line}".rstrip() + "\n" for line in lines)


def fill(head: str, items: Sequence[str], tail: str, indent: str = "") -> str:
    """A bracketed list on one line if it fits, or else on as few as it can."""
    line = f"{indent}{head}{', '.join(items)}{tail}"
    if len(line) <= WIDTH or not items:
        return line
    lines, line = [indent + head.rstrip()], ""
    for item in items:
        if line and len(line) + len(item) + 2 > WIDTH:
            lines.append(line[:-1])
            line = ""
        line = f"{line or indent + '    '}{item}, "
    return "\n".join([*lines, line[:-1], indent + tail.lstrip()])
