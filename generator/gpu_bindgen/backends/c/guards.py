"""Builds the `#if` condition of each row in the C table.

A row must be active exactly when the header, under the macros in force, declares its function by that name.
The row of a fixed entry needs only its types.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gpu_bindgen.backends.c.entries import Entry, configuration_of
from gpu_bindgen.ir.releases import Release, runs
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.specs.globs import Globs
from gpu_bindgen.specs.library import VersionMacro

_Tests = tuple[str, ...]
"""Preprocessor conditions that must all hold."""


class Guard(NamedTuple):
    condition: str  # for `#if`; empty if there is none
    tests_version: bool


class Guards:
    def __init__(self, model: Model, version: VersionMacro) -> None:
        self._model = model
        self._releases = model.api.releases
        self._version = version.expression if version.expression.isidentifier() else f"({version.expression})"
        self.version_macros = version.names
        self._version_tests: dict[tuple[Release, ...], _Tests] = {self._releases: ()}

        spec = model.api.spec
        self._configuration_tests = [
            _tests_for_configuration(configuration, spec.headers.configurations[0])
            for configuration in spec.headers.configurations
        ]
        self._may_be_macros = Globs(spec.may_be_macros)
        self._side_headers = {macro: Globs(patterns) for macro, patterns in spec.row_guards.items()}

    def of(self, entry: Entry, releases: Sequence[Release]) -> list[Guard]:
        """Return the guards for an entry's row in `releases`. No two of them hold at once.

        There can be several, because the macros that show a symbol can change between releases.
        """
        name = entry.link_name
        releases_with: dict[_Tests, list[Release]] = {}
        for release in releases:
            tests = self._macro_tests(entry, release)
            releases_with.setdefault(tests, []).append(release)
        header_tests = [f"defined({macro})" for macro, rows in self._side_headers.items() if rows.match(name)]
        guards = []
        for macro_tests, shown_in in releases_with.items():
            version_tests = self._tests_for_releases(tuple(shown_in))
            condition = " && ".join([*version_tests, *header_tests, *macro_tests])
            guards.append(Guard(condition, tests_version=bool(version_tests)))
        return guards

    def macros_needed(self, entry: Entry, releases: Sequence[Release]) -> dict[str, list[Release]]:
        """Map each set of macros that the row needs, as text for a message, to the releases in which it needs them."""
        name, headers = entry.link_name, self._model.whole.api.spec.headers
        of_side_headers = [macro for macro, rows in self._side_headers.items() if rows.match(name)]
        needed: dict[str, list[Release]] = {}
        for release in releases:
            index = configuration_of(entry, self._model.whole.api.units[release])
            defines = (define for define in headers.configurations[index] if define not in headers.configurations[0])
            if macros := [*of_side_headers, *defines]:
                needed.setdefault(" and ".join(macros), []).append(release)
        return needed

    def _macro_tests(self, entry: Entry, release: Release) -> _Tests:
        name, unit = entry.link_name, self._model.whole.api.units[release]
        configuration = configuration_of(entry, unit)
        if entry.is_fixed:
            return self._configuration_tests[configuration]
        if unit.names.get(name) != name or self._may_be_macros.match(name):  # a macro may lead it to another symbol
            return (*self._configuration_tests[configuration], f"!defined({name})")
        per_thread_variant = self._model.per_thread_variant(name, release)
        if per_thread_variant and configuration == 0:  # the macro that selects the per-thread variant hides this symbol
            shows_variant = self._configuration_tests[unit.configurations.get(per_thread_variant, 0)]
            return (f"!{shows_variant[0]}",) if shows_variant else (f"!defined({name})",)
        return self._configuration_tests[configuration]

    def _tests_for_releases(self, releases: tuple[Release, ...]) -> _Tests:
        if releases not in self._version_tests:
            ranges = [self._between(first, last) for first, last in runs(releases, self._releases)]
            either = " || ".join(f"({bounds})" for bounds in ranges)
            self._version_tests[releases] = (ranges[0],) if len(ranges) == 1 else (f"({either})",)
        return self._version_tests[releases]

    def _between(self, first: Release, last: Release) -> str:
        """Return the version test for a run of releases. A header outside the range gets the nearest release's rows."""
        bounds = []
        if first != self._releases[0]:
            bounds.append(f"{self._version} >= {self._model.api.first_header_number(first)}")
        if last != self._releases[-1]:
            following = self._releases[self._releases.index(last) + 1]
            bounds.append(f"{self._version} < {self._model.api.first_header_number(following)}")
        return " && ".join(bounds)


def _tests_for_configuration(defines: Sequence[str], always_defined: Sequence[str]) -> _Tests:
    macros = [define.partition("=")[0] for define in defines if define not in always_defined]
    return tuple(f"defined({macro})" for macro in macros)
