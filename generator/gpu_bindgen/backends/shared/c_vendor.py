"""Lets generated C come after the vendor's headers: it leaves out whatever those have declared."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from gpu_bindgen.backends.shared.c_guards import ReleaseGuards, Releases, Section, release_number
from gpu_bindgen.ir import Header, Unit
from gpu_bindgen.model.api import Api, group

T = TypeVar("T")


class VendorRelease(NamedTuple):
    """How the preprocessor tells the release of the vendor's header."""

    is_included: str  # a condition
    tests: list[tuple[str, int]]  # newest first: a condition, and the release if it is the first that holds
    oldest: int


def included_macro(api: Api) -> str:
    """Return the macro by which a user says that the library's headers with no include guard were included."""
    return f"{api.spec.name.upper()}_HAS_VENDOR_HEADER"


class VendorGuards:
    """Builds the conditions under which we declare a type or a macro. Give it the whole library's `Api`."""

    def __init__(self, api: Api, guards: ReleaseGuards) -> None:
        self._api = api
        self._guards = guards

    def of_type(self, key: str, releases: Releases) -> str:
        return self._condition(releases, lambda unit: self._macros_with_type(key, unit))

    def of_macro(self, name: str, releases: Releases) -> str:
        return self._condition(releases, lambda unit: self._macros_with(unit.macro_headers.get(name)))

    def _macros_with(self, header: Header | None) -> tuple[str, ...]:
        """Return the macros that are all defined if a header was included, or none if that cannot be told."""
        if header and header.guard:
            return (header.guard,)
        return (included_macro(self._api),) if header and header.is_own else ()

    def _macros_with_type(self, key: str, unit: Unit) -> tuple[str, ...]:
        header = unit.headers.get(key)
        is_our_copy = key in unit.copied_from or (header is not None and header.is_system and "." in key)
        macros = () if is_our_copy else self._macros_with(header)
        configurations = self._api.spec.headers.configurations
        defines = (each for each in configurations[unit.configurations.get(key, 0)] if each not in configurations[0])
        return macros and (*macros, *(define.partition("=")[0] for define in defines))

    def _condition(self, releases: Releases, macros_in: Callable[[Unit], tuple[str, ...]]) -> str:
        """Return the condition that the release is one of these, and that some of its macros is undefined."""
        cases = []
        for case in group((release, macros_in(self._api.units[release])) for release in releases):
            tests = [self._guards.condition(case.releases), " || ".join(f"!defined({macro})" for macro in case.value)]
            cases.append(_joined(" && ", [test for test in tests if test]))
        return _joined(" || ", cases)


def _joined(operator: str, tests: Sequence[str]) -> str:
    """Join preprocessor tests, with parentheses around each that has the other operator."""
    other = " || " if operator == " && " else " && "
    return operator.join(f"({test})" if other in test and len(tests) > 1 else test for test in tests)


def sections(items: Iterable[tuple[str, T]]) -> list[Section[T]]:
    """Group consecutive items that have the same condition."""
    return [Section(condition, [item for _, item in run]) for condition, run in groupby(items, lambda pair: pair[0])]


def gathered(items: Iterable[tuple[str, T]]) -> list[Section[T]]:
    """Like `sections`, but reorder the items so that each condition appears only once, the shortest first."""
    return sections(sorted(items, key=lambda item: (len(item[0]), item[0])))


def vendor_release(api: Api) -> VendorRelease | None:
    """Return how to tell the release from a whole library's own version macro, or None if it has none."""
    macro = api.spec.version_macro
    headers = [unit.macro_headers.get(macro.names[0]) for unit in api.units.values()] if macro else []
    guards = dict.fromkeys(header.guard for header in headers if header and header.guard)
    if macro is None or not guards:
        return None
    version = macro.expression if macro.expression.isidentifier() else f"({macro.expression})"
    tests = [(f"{version} >= {api.first_header_number(each)}", release_number(each)) for each in api.releases[1:]]
    return VendorRelease(
        " || ".join(f"defined({guard})" for guard in guards), tests[::-1], release_number(api.releases[0])
    )
