"""The answers that follow from the user's, for functions that no entry names."""

from collections.abc import Iterator, Sequence

from gpu_bindgen.backends.fake.script import Entry, Reply, symbols_by_name
from gpu_bindgen.backends.fake.values import Fields, Items, Value
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.traffic.calls import traffic
from gpu_bindgen.model.traffic.forms import Call, Slot, Use


def implied(entries: Sequence[Entry], model: Model) -> Iterator[Entry]:
    answered = {label for entry in entries for label in entry.labels}
    for entry in (*_for_the_same_job(entries, model), *_sizes(entries, model)):
        if labels := tuple(label for label in entry.labels if label not in answered):
            yield entry._replace(labels=labels)


def _for_the_same_job(entries: Sequence[Entry], model: Model) -> Iterator[Entry]:
    symbols = model.whole.derive(symbols_by_name)
    alike = tuple(label for name in model.api.spec.behaviour.alike for label in symbols.get(name, ()))
    return (entry._replace(labels=alike) for entry in entries if not set(entry.labels).isdisjoint(alike))


def _sizes(entries: Sequence[Entry], model: Model) -> Iterator[Entry]:
    """The function that tells the size of another's output."""
    calls = {label: call for each in model.derive(traffic).values() for label, call in each.calls.items()}
    for entry in entries:
        slots = (slot for label in entry.labels if label in calls for slot in calls[label].slots)
        for slot in slots:
            if slot.room and slot.room.asked in calls and Use.WRITTEN in slot.use:
                replies = tuple(_size(reply, slot, calls[slot.room.asked]) for reply in entry.replies)
                yield entry._replace(labels=(slot.room.asked,), replies=replies)


def _size(reply: Reply, output: Slot, teller: Call) -> Reply:
    assert output.room is not None
    items = _length(dict(reply.gives.fields).get(output.name, b"")) + (Use.TEXT in output.use)
    size = -(-items * output.room.per // output.room.times)
    return Reply(Fields(((teller.slots[-1].name, size),)), reply.status, times=reply.times)


def _length(value: Value) -> int:
    if isinstance(value, Items):
        return len(value.items)
    return len(value) if isinstance(value, bytes) else 0
