"""Reading a library's spec, `library.yaml`: its headers, its statuses, and how to find it at run time.

Each record is followed by the function that reads it. `records.decode` takes the YAML keys from the record's fields.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from gpu_bindgen import reads
from gpu_bindgen.errors import InputError
from gpu_bindgen.files import stays_inside
from gpu_bindgen.ir.releases import Release, Span
from gpu_bindgen.specs import document, schema
from gpu_bindgen.specs.behaviour import Behaviour, read_behaviour
from gpu_bindgen.specs.conventions import Conventions, read_conventions
from gpu_bindgen.specs.document import Node
from gpu_bindgen.specs.loader import Loader, read_loader
from gpu_bindgen.specs.packages import Choice, Component, read_packages
from gpu_bindgen.specs.records import Key, PlainText, Switch, Text, Texts, c_name, decode, plain_text, scale, spans
from gpu_bindgen.specs.shared_rules import SharedRules, read_shared_rules

FILE_NAME = "library.yaml"


def _defines(node: Node) -> tuple[str, ...]:
    for item in node.items():
        if not re.fullmatch(r"[A-Za-z_]\w*(\([\w ,.]*\))?(=.*)?", item.text(), re.ASCII):
            raise item.error(f"{item.text()!r} defines no macro", "write NAME or NAME=VALUE, as after -D")
    return node.texts()


def _paths(node: Node) -> tuple[Path, ...]:
    return tuple(item.path() for item in node.items())


def _files(node: Node) -> tuple[Path, ...]:
    for item in node.items():
        if not reads.is_file(item.path()):
            raise item.error(f"there is no file {item.path()}", f"paths are relative to {item.file.name}")
    return _paths(node)


def _c_names(node: Node) -> tuple[str, ...]:
    return tuple(map(c_name, node.items()))


def _listed_types(node: Node) -> tuple[str, ...]:
    for item in node.items():
        if not (item.text().isascii() and item.text().isidentifier()):
            raise item.error(f"{item.value!r} is not a type's name", "give a typedef, or a tag without its keyword")
    return node.texts()


@dataclass(frozen=True)
class Headers:
    """The `headers` of a spec: which files to read, and how to preprocess them."""

    include: Texts = ()  # the first is required; a release may lack the others
    owns: Texts = ()  # globs for the headers whose declarations are bound; by default the parser decides
    types: Annotated[tuple[str, ...], Key(_listed_types)] = ()  # bound although no declaration reaches them
    configurations: tuple[tuple[str, ...], ...] = ((),)  # define sets; the first is how a user's C sees the header
    search: Annotated[tuple[Path, ...], Key(_paths, "stubs")] = ()  # searched before the release's own folders
    system: Switch = False  # the host's libc headers, instead of our stubs
    markup: tuple[str, ...] = ()  # see `Conventions`


def _headers(node: Node) -> Headers:
    headers = decode(node, Headers, other_keys=("defines", "views"))
    if not headers.include:
        raise node.error("`include` names no header", "list the headers that a C program would include")
    defines = _defines(node["defines"])
    further_configurations = [defines + _defines(further) for further in node["views"].items()]
    return replace(headers, configurations=(defines, *further_configurations))


@dataclass(frozen=True)
class Status:
    """The type in which the library's functions report success or failure. Zero is success."""

    type: Text
    field: Text = ""  # if the type is a struct: its field that is the status
    too_small: Texts = ()  # constants that mean "call again with a larger buffer"
    text: Text = ""  # the function that describes a status
    last_error: Text = ""  # the function that says more of the latest failure
    where: str = ""


def _status(node: Node) -> Status:
    return decode(node, Status, where=node.where)


@dataclass(frozen=True)
class VersionMacro:
    """A preprocessor expression for the headers' version: the sum of each of its numbers times that of `scale`."""

    expression: Text
    scale: Annotated[tuple[int, ...], Key(scale)]
    of_toolkit: Switch = False  # it is the toolkit's release, although the library has a version of its own
    header: Text = ""  # the one that defines it, if the library's first header does not include that

    @property
    def names(self) -> list[str]:
        """The macros that the expression needs. One that it tests with `defined(NAME)` may be missing."""
        optional = {"defined", *re.findall(r"\bdefined *\( *(\w+)", self.expression)}
        return [name for name in dict.fromkeys(re.findall(r"\b[A-Za-z_]\w*", self.expression)) if name not in optional]


def _version_macro(node: Node) -> VersionMacro:
    return decode(node, VersionMacro)


def _versions(node: Node) -> dict[str, int]:
    return {name: version.integer() for name, version in node.mapping().items()}


@dataclass(frozen=True)
class ProcAddress:
    """Where to find the version of each function, for a library that hands them out by name and version."""

    headers: Text  # a glob
    typedef: Text  # the name of each version's function pointer type, with `{name}` and `{version}` in it
    undated: Annotated[dict[str, int], Key(_versions)] = field(default_factory=dict)  # those with no typedef


