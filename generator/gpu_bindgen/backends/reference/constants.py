"""The entry of a constant that is in no enum: a macro, a `static const`, or the address of a variable."""

from gpu_bindgen.backends.reference.entries import Context, Declared, Entry, spellings
from gpu_bindgen.backends.reference.topics import Topic


def entry(context: Context, topic: Topic) -> Entry:
    name, api = topic.title, context.api
    declared: list[Declared] = [(name, variant) for variant in api.constants.get(name, ())]
    declared += [(name, variant) for variant in api.addresses.get(name, ())]
    made = context.entry(topic, {release for _, variant in declared for release in variant.releases}, [name])
    context.declare(made, declared, topic)
    made.tables = spellings([*map(context.in_python, context.pythonic.of_value(name)), *context.outputs.of_value(name)])
    return made
