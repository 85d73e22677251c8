"""What both layers know of a Pythonic function: its signature, its docstring, and the variants of its body."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from gpu_bindgen import ir
from gpu_bindgen.backends.python.body import Body, body
from gpu_bindgen.backends.python.call_context import CallContext, has_fillable
from gpu_bindgen.backends.python.converters import Converter, converters, is_fixed_array
from gpu_bindgen.backends.python.dialect import Dialect
from gpu_bindgen.backends.python.source import escaped
from gpu_bindgen.backends.shared.lines import fill
from gpu_bindgen.ir.c_syntax import c_declaration
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.kinds import Contract, Parameter
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.plan import Choice, Wrapper


class Taken(NamedTuple):
    """A parameter that the caller passes."""

    name: str
    parameter: Parameter
    default: str  # empty if it has none


class Branch(NamedTuple):
    variants: tuple[int, ...]
    body: Body
    releases_gil: bool


@dataclass(frozen=True)
class Function:
    wrapper: Wrapper
    contract: Contract  # the newest release's
    taken: list[Taken]
    doc: str  # escaped
    variants: tuple[int, ...]  # of each choice: choices with one number make the same checks
    converters: tuple[dict[int, Converter], ...]  # of each choice

    @property
    def converts(self) -> bool:
        return any(self.converters)

    def branches(self, model: Model, dialect: Callable[[Choice], Dialect]) -> list[Branch]:
        """One for each body that its variants need."""
        bodies: dict[tuple[Body, bool], list[int]] = {}
        for variant, choice in dict(zip(self.variants, self.wrapper.choices, strict=True)).items():
            context = CallContext(model, choice.releases[-1], choice.contract, self.wrapper.parameters, dialect(choice))
            bodies.setdefault((body(context), choice.contract.blocking), []).append(variant)
        return [Branch(tuple(variants), steps, blocking) for (steps, blocking), variants in bodies.items()]


def function(wrapper: Wrapper, model: Model) -> Function:
    contract = wrapper.newest.contract
    units = model.api.units
    return Function(
        wrapper,
        contract,
        _taken(wrapper, contract),
        _doc(wrapper, model),
        _variants(wrapper, model),
        tuple(converters(wrapper, choice.contract, units[choice.releases[-1]]) for choice in wrapper.choices),
    )


def _taken(wrapper: Wrapper, contract: Contract) -> list[Taken]:
    taken = []
    for name, parameter in zip(wrapper.parameters, contract.parameters, strict=True):
        kind = parameter.kind
        if kinds.is_extra(kind):
            taken.append(Taken(name, parameter, "None"))
        elif isinstance(kind, kinds.Value) and kind.default is not None:
            taken.append(Taken(name, parameter, str(kind.default)))
        elif kinds.is_taken(kind):
            taken.append(Taken(name, parameter, ""))
    return sorted(taken, key=lambda given: kinds.is_extra(given.parameter.kind))


def _doc(wrapper: Wrapper, model: Model) -> str:
    api = model.api
    toolkit = api.spec.toolkit or api.spec.title
    symbols = wrapper.symbols
    newest = wrapper.newest
    paragraphs = [
        "\n".join(f"{symbol}: {toolkit} {api.span(sorted(releases))}" for symbol, releases in symbols.items()),
        _prototype(newest.symbol, api.units[newest.releases[-1]].symbols[newest.symbol]),
        next((api.docs[symbol] for symbol in symbols if api.docs.get(symbol)), ""),
    ]
    return escaped("\n\n".join(filter(None, paragraphs)))


def _prototype(symbol: str, declared: ir.Symbol) -> str:
    assert isinstance(declared, ir.Function)
    params = list(map(c_declaration, declared.type.params, declared.params)) or ["void"]
    before, _, after = c_declaration(declared.type.result, f"{symbol}(\0)").partition("\0")
    return fill(before, params, after, beside=4)


def _variants(wrapper: Wrapper, model: Model) -> tuple[int, ...]:
    if len(wrapper.choices) == 1:
        return (0,)
    numbers: dict[Hashable, int] = {}
    return tuple(numbers.setdefault(_checks(choice, model), len(numbers)) for choice in wrapper.choices)


def _checks(choice: Choice, model: Model) -> Hashable:
    """All that a body depends on and that comparing contracts leaves out. A kind's `repr` has every field."""
    contract = choice.contract
    parameters = tuple(
        (repr(p.kind), p.on_failure, p.kept, p.releases, p.refreshes, _struct_facts(p, choice, model))
        for p in contract.parameters
    )
    return parameters, contract.blocking, contract.log


def _struct_facts(parameter: Parameter, choice: Choice, model: Model) -> Hashable:
    if not isinstance(parameter.kind, kinds.StructIn | kinds.StructOut):
        return None
    release = choice.releases[-1]
    return is_fixed_array(parameter, model.api.units[release]), has_fillable(parameter, model, release)
