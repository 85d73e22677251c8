"""Turns an override's expression into an extent, by looking its names up in one function or one struct."""

from abc import ABC, abstractmethod

from gpu_bindgen import ir
from gpu_bindgen.model.categories import category, find_enum, key_of
from gpu_bindgen.model.contracts.evaluable import check_term
from gpu_bindgen.model.contracts.extents import (
    QUESTIONS,
    Asked,
    Chosen,
    Computed,
    Extent,
    ItemSize,
    OverrideError,
    constant,
)
from gpu_bindgen.model.contracts.queries import Getter
from gpu_bindgen.specs.expressions import Arithmetic, Conditional, Expression, Item, Name, Query


class Scope(ABC):
    """What the names in an expression mean."""

    unit: ir.Unit

    @abstractmethod
    def operand(self, name: Name) -> Extent:
        """Return the parameter, field or constant that a name means."""

    @abstractmethod
    def type_of(self, operand: Extent) -> ir.Type | None:
        """Return the C type of a parameter or a field, and None for any other extent."""

    @abstractmethod
    def contents(self, array: Expression, position: int | None) -> Extent:
        """Return an item of an array, or with no `position` the sum of its items."""

    def implied_arguments(self) -> tuple[Extent, ...]:
        """Return the arguments of a query that is written with none."""
        return ()

    def extent(self, expression: Expression, is_check: bool = False) -> Extent:
        """With `is_check`, the extent only guards the call, so a query that cannot be made gives zero."""
        extent = self._resolved(expression, is_check)
        check_term(extent, expression, self.type_of(extent), self.unit)
        return extent

    def _resolved(self, expression: Expression, is_check: bool) -> Extent:
        def resolve(part: Expression) -> Extent:
            return self.extent(part, is_check)

        match expression:
            case int():
                return expression
            case Name():
                return self.operand(expression)
            case Arithmetic(operator, left, right):
                return _computed(operator, resolve(left), resolve(right))
            case Conditional(condition, then, otherwise):
                test = resolve(condition)
                if isinstance(test, int):  # the other branch may name what this release lacks
                    return resolve(then if test else otherwise)
                return Chosen(test, resolve(then), resolve(otherwise))
            case Item(array, position):
                return self.contents(array, position)
            case Query("defined", (Name() as name,), (), (), None):
                return int(constant(name, self.unit) is not None or str(name) in self.unit.names)
            case Query("sizeof", (value, *enum), (), (), None) if len(enum) <= 1:
                return ItemSize(self.enum_of(value, *map(str, enum)), resolve(value))
        return self.call(expression, is_check)

    def call(self, query: Query, is_check: bool) -> Extent:
        """Return what is written like a call, and is no operator."""
        return self.query(query, is_check)

    def query(self, query: Query, is_check: bool = False, as_list: bool = False) -> Asked:
        arguments = tuple(self.extent(argument, is_check) for argument in query.arguments)
        keywords = {name: self.extent(value, is_check) for name, value in query.keywords}
        getter = Getter(query, self.unit, self.type_of)
        return getter.asked(
            arguments if arguments or keywords else self.implied_arguments(), keywords, is_check, as_list
        )

    def enum_of(self, expression: Expression, named: str = "") -> str:
        """Return the key of the enum whose member an expression is. `named` is its name, where the spec gives that."""
        key = find_enum(named, self.unit) if named else self._implied_enum(expression)
        if not key:
            problem = f"{named} is no enum" if named else "that is no enum's member; name its enum"
            raise OverrideError(f"needs the type that {expression} selects, and {problem}")
        return key

    def _implied_enum(self, expression: Expression) -> str | None:
        match expression:
            case Conditional(_, then, otherwise):
                return self._implied_enum(then) or self._implied_enum(otherwise)
            case Query(function) if function not in ("sizeof", "sum", "reach", "defined", "kept", "recall", *QUESTIONS):
                return self.query(expression).cell.enum
            case Name(choices):
                if type := self.type_of(self.operand(expression)):
                    return key_of(type, self.unit) if category(type, self.unit) == "enum" else None
                return next(self.unit.constants[name].enum for name in choices if name in self.unit.constants)
        return None


def _computed(operator: str, left: Extent, right: Extent) -> Extent:
    """Return a number for a comparison of two numbers, so that `not defined(X)` chooses a branch too."""
    is_known = operator == "==" and isinstance(left, int) and isinstance(right, int)
    return int(left == right) if is_known else Computed(operator, left, right)
