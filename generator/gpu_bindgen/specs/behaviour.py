"""The `fake` of a spec: how the library behaves, as far as a fake of it must know."""

from dataclasses import dataclass
from typing import Annotated

from gpu_bindgen.ir.releases import Span
from gpu_bindgen.specs import records
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.records import Key, PlainText, Switch, Text, Texts, decode


@dataclass(frozen=True)
class VersionCall:
    """A function that tells a version, as its result or else through its last pointer."""

    function: PlainText
    scale: Annotated[tuple[int, ...], Key(records.scale)] = ()  # none for text
    of_toolkit: Switch = False  # it tells the release, and not the library's own version
    prefix: Text = ""  # of the text; `{major}` stands for the release's
    releases: Annotated[tuple[Span, ...], Key(records.spans)] = ((None, None),)


def _version_calls(node: Node) -> tuple[VersionCall, ...]:
    return tuple(decode(item, VersionCall) for item in node.items())


@dataclass(frozen=True)
class LookUp:
    """`f(name, &pointer, version, flags)`, perhaps with `&why` at the end, which hands out the other functions."""

    function: PlainText
    per_thread_flag: Text
    not_found: Text  # the status, if there is no `why`
    where: str = ""


@dataclass(frozen=True)
class Behaviour:
    """Of each list of statuses, the first that a release has is used."""

    not_supported: Texts = ()
    invalid_argument: Texts = ()
    wrong_version: Texts = ()
    counting_succeeds: Texts = ()  # globs for the functions that do not call it "too small" to be asked for a count
    trusts_room: Texts = ()  # globs for those that take any list that is not null to be long enough
    status_names: Texts = ()  # the functions that put a status into words
    alike: Texts = ()  # functions that do one job, so that an answer for one serves those with none
    versions: Annotated[tuple[VersionCall, ...], Key(_version_calls)] = ()  # besides the loader's probe
    look_up: Annotated[LookUp | None, Key(lambda node: decode(node, LookUp, where=node.where))] = None


def read_behaviour(node: Node) -> Behaviour:
    return decode(node, Behaviour)
