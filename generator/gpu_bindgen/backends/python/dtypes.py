"""The tables behind nvmath-python's `get_*_dtype` functions, which give an attribute's NumPy type."""

from gpu_bindgen import ir
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.model.api import Variants, merge
from gpu_bindgen.model.categories import find_enum
from gpu_bindgen.model.contracts.attributes import Attribute
from gpu_bindgen.model.resolve import Model

_BY_NAME = {"float": "float32", "double": "float64", "_Bool": "bool_", "long double": "longdouble"}


def dtypes(model: Model) -> dict[str, Variants[dict[int, str]]]:
    """Return, by function, the NumPy type's name for each value of its enum. Get it with `model.derive(dtypes)`."""
    return merge({release: _functions(model, release) for release in model.api.releases})


def _functions(model: Model, release: Release) -> dict[str, dict[int, str]]:
    unit = model.api.units[release]
    functions = {}
    for name, facts in model.type_facts(release).items():
        if "dtype_function" in facts and (enum := find_enum(name, unit)):
            functions[facts["dtype_function"]] = _of_members(enum, model, release)
    return functions


def _of_members(enum: str, model: Model, release: Release) -> dict[int, str]:
    unit = model.whole.api.units[release]
    table = {}
    for name, attribute in model.contracts(release).attributes.items():
        constant = unit.constants[name]
        if constant.enum != enum or not isinstance(attribute, Attribute) or not isinstance(constant.value, int):
            continue
        if dtype := _dtype(ir.Scalar(attribute.storage) if attribute.storage else attribute.type, unit):
            table[constant.value] = dtype
    return table


def _dtype(type: ir.Type, unit: ir.Unit) -> str:
    """Return the name of a type's NumPy type: for an array that of its items, and for a struct none."""
    match unit.definition(type) or unit.canonical(type):
        case ir.Array(of):
            return _dtype(of, unit)
        case ir.Pointer():
            return "intp"
        case ir.Enum(base):
            return f"int{8 * TARGETS[0].size(base[0])}"
        case ir.Scalar(name):
            return _BY_NAME.get(name) or f"{'' if TARGETS[0].signed(name) else 'u'}int{8 * TARGETS[0].size(name)}"
    return ""
