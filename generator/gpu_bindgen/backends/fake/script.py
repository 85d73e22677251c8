"""The user's answers, checked against the library and ready to be compiled in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.backends.fake.values import Converter, Fields, Place, Target, Value, place_of, places_of, unknown
from gpu_bindgen.ir.releases import Release, covers
from gpu_bindgen.ir.targets import POINTER_SIZE
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.traffic.behaviour import looks_up, tellings
from gpu_bindgen.model.traffic.calls import traffic
from gpu_bindgen.model.traffic.forms import Call, Form, Slot, Use
from gpu_bindgen.specs import answers
from gpu_bindgen.specs.document import Node

_ADDRESS = Place(Form("address", POINTER_SIZE), {})


class Reply(NamedTuple):
    gives: Fields = Fields()
    status: Value = 0
    returns: Value | None = None
    times: int = 0  # zero for ever
    only_counts: bool = False  # it was recorded from a call that had no room


class Entry(NamedTuple):
    labels: tuple[str, ...]  # the symbols that it answers for
    when: Fields
    replies: tuple[Reply, ...]
    releases: tuple[Release, ...]
    recorded: str = ""  # the symbol whose calls it is


def symbols_by_name(model: Model) -> dict[str, tuple[str, ...]]:
    """A plain name stands for every version, and a version's name also for its per-thread twin."""
    found: dict[str, dict[str, None]] = {}
    for release, each in model.derive(traffic).items():
        meanings = [*model.api.units[release].names.items(), *((label, label) for label in each.calls)]
        meanings += [(name, model.twin(label, release) or label) for name, label in meanings]
        meanings += [(call.name, label) for label, call in each.calls.items()]
        for name, label in meanings:
            found.setdefault(name, {})[label] = None
    return {name: tuple(labels) for name, labels in found.items()}


@dataclass
class _Function:
    """What the versions of one function take and give, in all releases."""

    name: str
    inputs: dict[str, Target]
    outputs: dict[str, Target]
    status: Target
    result: Target
    renamed: dict[str, str]  # what the fake calls a parameter, if that is another name
    is_look_up: bool


