"""Warnings about results that a user would not expect, whichever back ends run."""

import posixpath
import shlex
from collections.abc import Iterator

from gpu_bindgen.ir import Unit
from gpu_bindgen.model.resolve import Model


def library_warnings(model: Model) -> list[str]:
    """Return the warnings about a library. `model` must be the whole library, not a selection."""
    return [*model.api.spec.warnings, *_nothing_bound(model.api.units[model.api.releases[-1]])]


def _nothing_bound(unit: Unit) -> Iterator[str]:
    """Warn if no function is bound, with the likely cause.

    A header that only includes others may still define a few macros, so the unit need not be empty.
    """
    if unit.symbols:
        return
    what = "no function" if unit.types or unit.constants else "nothing"
    if unit.passed_over:
        globs = dict.fromkeys(map(_with_neighbours, unit.passed_over))
        flags = " ".join(f"--owns {shlex.quote(glob)}" for glob in globs)
        included = ", ".join(unit.passed_over)
        yield f"{what} is bound, since these headers count as another library's: {included}; to bind them, add {flags}"
    elif what == "nothing":
        yield "nothing is bound: the headers have no declaration that can be; they may need a macro (-D)"


def _with_neighbours(header: str) -> str:
    folder = posixpath.dirname(header)
    return f"{folder}/*" if folder else header
