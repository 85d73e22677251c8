"""Finds what to verify: which outputs of a library are on disk, and which releases each of them covers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gpu_bindgen.errors import InputError
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.pipeline.catalog import Catalog, Inputs
from gpu_bindgen.pipeline.choose import choose_backends
from gpu_bindgen.pipeline.write import Owner
from gpu_bindgen.reports.verify.outputs import CHECKERS
from gpu_bindgen.reports.verify.outputs.base import read
from gpu_bindgen.specs.settings import Job, Settings

_RANGE = r"\d+\.\d+(?:[-,]\d+\.\d+)*"
_BANNER_LINES = 5


@dataclass(frozen=True)
class Subject:
    """The outputs of one library that were generated for the same releases."""

    inputs: Inputs  # with those releases
    backends: list[str]
    releases: list[Release]  # those to check
    is_on_disk: bool  # or else it is rendered afresh


@dataclass(frozen=True)
class Survey:
    """The subjects to verify, and notes on what was not found."""

    subjects: list[Subject] = field(default_factory=list)
    omissions: list[str] = field(default_factory=list)  # what might have been expected, and is not there


def fresh(names: Sequence[str], flags: Settings, catalog: Catalog) -> Survey:
    """Choose the libraries to render afresh and verify: those named, else those in the config, else all."""
    if not (names or catalog.config.libraries or flags.header):
        names = list(catalog.folders)
    survey = Survey()
    for job in catalog.jobs(names, flags):
        inputs = catalog.inputs(job)
        survey.subjects.append(Subject(inputs, list(choose_backends(job)), list(inputs.releases), is_on_disk=False))
    return survey


def on_disk(out: Path, names: Sequence[str], flags: Settings, catalog: Catalog) -> Survey:
    """Find the outputs under `out` of the named libraries, or of all that are there if `names` is empty."""
    known = [*catalog.config.libraries, *catalog.folders]
    hint = "give the --out, --lib, --header and --config that `bindgen generate` had"
    survey = Survey()
    for configured in catalog.jobs(names if names or flags.header else known, flags):
        job = _moved(configured, out)
        backends = choose_backends(job)
        present = [backend for backend in backends if _exists(job, backend)]
        absent = [backend for backend in backends if backend not in present]
        if names and not present:
            raise InputError(f"{out} has no bindings of {job.name}", hint=hint)
        if present and absent and flags.backends:
            raise InputError(f"{out} has no {absent[0]} output of {job.name}", hint="check --backend")
        if present:
            _add_subjects(survey, job, present, flags, catalog)
        if absent and (present or job.name in catalog.config.libraries):
            survey.omissions.append(f"{job.name} {', '.join(absent)}: not in {out}")
    if not survey.subjects:
        releases = f" for {flags.versions}" if flags.versions else ""
        raise InputError(f"{out} has no bindings{releases} to check", hint=hint)
    if not names:
        unknown = sorted(_listed_libraries(out).difference(known))
        survey.omissions.extend(f"{name}: its headers are not known; {hint}" for name in unknown)
    return survey


def _moved(job: Job, out: Path) -> Job:
    """Return the job with `out` as its output folder. Its `folders` are kept only if that is the config's own."""
    folders = job.folders if job.out.resolve() == out.resolve() else {}
    return replace(job, out=out, folders=folders)


def _listed_libraries(out: Path) -> set[str]:
    return {listing.name.partition(".")[0] for listing in out.glob("*/.bindgen/*.txt")}


def _add_subjects(survey: Survey, job: Job, backends: list[str], flags: Settings, catalog: Catalog) -> None:
    """Add a subject for each set of releases that the files cover. `--versions` can only choose among those."""
    for held, alike in _by_releases(job, backends, catalog).items():
        versions = flags.versions.replace("latest", str(held[-1]))
        inputs = catalog.inputs(replace(job, versions=versions))
        asked = held if versions in ("", "all") else inputs.releases
        releases = [release for release in held if release in asked]
        if releases:
            survey.subjects.append(Subject(replace(inputs, releases=held), alike, releases, is_on_disk=True))
        if lacking := [str(release) for release in asked if release not in held]:
            survey.omissions.append(f"{job.name} {', '.join(alike)}: the files do not hold {', '.join(lacking)}")


def _exists(job: Job, backend: str) -> bool:
    is_listed = Owner(job.folder(backend), f"{job.name}.{backend}").listing.is_file()
    return is_listed or (backend in CHECKERS and _main_file(job, backend).is_file())


def _main_file(job: Job, backend: str) -> Path:
    return job.folder(backend) / CHECKERS[backend].judged[0].format(lib=job.name)


def _by_releases(job: Job, backends: list[str], catalog: Catalog) -> dict[tuple[Release, ...], list[str]]:
    """Group the back ends by the releases that their files cover.

    A banner names only the ends of a range. An output that does not list the releases between them is assumed to have
    those of another output with the same ends, or those of the job.
    """
    spans = {backend: _in_banner(job, backend, catalog) for backend in backends}
    told = {backend: _held(job, backend, span) for backend, span in spans.items()}
    guesses = [*filter(None, told.values()), catalog.inputs(job).releases]
    groups: dict[tuple[Release, ...], list[str]] = {}
    for backend, span in spans.items():
        with_same_ends = [guess for guess in guesses if guess[0] == span[0] and guess[-1] == span[-1]]
        releases = told[backend] or next(iter(with_same_ends), span)
        groups.setdefault(releases, []).append(backend)
    return groups


def _in_banner(job: Job, backend: str, catalog: Catalog) -> tuple[Release, ...]:
    """Return the known releases in the range that an output's banner names, or the job's if it has no banner."""
    if backend in CHECKERS:
        banner = " ".join(read(_main_file(job, backend)).splitlines()[:_BANNER_LINES])
        if named := re.search(rf"{re.escape(catalog.spec_of(job).title)} ({_RANGE})", banner):
            return catalog.inputs(replace(job, versions=named[1])).releases
    return catalog.inputs(job).releases


def _held(job: Job, backend: str, span: tuple[Release, ...]) -> tuple[Release, ...]:
    """Return the releases of `span` that an output's files cover, or nothing if the files do not say."""
    if len(span) <= 2 or backend not in CHECKERS:
        return ()
    inside = CHECKERS[backend].held_releases(job.folder(backend), job.name, span)
    return tuple(sorted({span[0], *inside, span[-1]})) if inside else ()
