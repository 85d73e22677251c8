"""How a stub spells what goes into a call or a field, and what comes out."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gpu_bindgen import ir
from gpu_bindgen.ir.targets import FLOATS
from gpu_bindgen.model.categories import category, key_of, pointee
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.attributes import Attribute
from gpu_bindgen.model.contracts.fields import FieldContract
from gpu_bindgen.model.contracts.kinds import Parameter
from gpu_bindgen.pythonic.classes import Classes

_MEMORY = {"handle": "_h.Handle", "stream": "_h.Stream", "host": "_h.Host", "device": "_h.Device", "any": "_h.Address"}
_BYTES = ("char", "unsigned char", "uint8_t")


@dataclass(frozen=True)
class Hints:
    """For one release."""

    unit: ir.Unit
    classes: Classes
    plain: bool = False
    hidden: Collection[str] = ()  # inside a class, a field named `bytes` hides the builtin

    def inside(self, fields: Collection[str]) -> "Hints":
        return replace(self, hidden=fields)

    def builtin(self, name: str) -> str:
        return f"_h.builtins.{name}" if name in self.hidden else name

    def name(self, type: ir.Type) -> str:
        return self.classes.primary[key_of(type, self.unit)]

    def _is_string(self, pointer: ir.Pointer) -> bool:
        return pointer.const and category(pointer.to, self.unit) == "char"

    def _is_bytes(self, array: ir.Array) -> bool:
        item = self.unit.canonical(array.of)
        return isinstance(item, ir.Scalar) and item.name in _BYTES

    # Values of C types.

    def read(self, type: ir.Type, is_binary: bool = False) -> str:
        match resolved := self.unit.canonical(type):
            case ir.Named():
                return self.name(resolved)
            case ir.Array(of) if self.unit.canonical(of) == ir.CHAR and not is_binary:
                return self.builtin("str")
            case ir.Array(of):
                return self.builtin("bytes") if self._is_bytes(resolved) else self._tuple(self.read(of))
            case ir.Pointer():
                return self.builtin("str" if self._is_string(resolved) else "int")
            case ir.Scalar("void"):
                return "None"
            case ir.Scalar("_Bool"):
                return self.builtin("bool")
        return self.builtin("float" if isinstance(resolved, ir.Scalar) and resolved.name in FLOATS else "int")

    def variable(self, type: ir.Type) -> str:
        """One of unknown size reads as its address, unless it is text."""
        resolved = self.unit.canonical(type)
        if isinstance(resolved, ir.Array) and resolved.length is None:
            return "str" if self.unit.canonical(resolved.of) == ir.CHAR else "int"
        return "int" if category(type, self.unit) in ("opaque", "void") else self.read(type)

    def _tuple(self, item: str) -> str:
        return f"{self.builtin('tuple')}[{item}, ...]"

    def _list(self, item: str) -> str:
        return f"{self.builtin('list')}[{item}]"

    def write(self, type: ir.Type) -> str:
        match resolved := self.unit.canonical(type):
            case ir.Named():
                other = self.builtin("int") if category(type, self.unit) == "enum" else self._tuple("_t.Any")
                return f"{self.name(type)} | {other}"
            case ir.Array() if self._is_bytes(resolved):
                return f"{self.builtin('str')} | {self.builtin('bytes')}"
            case ir.Array(of):
                return f"_h.Sequence[{self.write(of)}]"
            case ir.Pointer():
                return self._pointer(resolved)
        return self.read(type)

    def _pointer(self, pointer: ir.Pointer, takes_text: bool = False) -> str:
        target = self.unit.canonical(pointer.to)
        if isinstance(target, ir.Signature):
            params = ", ".join(self._callback_argument(param, takes_text) for param in target.params)
            result = "object" if self.unit.canonical(target.result) == ir.VOID else self.write(target.result)
            return f"_h.Callable[[{params}], {result}] | _h.Handle"
        match category(target, self.unit):
            case "record":
                return f"{self.name(target)} | {self._list(self.name(target))} | _h.Handle"
            case "opaque":
                return "_h.Handle"
            case "void":
                return "_h.Address"
        return "_h.Text" if self._is_string(pointer) else f"_h.Address | {self._list('_t.Any')}"

    def _callback_argument(self, type: ir.Type, takes_text: bool) -> str:
        pointer = self.unit.canonical(type)
        is_text = takes_text and isinstance(pointer, ir.Pointer) and category(pointer.to, self.unit) == "char"
        return self.builtin("str") if is_text else self.read(type)

    # Fields.

    def field(self, field: ir.Field, contract: FieldContract, is_binary: bool) -> tuple[str, str]:
        """What it reads as, and what it takes."""
        if field.bits:
            return self.builtin("int"), self.builtin("int")
        read = self.read(field.type, is_binary)
        write = self.write(field.type)
        is_pointer = category(field.type, self.unit) == "pointer"
        if contract.rank == "arguments":
            write = f"_h.Arguments | {write}"
        elif contract.rank == "text":
            read = "_h.String"
        elif contract.rank == "utf16":
            write = f"{write} | {self.builtin('str')}"
        elif contract.memory in ("device", "stream"):
            write = _MEMORY[contract.memory]
        elif is_pointer and contract.length is not None:
            read = f"_h.Items[{self.read(pointee(field.type, self.unit))}]"
        return read, write

    # Parameters and results.

    def parameter(self, parameter: Parameter) -> str:
        match kind := parameter.kind:
            case kinds.RawAddress():
                return "int"
            case kinds.Handle(is_stream):
                return "_h.Stream" if is_stream else "_h.Handle"
            case kinds.Address(memory):
                takes_text = memory == "host" and not kind.writes
                return f"{_MEMORY[memory]} | str" if takes_text else _MEMORY[memory]
            case kinds.KernelArguments():
                return "_h.Arguments"
            case kinds.Callback(takes_text):
                pointer = self.unit.canonical(parameter.type)
                assert isinstance(pointer, ir.Pointer)
                return self._pointer(pointer, takes_text)
            case kinds.StructIn(accepts):
                return " | ".join([*self._names(accepts), self.write(parameter.type)])
            case kinds.Value() | kinds.String() | kinds.StructValue():
                return self.write(parameter.type)
        return self._pointed_to(kind, pointee(parameter.type, self.unit))

    def _names(self, keys: Collection[str]) -> list[str]:
        return [self.classes.primary[key] for key in keys]

    def _pointed_to(self, kind: kinds.Kind, item: ir.Type) -> str:
        match kind:
            case kinds.ArrayIn():
                address = "int | " if self.plain else ""
                return f"_h.Sequence[{self._item(kind, item)}] | _h.HostArray | {address}None"
            case kinds.StructOut():
                return " | ".join([self.read(item), *self._names(kind.accepts), "None"])
            case kinds.Count() | kinds.OutParameter(optional=True):
                return f"{self.write(item)} | None"
        return self.write(item)

    def _item(self, kind: kinds.ArrayIn, item: ir.Type) -> str:
        holds_device_pointers = kind.items.sizes is not None and category(item, self.unit) == "number"
        return "_h.Device" if holds_device_pointers else self.write(item)

    def result(self, parameter: Parameter) -> str:
        match kind := parameter.kind:
            case kinds.Characters(is_text):
                return "str" if is_text else "bytes"
            case kinds.Value(abi_type) | kinds.OutParameter(abi_type) if abi_type.is_enum and self.plain:
                return "int"
            case kinds.Value() | kinds.StructValue():
                return self.read(parameter.type)
        item = pointee(parameter.type, self.unit)
        match kind:
            case kinds.Borrowed():
                return "bytes" if kind.is_bytes else f"list[{self.read(pointee(item, self.unit))}]"
            case kinds.OutParameter(optional=True):
                return f"{self.read(item)} | None"
            case kinds.OutParameter() | kinds.StructOut():
                return self.read(item)
        return f"list[{self.read(item)}]"

    def attribute(self, attribute: Attribute, is_result: bool) -> str:
        type = attribute.type
        if isinstance(type, ir.Array) and type.length is None:
            return f"list[{self.read(type.of)}]" if is_result else f"_h.Sequence[{self.write(type.of)}]"
        if is_result:
            return self.read(type)
        return "_h.Device" if category(type, self.unit) == "pointer" else self.write(type)
