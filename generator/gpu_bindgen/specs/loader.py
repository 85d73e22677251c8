"""Reading the `loader` section of a spec: how a library is found at run time, and how it reports its release."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Annotated

from gpu_bindgen.ir.releases import Release, Span, covers, parse_spans
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.records import Key, PlainText, Switch, Text, Texts, decode, plain_text, scale, spans
from gpu_bindgen.specs.revisions import Versions, version_range

STYLES = {
    "packed": "f(int *number)",
    "result": "int f(void)",
    "pair": "f(int *major, int *minor)",
    "property": "f(int part, int *number)",
    "struct": "f(struct version *)",
    "text": "f(char *buffer, int size)",
}
"""The C signature of each style of function that can report a version."""


def by_range(node: Node) -> dict[str, Node]:
    """Return the lists of a value by range of releases. A plain list is for the range `all`."""
    return node.mapping() if isinstance(node.value, dict) else {"all": node}


def _fields(node: Node) -> dict[tuple[Span, ...], tuple[str, ...]]:
    return {tuple(parse_spans(text, names.where)): names.texts() for text, names in by_range(node).items()}


@dataclass(frozen=True)
class VersionQuery:
    """A function that reports the library's version, and how to read its answer."""

    symbol: PlainText
    style: Annotated[str, Key(lambda node: node.text(STYLES))]
    scale: tuple[int, ...] = ()  # for one number: what the major, the minor and perhaps the patch are multiplied by
    fields: Annotated[dict[tuple[Span, ...], tuple[str, ...]], Key(_fields)] = field(default_factory=dict)
    """For a struct, by range of releases: the fields with the major, the minor and perhaps the patch."""
    where: str = ""

    def fields_in(self, release: Release) -> tuple[str, ...]:
        """Return the struct's version fields in a release; none for another style, or outside every range."""
        return next((names for releases, names in self.fields.items() if covers(releases, release)), ())


def _scale(node: Node, style: str) -> tuple[int, ...]:
    return scale(node["scale"]) if style in ("packed", "result") else ()


def _check_fields(node: Node, query: VersionQuery) -> None:
    counts = set(map(len, query.fields.values()))
    if len(counts) > 1:
        raise node["fields"].error("`fields` has lists of different lengths", "name as many fields in every range")
    if max(counts, default=0) not in ((2, 3) if query.style == "struct" else (0,)):
        problem = "`style: struct`, and no other, needs two or three `fields`"
        raise node["fields"].error(problem, "name those with the major, the minor and perhaps the patch")


def _query(node: Node) -> VersionQuery:
    query = decode(node, VersionQuery, other_keys=["scale"], where=node.where)
    _check_fields(node, query)
    return replace(query, scale=_scale(node, query.style))


@dataclass(frozen=True)
class LightStart:
    """A call `f(flags)` that starts the library with fewer side effects than the first function of `between`."""

    symbol: PlainText
    flags: Annotated[int, Key(Node.integer)]


@dataclass(frozen=True)
class Branch:
    """The range of first numbers in a library's own version that belongs to one release, such as 550-554."""

    release: Release
    first: int
    last: int


def _branches(node: Node) -> tuple[Branch, ...]:
    branches = []
    for release, entry in node.mapping().items():
        numbers = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", entry.text())
        if not numbers or int(numbers[1]) > int(numbers[2]):
            raise entry.error(f"{entry.value!r} is not a range of numbers", "give the first and the last: 535-539")
        branches.append(Branch(Release.parse(release, entry.where), int(numbers[1]), int(numbers[2])))
    for (older, newer), entry in zip(pairwise(branches), list(node.mapping().values())[1:], strict=True):
        if newer.release <= older.release or newer.first <= older.last:
            raise entry.error(f"{newer.release} does not follow {older.release}", "releases and numbers must both rise")
    return tuple(branches)


def _between(node: Node) -> tuple[str, ...]:
    if len(node.items()) != 2:
        raise node.error("`between` needs two functions", "the one that starts the library, and the one that stops it")
    return tuple(map(plain_text, node.items()))


def _api_numbers(node: Node) -> dict[Release, tuple[Span, ...]]:
    entries = node.mapping().items()
    return {Release.parse(text, entry.where): tuple(parse_spans(entry.text(), entry.where)) for text, entry in entries}


@dataclass(frozen=True)
class Probe(VersionQuery):
    """The calls with which a loader learns the release of a loaded library."""

    between: Annotated[tuple[str, ...], Key(_between)] = ()  # start and stop a library that answers only while it runs
    light_start: Annotated[LightStart | None, Key(lambda node: decode(node, LightStart))] = None
    branches: Annotated[tuple[Branch, ...], Key(_branches)] = ()  # for a library that has numbers of its own
    fallback: Annotated[VersionQuery | None, Key(_query)] = None  # asked if the probe finds no release
    stub_status: Annotated[int | None, Key(Node.integer)] = None  # what a stub, which is only for linking, returns
    own_version: Switch = False  # it reports the version of the library's package, and not the release
    api: Annotated[dict[Release, tuple[Span, ...]], Key(_api_numbers)] = field(default_factory=dict)
    """If the call reports only the number of an interface: the releases that have each number."""

    @property
    def parts_of_own_version(self) -> int:
        """How many numbers of its package's version the library reports; zero if it reports something else."""
        if self.api or not (self.own_version or self.style == "property"):
            return 0
        return len(next(iter(self.fields.values()), self.scale)) or (3 if self.style in ("property", "text") else 2)


