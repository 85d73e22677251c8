"""Looks up the names that a fact uses in one function of one release."""

from dataclasses import dataclass

from gpu_bindgen import ir
from gpu_bindgen.model.categories import category, find_key, key_of
from gpu_bindgen.model.contracts.extents import (
    Asked,
    Extent,
    ItemSize,
    OfParameter,
    OverrideError,
    constant,
    resolve_extent,
)
from gpu_bindgen.model.contracts.fields import field_at
from gpu_bindgen.specs.expressions import Call, Expression, Name


@dataclass(frozen=True)
class Signature:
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

    def extent(self, expression: Expression) -> Extent:
        return resolve_extent(expression, self._operand)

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
        """Resolve a call of another function. With no arguments, it gets all but this function's last parameter."""
        symbol = self.unit.names.get(call.function, "")
        teller = self.unit.symbols.get(symbol)
        params = teller.type.params if isinstance(teller, ir.Function) else ()
        arguments = tuple(map(self.index, call.arguments)) or tuple(range(len(self.function.params) - 1))
        if not params or params[:-1] != tuple(map(self.type, arguments)) or not self._tells_a_number(params[-1]):
            raise OverrideError(f"asks {call}, which must take the same handle and a pointer to an integer")
        if isinstance(teller, ir.Function) and category(teller.type.result, self.unit) == "record":
            raise OverrideError(f"asks {call}, which returns a struct")
        return Asked(call.function, symbol, arguments)

    def _tells_a_number(self, type: ir.Type) -> bool:
        pointer = self.unit.canonical(type)
        return isinstance(pointer, ir.Pointer) and category(pointer.to, self.unit) in ("number", "enum")

    def _operand(self, name: Name | Call) -> Extent:
        if isinstance(name, Call):
            return self._item_size(name) if name.function == "sizeof" else self.asked(name)
        for choice in name.choices:
            param, *fields = choice.split(".")
            if param in self.function.params:
                index = self.function.params.index(param)
                if not fields or field_at(self.type(index), fields, self.unit):
                    return OfParameter(index, tuple(fields))
        value = constant(name, self.unit)
        if value is None:
            raise self._unknown(name)
        return value

    def _item_size(self, call: Call) -> ItemSize:
        if len(call.arguments) != 1 or category(self.type(self.index(call.arguments[0])), self.unit) != "enum":
            raise OverrideError(f"has {call}, and `sizeof` takes one parameter that is an enum")
        return ItemSize(self.index(call.arguments[0]))

    def _unknown(self, name: Name) -> OverrideError:
        return OverrideError(f"refers to {name}, which is none of {', '.join(self.function.params)}")
