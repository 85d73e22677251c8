"""The steps of a Pythonic function in plain Python. `_a` is `templates/python/_arguments.py`."""

import keyword
from functools import cache

from gpu_bindgen.backends.python.dialect import Passed, Step
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.kinds import AbiType, Parameter

_BY_NAME = {  # other integers go by their size
    "enum": "enum",
    "pointer": "pointer",
    "string": "string",
    "_Bool": "boolean",
    "char": "char",
    "wchar_t": "wchar",
    "long": "long",
    "unsigned long": "ulong",
    "float": "single",
    "double": "double",
    "long double": "longdouble",
}


@cache
def _converter(scalar: str) -> str:
    if scalar in _BY_NAME:
        return _BY_NAME[scalar]
    bits = 8 * TARGETS[0].size(scalar)
    return f"int{bits}" if TARGETS[0].signed(scalar) else f"uint{bits}"


def _is_stream(parameter: Parameter) -> bool:
    return isinstance(parameter.kind, kinds.Handle) and parameter.kind.is_stream


class Ctypes:
    call = "_call"

    def __init__(self, plain: bool) -> None:
        self.plain = plain

    def convert(self, index: int, method: str, *arguments: str) -> str:
        return f"_p[{index}].{method}({', '.join(arguments)})"

    def lend(self, index: int, name: str, *arguments: str) -> str:
        return self.convert(index, "lend", name, *arguments)

    def pass_lent(self, index: int, name: str, abi_type: AbiType) -> Passed:
        return Passed(f"_h{index}")

    def index(self, value: str) -> str:
        return f"_a.index({value})"

    def member(self, index: int, number: str) -> str:
        return f"_p[{index}][{number}]"

    def number(self, name: str, abi_type: AbiType) -> str:
        return self.index(name)

    def handle(self, name: str, parameter: Parameter) -> str:
        if isinstance(parameter.kind, kinds.RawAddress):
            return self.index(name)
        return f"_a.handle({name}, {_is_stream(parameter)})"

    def as_object(self, struct: str) -> str:
        return struct

    def address(self, held: str) -> str:
        return f"{held}._address_"

    def has_objects(self, held: str) -> str:
        return f"{held}._keeps_"

    def next_capacity(self, status: str, capacity: str, wanted: str) -> str:
        return f"_call.next_room({status}, {capacity}, {wanted}, _round)"

    def failure(self) -> str:
        return "raise _call.error(_result)"

    def _converter(self, abi_type: AbiType) -> str:
        is_plain_int = self.plain and abi_type.scalar == "enum"
        return "_a.int32" if is_plain_int else f"_a.{_converter(abi_type.scalar)}"

    def pass_value(self, index: int, value: str, abi_type: AbiType, is_parameter: bool) -> Passed:
        return Passed(f"{self._converter(abi_type)}({value})")

    def pass_handle(self, index: int, name: str, parameter: Parameter) -> Passed:
        if isinstance(parameter.kind, kinds.RawAddress):
            return Passed(f"_a.raw({name})")
        convert = "_a.stream" if _is_stream(parameter) else "_a.pointer"
        step = Step(f"_v{index}", f"({name}.__class__ is int and _a.known({name})) or {convert}({name})")
        return Passed(f"_v{index}", (step,))

    def pass_held(self, held: str, abi_type: AbiType) -> str:
        return held

    def pass_struct(self, struct: str) -> str:
        return f"_a.byref({struct})"

    def pass_by_value(self, index: int, struct: str, parameter: Parameter) -> Passed:
        return Passed(f"_call.by_value({index}, {struct})")

    def pass_out_parameter(self, index: int, abi_type: AbiType, initial: str, is_optional: bool) -> Passed:
        contents = initial
        if abi_type.scalar in ("pointer", "string") and initial:
            contents = f"_a.handle({initial}, False)"
        elif initial not in ("", "_room"):
            contents = f"_a.checked({self._converter(abi_type)}, {initial})"
        storage = f"_a.{_converter(abi_type.scalar)}_cell({contents})"
        if is_optional:
            storage = f"None if {initial} is None else {storage}"
        return Passed(f"_v{index}", (Step(f"_v{index}", storage),))

    def read_out_parameter(self, index: int, abi_type: AbiType) -> str:
        return self._as_python(f"_v{index}[0]", abi_type)

    def read_result(self, abi_type: AbiType) -> str:
        return self._as_python("_result", abi_type)

    def _as_python(self, value: str, abi_type: AbiType) -> str:
        return f"_a.text({value})" if abi_type.scalar == "string" else value

    def read_field(self, struct: str, c_name: str) -> str:
        return f'getattr({struct}, "{c_name}")' if keyword.iskeyword(c_name) else f"{struct}.{c_name}"

    def returned_struct(self, index: int, parameter: Parameter) -> tuple[tuple[Step, ...], str]:
        return (), f"_call.returned({index}, _result)"
