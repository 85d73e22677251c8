"""One pass over a declaration's tokens, before any parsing.

It finds the names that the declaration introduces, and lifts out two things. GNU extensions go because
pycparser rejects them. The bodies of structs, unions and enums go so that each member is parsed alone: one
that is not understood costs only its own type, and one that another release has too is not parsed again.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gpu_bindgen.parse.lex import attributes
from gpu_bindgen.parse.lex.attributes import INTRODUCERS, Attribute, Place
from gpu_bindgen.parse.lex.keywords import SPECIFIERS, TAGS, TYPES
from gpu_bindgen.parse.lex.tokens import group_end, is_word, split_at_commas, tokenize

MAX_BRACKETS = 256
MAX_NESTING = 64  # of bodies in bodies, and of pointers, arrays and functions in one type
_CALLS = frozenset({"asm", "typeof", "_Static_assert"})
_EXTENSIONS = INTRODUCERS | _CALLS | {"_Thread_local"}
_NOT_PLAIN = INTRODUCERS | _CALLS | {"(", "{"}


class TooDeep(Exception):
    pass


@dataclass
class Statement:
    """A declaration at the top level or in a record."""

    source: str  # standard C, where a body is a placeholder tag that `Outline.bodies` has
    names: list[str]  # of the declarators
    attributes: dict[int, list[Attribute]]  # by the declarator's index


class Enumerator(NamedTuple):
    name: str
    expression: str  # empty if it has none


@dataclass
class TypeBody:
    """The braces of a struct, union or enum."""

    keyword: str
    tag: str
    attributes: list[Attribute]
    members: list[Statement] = field(default_factory=list)
    enumerators: list[Enumerator] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{self.keyword} {self.tag}" if self.tag else ""


class Outline(NamedTuple):
    statement: Statement
    bodies: dict[str, TypeBody]
    words: frozenset[str]
    tags: list[str]  # that it defines, as keys: `struct foo`
    enumerators: list[str]


@lru_cache(maxsize=8192)  # most declarations are the same in the next release, and in libraries of one toolkit
def outline(text: str) -> Outline:
    """Outlines are shared: nothing may change one."""
    reader = _Reader(tokenize(text))
    statement = _StatementReader(reader, nesting=0).read()
    bodies = reader.bodies.values()
    tags = [body.key for body in bodies if body.tag]
    enumerators = [enumerator.name for body in bodies for enumerator in body.enumerators]
    return Outline(statement, reader.bodies, frozenset(reader.tokens), tags, enumerators)


class _Reader:
    """A position in the tokens, and the bodies that have been lifted out so far."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.at = 0
        self.bodies: dict[str, TypeBody] = {}

    def peek(self) -> str:
        return self.tokens[self.at] if self.at < len(self.tokens) else ""

    def attributes(self, introducers: frozenset[str] = INTRODUCERS) -> list[Attribute]:
        result, self.at = attributes.read(self.tokens, self.at, introducers)
        return result

    def extension(self) -> list[Attribute]:
        token = self.peek()
        if token in INTRODUCERS:
            return self.attributes()
        start = self.at
        self.at = group_end(self.tokens, start) if token in _CALLS else start + 1
        return [] if token == "_Static_assert" else [attributes.as_call(self.tokens, start, self.at)]

    def plain_group(self) -> str:
        """The parentheses just opened, if they hold nothing to lift out. Most parameter lists are such."""
        try:
            end = self.tokens.index(")", self.at)
        except ValueError:
            return ""
        inner = self.tokens[self.at : end]
        if not _NOT_PLAIN.isdisjoint(inner):
            return ""
        self.at = end + 1
        return " ".join(("(", *inner, ")"))

    def tag(self, keyword: str, nesting: int) -> str:
        """Reads what follows `struct`, and returns the tag that stands for it."""
        leading_attributes = self.attributes()
        tag = ""
        if self.peek() and is_word(self.peek()):
            tag = self.peek()
            self.at += 1
        if self.peek() != "{":
            return tag
        if nesting >= MAX_NESTING:
            raise TooDeep
        placeholder = f"__bindgen_body_{len(self.bodies)}"
        body = TypeBody(keyword, tag, leading_attributes)
        self.bodies[placeholder] = body
        if keyword == "enum":
            body.enumerators = self.enumerators()
        else:
            body.members = self.members(nesting + 1)
        self.at += 1
        body.attributes += self.attributes(INTRODUCERS - {"_Alignas"})
        return placeholder

    def members(self, nesting: int) -> list[Statement]:
        """Reads from the opening brace up to the closing one."""
        members = []
        while self.peek() in ("{", ";"):
            self.at += 1
            member = _StatementReader(self, nesting).read()
            if member.source:
                members.append(member)
        return members

    def enumerators(self) -> list[Enumerator]:
        """Reads from the opening brace up to the closing one."""
        end = group_end(self.tokens, self.at, "{", "}") - 1
        items = split_at_commas(self.tokens[self.at + 1 : end])
        self.at = end
        return [_enumerator(item) for item in items if item]


