"""The vocabulary of overrides: what can be said of a function, a parameter, a field or a type.

docs/overrides.md says what each fact means.
"""

import keyword
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypedDict, get_args

from gpu_bindgen.specs import expressions
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.expressions import Call, Expression, Name
from gpu_bindgen.specs.records import c_name

Direction = Literal["in", "out", "inout", "update"]
Rank = Literal[
    "scalar",
    "array",
    "text",
    "bytes",
    "arguments",
    "address",
    "listing",
    "borrowed",
    "allocated",
    "image",
    "pointer",
    "table",
]
FieldRank = Literal["text", "utf16", "bytes", "arguments"]
Memory = Literal["host", "device", "any", "handle", "stream"]
Access = Literal["read", "write"]
Lifetime = Literal["call", "once", "forever"]
Holder = Literal["stream", "graph", "node", "progress"]
Ended = Literal["stream", "graph", "progress"]
Waited = Literal["device", "some"]
GroupEdge = Literal["start", "end"]


class FunctionFacts(TypedDict, total=False):
    name: str
    skip: str
    blocking: bool
    returns: Literal["status", "count"]
    succeeds_on: str
    requires: tuple[tuple[Expression, str], ...]
    unloads: bool
    stream: Expression
    false_on: str
    none_on: str
    empty_on: str
    log: str
    clears_error: bool
    waits: Waited
    group: GroupEdge
    forgets_events: bool
    flags: tuple[str, ...]


class PointerFacts(TypedDict, total=False):
    """The facts that apply to both parameters and fields."""

    length: Expression
    size: Expression
    offset: Expression
    when: Expression
    filled: Name
    item_sizes: Name
    room: Expression
    memory: Memory
    access: Access
    pitched: bool
    shape: tuple[Expression, ...]
    strides: tuple[Expression, ...]
    in_bytes: bool
    ends_at: Expression
    sized_by: tuple[tuple[str, str, bool], ...]
    kernel: Expression
    told_by: tuple[tuple[str, str], ...]
    reason: str


class ParamFacts(PointerFacts, total=False):
    name: str
    direction: Direction
    rank: Rank
    optional: bool
    default: Expression
    unused: Expression
    single: bool
    returned: bool
    requires: tuple[tuple[Expression, str], ...]
    terminated: bool
    on_device: Expression
    paired: Expression
    batches: Expression
    batch_stride: Expression
    holds: Expression
    holds_enum: str
    dtype: str
    destroys: Literal["", "yes", "also"]
    remembers: tuple[tuple[str, Expression], ...]
    stream: Expression
    accepts: tuple[str, ...]
    on_failure: bool
    selector: Name
    keep: Lifetime | tuple[Call, ...]
    replaces_by: tuple[Name, ...]
    kept_as: str
    counted: bool
    written_to: Name
    keeps: Holder | Call
    uses: Call
    lends: Call
    ends: Ended
    nodes_of: Name
    progress_of: Name
    reports: Call
    tag: str
    unfinished: tuple[tuple[str, tuple[Name, ...]], ...]
    repeats_if: Call
    refreshes: str
    per_thread: Name


class FieldFacts(PointerFacts, total=False):
    rank: FieldRank
    input: bool


class TypeFacts(TypedDict, total=False):
    name: str
    ctypedef: str
    handle: bool
    accepts: tuple[str, ...]
    version_word: str
    initializer: str
    defaults: tuple[tuple[str, str], ...]
    flags: tuple[str, ...]
    guard: str
    varies: bool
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


def _keep(node: Node) -> str | tuple[Call, ...]:
    if isinstance(node.value, list) or "(" in node.text():
        return tuple(map(expressions.call, node.items()))
    return node.text((*get_args(Lifetime), "function(parameter)"))


def _holder(node: Node) -> str | Call:
    return expressions.call(node) if "(" in node.text() else node.text((*get_args(Holder), "function(parameter)"))


def _names(node: Node) -> tuple[Name, ...]:
    return tuple(map(expressions.name, node.items()))


