"""C's tokens, with the GNU spellings made standard, and the attributes among them."""

import re
from typing import NamedTuple

LITERAL = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
ATTRIBUTES = frozenset({"__attribute__", "__attribute", "_Alignas"})
_UCN = r"\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}"
_TOKEN = re.compile(
    rf"[,;(){{}}*]|(?:u8|[uUL])?(?:{LITERAL})|\.?\d(?:[eEpP][+-]|[\w.])*|(?:[\w$\x80-\xff]+|{_UCN})+"
    r"|\.\.\.|->|<<|>>|[<>=!]=|&&|\|\||\+\+|--|\S",
    re.ASCII,
)
_RESPELLED = {
    **dict.fromkeys(("__extension__", "__restrict", "__restrict__", "restrict", "_Noreturn"), ""),
    **dict.fromkeys(("_Nonnull", "_Nullable", "_Null_unspecified"), ""),
    **{f"__{word}{end}": word for word in ("inline", "signed", "const", "volatile") for end in ("", "__")},
    **dict.fromkeys(("__alignof__", "__alignof"), "_Alignof"),
    **dict.fromkeys(("__asm", "__asm__"), "asm"),
    **dict.fromkeys(("__typeof", "__typeof__"), "typeof"),
    "__builtin_offsetof": "offsetof",
    "__complex__": "_Complex",
    "__thread": "_Thread_local",
}


class Attribute(NamedTuple):
    """A GNU attribute. `_Alignas`, `asm`, `typeof` and `_Thread_local` are carried the same way."""

    name: str
    argument: str = ""
    place: str = "own"  # or `parameter`, or `nested` in other brackets of the declarator


def tokens(text: str) -> list[str]:
    found = _TOKEN.findall(text)
    if not _RESPELLED.keys().isdisjoint(found):
        found = [kept for token in found if (kept := _RESPELLED.get(token, token))]
    if not text.isascii() or "\\" in text:
        found = [token if token[-1] in "\"'" else in_ascii(token) for token in found]
    return _gnu_attributes(found) if "[[" in text else found


def in_ascii(name: str) -> str:
    """`name` with `$` and a code for each other letter. gcc writes those as escapes, and clang as UTF-8."""
    text = re.sub(_UCN, lambda match: f"${int(match[0][2:], 16):x}", name.encode("latin-1").decode(errors="replace"))
    return "".join(char if char.isascii() else f"${ord(char):x}" for char in text)


def is_word(token: str) -> bool:
    return (token[0].isalpha() or token[0] in "_$") and token[-1] not in "\"'"


def group_end(found: list[str], start: int, opening: str = "(", closing: str = ")") -> int:
    """The index after the bracket that closes the first one from `start` on."""
    depth = 0
    for index in range(start, len(found)):
        depth += (found[index] == opening) - (found[index] == closing)
        if not depth and found[index] == closing:
            return index + 1
    return len(found)


def take_attributes(found: list[str], at: int, keywords: frozenset[str] = ATTRIBUTES) -> tuple[list[Attribute], int]:
    """The attributes that start at `at`, and the index after them."""
    attributes = []
    while at < len(found) and found[at] in keywords:
        end = group_end(found, at)
        if found[at] == "_Alignas":
            attributes.append(Attribute("_Alignas", " ".join(found[at + 2 : end - 1])))
        else:
            at += 3
            while at < end - 2:
                after = group_end(found, at) if found[at + 1] == "(" else at + 1
                if found[at] != ",":
                    attributes.append(Attribute(found[at].strip("_"), " ".join(found[at + 2 : after - 1])))
                at = after if found[at] != "," else at + 1
        at = end
    return attributes, at


def _gnu_attributes(found: list[str]) -> list[str]:
    """`[[gnu::packed]]` as `__attribute__((packed))`."""
    result, at = [], 0
    while at < len(found):
        if found[at : at + 2] == ["[", "["]:
            start, at = at + 2, group_end(found, at, "[", "]")
            inner = [found[index] for index in range(start, at - 2) if ":" not in found[index : index + 2]]
            result += ["__attribute__", "(", "(", *inner, ")", ")"]
        else:
            result.append(found[at])
            at += 1
    return result