def _probe(node: Node) -> Probe:
    probe = decode(node, Probe, other_keys=["scale"], where=node.where)
    if probe.light_start and not probe.between:
        raise node["light_start"].error("`light_start` needs `between`", "it names the function that stops the library")
    if probe.api and (probe.branches or probe.own_version or probe.fallback):
        raise node["api"].error("`api` rules out `branches`, `own_version` and `fallback`", "keep one of them")
    if probe.stub_status is not None and probe.style != "packed":
        raise node["stub_status"].error("`stub_status` needs `style: packed`", "remove it")
    _check_fields(node, probe)
    return replace(probe, scale=_scale(node, probe.style))


@dataclass(frozen=True)
class UsedAs:
    """A known release to use for versions of the library that have no headers, and what differs from it."""

    reports: Versions  # as the library's probe tells them
    release: Annotated[Release, Key(lambda node: Release.parse(node.text(), node.where))]
    of: Annotated[tuple[Release, Release], Key(lambda node: _first_and_last(node))]  # the releases of those versions
    without: Texts = ()  # globs for the functions, types and constants that those versions lack, or have otherwise


def _first_and_last(node: Node) -> tuple[Release, Release]:
    (first, last), *others = spans(node)
    if others or first is None or last is None:
        raise node.error(f"{node.value!r} is not one release or one closed range", "write 6.2 or 7.1-7.14")
    return first, last


def _used_as(node: Node) -> tuple[UsedAs, ...]:
    entries: list[UsedAs] = []
    for text, entry in node.mapping().items():
        key = replace(entry, value=text)
        reports = version_range(key)
        if any(each.reports.holds(reports.first) or reports.holds(each.reports.first) for each in entries):
            raise entry.error(f"{text} overlaps an earlier entry", "give each version one entry")
        entry.mapping()
        stated = entry if entry["of"] else replace(entry, value={**entry.mapping(), "of": key})
        entries.append(decode(stated, UsedAs, reports=reports))
    return tuple(entries)


def _file_names(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for names in by_range(node).values() for name in names.texts()))


def _spans_by_text(*nodes: Node) -> dict[str, tuple[Span, ...]]:
    """Return the releases of each name, from values that are lists or lists by range."""
    releases: dict[str, tuple[Span, ...]] = {}
    for node in nodes:
        for text, names in by_range(node).items():
            for name in names.texts():
                releases[name] = (*releases.get(name, ()), *parse_spans(text, names.where))
    return releases


def _extras(node: Node) -> dict[str, tuple[str, ...]]:
    for name, requirements in node.mapping().items():
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
            raise requirements.error(f"an extra cannot be named {name!r}", "use small letters, digits and hyphens")
    return {name: requirements.texts() for name, requirements in node.mapping().items()}


@dataclass(frozen=True)
class Loader:
    """The `loader` section of a spec. `{major}` in a name or a folder stands for each major version in the range."""

    linux: Annotated[tuple[str, ...], Key(_file_names)] = ()
    windows: Annotated[tuple[str, ...], Key(_file_names)] = ()
    file_releases: dict[str, tuple[Span, ...]] = field(default_factory=dict)
    """The releases of each file name that only some releases have."""
    needs: Texts = ()  # globs for files to load first, each perhaps after the folder to try if none is beside it
    from_system: Switch = False  # it comes with the driver, so wheels, conda and `homes` are not searched
    wheels: Texts = ()  # folders under site-packages
    homes: Texts = ()  # environment variables that name an installation, each perhaps with a `/folder` in it
    folders: Texts = ()  # usual places that the system's loader does not search
    install: Text = ""
    extras: Annotated[dict[str, tuple[str, ...]], Key(_extras)] = field(default_factory=dict)
    """By the name of a Python project's extra: the requirements that bring the library."""
    stable_abi: Switch = False  # other major versions keep the ABI too
    unstable_abi: Switch = False  # any version may change any struct, also within a major version
    uses_errno: Switch = True  # its calls may report through `errno`
    probe: Annotated[Probe | None, Key(_probe)] = None
    used_as: Annotated[tuple[UsedAs, ...], Key(_used_as)] = ()
    not_exported: Annotated[dict[str, tuple[Span, ...]], Key(_spans_by_text)] = field(default_factory=dict)
    """Globs for symbols that stay bound although the shared library is known to lack them, each with its releases."""
    not_on_windows: Texts = ()  # globs for symbols that the headers declare for every target, and no DLL exports
    only_on_windows: Texts = ()  # globs for those that only a DLL exports


def read_loader(node: Node) -> Loader:
    ranged = [node[system] for system in ("linux", "windows") if isinstance(node[system].value, dict)]
    loader = decode(node, Loader, file_releases=_spans_by_text(*ranged))
    if loader.stable_abi and loader.unstable_abi:
        raise node["unstable_abi"].error("`unstable_abi` rules out `stable_abi`", "keep one of them")
    if loader.from_system and (loader.wheels or loader.homes):
        raise node["from_system"].error("`from_system` rules out `wheels` and `homes`", "list places under `folders`")
    return loader
