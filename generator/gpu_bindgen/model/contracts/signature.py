"""Looks up the names that a fact uses in one function of one release."""

from dataclasses import dataclass, replace

from gpu_bindgen import ir
from gpu_bindgen.errors import nearest
from gpu_bindgen.ir.targets import FLOATS
from gpu_bindgen.model.categories import category, find_key, item_size, key_of
from gpu_bindgen.model.contracts.extents import (
    QUESTIONS,
    Asked,
    Contents,
    Extent,
    KeptSize,
    OfObject,
    OfParameter,
    OverrideError,
    Reach,
    Recalled,
    SumOfAnswers,
    SumOverHandles,
    constant,
)
from gpu_bindgen.model.contracts.fields import field_at
from gpu_bindgen.model.contracts.scope import Scope
from gpu_bindgen.specs.expressions import Call, Expression, Item, Name, Query

_MAX_POSITION = 1 << 20


@dataclass(frozen=True)
class Signature(Scope):
    function: ir.Function
    unit: ir.Unit

    def type(self, index: int) -> ir.Type:
        return self.function.type.params[index]

    def is_pointer(self, index: int) -> bool:
        return category(self.type(index), self.unit) == "pointer"

    def index(self, name: Name) -> int:
        for choice in name.choices:
            if choice in self.function.params:
                return self.function.params.index(choice)
        raise self._unknown(name)

    def optional_index(self, name: Name | None) -> int | None:
        return None if name is None else self.index(name)

    def check(self, expression: Expression | None) -> Extent | None:
        """Return the extent of a fact that only guards the call, if the fact is stated."""
        return None if expression is None else self.extent(expression, is_check=True)

    def number(self, expression: Expression) -> int:
        value = constant(expression, self.unit) if isinstance(expression, Name) else expression
        if not isinstance(value, int):
            raise OverrideError(f"refers to {expression}, which is not an integer constant")
        return value

    def struct_key(self, name: str) -> str | None:
        """Return the key of the struct that `accepts` names, or None if this release has no such struct."""
        key = find_key(name, self.unit)
        if key is not None and category(ir.Named(key), self.unit) != "record":
            raise OverrideError(f"accepts {name}, which is not a struct")
        return key and key_of(ir.Named(key), self.unit)

    def asked(self, call: Call) -> Asked:
        return self.query(Query(call.function, call.arguments))

    def operand(self, name: Name) -> Extent:
        for choice in name.choices:
            param, *fields = choice.split(".")
            if param in self.function.params:
                index = self.function.params.index(param)
                if not fields or field_at(self._struct(index), fields, self.unit):
                    return OfParameter(index, tuple(fields))
        value = constant(name, self.unit)
        if value is None:
            raise self._unknown(name)
        return value

    def _struct(self, index: int) -> ir.Type:
        """Return the type whose fields `parameter.field` means: the parameter's own, or what it points to."""
        type = self.type(index)
        return type.to if isinstance(type, ir.Pointer) else type

    def type_of(self, operand: Extent) -> ir.Type | None:
        if not isinstance(operand, OfParameter):
            return None
        field = field_at(self._struct(operand.index), operand.fields, self.unit) if operand.fields else None
        return field.type if field else self.type(operand.index)

    def contents(self, array: Expression, position: int | None) -> Extent:
        if (position or 0) >= _MAX_POSITION:
            raise OverrideError(f"reads item {position} of {array}; the limit is {_MAX_POSITION - 1}")
        if isinstance(array, Name):
            pointer = self.unit.canonical(self.type(self.index(array)))
            item = self.unit.canonical(pointer.to) if isinstance(pointer, ir.Pointer) else ir.VOID
            if isinstance(item, ir.Scalar) and category(item, self.unit) == "number" and item.name not in FLOATS:
                return Contents(self.index(array), item.name, position)
            if isinstance(item, ir.Pointer) and position is not None:
                return Contents(self.index(array), "uintptr_t", position)
        raise OverrideError(f"reads from {array}, which is no pointer to integers")

    def call(self, query: Query, is_check: bool) -> Extent:
        match query:
            case Query("sum", (Query(arguments=(Name() as handles, *others)) as getter,), (), (), None):
                for_the_first = replace(getter, arguments=(Item(handles, 0), *others))
                return SumOverHandles(self.query(for_the_first, is_check))
            case Query("sum", (Query() as getter, count), (), (), None):
                return SumOfAnswers(self.query(getter, is_check), self.extent(count, is_check))
            case Query("sum", (array,), (), (), None):
                return self.contents(array, None)
            case Query("reach", (starts, lengths, count), (), (), None):
                return Reach(self.contents(starts, None), self.contents(lengths, None), self.extent(count, is_check))
            case Query("recall", (handle, Name((name,))), (), (), None):
                return Recalled(name, self.extent(handle, is_check))
            case Query(word, (Name() as name,), (), (), None) if word in QUESTIONS:
                if not self.is_pointer(self.index(name)) and item_size(self.type(self.index(name)), self.unit) != 8:
                    raise OverrideError(f"asks {query}, and {name} is no address")
                self.extent(name)  # raises for a double
                return OfObject(self.index(name), QUESTIONS[word])
            case Query("kept", (Query(function, (handle,)), address), (), (), None):
                if function not in self.unit.names:
                    raise OverrideError(f"asks what is kept until {function}, which is no function")
                return KeptSize(function, self.extent(handle, is_check), self.extent(address, is_check))
        return self.query(query, is_check)

    def implied_arguments(self) -> tuple[Extent, ...]:
        """All of this function's parameters but its last."""
        return tuple(map(OfParameter, range(len(self.function.params) - 1)))

    def _unknown(self, name: Name) -> OverrideError:
        hint = nearest(str(name), self.function.params)
        return OverrideError(f"refers to {name}, which is none of {', '.join(self.function.params)}", hint=hint)
