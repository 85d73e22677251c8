"""Finds the differences between a revision and its pin that could harm a caller built for the pin."""

from gpu_bindgen.ir import Named, Unit, bare_name
from gpu_bindgen.ir.abi import leaves
from gpu_bindgen.ir.c_syntax import c_value
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.diff.changes import Change
from gpu_bindgen.model.diff.compare import compare
from gpu_bindgen.model.version_words import version_words
from gpu_bindgen.specs.overrides import Overrides
from gpu_bindgen.specs.revisions import KINDS, Difference


def harmful(pin: Unit, revision: Unit, counters: tuple[str, ...], overrides: Overrides) -> tuple[Difference, ...]:
    """Return the harmful differences, sorted by kind and name. `overrides` are those of the pin's release.

    A name that only one side has does no harm, since a symbol that is not exported is refused. Nor does a macro that
    means another symbol, since calls are bound by link name.
    """
    differences = []
    for change in compare(pin, revision, counters):
        if change.kind != "changed" or not change.breaks or change.entity == "macro":
            continue
        if change.entity in ("constant", "enumerator"):
            differences.append(Difference("constants", change.name, c_value(revision.constants[change.name].value)))
        elif change.entity != "type":
            differences.append(Difference("signatures", change.name, _description(change)))
        elif (word := _only_other_word(change.name, pin, revision, overrides)) is not None:
            differences.append(Difference("version_words", bare_name(change.name), hex(word)))
        else:
            differences.append(Difference("layouts", bare_name(change.name), _description(change)))
    return tuple(sorted(differences, key=lambda difference: (KINDS.index(difference.kind), difference.name)))


def _description(change: Change) -> str:
    return "; ".join(detail.text for detail in change.details)


def _only_other_word(key: str, pin: Unit, revision: Unit, overrides: Overrides) -> int | None:
    """Return a struct's version word in the revision, if it differs while the layout is the pin's. Else return None."""
    word = _word(key, revision, overrides)
    if word is None or _word(key, pin, overrides) in (None, word):
        return None
    type = Named(key)
    is_alike = all(list(leaves(type, pin, target)) == list(leaves(type, revision, target)) for target in TARGETS)
    return word if is_alike else None


def _word(key: str, unit: Unit, overrides: Overrides) -> int | None:
    facts = {entry.name: entry.facts for entry in overrides.types}
    record = unit.canonical(Named(key))
    words = version_words(unit, overrides.style().version_field, facts)
    word = words.get(record.key) if isinstance(record, Named) else None
    return word.value if word and isinstance(word.value, int) else None
