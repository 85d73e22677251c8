"""Having a C compiler check a `Unit` against the headers that it was read from."""

from collections import Counter
from dataclasses import dataclass

from ..ir import Unit
from ..parse.preprocess import Source
from ..targets import Target
from .facts import Claims, Fact, Group
from .probe import Answer, Rejected, ask


@dataclass(frozen=True)
class Verdict:
    checked: Counter[Group]  # how many facts
    differences: list[str]


def check(unit: Unit, source: Source, target: Target) -> Verdict:
    claims, verdict = Claims(unit, target), Verdict(Counter(), [])
    hidden = claims.hidden_names()
    for view in sorted({0, *unit.views.values()}):
        facts = claims.of_view(view)
        verdict.checked.update(fact.group for fact in facts)
        verdict.differences.extend(filter(None, map(_difference, facts, ask(facts, hidden, source, view, target))))
    return verdict


def _difference(fact: Fact, answer: Answer) -> str:
    expected = fact.expected
    if answer == (expected % (1 << 64) if isinstance(expected, int) else expected):
        return ""
    if isinstance(answer, Rejected):
        return f"{fact.subject}: the compiler says: {answer.message}"
    if isinstance(expected, bool):
        return f"{fact.subject} in {'the bindings, but not in C' if expected else 'C, but not in the bindings'}"
    if isinstance(answer, int) and isinstance(expected, int) and answer >> 63 and not expected >> 63 > 0:
        answer -= 1 << 64
    return f"{fact.subject}: {expected} in the bindings, {answer} in C"
