"""Writes extents for the tables. `runtime/python/memory/extents.py` describes their form, and works them out."""

from collections.abc import Callable, Iterator

from gpu_bindgen.model.contracts.extents import (
    Asked,
    Chosen,
    Computed,
    Extent,
    ItemSize,
    KeptSize,
    OfParameter,
    Operand,
    PerTarget,
    Reach,
    Recalled,
    SumOfAnswers,
    SumOverHandles,
    Unmet,
    terms,
)
from gpu_bindgen.model.contracts.layouts import Layout
from gpu_bindgen.model.contracts.queries import OUTPUT_BYTES

WriteOperand = Callable[[Operand, bool], object]
"""Writes a parameter or a field. Its second argument is True if that is passed to a getter."""
_PARTS: dict[type, str] = {
    Asked: "memory.queries",
    ItemSize: "memory.attributes",
    KeptSize: "memory.lifetimes",
    Reach: "memory.sums",
    Recalled: "memory.notes",
    SumOfAnswers: "memory.sums",
    SumOverHandles: "memory.sums",
}


class Compound(tuple[object, ...]):
    """A written extent that is more than a number or a name."""


def written(extent: Extent | None, operand: WriteOperand, is_passed: bool = False) -> object:
    form = _form(extent, operand, is_passed)
    return Compound(form) if isinstance(form, tuple) else form


def layout(told: Layout | None, write: Callable[[Extent], object]) -> tuple[object, ...] | None:
    """Return the arguments of the runtime's `layouts.Told`."""
    if told is None:
        return None
    return (tuple(map(write, told.shape)), tuple(map(write, told.strides)), *[True] * told.in_bytes)


def _form(extent: Extent | None, operand: WriteOperand, is_passed: bool) -> object:  # noqa: C901  (a flat table)
    match extent:
        case int() | None:
            return extent
        case Computed("==" | "!=" as operator, OfParameter() as left, OfParameter() as right):  # pointers, by address
            return operator, written(left, operand, True), written(right, operand, True)
        case Computed(operator, left, right):
            return operator, written(left, operand), written(right, operand)
        case Chosen(condition, then, otherwise):
            return (
                "if",
                written(condition, operand),
                written(then, operand, is_passed),
                written(otherwise, operand, is_passed),
            )
        case ItemSize(enum, value):
            return "memory.attributes.size_of", enum, written(value, operand)
        case Asked():
            function = "memory.queries.answers" if extent.cell.is_list else "memory.queries.answer"
            return function, *_query(extent, operand)
        case SumOfAnswers(asked, count):
            return "memory.sums.of_answers", *_query(asked, operand), written(count, operand)
        case SumOverHandles(asked):
            return "memory.sums.over_handles", *_query(asked, operand)
        case Reach(starts, lengths, count):
            return "memory.sums.reach", *(written(each, operand) for each in (starts, lengths, count))
        case KeptSize(function, handle, address):
            return "memory.extents.kept_size", function, written(handle, operand, True), written(address, operand, True)
        case Recalled(name, handle):
            return "memory.notes.recall", name, written(handle, operand, True)
        case PerTarget(numbers):
            return "memory.extents.per_target", numbers
        case Unmet(message):
            return "memory.extents.unmet", message
    return operand(extent, is_passed)


def _query(asked: Asked, operand: WriteOperand) -> tuple[object, int, str]:
    """Return how to call a getter, and the offset and the type of its answer."""
    arguments = tuple(written(argument, operand, is_passed=True) for argument in asked.arguments)
    handle = next(index for index, each in enumerate(arguments) if each is not None) if asked.needs_handle else -1
    offset = OUTPUT_BYTES * arguments[: asked.cell.parameter].count(None) + asked.cell.offset
    return (asked.symbol, arguments, handle, asked.may_fail), offset, asked.cell.scalar


def parts(*extents: Extent | None) -> Iterator[str]:
    """Yield the parts of the runtime that some extents need."""
    for term in (term for extent in extents for term in terms(extent)):
        if type(term) in _PARTS:
            yield _PARTS[type(term)]
