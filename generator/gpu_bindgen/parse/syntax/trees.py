"""Parses outlined source into pycparser's trees. The trees are cached and shared, so do not change them.

pycparser is the slowest step, and prototypes are most of a header. They differ in their names far more than in their
types, so regular expressions take a plain one apart, and each distinct result or parameter type is parsed once.
pycparser still reads every part, and reads the whole of whatever the expressions do not match.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pycparser import CParser, c_ast
from pycparser.c_parser import ParseError

from gpu_bindgen.errors import Unbindable
from gpu_bindgen.parse.lex import literals
from gpu_bindgen.parse.lex.keywords import KEYWORDS, TAGS
from gpu_bindgen.parse.lex.tokens import group_end, tokenize
from gpu_bindgen.parse.syntax.outline import outline

MAX_EXPRESSION = 20_000  # characters
NOT_CONSTANT = "it is not a constant expression"
_PROTOTYPE = re.compile(r"(?P<result>[\w *]+) (?P<name>\w+) \( (?P<params>[\w *,\[\]]+) \)")
_NAMED = re.compile(r"(?P<type>[\w *]+) (?P<name>[A-Za-z_]\w*)(?P<lengths>(?: \[ \w* \])*)")
_TYPEDEF_OF_TAG = re.compile(r"(?P<type>typedef (?:struct|union|enum) \w+(?: \*)*) (?P<name>[A-Za-z_]\w*)")
_STRING = r'"(?:[^"\\]|\\.)*"'
_LITERALS = re.compile(rf"'(?:[^'\\]|\\.)*'|(?P<strings>{_STRING}(?: {_STRING})*)")

Node = Any
"""A node of pycparser, which has no type annotations."""


class Unparsed(Unbindable):
    """pycparser rejects the text. Only the C compiler can say whether it is really invalid."""


def declarations(source: str, typedefs: frozenset[str]) -> list[Node]:
    """Parse a declaration, and return one node for each declarator. `typedefs` are the words that name types."""
    if not source:
        return []
    node = _prototype_in_parts(source, typedefs) or _typedef_without_name(source, typedefs)
    return [node] if node else _parse(source, typedefs)


def members(source: str, typedefs: frozenset[str]) -> list[Node]:
    def parse(member: str) -> list[Node]:
        record = _parse(f"struct __record {{ {member} ; }}", typedefs)[0]
        return list(record.type.decls)

    return _parse_without_name(parse, source, typedefs)


def expression(text: str, typedefs: frozenset[str]) -> Node:
    if len(text) > MAX_EXPRESSION:
        raise Unbindable(f"it is over {MAX_EXPRESSION} characters long")
    outlined = outline(f"int __value = ({text})")
    tokens = tokenize(f"({text})")
    is_balanced = group_end(tokens, 0) == len(tokens)
    if outlined.bodies or outlined.statement.attributes or not is_balanced:
        raise Unbindable(NOT_CONSTANT)
    try:
        (node,) = _parse(outlined.statement.source, typedefs)
    except (Unparsed, ValueError):
        raise Unbindable(NOT_CONSTANT) from None
    return node.init


def type_name(text: str, typedefs: frozenset[str]) -> Node:
    node = getattr(expression(f"sizeof({text})", typedefs), "expr", None)
    if not isinstance(node, c_ast.Typename):
        raise Unbindable(NOT_CONSTANT)
    return node


def _prototype_in_parts(source: str, typedefs: frozenset[str]) -> Node | None:
    """Parse a plain prototype from its cached result and parameter types. Return None for anything else."""
    match = _PROTOTYPE.fullmatch(source)
    if not match or match["result"].split()[-1] in TAGS:
        return None
    try:
        head = _parse(f"{match['result']} __function ( void )", typedefs)[0]
        params = [_parameter(param, typedefs.intersection(param.split())) for param in match["params"].split(" , ")]
    except Unparsed:
        return None
    if not isinstance(head, c_ast.Decl):
        return None
    return _declaration_like(head, match["name"], c_ast.FuncDecl(c_ast.ParamList(params), head.type.type))


def _typedef_without_name(source: str, typedefs: frozenset[str]) -> Node | None:
    """Parse a typedef of a tag under a dummy name, so that the parse is shared. Return None for anything else.

    With their bodies taken out, most typedefs differ only in their names.
    """
    match = _TYPEDEF_OF_TAG.fullmatch(source)
    if not match or match["name"] in KEYWORDS:
        return None
    (node,) = _parse(f"{match['type']} __name", typedefs)
    return c_ast.Typedef(match["name"], node.quals, node.storage, node.type)


@lru_cache(maxsize=8192)
def _parameter(source: str, typedefs: frozenset[str]) -> Node:
    def parse(parameter: str) -> list[Node]:
        function = _parse(f"void __function ( {parameter} )", typedefs)[0]
        return list(function.type.args.params)

    return _parse_without_name(parse, source, typedefs)[0]


def _parse_without_name(parse: Callable[[str], list[Node]], source: str, typedefs: frozenset[str]) -> list[Node]:
    """Parse a declaration under a dummy name, so that `int rows` and `int columns` share one cached parse."""
    match = _NAMED.fullmatch(source)
    if not match:
        return parse(source)
    name = match["name"]
    is_part_of_type = name in typedefs or name in KEYWORDS or match["type"].endswith(tuple(TAGS))
    if is_part_of_type:
        return parse(source)
    (node,) = parse(f"{match['type']} __name{match['lengths']}")
    return [_declaration_like(node, name, node.type)]


def _declaration_like(node: Node, name: str, type: Node) -> Node:
    return c_ast.Decl(name, node.quals, node.align, node.storage, node.funcspec, type, init=None, bitsize=None)


def _parse(source: str, typedefs: frozenset[str]) -> list[Node]:
    return _parse_alone(source, typedefs.intersection(source.split()))


@lru_cache(maxsize=8192)
def _parse_alone(source: str, typedefs: frozenset[str]) -> list[Node]:
    """Parse `source` with each of `typedefs` declared as `int`: the parser only needs to know which words are types."""
    prefix = f"typedef int {','.join(typedefs)};" if typedefs else ""
    if '"' in source:
        source = _LITERALS.sub(_as_one_string, source)
    try:
        return list(CParser().parse(f"{prefix}{source};").ext[len(typedefs) :])
    except (ParseError, AssertionError, AttributeError, IndexError, ValueError) as error:
        raise Unparsed(f"it cannot be parsed ({str(error).split(': ', 1)[-1]})") from None


def _as_one_string(match: re.Match[str]) -> str:
    """Join adjacent string literals, because pycparser would join them before it resolves their escapes."""
    data = literals.string(match["strings"]) if match["strings"] else None
    if data is None:
        return match[0]
    escapes = "".join(f"\\{byte:03o}" for byte in data)
    return f'"{escapes}"'
