"""Splitting preprocessed text into top-level declarations, so that each is parsed alone and only if needed."""

import os
import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ..errors import InputError
from .outline import LITERAL, opens_code

_EVENT = re.compile(rf"[{{}};]|#[^\n]*|{LITERAL}")
_DIRECTIVE = re.compile(r"(?m)^#.*")
_LINE_MARKER = re.compile(r'# (\d+) "(.*)"(.*)')
_DEFINE = re.compile(r"#define ([^\s(]+)(\(?)\s*(.*)")
_PACK = re.compile(r"#\s*pragma\s+pack\s*\((.*)\)")
_EXTERN_C = re.compile(r'^extern\s*"C"\s*')
UNCLEAR_PACK = -1


class Chunk(NamedTuple):
    text: str
    file: str
    line: int
    pack: int | None  # the `#pragma pack` in force, or UNCLEAR_PACK
    has_body: bool  # a function definition; `text` stops before its body

    @property
    def where(self) -> str:
        return f"{self.file}:{self.line}"


class Macro(NamedTuple):
    file: str
    line: int
    takes_arguments: bool
    body: str


class Inclusion(NamedTuple):
    parent: str
    file: str
    quoted: bool
    system: bool


@dataclass
class Split:
    chunks: list[Chunk] = field(default_factory=list)
    macros: dict[str, Macro] = field(default_factory=dict)  # as they stand at the end
    inclusions: list[Inclusion] = field(default_factory=list)


def split(text: str) -> Split:
    return _Splitter(text).run()


@cache
def _file_name(spelled: str) -> str:
    """A line marker's file name without its C escapes."""
    raw = re.sub(r"\\([0-7]{3}|.)", lambda m: chr(int(m[1], 8)) if len(m[1]) == 3 else m[1], spelled)
    return os.path.normpath(os.fsdecode(raw.encode("latin-1")))


class _Splitter:
    def __init__(self, text: str) -> None:
        self.text, self.result = text, Split()
        self.file, self.line, self.counted = "", 1, 0  # `line` is the line at offset `counted`
        self.start = 0  # of the declaration being read
        self.origin: tuple[str, int] | None = None  # its file and line, once it has begun
        self.pack: int | None = None
        self.pack_stack: list[tuple[str, int | None]] = []
        self.pack_changed = self.quoted = False

    def run(self) -> Split:
        depth, body = 0, None
        for event in _EVENT.finditer(self.text):
            token = event[0]
            if token[0] == "#":
                if not depth:
                    self.begin(event.start())
                self.directive(token, event.end())
            elif token == "{":
                if not depth:
                    self.begin(event.end())
                    head = self.slice(event.start())
                    if not head:  # `extern "C" {`
                        self.finish("", event.end())
                        continue
                    body = head if opens_code(head) else None
                depth += 1
            elif token == "}":
                if not depth:
                    self.finish("", event.end())
                elif not (depth := depth - 1) and body:
                    self.finish(body, event.end(), has_body=True)
            elif token == ";" and not depth:
                self.begin(event.end())
                self.finish(self.slice(event.start()), event.end())
        if depth or self.slice(len(self.text)):
            self.begin(len(self.text))
            file, line = self.origin or (self.file, self.line)
            raise InputError("this declaration never ends", f"{file}:{line}", "look for a missing `;` or `}`")
        return self.result

    def line_at(self, offset: int) -> int:
        self.line += self.text.count("\n", self.counted, offset)
        self.counted = offset
        return self.line

    def begin(self, end: int) -> None:
        """Note where the declaration begins, if it does so before `end`."""
        if self.origin is None:
            self.start = end - len(self.text[self.start : end].lstrip())
            if self.start < end:
                self.origin = (self.file, self.line_at(self.start))

    def slice(self, end: int) -> str:
        text = self.text[self.start : end]
        if "#" in text:
            text = _DIRECTIVE.sub("", text)
        return _EXTERN_C.sub("", text.strip()) if '"' in text or "'" in text else " ".join(text.split())

    def finish(self, text: str, end: int, has_body: bool = False) -> None:
        if text and self.origin:
            pack = UNCLEAR_PACK if self.pack_changed else self.pack
            self.result.chunks.append(Chunk(text, *self.origin, pack, has_body))
        self.start, self.origin, self.pack_changed = end, None, False

    def directive(self, text: str, end: int) -> None:
        if self.origin is None:
            self.start = end
        if match := _DEFINE.match(text):
            self.result.macros[match[1]] = Macro(self.file, self.line_at(end), bool(match[2]), match[3])
        elif match := _LINE_MARKER.match(text):
            file = _file_name(match[2])
            if "1" in match[3]:
                self.result.inclusions.append(Inclusion(self.file, file, self.quoted, "3" in match[3]))
            self.file, self.line, self.counted = file, int(match[1]) - 1, end
        elif text.startswith("#undef "):
            self.result.macros.pop(text[7:].strip(), None)
        elif text.startswith("#include"):
            self.quoted = text.split()[1].startswith('"')
        elif match := _PACK.match(text):
            self.pragma_pack([word.strip() for word in match[1].split(",")])

    def pragma_pack(self, words: list[str]) -> None:
        """A change inside a declaration, or a macro as the argument, means different things to gcc and clang."""
        self.pack_changed = self.origin is not None
        size = next((int(word) for word in words if word.isdigit()), None)
        label = next((word for word in words[1:] if word.isidentifier()), "")
        if words[0] == "push":
            self.pack_stack.append((label, self.pack))
            if label in self.result.macros:
                self.pack = UNCLEAR_PACK
        elif words[0] == "pop":
            while self.pack_stack:
                pushed, self.pack = self.pack_stack.pop()
                if label in ("", pushed):
                    break
        elif size is None and words[0] != "show":
            self.pack = UNCLEAR_PACK if words[0] else None
        if size in (0, 1, 2, 4, 8, 16):
            self.pack = size or None
