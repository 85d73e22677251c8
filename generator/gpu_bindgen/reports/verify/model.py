"""Has a C compiler check a `Unit` against the headers that it was parsed from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from gpu_bindgen.ir import Record, Unit
from gpu_bindgen.ir.targets import Target
from gpu_bindgen.parse.cpp.preprocess import Source
from gpu_bindgen.reports.verify import aggregates, forwarders
from gpu_bindgen.reports.verify.facts import UNKNOWN, Claims, Fact, Group
from gpu_bindgen.reports.verify.probe import Answer, Probe, Rejected


@dataclass(frozen=True)
class Verdict:
    """The results of a compiler's check of some facts."""

    checked: Counter[Group] = field(default_factory=Counter)  # how many facts
    differences: list[str] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)

    def judge(self, facts: Sequence[Fact], probe: Probe) -> None:
        """Ask the compiler about each fact, and record it as confirmed, different or undecided."""
        answers = probe.ask([fact.question for fact in facts])
        for fact, answer in zip(facts, answers, strict=True):
            if fact.expected is True and answer == UNKNOWN:
                self.undecided.append(fact.subject)
                continue
            self.checked[fact.group] += 1
            if not _confirms(answer, fact):
                self.differences.append(_difference(fact, answer))

    def judge_aggregates(self, unit: Unit, probe: Probe) -> None:
        self.checked["constants"] += len(aggregates.of_unit(unit))
        self.differences.extend(aggregates.differences(unit, probe))


def check(unit: Unit, source: Source, target: Target) -> Verdict:
    claims = Claims(unit, target)
    hidden = claims.hidden_names()
    records = {key: each for key, each in unit.types.items() if isinstance(each, Record)}
    undefined = [key for key, record in records.items() if record.opaque and key.startswith(("struct ", "union "))]
    verdict = Verdict()
    for configuration in sorted({0, *unit.configurations.values()}):
        probe = Probe(source, configuration, target, hidden, tags=undefined)
        verdict.judge(claims.of_configuration(configuration), probe)
    verdict.judge_aggregates(unit, Probe(source, 0, target))
    verdict.checked["symbols"] += len(unit.forwarders) + len(unit.addresses)
    verdict.differences.extend(forwarders.differences(unit, claims, Probe(source, 0, target)))
    return verdict


def _confirms(answer: Answer, fact: Fact) -> bool:
    if isinstance(fact.expected, int):
        return answer == fact.expected % (1 << 64)
    return answer == fact.expected


def _difference(fact: Fact, answer: Answer) -> str:
    expected = fact.expected
    if isinstance(answer, Rejected):
        return f"{fact.subject}: the compiler says: {answer.message}"
    if expected is True:
        return f"{fact.subject} in the bindings, but not in C"
    if expected is False:
        return f"{fact.subject} in C, but not in the bindings"
    if isinstance(answer, int) and isinstance(expected, int) and expected < 1 << 63 <= answer:
        answer -= 1 << 64
    return f"{fact.subject}: {expected} in the bindings, {answer} in C"
