"""The entry of a function or a variable, with all its versions."""

from collections.abc import Iterable, Iterator

from gpu_bindgen import ir
from gpu_bindgen.backends.python.body import returned
from gpu_bindgen.backends.python.functions import Function
from gpu_bindgen.backends.python.signatures import accessor_of, attributes_by_hint, readable, result_names
from gpu_bindgen.backends.reference.entries import WIDTH, Context, Entry, Table, spellings, table
from gpu_bindgen.backends.reference.topics import Topic
from gpu_bindgen.backends.shared.c_prototypes import needed_defines
from gpu_bindgen.backends.shared.markdown import block, code
from gpu_bindgen.model.api import releases_of
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.pythonic.classes import classes


def entry(context: Context, topic: Topic) -> Entry:
    api = context.api
    declared = [(link_name, variant) for link_name in topic.symbols for variant in api.symbols[link_name]]
    meanings = [variant for name in topic.names for variant in api.names[name]]
    releases = {*releases_of(tuple(variant for _, variant in declared)), *releases_of(tuple(meanings))}
    made = context.entry(topic, releases, topic.symbols)
    made.facts = [*_meanings(context, topic), *_conditions(context, topic)]
    context.declare(made, declared, topic)

    callers = {each.wrapper.name: each for symbol in topic.symbols for each in context.callers.get(symbol, ())}
    functions = [callers[name] for name in sorted(callers)]
    made.python = [_in_python(context, function) for function in functions]
    variables = [name for symbol in topic.symbols for name in context.pythonic.of_value(symbol)]
    made.tables = [each for function in functions for each in _attributes(context, function)]
    made.tables += spellings(
        [
            *map(context.in_python, [*sorted(callers), *variables]),
            *context.outputs.pythonic_omissions(topic.symbols),
            *(spelling for name in topic.names for spelling in context.outputs.of_value(name)),
        ]
    )
    return made


def _meanings(context: Context, topic: Topic) -> Iterator[str]:
    """Yield a sentence for each C name that a macro or an inline function makes stand for another symbol."""
    for name in topic.names:
        meanings = context.api.names[name]
        if any(meaning.value != name for meaning in meanings):
            meant = [
                f"{code(each.value) if each.value in topic.symbols else context.contents.link(each.value)}"
                + (f" in {context.span(each.releases)}" if len(meanings) > 1 else "")
                for each in meanings
            ]
            yield f"In C, {code(name)} means {'; '.join(meant)}."


def _conditions(context: Context, topic: Topic) -> Iterator[str]:
    """Yield sentences that say which symbols are deprecated, and which the header declares only on request."""
    api = context.api
    hidden: dict[str, list[str]] = {}
    for link_name in topic.symbols:
        releases = releases_of(api.symbols[link_name])
        symbols = ((release, api.units[release].symbols[link_name]) for release in releases)
        if deprecated := [r for r, each in symbols if isinstance(each, ir.Function) and each.deprecated is not None]:
            yield f"{code(link_name)} is deprecated in {context.span(deprecated)}."
        for flags in needed_defines(api, link_name):
            if flags.value:
                when = "" if flags.releases == releases else f" (in {context.span(flags.releases)})"
                hidden.setdefault(flags.value, []).append(code(link_name) + when)
    yield from (f"The header needs {code(flags)} to declare {', '.join(names)}." for flags, names in hidden.items())


def _in_python(context: Context, function: Function) -> tuple[str, str]:
    """Return a Pythonic function's signature, and a paragraph on what it passes and gets."""
    wrapper, site = function.wrapper, function.newest
    calls = (f"{code(symbol)} in {context.span(releases)}" for symbol, releases in wrapper.symbols.items())
    sentences = [f"Calls {', or else '.join(calls)}."]
    parameters = list(zip(wrapper.parameters, site.contract.parameters, strict=True))
    roles = {
        "Supplies {} itself.": [each.name for _, each in parameters if _is_supplied(each.kind)],
        "May write to {}.": [name for name, each in parameters if _is_written(each.kind)],
        "The library keeps {} after the call.": [name for name, each in parameters if each.kept],
        "Destroys {}.": [name for name, each in parameters if each.destroys],
    }
    sentences += [sentence.format(_listed(names)) for sentence, names in roles.items() if names]
    if results := result_names(site):
        outputs = [code(each.name) for each in returned(site)]
        own = "whether the call succeeded" if site.contract.raises else "C's result"
        sentences.append(f"Returns {', '.join([own] * (len(results) - len(outputs)) + outputs)}.")
    if site.contract.raises:
        sentences.append(f"Raises {code(context.python_model.derive(classes).errors[0])} if it fails.")
    signature = function.signature.readable(f"{context.api.spec.name}.{wrapper.name}", WIDTH)
    return block(signature, "python"), " ".join(sentences)


def _is_supplied(kind: kinds.Kind) -> bool:
    return not kind.is_taken and not kind.is_returned


def _is_written(kind: kinds.Kind) -> bool:
    if isinstance(kind, kinds.ArrayIn):
        return kind.updated
    return isinstance(kind, kinds.Address | kinds.StructValue) and kind.writes


def _attributes(context: Context, function: Function) -> list[Table]:
    """Return a table of the type that each attribute has, if the function is a typed accessor."""
    accessor = accessor_of(function.newest.contract)
    by_hint = attributes_by_hint(context.python_model, function.wrapper, accessor) if accessor else {}
    rows = [
        {"Value": code(readable(hint)), "Attributes": _listed(member.partition(".")[2] for member in members)}
        for hint, members in by_hint.items()
    ]
    return table(rows, f"In {code(function.wrapper.name)}, the attribute decides the value's type:")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(code, names))
