"""Checks the objects that the caller put into an array of pointers, or into a struct that is passed by value."""

from __future__ import annotations

from . import messages
from .references import items_of, targets_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .attributes import Types
    from .references import Reference


def check_sizes(label: str, pointers: Reference, sizes: Reference) -> None:
    """Each object must have as many bytes as the array `sizes` says."""
    for position, size in enumerate(items_of(sizes)):
        _check_item(label, pointers, position, size)


def check_attributes(label: str, pointers: Reference, selectors: Reference, types: Types) -> None:
    """Each object must have space for the type that its enumerator in `selectors` selects."""
    for position, selector in enumerate(items_of(selectors)):
        if selected := types[selector]:
            _check_item(label, pointers, position, selected.item_size)


def check_options(label: str, values: Reference, options: Reference, size_options: dict[int, int]) -> None:
    """Each option that is an output buffer must be as large as another option, named by `size_options`, says."""
    pairs = list(zip(items_of(options), items_of(values), strict=False))
    largest = dict(sorted(pairs))  # an option may be given several times
    for position, (option, _) in enumerate(pairs):
        if option in size_options:
            _check_item(label, values, position, largest.get(size_options[option], 0), writes=True)


def check_struct(label: str, struct: Any, needed: int, writes: bool) -> None:
    """Each object that a struct points to must have `needed` bytes."""
    for target in targets_in(struct, struct._address_, struct._record_.size).values():
        _check(label, target, needed, writes)


def _check_item(label: str, array: Reference, position: int, needed: int, writes: bool = False) -> None:
    target = (array._targets_ or {}).get(array._address_ + position * array.item.size)
    if target is not None:
        _check(f"{label}[{position}]", target, needed, writes)


def _check(label: str, target: Reference, needed: int, writes: bool) -> None:
    if writes and target.read_only:
        raise messages.field_read_only(label)
    if 0 <= target.size < needed:
        raise messages.too_short(label, target.size, needed)
