"""Asks the compiler which functions the headers declare, to find any that the parser dropped."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass

from gpu_bindgen.ir import Unit
from gpu_bindgen.ir.targets import Target
from gpu_bindgen.parse.cpp.preprocess import Source
from gpu_bindgen.parse.cpp.scan import read_configuration
from gpu_bindgen.reports.verify.probe import Probe, Value

_GCC_LINE = re.compile(r"(?m)^/\* (?P<file>.+):\d+:[NO](?P<kind>[CF]) \*/ (?P<text>[^;]*);")
_GCC_NAME = re.compile(r"([\w$]+)(?: \((?!\*)|$)")  # before its parameters, or last if a typedef gives its type
_CLANG_FUNCTION = re.compile(r"[|`]-FunctionDecl (?P<start>.*?)(?P<name>[\w$]+) '.*'(?P<flags>[ \w]*)$")
_CLANG_FILE = re.compile(r"(?:<|, |> )(?!line:|col:)([^<>,]+):\d+:\d+")
_CLANG_BODY = re.compile(r"[| ] [|`]-CompoundStmt ")
_LINE_MARKER = re.compile(r'(?m)^# \d+ "(.*)".*$')


@dataclass(frozen=True)
class _Declaration:
    name: str
    file: str
    is_exported: bool  # it is not static, and has no body here


def unbound_functions(library: str, unit: Unit, source: Source, target: Target) -> set[str]:
    """Return the functions that the library's own headers declare for export, and that the unit does not bind."""
    bound = {*unit.symbols, *unit.names}
    unbound: set[str] = set()
    for configuration in range(len(source.headers.configurations)):
        probe = Probe(source, configuration, target)
        files = _cxx_candidates(probe) if probe.is_cxx else _exported_functions(probe)
        others = {name: file for name, file in files.items() if name not in bound}
        if not others:
            continue
        owned = read_configuration(library, source, source.preprocess(configuration)).owned_files
        names = [name for name, file in others.items() if os.path.normpath(file) in owned]
        unbound.update(_with_c_linkage(names, probe) if probe.is_cxx else names)
    return unbound


def _exported_functions(probe: Probe) -> dict[str, str]:
    """Map each function that is declared for export to the file that declares it."""
    listing = probe.declarations()
    is_from_gcc = listing.startswith("/*")
    declarations = list(_read_gcc(listing) if is_from_gcc else _read_clang(listing))
    local = {declaration.name for declaration in declarations if not declaration.is_exported}
    return {declaration.name: declaration.file for declaration in declarations if declaration.name not in local}


def _read_gcc(listing: str) -> Iterator[_Declaration]:
    for line in _GCC_LINE.finditer(listing):
        if name := _GCC_NAME.search(line["text"]):
            is_exported = line["kind"] == "C" and not line["text"].startswith("static ")
            yield _Declaration(name[1], line["file"], is_exported)


def _read_clang(tree: str) -> Iterator[_Declaration]:
    """Yield the function declarations in clang's syntax tree, which names a file only where the file changes."""
    file = ""
    name = ""
    for line in tree.splitlines():
        if named_files := _CLANG_FILE.findall(line.partition(" '")[0]):
            file = named_files[-1]
        if function := _CLANG_FUNCTION.match(line):
            name = function["name"]
            if " implicit " not in function["start"]:
                yield _Declaration(name, file, is_exported="static" not in function["flags"].split())
        elif _CLANG_BODY.match(line):
            yield _Declaration(name, file, is_exported=False)


def _cxx_candidates(probe: Probe) -> dict[str, str]:
    """Map each word before a parenthesis to its file. These are the candidates, as g++ cannot list declarations."""
    _, *parts = _LINE_MARKER.split(probe.preprocess(""))
    files: dict[str, str] = {}
    for file, text in zip(parts[::2], parts[1::2], strict=True):
        for name in re.findall(r"\b([A-Za-z_]\w*)\s*\(", text):
            files.setdefault(name, file)
    return files


def _with_c_linkage(names: list[str], probe: Probe) -> list[str]:
    """Return the names that are functions with C linkage.

    The symbol of a static or C++ function is not its name, and any other word has no address.
    """
    symbols = probe.ask([Value(f"&{name}") for name in names])
    return [name for name, symbol in zip(names, symbols, strict=True) if symbol == name]
