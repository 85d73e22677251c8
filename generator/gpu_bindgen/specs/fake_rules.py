"""Reading a spec's `fake.rules`, which say what a fake does with no answer. docs/specs.md is the manual."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Annotated

from gpu_bindgen.specs import document
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.expressions import Expression, expression, expressions, key_expression
from gpu_bindgen.specs.formulas import Formulas
from gpu_bindgen.specs.globs import Globs
from gpu_bindgen.specs.records import Key, decode
from gpu_bindgen.specs.shared_rules import SharedRules

MEMORIES = ("device", "managed", "host", "registered")
Number = Annotated[Expression, Key(expression)]
Pairs = tuple[tuple[Expression, Expression], ...]


@dataclass(frozen=True)
class Cases:
    """The value that belongs to the constant which `selector` equals, or else zero."""

    selector: Expression
    values: Pairs


Given = Expression | Cases | bytes


def _pairs(node: Node) -> Pairs:
    return tuple((key_expression(key, value), expression(value)) for key, value in node.mapping().items())


def _given(node: Node) -> Given:
    if not isinstance(node.value, dict):
        text = re.fullmatch(r"'([ -~]*)'", node.text())
        return text[1].encode() if text else expression(node)
    if len(node.value) != 1:
        raise node.error("a table of cases needs one selector", "write {selector: {CONSTANT: value, ...}}")
    ((selector, values),) = node.value.items()
    return Cases(key_expression(selector, values), _pairs(values))


def _outputs(node: Node) -> tuple[tuple[Expression, Given], ...]:
    return tuple((key_expression(key, value), _given(value)) for key, value in node.mapping().items())


def _record(record: type) -> Key:
    return Key(lambda node: decode(node, record))


def _memories(node: Node) -> tuple[str, ...]:
    return tuple(item.text(MEMORIES) for item in node.items())


def _globs(node: Node) -> Globs:
    return Globs(node.texts())


@dataclass(frozen=True)
class Side:
    """The source or the target of a copy or a fill. Its numbers count bytes."""

    address: Number
    offset: Number = 0
    pitch: Number = 0
    slice: Number = 0
    on_device: Number = 0  # it must be in an allocation


@dataclass(frozen=True, kw_only=True)
class Box:
    """`depth` slices of `height` rows of `width` bytes."""

    to: Annotated[Side, _record(Side)]
    width: Number
    height: Number = 1
    depth: Number = 1


@dataclass(frozen=True, kw_only=True)
class Copy(Box):
    source: Annotated[Side, Key(lambda node: decode(node, Side), "from")]


@dataclass(frozen=True, kw_only=True)
class Fill(Box):
    value: Annotated[Given, Key(_given)]
    item_size: Number = 1


@dataclass(frozen=True)
class Allocation:
    address: Number  # the output that gets it; for registered memory, the input
    memory: Annotated[str, Key(lambda node: node.text(MEMORIES))]
    size: Number
    rows: Number = 1
    pitch: Annotated[Expression | None, Key(expression)] = None  # the output that gets the padded size of a row
    owner: Number = 0
    device: Number = 0
    capacity: Number = 1 << 62  # of all device memory


@dataclass(frozen=True)
class Free:
    address: Number
    memory: Annotated[tuple[str, ...], Key(_memories)]


@dataclass(frozen=True)
class Rule:
    """The steps that some functions take, in the order of these fields."""

    where: str
    expand: Callable[[Expression], Expression]  # replaces the formulas of its file
    functions: Annotated[Globs, Key(_globs)]
    excluded: Annotated[Globs, Key(_globs, "except")] = field(default_factory=Globs)
    when: Number = 1
    each: Annotated[Expression | None, Key(expression)] = None
    requires: Annotated[Pairs, Key(_pairs)] = ()
    clears: Annotated[Box | None, _record(Box)] = None
    copies: Annotated[Copy | None, _record(Copy)] = None
    fills: Annotated[Fill | None, _record(Fill)] = None
    frees: Annotated[Free | None, _record(Free)] = None
    frees_owned_by: Annotated[Expression | None, Key(expression)] = None
    zeroes: Annotated[tuple[Expression, ...], Key(expressions)] = ()
    allocates: Annotated[Allocation | None, _record(Allocation)] = None
    gives: Annotated[tuple[tuple[Expression, Given], ...], Key(_outputs)] = ()
    recalls: Annotated[Pairs, Key(_pairs)] = ()
    remembers: Annotated[Pairs, Key(_pairs)] = ()
    forgets: Annotated[tuple[Expression, ...], Key(expressions)] = ()
    reports: Annotated[Expression | None, Key(expression)] = None

    @property
    def implements(self) -> bool:
        """True if its functions succeed with no answer. A rule that only corrects outputs does not make them."""
        steps = {each.name for each in fields(self) if getattr(self, each.name) != each.default}
        steps -= {"where", "expand", "functions", "excluded", "when", "each"}
        return not steps or not steps <= {"clears", "zeroes", "recalls"}


@dataclass(frozen=True)
class Rules:
    """The contents of all of a spec's files of rules."""

    rules: tuple[Rule, ...]
    notes: frozenset[str]
    thread_notes: frozenset[str]
    unpaired: Globs  # setters whose getters give something else
    uncleared: Globs  # functions that do not write the writable memory that they are given


def read(files: Iterable[SharedRules]) -> Rules:
    lists: dict[str, list[str]] = {"notes": [], "thread_notes": [], "unpaired": [], "uncleared": []}
    rules = []
    for each in files:
        root = each.filled(document.load(each.file, ["formulas", "rules", *lists]))
        formulas = Formulas(root["formulas"])
        for key, names in lists.items():
            names += root[key].texts()
        rules += [_rule(node, formulas) for node in root["rules"].items()]
    notes, thread_notes, unpaired, uncleared = lists.values()
    return Rules(tuple(rules), frozenset(notes), frozenset(thread_notes), Globs(unpaired), Globs(uncleared))


def _rule(node: Node, formulas: Formulas) -> Rule:
    return decode(node, Rule, where=node.where, expand=cache(lambda each: formulas.expand(each, node.where)))
