"""Reading `streams`: the functions with which the Python layers learn that a library's queued work is done."""

from collections.abc import Mapping
from dataclasses import dataclass

from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.facts import Readers, read_facts
from gpu_bindgen.specs.origin import Origin

FUNCTIONS = (
    "is_capturing",
    "capture_info",
    "exchange_capture_mode",
    "create_event",
    "record_event",
    "query_event",
    "wait_event",
    "wait_stream",
    "destroy_event",
    "get_place",
    "set_place",
    "stream_place",
    "node_graph",
    "create_user_object",
    "retain_user_object",
    "release_user_object",
    "clear_error",
)
"""The keys that name linker symbols, of which the first that is exported is used. docs/overrides.md has prototypes."""

_NUMBERS = ("event_flags", "not_ready", "relaxed_mode", "per_thread_stream", "object_flags", "move_flag", "in_progress")
_READERS: Readers = {
    **dict.fromkeys(FUNCTIONS, Node.texts),
    **dict.fromkeys(_NUMBERS, Node.integer),
    "found_in": Node.texts,
    "from_driver": Node.flag,
    "needs_driver": Node.flag,
}


@dataclass(frozen=True)
class StreamsEntry:
    origin: Origin
    facts: Mapping[str, object]


def read_streams(node: Node, origin: Origin) -> StreamsEntry:
    node.mapping(_READERS)
    return StreamsEntry(origin, read_facts(node, _READERS))
