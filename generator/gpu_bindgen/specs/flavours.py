"""Reading a flavour: the description of another package's modules, which `compat` offers over these bindings."""

import ast
import keyword
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, NamedTuple

from gpu_bindgen.specs import document
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.library import library_name
from gpu_bindgen.specs.records import Key, Text, Texts, decode


class Code(NamedTuple):
    """Python source from a flavour, with the names that it reads and those that it sets."""

    text: str = ""
    reads: frozenset[str] = frozenset()  # an attribute of a name is listed too, as `name.attribute`
    sets: frozenset[str] = frozenset()


def _code(node: Node, frame: str) -> Code:
    """Read source that must be valid in the place of the `{}` in `frame`."""
    text = node.text().rstrip()
    try:
        tree = ast.parse(frame.format(text))
    except SyntaxError as error:
        raise node.error(f"this is not valid Python: {error.msg}", "docs/specs.md says what each key takes") from None
    reads, sets = set(), set()
    for each in ast.walk(tree):
        match each:
            case ast.Name(id=name, ctx=ast.Load()):
                reads.add(name)
            case ast.Attribute(value=ast.Name(id=name), attr=attribute):
                reads.add(f"{name}.{attribute}")
            case ast.Name(id=name) | ast.arg(arg=name) | ast.ExceptHandler(name=str(name)):
                sets.add(name)
    return Code(text, frozenset(reads), frozenset(sets))


def _expression(node: Node) -> Code:
    return _code(node, "(lambda: {})")


def _statements(node: Node) -> Code:
    return _code(node, "{}")


def _parameters(node: Node) -> Code:
    return _code(node, "lambda {}: None")


def _name(text: str, node: Node) -> str:
    if not (text.isascii() and text.isidentifier()) or keyword.iskeyword(text):
        raise node.error(f"{text!r} is not a name in Python", "use letters, digits and underscores")
    return text


def _identifier(node: Node) -> str:
    return _name(node.text(), node)


def _identifiers(node: Node) -> dict[str, str]:
    return {_name(key, value): _identifier(value) for key, value in node.mapping().items()}


def _expressions(node: Node) -> dict[str, Code]:
    return {_name(key, value): _expression(value) for key, value in node.mapping().items()}


def _texts(node: Node) -> dict[str, str]:
    return {key: value.text() for key, value in node.mapping().items()}


def _integers(node: Node) -> dict[str, int]:
    return {key: value.integer() for key, value in node.mapping().items()}


Identifier = Annotated[str, Key(_identifier)]


@dataclass(frozen=True)
class Form:
    """How a function of the original differs from the one that the contract implies. None leaves a fact as it is."""

    params: Annotated[dict[str, str], Key(_identifiers)] = field(default_factory=dict)  # new names, by C name
    like: Annotated[str | None, Key(_identifier)] = None  # the symbol to call, if its own name means another
    raw: Annotated[bool | None, Key(Node.flag)] = None  # the caller gives every argument of the C function
    by_reference: Annotated[bool | None, Key(Node.flag)] = None  # the caller may give the memory for its results
    unchecked: Annotated[bool | None, Key(Node.flag)] = None  # with `raw`: a failure does not raise
    quick: Annotated[bool | None, Key(Node.flag)] = None  # its code changes nothing while its extra arguments are None
    takes: Annotated[Code | None, Key(_parameters)] = None
    before: Annotated[Code | None, Key(_statements)] = None
    after: Annotated[Code | None, Key(_statements)] = None
    returns: Annotated[Code | None, Key(_expression)] = None

    def updated(self, later: "Form") -> "Form":
        stated = {key: value for key, value in vars(later).items() if value is not None}
        return replace(replace(self, **stated), params=self.params | later.params)


class Rule(NamedTuple):
    functions: tuple[str, ...]  # globs
    form: Form


def _rules(node: Node) -> tuple[Rule, ...]:
    return tuple(Rule(item["functions"].texts(), decode(item, Form, ["functions"])) for item in node.items())


def _forms(node: Node) -> dict[str, Form]:
    return {_name(name, entry): decode(entry, Form) for name, entry in node.mapping().items()}


@dataclass(frozen=True)
class Struct:
    """How a struct's class differs from its declaration."""

    aliases: Annotated[dict[str, str], Key(_identifiers)] = field(default_factory=dict)  # a field, by its second name
    lengths: Annotated[dict[str, int], Key(_integers)] = field(default_factory=dict)  # of arrays that stand for more
    text: Texts = ()  # the fields of bytes that read as characters
    formats: Annotated[dict[str, str], Key(_texts)] = field(default_factory=dict)  # for `str`, by field


def _structs(node: Node) -> dict[str, Struct]:
    return {name: decode(entry, Struct) for name, entry in node.mapping().items()}


@dataclass(frozen=True)
class Errors:
    """An exception class with a subclass for each status."""

    name: Identifier
    statuses: Text  # the prefix of the constants that get a subclass
    missing_library: Identifier  # the status for each failure that is not the library's own
    missing_function: Identifier
    out_of_range: Identifier
    describe: Identifier  # the function that words a status which `messages` lacks
    messages: Annotated[dict[str, str], Key(_texts)] = field(default_factory=dict)


def _respellings(node: Node) -> dict[str, dict[str, str]]:
    for substitutions in node.mapping().values():
        for pattern, replacement in substitutions.mapping().items():
            try:
                re.sub(pattern, replacement.text(), "")
            except re.error as error:
                raise replacement.error(f"this is no substitution: {error}", "see Python's re.sub") from None
    return {name: _texts(substitutions) for name, substitutions in node.mapping().items()}


@dataclass(frozen=True)
class Module:
    """One module of the original package."""

    name: str  # dotted
    library: Annotated[str, Key(lambda node: library_name(node.text(), node.where))]
    starts_from: Annotated[str, Key(lambda node: node.text(("c", "pythonic")))] = ""  # whose names it has, if any
    class_prefix: Identifier = ""  # before the C name of a struct or a handle
    scalar_prefix: Identifier = ""  # before that of an enum or a number's typedef
    errors: Annotated[Errors | None, Key(lambda node: decode(node, Errors))] = None
    structs: Annotated[dict[str, Struct], Key(_structs)] = field(default_factory=dict)
    enums: Annotated[dict[str, dict[str, str]], Key(_respellings)] = field(default_factory=dict)
    rules: Annotated[tuple[Rule, ...], Key(_rules)] = ()
    functions: Annotated[dict[str, Form], Key(_forms)] = field(default_factory=dict)
    names: Annotated[dict[str, Code], Key(_expressions)] = field(default_factory=dict)
    on_use: Annotated[dict[str, Code], Key(_expressions)] = field(default_factory=dict)
    on_install: Annotated[Code, Key(_statements)] = field(default_factory=Code)


def modules_of(library: str, files: tuple[Path, ...]) -> list[Module]:
    """Return the modules that some flavours build over one library."""
    modules = []
    for file in files:
        listed = document.load(file, ["modules"], ["modules"])["modules"]
        own = [module for module in map(_module, listed.mapping().items()) if module.library == library]
        if not own:
            raise listed.error(f"no module here has `library: {library}`", "add one, or take the file out of `compat`")
        modules += own
    return modules


def _module(entry: tuple[str, Node]) -> Module:
    name, node = entry
    for part in name.split("."):
        _name(part, node)
    return decode(node, Module, name=name)
