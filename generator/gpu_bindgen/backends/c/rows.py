"""Builds the rows of the C table, using the header's own type names."""

from collections.abc import Container, Iterator, Mapping
from itertools import groupby
from typing import Literal, NamedTuple

from gpu_bindgen.backends.shared.c_types import needs_parentheses
from gpu_bindgen.errors import InputError, Unbindable, nearest
from gpu_bindgen.ir import STRING, Array, Function, Named, Pointer, Signature, Symbol, Type
from gpu_bindgen.ir.c_syntax import c_declaration
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Api, Variant, Variants, releases_of
from gpu_bindgen.model.proc_addresses import Request
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.substitutes import with_substitutes
from gpu_bindgen.specs.globs import Globs


class Row(NamedTuple):
    """One function, as the arguments of an X-macro."""

    form: Literal["PFN_DECL", "PFN_STR_DECL", "PFN_RET_DECL"]  # the macro's name after the prefix
    is_optional: bool
    name: str
    params: tuple[str, ...]  # the parameter types, after any arguments for the look-up function
    result: str | None = None  # None if `form` implies the result type


class Table(NamedTuple):
    rows: dict[Row, list[Release]]
    left_out: dict[str, str]


def table_rows(model: Model, optional: Container[str], requests: Mapping[str, Request] | None) -> Table:
    """Build the rows of every function. With `requests`, each also has the arguments for the look-up function."""
    speller = _Speller(model)
    table = Table({}, {})
    for name in sorted(model.symbols):
        for segment in _cut_where_copied(model.symbols[name], model):
            try:
                row = speller.row(name, segment, name in optional)
                if requests is not None:
                    row = _with_request(row, requests.get(name))
            except Unbindable as reason:
                table.left_out[name] = str(reason)
            else:
                table.rows.setdefault(row, []).extend(segment.releases)
    return table


def optional_symbols(api: Api, patterns: str | None) -> set[str]:
    """Return the link names that the `optional` patterns match, or by default those that the oldest release lacks."""
    if patterns is None:
        return {link_name for link_name, variants in api.symbols.items() if releases_of(variants)[0] != api.releases[0]}
    optional: set[str] = set()
    for pattern in patterns.replace(",", " ").split():
        names = list(Globs([pattern]).among(api.names))
        if not names:
            hint = nearest(pattern, api.names) or "give C names or globs, with commas between them"
            raise InputError(f"{pattern} in c.optional matches no function of {api.spec.name}", hint=hint)
        optional.update(meaning.value for name in names for meaning in api.names[name])
    return optional


def _with_request(row: Row, request: Request | None) -> Row:
    if request is None:
        raise Unbindable("the headers do not say which version gives it")
    asked = (f'"{request.name}"', str(request.version), str(int(request.is_per_thread)))
    return row._replace(params=(*asked, *row.params))


def _cut_where_copied(segments: Variants[Symbol], model: Model) -> Iterator[Variant[Symbol]]:
    """Split segments where the set of types that patches copied in changes, since the headers cannot name those."""
    units = model.whole.api.units
    for segment in segments:
        for _, releases in groupby(segment.releases, lambda release: units[release].copied_from):
            yield Variant(segment.value, tuple(releases))


class _Speller:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._spelled: dict[Type, str] = {}

    def row(self, name: str, segment: Variant[Symbol], is_optional: bool) -> Row:
        function = segment.value
        if not isinstance(function, Function):
            raise Unbindable("it is a variable, and the table holds functions")
        release = segment.releases[-1]
        signature = with_substitutes(function.type, self._model.whole.api.units[release])
        params = self._params(signature)
        if self._model.returns_status(function, release):
            return Row("PFN_DECL", is_optional, name, params)
        if signature.result == STRING:
            return Row("PFN_STR_DECL", is_optional, name, params)
        return Row("PFN_RET_DECL", is_optional, name, params, self._result(signature.result))

    def _params(self, signature: Signature) -> tuple[str, ...]:
        params = [self._type(param) for param in signature.params]
        if signature.variadic:
            params.append("...")
        return tuple(params) or ("void",)

    def _result(self, type: Type) -> str:
        """Spell a result type so that a function's name can follow it."""
        spelled = self._type(type)
        return f"__typeof__({spelled})" if needs_parentheses(type) else spelled

    def _type(self, type: Type) -> str:
        spelled = self._spelled.get(type)
        if spelled is None:
            if not _has_one_spelling(type):
                raise Unbindable("one of its types has no spelling that holds on every target")
            spelled = self._spelled[type] = c_declaration(type)
        return spelled


def _has_one_spelling(type: Type) -> bool:
    """True if `type` has no anonymous type, and no array whose length depends on the target."""
    match type:
        case Named(key):
            return "." not in key
        case Pointer(to):
            return _has_one_spelling(to)
        case Array(of, length):
            return not isinstance(length, tuple) and _has_one_spelling(of)
        case Signature(result, params):
            return all(map(_has_one_spelling, (result, *params)))
    return True
