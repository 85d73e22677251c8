"""Which converter each parameter gets. `templates/python/_parameters.py` builds it."""

from gpu_bindgen import ir
from gpu_bindgen.backends.python.source import without_defaults
from gpu_bindgen.model.categories import category, pointee
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.extents import bare_index
from gpu_bindgen.model.contracts.kinds import Contract, Parameter
from gpu_bindgen.pythonic.plan import Wrapper

Converter = tuple[str, dict[str, object]]
"""A kind, and its facts."""


def converters(wrapper: Wrapper, contract: Contract, unit: ir.Unit) -> dict[int, Converter]:
    """By the index of a parameter. The result's follows the last."""
    chosen = {}
    for index, (parameter, name) in enumerate(zip(contract.parameters, wrapper.parameters, strict=True)):
        chosen[index] = _of_input(parameter, name, wrapper.typed_accessor) or _of_output(
            parameter, name, contract, unit
        )
    chosen |= dict.fromkeys(contract.item_types, ("item_sizes", {}))
    if contract.result and not contract.raises:
        chosen[len(contract.parameters)] = _of_result(contract.result.kind, contract)
    return {index: converter for index, converter in chosen.items() if converter}


def is_fixed_array(parameter: Parameter, unit: ir.Unit) -> bool:
    """Of a `StructOut`."""
    return category(pointee(parameter.type, unit), unit) == "array"


def _of_input(parameter: Parameter, name: str, typed_accessor: str) -> Converter | None:
    match kind := parameter.kind:
        case kinds.Address():
            return "memory", _memory_facts(kind, name, typed_accessor)
        case kinds.String(optional):
            return "string", without_defaults({"name": name, "optional": optional}, optional=True)
        case kinds.Callback(takes_text):
            lifetime = "once" if isinstance(parameter.kept, kinds.UntilRun) else None
            if isinstance(parameter.kept, kinds.Forever):
                lifetime = "forever"
            return "callback", without_defaults({"lifetime": lifetime, "takes_text": takes_text})
        case kinds.StructIn(accepts):
            return "struct", without_defaults({"name": name, "accepts": accepts}, accepts=())
        case kinds.StructValue():
            return "struct", {"name": name}
        case kinds.KernelArguments():
            return "arguments", {}
        case kinds.ArrayIn():
            return "array", _array_facts(kind, name)
        case kinds.AttributeIn(selector) | kinds.AttributeOut(selector):
            return "attribute", {"name": name, "selector": selector}
    return None


def _memory_facts(kind: kinds.Address, name: str, typed_accessor: str) -> dict[str, object]:
    facts = {
        "name": name,
        "memory": kind.memory,
        "writes": kind.writes,
        "pitched": kind.pitched,
        "terminated": kind.terminated,
        "any_layout": kind.size == 0,  # only its address is used
    }
    stated = without_defaults(facts, memory="any")
    return stated if kind.selector is None else stated | {"selector": kind.selector, "twin": typed_accessor}


def _array_facts(kind: kinds.ArrayIn, name: str) -> dict[str, object]:
    facts = {
        "name": name,
        "memory": kind.items.memory,
        "writes": kind.items.writes,
        "optional": kind.optional,
        "exact": kind.length is None or isinstance(kind.length, int) or bare_index(kind.length) is not None,
        "updated": kind.updated,
    }
    if kind.items.memory == "device" and not kind.items.writes:  # as any integer is
        del facts["memory"]
    return without_defaults(facts, memory="any", optional=True, exact=True)


def _of_output(parameter: Parameter, name: str, contract: Contract, unit: ir.Unit) -> Converter | None:
    match kind := parameter.kind:
        case kinds.OutParameter(abi_type) if abi_type.is_enum and not contract.plain:
            return "enum", {}
        case kinds.StructOut() if is_fixed_array(parameter, unit):
            return "array", {"name": name}
        case kinds.StructOut():
            return "struct", without_defaults({"name": name, "accepts": kind.accepts}, accepts=())
        case kinds.ArrayOut(unused=int(unused)):
            return "array", {"name": name, "unused": unused}
        case kinds.ArrayOut() | kinds.Listed():
            return "array", {"name": name}
        case kinds.Characters(is_text):
            return "characters", without_defaults({"is_text": is_text})
        case kinds.Borrowed():
            return ("characters", {}) if kind.is_bytes else ("borrowed", {"name": name})
    return None


def _of_result(kind: kinds.Kind, contract: Contract) -> Converter | None:
    if isinstance(kind, kinds.StructValue):
        return "struct", {"name": "the result"}
    return ("enum", {}) if isinstance(kind, kinds.Value) and kind.abi_type.is_enum and not contract.plain else None
