"""Types, values and parameter lists as C spells them."""

import json
from collections.abc import Callable

from gpu_bindgen.ir.nodes import Array, Function, Named, Number, Pointer, Scalar, Signature, Type
from gpu_bindgen.ir.targets import TARGETS


def _plain(type: Scalar | Named) -> str:
    return type.name if isinstance(type, Scalar) else type.key


def _qualifiers(const: bool, volatile: bool) -> str:
    words = "const " if const else ""
    return f"{words}volatile " if volatile else words


def c_declaration(
    type: Type,
    name: str = "",
    leaf: Callable[[Scalar | Named], str] = _plain,
    number: Callable[[Number], object] = TARGETS[0].pick,
    no_params: str = "void",
    qualifiers: str = "",
    portable: bool = False,
) -> str:
    """`name` declared as `type`, such as `const char *name`; with no name, the type alone.

    What is `portable` has `void` in place of a number that only some compilers know.
    """

    def declare(inner: Type, name: str = "", qualifiers: str = "") -> str:
        return c_declaration(inner, name, leaf, number, no_params, qualifiers, portable)

    match type:
        case Pointer(_, const, volatile, exotic) if exotic and not portable:
            return f"{_qualifiers(const, volatile)}{exotic} *{qualifiers}{name}".rstrip()
        case Scalar() | Named():
            return f"{qualifiers}{leaf(type)} {name}".rstrip()
        case Pointer(to, const, volatile):
            inner = f"(*{qualifiers}{name})" if isinstance(to, Array | Signature) else f"*{qualifiers}{name}"
            return declare(to, inner, qualifiers=_qualifiers(const, volatile))
        case Array(of, length):
            inner = f"{name}[{'' if length is None else number(length)}]"
            return declare(of, inner, qualifiers=qualifiers)
        case Signature(result, params, variadic):
            spelled = [declare(param) for param in params]
            if variadic:
                spelled.append("...")
            return declare(result, f"{name}({', '.join(spelled) or no_params})")


def c_value(value: Number | float | bytes) -> str:
    if isinstance(value, tuple):
        return " / ".join(f"{target.pick(value)} on {target.name}" for target in TARGETS)
    return json.dumps(value.decode(errors="replace")) if isinstance(value, bytes) else repr(value)


def c_parameters(function: Function) -> str:
    """The list with its parentheses and the parameters' names."""
    params = list(map(c_declaration, function.type.params, function.params))
    if function.type.variadic:
        params.append("...")
    return f"({', '.join(params) or 'void'})"
