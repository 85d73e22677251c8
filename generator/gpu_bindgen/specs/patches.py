"""Reading patches, the overrides that change a C declaration, each with a reason. docs/overrides.md is the manual."""

from collections.abc import Iterator
from dataclasses import dataclass

from gpu_bindgen.ir.releases import Release, Span, overlap, parse_spans
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.origin import Origin


@dataclass(frozen=True)
class Patch:
    origin: Origin
    reason: str


@dataclass(frozen=True)
class Absent(Patch):
    """A symbol that the header declares and the library lacks."""

    name: str
    only_derived: bool


@dataclass(frozen=True)
class Unbound(Patch):
    """Symbols that the library has and that are not bound, to be listed with what is left out."""

    name: str  # it may be a glob


@dataclass(frozen=True)
class Omitted(Patch):
    """A symbol that the library exports and no header declares."""

    declaration: str


@dataclass(frozen=True)
class Misdated(Patch):
    """A symbol that the library exports, and only another release's header declares."""

    name: str
    source: Release


@dataclass(frozen=True)
class NewValue(Patch):
    """A constant whose value the header has wrong."""

    name: str
    value: str  # a C expression


@dataclass(frozen=True)
class Retype(Patch):
    """A change to the type of a parameter, a result or a field. At least one of `type` and `const` is given."""

    type: str | None  # as C spells it
    const: bool | None  # of what a pointer points to


@dataclass(frozen=True)
class RetypeParameter(Retype):
    function: str
    param: str


@dataclass(frozen=True)
class RetypeResult(Retype):
    function: str


@dataclass(frozen=True)
class RetypeField(Retype):
    record: str
    field: str
    after: str | None  # for a field that the header lacks: the one before it


class Entry:
    """Reads the keys of one item in a list of patches or of revisions."""

    def __init__(self, node: Node, spans: tuple[Span, ...]) -> None:
        self.node = node
        self.file_spans = spans

    def expect(self, *required: str, optional: tuple[str, ...] = ()) -> None:
        """Raise unless the item has a `reason` and the required keys, and no others but the optional and `releases`."""
        self.node.mapping((*required, *optional, "releases", "reason"), required=(*required, "reason"))

    def origin(self, node: Node) -> Origin:
        """Return the line of `node`, with the releases that both the item and its file are for."""
        releases = self.node["releases"]
        if not releases:
            return Origin(node.where, self.file_spans)
        spans = overlap(self.file_spans, parse_spans(releases.text(), releases.where))
        if not spans:
            raise releases.error(f"{releases.text()} is outside this file's releases", "move the entry to another file")
        return Origin(node.where, spans)

    @property
    def reason(self) -> str:
        """The item's reason on one line, since the lists of what is left out have one line for each name."""
        node = self.node["reason"]
        printable = "".join(char if char.isprintable() else " " for char in node.text())
        if not printable.strip():
            raise node.error("the reason is empty", "say how you know that the header is wrong")
        return " ".join(printable.split())

    def names(self, key: str) -> list[Node]:
        if not self.node[key].items():
            raise self.node[key].error("the value is missing", "give a name, or a list of names")
        return self.node[key].items()

    def text(self, key: str) -> str | None:
        return self.node[key].text() if key in self.node.mapping() else None

    def flag(self, key: str) -> bool | None:
        return self.node[key].flag() if self.node[key] else None

    def type_and_const(self) -> tuple[str | None, bool | None]:
        if self.text("type") is None and self.flag("const") is None:
            raise self.node.error("this patch changes nothing", "add `type:` or `const:`")
        return self.text("type"), self.flag("const")


def _present(entry: Entry) -> Iterator[Patch]:
    entry.node.mapping(("declaration", "names", "from", "releases", "reason"))
    if "declaration" in entry.node.mapping():
        entry.expect("declaration")
        declaration = entry.node["declaration"]
        yield Omitted(entry.origin(declaration), entry.reason, declaration.text())
        return
    entry.expect("names", "from")
    source = Release.parse(entry.node["from"].text(), entry.node["from"].where)
    for name in entry.names("names"):
        yield Misdated(entry.origin(name), entry.reason, name.text(), source)


def _absent(entry: Entry) -> Iterator[Patch]:
    entry.expect("names", optional=("only_derived",))
    for name in entry.node["names"].items():
        yield Absent(entry.origin(name), entry.reason, name.text(), bool(entry.flag("only_derived")))


def _unbound(entry: Entry) -> Iterator[Patch]:
    entry.expect("names")
    for name in entry.node["names"].items():
        yield Unbound(entry.origin(name), entry.reason, name.text())


def _constants(entry: Entry) -> Iterator[Patch]:
    entry.expect("name", "value")
    yield NewValue(entry.origin(entry.node), entry.reason, entry.node["name"].text(), entry.node["value"].text())


def _parameters(entry: Entry) -> Iterator[Patch]:
    entry.expect("function", "param", optional=("type", "const"))
    type, const = entry.type_and_const()
    for name in entry.names("function"):
        yield RetypeParameter(entry.origin(name), entry.reason, type, const, name.text(), entry.node["param"].text())


def _results(entry: Entry) -> Iterator[Patch]:
    entry.expect("function", optional=("type", "const"))
    type, const = entry.type_and_const()
    for name in entry.names("function"):
        yield RetypeResult(entry.origin(name), entry.reason, type, const, name.text())


def _fields(entry: Entry) -> Iterator[Patch]:
    entry.expect("record", "field", optional=("type", "const", "after"))
    type, const = entry.type_and_const()
    record = entry.node["record"].text()
    field = entry.node["field"].text()
    after = entry.text("after")
    if after is not None and type is None:
        raise entry.node.error("a new field needs a type", "add `type:`")
    if not (field.isidentifier() and field.isascii()):
        raise entry.node["field"].error(f"{field!r} is not a C name", "name an inner record as `record: outer.inner`")
    yield RetypeField(entry.origin(entry.node), entry.reason, type, const, record, field, after)


_READERS = {
    "present": _present,
    "absent": _absent,
    "unbound": _unbound,
    "constants": _constants,
    "parameters": _parameters,
    "results": _results,
    "fields": _fields,
}
KEYS = tuple(_READERS)
"""The keys of an overrides file that `read` takes."""


def read(root: Node, spans: tuple[Span, ...]) -> list[Patch]:
    """Return the patches of one file, which is for the releases in `spans`."""
    patches: list[Patch] = []
    for key, reader in _READERS.items():
        for node in root[key].items():
            patches += reader(Entry(node, spans))
    return patches
