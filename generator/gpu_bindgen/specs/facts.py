"""The vocabulary of overrides: what can be said of a function, a parameter, a field or a type.

docs/overrides.md and docs/contracts.md say what each fact means.
"""

import keyword
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypedDict, get_args

from gpu_bindgen.specs import expressions
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.expressions import Call, Expression, Name

Direction = Literal["in", "out", "inout", "update"]
Rank = Literal["scalar", "array", "text", "bytes", "arguments", "address", "listing", "borrowed"]
FieldRank = Literal["text", "utf16", "bytes", "arguments"]
Memory = Literal["host", "device", "any", "handle", "stream"]
Access = Literal["read", "write"]
Lifetime = Literal["call", "once", "forever"]


class FunctionFacts(TypedDict, total=False):
    name: str
    skip: str
    blocking: bool
    returns: Literal["status"]
    false_on: str
    none_on: str
    empty_on: str
    log: str
    clears_error: bool


class PointerFacts(TypedDict, total=False):
    """The facts that apply to both parameters and fields."""

    length: Expression
    size: Expression
    filled: Name
    room: Expression
    memory: Memory
    access: Access
    pitched: bool
    reason: str


class ParamFacts(PointerFacts, total=False):
    name: str
    direction: Direction
    rank: Rank
    optional: bool
    default: Expression
    unused: Expression
    terminated: bool
    accepts: tuple[str, ...]
    on_failure: bool
    selector: Name
    item_sizes: Name
    sized_by: tuple[tuple[str, str], ...]
    keep: Lifetime | Call
    repeats_if: Call
    refreshes: str
    per_thread: Name


class FieldFacts(PointerFacts, total=False):
    rank: FieldRank
    when: Expression
    input: bool


class TypeFacts(TypedDict, total=False):
    name: str
    ctypedef: str
    version_word: str
    initializer: str
    defaults: tuple[tuple[str, str], ...]
    dtype_function: str
    member_prefixes: tuple[tuple[str, str], ...]


Readers = Mapping[str, Callable[[Node], object]]
"""The function that reads each key of a mapping."""


def read_facts(node: Node, readers: Readers) -> Any:
    """Read each key of the node that `readers` has, and return the values as the matching `TypedDict`."""
    entries = node.mapping()
    return {key: read(entries[key]) for key, read in readers.items() if key in entries}


def identifier(node: Node) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", node.text()) or keyword.iskeyword(node.text()):
        raise node.error(f"{node.text()!r} cannot be a Python name", "use ASCII letters, digits and underscores")
    return node.text()


def one_of(literal: object) -> Callable[[Node], str]:
    return lambda node: node.text(get_args(literal))


def _keep(node: Node) -> str | Call:
    if "(" in node.text():
        return expressions.call(node)
    return node.text((*get_args(Lifetime), "function(parameter)"))


def _pairs(node: Node) -> tuple[tuple[str, str], ...]:
    return tuple((key, value.text()) for key, value in node.mapping().items())


def _prefixes(node: Node) -> tuple[tuple[str, str], ...]:
    """Read `member_prefixes` as pairs of old and new: from a list of prefixes to remove, or a mapping to new ones."""
    if isinstance(node.value, dict):
        return tuple((old, identifier(new)) for old, new in node.mapping().items())
    return tuple((old, "") for old in node.texts())


FUNCTION: Readers = {
    "name": identifier,
    "skip": Node.text,
    "blocking": Node.flag,
    "returns": one_of(Literal["status"]),
    "false_on": Node.text,
    "none_on": Node.text,
    "empty_on": Node.text,
    "log": Node.text,
    "clears_error": Node.flag,
}
_POINTER: Readers = {
    "length": expressions.expression,
    "size": expressions.expression,
    "filled": expressions.name,
    "room": expressions.expression,
    "memory": one_of(Memory),
    "access": one_of(Access),
    "pitched": Node.flag,
    "reason": Node.text,
}
PARAM: Readers = {
    "name": identifier,
    "direction": one_of(Direction),
    "rank": one_of(Rank),
    **_POINTER,
    "optional": Node.flag,
    "default": expressions.expression,
    "unused": expressions.expression,
    "terminated": Node.flag,
    "accepts": Node.texts,
    "on_failure": Node.flag,
    "selector": expressions.name,
    "item_sizes": expressions.name,
    "sized_by": _pairs,
    "keep": _keep,
    "repeats_if": expressions.call,
    "refreshes": Node.text,
    "per_thread": expressions.name,
}
FIELD: Readers = {"rank": one_of(FieldRank), **_POINTER, "when": expressions.expression, "input": Node.flag}
TYPE: Readers = {
    "name": identifier,
    "ctypedef": identifier,
    "version_word": Node.text,
    "initializer": Node.text,
    "defaults": _pairs,
    "dtype_function": identifier,
    "member_prefixes": _prefixes,
}
