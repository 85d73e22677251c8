"""The functions of a `compat` module. Each calls a Pythonic function, or with `raw` the C function itself."""

import keyword
from functools import reduce
from textwrap import indent

from gpu_bindgen import ir
from gpu_bindgen.backends.python.body import returned, taken
from gpu_bindgen.backends.python.compat import getters
from gpu_bindgen.backends.python.compat.classes import Classes
from gpu_bindgen.backends.python.compat.definitions import OURS, Definition
from gpu_bindgen.backends.python.emitters.base import Output
from gpu_bindgen.backends.python.functions import Function
from gpu_bindgen.backends.python.source import literal
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.specs.flavours import Code, Form, Module
from gpu_bindgen.specs.globs import Globs

_LISTS = (kinds.Listed, kinds.ArrayOut, kinds.ArrayIn)


def definitions(
    model: Model, functions: list[Function], module: Module, classes: Classes | None, is_compiled: bool
) -> list[Definition]:
    """Return a module's functions: those that it states, and one for each C name if it starts from those."""
    release = model.api.releases[-1]
    unit = model.api.units[release]
    by_symbol = {
        choice.symbol: function
        for function in sorted(functions, key=lambda each: -len(each.wrapper.name))  # a form has a longer name
        for choice in function.wrapper.choices
        if release in choice.releases
    }
    c_names = {*by_symbol, *(name for name, symbol in unit.names.items() if symbol in by_symbol)}
    rules = [(Globs(rule.functions), rule.form) for rule in module.rules]
    found = []
    for name in dict.fromkeys([*(sorted(c_names) if module.starts_from == "c" else ()), *module.functions]):
        forms = [*(form for globs, form in rules if globs.match(name)), module.functions.get(name, Form())]
        form = reduce(Form.updated, forms, Form())
        symbol = form.like or unit.names.get(name, name)
        if symbol in by_symbol:
            found.append(_Caller(symbol, by_symbol[symbol], form, module, classes).definition(name, is_compiled))
        elif not form.like and form.takes is not None:
            found.append(_definition(name, form, module, parameters=[], call=[], result="", needs=set()))
    return found


def _definition(
    name: str, form: Form, module: Module, parameters: list[str], call: list[str], result: str, needs: set[str]
) -> Definition:
    """Put a function together. `call` sets `value`, `result` converts that, and `needs` has the names in those."""
    parts = [code or Code() for code in (form.takes, form.before, form.after, form.returns)]
    _, before, after, returns = parts
    reads = needs.union(*(code.reads for code in parts))
    given = [] if form.takes else [each.partition("=")[0] for each in parameters]
    own = {"value", "result", *given, *(each for code in parts for each in code.sets)}
    guarded = "\n".join(filter(None, [before.text, *call]))
    if guarded and module.errors:
        reads.add(module.errors.name)
        handler = f"except _kit.FAILURES as error:\n    raise {module.errors.name}._for(error) from error"
        guarded = f"try:\n{indent(guarded, '    ')}\n{handler}"
    last = returns.text or result
    converting = f"result = {result}" if result and "result" in after.reads | returns.reads else ""
    ending = f"return {last}" if last not in ("", "None") else ""
    steps = [guarded, converting, after.text, ending]
    body = indent("\n".join(filter(None, steps)) or "pass", "    ")
    signature = form.takes.text if form.takes else ", ".join(parameters)
    return Definition(name, f"def {name}({signature}):\n{body}", frozenset(reads - own))


