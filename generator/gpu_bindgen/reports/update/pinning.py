"""Pins the releases that the lock lacks. Nothing is written unless their headers can be read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_bindgen.backends.shared import markdown
from gpu_bindgen.errors import InputError
from gpu_bindgen.fetch import discover
from gpu_bindgen.fetch.index import Index
from gpu_bindgen.files import PACKAGE, write_atomic
from gpu_bindgen.ir.releases import Release, describe
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.pipeline.locations import pinned
from gpu_bindgen.reports.diff_formats import as_markdown
from gpu_bindgen.reports.update.review import Review, review
from gpu_bindgen.reports.update.revisions import RevisionReview, review_revisions
from gpu_bindgen.specs import changes, lock, overrides, revisions
from gpu_bindgen.specs.library import Spec
from gpu_bindgen.specs.lock import Lock
from gpu_bindgen.specs.settings import Job, Settings

Note = Callable[[str], object]
"""A callback that receives a message about what cannot be pinned, as soon as that is known."""


@dataclass(frozen=True)
class NamedWheel:
    release: str
    requirement: str  # package==version, which may end in @URL


@dataclass(frozen=True)
class Request:
    libraries: Sequence[str]  # by default the config's, or else all
    versions: str
    lock_file: Path | None  # completed as if there were no other lock; by default the project's
    wheels: Sequence[NamedWheel]  # pinned instead of what the index lists
    report_file: Path | None


@dataclass(frozen=True)
class LibraryUpdate:
    name: str
    new_releases: str  # as a range; empty if there are none
    review: Review
    own_folder: Path | None  # the spec's folder, if the spec is this project's
    revisions: RevisionReview  # empty unless the spec is this project's


@dataclass(frozen=True)
class Update:
    libraries: list[LibraryUpdate]
    written_lock: Path | None  # None if there was nothing new to pin


def update(request: Request, catalog: Catalog, note: Note) -> Update:
    """Pin and review new releases, and then write the lock, the specs' records and the report."""
    lock_file = _writable(request.lock_file or catalog.config.lock)
    held = lock.load([lock_file]) if lock_file.exists() else {}
    before = replace(catalog, given_lock=held) if request.lock_file else catalog
    names = request.libraries or list(before.config.libraries or before.folders)
    jobs = before.jobs(names, Settings())
    specs = [before.spec_of(job) for job in jobs]
    if request.wheels:
        added = _pin_named(request.wheels, specs, before)
    else:
        added = _pin_listed(request.versions, specs, before, note)
    after = replace(before, given_lock=lock.merged(before.lock, added))

    # A revision's release is inferred from the neighbouring pins, so the lock must be complete.
    is_complete = request.versions == "all" and not request.wheels and not catalog.fetcher.offline
    index = Index(catalog.fetcher.index_url) if is_complete else None
    libraries = []
    for job, spec in zip(jobs, specs, strict=True):
        own_folder = _own_folder(spec, lock_file, before)
        if library := _review_library(job, spec, own_folder, before, after, index):
            libraries.append(library)

    for library in libraries:
        if library.own_folder:
            write_atomic(library.own_folder / overrides.KNOWN_FILE, library.review.known.encode())
            write_atomic(library.own_folder / changes.FILE_NAME, changes.dump(library.review.changes).encode())
            _write_record(library.revisions.record, library.own_folder / revisions.RECORD_FILE)
    if added:
        write_atomic(lock_file, lock.dump(lock.merged(held, added)).encode())
    if request.report_file:
        write_atomic(request.report_file, _markdown(libraries).encode())
    return Update(libraries, lock_file if added else None)


def _write_record(record: revisions.Record, file: Path) -> None:
    if record or file.exists():
        write_atomic(file, revisions.dump_record(record).encode())


def _writable(lock_file: Path | None) -> Path:
    if lock_file is None:
        hint = f"create bindgen.yaml, which reads the {lock.FILE_NAME} beside it, or give --lock FILE"
        raise InputError("there is no lock to write", hint=hint)
    if lock_file.resolve().is_relative_to(PACKAGE):
        raise InputError(f"{lock_file} belongs to the installed package", hint="keep a lock in your own project")
    return lock_file


