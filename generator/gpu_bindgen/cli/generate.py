"""The command `bindgen generate`, which writes bindings or checks that they are current."""

import shlex
import sys
from collections.abc import Sequence

import click

from gpu_bindgen.cli import options
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.pipeline.run import run
from gpu_bindgen.results import Difference, Generated, Result
from gpu_bindgen.specs.settings import Settings

_MOST_UNCALLABLE = 5
_MOST_STALE_FILES = 50
_MOST_DIFFS = 3


@options.command("generate")
@options.libraries(default="the config's")
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if a file would change.")
@options.settings("generate")
@options.catalog
def command(names: Sequence[str], check: bool, settings: Settings, catalog: Catalog) -> int:
    """Write bindings, or check that those on disk are current."""
    result = run(names, settings, catalog, check)
    if not check:
        _print_written(result)
        return 0
    if not result.differences:
        print("up to date")
        return 0
    _print_stale(result.differences, argv=click.get_current_context().obj)
    return 1


def _print_written(result: Result) -> None:
    for library in result.libraries:
        print(_summary(library))
        for line in _uncallable(library):
            print(f"  {line}", file=sys.stderr)
        for warning in library.warnings:
            print(f"  warning: {warning}", file=sys.stderr)
    if not result.differences:
        print("up to date")
        return
    removed = sum(difference.new is None for difference in result.differences)
    written = len(result.differences) - removed
    print(f"{_files(written)} written, {removed} removed")


def _summary(library: Generated) -> str:
    folders = ", ".join(str(folder) for folder in library.folders.values())
    line = f"{library.library} {library.releases}: {folders}"
    count = len({name for reasons in library.left_out.values() for name in reasons})
    return f"{line} ({count} left out; see {library.library}.left-out.txt)" if count else line


def _uncallable(library: Generated) -> list[str]:
    """Return a line for each exported symbol that an output leaves out, up to a limit.

    Macros and inline functions get no line, since no library exports them.
    """
    backends_by_omission: dict[str, list[str]] = {}
    for backend, names in library.uncallable.items():
        for name in names:
            backends_by_omission.setdefault(f"{name}: {library.left_out[backend][name]}", []).append(backend)
    lines = []
    for omission, backends in backends_by_omission.items():
        where = "" if len(backends) == len(library.folders) else f" of {', '.join(backends)}"
        lines.append(f"left out{where}: {omission}")
    if len(lines) > _MOST_UNCALLABLE + 1:
        lines[_MOST_UNCALLABLE:] = [f"left out: {len(lines) - _MOST_UNCALLABLE} more that the library exports"]
    return lines


def _print_stale(differences: Sequence[Difference], argv: Sequence[str]) -> None:
    for index, difference in enumerate(differences[:_MOST_STALE_FILES]):
        print(f"{difference.kind}: {difference.path}")
        if index < _MOST_DIFFS:
            for line in difference.diff():
                print(f"  {line}")
    print(f"{_files(len(differences))} out of date; run: {_command_that_writes(argv)}")


def _files(count: int) -> str:
    return "1 file" if count == 1 else f"{count} files"


def _command_that_writes(argv: Sequence[str]) -> str:
    """Return the command line without `--check`, and without an index URL, which may hold a password."""
    kept = ["bindgen"]
    words = iter(argv)
    for word in words:
        if word == "--index-url":
            next(words, None)
        elif word != "--check" and not word.startswith("--index-url="):
            kept.append(word)
    return shlex.join(kept)
