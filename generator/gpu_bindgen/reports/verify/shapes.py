"""Shapes: types without typedefs, as a machine sees them. C's types and every output's are compared as shapes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gpu_bindgen.ir.targets import FLOATS, SCALARS, Target


@dataclass(frozen=True, slots=True)
class Scalar:
    name: str  # `int32`, `uint8`, `float`, `void`, or what the output calls a type that C lacks
    either_sign: bool = False

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Pointer:
    to: "Shape"
    const: bool | None = None  # None where either will do, or the language cannot say
    may_be_untyped: bool = False  # the output is documented to have a plain address here

    def __str__(self) -> str:
        return f"{self.to} const *" if self.const else f"{self.to} *"


@dataclass(frozen=True, slots=True)
class Array:
    of: "Shape"
    length: int | None  # 0 if it is flexible; None if the output does not say

    def __str__(self) -> str:
        return f"{self.of}[{self.length or ''}]"


@dataclass(frozen=True, slots=True)
class Function:
    result: "Shape"
    params: tuple["Shape", ...]
    variadic: bool | None = None

    def __str__(self) -> str:
        params = [str(param) for param in self.params]
        if self.variadic:
            params.append("...")
        return f"{self.result} ({', '.join(params)})"


@dataclass(frozen=True, slots=True)
class Reference:
    """A reference to a struct or union. Records can refer to themselves, so they are kept in a table."""

    key: str
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class AbiProxy:
    """The proxy that ctypes passes in place of a record that it would put in the wrong registers."""

    size: int

    def __str__(self) -> str:
        return f"a record of {self.size} bytes"


Shape = Scalar | Pointer | Array | Function | Reference | AbiProxy
VOID = Scalar("void")
VA_LIST = Scalar("va_list")


@dataclass(frozen=True, slots=True)
class Member:
    offset: int  # in bits
    type: Shape | None  # None for a bit-field whose accessors tell only whether it is signed
    width: int | None = None  # of a bit-field
    signed: bool | None = None


@dataclass(frozen=True)
class Record:
    size: int
    align: int
    members: dict[str, Member]


def scalar(c_name: str, target: Target) -> Scalar:
    if c_name not in SCALARS or c_name in ("void", "va_list", "_Bool", *FLOATS):
        return Scalar(c_name)
    kind = "int" if target.signed(c_name) else "uint"
    return Scalar(f"{kind}{8 * target.size(c_name)}")


def pointee(shape: Shape) -> Shape:
    return shape.to if isinstance(shape, Pointer) else shape


def from_json(data: Mapping[str, Any], target: Target) -> Shape:
    """Convert a type from the JSON that the programs in `observers/` write."""
    match data["kind"]:
        case "pointer":
            return Pointer(from_json(data["to"], target), data.get("const"))
        case "array":
            return Array(from_json(data["of"], target), data["length"])
        case "function":
            params = tuple(from_json(param, target) for param in data["params"])
            return Function(from_json(data["result"], target), params, data.get("variadic"))
        case "record":
            return Reference(data["key"], data["name"])
        case "abi_proxy":
            return AbiProxy(data["size"])
    return scalar(data["name"], target)
