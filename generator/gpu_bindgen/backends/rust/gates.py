"""Builds the `cfg` predicates that limit an item to some releases and targets."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from gpu_bindgen.backends.shared.lines import fill
from gpu_bindgen.ir.releases import Release, runs
from gpu_bindgen.ir.targets import TARGETS, Target

Releases = tuple[Release, ...]
Targets = tuple[Target, ...]

_LINUX_X86, _LINUX_ARM, _WINDOWS = TARGETS
TARGET_PREDICATES: dict[Targets, str] = {  # support.rs refuses all other targets
    TARGETS: "",
    (_LINUX_X86,): 'all(unix, target_arch = "x86_64")',
    (_LINUX_ARM,): 'target_arch = "aarch64"',
    (_WINDOWS,): "windows",
    (_LINUX_X86, _LINUX_ARM): "unix",
    (_LINUX_X86, _WINDOWS): 'target_arch = "x86_64"',
    (_LINUX_ARM, _WINDOWS): 'any(windows, target_arch = "aarch64")',
}


@dataclass(frozen=True, eq=False)
class Gate:
    """A set of the crate's releases, with the predicates that test for it. With no feature, the newest is enabled."""

    releases: Releases
    known: Releases

    @property
    def restricts(self) -> bool:
        return len(self.releases) < len(self.known)

    @cached_property
    def module(self) -> str:
        """The name of the module for the items that exactly these releases share: `in_11_7_to_11_8_and_13_0`."""
        parts = [str(first) if first == last else f"{first}_to_{last}" for first, last in self._runs]
        return "in_" + "_and_".join(parts).replace(".", "_")

    @cached_property
    def enabled(self) -> str:
        """The predicate that at least one of these releases is enabled."""
        if not self.restricts:
            return "all()"
        if self.known[-1] not in self.releases:
            return _any_of(self.releases)
        others = [release for release in self.known if release not in self.releases]
        return _combined("any", [*_features(self.releases), f"not({_any_of(others)})"])

    def enabled_without(self, rivals: Releases) -> str:
        """Return the predicate that one of these releases is enabled, and none of `rivals`."""
        return _combined("all", [self.enabled, f"not({_any_of(rivals)})"]) if rivals else self.enabled

    @cached_property
    def at_root(self) -> str:
        """The predicate that the oldest enabled release, which is the one at the crate's root, is among these."""
        cases = []
        for first, last in self._runs:
            start, end = self.known.index(first), self.known.index(last) + 1
            tests = [_any_of(self.known[start:end])] if end < len(self.known) else []
            if start:
                tests.append(f"not({_any_of(self.known[:start])})")
            cases.append(_combined("all", tests))
        return _combined("any", cases)

    @cached_property
    def in_module(self) -> str:
        """The predicate that the release being expanded is among these.

        It is for the macros that `__in_release!` calls.
        """
        cases = []
        for first, last in self._runs:
            tests = [f"$since_{first.tag}"] if first != self.known[0] else []
            if last != self.known[-1]:
                tests.append(f"not($since_{self.known[self.known.index(last) + 1].tag})")
            cases.append(_combined("all", tests))
        return _combined("any", cases)

    @cached_property
    def _runs(self) -> list[tuple[Release, Release]]:
        return runs(self.releases, self.known)


class Gates:
    """Makes each gate once, so that equal gates are the same object."""

    def __init__(self, known: Releases) -> None:
        self._known = known
        self._gates: dict[Releases, Gate] = {}

    def of(self, releases: Releases) -> Gate:
        gate = self._gates.get(releases)
        if gate is None:
            gate = self._gates[releases] = Gate(releases, self._known)
        return gate


def _features(releases: Iterable[Release]) -> list[str]:
    return [f'feature = "{release.tag}"' for release in releases]


def _any_of(releases: Iterable[Release]) -> str:
    return _combined("any", _features(releases))


def _combined(operator: str, tests: list[str]) -> str:
    """Join predicates with `any` or `all`, on several lines if the result is long."""
    if len(tests) == 1:
        return tests[0]
    if any("\n" in test for test in tests):
        lines = "".join(f"{test},\n" for test in tests).splitlines()
        return "\n    ".join([f"{operator}(", *lines]) + "\n)"
    return fill(f"{operator}(", tests, ")", trailing_comma=True, beside=len("    #[cfg(not())]"))
