"""Reports what each output calls a name, by asking the back end that writes that output."""

from collections.abc import Iterator

from gpu_bindgen.backends.plan import CName
from gpu_bindgen.backends.python.functions import taken
from gpu_bindgen.backends.python.package import package
from gpu_bindgen.backends.registry import BUILT_IN
from gpu_bindgen.ir import Named
from gpu_bindgen.model.api import releases_of
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.select import select
from gpu_bindgen.pythonic.classes import classes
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
    api = model.api
    module = api.spec.name
    names = model.derive(classes)
    types = {api.units[r].canonical(Named(key)) for key in subject.types for r in releases_of(api.types[key])}
    yield from (f"{module}.{name}" for name, variants in names.types.items() if Named(variants[-1].value) in types)
    yield from (f"{module}.{name}" for name, c_name in names.constants.items() if c_name == subject.name)
    for key, enum in names.members.items():
        yield from (f"{module}.{names.primary[key]}.{name}" for name, c_name in enum.items() if c_name == subject.name)
