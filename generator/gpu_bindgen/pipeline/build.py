"""Builds a library's `Api` from a job's inputs: preprocesses, parses and patches each release, then merges them.

The *chosen* releases are those of the job's range; the *known* ones are all that the lock pins. Before merging, each
name in the spec and the overrides is checked. `known.txt` lists the names of all known releases, so that this needs no
download of a release that was not chosen.
"""

import os
import re
from collections.abc import Collection, Iterable
from contextlib import nullcontext
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from pathlib import Path

from gpu_bindgen import reads
from gpu_bindgen.errors import EnvironmentFailure, InputError
from gpu_bindgen.files import data_dir, read_text
from gpu_bindgen.ir import Braces, Unit
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Api, Reported
from gpu_bindgen.model.defaults import defaults, with_initializers
from gpu_bindgen.model.patch import Context, Patched, patch
from gpu_bindgen.model.revisions import unknown_names
from gpu_bindgen.model.stale import known_names, stale_overrides
from gpu_bindgen.parse.assemble import assemble
from gpu_bindgen.parse.cpp.ownership import matches
from gpu_bindgen.parse.lower.scope import Memo
from gpu_bindgen.parse.snippets import Snippets
from gpu_bindgen.pipeline import spec_names
from gpu_bindgen.pipeline.catalog import Catalog, Inputs
from gpu_bindgen.pipeline.scanning import Scans, scanning, source
from gpu_bindgen.specs import changes, overrides, revisions
from gpu_bindgen.specs.patches import Absent, Omitted, Patch


def read_units(inputs: Inputs, scans: Scans | None = None) -> dict[Release, Unit]:
    """Parse the headers of each chosen release, which must have been fetched, and return them unpatched.

    `scans` has the preprocessor's work on them, if that was started already.
    """
    memo = Memo()
    with nullcontext(scans) if scans else scanning(inputs) as started:
        units = {each: assemble(started.pop(each).result(), inputs.job.docs, memo) for each in list(started)}
    return {release: units[source(inputs, release)] for release in inputs.releases}


class Units:
    """A library's parsed releases. The chosen ones are read at once, and any other is fetched and read on demand."""

    def __init__(self, inputs: Inputs, catalog: Catalog, scans: Scans | None = None) -> None:
        self.inputs = inputs
        self.catalog = catalog
        self.overrides = overrides.load(inputs.override_files, inputs.spec)
        self.warnings: list[str] = []
        self._parsed = read_units(inputs, scans)
        self._declared: dict[Release, Unit] = {}
        self._patched: dict[Release, Patched] = {}
        self._contexts: dict[Release, Context] = {}
        self._snippet_memo = Memo()

    def read(self, releases: Iterable[Release]) -> None:
        unread = tuple(release for release in releases if release not in self._parsed)
        if unread:
            inputs = replace(self.inputs, releases=unread)
            self.catalog.fetch(inputs)
            self._parsed |= read_units(inputs)

    def declared(self, release: Release) -> Unit:
        """Return a release as its headers declare it."""
        if release not in self._declared:
            self.read([release])
            stated, reader = self.overrides.for_release(release), self._context(release).reader
            self._declared[release] = with_initializers(self._parsed[release], stated, reader)
        return self._declared[release]

    def patched(self, release: Release) -> Patched:
        """Return a release with the overrides' patches applied."""
        if release not in self._patched:
            self._patched[release] = patch(self.declared(release), self.overrides.patches, self._context(release))
        return self._patched[release]

    def defaults(self, release: Release) -> dict[str, Braces]:
        return defaults(self.patched(release).unit, self.overrides.for_release(release), self._context(release).reader)

    def known_names(self, releases: Collection[Release]) -> dict[str, set[str]]:
        """Return the names that overrides may use: those in the headers, and the symbols that a header omits."""
        self.read(releases)
        omitted = [entry for entry in self.overrides.patches if isinstance(entry, Omitted)]
        units = [patch(self.declared(release), omitted, self._context(release)).unit for release in releases]
        return known_names(units)

    def _context(self, release: Release) -> Context:
        if release not in self._contexts:
            inputs = self.inputs
            reader = cache(
                partial(Snippets, inputs.spec.name, source(inputs, release), inputs.job.docs, self._snippet_memo)
            )
            is_derived = inputs.known[release].derived
            self._contexts[release] = Context(release, is_derived, inputs.known, self.declared, reader)
        return self._contexts[release]


