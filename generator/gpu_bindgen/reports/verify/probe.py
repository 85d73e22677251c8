"""Asks a C compiler questions. The answers are read from its assembly, so nothing runs on the target."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_bindgen.errors import EnvironmentFailure, InputError
from gpu_bindgen.ir.targets import Target, host
from gpu_bindgen.parse.cpp.compiler import diagnose, environment, system_compiler
from gpu_bindgen.parse.cpp.preprocess import LIBC, Source

_PRELUDE = """\
#ifdef __cplusplus
#define BINDGEN_SAME(...) __is_same(__VA_ARGS__)
extern "C" {
#else
#define BINDGEN_SAME(...) __builtin_types_compatible_p(__VA_ARGS__)
#endif
#define BINDGEN_TEXT(...) #__VA_ARGS__
#define BINDGEN_UNCHANGED(name) __builtin_strcmp(BINDGEN_TEXT(name), #name) == 0"""
_EPILOGUE = "#ifdef __cplusplus\n}\n#endif"
_FILE = "bindgen_probe.c"
_TAGS = "bindgen_tags.h"
_OUTPUT = "bindgen_probe.out"
_CXX = "-D__cplusplus"
_IGNORED = ("-Drestrict=", "-D__restrict=", "-D__restrict__=", "-Dnoreturn=unused", "-D__noreturn__=unused")
"""Flags that remove the parts of a type that affect no call, and that the IR does not have."""
_OBJECT = re.compile(r"(?m)^bindgen_(\w+):.*\n((?:\s*\.(?:byte|value|short|[hx]?word|long|quad|zero|space)\s.*\n)*)")
_DATUM = re.compile(r'(?m)^\s*\.(\w+)\s+"?([^\s",]+)')
_NOT_EXPORTED = re.compile(r"(?m)^\s*\.(hidden|internal)\s+(\S+)")
_WIDTHS = {"byte": 1, "value": 2, "short": 2, "hword": 2, "word": 4, "long": 4, "quad": 8, "xword": 8}


@dataclass(frozen=True, slots=True)
class Value:
    """A question for the value of an integer constant, or for the symbol behind an address."""

    code: str
    with_macros: bool = False  # otherwise the probe's hidden names are no longer macros
    setup: str = ""  # a declaration that `code` needs, made before any macro is undefined


@dataclass(frozen=True, slots=True)
class BitField:
    """A question for the bits that a bit-field occupies in its record."""

    record: str
    member: str


@dataclass(frozen=True, slots=True)
class Bits:
    first: int
    width: int

    def __str__(self) -> str:
        return f"{self.width} bits from bit {self.first}"


@dataclass(frozen=True, slots=True)
class Rejected:
    """The answer to a question that does not compile."""

    message: str


Question = Value | BitField
Answer = int | str | Bits | Rejected


def compiler_for(target: Target) -> list[str]:
    """Return the compiler command for a target: the system's for the host, and clang or zig for the others."""
    if target is host():
        return system_compiler()
    if shutil.which("clang"):
        return ["clang", f"--target={target.triple}"]
    zig_arguments = ["cc", "-target", target.triple.replace("-pc-", "-"), "-g0"]
    if shutil.which("zig"):
        return ["zig", *zig_arguments]
    if importlib.util.find_spec("ziglang"):
        return [sys.executable, "-m", "ziglang", *zig_arguments]
    raise EnvironmentFailure(f"no compiler for {target.name} was found", hint="install clang, or pip install ziglang")


@dataclass(frozen=True)
class Probe:
    """Runs a compiler for one target on code that follows the headers, in one configuration."""

    source: Source
    configuration: int
    target: Target
    hidden: Sequence[str] = ()  # names that a macro may hide
    preamble: str = ""  # C that follows the headers
    tags: Sequence[str] = ()  # to declare before the headers, since a tag that a prototype declares is known only there

    @property
    def is_cxx(self) -> bool:
        return _CXX in self.source.flags(self.configuration)

    def ask(self, questions: Sequence[Question]) -> list[Answer]:
        """Return an answer for each question. One that does not compile is `Rejected`, and the rest are asked again."""
        pending = dict(enumerate(questions))
        answers: dict[int, Answer] = {}
        while pending:
            program = _Program(pending, self)
            run = self._run(["-S", "-O0", "-fno-lto"], program.text)
            settled = program.answers(run.written) if run.succeeded else program.rejections(run.errors)
            if not settled:
                raise self._failure(run.errors)
            answers.update(settled)
            pending = {index: question for index, question in pending.items() if index not in settled}
        return [answers[index] for index in range(len(questions))]

    def preprocess(self, text: str) -> str:
        """Preprocess the headers followed by `text`, keeping the line markers."""
        return self._output(["-E"], text).written

    def optimised(self, text: str) -> str:
        """Compile the headers followed by `text` at -O2, and return the assembly."""
        return self._output(["-S", "-O2", "-fno-lto"], text).written

    def declarations(self) -> str:
        """Return the compiler's list of what the headers declare: gcc's `-aux-info`, or clang's syntax tree."""
        run = self._run(["-fsyntax-only", "-aux-info", _OUTPUT], "", output=os.devnull)
        if run.succeeded:
            return run.written
        return self._output(["-fsyntax-only", "-fno-color-diagnostics", "-Xclang", "-ast-dump"], "").printed

    def _output(self, action: Sequence[str], text: str) -> "_Run":
        run = self._run(action, text)
        if not run.succeeded:
            raise self._failure(run.errors)
        return run

    def _run(self, action: Sequence[str], text: str, output: str = _OUTPUT) -> "_Run":
        command = [*compiler_for(self.target), *self._flags(), *action, _FILE, "-o", output]
        variables = environment(self.source.headers.system)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, _FILE).write_text(text, "utf-8", "surrogateescape")
            Path(folder, _TAGS).write_text("".join(f"{tag};\n" for tag in self.tags), "utf-8")
            done = subprocess.run(command, cwd=folder, env=variables, capture_output=True)
            result = Path(folder, _OUTPUT)
            written = os.fsdecode(result.read_bytes()) if result.exists() else ""
        return _Run(done.returncode == 0, written, os.fsdecode(done.stdout), os.fsdecode(done.stderr))

    def _flags(self) -> list[str]:
        language = ["-xc++", "-std=gnu++17", "-Wno-narrowing"] if self.is_cxx else ["-xc", "-std=gnu11"]
        flags = [flag for flag in self.source.flags(self.configuration) if flag != _CXX]
        if self.source.headers.system and self.target is not host():  # the host's libc is not the target's
            beside = self.source.files[0].parent
            flags += ["-ffreestanding", "-nostdlibinc", f"-idirafter{LIBC}", f"-idirafter{beside}"]
        if self.tags and not self.is_cxx:
            flags = ["-include", _TAGS, *flags]
        return [*language, "-w", *flags, *_IGNORED]

    def _failure(self, errors: str) -> InputError | EnvironmentFailure:
        error = diagnose(compiler_for(self.target)[0], errors)
        if isinstance(error, EnvironmentFailure):
            return EnvironmentFailure(error.message, hint=f"verify needs a C and C++ compiler for {self.target.name}")
        hint = error.hint
        if self.target is not host():
            hint = "the header does not compile for that target; of its libc, only the basic headers are at hand"
        return InputError(f"for {self.target.name}: {error.message}", error.where, hint)


