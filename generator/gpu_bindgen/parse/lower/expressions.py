"""Evaluates constant expressions as one target's C compiler does."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from pycparser import c_ast

from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir import CHAR, INT, Array, Definition, Enum, Named, Pointer, Record, Scalar, Type
from gpu_bindgen.ir.layout import extent, members
from gpu_bindgen.ir.targets import FLOATS, Target
from gpu_bindgen.parse.lex import literals
from gpu_bindgen.parse.lex.literals import Value
from gpu_bindgen.parse.lower.declared import Operand
from gpu_bindgen.parse.syntax.trees import NOT_CONSTANT, Node

_SIZE = Scalar("size_t")
_ZERO = Value(0, INT)
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
_SHIFTS = {"<<": operator.lshift, ">>": operator.rshift}
_COMPARISONS = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_BUILTINS = {
    f"__builtin_{name}{suffix}": Value(number, Scalar(scalar))
    for name, number in {"inf": math.inf, "huge_val": math.inf, "nan": math.nan}.items()
    for suffix, scalar in {"": "double", "f": "float", "l": "long double"}.items()
}


class Environment(Protocol):
    """Looks up the types and constants that an expression refers to."""

    def definition(self, key: str) -> Definition: ...
    def operand(self, name: str) -> Operand: ...
    def canonical(self, type: Type) -> Type: ...
    def type_name(self, node: Node) -> Type: ...


class _Lvalue(NamedTuple):
    address: int
    type: Type


class Evaluator:
    """Evaluates pycparser's expression nodes for one target.

    A method's `live` is false for an operand that C does not evaluate, of which only the type matters.
    """

    def __init__(self, environment: Environment, target: Target) -> None:
        self.environment = environment
        self.target = target

    def value(self, node: Node, live: bool = True) -> Value:
        match node:
            case c_ast.Constant():
                return self._literal(node)
            case c_ast.ID(name=name) if values := self.environment.operand(name).values:
                return values[self.target.index]
            case c_ast.Cast():
                operand = self.value(node.expr, live)
                return self.convert(operand if live else _ZERO, self.environment.type_name(node.to_type))
            case c_ast.UnaryOp():
                return self._unary(node, live)
            case c_ast.BinaryOp(op="&&" | "||"):
                return self._logical(node, live)
            case c_ast.BinaryOp():
                return self._binary(node, live)
            case c_ast.TernaryOp():
                return self._conditional(node, live)
            case c_ast.FuncCall():
                return self._call(node)
        raise Unbindable(NOT_CONSTANT)

    def scalar(self, type: Type) -> str:
        """Return the name of the arithmetic type that stores `type`. For a pointer it is `uintptr_t`."""
        match self.environment.canonical(type):
            case Scalar(name) if name not in ("void", "va_list"):
                return name
            case Pointer():
                return "uintptr_t"
            case Named(key):
                definition = self.environment.definition(key)
                if isinstance(definition, Enum):
                    return definition.base[self.target.index]
        raise Unbindable("it is not a number or a pointer")

    def convert(self, operand: Value, type: Type) -> Value:
        scalar = self.scalar(type)
        number = operand.number
        if scalar in FLOATS:
            return Value(literals.rounded(float(number), scalar), type)
        if isinstance(number, float) and scalar != "_Bool":
            if not math.isfinite(number) or self.target.wrap(int(number), scalar) != int(number):
                raise Unbindable(f"{number} does not fit in {scalar}")
            number = int(number)
        return Value(self.target.wrap(number, scalar), type)

    def _literal(self, node: Node) -> Value:
        text = node.value
        if text.endswith('"'):
            raise Unbindable(NOT_CONSTANT)
        if text.endswith("'"):
            return literals.character(text, self.target)
        if node.type in FLOATS:
            return literals.floating(text)
        return literals.integer(text, self.target)

    def _call(self, node: Node) -> Value:
        match node:
            case c_ast.FuncCall(name=c_ast.ID(name="offsetof"), args=c_ast.ExprList(exprs=[record, designator])):
                return Value(self._lvalue(designator, self.environment.type_name(record)).address, _SIZE)
            case c_ast.FuncCall(name=c_ast.ID(name=name)) if name in _BUILTINS:
                return _BUILTINS[name]
        raise Unbindable(NOT_CONSTANT)

    # Operators.

    def _promoted(self, operand: Value) -> str:
        if isinstance(self.environment.canonical(operand.type), Pointer):
            raise Unbindable("it does arithmetic on a pointer")
        scalar = self.scalar(operand.type)
        return "int" if self.target.size(scalar) < 4 else scalar

    def _common_type(self, left: Value, right: Value) -> Scalar:
        """Return the type that C's usual arithmetic conversions give two operands."""
        scalars = (self._promoted(left), self._promoted(right))
        floats = [scalar for scalar in scalars if scalar in FLOATS]
        return Scalar(max(floats, key=FLOATS.index) if floats else max(scalars, key=self._rank))

    def _rank(self, scalar: str) -> tuple[int, bool, int]:
        """Sort key for integer types: the wider wins, then the unsigned one, then `long long` over `long`."""
        return self.target.size(scalar), not self.target.signed(scalar), scalar.count("long")

    def _unary(self, node: Node, live: bool) -> Value:
        if node.op in ("sizeof", "_Alignof"):
            return self._measure(node)
        if node.op == "&":
            lvalue = self._lvalue(node.expr)
            return self.convert(Value(lvalue.address, _SIZE), Pointer(lvalue.type))
        if node.op == "-" and str(getattr(node.expr, "value", "")).rstrip("lL") == str(1 << 63):
            return Value(-(1 << 63), Scalar("long long"))  # gcc's reading; no standard type holds the literal
        operand = self.value(node.expr, live)
        if node.op == "!":
            return Value(int(not operand.number), INT)
        type = Scalar(self._promoted(operand))
        if node.op == "+":
            return self.convert(operand, type)
        if node.op == "-":
            return self.convert(Value(-operand.number, type), type)
        if node.op == "~" and isinstance(operand.number, int):
            return self.convert(Value(~operand.number, type), type)
        raise Unbindable(NOT_CONSTANT)

    def _logical(self, node: Node, live: bool) -> Value:
        left = bool(self.value(node.left, live).number)
        is_decided = left if node.op == "||" else not left
        right = bool(self.value(node.right, live and not is_decided).number)
        return Value(int(left if is_decided else right), INT)

    def _binary(self, node: Node, live: bool) -> Value:
        left = self.value(node.left, live)
        right = self.value(node.right, live)
        if node.op in _SHIFTS:
            type = Scalar(self._promoted(left))
        else:
            type = self._common_type(left, right)
            right = self.convert(right, type)
        left = self.convert(left, type)
        if node.op in _COMPARISONS:
            return Value(int(_COMPARISONS[node.op](left.number, right.number)), INT)
        number = self._calculate(node.op, left.number, right.number, type.name) if live else 0
        return self.convert(Value(number, type), type)

    def _calculate(self, op: str, left: Any, right: Any, scalar: str) -> Any:
        """Return the exact result of a binary operator, before it is wrapped to `scalar`."""
        if op in _ARITHMETIC:
            return _ARITHMETIC[op](left, right)
        if isinstance(left, float) or isinstance(right, float):
            if op != "/":
                raise Unbindable(f"{op} needs integers")
            return left / right if right else left * math.copysign(math.inf, right)
        if op in _BITWISE:
            return _BITWISE[op](left, right)
        if op in _SHIFTS:
            # `1L << 40` is fine where long has 64 bits; where it has 32, compilers disagree. This is gcc's way.
            width = 64 if "long" in scalar else 8 * self.target.size(scalar)
            if not 0 <= right < width:
                raise Unbindable(f"it shifts {scalar} by {right} bits")
            return _SHIFTS[op](left, right)
        quotient = _truncated_quotient(left, right)
        return quotient if op == "/" else left - quotient * right

    def _conditional(self, node: Node, live: bool) -> Value:
        condition = bool(self.value(node.cond, live).number)
        if_true = self.value(node.iftrue, live and condition)
        if_false = self.value(node.iffalse, live and not condition)
        return self.convert(if_true if condition else if_false, self._common_type(if_true, if_false))

    # Sizes and addresses.

    def _measure(self, node: Node) -> Value:
        if node.op == "_Alignof" and not isinstance(node.expr, c_ast.Typename):
            raise Unbindable("it takes the alignment of an expression")
        type = self._type_of(node.expr)
        canonical = self.environment.canonical(type)
        if isinstance(canonical, Array) and canonical.length is None:
            raise Unbindable("it takes the size of an array that has none")
        measured = extent(type, self.environment.definition, self.target)
        return Value(measured.size if node.op == "sizeof" else measured.align, _SIZE)

    def _type_of(self, node: Node) -> Type:
        """Return the type of `sizeof`'s operand."""
        match node:
            case c_ast.Typename():
                return self.environment.type_name(node)
            case c_ast.Constant(value=text) if (data := literals.string(text)) is not None:
                return Array(CHAR, len(data) + 1)
            case c_ast.StructRef() | c_ast.ArrayRef() | c_ast.UnaryOp(op="*"):
                return self._lvalue(node).type
        return self.value(node, live=False).type

    def _lvalue(self, node: Node, root: Type | None = None) -> _Lvalue:
        """Evaluate an lvalue such as `((T *)0)->a.b[1]`, or the designator of an `offsetof` within `root`."""
        match node:
            case c_ast.ID(name=name) if root:
                return self._member(_Lvalue(0, root), name)
            case c_ast.StructRef(type="."):
                return self._member(self._lvalue(node.name, root), node.field.name)
            case c_ast.StructRef():
                return self._member(self._pointee(node.name), node.field.name)
            case c_ast.UnaryOp(op="*"):
                return self._pointee(node.expr)
            case c_ast.ArrayRef():
                return self._item(self._lvalue(node.name, root), node.subscript)
        raise Unbindable(NOT_CONSTANT)

    def _pointee(self, node: Node) -> _Lvalue:
        address = self.value(node)
        pointer = self.environment.canonical(address.type)
        if not isinstance(pointer, Pointer):
            raise Unbindable(NOT_CONSTANT)
        return _Lvalue(address.number, pointer.to)

    def _item(self, base: _Lvalue, subscript: Node) -> _Lvalue:
        array = self.environment.canonical(base.type)
        if not isinstance(array, Array):
            raise Unbindable(NOT_CONSTANT)
        size = extent(array.of, self.environment.definition, self.target).size
        index = self.value(subscript).number
        if not isinstance(index, int):
            raise Unbindable(NOT_CONSTANT)
        return _Lvalue(base.address + size * index, array.of)

    def _member(self, base: _Lvalue, name: str) -> _Lvalue:
        type = self.environment.canonical(base.type)
        record = self.environment.definition(type.key) if isinstance(type, Named) else None
        if isinstance(record, Record) and not record.opaque:
            for member in members(record, self.environment.definition, self.target):
                if member.name == name and member.field.bits is None:
                    return _Lvalue(base.address + member.bit_offset // 8, member.field.type)
        raise Unbindable(f"there is no member {name}")


def _truncated_quotient(dividend: int, divisor: int) -> int:
    """Divide as C does, rounding towards zero. Python rounds down."""
    if divisor == 0:
        raise Unbindable("it divides by zero")
    magnitude = abs(dividend) // abs(divisor)
    return magnitude if (dividend < 0) == (divisor < 0) else -magnitude