def build(inputs: Inputs, catalog: Catalog) -> Api:
    """Return the `Api` of the whole library, which `model.select` can narrow. The headers must have been fetched."""
    return merge(Units(inputs, catalog))


def merge(units: Units) -> Api:
    """Return the `Api` of the chosen releases, patched. Raise if a name in the spec or an override matches nothing."""
    inputs = units.inputs
    releases = inputs.releases
    _check_spec_names(units)
    _check_owns(units)
    for entry in units.overrides.patches:
        _check_patch_matches(entry, units)
    _check_overrides_match(units)
    _check_revisions(units)
    return Api(
        inputs.spec,
        units.overrides,
        units={release: units.patched(release).unit for release in releases},
        versions={release: reported(inputs, release).first for release in releases},
        declared={release: units.declared(release) for release in releases},
        patches={release: units.patched(release).applied for release in releases},
        reports={release: reported(inputs, release) for release in inputs.known},
        recorded=changes.load(inputs.spec.folder),
        derived=frozenset(release for release in releases if inputs.known[release].derived),
        defaults={release: units.defaults(release) for release in releases},
        owner_of=partial(units.catalog.owner_of, toolkit=inputs.spec.toolkit),
        read_headers=partial(_read_headers, inputs),
        widened=partial(_widened, inputs, units.catalog),
    )


def _widened(inputs: Inputs, catalog: Catalog) -> Api | None:
    """Return the `Api` of all known releases, against which the fake checks answers outside the range.

    Return None if those are the chosen ones, or cannot be fetched.
    """
    if len(inputs.releases) == len(inputs.known):
        return None
    widest = replace(inputs, releases=tuple(inputs.known))
    try:
        catalog.fetch(widest)
    except EnvironmentFailure:
        return None
    return build(widest, catalog)


def _read_headers(inputs: Inputs, release: Release, glob: str) -> str:
    files = (file for folder in inputs.known[release].folders for file in reads.matching(folder, glob))
    return "\n".join(reads.content(file).decode("latin-1") for file in files)


def reported(inputs: Inputs, release: Release) -> Reported:
    """Return the versions that the library reports in a release: from the first that it had to the pinned one."""
    location = inputs.known[release]
    since = inputs.spec.since.get(release) or location.since
    if not since:
        return Reported(tuple(release), tuple(release))
    first = tuple(map(int, since.split(".")))
    pinned = tuple(map(int, re.findall(r"[0-9]+", location.version)[: len(first)]))
    return Reported(first, max(first, pinned))


def _known_file(inputs: Inputs) -> Path | None:
    """Return the path of the spec's `known.txt`, if it has one.

    `bindgen update` lists the names of all releases there, so that checking a spec needs no release outside the range.
    """
    folder = inputs.spec.folder
    if folder is None or not reads.is_file(folder / overrides.KNOWN_FILE):
        return None
    return folder / overrides.KNOWN_FILE


def _check_patch_matches(entry: Patch, units: Units) -> None:
    """Raise unless a patch applies to something in one of its releases.

    Releases outside the range are read only if it applies to none inside.
    """
    inputs = units.inputs
    inside = [release for release in inputs.releases if entry.origin.applies(release)]
    outside = [release for release in inputs.known if entry.origin.applies(release) and release not in inside]
    known_file = _known_file(inputs)
    is_checked_by_update = known_file is not None and entry.origin.where.startswith(f"{known_file.parent}{os.sep}")
    if not inside and (is_checked_by_update or isinstance(entry, Absent)):
        return
    error = None
    for release in (*reversed(inside), *reversed(outside)):
        unmatched = units.patched(release).unmatched
        if entry not in unmatched:
            return
        error = error or unmatched[entry]
    if error:
        raise error


