"""Asks the other back ends what they call each name, and what they leave out."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from gpu_bindgen.backends.plan import Backend, CName
from gpu_bindgen.backends.python.package import PYTHONIC
from gpu_bindgen.backends.reference.topics import Contents
from gpu_bindgen.backends.shared.markdown import cell, code, text
from gpu_bindgen.model.resolve import Model

_TITLES = {"ctypes": "Python, C names", "cython": "Cython", "rust": "Rust", "c": "C table", "c-loader": "C loader"}


class Spelling(NamedTuple):
    output: str  # its title
    name: str  # empty if the output leaves it out
    remark: str  # such as its releases, or why it is left out

    @property
    def markdown(self) -> str:
        return f"{code(self.name)} {text(self.remark)}".rstrip() if self.name else text(self.remark)


class Outputs:
    """The other back ends, with their default options."""

    def __init__(self, model: Model, backends: Sequence[Backend]) -> None:
        self._model = model
        self._backends = backends
        self._left_out = {backend.name: backend.plan(model, {}).left_out for backend in backends}

    def of_value(self, name: str) -> list[Spelling]:
        """Return the spellings of a function, a variable or a constant."""
        symbols = [meaning.value for meaning in self._model.api.names.get(name, ())]
        return self._spellings(CName(name, True, ()), [name, *symbols])

    def of_type(self, key: str) -> list[Spelling]:
        return self._spellings(CName(key, False, (key,)), [key])

    def _spellings(self, name: CName, listed_as: list[str]) -> list[Spelling]:
        found = []
        for backend in self._backends:
            title, left_out = _title(backend.name), self._left_out[backend.name]
            if reason := next(filter(None, map(left_out.get, listed_as)), None):
                found.append(Spelling(title, "", f"{name.text} is left out: {reason}"))
            elif backend.spell:
                found += (Spelling(title, *_with_remark(each)) for each in backend.spell(self._model, name))
        return found

    def pythonic_omissions(self, names: Iterable[str]) -> list[Spelling]:
        """Return what the Pythonic layer leaves out of some symbols, in either of its back ends."""
        found = []
        for name in names:
            reasons = {backend: each.get(name + PYTHONIC) for backend, each in self._left_out.items()}
            if lacking := [backend for backend, reason in reasons.items() if reason]:
                what = f"the symbol {name}" if name in self._model.api.symbols else name  # a macro may hide that name
                found.append(Spelling(_python(lacking), "", f"{what} is left out: {reasons[lacking[0]]}"))
        return found

    def left_out_rows(self, contents: Contents) -> list[tuple[str, str, str]]:
        """Return each name that is left out, the outputs that lack it, and the reason."""
        rows = [(name, "all", reason) for name, reason in self._model.api.unbound.items()]
        lacking: dict[tuple[str, str], list[str]] = {}
        for backend, left_out in self._left_out.items():
            for key, reason in left_out.items():
                lacking.setdefault((key, reason), []).append(backend)
        for (key, reason), backends in lacking.items():
            outputs = _python(backends) if key.endswith(PYTHONIC) else "; ".join(map(_title, backends))
            rows.append((key.removesuffix(PYTHONIC), outputs, reason))
        return [(cell(contents.link(name)), outputs, text(reason)) for name, outputs, reason in sorted(rows)]


def _python(backends: Collection[str]) -> str:
    """Name the Pythonic layer, with its back end if only one is meant."""
    return f"Python with {''.join(backends)}" if len(backends) == 1 else "Python"


def _title(backend: str) -> str:
    return _TITLES.get(backend, backend)


def _with_remark(spelled: str) -> tuple[str, str]:
    """Split what `Backend.spell` gives into the name, and the remark that may follow a comma or stand in brackets."""
    name, *rest = re.split(r", | (?=\()", spelled, maxsplit=1)
    return name, "".join(each if each.startswith("(") else f"({each})" for each in rest)
