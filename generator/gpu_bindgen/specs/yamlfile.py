"""YAML read as nodes: every scalar stays text (`12.10`, `NULL`) and every value knows its line."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import yaml

from ..errors import InputError, nearest
from ..files import read_text

SCHEMA = 1
MAX_DEPTH = 32
MAX_ALIASES = 1000
MAX_NODES = 200_000
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(frozen=True)
class Node:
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
            raise self.error("expected a single value here", "write it after the colon, on the same line")
        if choices and self.value not in choices:
            raise self.error(f"{self.value!r} is not allowed here", f"use one of: {', '.join(choices)}")
        return self.value

    def flag(self) -> bool:
        truth = {"true": True, "yes": True, "false": False, "no": False}.get(self.text().lower())
        if truth is None:
            raise self.error(f"{self.value!r} is not allowed here", "use true or false")
        return truth

    def integer(self) -> int:
        if not (self.text().isascii() and self.text().isdigit() and len(self.text()) < 19):
            raise self.error(f"{self.value!r} is not allowed here", "use a whole number")
        return int(self.text())

    def path(self) -> Path:
        """A path, taken relative to this file."""
        return self.file.parent / Path(self.text()).expanduser()

    def items(self) -> "list[Node]":
        """A list; a single value counts as a list of one."""
        if isinstance(self.value, dict):
            raise self.error("expected a list here", "start each item with `- `")
        return [] if self.value is None else [self] if isinstance(self.value, str) else self.value

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def mapping(self, keys: Collection[str] = (), required: Collection[str] = ()) -> "dict[str, Node]":
        """A mapping. If `keys` are given, no other is allowed."""
        entries = {} if self.value is None else self.value
        if not isinstance(entries, dict):
            raise self.error("expected `key: value` pairs here", f"keys: {', '.join(keys)}" if keys else "")
        for key, node in entries.items():
            if keys and key not in keys:
                raise node.error(f"unknown key {key!r}", nearest(key, keys) or f"keys: {', '.join(keys)}")
        for key in required:
            if key not in entries:
                raise self.error(f"the key {key!r} is missing", f"add `{key}:`")
        return entries

    def __getitem__(self, key: str) -> "Node":
        """The value of a key, or an empty node."""
        return self.mapping().get(key) or Node(None, self.file, self.line)

    def __bool__(self) -> bool:
        return self.value is not None


def load(path: Path, keys: Collection[str], required: Collection[str] = (), where: str = "") -> Node:
    """A file whose top is a mapping of `keys`, beside `schema`."""
    text = read_text(path, where)
    try:
        _check_limits(text, path)
        tree = yaml.compose(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
        problem = getattr(error, "problem", None) or getattr(error, "reason", "unreadable")
        hint = "indent with spaces, and quote a value that starts with * or holds `: `"
        raise InputError(f"invalid YAML: {problem}", f"{path}:{line + 1}", hint) from None
    root = Node(None, path, 1) if tree is None else _Converter(path).convert(tree, 1, 0)
    if root["schema"] and root["schema"].integer() != SCHEMA:
        raise root["schema"].error(
            f"this is schema {root['schema'].value}, and this bindgen reads schema {SCHEMA}",
            "upgrade bindgen",
        )
    root.mapping(("schema", *keys), required)
    return root


def _check_limits(text: str, path: Path) -> None:
    """Refuse from the event stream what would overflow the composer's stack."""
    depth = aliases = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH or aliases > MAX_ALIASES:
            raise _over_limit(f"{path}:{event.start_mark.line + 1 if event.start_mark else 1}")


def _over_limit(where: str) -> InputError:
    limits = f"{MAX_DEPTH} levels of nesting, {MAX_ALIASES} aliases, {MAX_NODES} values once they are expanded"
    return InputError("this YAML is over a limit", where, f"the limits are {limits}")


@dataclass
class _Converter:
    path: Path
    count: int = 0

    def convert(self, node: yaml.Node, line: int, depth: int) -> Node:
        self.count += 1
        if self.count > MAX_NODES or depth > MAX_DEPTH:
            raise _over_limit(f"{self.path}:{line}")
        if isinstance(node, yaml.SequenceNode):
            items = [self.convert(item, item.start_mark.line + 1, depth + 1) for item in node.value]
            return Node(items, self.path, line)
        if isinstance(node, yaml.MappingNode):
            entries: dict[str, Node] = {}
            for key_node, value in node.value:
                key = self.convert(key_node, key_node.start_mark.line + 1, depth + 1)
                if (name := key.text()) in entries:
                    raise key.error(f"duplicate key {name!r}", f"merge it with line {entries[name].line}")
                entries[name] = self.convert(value, key.line, depth + 1)
            return Node(entries, self.path, line)
        return Node(node.value if node.value or getattr(node, "style", None) else None, self.path, line)
