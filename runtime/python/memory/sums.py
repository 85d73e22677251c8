"""Extents that go through a whole array. They are rare, so both engines use these functions as they are."""

from __future__ import annotations

import operator

from ..cnames.scalars import SCALARS
from .extents import numbers_in
from .queries import OUTPUT_BYTES, Query, getter_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .extents import Extent, Frame, Scope, Written


def of_answers(scope: Scope, getter: tuple[Any, ...], offset: int, scalar: str, count: Written) -> Extent:
    """The sum of the first `count` items of an array that a getter gives. The array may have any length."""
    symbol, arguments, handle, may_fail = getter
    find, on_failure = getter_of(scope, symbol, handle, may_fail)
    query = Query(find, list(map(scope.optional, arguments)), handle, on_failure)
    read_count, ctype = scope.build(count), SCALARS[scalar]
    output, start = divmod(offset, OUTPUT_BYTES)

    def read(frame: Frame) -> int:
        items = max(read_count(frame), 0)
        room = OUTPUT_BYTES + 8 * items
        return sum((ctype * items).from_buffer(query.ask(frame, room), output * room + start))

    return scope.builder.engine.OfFrame(read)


def over_handles(scope: Scope, getter: tuple[Any, ...], offset: int, scalar: str) -> Extent:
    """The sum of a getter's answers for each handle in an array. Its argument for the handle names that array."""
    symbol, arguments, handle, may_fail = getter
    find, on_failure = getter_of(scope, symbol, handle, may_fail)
    first = next(index for index, argument in enumerate(arguments) if argument is not None)
    _, position, handle_type, *_ = arguments[first]
    built, ctype = list(map(scope.optional, arguments)), SCALARS[scalar]

    def answer(frame: Frame, one: int) -> int:
        query = Query(find, [*built[:first], lambda frame: one, *built[first + 1 :]], handle, on_failure)
        return int(ctype.from_buffer(query.ask(frame), offset).value)

    def read(frame: Frame) -> int:
        return sum(answer(frame, one) for one in numbers_in(frame[position], handle_type))

    return scope.builder.engine.OfFrame(read)


def reach(scope: Scope, starts: tuple[Any, ...], lengths: tuple[Any, ...], count: Written) -> Extent:
    """The end of the furthest of `count` pieces that is not empty. Each array is written as the extent of its sum."""
    read_count = scope.build(count)

    def read(frame: Frame) -> int:
        pieces = list(zip(_numbers(frame, *starts), _numbers(frame, *lengths), strict=False))
        return max((start + length for start, length in pieces[: max(read_count(frame), 0)] if length), default=0)

    return scope.builder.engine.OfFrame(read)


def _numbers(frame: Frame, _: str, position: int, scalar: str | None, *rest: object) -> list[int]:
    """Return the integers in an argument: memory of that `scalar` type, or with None a sequence of any integers."""
    value = frame[position]
    if scalar is not None:
        return numbers_in(value, scalar)
    return list(map(operator.index, value)) if hasattr(value, "__len__") else []
