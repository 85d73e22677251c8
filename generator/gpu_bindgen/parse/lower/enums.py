"""Computes the values of an enum's members, and its underlying integer type, on each target."""

from collections.abc import Callable
from functools import lru_cache

from gpu_bindgen import ir
from gpu_bindgen.errors import Unbindable
from gpu_bindgen.ir.targets import TARGETS, Target, fixed_width, per_target
from gpu_bindgen.parse.lex.literals import Value
from gpu_bindgen.parse.lower.declared import Operand, Values
from gpu_bindgen.parse.syntax.outline import Enumerator

_BASES = ("int", "long")
_PACKED_BASES = ("signed char", "short", *_BASES)


def lower_enum(
    members: list[Enumerator],
    key: str,
    packed: bool,
    evaluate: Callable[[str], Values],
    operands: dict[str, Operand],
) -> ir.Enum:
    """Return the enum, adding each member to `operands` so that later members' expressions can refer to it."""
    previous = (Value(-1, ir.INT),) * len(TARGETS)
    for name, expression in members:
        values = evaluate(expression) if expression else tuple(Value(number + 1, type) for number, type in previous)
        if not all(isinstance(value.number, int) for value in values):
            raise Unbindable(f"{name} is not an integer")
        operands[name] = _member(values, key)
        previous = operands[name].values
    bases = []
    for target in TARGETS:
        numbers = [operands[member.name].values[target.index].number for member in members]
        bases.append(_base(numbers, packed, target))
    enum = ir.Enum(tuple(bases))
    for member in members:
        if operands[member.name].values[0].type != ir.INT:
            operands[member.name] = _with_type_of(enum, operands[member.name])
    return enum


@lru_cache(maxsize=8192)  # when an enum gains a member in a release, all its other members recur
def _member(given: Values, key: str) -> Operand:
    values = tuple(map(_narrowed, given, TARGETS))
    number = per_target(value.number for value in values)
    constant = ir.Constant(ir.Named(key), number, key) if key else ir.Constant(ir.INT, number)
    return Operand(constant, values)


def _with_type_of(enum: ir.Enum, member: Operand) -> Operand:
    """Give a member that does not fit an int its enum's type, as C does after the closing brace."""
    values = tuple(Value(value.number, ir.Scalar(base)) for value, base in zip(member.values, enum.base, strict=True))
    if member.constant.enum:
        return Operand(member.constant, values)
    return Operand(ir.Constant(ir.Scalar(fixed_width(enum.base[0])), member.constant.value), values)


def _narrowed(given: Value, target: Target) -> Value:
    """Make an enumerator an int if it fits in one. MSVC truncates it to an int even if it does not."""
    if -(1 << 31) <= given.number < 1 << 31:
        return Value(given.number, ir.INT)
    if target.microsoft:
        return Value(target.wrap(given.number, "int"), ir.INT)
    return given if given.type != ir.INT else Value(given.number, ir.Scalar("long long"))


def _base(numbers: list[int], packed: bool, target: Target) -> str:
    if target.microsoft:
        return "int"
    low = min(numbers, default=0)
    high = max(numbers, default=0)
    for signed in _PACKED_BASES if packed else _BASES:
        base = signed if low < 0 else f"unsigned {signed.removeprefix('signed ')}"
        if target.wrap(low, base) == low and target.wrap(high, base) == high:
            return base
    raise Unbindable("no integer type holds all of the enum's values")
