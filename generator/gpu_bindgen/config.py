"""What to generate: `bindgen.yaml`, with the caller's choices laid over it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .errors import InputError
from .files import data_dir, read_text
from .model.select import Wanted
from .releases import Release
from .specs import lock, yamlfile
from .specs.library import library_name
from .specs.yamlfile import Node

FILE_NAME = "bindgen.yaml"
_SHARED_KEYS = (
    "versions",
    "backends",
    "out",
    "folders",
    "docs",
    "symbols",
    "options",
    "include",
    "templates",
)
_LIBRARY_KEYS = (*_SHARED_KEYS, "overrides", "header", "include_dirs", "defines")


@dataclass(frozen=True)
class Job:
    """One library to generate."""

    name: str = ""
    versions: str = ""  # by default the releases in `include`, or else all
    backends: tuple[str, ...] = ()  # by default all that are built in
    out: Path = Path("generated")
    folders: Mapping[str, Path] = field(default_factory=dict)  # for back ends that do not go to `out/<name>`
    docs: bool = False
    symbols: tuple[Wanted, ...] | None = None
    options: Mapping[str, str] = field(default_factory=dict)  # by `backend.key`
    include: Mapping[Release, Path] = field(default_factory=dict)
    templates: tuple[Path, ...] = ()
    overrides: tuple[Path, ...] = ()
    header: Path | None = None
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    where: Mapping[str, str] = field(default_factory=dict, repr=False)  # of the settings read from a file

    def folder(self, backend: str) -> Path:
        return self.folders.get(backend, self.out / backend)

    def with_settings(self, settings: Mapping[str, Any], where: Mapping[str, str] | None = None) -> "Job":
        """Options and local headers add up; any other setting replaces, and a new `out` also the folders."""
        merged = {key: {**getattr(self, key), **settings[key]} for key in ("options", "include") if key in settings}
        kept = {key: place for key, place in self.where.items() if key not in settings}
        job = replace(self, folders={}) if "out" in settings else self
        return replace(job, **{**settings, **merged, "where": {**kept, **(where or {})}})


@dataclass(frozen=True)
class Config:
    file: Path | None = None
    defaults: Job = field(default_factory=Job)
    libraries: Mapping[str, Job] = field(default_factory=dict)
    specs: tuple[Path, ...] = ()
    lock: Path | None = None

    @property
    def spec_roots(self) -> tuple[Path, ...]:
        return (data_dir("specs"), *self.specs)

    @property
    def lock_files(self) -> list[Path]:
        """Those that exist, weakest first."""
        files = [*(root / lock.FILE_NAME for root in self.spec_roots), self.lock]
        return [file for file in files if file and file.is_file()]

    def jobs(self, names: Sequence[str], settings: Mapping[str, Any]) -> list[Job]:
        """The named libraries, or else those of the file, with `settings` over what the file says."""
        chosen = dict.fromkeys(map(library_name, names)) or self.libraries
        return [self.libraries.get(n, replace(self.defaults, name=n)).with_settings(settings) for n in chosen]


def load(file: Path | None = None) -> Config:
    """`file`; without one, the current folder's `bindgen.yaml` if it has one."""
    if file is None and not Path(FILE_NAME).is_file():
        return Config()
    file = file or Path(FILE_NAME)
    root = yamlfile.load(file, (*_SHARED_KEYS, "libraries", "specs", "lock"))
    defaults = _job(Job(out=file.parent / "generated"), root, _SHARED_KEYS)
    listed, libraries = root["libraries"], {}
    entries = (
        listed.mapping()
        if isinstance(listed.value, dict)
        else {n.text(): replace(n, value=None) for n in listed.items()}
    )
    for text, node in entries.items():
        if (name := library_name(text, node.where)) in libraries:
            raise node.error(f"the library {name} is listed twice", "merge the two entries")
        node.mapping(_LIBRARY_KEYS)
        libraries[name] = _job(defaults.with_settings({"name": name}, {"name": node.where}), node, _LIBRARY_KEYS)
    own_lock = root["lock"].path() if root["lock"] else file.parent / lock.FILE_NAME
    return Config(file, defaults, libraries, tuple(map(_existing, root["specs"].items())), own_lock)


def read_symbols(file: Path, where: str = "") -> tuple[Wanted, ...]:
    """Names and globs, apart by white space or commas; `#` starts a comment."""
    lines = enumerate(read_text(file, where).split("\n"), 1)
    words = ((number, word) for number, line in lines for word in re.split(r"[\s,\ufeff]+", line.partition("#")[0]))
    if not (wanted := tuple(Wanted(word, f"{file}:{number}") for number, word in words if word)):
        raise InputError("the list names no symbol", f"{file}:1", "give C names or globs, one on each line")
    return wanted


def _existing(node: Node) -> Path:
    if not node.path().exists():
        raise node.error(f"{node.path()} does not exist", f"paths are relative to {node.file.name}")
    return node.path()


def _symbols(node: Node) -> tuple[Wanted, ...]:
    if isinstance(node.value, str):
        return read_symbols(node.path(), node.where)
    if not node.items():
        raise node.error("the list names no symbol", "give C names or globs, or remove the key")
    return tuple(Wanted(item.text(), item.where) for item in node.items())


def _options(node: Node) -> dict[str, str]:
    """`c.macro_prefix: X`, or the same nested."""
    options = {}
    for key, entry in node.mapping().items():
        nested = entry.mapping() if isinstance(entry.value, dict) else {"": entry}
        options.update({f"{key}.{inner}".rstrip("."): value.text() for inner, value in nested.items()})
    return options


def _job(base: Job, node: Node, keys: Sequence[str]) -> Job:
    def paths(entry: Node) -> tuple[Path, ...]:
        return tuple(map(_existing, entry.items()))

    readers = {
        "versions": lambda entry: ",".join(entry.texts()) or entry.text(),
        "backends": Node.texts,
        "out": Node.path,
        "folders": lambda entry: {name: value.path() for name, value in entry.mapping().items()},
        "docs": Node.flag,
        "symbols": _symbols,
        "options": _options,
        "include": lambda entry: {Release.parse(r, n.where): _existing(n) for r, n in entry.mapping().items()},
        "templates": paths,
        "overrides": paths,
        "header": _existing,
        "include_dirs": paths,
        "defines": Node.texts,
    }
    given = {key: entry for key, entry in node.mapping().items() if key in keys}
    settings = {key: readers[key](entry) for key, entry in given.items()}
    return base.with_settings(settings, {key: entry.where for key, entry in given.items()})