def _pin_named(named: Sequence[NamedWheel], specs: Sequence[Spec], catalog: Catalog) -> Lock:
    if len(specs) != 1 or catalog.fetcher.offline:
        raise InputError("--pin needs one --lib, and the index", hint="give --lib NAME, without --offline")
    wheels = []
    for wheel in named:
        wheels.append(discover.given(specs[0], Release.parse(wheel.release), wheel.requirement, catalog.lock))
    return discover.pin_all(Index(catalog.fetcher.index_url), wheels, catalog.fetcher.progress)


def _pin_listed(versions: str, specs: Sequence[Spec], catalog: Catalog, note: Note) -> Lock:
    """Pin the new releases that the metapackages list, and those of libraries with their own version numbers."""
    if catalog.fetcher.offline:
        note("offline: the index was not asked for new releases")
        return {}
    for spec in specs:
        if not (spec.metapackage or spec.published_as):
            advice = "--pin RELEASE=PACKAGE==VERSION pins one" if spec.components else "it has no packages to pin"
            note(f"{spec.name}: no metapackage lists its releases; {advice}")
    listed = [spec for spec in catalog.specs if spec.metapackage]
    chosen_names = {spec.name for spec in specs if spec.metapackage}
    chosen = [spec for spec in listed if spec.name in chosen_names]
    index = Index(catalog.fetcher.index_url)
    finder = discover.Finder(index, catalog.lock, note)
    wheels = finder.missing(discover.affected(chosen, listed), versions)
    for spec in specs:
        if spec.published_as and chosen and versions != "all":
            note(f"{spec.name}: it has a version line of its own; give it --versions in a run of its own")
        elif spec.published_as:
            wheels += finder.missing_of_own_line(spec, versions)
    return discover.pin_all(index, wheels, catalog.fetcher.progress)


def _own_folder(spec: Spec, lock_file: Path, catalog: Catalog) -> Path | None:
    """Return the spec's folder if it belongs to this project, or else None.

    It does if the config names it, or if it is in the folder of specs that holds the lock.
    """
    if spec.folder is None:
        return None
    roots = {root.resolve() for root in catalog.config.specs}
    if lock_file.name == lock.FILE_NAME:
        roots.add(lock_file.parent.resolve())
    folder = spec.folder.resolve()
    return spec.folder if folder in roots or folder.parent in roots else None


def _review_library(
    job: Job, spec: Spec, own_folder: Path | None, before: Catalog, after: Catalog, index: Index | None
) -> LibraryUpdate | None:
    """Review one library's update. Return None if it has no new release and no `known.txt` to rewrite."""
    pinned_before = pinned(spec, before.lock)
    pinned_now = pinned(spec, after.lock)
    releases = sorted(pinned_now)
    new = [release for release in releases if pinned_now[release] != pinned_before.get(release)]
    if not new and not (own_folder and releases):
        return None
    as_published = Job(job.name, overrides=job.overrides)  # without the project's range, local headers and defines
    inputs = after.inputs(as_published)
    result = review(inputs, after, new, everything=own_folder is not None)
    of_revisions = review_revisions(inputs, after, index) if own_folder else RevisionReview({}, [])
    return LibraryUpdate(spec.name, describe(new, releases), result, own_folder, of_revisions)


def _markdown(libraries: Sequence[LibraryUpdate]) -> str:
    revision_items = [
        f"- {markdown.text(finding, has_code=True)}\n"
        for library in libraries
        for finding in library.revisions.findings
    ]
    stale_items = []
    contract_items = []
    sections = []
    for library in (each.review for each in libraries):
        stale_items += [f"- `{message}`\n" for message in library.stale]
        contract_items += [f"- {finding}\n" for finding in library.contracts]
        sections += [as_markdown(comparison) for comparison in library.comparisons]
    if contract_items:
        sections.insert(0, "## Contracts to review\n\n" + "".join(contract_items))
    if revision_items:
        sections.insert(0, "## Revisions to review\n\n" + "".join(revision_items))
    if stale_items:
        sections.insert(0, "## Stale overrides\n\n" + "".join(stale_items))
    return "\n".join(sections) or "No new releases.\n"
