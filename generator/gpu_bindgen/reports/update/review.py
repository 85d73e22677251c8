"""Reviews a library's newly pinned releases: changes in the API, stale overrides, and contracts to check."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from gpu_bindgen.errors import InputError
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Api
from gpu_bindgen.model.changes import changes_to_record
from gpu_bindgen.model.diff.changes import Comparison
from gpu_bindgen.model.diff.compare import compare
from gpu_bindgen.model.patch import IN_ITS_RELEASES, Patched
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.stale import Known, known_names, stale_overrides
from gpu_bindgen.pipeline.build import Units, reported
from gpu_bindgen.pipeline.catalog import Catalog, Inputs
from gpu_bindgen.reports.audit.library import audit_headers
from gpu_bindgen.specs.changes import Changes
from gpu_bindgen.specs.library import FILE_NAME, Spec
from gpu_bindgen.specs.overrides import Overrides

_KNOWN_HEADING = (
    "# Written by `bindgen update`: each symbol with its parameters, and each type with its members, of any release."
)


@dataclass(frozen=True)
class Review:
    comparisons: list[Comparison]  # of each new release with the one before it
    stale: list[str]  # each with its file and line
    contracts: list[str]  # what the audit finds in a new release, and not in the one before it
    known: str  # the text of `known.txt`; empty unless every release was read
    changes: Changes  # what each release changed; empty unless every release was read


def review(inputs: Inputs, catalog: Catalog, new: Collection[Release], everything: bool) -> Review:
    """Review the `new` releases. It parses them and their predecessors, or with `everything` all releases."""
    published = [release for release, location in inputs.known.items() if not location.derived]
    steps = [(before, after) for before, after in pairwise(published) if after in new]
    needed = {*new, *(before for before, _ in steps)}
    releases = tuple(release for release in published if everything or release in needed)
    inputs = replace(inputs, releases=releases)
    catalog.fetch(inputs)

    units = Units(inputs, catalog)
    stale: list[str] = []
    patched = {release: _patched(units, release, stale) for release in releases}

    comparisons = []
    for before, after in steps:
        changes = compare(patched[before].unit, patched[after].unit, inputs.spec.counters)
        comparisons.append(Comparison(inputs.spec.name, before, after, changes))
        stale += _overrides_gone_stale(units, before, after)
        stale += _patches_gone_stale(patched[before], patched[after], after)
    stale += _missing_branches(inputs.spec, new)
    contracts = _new_findings(replace(inputs, releases=tuple(sorted(needed))), catalog, new)
    if not everything:
        return Review(comparisons, stale, contracts, known="", changes={})

    declared = [units.declared(release) for release in releases]
    nameable = known_names([*declared, *(result.unit for result in patched.values())])
    stale += map(_located, stale_overrides(units.overrides, nameable))
    stale += map(_located, _never_matched(units.overrides, patched))
    return Review(comparisons, stale, contracts, known_text(known_names(declared)), _changes(units))


def _patched(units: Units, release: Release, problems: list[str]) -> Patched:
    """Return a patched release. If a patch does not apply, add that to `problems`, and return it unpatched."""
    try:
        return units.patched(release)
    except InputError as error:
        problems.append(_located(error))
        return Patched(units.declared(release), (), {})


def _changes(units: Units) -> Changes:
    """Compare every known release, the derived ones too, with those before it."""
    inputs = units.inputs
    patched = {release: _patched(units, release, []).unit for release in inputs.known}
    versions = {release: reported(inputs, release).first for release in patched}
    return changes_to_record(Model(Api(inputs.spec, units.overrides, patched, versions, declared=patched, patches={})))


def known_text(known: Known) -> str:
    lines = [_KNOWN_HEADING]
    for name in sorted(known):
        lines.append(" ".join([name, *sorted(known[name])]))
    return "\n".join(lines) + "\n"


def _new_findings(inputs: Inputs, catalog: Catalog, new: Collection[Release]) -> list[str]:
    """Return the audit's findings that first appear in a new release."""
    if not new:
        return []
    try:
        findings = audit_headers(inputs, catalog)
    except InputError as error:  # the overrides do not fit, which must not keep the release from being pinned
        return [f"{inputs.spec.name} could not be audited: {_located(error)}"]
    return [str(finding) for finding in findings if finding.releases[0] in new]


def _missing_branches(spec: Spec, new: Collection[Release]) -> Iterator[str]:
    """Yield a message for each new release with no row in `branches`. Only the fallback could identify it."""
    probe = spec.loader.probe
    if probe and probe.branches and spec.folder:
        listed = {branch.release for branch in probe.branches}
        for release in sorted(set(new) - listed):
            yield f"{spec.folder / FILE_NAME}: `loader.probe.branches` has no row for {release}"


def _located(error: InputError) -> str:
    return f"{error.where}: {error.message}"


def _overrides_gone_stale(units: Units, before: Release, after: Release) -> Iterator[str]:
    """Yield a message for each override that matched something in `before`, and matches nothing in `after`."""
    entries = units.overrides.for_release(after)

    def stale_in(release: Release) -> list[str]:
        names = known_names([units.declared(release)])
        return [_located(error) for error in stale_overrides(entries, names)]

    already_stale = stale_in(before)
    for message in stale_in(after):
        if message not in already_stale:
            yield f"{message.removesuffix(' in any known release')} in {after}"


def _patches_gone_stale(old: Patched, new: Patched, release: Release) -> Iterator[str]:
    for patch, error in new.unmatched.items():
        if patch not in old.unmatched:
            yield f"{_located(error).removesuffix(IN_ITS_RELEASES)} in {release}"


def _never_matched(overrides: Overrides, patched: Mapping[Release, Patched]) -> Iterator[InputError]:
    """Yield an error for each patch that matches in none of the releases to which it applies."""
    for patch in overrides.patches:
        results = [result for release, result in patched.items() if patch.origin.applies(release)]
        if results and all(patch in result.unmatched for result in results):
            yield results[0].unmatched[patch]
