"""A call's parameters as numbers in the source of its Pythonic function."""

from dataclasses import dataclass
from functools import cached_property

from gpu_bindgen import ir
from gpu_bindgen.backends.python.converters import is_fixed_array
from gpu_bindgen.backends.python.dialect import Dialect
from gpu_bindgen.backends.python.source import literal
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.categories import category, key_of, pointee
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.extents import Asked, Computed, Extent, ItemSize, OfParameter, operands
from gpu_bindgen.model.contracts.kinds import AbiType, Contract, Parameter
from gpu_bindgen.model.contracts.parameters import abi_type_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes


def has_fillable(struct: Parameter, model: Model, release: Release) -> bool:
    """Whether a call can give an array back through a field of the struct that a parameter points to."""
    unit = model.api.units[release]
    pointer = unit.canonical(struct.type)
    assert isinstance(pointer, ir.Pointer)
    if pointer.const or category(pointer.to, unit) != "record":
        return False
    return any(check.fillable for check in model.contracts(release).checks.of(key_of(pointer.to, unit)))


@dataclass(frozen=True)
class CallContext:
    model: Model
    release: Release
    contract: Contract
    names: tuple[str, ...]
    dialect: Dialect

    @property
    def unit(self) -> ir.Unit:
        return self.model.api.units[self.release]

    @cached_property
    def asked_about(self) -> set[int]:
        """The parameters whose values are passed on to other functions, to learn a length or a log."""
        indexes = {0} if self.contract.log else set()
        for parameter in self.contract.parameters:
            for extent in kinds.extents_of(parameter.kind):
                indexes.update(
                    index for part in operands(extent) if isinstance(part, Asked) for index in part.arguments
                )
        return indexes

    def is_fixed_array(self, index: int) -> bool:
        return is_fixed_array(self.contract.parameters[index], self.unit)

    def has_fillable(self, index: int) -> bool:
        return has_fillable(self.contract.parameters[index], self.model, self.release)

    def out_abi_type(self, index: int) -> AbiType:
        parameter = self.contract.parameters[index]
        if isinstance(parameter.kind, kinds.OutParameter | kinds.Length):
            return parameter.kind.abi_type
        if isinstance(parameter.kind, kinds.Borrowed):
            return kinds.POINTER
        return abi_type_of(pointee(parameter.type, self.unit), self.unit)

    def out_value(self, index: int) -> str:
        """What the call left in it."""
        return self.dialect.read_out_parameter(index, self.out_abi_type(index))

    def number(self, index: int) -> str:
        """What a parameter is before the call, as a Python int."""
        parameter = self.contract.parameters[index]
        name = self.names[index]
        match kind := parameter.kind:
            case kinds.Length(of=of):
                in_bytes = isinstance(self.contract.parameters[of].kind, kinds.AttributeIn | kinds.AttributeOut)
                return f"_h{of}.size" if in_bytes else f"_h{of}.count"
            case kinds.Value(abi_type) | kinds.OutParameter(abi_type) if abi_type != kinds.POINTER:
                is_optional = isinstance(kind, kinds.OutParameter) and kind.optional
                return self.dialect.index(f"{name} or 0") if is_optional else self.dialect.number(name, abi_type)
            case kinds.Address():
                return self.dialect.address(f"_h{index}")
        return self.dialect.handle(name, parameter)

    def extent(self, extent: Extent) -> str:
        match extent:
            case OfParameter(index, ()):
                return self.number(index)
            case OfParameter(index, fields):
                path = ".".join(map(self.field_name, fields))
                return f"{self.dialect.as_object(f'_h{index}')}.{path}"
            case Computed(operator, left, right):
                return f"{self._term(left)} {operator} {self._term(right)}"
            case ItemSize(index):
                return self.dialect.member(index, self.number(index))
            case Asked():
                return f"{self.dialect.call}.ask({self.asking(extent)})"
        return str(extent)

    def field_name(self, c_name: str) -> str:
        return self.model.derive(classes).field(c_name, self.release)

    def status_field(self, c_name: str) -> str:
        """A field of the struct that the call returned."""
        return self.dialect.read_field("_returned", c_name)

    def _term(self, extent: Extent) -> str:
        return f"({self.extent(extent)})" if isinstance(extent, Computed) else self.extent(extent)

    def asking(self, asked: Asked) -> str:
        """The arguments with which the runtime calls another function."""
        return ", ".join([literal(asked.symbol), *map(self.number, asked.arguments)])