def _proc_address(node: Node) -> ProcAddress:
    found = decode(node, ProcAddress)
    if found.typedef.count("{name}") != 1 or found.typedef.count("{version}") != 1:
        raise node["typedef"].error("`typedef` needs {name} and {version}", "write it as in PFN_{name}_v{version}")
    if not stays_inside(found.headers):
        raise node["headers"].error(f"{found.headers} is not among the headers", "give a glob such as *Typedefs.h")
    return found


def _release(node: Node) -> Release:
    return Release.parse(node.text(), node.where)


def _version(node: Node) -> str:
    _release(node)  # check that it starts with a release
    return plain_text(node)


@dataclass(frozen=True)
class Derived:
    """A release with no published headers. It takes those of `source`, patched by the overrides."""

    source: Annotated[Release, Key(_release, "from")]
    since: Annotated[str, Key(_version)] = ""


def _derived(node: Node) -> dict[Release, Derived]:
    return {Release.parse(text, entry.where): decode(entry, Derived) for text, entry in node.mapping().items()}


def _since(node: Node) -> dict[Release, str]:
    for entry in node.mapping().values():
        _release(entry)  # check that it is made of numbers
    return {Release.parse(text, entry.where): entry.text() for text, entry in node.mapping().items()}


def _row_guards(node: Node) -> dict[str, tuple[str, ...]]:
    guards = {}
    for macro, globs in node.mapping().items():
        if not (macro.isascii() and macro.isidentifier()):
            hint = "give the include guard of the header that the rows need"
            raise globs.error(f"{macro!r} is not a macro's name", hint)
        guards[macro] = globs.texts()
    return guards


@dataclass(frozen=True)
class Use:
    """A reference to another library, whose headers or types this one takes."""

    name: str
    release: Release | None  # a fixed release to read, whichever release of this library is read
    where: str


def _uses(node: Node) -> tuple[Use, ...]:
    uses = []
    for item in [node] if isinstance(node.value, dict) else node.items():
        entries = item.mapping() if isinstance(item.value, dict) else {item.text(): replace(item, value=None)}
        for name, release in entries.items():
            uses.append(Use(library_name(name, release.where), _release(release) if release else None, release.where))
    return tuple(uses)


@dataclass(frozen=True)
class Foreign:
    """The packages of a used library that is read at one fixed release."""

    lock_key: str
    release: Release
    components: tuple[Choice, ...]
    where: str


@dataclass(frozen=True, kw_only=True)
class Spec:
    """A library's `library.yaml`. docs/specs.md explains each key."""

    name: str
    folder: Path | None = None
    stored_schema: int = schema.CURRENT  # the schema number in its library.yaml
    warnings: tuple[str, ...] = ()  # what `schema.upgrade` had to say of that file
    title: PlainText = ""
    conventions: Annotated[Conventions, Key(read_conventions)] = field(default_factory=Conventions)
    toolkit: PlainText = ""  # whose releases the library follows
    metapackage: PlainText = ""  # the package whose metadata maps each release to its wheels
    published_as: Texts = ()  # or else the packages whose own versions are the releases, the preferred one first
    releases: Annotated[tuple[Span, ...], Key(spans)] = ((None, None),)  # the pinned releases that have its headers
    components: Annotated[tuple[Choice, ...], Key(read_packages, "packages")] = ()  # the first is the library's own
    uses: Annotated[tuple[Use, ...], Key(_uses)] = ()
    foreign: tuple[Foreign, ...] = ()
    lends: Annotated[tuple[str, ...], Key(_listed_types)] = ()  # the types that other libraries may take from it
    borrows_from: Annotated[tuple[Use, ...], Key(_uses)] = ()  # more libraries to take types from, besides `uses`
    imported_types: tuple[tuple[str, str], ...] = ()  # each type that it takes from another library, with that library
    headers: Annotated[Headers, Key(_headers)]
    derived: Annotated[dict[Release, Derived], Key(_derived)] = field(default_factory=dict)
    since: Annotated[dict[Release, str], Key(_since)] = field(default_factory=dict)
    """The library's first version in each release whose first build has no wheel. It replaces the lock's `since`."""
    self_sized: Texts = ()  # globs for the records whose size the library is told, so that they may grow
    exports_inline_names: Switch = False  # newer builds also export each inline forwarder under its own name
    status: Annotated[Status | None, Key(_status)] = None
    version_macro: Annotated[VersionMacro | None, Key(_version_macro)] = None
    proc_address: Annotated[ProcAddress | None, Key(_proc_address)] = None
    shared_rules: Annotated[tuple[SharedRules, ...], Key(read_shared_rules)] = ()
    compat: Annotated[tuple[Path, ...], Key(_files)] = ()  # the flavours that have modules over this library
    counters: Texts = ()  # globs for the constants that move by design: versions, an enum's count
    calling_conventions: Annotated[tuple[str, ...], Key(_c_names)] = ()  # its macros for `__stdcall` on Windows
    row_guards: Annotated[dict[str, tuple[str, ...]], Key(_row_guards)] = field(default_factory=dict)
    """For each macro, globs of the functions whose rows in the C table need it to be defined."""
    may_be_macros: Texts = ()  # globs for the functions that a macro of the user's can turn into other symbols
    loader: Annotated[Loader, Key(read_loader)] = field(default_factory=Loader)
    behaviour: Annotated[Behaviour, Key(read_behaviour, "fake")] = field(default_factory=Behaviour)

    @property
    def lock_key(self) -> str:
        return self.toolkit.lower()

    @property
    def own_package(self) -> Choice:
        return self.components[0] if self.components else ()

    @property
    def every_component(self) -> list[Component]:
        return [component for choice in self.components for component in choice]