class _StatementReader:
    """Reads up to the semicolon, or the brace that closes the record."""

    def __init__(self, reader: _Reader, nesting: int) -> None:
        self.reader = reader
        self.nesting = nesting
        self.kept: list[str] = []
        self.names: list[str] = []
        self.attributes: dict[int, list[Attribute]] = {}
        self.shared_attributes: list[Attribute] = []  # from the specifiers, for every declarator
        self.brackets: list[Place] = []  # what each open one holds
        self.declarator = 0  # the index of the current one
        self.has_type = False
        self.is_past_specifiers = False
        self.has_name = False  # the current declarator

    def read(self) -> Statement:
        reader = self.reader
        while token := reader.peek():
            if self.nesting and not self.brackets and token in (";", "}"):
                break
            if token in _EXTENSIONS:
                self.lift_extension(token)
            else:
                reader.at += 1
                self.kept.append(self.take(token))
        if self.shared_attributes:
            for index in range(self.declarator + 1):
                self.attributes.setdefault(index, []).extend(self.shared_attributes)
        return Statement(" ".join(self.kept), self.names, self.attributes)

    def lift_extension(self, token: str) -> None:
        lifted = self.reader.extension()
        if self.brackets:
            lifted = [attribute._replace(place=self.brackets[-1]) for attribute in lifted]
        if self.is_past_specifiers:
            self.attributes.setdefault(self.declarator, []).extend(lifted)
        else:
            self.shared_attributes += lifted
        if token == "typeof":  # any type will do, since the attribute leaves the declaration out
            self.has_type = True
            self.kept.append("int")

    def take(self, token: str) -> str:
        """Returns what pycparser is to see in its place."""
        if token in TAGS:
            self.has_type = True
            return f"{token} {self.reader.tag(token, self.nesting)}"
        if token in ("(", "[", "{"):
            return self.open_bracket(token)
        if token in (")", "]", "}"):
            del self.brackets[-1:]
        elif token == "," and not self.brackets:
            self.declarator += 1
            self.has_name = False
        elif token in TYPES:
            self.has_type = True
        elif token == "*":
            self.is_past_specifiers = True
        elif token == ":":  # a bit-field's width is no name
            self.is_past_specifiers = True
            self.has_name = True
        elif not self.has_name and token not in SPECIFIERS and is_word(token):
            self.identifier(token)
        return token

    def identifier(self, word: str) -> None:
        """The first is a typedef's name, unless a keyword has given the type."""
        if self.has_type:
            self.names.append(word)
            self.has_name = True
            self.is_past_specifiers = True
        self.has_type = True

    def open_bracket(self, token: str) -> str:
        opens_parameters = token == "(" and self.has_name
        opens_atomic = token == "(" and self.kept[-1:] == ["_Atomic"]
        if (opens_parameters or opens_atomic) and (group := self.reader.plain_group()):
            self.has_type = True
            return group
        self.brackets.append("parameter" if opens_parameters or "parameter" in self.brackets else "nested")
        self.is_past_specifiers = True
        if len(self.brackets) > MAX_BRACKETS:
            raise TooDeep
        return token


def _enumerator(tokens: list[str]) -> Enumerator:
    _, equals_sign = attributes.read(tokens, 1)
    return Enumerator(tokens[0], " ".join(tokens[equals_sign + 1 :]))
