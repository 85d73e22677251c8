"""One pass over a declaration's tokens, before any parsing.

It finds the names that the declaration introduces, and lifts out the GNU extensions that pycparser
rejects while noting what each one belongs to. Every struct, union and enum body gets a tag, so that
an attribute's owner can be found again in the syntax tree.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
MAX_NESTING = 64
UNTAGGED = "__bindgen_untagged_"
_TOKEN = re.compile(
    rf"(?:u8|[uUL])?(?:{LITERAL})|[A-Za-z_$\x80-\xff][\w$\x80-\xff]*|\.?\d(?:[eEpP][+-]|[\w.])*"
    r"|\.\.\.|->|<<|>>|[<>=!]=|&&|\|\||\+\+|--|\S",
    re.ASCII,
)
_TAGS = {"struct", "union", "enum"}
_TYPES = {"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool"}
_TYPES |= {"_Complex", "__int128"}
_SPECIFIERS = {"typedef", "extern", "static", "inline", "register", "const", "volatile", "_Atomic"}
_ATTRIBUTES = {"__attribute__", "__attribute", "_Alignas"}
_ASM = {"asm", "__asm", "__asm__"}
_TYPEOF = {"typeof", "__typeof", "__typeof__"}
_RESPELLED = {
    **dict.fromkeys(("__extension__", "__restrict", "__restrict__", "restrict", "_Noreturn"), ""),
    **dict.fromkeys(("_Nonnull", "_Nullable", "_Null_unspecified"), ""),
    **{f"__{word}{end}": word for word in ("inline", "signed", "const", "volatile") for end in ("", "__")},
    **dict.fromkeys(("__alignof__", "__alignof"), "_Alignof"),
    "__builtin_offsetof": "offsetof",
    "__complex__": "_Complex",
    "__thread": "_Thread_local",
}


class Attribute(NamedTuple):
    """A GNU attribute. `_Alignas`, `asm`, `typeof` and `_Thread_local` are carried the same way."""

    name: str
    argument: str = ""
    nested: bool = False  # inside the declarator's parentheses, so perhaps a parameter's


Owner = tuple[str, int | None]
"""(tag, index of a declarator in its body), (tag, None) for the type itself, or ("", index) at the top."""


@dataclass
class Outline:
    source: str = ""  # standard C
    words: frozenset[str] = frozenset()
    is_typedef: bool = False
    names: list[str] = field(default_factory=list)  # of the top-level declarators
    tags: list[str] = field(default_factory=list)  # as keys: `struct foo`
    enumerators: list[str] = field(default_factory=list)
    attributes: dict[Owner, list[Attribute]] = field(default_factory=dict)


@dataclass
class _Body:
    """Where the pass stands in the top level, or in one pair of braces."""

    tag: str = ""
    is_enum: bool = False
    index: int = 0  # of the current declarator
    depth: int = 0  # of brackets
    typed: bool = False  # the type specifier has been seen
    declaring: bool = False  # the specifiers are over
    named: bool = False  # the current declarator's name has been seen
    shared: list[Attribute] = field(default_factory=list)  # from the specifiers, for every declarator


def _tokens(text: str) -> list[str]:
    return [kept for token in _TOKEN.findall(text) if (kept := _RESPELLED.get(token, token))]


def _is_word(token: str) -> bool:
    return not (token[-1] in "\"'" or token[0].isdigit()) and (token[0].isalpha() or token[0] in "_$")


def _group_end(tokens: list[str], start: int) -> int:
    """The index after the parenthesis that closes the first one from `start` on."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index] == "(") - (tokens[index] == ")")
        if not depth and tokens[index] == ")":
            return index + 1
    return len(tokens)


