"""Compares each revision on the package index with its pin, once, and reports what the overrides omit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from packaging.version import Version

from gpu_bindgen.errors import EnvironmentFailure, InputError
from gpu_bindgen.fetch import discover
from gpu_bindgen.fetch.download import NoHeaders
from gpu_bindgen.fetch.index import Index
from gpu_bindgen.ir import Unit
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.pipeline.build import read_units
from gpu_bindgen.pipeline.catalog import Catalog, Inputs
from gpu_bindgen.pipeline.scanning import source
from gpu_bindgen.reports.update.differences import harmful
from gpu_bindgen.specs import overrides
from gpu_bindgen.specs.lock import WHEEL, Pin
from gpu_bindgen.specs.revisions import Compared, Record, Statement, contradictions, load_record


@dataclass(frozen=True)
class RevisionReview:
    record: Record
    findings: list[str]  # code is in backticks


def review_revisions(inputs: Inputs, catalog: Catalog, index: Index | None) -> RevisionReview:
    """Update the record of revisions, and check the overrides against it. With no index, nothing new is compared."""
    comparer = Comparer(inputs, catalog)
    record = load_record(inputs.spec.folder)
    record = {version: compared for version, compared in record.items() if comparer.is_current(version, compared)}
    failures = comparer.complete(record, index) if index else []
    record = {version: record[version] for version in sorted(record, key=Version)}
    statements = comparer.overrides.revisions
    findings = [*failures, *_unstated(record, statements), *_unconfirmed(record, statements)]
    return RevisionReview(record, [f"{inputs.spec.name}: {finding}" for finding in findings])


class Comparer:
    """Compares other published versions of a library's package with the pinned ones."""

    def __init__(self, inputs: Inputs, catalog: Catalog) -> None:
        self.overrides = overrides.load(inputs.override_files, inputs.spec)
        self._inputs = inputs
        self._catalog = catalog
        own = {release: place.pins[0] for release, place in inputs.known.items() if not place.derived}
        self._pins = {release: pin for release, pin in own.items() if pin.source == WHEEL}  # only an index lists others
        self._pinned_unit = cache(self._read_pin)

    def is_current(self, version: str, compared: Compared) -> bool:
        """Return True if the lock still has the pin that a version was compared with."""
        pin = self._pins.get(compared.release) if compared.release else None
        if compared.pin != (pin.version if pin else ""):
            return False
        return pin is None or not self._is_numbered or self._release_by_number(pin.package, version) == compared.release

    def complete(self, record: Record, index: Index) -> list[str]:
        """Compare the versions that `record` lacks, and add them to it.

        Return a message for each that could not be compared. The next update tries those again.
        """
        if not self._is_numbered and not self._inputs.spec.version_macro:
            return ["no revision was compared: neither a wheel's version nor a `version_macro` tells its release"]
        packages = dict.fromkeys(pin.package for pin in self._pins.values())
        try:
            published = {version: package for package in packages for version in index.versions(package)}
        except EnvironmentFailure as error:
            return [f"no revision was compared: {error.message}"]
        pinned = {Version(pin.version) for pin in self._pins.values()}
        failures = []
        for version, package in published.items():
            if version in record or Version(version) in pinned:
                continue
            try:
                if compared := self.compare(package, version, index):
                    record[version] = compared
            except (EnvironmentFailure, InputError) as error:
                if isinstance(error, InputError) and not self._is_numbered and self._is_before_pins(package, version):
                    record[version] = Compared()  # the spec is not meant for headers so old
                else:
                    failures.append(f"{version} could not be compared: {error.message}")
        return failures

    def _is_before_pins(self, package: str, version: str) -> bool:
        return all(Version(version) < Version(pin.version) for pin in self._pins.values() if pin.package == package)

    def compare(self, package: str, version: str, index: Index) -> Compared | None:
        """Compare one version with its release's pin. Return None if its number belongs to no pinned release."""
        newest = max(release for release, pin in self._pins.items() if pin.package == package)
        release = self._release_by_number(package, version) if self._is_numbered else newest
        if release is None:
            return None
        try:
            revision = self.fetch(release, version, index)
        except NoHeaders:
            return Compared()
        if not source(self._with_own(release, revision), release).has_first_header:
            return Compared()
        if not self._is_numbered:
            release = self._release_by_macro(self._read(release, revision))
        if release not in self._pins:
            return Compared(release)
        pin = self._pins[release]
        if revision.sha256 == pin.sha256:
            return Compared(release, pin.version)
        units = (self._pinned_unit(release), self._read(release, revision))
        differences = harmful(*units, self._inputs.spec.counters, self.overrides.for_release(release))
        return Compared(release, pin.version, differences)

    def fetch(self, release: Release, version: str, index: Index) -> Pin:
        """Download the headers of another version of a release's own package into the cache, and return its pin."""
        pin = self._pins[release]
        wheel = discover.Unpinned("", release, "", pin.package, version, pin.folder, only=pin.only)
        return discover.pin_all(index, [wheel], progress=None)[""][release][""]

    @property
    def _is_numbered(self) -> bool:
        """True if a wheel's version number identifies its release. It does not if the wheel is another project's."""
        return bool(self._inputs.spec.metapackage) or all(
            pin.since or Version(pin.version).release[:2] == release for release, pin in self._pins.items()
        )

    def _release_by_number(self, package: str, version: str) -> Release | None:
        """Return the release that a loader would identify from this version number, or None."""
        number = Version(version).release
        for release, pin in sorted(self._pins.items(), reverse=True):
            since = Version(pin.since).release if pin.since else ()
            fits = since[0] == number[0] and since <= number if since else number[:2] == release
            if fits and pin.package == package:
                return release
        return None

    def _release_by_macro(self, unit: Unit) -> Release | None:
        """Return the release of some headers. If that takes several macros, it is the pin that has their values."""
        macro = self._inputs.spec.version_macro
        assert macro is not None
        if len(macro.names) > 1:

            def values(headers: Unit) -> list[object]:
                return [headers.constants[name].value for name in macro.names if name in headers.constants]

            return next((each for each in self._pins if values(self._pinned_unit(each)) == values(unit)), None)
        constant = unit.constants.get(macro.expression)
        if constant is None or not isinstance(constant.value, int):
            raise InputError(f"its headers have no constant {macro.expression} to tell its release")
        major, rest = divmod(constant.value, macro.scale[0])
        return Release(major, rest // macro.scale[1])

    def _read_pin(self, release: Release) -> Unit:
        return self._read(release, self._pins[release])

    def _read(self, release: Release, own: Pin) -> Unit:
        inputs = self._with_own(release, own)
        self._catalog.fetch(inputs)
        return read_units(inputs)[release]

    def _with_own(self, release: Release, own: Pin) -> Inputs:
        """Return the inputs for one release, with the pin `own` in place of the library's own package."""
        location = self._inputs.known[release]
        known = {release: replace(location, pins=(own, *location.pins[1:]))}
        return replace(self._inputs, known=known, releases=(release,))


def _unstated(record: Record, statements: list[Statement]) -> Iterator[str]:
    """Yield a message for each recorded difference that no override states."""
    for version, compared in record.items():
        stated = [each for statement in statements if version in statement.packages for each in statement.differences]
        for found in compared.differences:
            if not any(each.states(found) for each in stated):
                revision = f"{version} differs from {compared.pin}, the pin of {compared.release}"
                yield f"{revision}, in `{found.kind}`: `{found.name}`: {found.value}"


def _unconfirmed(record: Record, statements: list[Statement]) -> Iterator[str]:
    """Yield a message for each statement in the overrides that the record lacks or contradicts."""
    for statement in statements:
        for version in statement.packages:
            if version not in record:
                yield f"`{statement.origin.where}`: {version} has not been compared, so nothing confirms this"
        for error in contradictions(statement, record):
            yield f"`{error.where}`: {error.message}"
