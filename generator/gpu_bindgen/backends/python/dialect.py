"""What Python and Cython spell differently in the body of a Pythonic function."""

from typing import NamedTuple, Protocol

from gpu_bindgen.model.contracts.kinds import AbiType, Parameter


class Step(NamedTuple):
    """A statement: `target = value`, or the value alone."""

    target: str
    value: str
    condition: str = ""


class Passed(NamedTuple):
    """An argument of the C call, and what must come before the call to have it."""

    argument: str
    steps: tuple[Step, ...] = ()


class Dialect(Protocol):
    """For one function. `index` is a C parameter's; every other argument is source text."""

    call: str
    """The runtime's `Call`."""

    def convert(self, index: int, method: str, *arguments: str) -> str:
        """A call of a method of the parameter's converter."""

    def lend(self, index: int, name: str, *arguments: str) -> str:
        """As the converter's `hold`, where nothing needs the result after the call."""

    def pass_lent(self, index: int, name: str, abi_type: AbiType) -> Passed: ...

    def index(self, value: str) -> str:
        """Any Python value as an int."""

    def member(self, index: int, number: str) -> str:
        """What the parameter's converter has for a number: an enum's member, or the size of an item."""

    def number(self, name: str, abi_type: AbiType) -> str:
        """A numeric parameter as a Python int, which cannot overflow."""

    def handle(self, name: str, parameter: Parameter) -> str:
        """A handle parameter as a Python int."""

    def as_object(self, struct: str) -> str:
        """So that its Pythonic fields can be read."""

    def address(self, held: str) -> str: ...

    def has_objects(self, held: str) -> str: ...

    def next_capacity(self, status: str, capacity: str, wanted: str) -> str: ...

    def failure(self) -> str:
        """The statement that raises the status, when there is no more to say."""

    def pass_value(self, index: int, value: str, abi_type: AbiType, is_parameter: bool) -> Passed: ...

    def pass_handle(self, index: int, name: str, parameter: Parameter) -> Passed: ...

    def pass_held(self, held: str, abi_type: AbiType) -> str: ...

    def pass_struct(self, struct: str) -> str: ...

    def pass_by_value(self, index: int, struct: str, parameter: Parameter) -> Passed: ...

    def pass_out_parameter(self, index: int, abi_type: AbiType, initial: str, is_optional: bool) -> Passed:
        """With no `initial` it holds zero. If that is None and the out-parameter is optional, the pointer is null."""

    def read_out_parameter(self, index: int, abi_type: AbiType) -> str: ...

    def read_result(self, abi_type: AbiType) -> str: ...

    def read_field(self, struct: str, c_name: str) -> str:
        """A number in a struct that C returned."""

    def returned_struct(self, index: int, parameter: Parameter) -> tuple[tuple[Step, ...], str]:
        """The steps after the call that make its result a struct, and that struct."""
