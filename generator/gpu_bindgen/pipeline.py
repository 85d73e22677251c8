"""`generate`: the whole flow, from jobs to files."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import rendercache
from .backends import BUILT_IN
from .catalog import Catalog, Inputs
from .config import Job
from .errors import InputError, nearest
from .model import select
from .output import LISTS, Changes, Difference, Rendered, list_bytes, read_list
from .releases import describe
from .specs.overrides import Globs


@dataclass(frozen=True)
class Generated:
    """One library's part of a result."""

    library: str
    releases: str
    left_out: Mapping[Path, Mapping[str, str]]
    """By output folder: why each name is not there."""


@dataclass(frozen=True)
class Result:
    libraries: Sequence[Generated]
    differences: Sequence[Difference]
    """The files that were written or removed; in a check, those that would be."""


def run(jobs: Sequence[Job], catalog: Catalog, check: bool = False, whole_config: bool = False) -> Result:
    """With `whole_config`, the output of what the config has stopped naming is left over."""
    inputs = [catalog.inputs(job) for job in jobs]
    backends = [_backends(job) for job in jobs]
    catalog.fetch(*inputs)
    outputs: dict[tuple[Path, str], dict[str, str]] = {}
    libraries, selection = [], _Selection()
    for each, names in zip(inputs, backends, strict=True):
        job, rendered = each.job, _render(each, names, catalog, selection)
        outputs |= {(job.folder(name), f"{job.name}.{name}"): rendered[name].files for name in names}
        left_out = {job.folder(name): rendered[name].left_out for name in names}
        libraries.append(Generated(job.name, describe(each.releases, list(each.known)), left_out))
    selection.check()
    if whole_config:
        changes = _with_leftovers(outputs, catalog.config.defaults.out / LISTS / "outputs")
    else:
        changes = Changes.of(outputs)
    return Result(libraries, list(changes.differences()) if check else changes.apply())


def _with_leftovers(outputs: dict[tuple[Path, str], dict[str, str]], record: Path) -> Changes:
    root = record.parents[1]
    entries = {f"{name} {Path(os.path.relpath(folder, root)).as_posix()}" for folder, name in outputs}
    dropped = (entry.partition(" ") for entry in read_list(record) if entry not in entries)
    changes = Changes.of({(root / folder, name): {} for name, _, folder in dropped} | outputs)
    changes.keep(record, list_bytes(entries))
    return changes


def _backends(job: Job) -> tuple[str, ...]:
    own = sorted(
        path.name for root in job.templates for path in root.glob("*") if path.is_dir() and path.name.isidentifier()
    )
    known = list(dict.fromkeys((*BUILT_IN, *own)))
    chosen = tuple(dict.fromkeys(name if name in known else name.strip().lower() for name in job.backends))
    named = {
        "backends": chosen,
        "folders": job.folders,
        "options": [key.partition(".")[0] for key in job.options],
    }
    for setting, names in named.items():
        for name in names:
            if name not in known:
                message = f"unknown back end {name}; known: {', '.join(known)}"
                raise InputError(message, job.where.get(setting, ""), nearest(name, known))
    return chosen or BUILT_IN


class _Selection:
    """One list of symbols can serve several libraries. Each entry must match in one of them."""

    def __init__(self) -> None:
        self.names: dict[select.Wanted, list[set[str]]] = {}
        self.unbound: dict[str, str] = {}

    def check(self) -> None:
        for wanted, sets in self.names.items():
            if not any(wanted.pattern in names or any(map(Globs([wanted.pattern]).match, names)) for names in sets):
                raise select.unknown(wanted, set().union(*sets), self.unbound)


def _render(inputs: Inputs, backends: tuple[str, ...], catalog: Catalog, selection: _Selection) -> dict[str, Rendered]:
    job = inputs.job
    entry = None if job.symbols else rendercache.entry(inputs, backends)
    if cached := rendercache.load(entry):
        return cached
    from .build import build  # imported late: a cached run needs neither the parser nor Jinja
    from .render import render

    api = build(inputs, catalog)
    if job.symbols:
        names = select.all_names(api)
        for wanted in job.symbols:
            selection.names.setdefault(wanted, []).append(names)
        selection.unbound |= api.unbound
        api = select.select(api, job.symbols)
    rendered = {backend: render(api, job, backend) for backend in backends}
    rendercache.save(entry, rendered)
    return rendered
