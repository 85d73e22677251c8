"""Writes values and prose as Python source."""

import json
import math
from collections.abc import Mapping
from typing import Any

from gpu_bindgen.model.api import Api, Variants


def literal(value: object) -> str:
    """Return ASCII source for a string, bytes, a number, or a tuple or dict of those."""
    if isinstance(value, str):
        return json.dumps(value) if value.isascii() else ascii(value)
    if isinstance(value, tuple):
        items = ", ".join(map(literal, value))
        return f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(value, dict):
        pairs = ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items())
        return f"{{{pairs}}}"
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    return repr(value)


def literals(mapping: Mapping[str, object]) -> dict[str, str]:
    return {literal(key): literal(value) for key, value in mapping.items()}


def table(api: Api, entries: Mapping[str, Variants[Any]], spread: bool = False) -> dict[str, list[str]]:
    """Return the source of each name's variants: `(range, value)`, or with `spread`, `(range, *value)`."""
    rows = {}
    for name, variants in entries.items():
        if variants:
            values = ((api.span(v.releases), *v.value) if spread else (api.span(v.releases), v.value) for v in variants)
            rows[literal(name)] = [literal(value) for value in values]
    return rows


def escaped(text: str) -> str:
    """Escape text for a docstring, so that nothing in it can end the docstring."""
    return text.replace("\\", "\\\\").replace('"', '\\"').encode("ascii", "backslashreplace").decode()


def without_defaults(facts: Mapping[str, object], **defaults: object) -> dict[str, Any]:
    """Drop the facts that the runtime assumes anyway: None, and each key's value in `defaults` or else False."""
    return {key: value for key, value in facts.items() if value is not None and value != defaults.get(key, False)}