def _check_overrides_match(units: Units) -> None:
    """Raise for the first override that names something which no release has.

    An override may be for a release outside the range, so a name that is missing inside is looked for there.
    """
    inputs = units.inputs
    known = units.known_names(inputs.releases)
    elsewhere = list(inputs.known)
    if known_file := _known_file(inputs):
        _add_names(known, _read_known(known_file))
        omitted = [entry for entry in units.overrides.patches if isinstance(entry, Omitted)]
        elsewhere = [release for release in elsewhere if any(entry.origin.applies(release) for entry in omitted)]
    errors = stale_overrides(units.overrides, known)
    if errors:
        _add_names(known, units.known_names(elsewhere))
        errors = stale_overrides(units.overrides, known)
    if errors:
        raise errors[0]


def _check_revisions(units: Units) -> None:
    """Raise if a `revisions` entry contradicts the revision lock, or names something that its release lacks.

    A revision is a build that differs from its release's headers (docs/loading.md). The names are checked only if
    that release is in the range.
    """
    statements = units.overrides.revisions
    record = revisions.load_record(units.inputs.spec.folder) if statements else {}
    for statement in statements:
        errors = list(revisions.contradictions(statement, record))
        if statement.of in units.inputs.releases:
            errors += unknown_names(statement, units.declared(statement.of))
        if errors:
            raise errors[0]


def _check_spec_names(units: Units) -> None:
    """Raise if `library.yaml` or a style names something that no release has.

    Releases outside the range are read only for a name that is missing inside. A built-in spec is checked only when all
    of its releases are chosen, as they are in the tests, since that spares users the downloads.
    """
    inputs = units.inputs
    folder = inputs.spec.folder
    is_ours = folder is not None and folder.is_relative_to(data_dir("specs"))
    if is_ours and len(inputs.releases) < len(inputs.known):
        return
    chosen = [units.patched(release).unit for release in reversed(inputs.releases)]
    chosen += map(units.declared, inputs.releases)
    known_file = _known_file(inputs)
    known = _read_known(known_file) if known_file else {}
    has_local_headers = any(inputs.known[release].local for release in inputs.releases)
    for mention in spec_names.mentions(inputs.spec, has_local_headers):
        elsewhere = (units.declared(release) for release in reversed(list(inputs.known)))
        patched_elsewhere = (units.patched(release).unit for release in inputs.known)
        if mention.node.text() in known or any(map(mention.is_in, chain(chosen, elsewhere, patched_elsewhere))):
            continue
        if not mention.is_tolerated(inputs.spec, chosen):
            raise mention.error(chosen)
        units.warnings.append(mention.warning())
    spec_names.check_version_macro(inputs.spec, chosen, units.catalog)
    for entry in units.overrides.styles:
        releases = sorted(inputs.known, key=inputs.releases.__contains__, reverse=True)
        theirs = (units.declared(release) for release in releases if entry.origin.applies(release))
        if any(map(entry.origin.applies, inputs.releases)):
            spec_names.check_style_fields(entry, units.overrides, theirs)


def _check_owns(units: Units) -> None:
    """Raise if a glob of `--owns` matches no header that was read."""
    job = units.inputs.job
    declared = [units.declared(release) for release in units.inputs.releases]
    own = [(file, header.name) for unit in declared for file, header in unit.files.items() if header.is_own]
    for glob in job.owns:
        if not any(matches(glob, file, name) for file, name in own):
            unbound = ", ".join(declared[-1].passed_over)
            hint = f"spell it as `#include` does; not bound so far: {unbound}" if unbound else "remove it"
            raise InputError(f"--owns {glob} matches no header that is read", job.where_owns(glob), hint)


def _read_known(file: Path) -> dict[str, set[str]]:
    known = {}
    for line in read_text(file).splitlines():
        if line.strip() and not line.startswith("#"):
            name, *params = line.split()
            known[name] = set(params)
    return known


def _add_names(known: dict[str, set[str]], more: dict[str, set[str]]) -> None:
    for name, params in more.items():
        known.setdefault(name, set()).update(params)
