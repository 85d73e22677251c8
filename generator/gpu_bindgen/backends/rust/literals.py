"""Formats values and prose as Rust literals and doc comments, escaped so that no text can break out of them."""

import math
import re

Doc = tuple[str, ...]
"""What follows `///` on each line of a doc comment, with its leading space."""

_PLAIN_PROSE = re.compile(r"[A-Za-z][A-Za-z0-9 ,.;:()'/=+-]*")


def string(text: str) -> str:
    escaped = re.sub(r'[^ -~]|["\\]', lambda match: f"\\u{{{ord(match[0]):x}}}", text)
    return f'"{escaped}"'


def byte_string(data: bytes) -> str:
    """Return `data` as a quoted literal, without the prefix `b` or `c`."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", data.decode("latin-1"))
    escaped = re.sub(r"[^ -~]", lambda match: f"\\x{ord(match[0]):02x}", escaped)
    return f'"{escaped}"'


def floating(value: float, type: str) -> str:
    if math.isnan(value):
        return f"{type}::NAN"
    if math.isinf(value):
        return f"{type}::INFINITY" if value > 0 else f"{type}::NEG_INFINITY"
    return repr(value)


def doc(text: str) -> Doc:
    """Format text as a doc comment. Unless it is plain prose it is fenced, so that it is never markup or a doctest."""
    if not text:
        return ()
    lines = ["".join(filter(str.isprintable, line)) for line in text.expandtabs().splitlines()]
    if not _PLAIN_PROSE.fullmatch(text) or "://" in text:
        fence = _fence(lines)
        lines = [f"{fence}text", *lines, fence]
    return tuple(f" {line}".rstrip() for line in lines)


def _fence(lines: list[str]) -> str:
    """Return a code fence with more backticks than any run of them in `lines`."""
    runs = re.findall("`+", "\n".join(lines))
    return max(["``", *runs], key=len) + "`"
