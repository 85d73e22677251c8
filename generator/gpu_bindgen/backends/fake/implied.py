"""Derives answers from the user's, for related functions that no entry names."""

from collections.abc import Iterator, Sequence

from gpu_bindgen.backends.fake.script import Entry, Reply, symbols_by_name
from gpu_bindgen.backends.fake.values import Fields, Items, Value
from gpu_bindgen.model.descriptors.calls import call_descriptors
from gpu_bindgen.model.descriptors.nodes import Call, Use, ValueDescriptor
from gpu_bindgen.model.resolve import Model


def implied(entries: Sequence[Entry], model: Model) -> Iterator[Entry]:
    answered = {link_name for entry in entries for link_name in entry.link_names}
    for entry in (*_for_the_same_job(entries, model), *_sizes(entries, model)):
        if link_names := tuple(link_name for link_name in entry.link_names if link_name not in answered):
            yield entry._replace(link_names=link_names)


def _for_the_same_job(entries: Sequence[Entry], model: Model) -> Iterator[Entry]:
    """Copy each entry for a function in the spec's `alike` list to all the functions in that list."""
    symbols = model.whole.derive(symbols_by_name)
    alike = tuple(link_name for name in model.api.spec.behaviour.alike for link_name in symbols.get(name, ()))
    return (entry._replace(link_names=alike) for entry in entries if not set(entry.link_names).isdisjoint(alike))


def _sizes(entries: Sequence[Entry], model: Model) -> Iterator[Entry]:
    """Yield an entry for each size-query function, from the answers for the output whose size it reports."""
    calls = {
        link_name: call for each in model.derive(call_descriptors).values() for link_name, call in each.calls.items()
    }
    for entry in entries:
        params = (param for link_name in entry.link_names if link_name in calls for param in calls[link_name].params)
        for param in params:
            if param.capacity and param.capacity.asked in calls and Use.WRITTEN in param.use:
                replies = tuple(_size(reply, param, calls[param.capacity.asked]) for reply in entry.replies)
                yield entry._replace(link_names=(param.capacity.asked,), replies=replies)


def _size(reply: Reply, output: ValueDescriptor, teller: Call) -> Reply:
    """Make the reply of the size query `teller`: the size that `output` needs in `reply`, rounded up."""
    assert output.capacity is not None
    items = _length(dict(reply.gives.fields).get(output.name, b"")) + (Use.TEXT in output.use)
    size = -(-items * output.capacity.per // output.capacity.times)
    return Reply(Fields(((teller.params[-1].name, size),)), reply.status, times=reply.times)


def _length(value: Value) -> int:
    if isinstance(value, Items):
        return len(value.items)
    return len(value) if isinstance(value, bytes) else 0
