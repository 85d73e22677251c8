"""`<lib>`: the Pythonic layer as `cpdef` functions, which call C through a table of addresses."""

from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.backends.cython.dialect import Cython, c_type, is_c_typed, struct_type
from gpu_bindgen.backends.cython.names import Spellings
from gpu_bindgen.backends.python.functions import Branch, Function, Taken
from gpu_bindgen.ir.targets import FLOATS, TARGETS
from gpu_bindgen.model.categories import category
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.kinds import Contract, Parameter
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic import names


class Param(NamedTuple):
    declared: str  # with its type
    name: str
    default: str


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

    @property
    def is_python_only(self) -> bool:
        """Cython's Python wrapper of a `cpdef` would call the parameter that has the function's own name."""
        return any(param.name == self.name for param in self.params)


def aliases(model: Model, taken: set[str]) -> dict[str, str]:
    """Short `ctypedef` names, with the types they stand for: `Handle` for a pointer, `_Status` for an enum."""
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
    unavailable = {*taken, *types.values()}
    return {alias: type for alias, type in types.items() if alias not in unavailable and type not in taken}


def cpdef(function: Function, slot: int, model: Model, spellings: Spellings) -> Cpdef:
    """`spellings` are those of the `cy<lib>` beside it."""
    contract = function.contract
    release = function.wrapper.newest.releases[-1]
    everything = [*contract.parameters, *filter(None, [contract.result])]
    struct_types = {
        index: struct_type(parameter, spellings, release)
        for index, parameter in enumerate(everything)
        if isinstance(parameter.kind, kinds.StructValue)
    }
    types = [struct_types.get(index) or _passed_as(parameter.kind) for index, parameter in enumerate(everything)]
    locals: dict[str, str] = {}
    branches = function.branches(model, lambda choice: Cython(slot, choice.contract, struct_types, locals))
    returns, exception_value = _c_result(contract)
    return Cpdef(
        function.wrapper.name,
        slot,
        returns,
        [Param(_declared(taken, contract.plain), taken.name, taken.default) for taken in function.taken],
        exception_value,
        function.doc,
        locals,
        result_type=types[-1] if contract.result else "void",
        argument_types=types[: len(contract.parameters)],
        branches=branches,
    )


def _passed_as(kind: kinds.Kind) -> str:
    match kind:
        case kinds.Value(abi_type) | kinds.Address(_, abi_type) | kinds.Length(abi_type, by_pointer=False):
            return c_type(abi_type)
    return "void*"


def _declared(taken: Taken, plain: bool) -> str:
    match taken.parameter.kind:
        case kinds.RawAddress():
            return f"intptr_t {taken.name}"
        case kinds.Value(abi_type) | kinds.OutParameter(abi_type, optional=False) if is_c_typed(abi_type):
            wider = {"enum": "int" if plain else "long long", "float": "double"}  # their helpers check the range
            return f"{wider.get(abi_type.scalar, c_type(abi_type))} {taken.name}"
    is_safe_bare = plain and "_" in taken.name  # nvmath-python's are bare, but Cython would take `set` for a type
    return taken.name if is_safe_bare else f"object {taken.name}"


def _c_result(contract: Contract) -> tuple[str, str]:
    """Only a single C number is typed as one, so that C callers pay for no Python object. With its error value."""
    results: list[Parameter] = [contract.result] if contract.result and not contract.raises else []
    results += [parameter for parameter in contract.parameters if kinds.is_returned(parameter.kind)]
    if len(results) != 1 or contract.answer:
        return "", ""
    match results[0].kind:
        case kinds.Value(abi_type) | kinds.OutParameter(abi_type, optional=False) if (
            contract.plain or not abi_type.is_enum
        ):
            return _typed_result(abi_type, results[0].type, contract.plain)
    return "", ""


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