def parse(folder: Path) -> Node:
    """Read a spec's file as it is stored, for the lines of its keys."""
    return document.parse(folder / FILE_NAME, schema.CURRENT)


def load(name: str, folder: Path) -> Spec:
    """Read and check a spec, without what it takes from other libraries. `Catalog.spec` adds that."""
    root, warnings = schema.upgrade(parse(folder))
    spec = decode(root, Spec, other_keys=["schema"], name=name, folder=folder)
    spec = replace(spec, stored_schema=schema.number(root), warnings=warnings)
    spec = replace(spec, headers=replace(spec.headers, markup=spec.conventions.markup))
    for key in ("metapackage", "published_as"):
        if root[key] and not root["packages"]:
            raise root[key].error(f"`{key}` needs `packages`", "list the wheels that hold the headers")
    if root["metapackage"] and root["published_as"]:
        raise root["published_as"].error("`metapackage` lists the releases already", "keep one of the two")
    if root["packages"] and not root["toolkit"] and all(use.release for use in spec.uses):
        raise root["packages"].error("`packages` needs `toolkit`", "name whose releases the library follows")
    return _with_default_names(replace(spec, counters=(*spec.counters, *_versions_of(spec))), folder.resolve().name)


def _versions_of(spec: Spec) -> list[str]:
    """Return the macros that hold the library's version, if it has them. They are counters without being listed."""
    parts = [f"{middle}{part}" for middle in ("", "VER_", "VERSION_") for part in ("MAJOR", "MINOR", "PATCH", "BUILD")]
    usual = [f"{spec.name.upper()}_{ending}" for ending in ("VERSION", *parts)]
    return [*(spec.version_macro.names if spec.version_macro else ()), *usual]


def for_headers(name: str, spelling: str, headers: Sequence[Path]) -> Spec:
    """Return the spec that `--header` implies. `spelling` is the library's name as the user typed it."""
    for header in headers:
        if not reads.is_file(header):
            raise InputError(f"the header {header} was not found", hint="check the path")
    include = tuple(dict.fromkeys(map(str, headers)))
    return _with_default_names(Spec(name=name, headers=Headers(include, system=True)), spelling)


def _with_default_names(spec: Spec, spelling: str) -> Spec:
    stems = dict.fromkeys((spelling, spelling.lower()))
    loader = replace(
        spec.loader,
        linux=spec.loader.linux or tuple(f"lib{stem}.so" for stem in stems),
        windows=spec.loader.windows or (f"{spelling}.dll",),
    )
    return replace(spec, title=spec.title or spec.name, loader=loader)


def library_name(text: str, where: str = "") -> str:
    """Return a library's name as files and modules get it: `usb_1_0` for `USB-1.0`.

    The result is an identifier, so a name can never choose a path.
    """
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_.+-]{0,63}", text.strip()):
        hint = "use ASCII letters, digits and _ . + -, and start with a letter"
        raise InputError(f"the library name {text!r} is not an identifier", where, hint)
    return re.sub(r"[.+-]", "_", text.strip().lower())


def override_files(folder: Path) -> list[Path]:
    """Return the override files of a spec folder. A later one beats an earlier one."""
    globs = ("overrides.yaml", "contracts/*.yaml", "versions/*.yaml")
    return [file for glob in globs for file in reads.matching(folder, glob)]


def find_all(roots: Sequence[Path]) -> dict[str, Path]:
    """Return the spec folder of each library. A root is a spec folder or holds some, and a later root wins."""
    folders = {}
    for root in roots:
        for file in (*reads.matching(root, FILE_NAME), *reads.matching(root, f"*/{FILE_NAME}")):
            name = library_name(file.parent.resolve().name, str(file))
            folders[name] = file.parent
    return dict(sorted(folders.items()))
