"""Parsing the small expressions in overrides: `rank - 1`, `count|size`, `extent.width * 4`, `getSize()`."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from gpu_bindgen.specs.document import Node

_MAX_CHARACTERS = 400
_OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "//", ast.Eq: "=="}
_HINT = "use names, whole numbers, + - * / == and parentheses; `a|b` is whichever exists, and `f()` asks a function"


@dataclass(frozen=True)
class Name:
    """A reference to a parameter, a field or a constant: the first of `choices` that exists. One may be `a.b`."""

    choices: tuple[str, ...]

    def __str__(self) -> str:
        return "|".join(self.choices)


@dataclass(frozen=True)
class Arithmetic:
    operator: str  # as Python spells it
    left: "Expression"
    right: "Expression"

    def __str__(self) -> str:
        return f"({self.left} {self.operator.replace('//', '/')} {self.right})"


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple[Name, ...]

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(str, self.arguments))})"


Expression = int | Name | Arithmetic | Call


def expression(node: Node) -> Expression:
    text = node.text().strip()
    escaped = re.sub(r"\b(?=[A-Za-z_])", "_", text)  # a C name may be a Python keyword
    try:
        if len(text) <= _MAX_CHARACTERS:
            return _convert(ast.parse(escaped, mode="eval").body)
    except (SyntaxError, ValueError):
        pass
    raise node.error(f"{text[:_MAX_CHARACTERS]!r} is not an expression", _HINT)


def name(node: Node) -> Name:
    if not isinstance(result := expression(node), Name):
        raise node.error(f"{node.text()!r} is not a name", "give one name, or `a|b` for whichever exists")
    return result


def call(node: Node) -> Call:
    if not isinstance(result := expression(node), Call) or len(result.arguments) != 1:
        raise node.error(f"{node.text()!r} is not allowed here", "write function(parameter)")
    return result


def names_in(fact: object) -> Iterator[str]:
    """Yield every name in a fact, which may be an expression, a string, or a tuple of those."""
    match fact:
        case str():
            yield fact
        case Name(choices):
            yield from choices
        case Call(function):
            yield function
        case Arithmetic(_, left, right):
            yield from names_in((left, right))
        case tuple():
            for item in fact:
                yield from names_in(item)


def _convert(tree: ast.expr) -> Expression:
    match tree:
        case ast.Constant(value=int(number)):
            return number
        case ast.Call(func=function, args=arguments, keywords=[]):
            return Call(_path(function), tuple(Name(_choices(argument)) for argument in arguments))
        case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]) if type(operator) in _OPERATORS:
            return Arithmetic(_OPERATORS[type(operator)], _convert(left), _convert(right))
    return Name(_choices(tree))


def _choices(tree: ast.expr) -> tuple[str, ...]:
    if isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.BitOr):
        return (*_choices(tree.left), *_choices(tree.right))
    return (_path(tree),)


def _path(tree: ast.expr) -> str:
    match tree:
        case ast.Name(escaped):
            return escaped[1:]
        case ast.Attribute(parent, escaped):
            return f"{_path(parent)}.{escaped[1:]}"
    raise ValueError
