"""Recognises inline functions that only pass their arguments to an exported one, and so are aliases of it."""

import re
from dataclasses import replace

from gpu_bindgen import ir
from gpu_bindgen.parse.collect.builder import UnitBuilder
from gpu_bindgen.parse.lex.tokens import tokenize

_ONE_CALL = re.compile(r"(?P<returns>return )?(?P<callee>\w+) \( (?P<arguments>(?:\w+ (?:, )?)*)\) ;")


def forwarded_symbol(function: ir.Function, body: str, builder: UnitBuilder) -> str | None:
    """Return the link name of the function that `body` calls, if that call is all that `function` does."""
    call = _ONE_CALL.fullmatch(" ".join(tokenize(body)))
    if not call or call["callee"] not in builder.names or call["callee"] in function.params:
        return None
    link_name = builder.names[call["callee"]]
    is_passed_on = call["arguments"].replace(",", "").split() == list(function.params)
    is_returned = bool(call["returns"]) or function.type.result == ir.VOID
    is_alike = _unqualified(function.type, builder) == _unqualified(builder.symbols[link_name].type, builder)
    return link_name if is_passed_on and is_returned and is_alike and not function.type.variadic else None


def _unqualified(type: ir.Type, builder: UnitBuilder) -> ir.Type:
    """Return `type` without typedefs and `const`, neither of which changes a call."""
    match type:
        case ir.Named(key) if isinstance(typedef := builder.types.get(key), ir.Typedef) and not typedef.align:
            return _unqualified(typedef.type, builder)
        case ir.Pointer(to):
            return ir.Pointer(_unqualified(to, builder))
        case ir.Signature(result, params):
            unqualified = tuple(_unqualified(param, builder) for param in params)
            return replace(type, result=_unqualified(result, builder), params=unqualified)
    return type
