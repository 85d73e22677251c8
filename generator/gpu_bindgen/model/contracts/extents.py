"""Extents: lengths and sizes, written in terms of a call's other parameters or a struct's other fields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from gpu_bindgen.ir import Unit
from gpu_bindgen.specs import expressions
from gpu_bindgen.specs.expressions import Expression, Name


class OverrideError(Exception):
    """An override's fact does not fit the parameter or field that it is about. The message says how."""


@dataclass(frozen=True)
class OfParameter:
    index: int
    fields: tuple[str, ...] = ()  # the way to a field, if the parameter is a struct


@dataclass(frozen=True)
class OfField:
    fields: tuple[str, ...]


@dataclass(frozen=True)
class Computed:
    operator: str  # as Python spells it
    left: "Extent"
    right: "Extent"


@dataclass(frozen=True)
class Asked:
    """A number that another function gives: `symbol(arguments..., &number)`."""

    name: str  # as C calls it
    symbol: str = field(compare=False)  # each release may link that name to another
    arguments: tuple[int, ...]  # indexes of this function's parameters


@dataclass(frozen=True)
class ItemSize:
    """The size of the type that `attributes` gives to a parameter's enumerator."""

    index: int


Extent = int | OfParameter | OfField | Computed | Asked | ItemSize


def resolve_extent(expression: Expression, operand: Callable[[Name | expressions.Call], Extent]) -> Extent:
    match expression:
        case int():
            return expression
        case expressions.Arithmetic(operator, left, right):
            return Computed(operator, resolve_extent(left, operand), resolve_extent(right, operand))
    return operand(expression)


def constant(name: Name, unit: Unit) -> int | None:
    """Return the value of the first of the name's alternatives that is an integer constant."""
    for choice in name.choices:
        if choice in unit.constants and isinstance(value := unit.constants[choice].value, int):
            return value
    return None


def operands(extent: Extent | None) -> Iterator[Extent]:
    if isinstance(extent, Computed):
        yield from operands(extent.left)
        yield from operands(extent.right)
    elif extent is not None:
        yield extent


def bare_index(extent: Extent | None) -> int | None:
    """Return the parameter's index if the extent is exactly one parameter, and else None."""
    return extent.index if isinstance(extent, OfParameter) and not extent.fields else None
