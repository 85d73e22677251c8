"""The view of a Pythonic module's `.pyi` file."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.backends.python.dtypes import dtypes
from gpu_bindgen.backends.python.emitters import call_site
from gpu_bindgen.backends.python.emitters.base import CallSite
from gpu_bindgen.backends.python.functions import Function
from gpu_bindgen.backends.python.hints import Hints, typed_handle
from gpu_bindgen.backends.python.signatures import Accessor, Signature, accessor_of, attributes_by_hint, signature
from gpu_bindgen.backends.python.stored import stored_in, variable_kind
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variants
from gpu_bindgen.model.contracts import kinds, values
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.handles import handles


class Field(NamedTuple):
    name: str
    read: str
    write: str


class Class(NamedTuple):
    name: str
    members: dict[str, str] | None  # for an enum, the value of each member; None for a struct
    fields: list[Field]


class Def(NamedTuple):
    name: str
    signatures: list[Signature]  # several are overloads
    doc: str


def view(model: Model, functions: list[Function], helpers: list[str]) -> dict[str, object]:
    stub = _Stub(model)
    spellings = stub.spellings
    own_names = {name: spellings.primary[variants[-1].value] for name, variants in spellings.types.items()}
    constants = model.api.constants
    return {
        "errors": spellings.errors,
        "status": stub.status(),
        "helpers": helpers,
        "has_structs": bool(spellings.primary.keys() - spellings.members.keys()),
        "handles": {name: typed_handle(ir.bare_name(key)) for name, key in stub.handles.keys.items()},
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
        self.handles = model.derive(handles)

    def hints(self, release: Release) -> Hints:
        return Hints(self.api.units[release], self.spellings, self.handles)

    def status(self) -> str:
        release = self.api.releases[-1]
        status = self.model.status(release)
        return self.hints(release).read(values.kind_of(status.type, self.api.units[release])) if status else "int"

    def variables(self) -> dict[str, str]:
        hints = {}
        for name, link_name in self.spellings.variables.items():
            newest = stored_in(self.model, link_name)[-1]
            kind = variable_kind(newest.value, self.api.units[newest.releases[-1]])
            hints[name] = self.hints(newest.releases[-1]).read(kind) if kind else "int"
        return hints

    def declare(self, name: str) -> Class:
        """Return a class with the members of every release, each as the newest release that has it defines it."""
        keys = list(dict.fromkeys(variant.value for variant in reversed(self.spellings.types[name])))
        if keys[0] in self.spellings.members:
            members = {m: c_name for key in keys for m, c_name in self.spellings.members.get(key, {}).items()}
            return Class(name, {member: self._value(c_name) for member, c_name in members.items()}, [])
        newest: dict[str, tuple[Release, values.Field]] = {}
        for key in keys:
            for variant in sorted(self.model.fields.get(key, ()), key=lambda each: each.releases[-1], reverse=True):
                release = variant.releases[-1]
                for field in variant.value:
                    newest.setdefault(self.spellings.field(field.name, release), (release, field))
        return Class(name, None, [self._field(name, *place, siblings=newest) for name, place in newest.items()])

    def _value(self, c_name: str) -> str:
        first, *others = self.api.constants[c_name]
        return str(first.value.value) if not others and isinstance(first.value.value, int) else "..."

    def _field(self, name: str, release: Release, field: values.Field, siblings: Collection[str]) -> Field:
        hints = Hints(self.api.units[release], self.spellings, self.handles, hidden=siblings)
        return Field(name, hints.read_field(field), hints.write(field.kind))

    def function(self, function: Function) -> Def:
        doc = function.doc if self.api.docs else ""
        site = function.newest
        if accessor := accessor_of(site.contract):
            return Def(function.wrapper.name, self._overloads(function, accessor), doc)
        signatures = [function.signature]
        if any(map(_is_optional_out_parameter, site.contract.parameters)):
            signatures.insert(0, signature(_without_none(site)))
        return Def(function.wrapper.name, signatures, doc)

    def _overloads(self, function: Function, accessor: Accessor) -> list[Signature]:
        """Return an overload for each type. A setter gets no catch-all, so that type checkers reject wrong values."""
        overloads = [
            signature(function.newest, accessor.selector, f"_t.Literal[{', '.join(members)}]", hint)
            for hint, members in attributes_by_hint(self.model, function.wrapper, accessor).items()
        ]
        if isinstance(accessor, kinds.AttributeOut) or not overloads:
            overloads.append(function.signature)
        return overloads


def _is_optional_out_parameter(parameter: kinds.Parameter) -> bool:
    return isinstance(parameter.kind, kinds.OutParameter) and parameter.kind.optional


def _without_none(site: CallSite) -> CallSite:
    """Return the call with its optional out-parameters required: one comes back as None only if it was given so."""

    def required(parameter: kinds.Parameter) -> kinds.Parameter:
        if not isinstance(parameter.kind, kinds.OutParameter):
            return parameter
        return replace(parameter, kind=replace(parameter.kind, optional=False))

    contract = replace(site.contract, parameters=tuple(map(required, site.contract.parameters)))
    return call_site(site.model, site.release, site.wrapper, contract)
