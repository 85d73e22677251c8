"""Values and parameter lists as a person reads them in a report."""

import json

from ..ir import Function, Number
from ..targets import TARGETS
from .spelling import c_declaration


def c_value(value: Number | float | bytes) -> str:
    if isinstance(value, tuple):
        return " / ".join(f"{target.pick(value)} on {target.name}" for target in TARGETS)
    return json.dumps(value.decode(errors="replace")) if isinstance(value, bytes) else repr(value)


def c_parameters(function: Function) -> str:
    """The list with its parentheses and the parameters' names."""
    params = [*map(c_declaration, function.type.params, function.params), *["..."] * function.type.variadic]
    return f"({', '.join(params) or 'void'})"
