"""One release's `Unit`: what the library's own files declare, and the types which that reaches."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .. import ir
from ..errors import Unbindable
from .chunks import Chunk, Macro, split
from .comments import comments
from .lower import SYMBOLIC
from .ownership import owned_files
from .preprocess import Source
from .scope import Scope

_PORTABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_MEMBER_SEARCH_LINES = 5000


@dataclass(frozen=True)
class Scanned:
    """Preprocessed headers. This half of the work waits on the compiler, so releases do it side by side."""

    source: Source
    views: list[tuple[list[Chunk], set[str]]]  # every declaration, and the files that are the library's
    macros: dict[str, Macro]
    expansions: dict[str, str]


def scan(name: str, source: Source) -> Scanned:
    splits = [split(source.preprocess(view)) for view in range(len(source.headers.views))]
    if source.headers.system:
        source.check_syntax()
    views = [(each.chunks, owned_files(name, source, each.inclusions)) for each in splits]
    macros = {name: macro for name, macro in splits[0].macros.items() if macro.file in views[0][1] and macro.body}
    plain = [name for name, macro in macros.items() if not macro.takes_arguments]
    return Scanned(source, views, macros, source.expand(plain))


def assemble(scanned: Scanned, docs: bool = False) -> ir.Unit:
    unit = ir.Unit({}, {}, {}, {}, {})
    for index, (chunks, owned) in enumerate(scanned.views):
        view = _View(unit, Scope(chunks), index, docs)
        if view.declarations([chunk for chunk in chunks if chunk.file in owned]):
            scanned.source.check_syntax()
        if index == 0:
            view.macros(scanned.macros, scanned.expansions)
    for symbol in unit.symbols:
        if symbol not in unit.constants and symbol not in unit.types:
            unit.names.setdefault(symbol, symbol)
    return unit


@dataclass
class _View:
    """Adds what one define set shows. After the first, only new symbols are taken, with their types."""

    unit: ir.Unit
    scope: Scope
    index: int
    docs: bool

    def __post_init__(self) -> None:
        self.reached: set[str] = set()

    def declarations(self, chunks: list[Chunk]) -> bool:
        """Returns whether any could not be parsed."""
        unit, first = self.unit, self.index == 0
        lowered = [(chunk, self.scope.declared(chunk)) for chunk in chunks if first or not chunk.has_body]
        labels = {name: label for _, declared in lowered for name, label in declared.labels.items()}
        local = {name for _, declared in lowered for name, why in declared.unbound.items() if "static" in why}
        for chunk, declared in lowered:
            for name, reason in declared.unbound.items():
                if name not in unit.symbols:
                    unit.unbound.setdefault(name, reason)
            for key in declared.types if first else ():
                self.attempt(key, [key])
            for name, constant in declared.constants.items() if first else ():
                if self.attempt(name, ir.references(constant)):
                    unit.constants[name] = constant
            for name, symbol in declared.symbols.items():
                label = labels.get(name, name)
                if label not in unit.symbols and name not in local:
                    self.symbol(name, label, symbol, chunk)
                if label in unit.symbols and first:
                    unit.names[name] = label
        return any(declared.unparsed for _, declared in lowered)

    def symbol(self, name: str, label: str, symbol: ir.Symbol, chunk: Chunk) -> None:
        by_value = (symbol.type.result, *symbol.type.params) if isinstance(symbol, ir.Function) else ()
        if not _PORTABLE.fullmatch(label):
            self.unit.unbound[name] = f"its linker name {label!r} is not an identifier"
        elif self.attempt(name, ir.references(symbol), by_value):
            self.unit.symbols[label] = symbol
            self.unit.unbound.pop(name, None)
            if self.index:
                self.unit.views[label] = self.index
            if self.docs:
                self.document(label, comments(chunk.file).of_line(chunk.line))

    def macros(self, macros: dict[str, Macro], expansions: dict[str, str]) -> None:
        unit, plain = self.unit, dict(self.unit.names)
        for name, macro in macros.items():
            text = expansions.get(name)
            if macro.takes_arguments:
                if name not in unit.names:
                    unit.unbound[name] = "it is a function-like macro"
                continue
            if text in (name, ""):
                continue
            unit.names.pop(name, None)  # whatever the macro is, it hides an earlier meaning of its name
            unit.constants.pop(name, None)
            if text is None:
                unit.unbound[name] = "the preprocessor cannot expand it alone"
            elif text in plain:
                unit.names[name] = plain[text]
            elif text in self.scope.typedefs:
                if self.scope.home(name):
                    unit.unbound[name] = f"the macro for {text} is left out; the name is the typedef's"
                elif self.attempt(name, [] if text in SYMBOLIC else [text]):
                    unit.types[name] = ir.Typedef(SYMBOLIC.get(text) or ir.Named(text))
            else:
                declared = self.scope.macro(text, f"{macro.file}:{macro.line}")
                if "" in declared.unbound or name in unit.types:
                    unit.unbound[name] = declared.unbound.get("", "a type has the same name")
                elif self.attempt(name, ir.references(declared.constants[""])):
                    unit.constants[name] = declared.constants[""]
                    if self.docs:
                        self.document(name, comments(macro.file).of_line(macro.line))

    def attempt(self, name: str, keys: Iterable[str], by_value: Iterable[ir.Type] = ()) -> bool:
        """Take in the types that `name` needs, or else say why it is left out."""
        found: dict[str, ir.Definition] = {}
        try:
            _check_name(name)
            pending = [key for key in keys if key not in self.reached]
            while pending:
                key = pending.pop()
                if key not in found and key not in self.reached:
                    _check_name(key)
                    found[key] = self.scope.definition(key)
                    if self.unit.types.get(key, found[key]) != found[key]:
                        raise Unbindable(f"{key} has another definition under the define set that shows it")
                    pending += ir.references(found[key])
            for type in by_value:
                if isinstance(type, ir.Named):
                    self.check_passable(type)
        except Unbindable as reason:
            self.unit.unbound[name] = str(reason)
            return False
        self.reached.update(found)
        for key, definition in reversed(found.items()):
            if key not in self.unit.types:
                self.add_type(key, definition)
        return True

    def check_passable(self, type: ir.Named) -> None:
        found = self.scope.definition(type.key)
        if isinstance(found, ir.Typedef) and isinstance(found.type, ir.Named):
            self.check_passable(found.type)
        elif isinstance(found, ir.Record) and found.opaque:
            raise Unbindable(f"it passes {type.key} by value, whose layout is not known")

    def add_type(self, key: str, definition: ir.Definition) -> None:
        unit, chunk = self.unit, self.scope.home(key)
        unit.types[key] = definition
        if self.index:
            unit.views[key] = self.index
        if chunk is None:
            return
        declared = self.scope.declared(chunk)
        members = {name: constant for name, constant in declared.constants.items() if constant.enum == key}
        if not self.index:
            unit.constants.update(members)
        if key in declared.unbound:
            unit.unbound[key] = declared.unbound[key]
        if self.docs:
            found = comments(chunk.file)
            self.document(key, found.of_line(chunk.line) if "." not in key else "")
            fields = definition.fields if isinstance(definition, ir.Record) else ()
            named = {name: name for name in members} | {f"{key}.{f.name}": f.name for f in fields if f.name}
            for doc_key, name in named.items():
                self.document(doc_key, found.of_member(name, chunk.line, _MEMBER_SEARCH_LINES))

    def document(self, key: str, text: str) -> None:
        if text:
            self.unit.docs[key] = text


def _check_name(key: str) -> None:
    if "$" in key or not key.isascii():
        raise Unbindable("a name is not plain ASCII letters, digits and underscores")
