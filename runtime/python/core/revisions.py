"""Refuses the calls and replaces the values that differ in a revision: a build that departs from its release."""

from __future__ import annotations

from .errors import LoadError, NotAvailable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .binding import Binding
    from .tables import Revision, Version


def check_symbol(binding: Binding, symbol: str) -> None:
    """Raise if the loaded build may declare this symbol differently than the tables do."""
    for revision in binding.tables.revisions:
        may_differ = symbol in revision.symbols and _may_be_loaded(revision, binding)
        if may_differ and (binding.release is None or binding.covers(revision.span)):
            raise _refusal(revision, binding, symbol)


def constant(binding: Binding, name: str, declared: Any) -> Any:
    """Return a constant's value in the loaded build, or raise if that is in doubt."""
    for revision in _possible(binding, (each for each in binding.tables.revisions if name in each.constants)):
        if not _is_loaded(revision, binding) or revision.constants[name] is None:
            raise _refusal(revision, binding, name)
        return revision.constants[name]
    return declared


def version_word(binding: Binding, record: str, declared: int) -> int:
    """Return a struct's version word. In doubt the declared one is safe, since a library refuses an unknown word."""
    possible = _possible(binding, (each for each in binding.tables.revisions if record in each.version_words))
    return next((each.version_words[record] for each in possible if _is_loaded(each, binding)), declared)


def _possible(binding: Binding, revisions: Iterable[Revision]) -> list[Revision]:
    """Return the revisions that may be loaded, the certain ones first. With no library, no value can do harm."""
    of_this_release = [revision for revision in revisions if binding.release in (None, revision.of)]
    try:
        possible = [revision for revision in of_this_release if _may_be_loaded(revision, binding)]
    except LoadError:
        return []
    return sorted(possible, key=lambda revision: not _is_loaded(revision, binding))


def _is_loaded(revision: Revision, binding: Binding) -> bool:
    return _is_within(binding.reported(), revision.reports)


def _may_be_loaded(revision: Revision, binding: Binding) -> bool:
    reported = binding.reported()
    if reported is None:
        return binding.release in (None, revision.of)
    return _is_within(reported, revision.reports + revision.may_report)


def _is_within(version: Version | None, ranges: Iterable[tuple[Version, Version]]) -> bool:
    """True if a range has the version. An end such as (535, 86) includes every version that starts with it."""
    return version is not None and any(first <= version and version[: len(last)] <= last for first, last in ranges)


def _refusal(revision: Revision, binding: Binding, name: str) -> NotAvailable:
    reported = binding.reported()
    verb = "differs" if _is_loaded(revision, binding) else "may differ"
    library = f"version {'.'.join(map(str, reported))}" if reported else "a library that does not tell its version"
    return NotAvailable(f"{name} {verb} in {library}: {revision.reason}; {binding.state()}")
