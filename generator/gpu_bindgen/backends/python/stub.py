"""The `.pyi` file of a Pythonic module."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.backends.python.dtypes import dtypes
from gpu_bindgen.backends.python.functions import Function
from gpu_bindgen.backends.python.hints import Hints
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variants
from gpu_bindgen.model.categories import key_of
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.attributes import Attribute
from gpu_bindgen.model.contracts.fields import FieldContract, members_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes


class Field(NamedTuple):
    name: str
    read: str
    write: str


class Class(NamedTuple):
    name: str
    members: dict[str, str] | None  # of an enum: each one's value
    fields: list[Field]


class Signature(NamedTuple):
    params: list[str]
    returns: str


class Def(NamedTuple):
    name: str
    signatures: list[Signature]  # several are overloads
    doc: str


def view(model: Model, functions: list[Function]) -> dict[str, object]:
    stub = _Stub(model)
    spellings = stub.spellings
    own_names = {name: spellings.primary[variants[-1].value] for name, variants in spellings.types.items()}
    constants = model.api.constants
    return {
        "errors": spellings.errors,
        "status": stub.status(),
        "has_enums": bool(spellings.members),
        "has_library_error": "LibraryError" not in (*spellings.types, *spellings.errors),
        "declared": [stub.declare(name) for name, own_name in own_names.items() if name == own_name],
        "aliases": {name: own_name for name, own_name in own_names.items() if name != own_name},
        "constants": {name: _constant_hint(constants.get(c_name, ())) for name, c_name in spellings.constants.items()}
        | stub.variables(),
        "dtype_functions": list(model.derive(dtypes)),
        "defs": [stub.function(function) for function in functions],
    }


def _constant_hint(variants: Variants[ir.Constant]) -> str:
    names = {bytes: "str", float: "float"}
    hints = {names.get(type(variant.value.value), "int") for variant in variants}
    return " | ".join(sorted(hints)) or "int"  # an address has no variants here


class _Stub:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.api = model.api
        self.spellings = model.derive(classes)

    def hints(self, release: Release) -> Hints:
        return Hints(self.api.units[release], self.spellings, self.model.style(release).plain)

    def status(self) -> str:
        release = self.api.releases[-1]
        status = self.model.status(release)
        return self.hints(release).read(status.type) if status else "int"

    def variables(self) -> dict[str, str]:
        hints = {}
        for name, link_name in self.spellings.variables.items():
            newest = self.api.symbols[link_name][-1]
            hints[name] = self.hints(newest.releases[-1]).variable(newest.value.type)
        return hints

    def declare(self, name: str) -> Class:
        """With the members of every release, as the newest that has each says."""
        keys = list(dict.fromkeys(variant.value for variant in reversed(self.spellings.types[name])))
        if keys[0] in self.spellings.members:
            members = {m: c_name for key in keys for m, c_name in self.spellings.members.get(key, {}).items()}
            return Class(name, {member: self._value(c_name) for member, c_name in members.items()}, [])
        places: dict[str, tuple[str, Release, str, ir.Field]] = {}
        for key in keys:
            for segment in reversed(self.api.types[key]):
                release = segment.releases[-1]
                for c_name, field in members_of(ir.Named(key), self.api.units[release]).items():
                    places.setdefault(self.spellings.field(c_name, release), (key, release, c_name, field))
        return Class(name, None, [self._field(name, *place, siblings=places) for name, place in places.items()])

    def _value(self, c_name: str) -> str:
        first, *others = self.api.constants[c_name]
        return str(first.value.value) if not others and isinstance(first.value.value, int) else "..."

    def _field(
        self, name: str, key: str, release: Release, c_name: str, field: ir.Field, siblings: Collection[str]
    ) -> Field:
        contract = self.model.contracts(release).fields.get(key, {}).get(c_name, FieldContract())
        binary = self.model.binary_fields.get(key, ())
        is_binary = any(release in variant.releases and c_name in variant.value for variant in binary)
        return Field(name, *self.hints(release).inside(siblings).field(field, contract, is_binary))

    def function(self, function: Function) -> Def:
        doc = function.doc if self.api.docs else ""
        for parameter in function.contract.parameters:
            if isinstance(parameter.kind, kinds.AttributeIn | kinds.AttributeOut):
                return Def(function.wrapper.name, self._overloads(function, parameter.kind), doc)
        signatures = [self._signature(function)]
        if any(map(_is_optional_out_parameter, function.contract.parameters)):
            signatures.insert(0, self._signature(_without_none(function)))
        return Def(function.wrapper.name, signatures, doc)

    def _signature(self, function: Function, selector: int = -1, selected: str = "", value: str = "") -> Signature:
        """For a typed accessor, `selected` is the hint of its selector, and `value` that of its attribute."""
        contract = function.contract
        hints = self.hints(function.wrapper.newest.releases[-1])
        params = []
        for name, parameter, default in function.taken:
            if selected and parameter is contract.parameters[selector]:
                hint = selected
            else:
                hint = value if isinstance(parameter.kind, kinds.AttributeIn) else hints.parameter(parameter)
            params.append(f"{name}: {hint} = {default}" if default else f"{name}: {hint}")
        return Signature(params, _returns(contract, hints, value))

    def _overloads(self, function: Function, kind: kinds.AttributeIn | kinds.AttributeOut) -> list[Signature]:
        """One for each type. A setter has none for any other int, or no wrong value would ever be seen."""
        is_getter = isinstance(kind, kinds.AttributeOut)
        by_hint: dict[str, list[str]] = {}
        for member, hint in self._attribute_hints(function, kind.selector, is_getter).items():
            by_hint.setdefault(hint, []).append(member)
        overloads = [
            self._signature(function, kind.selector, f"_t.Literal[{', '.join(members)}]", hint)
            for hint, members in by_hint.items()
        ]
        if is_getter or not overloads:
            overloads.append(self._signature(function, value="_t.Any"))
        return overloads

    def _attribute_hints(self, function: Function, selector: int, is_getter: bool) -> dict[str, str]:
        """By `Enum.MEMBER`, as the newest release that has it says."""
        hints: dict[str, str] = {}
        calls = {release: choice.contract for choice in function.wrapper.choices for release in choice.releases}
        for release in sorted(calls, reverse=True):
            unit = self.api.units[release]
            enum = key_of(calls[release].parameters[selector].type, unit)
            attributes = self.model.contracts(release).attributes
            for name, c_name in self.spellings.members[enum].items():
                member = f"{self.spellings.primary[enum]}.{name}"
                if member not in hints and isinstance(attribute := attributes.get(c_name), Attribute):
                    hints[member] = self.hints(release).attribute(attribute, is_getter)
        return hints


def _is_optional_out_parameter(parameter: kinds.Parameter) -> bool:
    return isinstance(parameter.kind, kinds.OutParameter) and parameter.kind.optional


def _without_none(function: Function) -> Function:
    """An optional out-parameter comes back as None only if it was given so."""

    def required(parameter: kinds.Parameter) -> kinds.Parameter:
        if not isinstance(parameter.kind, kinds.OutParameter):
            return parameter
        return replace(parameter, kind=replace(parameter.kind, optional=False))

    contract = replace(function.contract, parameters=tuple(map(required, function.contract.parameters)))
    taken = [argument._replace(parameter=required(argument.parameter)) for argument in function.taken]
    return replace(function, contract=contract, taken=taken)


def _returns(contract: kinds.Contract, hints: Hints, attribute: str) -> str:
    results = []
    if contract.answer and contract.answer.gives == "false":
        results.append("bool")
    elif contract.result and not contract.raises:
        results.append(hints.result(contract.result))
    for parameter in contract.parameters:
        if kinds.is_returned(parameter.kind):
            results.append(attribute if isinstance(parameter.kind, kinds.AttributeOut) else hints.result(parameter))
    if not results:
        return "None"
    returns = results[0] if len(results) == 1 else f"tuple[{', '.join(results)}]"
    return f"{returns} | None" if contract.answer and contract.answer.gives == "none" else returns