@dataclass(frozen=True)
class _Run:
    succeeded: bool
    written: str
    printed: str
    errors: str


class _Program:
    """The C program that answers some questions: one array of all the values, and a record for each bit-field."""

    def __init__(self, questions: Mapping[int, Question], probe: Probe) -> None:
        self._lines: list[str] = []
        self._question_at: dict[int, int] = {}  # by line number
        self._array: list[int] = []  # the question that each item answers
        self._bit_fields = {index: asked for index, asked in questions.items() if isinstance(asked, BitField)}
        values = {index: asked for index, asked in questions.items() if isinstance(asked, Value)}

        self._add(probe.preamble)
        self._add(_PRELUDE)
        for index, value in values.items():
            if value.setup:
                self._add(value.setup, index)
        self._add("long long bindgen_values[] = {")
        self._add_items(values, with_macros=True)
        self._add(undefine(probe.hidden))
        self._add_items(values, with_macros=False)
        self._add("1};")  # compilers abbreviate zeros at the end
        for index, bit_field in self._bit_fields.items():
            self._add(f"{bit_field.record} bindgen_{index} = {{.{bit_field.member} = -1}};", index)
        self._add(_EPILOGUE)

    @property
    def text(self) -> str:
        return "\n".join([*self._lines, ""])

    def answers(self, assembly: str) -> dict[int, Answer]:
        objects = dict(_OBJECT.findall(assembly))
        items = _DATUM.findall(objects["values"])[:-1]
        hidden = {symbol: f"{symbol} with {word} visibility" for word, symbol in _NOT_EXPORTED.findall(assembly)}
        answers: dict[int, Answer] = {}
        for index, (_, text) in zip(self._array, items, strict=True):
            is_symbol = text[0].isalpha() or text[0] == "_"
            answers[index] = hidden.get(text, text) if is_symbol else int(text, 0) % (1 << 64)
        for index in self._bit_fields:
            answers[index] = set_bits(_object_value(objects.get(str(index), "")))
        return answers

    def rejections(self, errors: str) -> dict[int, Answer]:
        """Return the questions that the errors point at.

        Within a macro, gcc gives the line in the notes that follow.
        """
        rejected: dict[int, Answer] = {}
        for report in re.split(r"(?m)^(?=.*: (?:fatal )?error: )", errors)[1:]:
            place = re.search(rf"(?m)^(?:.*/)?{_FILE}:(\d+):", report)
            if place and int(place[1]) in self._question_at:
                message = report.partition("error: ")[2].partition("\n")[0]
                rejected.setdefault(self._question_at[int(place[1])], Rejected(message))
        return rejected

    def _add_items(self, values: Mapping[int, Value], with_macros: bool) -> None:
        for index, value in values.items():
            if value.with_macros == with_macros:
                self._add(f"(long long)({value.code}),", index)
                self._array.append(index)

    def _add(self, text: str, question: int | None = None) -> None:
        self._lines += text.split("\n")
        if question is not None:
            self._question_at[len(self._lines)] = question


def undefine(names: Sequence[str]) -> str:
    return "\n".join(f"#undef {name}" for name in names if name != "defined")


def set_bits(record: int) -> Bits:
    """Return the range of bits that are set in a record, which is given as one little-endian number."""
    lowest = record & -record
    return Bits(lowest.bit_length() - 1, record.bit_count())


def _object_value(directives: str) -> int:
    """Decode an object's assembler directives into one little-endian number."""
    value = 0
    offset = 0
    for directive, text in _DATUM.findall(directives):
        if directive in _WIDTHS:
            width = 8 * _WIDTHS[directive]
            value |= int(text, 0) % (1 << width) << offset
            offset += width
        else:  # so many zero bytes
            offset += 8 * int(text)
    return value
