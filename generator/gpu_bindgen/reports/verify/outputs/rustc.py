"""Runs rustc, and traces each of its errors to the question that caused it."""

import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gpu_bindgen.reports.verify.outputs.base import Unusable, run

_OLDEST = (1, 81)
_FLAGS = ("--edition=2021", "--cap-lints=allow", "--error-format=json", "-Ccodegen-units=1", "-Cdebug-assertions=off")


@dataclass(frozen=True)
class Error:
    message: str
    file: str = ""
    line: int = 0
    code: str = ""

    def __str__(self) -> str:
        return f"{self.message} ({Path(self.file).name}:{self.line}: `{self.code}`)" if self.file else self.message


@dataclass
class Program:
    """A Rust program that imports the crate as `bound`. Each question has a line of its own."""

    name: str
    lines: list[str] = field(default_factory=list)
    labels: dict[int, str] = field(default_factory=dict)  # of the questions, by line number

    def add(self, text: str) -> None:
        self.lines += text.split("\n")

    def ask(self, label: str, line: str) -> None:
        self.lines.append(line)
        self.labels[len(self.lines)] = label

    def compile(self, flags: Sequence[str], folder: Path) -> dict[str, str]:
        """Compile the program, removing the questions that fail. Return their errors, by label."""
        file = f"{self.name}.rs"
        rejected: dict[str, str] = {}
        while True:
            (folder / file).write_text("\n".join(self.lines), "utf-8")
            errors = rustc([file, "--extern=bound=libbound.rlib", "-L.", *flags], folder)
            if not errors:
                return rejected
            blamed = {error.line: error for error in errors if error.file == file and error.line in self.labels}
            if not blamed:
                raise Unusable(f"the crate cannot be used: {errors[0]}")
            for line, error in blamed.items():
                rejected[self.labels.pop(line)] = f"rustc says: {error.message}"
                self.lines[line - 1] = ""


def why_unavailable(folder: Path) -> str:
    """Return the reason why rustc cannot be used on this machine, or an empty string."""
    if not shutil.which("rustc"):
        return "rustc is not installed"
    version = re.match(r"rustc (\d+)\.(\d+)", run(["rustc", "--version"], folder).stdout)
    if not version:
        return "rustc does not run"
    if (int(version[1]), int(version[2])) < _OLDEST:
        return f"{version[0]} is too old for the crate"
    (folder / "empty.rs").write_text("fn main() {}", "utf-8")
    if errors := rustc(["empty.rs"], folder):
        return f"rustc cannot build a program: {errors[0]}"
    return ""


def rustc(arguments: Sequence[str], folder: Path) -> list[Error]:
    done = run(["rustc", *_FLAGS, *arguments], folder)
    if not done.returncode:
        return []
    diagnostics = [json.loads(line) for line in done.stderr.splitlines() if line.startswith("{")]
    errors = [_error(diagnostic) for diagnostic in diagnostics if diagnostic["level"] == "error"]
    return errors or [Error(done.stderr.strip()[:200])]


def _error(diagnostic: dict[str, Any]) -> Error:
    span = next((span for span in diagnostic["spans"] if span["is_primary"]), None)
    if span is None:
        return Error(diagnostic["message"])
    message = ": ".join(filter(None, [diagnostic["message"], span["label"]]))
    while span["expansion"] and not _is_in_list(span):  # where a macro is used says more than where it is defined
        span = span["expansion"]["span"]
    code = span["text"][0]["text"].strip() if span["text"] else ""
    return Error(message, span["file_name"], span["line_start"], code)


def _is_in_list(span: dict[str, Any]) -> bool:
    """True if a span is in list.rs. That file is one macro's body, so its own line is the one to report."""
    return Path(span["file_name"]).name == "list.rs"