class Checker:
    """`model` is the fake's own. `known` has the names that may be used, and is of the same releases or of more."""

    def __init__(self, model: Model, known: Model) -> None:
        self._model = model
        self._known = known
        self._converter = Converter(known.api)
        self._symbols = known.derive(symbols_by_name)
        self._functions: dict[str, _Function] = {}
        self._replies: dict[answers.Reply, Reply] = {}
        told = {telling.function for release in known.api.releases for telling in tellings(known, release)}
        self._tell_versions = {label for name in told for label in self._symbols.get(name, ())}

    def entries(self, entries: Sequence[answers.Entry]) -> list[Entry]:
        """A recorded look-up gave addresses in another process, and the fake looks up for itself."""
        checked = []
        for entry in entries:
            function = self._function(entry.function)
            if not (entry.recorded_as and function.is_look_up):
                checked.append(self._entry(entry, function))
        return checked

    def _entry(self, entry: answers.Entry, function: _Function) -> Entry:
        labels = self._symbols[function.name]
        releases = tuple(release for release in self._model.api.releases if covers(entry.releases, release))
        if entry.recorded_as and not self._tell_versions.isdisjoint(labels):  # as another release, it tells that one
            releases = tuple(release for release in releases if release == entry.recorded_as)
        when = self._fields(entry.when, function.inputs, function, "is an output, so it goes under `gives`")
        replies = tuple(self._reply(run.reply, function)._replace(times=run.times or 0) for run in entry.runs)
        return Entry(labels, when, replies, releases, entry.symbol)

    def _reply(self, reply: answers.Reply, function: _Function) -> Reply:
        if reply not in self._replies:
            if reply.status and not function.status.kinds:
                raise reply.status.error(f"{function.name} returns no status", "give its result under `returns`")
            if reply.returns and not function.result.kinds:
                hint = "give `status`" if function.status.kinds else "remove it"
                raise reply.returns.error(f"{function.name} has no result for `returns`", hint)
            no_output = "is no output by its contract: an input goes under `when`, and an override can correct that"
            self._replies[reply] = Reply(
                self._fields(reply.gives, function.outputs, function, no_output),
                self._converter.value(reply.status, function.status) if reply.status else 0,
                self._converter.value(reply.returns, function.result) if reply.returns else None,
                only_counts=reply.only_counts,
            )
        return self._replies[reply]

    def _fields(self, node: Node, targets: dict[str, Target], function: _Function, otherwise: str) -> Fields:
        fields = []
        for name, child in node.mapping().items():
            if name not in function.inputs and name not in function.outputs:
                raise unknown(
                    child, f"{function.name} has no parameter {name}", name, function.inputs | function.outputs
                )
            if name not in targets:
                hint = f"here can stand: {', '.join(targets) or 'nothing'}"
                raise child.error(f"{name} of {function.name} {otherwise}", hint)
            fields.append((function.renamed.get(name, name), self._converter.value(child, targets[name])))
        return Fields(tuple(fields))

    def _function(self, node: Node) -> _Function:
        name = node.text().strip()
        if name not in self._symbols:
            raise unknown(node, f"{self._known.api.spec.title} has no function {name}", name, self._symbols)
        if name not in self._functions:
            self._functions[name] = self._describe(name)
        return self._functions[name]

    def _describe(self, name: str) -> _Function:
        inputs: dict[str, list[Place]] = {}
        outputs: dict[str, list[Place]] = {}
        statuses, results = [], []
        is_look_up = False
        for release, (calls, forms) in self._known.derive(traffic).items():
            for label in filter(calls.__contains__, self._symbols[name]):
                call = calls[label]
                is_look_up |= looks_up(label, self._known, release)
                if call.status:
                    statuses.append(place_of(call.status.form, forms))
                elif call.result:
                    results.append(place_of(call.result, forms))
                for spelling, slot in _parameters(call, self._known.api.units[release].symbols[label]):
                    places = list(places_of(slot, call.slots, forms))
                    if Use.READ in slot.use or Use.UNLOGGED in slot.use:
                        inputs.setdefault(spelling, []).extend(places if Use.READ in slot.use else [_ADDRESS])
                    if Use.WRITTEN in slot.use:
                        outputs.setdefault(spelling, []).extend(places)
        return _Function(
            name,
            {spelling: Target(spelling, places) for spelling, places in inputs.items()},
            {spelling: Target(spelling, places) for spelling, places in outputs.items()},
            Target("the status", statuses),
            Target("the result", results),
            self._renamed(self._symbols[name]),
            is_look_up,
        )

    def _renamed(self, labels: Sequence[str]) -> dict[str, str]:
        by_release = self._model.derive(traffic).values()
        own = [(label, each.calls[label]) for each in by_release for label in labels if label in each.calls]
        newest = dict(own)
        renamed: dict[str, str] = {}
        for unit in self._known.api.units.values():
            for label, call in newest.items():
                declared = unit.symbols.get(label)
                if isinstance(declared, ir.Function) and len(declared.params) == len(call.slots):
                    renamed.update(zip(declared.params, (slot.name for slot in call.slots), strict=True))
        in_use = {slot.name for _, call in own for slot in call.slots}
        return {old: new for old, new in renamed.items() if old not in in_use}


def _parameters(call: Call, declared: ir.Symbol) -> list[tuple[str, Slot]]:
    """Each under its newest name, and under the one in this release's header."""
    assert isinstance(declared, ir.Function)
    as_declared = zip(declared.params, call.slots, strict=True)
    return [*((slot.name, slot) for slot in call.slots), *(pair for pair in as_declared if pair[0] != pair[1].name)]
