"""Sorts a library's names into topics, each of which gets one entry, and the topics into pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gpu_bindgen.backends.shared.markdown import code
from gpu_bindgen.ir import Function, Record, bare_name
from gpu_bindgen.model.api import releases_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.spellings import PythonicNames

_ENTRY_ROWS = 10
"""How many rows of a table take the room that an entry does without any."""
_PAGE_ROWS = 600


@dataclass
class Topic:
    """Names that a reader thinks of as one: a function's versions, or a type with its typedefs and enumerators."""

    title: str = ""
    symbols: list[str] = field(default_factory=list)  # link names
    names: list[str] = field(default_factory=list)  # the C names of functions, variables and constants
    types: list[str] = field(default_factory=list)  # keys; the definition's comes first
    rows: int = 0  # about how many its tables have


class Page(NamedTuple):
    kind: str
    file: str
    topics: list[Topic]

    @property
    def first(self) -> str:
        return code(bare_name(self.topics[0].title))

    @property
    def last(self) -> str:
        return code(bare_name(self.topics[-1].title))


class Contents:
    """The pages of a library's entries, and where each name is."""

    def __init__(self, model: Model, pythonic: PythonicNames) -> None:
        api = model.api
        exported = _exported(model)
        is_function = [isinstance(api.symbols[topic.symbols[0]][-1].value, Function) for topic in exported]
        macros = [name for name, variants in api.constants.items() if any(not each.value.enum for each in variants)]
        by_kind = {
            "functions": [topic for topic, is_one in zip(exported, is_function, strict=True) if is_one],
            "variables": [topic for topic, is_one in zip(exported, is_function, strict=True) if not is_one],
            "types": _types(model, pythonic),
            "constants": [Topic(name, names=[name]) for name in dict.fromkeys([*macros, *api.addresses])],
        }
        self.pages = [page for kind, topics in by_kind.items() for page in _pages(kind, topics)]
        self._values: dict[str, str] = {}  # each name's address; C keeps tags apart from other names
        self._types: dict[str, str] = {}
        for page in self.pages:
            for topic, anchor in zip(page.topics, _anchors(page.topics), strict=True):
                self._values |= dict.fromkeys([*topic.symbols, *topic.names], f"{page.file}#{anchor}")
                self._types |= dict.fromkeys(topic.types, f"{page.file}#{anchor}")

    def link(self, name: str, is_type: bool = False) -> str:
        """Return a name as a link to its entry, or as code if it has none."""
        address = self._types.get(name) if is_type else self._values.get(name) or self._types.get(name)
        return f"[{code(name)}]({address})" if address else code(name)


def _exported(model: Model) -> list[Topic]:
    """Return a topic for all the versions of each symbol, with the C names that mean them."""
    api = model.api
    by_stem: dict[str, Topic] = {}
    by_symbol = {}
    for link_name in sorted(api.symbols):
        stem = model.style(api.symbols[link_name][-1].releases[-1]).stem(link_name)
        by_symbol[link_name] = by_stem.setdefault(stem, Topic())
        by_symbol[link_name].symbols.append(link_name)
    for name in sorted(api.names):
        by_symbol[name if name in api.symbols else api.names[name][-1].value].names.append(name)
    for stem, topic in by_stem.items():
        known = [*topic.names, *topic.symbols]
        topic.title = stem if stem in known else min(known, key=len)
        topic.rows = 2 * len(topic.symbols)
    return list(by_stem.values())


def _types(model: Model, pythonic: PythonicNames) -> list[Topic]:
    """Return a topic for each enum, record and handle with its typedefs, and one for each other typedef."""
    api = model.api
    topics: dict[str, Topic] = {}
    for key in sorted(api.types):
        definition = pythonic.definition_of(key)
        topic = topics.setdefault(definition, Topic(types=[definition]))
        topic.types += [key] if key != definition else []
        topic.rows += max(len(each.value.fields) if isinstance(each.value, Record) else 0 for each in api.types[key])
    for name, variants in api.constants.items():
        for enum in dict.fromkeys(filter(None, (variant.value.enum for variant in variants))):
            topic = topics[pythonic.definition_of(enum)]
            topic.names += [name] if name not in topic.names else []

    def preference(key: str) -> tuple[bool, bool, bool, int]:
        """Sort key: a name of the newest release first, then a typedef, then one without a version."""
        newest = releases_of(api.types[key])[-1]
        return newest != api.releases[-1], not key.isidentifier(), model.style(newest).stem(key) != key, len(key)

    for topic in topics.values():
        topic.title = min(topic.types, key=preference)
        topic.rows += len(topic.names)
    return list(topics.values())


def _pages(kind: str, topics: list[Topic]) -> Iterator[Page]:
    """Cut the topics, in alphabetical order, into pages of a limited size."""
    pages: list[list[Topic]] = []
    room = 0
    for topic in sorted(topics, key=lambda topic: (bare_name(topic.title).lower(), topic.title)):
        if _ENTRY_ROWS + topic.rows > room:
            pages.append([])
            room = _PAGE_ROWS
        pages[-1].append(topic)
        room -= _ENTRY_ROWS + topic.rows
    return (Page(kind, f"{kind}-{number}.md", page) for number, page in enumerate(pages, 1))


def _anchors(topics: list[Topic]) -> Iterator[str]:
    """Yield the anchor that GitHub gives each heading of a page. Names that differ only in case get numbers."""
    seen: Counter[str] = Counter()
    for topic in topics:
        anchor = re.sub(r"[^\w-]", "", topic.title.lower().replace(" ", "-"))
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1
