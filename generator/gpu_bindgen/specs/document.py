"""Reading YAML into nodes, in which every scalar stays text (`12.10`, `NULL`) and every value knows its line."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import yaml

from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.files import read_text

SCHEMA = 1
MAX_DEPTH = 32
MAX_ALIASES = 1000
MAX_NODES = 200_000
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SLIPS = {
    r"^ *\t": "starts with a tab; indent with spaces",
    r"\xa0": "has a no-break space; use a plain one",
    r"^```": "is a Markdown fence; remove it",
    r"^(<{7}|={7}|>{7})": "is from a merge conflict; resolve it",
}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Node:
    """A YAML value with its file and line. Each method reads it as one type, or raises an error at that line."""

    value: "str | list[Node] | dict[str, Node] | None"
    file: Path
    line: int

    @property
    def where(self) -> str:
        return f"{self.file}:{self.line}"

    def error(self, message: str, hint: str = "") -> InputError:
        return InputError(message, self.where, hint)

    def text(self, choices: Collection[str] = ()) -> str:
        if not isinstance(self.value, str):
            problem = "expected a single value here" if self else "the value is missing"
            raise self.error(problem, "write it after the colon, on the same line")
        if choices and self.value not in choices:
            raise self.error(f"{self.value!r} is not allowed here", f"use one of: {', '.join(choices)}")
        return self.value

    def flag(self) -> bool:
        truth = _FLAGS.get(self.text().lower())
        if truth is None:
            raise self.error(f"{self.value!r} is not allowed here", "use true or false")
        return truth

    def integer(self) -> int:
        text = self.text()
        if not re.fullmatch(r"[0-9]{1,18}", text):
            raise self.error(f"{text!r} is not allowed here", "use a whole number")
        return int(text)

    def path(self) -> Path:
        """Return the value as a path relative to its file. Either slash separates, so that it works on any system."""
        text = self.text()
        if re.search(r"[\x00-\x1f]", text):
            raise self.error(f"{text!r} is no path", "use / between folders: in double quotes, \\ is an escape")
        return self.file.parent / os.path.expanduser(text.replace("\\", "/"))

    def items(self) -> "list[Node]":
        """Return the items of a list. A single value counts as a list of one, and an empty one as none."""
        if isinstance(self.value, dict):
            raise self.error("expected a list here", "start each item with `- `")
        if isinstance(self.value, str):
            return [self]
        return self.value or []

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def mapping(self, keys: Collection[str] = (), required: Collection[str] = ()) -> "dict[str, Node]":
        """Return the entries of a mapping. If `keys` are given, any other key is an error."""
        entries = {} if self.value is None else self.value
        if not isinstance(entries, dict):
            hint = f"keys: {', '.join(keys)}" if keys else "put a space after the colon, and no `- ` before the key"
            raise self.error("expected `key: value` pairs here", hint)
        for key, node in entries.items():
            if keys and key not in keys:
                hint = _comma_hint(key, entries) or nearest(key, keys) or f"keys: {', '.join(keys)}"
                raise node.error(f"unknown key {key!r}", hint)
        for key in required:
            if key not in entries:
                raise self.error(f"the key {key!r} is missing", f"add `{key}:`")
        return entries

    def __getitem__(self, key: str) -> "Node":
        """Return the value of a key, or an empty node if the key is missing."""
        return self.mapping().get(key) or Node(None, self.file, self.line)

    def __bool__(self) -> bool:
        return self.value is not None


def _comma_hint(key: str, entries: dict[str, Node]) -> str:
    """Return advice if a key looks like the rest of the value before it, which a comma inside `{...}` has cut short."""
    for (earlier_key, earlier), (later_key, later) in pairwise(entries.items()):
        if later_key == key and not later and later.line == earlier.line and isinstance(earlier.value, str):
            return f"inside {{...}} a comma ends a value, so put quotes around the whole value of `{earlier_key}`"
    return ""


def load(path: Path, keys: Collection[str], required: Collection[str] = ()) -> Node:
    """Read a YAML file whose top level is a mapping with no keys but `keys` and `schema`."""
    root = parse(path)
    root.mapping(("schema", *keys), required)
    return root


def parse(path: Path, newest_schema: int = SCHEMA) -> Node:
    """Read a YAML file and check that its `schema` is not too new. Its other keys are not checked."""
    text = read_text(path)
    if control := _CONTROL_CHARACTER.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(f"invalid YAML: the character {control[0]!r}", f"{path}:{line}", "save it as UTF-8 text")
    try:
        root = _Reader(path, yaml.parse(text, _Loader)).root()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, path, text) from None
    if isinstance(root.value, dict):
        _check_schema(root["schema"], newest_schema)
    return root


def _check_schema(schema: Node, newest: int) -> None:
    if schema and not 1 <= schema.integer() <= newest:
        known = " or ".join(str(number) for number in range(1, newest + 1))
        raise schema.error(f"this is schema {schema.value}, and this bindgen reads schema {known}", "upgrade bindgen")


def _syntax_error(error: yaml.MarkedYAMLError, path: Path, text: str) -> InputError:
    last_line = text.rstrip().count("\n") + 1
    line = min(error.problem_mark.line + 1, last_line) if error.problem_mark else 1
    message = f"invalid YAML: {error.problem}"
    if error.context_mark:
        message += f", {error.context} from line {error.context_mark.line + 1}"
    return InputError(message, f"{path}:{line}", _hint(text, line))


def _hint(text: str, line: int) -> str:
    """Return advice for a syntax error.

    The parser fails at or after a slip that is hard to see, such as a tab, so this looks back from `line` for one.
    """
    lines = text.split("\n")
    for number in range(line, 0, -1):
        without_comment = lines[number - 1].partition("#")[0]
        for pattern, advice in _SLIPS.items():
            if re.search(pattern, without_comment):
                return f"line {number} {advice}"
    return "check the indentation, and quote a value that starts with * or holds `: `"


class _Anchor(NamedTuple):
    node: Node
    size: int  # how many values it holds, with its aliases expanded


class _Reader:
    """Builds nodes from the YAML parser's events, so that it can stop at a limit before anything large is built."""

    def __init__(self, path: Path, events: Iterator[yaml.Event]) -> None:
        self._path = path
        self._events = events
        self._anchors: dict[str, _Anchor] = {}
        self._alias_count = 0
        self._value_count = 0

    def root(self) -> Node:
        documents = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                document = self._node(next(self._events), depth=0)
                if document:
                    documents.append(document)
        if len(documents) > 1:
            raise documents[1].error("a second YAML document starts here", "remove the `---` above it")
        return documents[0] if documents else Node(None, self._path, 1)

    def _node(self, event: yaml.Event, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent)
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), depth, line)
        count_before = self._value_count
        self._count(1, depth, line)
        node = Node(self._value(event, depth), self._path, line)
        if event.anchor:
            self._anchors[event.anchor] = _Anchor(node, self._value_count - count_before)
        return node

    def _alias(self, name: str, depth: int, line: int) -> Node:
        if name not in self._anchors:
            hint = "quote a pattern that starts with *"
            raise InputError(f"*{name} is an alias with no anchor", f"{self._path}:{line}", hint)
        anchor = self._anchors[name]
        self._alias_count += 1
        self._count(anchor.size, depth, line)
        return anchor.node

    def _value(self, event: yaml.NodeEvent, depth: int) -> str | list[Node] | dict[str, Node] | None:
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("", "~", "null")
            return None if is_null else event.value
        children = []
        for child in self._events:
            if isinstance(child, yaml.CollectionEndEvent):
                break
            children.append(self._node(child, depth + 1))
        return _entries(children) if isinstance(event, yaml.MappingStartEvent) else children

    def _count(self, values: int, depth: int, line: int) -> None:
        self._value_count += values
        if depth > MAX_DEPTH or self._alias_count > MAX_ALIASES or self._value_count > MAX_NODES:
            limits = f"{MAX_DEPTH} levels of nesting, {MAX_ALIASES} aliases, {MAX_NODES} values once they are expanded"
            raise InputError("this YAML is over a limit", f"{self._path}:{line}", f"the limits are {limits}")


def _entries(children: list[Node]) -> dict[str, Node]:
    """Make a mapping from alternating keys and values. A value gets its key's line, and `<<` merges others in."""
    entries: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        name = key.text()
        if name in entries:
            raise key.error(f"duplicate key {name!r}", f"merge it with line {entries[name].line}")
        entries[name] = Node(value.value, key.file, key.line)
    if merged := entries.pop("<<", None):
        sources = merged.value if isinstance(merged.value, list) else [merged]
        for source in sources:
            entries = source.mapping() | entries
    return entries
