"""The view of `<lib>.pyx`: the Pythonic layer as `cpdef` functions, which call C through a table of addresses."""

from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.backends.cython.dialect import Cython, c_type, is_c_typed, struct_type
from gpu_bindgen.backends.cython.names import Spellings
from gpu_bindgen.backends.python.body import returned, taken
from gpu_bindgen.backends.python.emitters.base import CallSite, Input
from gpu_bindgen.backends.python.emitters.result import Result
from gpu_bindgen.backends.python.functions import Branch, Function
from gpu_bindgen.ir.targets import FLOATS, TARGETS
from gpu_bindgen.model.categories import category
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic import names


class Param(NamedTuple):
    declared: str  # with its type
    name: str
    default: str
    converter: str  # the Python function that words the error for a wrong argument


class Cpdef(NamedTuple):
    name: str
    slot: int
    returns: str  # empty for any object
    params: list[Param]
    exception_value: str
    doc: str
    locals: dict[str, str]
    result_type: str  # of the C function
    argument_types: list[str]
    branches: list[Branch]
    entry: str  # the macro that defines its entry point
    returns_handle: bool  # as a C integer

    @property
    def is_python_only(self) -> bool:
        """True if it must be a `def`: in a `cpdef`, Cython would call a parameter that has the function's own name."""
        return any(param.name == self.name for param in self.params)


def aliases(model: Model, in_use: set[str]) -> dict[str, str]:
    """Map short `ctypedef` names to the types that they stand for: `Handle` for a pointer, `_Status` for an enum."""
    api = model.api
    spellings = model.derive(Spellings)
    newest = {key: variants[-1].releases[-1] for key, variants in api.types.items()}
    facts = {release: model.type_facts(release) for release in api.releases}
    chosen = {key: facts[newest[key]].get(ir.bare_name(key), {}).get("ctypedef") for key in api.types}
    types: dict[str, str] = {}
    classes = set()
    for key in sorted(api.types, key=lambda key: (not chosen[key], key)):
        kind = category(ir.Named(key), api.units[newest[key]])
        short = names.type_name(key, model.style(newest[key]))
        if chosen[key] or (kind in ("enum", "pointer") and key.isidentifier() and short not in classes):
            alias = chosen[key] or (f"_{short}" if kind == "enum" else short)
            types.setdefault(alias, spellings.plain(spellings.identifiers[key]))
            classes.add(short)
    unavailable = {*in_use, *types.values()}
    return {alias: type for alias, type in types.items() if alias not in unavailable and type not in in_use}


def cpdef(function: Function, slot: int, spellings: Spellings) -> Cpdef:
    """`slot` is the function's number in its module, and `spellings` are those of the `cy<lib>` beside that."""
    site = function.newest
    contract = site.contract
    struct_types = {
        index: struct_type(parameter, spellings, site.release)
        for index, parameter in enumerate([*contract.parameters, contract.result])
        if parameter and isinstance(parameter.kind, kinds.StructValue)
    }
    result_type = struct_types.get(len(contract.parameters), "void")
    if contract.result and isinstance(contract.result.kind, kinds.Value):
        result_type = c_type(contract.result.kind.abi_type)
    locals: dict[str, str] = {}
    returns, exception_value = _c_result(site)
    branches = function.branches(lambda each: Cython(slot, each.contract.plain, bool(returns), struct_types, locals))
    results = [each.handle.key for each in returned(site)] + [result.key for result in filter(None, [Result.of(site)])]
    returns_handle = bool(returns) and any(results)
    params = [Param(_declared(each), each.name, each.default, each.scalar_converter) for each in taken(site)]
    return Cpdef(
        function.wrapper.name,
        slot,
        returns,
        params,
        exception_value,
        function.help,
        locals,
        result_type,
        argument_types=[struct_types.get(each.index) or c_type(each.abi_type) for each in site.emitters],
        branches=branches,
        entry=_entry_macro(function, returns_handle),
        returns_handle=returns_handle,
    )


def _entry_macro(function: Function, returns_handle: bool) -> str:
    """Return the macro of `entries.pxi` or `checks.pxi` that defines the function's entry point, if it needs one."""
    inputs = [each for site in function.sites for each in taken(site)]
    if not inputs:
        return "BINDGEN_RESULT_ONLY" if returns_handle else ""
    is_checked = returns_handle or any(each.handle.is_checked or each.scalar_converter == "plain" for each in inputs)
    return "BINDGEN_CHECKED" if is_checked else "BINDGEN_ENTRY"


def _declared(parameter: Input[kinds.Kind]) -> str:
    """Return a Python parameter's declaration, with a C type if it is always a number."""
    plain = parameter.site.contract.plain
    abi_type = parameter.declared_type
    if abi_type and is_c_typed(abi_type):
        wider = {"enum": "int" if plain else "long long", "float": "double"}  # their helpers check the range
        return f"{wider.get(abi_type.scalar, c_type(abi_type))} {parameter.name}"
    is_safe_bare = plain and "_" in parameter.name  # nvmath-python's are bare, but Cython would take `set` for a type
    return parameter.name if is_safe_bare else f"object {parameter.name}"


def _c_result(site: CallSite) -> tuple[str, str]:
    """Return the function's C result type and the value that signals an error; both are empty for an object.

    A single number gets a C type, so that callers in Cython pay for no Python object.
    """
    results = [(each.result_type, each.parameter.type) for each in returned(site)]
    if result := Result.of(site):
        results.append((None if result.is_member else result.abi_type, result.type))
    if len(results) != 1 or site.contract.answer:
        return "", ""
    abi_type, type = results[0]
    return _typed_result(abi_type, type, site.contract.plain) if abi_type else ("", "")


def _typed_result(abi_type: kinds.AbiType, type: ir.Type, plain: bool) -> tuple[str, str]:
    match abi_type.scalar:
        case "_Bool":
            return "", ""
        case "string":
            return "str", ""
        case "pointer":
            is_handle = isinstance(type, ir.Pointer) and isinstance(type.to, ir.Named)  # else NULL is a usual result
            return "intptr_t" if plain else "uintptr_t", "0" if is_handle else "-1"
    is_signed = abi_type.scalar in ("enum", *FLOATS) or TARGETS[0].signed(abi_type.scalar)
    return c_type(abi_type), "-1" if is_signed else "0"
