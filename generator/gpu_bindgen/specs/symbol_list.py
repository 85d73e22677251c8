"""Reading the list of C names and globs that `--symbols` takes."""

import re
from pathlib import Path
from typing import NamedTuple

from gpu_bindgen.errors import InputError
from gpu_bindgen.files import read_text

# White space, commas and semicolons separate. Quotes, and the invisible marks that editors leave, are ignored.
_PATTERN = re.compile(r"""[^\s,;"'\ufeff\u200b\x1a]+""")


class Wanted(NamedTuple):
    """A C name or a glob, and where it was typed."""

    pattern: str
    where: str = ""


def read_symbols(file: Path, where: str = "") -> tuple[Wanted, ...]:
    """Return the names and globs in a file. `where` is the place that names the file, for errors."""
    wanted = []
    for number, line in enumerate(read_text(file, where).split("\n"), 1):
        without_comment = line.partition("#")[0]
        for pattern in _PATTERN.findall(without_comment):
            wanted.append(Wanted(pattern, f"{file}:{number}"))
    if not wanted:
        raise InputError("the list names no symbol", f"{file}:1", "give C names or globs, one on each line")
    return tuple(wanted)
