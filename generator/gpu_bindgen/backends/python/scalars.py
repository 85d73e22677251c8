"""The names of the converters for numbers and handles in `runtime/python/calls/arguments.py`."""

from functools import cache

from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.contracts.kinds import AbiType

_BY_NAME = {  # other integers are named by their size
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
def converter(abi_type: AbiType, plain: bool = False) -> str:
    """Return the name of a type's converter. Under nvmath-python's `plain` signatures, an enum is a signed int."""
    scalar = "int" if plain and abi_type.scalar == "enum" else abi_type.scalar
    if scalar in _BY_NAME:
        return _BY_NAME[scalar]
    bits = 8 * TARGETS[0].size(scalar)
    return f"int{bits}" if TARGETS[0].signed(scalar) else f"uint{bits}"
