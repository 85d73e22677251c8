"""Applies patches, the overrides that change C declarations, to one release's unit."""

from collections.abc import Iterable
from dataclasses import dataclass

from gpu_bindgen.errors import InputError
from gpu_bindgen.ir import Unit
from gpu_bindgen.model.api import Applied
from gpu_bindgen.model.patch import constants, symbols, types
from gpu_bindgen.model.patch.draft import IN_ITS_RELEASES, Context, Draft, Missing, PatchError
from gpu_bindgen.specs import patches
from gpu_bindgen.specs.patches import Patch

__all__ = ["IN_ITS_RELEASES", "Context", "Patched", "patch"]


@dataclass(frozen=True)
class Patched:
    """The result of patching one release."""

    unit: Unit
    applied: tuple[Applied, ...]
    unmatched: dict[Patch, InputError]
    """The patches that match nothing in this release. That is an error only if it is so in all their releases."""


def patch(unit: Unit, entries: Iterable[Patch], context: Context) -> Patched:
    """Apply the `entries` that concern the unit's release to a copy of it. If two change one thing, the later wins."""
    relevant = [entry for entry in entries if entry.origin.applies(context.release)]
    if not relevant:
        return Patched(unit, (), {})
    draft = Draft(unit, context)
    unmatched = {}
    for entry in sorted(relevant, key=_phase):
        try:
            _apply(entry, draft)
        except Missing as missing:
            unmatched[entry] = InputError(missing.problem, entry.origin.where, missing.hint)
        except PatchError as error:
            raise InputError(f"in {context.release}, {error.problem}", entry.origin.where, error.hint) from None
    return Patched(draft.unit, tuple(draft.applied), unmatched)


def _phase(entry: Patch) -> int:
    """Sort key for patches: symbols first, then types, then values.

    A symbol must exist before it is retyped, and a layout must be final before a constant takes its size.
    """
    if isinstance(entry, patches.NewValue):
        return 2
    return 1 if isinstance(entry, patches.Retype) else 0


def _apply(entry: Patch, draft: Draft) -> None:
    match entry:
        case patches.Absent():
            symbols.remove(entry, draft)
        case patches.Unbound():
            draft.unit.unbound[entry.name] = entry.reason
        case patches.Omitted():
            symbols.declare(entry, draft)
        case patches.Misdated():
            symbols.copy_from_release(entry, draft)
        case patches.RetypeParameter():
            types.retype_parameter(entry, draft)
        case patches.RetypeResult():
            types.retype_result(entry, draft)
        case patches.RetypeField():
            types.retype_field(entry, draft)
        case patches.NewValue():
            constants.set_value(entry, draft)
        case _:
            raise TypeError(entry)