def _pairs(node: Node) -> tuple[tuple[str, str], ...]:
    return tuple((key, value.text()) for key, value in node.mapping().items())


def _sized_options(node: Node) -> tuple[tuple[str, str, bool], ...]:
    """Read `sized_by` as an option, the option that is its size, and whether that is written `pointers(COUNT)`."""
    sizes = ((option, size, re.fullmatch(r"pointers\((\w+)\)", size)) for option, size in _pairs(node))
    return tuple((option, counted[1] if counted else size, bool(counted)) for option, size, counted in sizes)


def _requirements(node: Node) -> tuple[tuple[Expression, str], ...]:
    return tuple((expressions.key_expression(key, value), value.text()) for key, value in node.mapping().items())


def _prefixes(node: Node) -> tuple[tuple[str, str], ...]:
    """Read `member_prefixes` as pairs of old and new: from a list of prefixes to remove, or a mapping to new ones."""
    if isinstance(node.value, dict):
        return tuple((old, identifier(new)) for old, new in node.mapping().items())
    return tuple((old, "") for old in node.texts())


FUNCTION: Readers = {
    "name": identifier,
    "skip": Node.text,
    "blocking": Node.flag,
    "returns": one_of(Literal["status", "count"]),
    "succeeds_on": Node.text,
    "requires": _requirements,
    "unloads": Node.flag,
    "stream": expressions.expression,
    "false_on": Node.text,
    "none_on": Node.text,
    "empty_on": Node.text,
    "log": Node.text,
    "clears_error": Node.flag,
    "waits": one_of(Waited),
    "group": one_of(GroupEdge),
    "forgets_events": Node.flag,
    "flags": Node.texts,
}
_POINTER: Readers = {
    "length": expressions.expression,
    "size": expressions.expression,
    "offset": expressions.expression,
    "when": expressions.expression,
    "filled": expressions.name,
    "item_sizes": expressions.name,
    "room": expressions.expression,
    "memory": one_of(Memory),
    "access": one_of(Access),
    "pitched": Node.flag,
    "shape": expressions.expressions,
    "strides": expressions.expressions,
    "in_bytes": Node.flag,
    "ends_at": expressions.expression,
    "sized_by": _sized_options,
    "kernel": expressions.expression,
    "told_by": _pairs,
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
    "single": Node.flag,
    "returned": Node.flag,
    "requires": _requirements,
    "terminated": Node.flag,
    "on_device": expressions.expression,
    "paired": expressions.expression,
    "batches": expressions.expression,
    "batch_stride": expressions.expression,
    "holds": expressions.expression,
    "holds_enum": Node.text,
    "dtype": Node.text,
    "destroys": lambda node: "also" if node.value == "also" else "yes" if node.flag() else "",
    "remembers": lambda node: tuple((key, expressions.expression(value)) for key, value in node.mapping().items()),
    "stream": expressions.expression,
    "accepts": Node.texts,
    "on_failure": Node.flag,
    "selector": expressions.name,
    "keep": _keep,
    "replaces_by": _names,
    "kept_as": Node.text,
    "counted": Node.flag,
    "written_to": expressions.name,
    "keeps": _holder,
    "uses": expressions.call,
    "lends": expressions.call,
    "ends": one_of(Ended),
    "nodes_of": expressions.name,
    "progress_of": expressions.name,
    "reports": expressions.call,
    "tag": Node.text,
    "unfinished": lambda node: tuple((field, _names(values)) for field, values in node.mapping().items()),
    "repeats_if": expressions.call,
    "refreshes": Node.text,
    "per_thread": expressions.name,
}
FIELD: Readers = {"rank": one_of(FieldRank), **_POINTER, "input": Node.flag}
TYPE: Readers = {
    "name": identifier,
    "ctypedef": identifier,
    "handle": Node.flag,
    "accepts": Node.texts,
    "version_word": Node.text,
    "initializer": Node.text,
    "defaults": _pairs,
    "flags": Node.texts,
    "guard": c_name,
    "varies": Node.flag,
    "dtype_function": identifier,
    "member_prefixes": _prefixes,
}
