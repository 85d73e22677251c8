"""The view of one entry, and the parts that the entries of all kinds have."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gpu_bindgen.backends.plan import Backend
from gpu_bindgen.backends.python.functions import Function
from gpu_bindgen.backends.python.package import package
from gpu_bindgen.backends.reference.history import History, Item
from gpu_bindgen.backends.reference.outputs import Outputs, Spelling
from gpu_bindgen.backends.reference.topics import Contents, Topic
from gpu_bindgen.backends.shared.c_prototypes import declaration
from gpu_bindgen.backends.shared.markdown import block, cell, code, text
from gpu_bindgen.ir import Address, Constant, Symbol, Typedef, references
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variant, Variants
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.revisions import notes
from gpu_bindgen.pythonic.spellings import PythonicNames

WIDTH = 96
"""The columns of a block of code."""
_LONGEST_DECLARATION = 4000  # a constant array can have any number of items

Declared = tuple[str, Variant[Symbol] | Variant[Constant] | Variant[Address] | Variant[Typedef]]


class Table(NamedTuple):
    heads: list[str]
    rows: list[list[str]]
    caption: str = ""


def table(rows: Sequence[dict[str, str]], caption: str = "") -> list[Table]:
    """Return a table without its empty columns, in a list that is empty if there are no rows."""
    heads = [head for head in rows[0] if any(row[head] for row in rows)] if rows else []
    return [Table(heads, [[cell(row[head]) for head in heads] for row in rows], caption)] if rows else []


@dataclass
class Entry:
    title: str
    releases: str
    docs: list[str]  # paragraphs of the header's own text
    history: list[Item]
    notes: list[str]  # where the bindings or some builds of the library depart from the header
    facts: list[str] = field(default_factory=list)  # sentences
    c: str = ""  # a block of code
    python: list[tuple[str, str]] = field(default_factory=list)  # a block of code and a paragraph for each function
    tables: list[Table] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)  # links to types


class Context:
    """All that is worked out once for the entries of a library."""

    def __init__(self, model: Model, outputs: Sequence[Backend]) -> None:
        self.model = model
        self.api = model.api
        self.python_model = model.derive(package).model
        self.pythonic = self.python_model.derive(PythonicNames)
        self.contents = Contents(model, model.derive(PythonicNames))
        self.outputs = Outputs(model, outputs)
        self.history = History(self.api, self.contents)
        self.callers: dict[str, list[Function]] = {}  # the Pythonic functions that call each symbol
        for function in model.derive(package).functions:
            for symbol in function.wrapper.symbols:
                self.callers.setdefault(symbol, []).append(function)
        self._patches: dict[str, dict[tuple[str, str], list[Release]]] = {}
        for release, applied in self.api.patches.items():
            for patch in applied:
                self._patches.setdefault(patch.name, {}).setdefault((patch.change, patch.reason), []).append(release)

    def entry(self, topic: Topic, releases: Collection[Release], documented: Iterable[str]) -> Entry:
        """Start a topic's entry. `documented` are the names whose comments it shows."""
        comments = dict.fromkeys(filter(None, map(self.api.docs.get, documented)))
        docs = [_paragraph(each) for comment in comments for each in re.split(r"\n\s*\n", comment) if each.strip()]
        return Entry(code(topic.title), self.span(releases), docs, self.history.of(topic, releases), self._notes(topic))

    def _notes(self, topic: Topic) -> list[str]:
        found = []
        for name in dict.fromkeys([*topic.symbols, *topic.names, *topic.types]):
            for (change, reason), releases in self._patches.get(name, {}).items():
                found.append(f"{code(name)} is patched in {self.span(releases)} ({text(change)}): {text(reason)}")
            if note := self.model.derive(notes).get(name):
                found.append(f"{code(name)}: {text(note)}")
        return found

    def span(self, releases: Collection[Release]) -> str:
        return self.api.span(sorted(releases)).replace(",", ", ")

    def by_release(self, variants: Variants[str]) -> str:
        """Join the Markdown of some variants, each with its releases if there are several."""
        if len(variants) == 1:
            return variants[0].value
        return "; ".join(f"{variant.value} in {self.span(variant.releases)}" for variant in variants)

    def declare(self, entry: Entry, declared: Sequence[Declared], topic: Topic) -> None:
        """Give an entry its block of C, and links to the types that are named there."""
        lines = []
        for name, variant in declared:
            source = declaration(name, variant.value, WIDTH)
            if len(source) > _LONGEST_DECLARATION:
                source = f"{source[:_LONGEST_DECLARATION]} ..."
            span = self.span(variant.releases)
            lines.append(f"{source};" if span == entry.releases else f"{source};  // {span}")
        entry.c = block("\n".join(lines), "c") if lines else ""
        self.link_types(entry, (key for _, variant in declared for key in references(variant.value.type)), topic)

    def link_types(self, entry: Entry, keys: Iterable[str], topic: Topic) -> None:
        links = (self.contents.link(key, is_type=True) for key in keys if key not in topic.types)
        entry.uses = list(dict.fromkeys([*entry.uses, *links]))

    def in_python(self, name: str, remark: str = "") -> Spelling:
        return Spelling("Python", f"{self.api.spec.name}.{name}", remark)


def spellings(found: Iterable[Spelling]) -> list[Table]:
    """Return a table with a row for each output. A name that has a remark and also none is listed once."""
    by_output: dict[str, dict[str, str]] = {}
    for each in found:
        row = by_output.setdefault(each.output, {})
        if not each.remark or each.name not in row:
            row[each.name or each.remark] = each.markdown
    return table([{"Output": output, "Name": ", ".join(row.values())} for output, row in by_output.items()])


def _paragraph(comment: str) -> str:
    """Keep a comment's line breaks, since it may hold a list."""
    return "\\\n".join(text(line) for line in comment.splitlines() if line.strip())
