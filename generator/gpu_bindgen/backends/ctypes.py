"""The ctypes back end: tables for the C names, and the Pythonic layer as plain functions."""

from collections.abc import Mapping

from ..model.api import Api
from ..pythonic.plan import Wrapper
from ..pythonic.shape import Argument, Kind
from ..targets import TARGETS
from . import File, Plan
from .python.body import Body, accepts, documentation
from .python.package import package
from .python.source import docstring, indented, wrapped

OPTIONS: dict[str, str] = {}
_WIRES = {  # the converter in `_arguments.py`, and the ctypes class
    "enum": ("enum", "c_int"),
    "pointer": ("pointer", "c_size_t"),
    "string": ("pointer", "c_char_p"),
    "_Bool": ("boolean", "c_bool"),
    "long": ("long", "c_long"),
    "unsigned long": ("ulong", "c_ulong"),
    "float": ("single", "c_float"),
    "double": ("double", "c_double"),
    "long double": ("longdouble", "c_longdouble"),
}


def plan(api: Api, options: Mapping[str, str]) -> Plan:
    shared, name = package(api), api.spec.name
    view = {
        "tables": f"c_{name}",
        "functions": [_function(each, api) for each in shared.wrappers],
    }
    files = [
        File("python/tables.py.j2", f"c_{name}.py", shared.tables.view),
        File("python/pythonic.py.j2", f"{name}.py", view),
    ]
    return Plan([*shared.files, *files], shared.left_out | shared.tables.left_out)


def _wire(name: str) -> tuple[str, str]:
    if name not in _WIRES:
        sized = f"{'' if TARGETS[0].signed(name) else 'u'}int{8 * TARGETS[0].size(name)}"
        return sized, f"c_{sized}"
    return _WIRES[name]


def _function(wrapper: Wrapper, api: Api) -> list[str]:
    shape, body = wrapper.shape, Body(wrapper, api.overrides.style.signatures == "plain")
    cells = [f"_v{index} = {_cell(each, body)}" for index, each in enumerate(shape.arguments) if each.kind is Kind.CELL]
    passed = [_passed(index, each, body) for index, each in enumerate(shape.arguments)]
    call = wrapped(f"{'_result = ' * bool(shape.result)}_c.{wrapper.name}(", passed, ")", margin=8)
    if shape.result and shape.result.kind is Kind.RECORD:
        call.append("_a.memmove(_returned, _a.byref(_result), _a.sizeof(_result))")
    rest = body.finish(call, lambda index: f"_v{index}.value", f"raise {body.layer('error', '_result')}")
    params = [each.name + "=None" * each.optional for each in shape.parameters]
    statements = [*docstring(documentation(wrapper, api)), *body.setup(), *cells, *rest]
    return wrapped(f"def {wrapper.name}(", params, "):") + indented(statements)


def _converted(each: Argument, body: Body) -> str:
    converter = _wire(each.wire)[0]
    return f"_a.{'int32' if body.plain and converter == 'enum' else converter}({body.value(each)})"


def _cell(each: Argument, body: Body) -> str:
    ctype = f"_a.ctypes.{_wire(each.wire)[1]}"
    if not each.taken and each.source is None:
        return f"{ctype}()"
    return f"_a.cell({ctype}, {_converted(each, body)})"


def _passed(index: int, each: Argument, body: Body) -> str:
    match each.kind:
        case Kind.VALUE:
            return _converted(each, body)
        case Kind.ADDRESS if each.memory == "int":
            return f"_a.int64({each.name})"
        case Kind.ADDRESS:
            return f"_a.pointer({each.name}{f', {accepts(each)}' * bool(accepts(each))})"
        case Kind.CELL:
            return f"_a.byref(_v{index})"
        case Kind.RECORD:
            return body.layer("by_value", index, f"_h{index}")
    return body.held(index)
