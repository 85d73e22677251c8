"""What both layers know of a Pythonic function: its signature, its docstring, and the variants of its body."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gpu_bindgen.backends.python import keep_alive
from gpu_bindgen.backends.python.body import Body, body
from gpu_bindgen.backends.python.dialect import Dialect
from gpu_bindgen.backends.python.emitters import call_site
from gpu_bindgen.backends.python.emitters.base import CallSite
from gpu_bindgen.backends.python.emitters.result import Result
from gpu_bindgen.backends.python.rows import Row
from gpu_bindgen.backends.python.signatures import Signature, result_names, signature
from gpu_bindgen.backends.python.source import escaped
from gpu_bindgen.backends.shared.c_prototypes import declaration
from gpu_bindgen.backends.shared.lines import WIDTH
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.plan import Wrapper


class Converter(NamedTuple):
    position: int  # in `Call.converters`
    name: str  # for errors
    row: Row


class Branch(NamedTuple):
    """The body that a function runs for some of its variants."""

    variants: tuple[int, ...]
    body: Body
    releases_gil: bool


@dataclass(frozen=True)
class Function:
    wrapper: Wrapper
    signature: Signature  # in the newest release
    doc: str  # escaped; its symbols, their releases and its C prototype
    sites: list[CallSite]  # one for each of the wrapper's choices
    variants: tuple[int, ...]  # likewise: choices with the same number have the same body
    converters: list[tuple[Converter, ...]]  # likewise
    newest: CallSite

    @cached_property
    def help(self) -> str:
        """Its docstring at run time, escaped. Unlike the stub's, that must also give its types."""
        lines = [self.signature.readable(self.wrapper.name, WIDTH - len('    """'))]
        if len(results := result_names(self.newest)) > 1:
            lines.append(f"Returns ({', '.join(results)}).")
        return escaped("\n".join(lines)) + f"\n\n{self.doc}"

    def branches(self, dialect: Callable[[CallSite], Dialect]) -> list[Branch]:
        """Return one branch for each distinct body."""
        bodies: dict[tuple[Body, bool], list[int]] = {}
        for variant, site in dict(zip(self.variants, self.sites, strict=True)).items():
            bodies.setdefault((body(site, dialect(site)), site.contract.blocking), []).append(variant)
        return [Branch(tuple(variants), steps, blocking) for (steps, blocking), variants in bodies.items()]


def function(wrapper: Wrapper, model: Model) -> Function:
    sites = [call_site(model, choice.releases[-1], wrapper, choice.contract) for choice in wrapper.choices]
    newest = max(sites, key=lambda site: site.release)
    converters = list(map(_converters, sites))
    return Function(wrapper, signature(newest), _doc(wrapper, model), sites, _variants(sites), converters, newest)


def _converters(site: CallSite) -> tuple[Converter, ...]:
    converters = [Converter(each.index, each.name, row) for each in site.emitters if (row := each.converter())]
    if result := Result.of(site):
        converters += [Converter(index, "the result", row) for index, row in result.converters().items()]
    first = len(site.emitters) + 1
    return (*converters, *(Converter(first + index, *helper) for index, helper in enumerate(site.helpers)))


def called_parts(site: CallSite) -> tuple[str, ...]:
    """Return the parts of the runtime whose functions the body calls."""
    parts = {*keep_alive.parts(site.contract), *(part for each in site.emitters for part in each.parts())}
    parts |= {"memory.lifetimes"} if site.contract.uses else set()
    return tuple(sorted(parts | ({"signatures"} if site.contract.unloads else set())))


def _doc(wrapper: Wrapper, model: Model) -> str:
    api = model.api
    toolkit = api.spec.toolkit or api.spec.title
    symbols = wrapper.symbols
    newest = wrapper.newest
    paragraphs = [
        "\n".join(f"{symbol}: {toolkit} {api.span(sorted(releases))}" for symbol, releases in symbols.items()),
        declaration(newest.symbol, api.units[newest.releases[-1]].symbols[newest.symbol], WIDTH - 4),
        next((api.docs[symbol] for symbol in symbols if api.docs.get(symbol)), ""),
    ]
    return escaped("\n\n".join(filter(None, paragraphs)))


def _variants(sites: list[CallSite]) -> tuple[int, ...]:
    if len(sites) == 1:
        return (0,)
    numbers: dict[Hashable, int] = {}
    return tuple(numbers.setdefault(_body_key(site), len(numbers)) for site in sites)


def _body_key(site: CallSite) -> Hashable:
    """Return all that a body depends on. Comparing kinds ignores their checks, but a kind's `repr` has every field."""
    parameters = tuple(
        (
            type(each),
            repr(each.kind),
            each.parts(),
            each.may_hold_arrays,
            each.handle.key,
            p.on_failure,
            p.kept,
            p.destroys,
            p.remembers,
        )
        for each, p in zip(site.emitters, site.contract.parameters, strict=True)
    )
    contract = site.contract
    outcome = contract.also_succeeds, contract.returns_count, contract.unloads, contract.stream, contract.uses
    return parameters, contract.blocking, contract.log, contract.requirements, contract.effects, outcome
