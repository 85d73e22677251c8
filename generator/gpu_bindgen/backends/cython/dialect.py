"""The steps of a Pythonic function in Cython. Its helpers are in `templates/cython/_support.pxi`."""

from gpu_bindgen import ir
from gpu_bindgen.backends.cython.names import Spellings
from gpu_bindgen.backends.python.dialect import Passed, Step
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.kinds import AbiType, Contract, Parameter
from gpu_bindgen.pythonic.names import RESERVED

_C_TYPES = {
    "enum": "int",
    "pointer": "void*",
    "string": "const char*",
    "_Bool": "uint8_t",
    "wchar_t": "_c.wchar_t",
    "long long": "long long int",  # as published `.pxd` lines spell it
}
_ARITY = {"hold": 3, "lend": 3, "room": 2, "result": 2, "make": 1, "take": 1}


def c_type(abi_type: AbiType) -> str:
    return _C_TYPES.get(abi_type.scalar, abi_type.scalar)


def is_c_typed(abi_type: AbiType) -> bool:
    """Whether Cython converts such a parameter itself, which checks its range."""
    return abi_type.scalar not in ("pointer", "string", "_Bool")


def struct_type(parameter: Parameter, spellings: Spellings, release: Release) -> str:
    type = spellings.api.units[release].canonical(parameter.type)
    assert isinstance(type, ir.Named)
    return f"_c.{spellings.type(type.key, release)}"


class Cython:
    """`locals` gathers the C variables that the steps need, with their types."""

    def __init__(self, slot: int, contract: Contract, struct_types: dict[int, str], locals: dict[str, str]) -> None:
        self.slot = slot
        self.plain = contract.plain
        self.struct_types = struct_types
        self.locals = locals
        self.call = f"_call({slot})"

    def convert(self, index: int, method: str, *arguments: str) -> str:
        if method != "result":
            self.locals[f"_h{index}"] = "_Block_"
        padding = ["None"] * (_ARITY[method] - len(arguments))
        return f"_{method}_of({self.slot}, {index}, {', '.join([*arguments, *padding])})"

    def lend(self, index: int, name: str, *arguments: str) -> str:
        return f"None if _is_address({name}) else {self.convert(index, 'lend', name, *arguments)}"

    def pass_lent(self, index: int, name: str, abi_type: AbiType) -> Passed:
        pointer = f"_data_of(_h{index}, {name})"
        return self._local(index, c_type(abi_type), pointer if abi_type == kinds.POINTER else f"<uintptr_t>{pointer}")

    def index(self, value: str) -> str:
        return f"_index({value})"

    def member(self, index: int, number: str) -> str:
        return f"_member_of({self.slot}, {index}, {number})"

    def number(self, name: str, abi_type: AbiType) -> str:
        return f"<object>{name}" if is_c_typed(abi_type) else self.index(name)

    def handle(self, name: str, parameter: Parameter) -> str:
        return f"<object><uintptr_t>{self._handle(name, parameter)}"

    def _handle(self, name: str, parameter: Parameter) -> str:
        if isinstance(parameter.kind, kinds.RawAddress):
            return f"<void*>{name}"
        is_stream = isinstance(parameter.kind, kinds.Handle) and parameter.kind.is_stream
        return f"_handle({name}, {is_stream})"

    def as_object(self, struct: str) -> str:
        return f"(<object>{struct})"

    def address(self, held: str) -> str:
        return f"<object><uintptr_t>{held}.data"

    def has_objects(self, held: str) -> str:
        return f"{held}.keeps"

    def next_capacity(self, status: str, capacity: str, wanted: str) -> str:
        return f"_next_room({self.slot}, {status}, {capacity}, {wanted}, _round)"

    def failure(self) -> str:
        return f"_fail({self.slot}, _result)"

    def _converted(self, value: str, abi_type: AbiType) -> str:
        match abi_type.scalar:
            case "enum" if not self.plain:
                return f"_enum({value})"
            case "float":
                return f"_float({value})"
            case "_Bool":
                return f"_boolean({value})"
            case "pointer" | "string":
                return f"<{c_type(abi_type)}>_handle({value}, False)"
        return value

    def _local(self, index: int, type: str, value: str) -> Passed:
        self.locals[f"_v{index}"] = type
        return Passed(f"_v{index}", (Step(f"_v{index}", value),))

    def pass_value(self, index: int, value: str, abi_type: AbiType, is_parameter: bool) -> Passed:
        if not is_parameter:
            return self._local(index, c_type(abi_type), f"<object>{value}")  # by way of Python, which checks the range
        needs_no_check = abi_type.scalar not in ("enum", "float") or (abi_type.scalar == "enum" and self.plain)
        if is_c_typed(abi_type) and needs_no_check:
            return Passed(value)
        return self._local(index, c_type(abi_type), self._converted(value, abi_type))

    def pass_handle(self, index: int, name: str, parameter: Parameter) -> Passed:
        pointer = self._handle(name, parameter)
        return Passed(pointer) if isinstance(parameter.kind, kinds.RawAddress) else self._local(index, "void*", pointer)

    def pass_held(self, held: str, abi_type: AbiType) -> str:
        return f"{held}.data" if abi_type == kinds.POINTER else f"<{c_type(abi_type)}><uintptr_t>{held}.data"

    def pass_struct(self, struct: str) -> str:
        return f"{struct}.data"

    def pass_by_value(self, index: int, struct: str, parameter: Parameter) -> Passed:
        type = self.struct_types[index]
        return self._local(index, type, f"(<{type}*>{struct}.data)[0]")

    def pass_out_parameter(self, index: int, abi_type: AbiType, initial: str, is_optional: bool) -> Passed:
        is_pointer = abi_type.scalar in ("pointer", "string")
        value = "NULL" if is_pointer else "0"
        if initial:
            value = self._converted(f"{initial} or 0" if is_optional else f"<object>{initial}", abi_type)
        steps = self._local(index, c_type(abi_type), value).steps
        if not is_optional:
            return Passed(f"&_v{index}", steps)
        self.locals[f"_q{index}"] = "void*"
        return Passed(f"_q{index}", (*steps, Step(f"_q{index}", f"NULL if {initial} is None else <void*>&_v{index}")))

    def read_out_parameter(self, index: int, abi_type: AbiType) -> str:
        return self._as_python(f"_v{index}", abi_type)

    def read_result(self, abi_type: AbiType) -> str:
        return self._as_python("_result", abi_type)

    def _as_python(self, local: str, abi_type: AbiType) -> str:
        match abi_type.scalar:
            case "string":
                return f"_string({local})"
            case "pointer":
                return f"<intptr_t>{local}" if self.plain else f"<uintptr_t>{local}"
            case "_Bool":
                return f"<bint>{local}"
        return local

    def read_field(self, struct: str, c_name: str) -> str:
        self.locals["_result"] = "long long"
        return f"{struct}.{c_name}{'_' if c_name in RESERVED else ''}"

    def returned_struct(self, index: int, parameter: Parameter) -> tuple[tuple[Step, ...], str]:
        made = Step(f"_h{index}", self.convert(index, "make", "None"))
        return (made, Step(f"(<{self.struct_types[index]}*>_h{index}.data)[0]", "_result")), f"_h{index}"
