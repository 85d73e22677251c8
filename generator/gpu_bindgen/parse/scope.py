"""A translation unit whose declarations are lowered when something needs them, and each distinct one once."""

from collections.abc import Callable, Iterable

from ..errors import InputError, Unbindable
from ..ir import Constant, Definition, Record
from .chunks import Chunk
from .lower import SYMBOLIC, UNSUPPORTED, Declared, Lowering
from .outline import MAX_NESTING, Outline, outline

_Answer = Definition | Constant | str
"""What a name stands for, or the reason why it cannot be used."""
_Question = tuple[bool, str]
"""Whether an enumerator or a type is wanted, and its name."""

_lowered: dict[tuple[object, ...], list[tuple[dict[_Question, _Answer], Declared]]] = {}
"""Each text's results, with the answers that each depended on. They hold wherever the answers are the same."""


def too_deep(where: str) -> InputError:
    hint = f"the limits are {MAX_NESTING} levels of brackets, and about 200 operators or types in a chain"
    return InputError("this is nested too deeply", where, hint)


def outline_of(chunk: Chunk) -> Outline:
    try:
        return outline(chunk.text)
    except RecursionError:
        raise too_deep(chunk.where) from None


class Scope:
    def __init__(self, chunks: Iterable[Chunk]) -> None:
        self.typedefs = {*SYMBOLIC, *UNSUPPORTED}
        self._homes: dict[_Question, Chunk] = {}
        self._answers: dict[_Question, _Answer] = {}
        self._declared: dict[Chunk, Declared] = {}
        for chunk in chunks:
            if "{" in chunk.text or "typedef" in chunk.text:
                found = outline_of(chunk)
                typedefs = found.names if found.is_typedef else []
                self.typedefs.update(typedefs)
                for key in (*typedefs, *found.tags):
                    self._homes.setdefault((False, key), chunk)
                for name in found.enumerators:
                    self._homes.setdefault((True, name), chunk)

    def home(self, key: str) -> Chunk | None:
        """Where a type is defined."""
        return self._homes.get((False, key))

    def declared(self, chunk: Chunk) -> Declared:
        if (found := self._declared.get(chunk)) is None:
            self._declared[chunk] = Declared()  # what a declaration sees of itself
            found = self._declared[chunk] = self._lower(Lowering.declaration, chunk.text, chunk.pack, chunk.where)
            for key, definition in found.types.items():
                if self._homes.setdefault((False, key), chunk) is chunk:
                    self._answers[False, key] = definition
        return found

    def macro(self, expansion: str, where: str) -> Declared:
        return self._lower(Lowering.macro, expansion, None, where)

    def definition(self, key: str) -> Definition:
        return _Recorder(self).definition(key)

    def answer(self, question: _Question) -> _Answer:
        if (found := self._answers.get(question)) is None:
            is_enumerator, name = question
            declared = self.declared(self._homes[question]) if question in self._homes else Declared()
            found = (declared.constants if is_enumerator else declared.types).get(name)
            if found is None and name.startswith(("struct ", "union ")):
                found = Record("struct" if name.startswith("struct ") else "union")
            elif found is None and name in declared.unbound:
                found = f"it needs {name}: {declared.unbound[name]}"
            elif found is None:
                found = "it is not a constant expression" if is_enumerator else f"{name} is not defined"
            self._answers[question] = found
        return found

    def _lower(self, method: Callable[[Lowering, str], Declared], text: str, pack: int | None, where: str) -> Declared:
        try:
            typedefs = outline(text).words & self.typedefs
            known = _lowered.setdefault((method, text, pack, typedefs), [])
            for answers, declared in reversed(known):
                if all((now := self.answer(asked)) is then or now == then for asked, then in answers.items()):
                    return declared
            recorder = _Recorder(self)
            declared = method(Lowering(recorder, typedefs, pack), text)
        except RecursionError:
            raise too_deep(where) from None
        known.append((recorder.answers, declared))
        return declared


class _Recorder:
    """A scope that remembers what it was asked."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.answers = scope, dict[_Question, _Answer]()

    def definition(self, key: str) -> Definition:
        found = self._ask((False, key))
        assert not isinstance(found, Constant)
        return found

    def enumerator(self, name: str) -> Constant:
        found = self._ask((True, name))
        assert isinstance(found, Constant)
        return found

    def _ask(self, question: _Question) -> Definition | Constant:
        found = self.answers[question] = self.scope.answer(question)
        if isinstance(found, str):
            raise Unbindable(found)
        return found
