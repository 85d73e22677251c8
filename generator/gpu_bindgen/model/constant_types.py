"""Chooses a type that can hold a constant's value on each target."""

from gpu_bindgen.ir import Constant, Scalar, Type
from gpu_bindgen.ir.targets import Target

_NARROWEST_FIRST = ("int32_t", "uint32_t", "int64_t", "uint64_t")


def type_on(constant: Constant, target: Target) -> Type:
    """Return the constant's type if that holds its value on `target`, and else the narrowest type that does.

    Where the C type depends on the target, the IR records the first target's, which may not hold another target's
    value. For example, an enumerator of 0xFFFFFFFF is unsigned on Linux, and -1 on Windows.
    """
    if not isinstance(constant.value, tuple) or not isinstance(constant.type, Scalar):
        return constant.type
    number = target.pick(constant.value)
    candidates = (constant.type.name, *_NARROWEST_FIRST)
    return Scalar(next(name for name in candidates if target.wrap(number, name) == number))
