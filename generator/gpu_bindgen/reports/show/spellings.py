"""Reports what each output calls a name, by asking the back end that writes that output."""

from collections.abc import Iterator

from gpu_bindgen.backends.plan import CName
from gpu_bindgen.backends.python.body import taken
from gpu_bindgen.backends.python.package import package
from gpu_bindgen.backends.registry import BUILT_IN
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.select import select
from gpu_bindgen.pythonic.spellings import PythonicNames
from gpu_bindgen.reports.show.subject import Rows, Subject
from gpu_bindgen.specs.symbol_list import Wanted


def spellings(model: Model, subject: Subject) -> Rows:
    if not (subject.symbols or subject.types or subject.is_constant):
        return []
    api = model.api
    part = Model(select(api, [Wanted(name) for name in (subject.name, *subject.symbols)]), model)
    names = {subject.name, *subject.types, *(variant.value for variant in api.names.get(subject.name, ()))}
    c_name = CName(subject.name, bool(subject.symbols or subject.is_constant), tuple(subject.types))
    rows = []
    for backend in BUILT_IN.values():
        if backend.spell is None:
            continue
        left_out = backend.plan(part, {}).left_out
        reasons = [f"left out: {left_out[name]}" for name in sorted(names & left_out.keys())]
        rows += [(backend.name, text) for text in reasons or dict.fromkeys(backend.spell(model, c_name))]
    pythonic = dict.fromkeys([*_functions(part, subject), *_classes(model, subject)])
    return rows + [("pythonic", text) for text in pythonic]


def _functions(part: Model, subject: Subject) -> Iterator[str]:
    for function in part.derive(package).functions:
        wrapper = function.wrapper
        params = ", ".join(each.name for each in taken(function.newest))
        yield f"{part.api.spec.name}.{wrapper.name}({params}) calls {', else '.join(wrapper.symbols)}"
    for release in part.api.releases:
        left_out = part.contracts(release).left_out
        yield from (f"left out: {symbol}: {left_out[symbol]}" for symbol in subject.symbols if symbol in left_out)


def _classes(model: Model, subject: Subject) -> Iterator[str]:
    names = model.derive(PythonicNames)
    of_types = (each.value for key in subject.types for each in names.of_definition(names.definition_of(key)))
    return (f"{model.api.spec.name}.{name}" for name in (*of_types, *names.of_value(subject.name)))
