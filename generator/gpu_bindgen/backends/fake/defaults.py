"""The fake's built-in answers: the library's version and the names of its statuses. The user's take precedence."""

from collections.abc import Iterator

from gpu_bindgen.backends.fake.script import Entry, Reply, symbols_by_name
from gpu_bindgen.backends.fake.values import Fields, Value
from gpu_bindgen.errors import InputError
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.descriptors.behaviour import VersionReply, statuses, version_replies
from gpu_bindgen.model.descriptors.calls import call_descriptors
from gpu_bindgen.model.descriptors.nodes import Call, Use
from gpu_bindgen.model.resolve import Model

_Answer = tuple[Fields, Reply]
"""The inputs to match, and the reply to them."""


def defaults(model: Model) -> list[Entry]:
    """Return the built-in entries. Those with a `when` come first, so that a catch-all entry cannot hide them."""
    releases: dict[tuple[str, _Answer], list[Release]] = {}
    for release in model.api.releases:
        for link_name, answer in (*_versions(model, release), *_status_names(model, release)):
            releases.setdefault((link_name, answer), []).append(release)
    entries = [
        Entry((link_name,), when, (reply,), tuple(each)) for (link_name, (when, reply)), each in releases.items()
    ]
    return sorted(entries, key=lambda entry: not entry.when.fields)


def _calls(name: str, model: Model, release: Release) -> Iterator[tuple[str, Call]]:
    calls = model.derive(call_descriptors)[release].calls
    return (
        (link_name, calls[link_name]) for link_name in model.derive(symbols_by_name).get(name, ()) if link_name in calls
    )


def _versions(model: Model, release: Release) -> Iterator[tuple[str, _Answer]]:
    for reply in version_replies(model, release):
        for link_name, call in _calls(reply.function, model, release):
            when = Fields() if reply.asked is None else Fields(((call.params[0].name, reply.asked),))
            yield link_name, (when, _giving(_values(reply), call, model))


def _values(reply: VersionReply) -> list[Value]:
    values: list[Value] = [value.encode() if isinstance(value, str) else value for value in reply.values]
    return [Fields(tuple(zip(reply.fields, values, strict=True)))] if reply.fields else values


def _giving(values: list[Value], call: Call, model: Model) -> Reply:
    """Make a reply that gives `values` through the call's last outputs, or as its result if it has too few."""
    outputs = [param.name for param in call.params if Use.WRITTEN in param.use][-len(values) :]
    if len(outputs) == len(values):
        return Reply(Fields(tuple(zip(outputs, values, strict=True))))
    if call.status or not call.result:
        hint = "give its pointers `direction: out` in the overrides, and a text its `length`"
        raise InputError(f"the fake cannot answer {call.name}: it has no output", model.api.spec.name, hint)
    return Reply(returns=values[0])


def _status_names(model: Model, release: Release) -> Iterator[tuple[str, _Answer]]:
    """Yield the answers of the functions that turn a status into text, with a last one for an unknown status."""
    spec = model.api.spec
    status = model.whole.status(release)
    if spec.status is None or status is None:
        return
    constants = model.whole.api.units[release].constants.items()
    names: dict[int, str] = {}
    for name, constant in constants:
        if status.enum and constant.enum == status.enum and isinstance(constant.value, int | tuple):
            names.setdefault(TARGETS[0].pick(constant.value), name)
    for function in dict.fromkeys((*spec.behaviour.status_names, spec.status.text)):
        for link_name, call in _calls(function, model, release):
            for number, name in names.items():
                yield link_name, (Fields(((call.params[0].name, number),)), _giving([name.encode()], call, model))
            refusal = Reply(status=statuses(model, release).invalid_argument)
            yield link_name, (Fields(), refusal if call.status else Reply(returns=b"unknown status"))
