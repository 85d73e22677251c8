"""Warnings about results that a user would not expect, whichever back ends run."""

import posixpath
import shlex
from collections.abc import Iterator

from gpu_bindgen.ir import Unit
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.specs.conventions import OF_SCHEMA_1


def library_warnings(model: Model) -> list[str]:
    """Return the warnings about a library. `model` must be the whole library, not a selection."""
    return [*_nothing_bound(model.api.units[model.api.releases[-1]]), *_assumed_versions(model)]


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


def _assumed_versions(model: Model) -> Iterator[str]:
    """Warn if a schema 1 spec's implied conventions treat two separate C functions as versions of one."""
    api = model.api
    is_stated = any("version_suffix" in entry.change.keys for entry in api.overrides.styles)
    if not api.spec.assumes_conventions or is_stated:
        return
    unit = api.units[api.releases[-1]]
    for symbol in unit.symbols:
        stem = model.style(api.releases[-1]).stem(symbol)
        if (
            stem != symbol
            and unit.names.get(stem) == stem
            and model.per_thread_variant(stem, api.releases[-1]) != symbol
        ):
            yield (
                f"the Pythonic layer takes {symbol} for a newer {stem}, since library.yaml is of schema 1; "
                f"write `schema: 2`, and `conventions: {OF_SCHEMA_1}` if that is right"
            )
            return