class _Caller:
    """Writes a function that calls one C function."""

    def __init__(self, symbol: str, function: Function, form: Form, module: Module, classes: Classes | None) -> None:
        self.symbol = symbol
        self.function = function
        self.form = form
        self.module = module
        self.classes = classes
        self.site = site = function.newest
        self.needs: set[str] = set()
        in_c = module.starts_from == "c"
        given = [each.parameter.name if in_c else each.name for each in site.emitters]
        self.names = [form.params.get(name, f"{name}_" if keyword.iskeyword(name) else name) for name in given]

    def definition(self, name: str, is_compiled: bool) -> Definition:
        form = self.form
        reads_a_struct = any(isinstance(each.kind, kinds.StructIn) for each in self.site.emitters)
        is_raw = (reads_a_struct and self.classes is not None) if form.raw is None else form.raw
        parameters, call, result = self._raw() if is_raw else self._pythonic()
        code_reads = {name for code in (form.after, form.returns) if code for name in code.reads}
        if code_reads.isdisjoint(("value", "result")) and (form.returns or not result):
            call[-1] = call[-1].removeprefix("value = ")
        definition = _definition(name, form, self.module, parameters, call, result, self.needs)
        is_unchanged = form.quick or not (is_raw or form.takes or form.before or form.after or form.returns)
        getter = getters.Getter.of(self.function, self.names, self.classes) if is_unchanged and self.classes else None
        if getter is None or self.module.errors is None:
            return definition
        return definition._replace(source=getter.speeded(definition.source, self.module.errors.name, is_compiled))

    def _c_call(self, method: str = "call") -> str:
        self.needs.update(self.names)
        return f"_kit.{method}({', '.join([literal(self.symbol), *self.names])})"

    def _raw(self) -> tuple[list[str], list[str], str]:
        if self.form.unchecked:
            return self.names, [f"value = {self._c_call('status_of')}"], "value"
        return self.names, [f"value = {self._c_call()}"], ""

    def _pythonic(self) -> tuple[list[str], list[str], str]:
        stated = {name for code in (self.form.takes, self.form.before) if code for name in code.sets}
        inputs = [each for each in taken(self.site) if not each.default or self.names[each.index] in stated]
        parameters = [self.names[each.index] for each in inputs]
        arguments = [self._plain(self.names[each.index], each.kind) for each in inputs]
        pythonic = f"{OURS}.{self.function.wrapper.name}"
        self.needs.update([pythonic, *parameters])
        call = [f"value = {pythonic}({', '.join(arguments)})"]
        if self.form.by_reference:
            outputs = [self.names[each.index] for each in returned(self.site)]
            parameters += [f"{name}=None" for name in outputs]
            is_given = " or ".join(f"{name} is not None" for name in outputs)
            is_reference = f"_structs.has_reference({', '.join(outputs)})"
            call = [f"if {is_given}:", f"    {self._c_call()}", f"    if {is_reference}:", "        return 0", *call]
        return parameters, call, self._result()

    def _plain(self, name: str, kind: kinds.Kind) -> str:
        """Return an argument as the Pythonic layer takes it. A ctypes number, string or handle gives its value."""
        if isinstance(kind, kinds.String) and self.classes:
            return f"_structs.c_string({name})"
        is_simple = isinstance(kind, kinds.Value | kinds.Handle | kinds.OutParameter)
        return f'getattr({name}, "value", {name})' if is_simple and self.classes else name

    def _result(self) -> str:
        outputs = returned(self.site)
        if not outputs:
            return "" if self.site.contract.raises or not self.site.contract.result else "value"
        if self.classes is None:
            return "value"
        if len(outputs) == 1:
            return self._converted(outputs[0], "value")
        return f"[{', '.join(self._converted(each, f'value[{index}]') for index, each in enumerate(outputs))}]"

    def _converted(self, output: Output[kinds.Kind], value: str) -> str:
        if not isinstance(output.kind, _LISTS):
            return self._item(output, value)
        assert self.classes is not None
        if isinstance(self.site.unit.definition(output.pointee), ir.Record):
            self.needs.add(cls := self.classes.class_of(output.pointee))
            return f"_kit.all_converted({cls}, {value})"
        item = self._item(output, "each")
        return value if item == "each" else f"[{item} for each in {value}]"

    def _item(self, output: Output[kinds.Kind], value: str) -> str:
        assert self.classes is not None
        unit, type = self.site.unit, output.pointee
        if isinstance(unit.definition(type), ir.Enum):
            return f"int({value})"
        if not (cls := self.classes.class_of(type)):
            return value
        self.needs.add(cls)
        if unit.definition(type) is None:
            return f"{cls}({value})"
        if getters.is_bytes(self.function, output):
            return f"{cls}.from_buffer_copy({value})"
        return f"_kit.converted({cls}, {value})"