def _take_attributes(tokens: list[str], at: int, keywords: set[str] = _ATTRIBUTES) -> tuple[list[Attribute], int]:
    found = []
    while at < len(tokens) and tokens[at] in keywords:
        end = _group_end(tokens, at)
        if tokens[at] == "_Alignas":
            found.append(Attribute("_Alignas", " ".join(tokens[at + 2 : end - 1])))
        else:
            at += 3
            while at < end - 2:
                after = _group_end(tokens, at) if tokens[at + 1] == "(" else at + 1
                if tokens[at] != ",":
                    found.append(Attribute(tokens[at].strip("_"), " ".join(tokens[at + 2 : after - 1])))
                at = after if tokens[at] != "," else at + 1
        at = end
    return found, at


@cache
def opens_code(head: str) -> bool:
    """Whether a brace after `head` opens a function's body, rather than a type's or an initializer."""
    tokens, kept, at = _tokens(head), [], 0
    while (at := _take_attributes(tokens, at)[1]) < len(tokens):
        kept.append(tokens[at])
        at += 1
    return "(" in kept and "=" not in kept and not _TAGS.intersection(kept[-2:])


@cache
def outline(text: str) -> Outline:
    """Raises RecursionError past MAX_NESTING."""
    tokens, result, out, stack, at = [*_tokens(text), ";"], Outline(), [], [_Body()], 0

    def attach(owner: Owner, attributes: list[Attribute]) -> None:
        if attributes:
            result.attributes.setdefault(owner, []).extend(attributes)

    def attach_here(*attributes: Attribute) -> None:
        if body.declaring or body.is_enum:
            attach((body.tag, body.index), [each._replace(nested=body.depth > 0) for each in attributes])
        else:
            body.shared += attributes

    while at < len(tokens):
        token, body = tokens[at], stack[-1]
        at += 1
        if token in _ATTRIBUTES:
            attributes, at = _take_attributes(tokens, at - 1)
            attach_here(*attributes)
            continue
        if token in _ASM or token in _TYPEOF or token == "_Static_assert":
            start, at = at, _group_end(tokens, at)
            if token == "_Static_assert":
                at += tokens[at : at + 1] == [";"]
            else:
                attach_here(Attribute("asm" if token in _ASM else "typeof", " ".join(tokens[start + 1 : at - 1])))
            if token not in _TYPEOF:
                continue
            token = "int"
        if token in _TAGS:
            attributes, at = _take_attributes(tokens, at)
            tag = f"{UNTAGGED}{at}"
            if at < len(tokens) and _is_word(tokens[at]):
                tag, at = tokens[at], at + 1
            attach((tag, None), attributes)
            body.typed = True
            out += [token, tag]
            if tokens[at : at + 1] == ["{"]:
                result.tags.append(f"{token} {tag}")
                stack.append(_Body(tag, is_enum=token == "enum", typed=token == "enum"))
                out.append("{")
                at += 1
            continue
        if token == "}" and not body.depth and body.tag:
            attach((body.tag, body.index), body.shared)
            attributes, at = _take_attributes(tokens, at, _ATTRIBUTES - {"_Alignas"})
            attach((stack.pop().tag, None), attributes)
        elif token in ("(", "[", "{"):
            body.depth, body.declaring = body.depth + 1, True
            if sum(each.depth + 1 for each in stack) > MAX_NESTING:
                raise RecursionError
        elif token in (")", "]", "}"):
            body.depth -= 1
        elif token in (",", ";"):
            if not body.depth:
                if not body.typed and token == ";":
                    continue  # a stray semicolon
                attach((body.tag, body.index), body.shared)
                body.index, body.named = body.index + 1, False
                if token == ";":
                    body.typed, body.declaring, body.shared = False, False, []
        elif token in _TYPES:
            body.typed = True
        elif token == "_Thread_local":
            attach_here(Attribute(token))
        elif token in _SPECIFIERS:
            result.is_typedef |= token == "typedef"
        elif token in (":", "*"):
            body.declaring, body.named = True, body.named or token == ":"
        elif not body.named and _is_word(token):
            if body.typed:
                body.named = body.declaring = True
                if body.is_enum or not body.tag:
                    (result.enumerators if body.is_enum else result.names).append(token)
            body.typed = True
        if len(stack) > MAX_NESTING:
            raise RecursionError
        out.append(token)
    result.source, result.words = " ".join(out), frozenset(tokens)
    return result
