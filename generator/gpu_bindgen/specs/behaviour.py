"""Reading the `fake` section of a spec, which says how the real library behaves so that a fake can copy it."""

from dataclasses import dataclass
from typing import Annotated

from gpu_bindgen.ir.releases import Span
from gpu_bindgen.specs import records
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.records import Key, PlainText, Switch, Text, Texts, decode


@dataclass(frozen=True)
class VersionCall:
    """A function that reports a version, as its result or else through its last pointer."""

    function: PlainText
    scale: Annotated[tuple[int, ...], Key(records.scale)] = ()  # empty if the version is text
    of_toolkit: Switch = False  # it reports the toolkit's release, and not the library's own version
    prefix: Text = ""  # comes before a version that is text; `{major}` is the release's major number
    releases: Annotated[tuple[Span, ...], Key(records.spans)] = ((None, None),)


def _version_calls(node: Node) -> tuple[VersionCall, ...]:
    return tuple(decode(item, VersionCall) for item in node.items())


@dataclass(frozen=True)
class LookUp:
    """A function that hands out the others: `f(name, &pointer, version, flags)`, perhaps with `&why` at the end."""

    function: PlainText
    per_thread_flag: Text
    not_found: Text  # the status, if there is no `why`
    where: str = ""


@dataclass(frozen=True)
class Behaviour:
    """The `fake` section of a spec. From each list of statuses, the first that a release has is used."""

    not_supported: Texts = ()
    invalid_argument: Texts = ()
    wrong_version: Texts = ()
    counting_succeeds: Texts = ()  # globs for the functions that succeed when they are only asked for a count
    trusts_room: Texts = ()  # globs for those that take any list that is not null to be long enough
    status_names: Texts = ()  # the functions that put a status into words
    alike: Texts = ()  # functions that do one job, so that an answer for one serves those with none
    versions: Annotated[tuple[VersionCall, ...], Key(_version_calls)] = ()  # besides the loader's probe
    look_up: Annotated[LookUp | None, Key(lambda node: decode(node, LookUp, where=node.where))] = None


def read_behaviour(node: Node) -> Behaviour:
    return decode(node, Behaviour)
