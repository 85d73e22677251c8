"""Builds a function's contract: each parameter's kind, how they depend on each other, and what the status means."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from gpu_bindgen import ir
from gpu_bindgen.errors import InputError, Unbindable
from gpu_bindgen.model.categories import category, pointee
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.extents import OfParameter, OverrideError, bare_index, constant, operands
from gpu_bindgen.model.contracts.kinds import Contract, Kind, Parameter
from gpu_bindgen.model.contracts.matching import Facts, add_up
from gpu_bindgen.model.contracts.parameters import abi_type_of, by_value, kind_of
from gpu_bindgen.model.contracts.signature import Signature
from gpu_bindgen.model.contracts.typed import typed_accessor, without_accessor_facts
from gpu_bindgen.model.status import Status
from gpu_bindgen.specs.expressions import Call, Name
from gpu_bindgen.specs.facts import FunctionFacts, ParamFacts
from gpu_bindgen.specs.rules import Rule
from gpu_bindgen.specs.style import Style

_CAN_BE_KEPT = (kinds.Address, kinds.String, kinds.Callback, kinds.StructIn, kinds.ArrayIn)


@dataclass(frozen=True)
class Calls:
    """The contracts of one C function: its main one, and those of the extra Pythonic functions made from it."""

    main: Contract
    typed: Contract | None  # with the value in place of an attribute's buffer
    forms: dict[str, Contract]  # by the name that an override gives each


@dataclass(frozen=True)
class Reader:
    """Reads the contracts of one release's functions."""

    unit: ir.Unit
    style: Style
    status: Status | None
    releasers: Collection[str]  # the functions that end a `keep`
    _factless: dict[tuple[str, ir.Type], Parameter] = field(default_factory=dict)  # most recur in many functions

    def calls(self, symbol: str, function: ir.Function, rules: Sequence[Rule]) -> Calls:
        """Return a function's contracts. Raise `Unbindable` if Python cannot call it, `InputError` for a bad rule."""
        facts = add_up(function, self.unit, rules)
        if "skip" in facts.function:
            raise Unbindable(facts.function["skip"])
        if function.type.variadic:
            raise Unbindable("it is variadic")
        signature = Signature(function, self.unit)
        try:
            main = self._contract(symbol, signature, facts)
            typed = typed_accessor(main, facts, signature)
            forms = {}
            for form in dict.fromkeys(rule.functions.form for rule in rules if rule.functions.form):
                facts = add_up(function, self.unit, rules, form)
                forms[form] = self._contract(symbol, signature, facts)
        except OverrideError as error:
            places = [rule.origin.where for rule in facts.matched][-3:]
            message = f"the overrides do not fit {symbol}: {error}"
            raise InputError(message, places[-1] if places else "", f"see {', '.join(places)}") from None
        return Calls(without_accessor_facts(main) if typed else main, typed, forms)

    def _contract(self, symbol: str, signature: Signature, facts: Facts) -> Contract:
        function = signature.function
        parameters = [self._parameter(index, stated, signature) for index, stated in enumerate(facts.params)]
        _Links(parameters, facts.params, signature, self.style.plain).link()
        if self.style.stem(symbol) in self.releasers:
            _mark_releaser(parameters, self.style.stem(symbol))
        result = None
        if category(function.type.result, self.unit) != "void":
            result = Parameter(by_value(function.type.result, self.unit), type=function.type.result)
        is_status = self.status is not None and self.status.is_result_of(function, self.unit)
        raises = is_status and "returns" not in facts.function
        return Contract(
            tuple(parameters),
            result,
            raises=raises,
            status_fields=self._status_fields() if raises else (),
            answer=_answer(facts.function, self.unit),
            plain=self.style.plain,
            blocking=facts.function.get("blocking", True),
            chosen_name=facts.function.get("name", ""),
            log=_log(facts.function["log"], signature) if "log" in facts.function else None,
            clears_error=facts.function.get("clears_error", False),
        )

    def _status_fields(self) -> tuple[str, ...]:
        assert self.status is not None
        record = self.unit.definition(self.status.declared)
        if not isinstance(record, ir.Record):
            return ()
        numbers = (each.name for each in record.fields if category(each.type, self.unit) in ("number", "enum"))
        return tuple(dict.fromkeys([self.status.field, *filter(None, numbers)]))

    def _parameter(self, index: int, facts: ParamFacts, signature: Signature) -> Parameter:
        name = signature.function.params[index]
        type = signature.type(index)
        if not facts and (name, type) in self._factless:
            return self._factless[name, type]
        try:
            kind = kind_of(type, facts, signature, self.style.plain)
            kept = _lifetime(kind, facts, signature)
        except OverrideError as error:
            raise OverrideError(f"{name} {error}") from None
        parameter = Parameter(
            kind,
            name,
            type,
            chosen_name=facts.get("name", ""),
            on_failure=facts.get("on_failure", False),
            kept=kept,
            refreshes=facts.get("refreshes", ""),
            stated=facts,
        )
        if not facts:
            self._factless[name, type] = parameter
        return parameter


def _lifetime(kind: Kind, facts: ParamFacts, signature: Signature) -> kinds.Lifetime | None:
    """Return how long an argument is kept after the call. By default a callback is kept for good, and nothing else."""
    keep = facts.get("keep", "forever" if isinstance(kind, kinds.Callback) else "call")
    if keep == "call" or isinstance(kind, kinds.RawAddress | kinds.Handle):
        return None
    if not isinstance(kind, _CAN_BE_KEPT):
        raise OverrideError("has `keep`, and is no memory or callback that the caller gives")
    if isinstance(keep, Call):
        return kinds.UntilCalled(keep.function, signature.index(keep.arguments[0]))
    if keep == "once":
        return kinds.UntilRun(signature.asked(facts["repeats_if"]) if "repeats_if" in facts else None)
    return kinds.Forever()


def _mark_releaser(parameters: list[Parameter], function: str) -> None:
    """Mark the function as one that ends a `keep`. Its last parameter is the handle that owned the kept memory."""
    if not parameters or not _has_address(parameters[-1].kind):
        raise OverrideError("a `keep` ends with it, so its last parameter must be a handle")
    parameters[-1] = replace(parameters[-1], releases=function)


def _has_address(kind: Kind) -> bool:
    return isinstance(kind, kinds.Handle | kinds.RawAddress | kinds.Address | kinds.Value | kinds.OutParameter)


def _answer(facts: FunctionFacts, unit: ir.Unit) -> kinds.Answer | None:
    stated: dict[Literal["false", "none", "empty"], str | None] = {
        "false": facts.get("false_on"),
        "none": facts.get("none_on"),
        "empty": facts.get("empty_on"),
    }
    for gives, name in stated.items():
        if name is not None:
            status = constant(Name((name,)), unit)
            if status is None:
                raise OverrideError(f"{name} is not an integer constant")
            return kinds.Answer(status, gives)
    return None


def _log(name: str, signature: Signature) -> kinds.Log:
    """Return how to get a failure's log. The functions `name` and `nameSize` take this function's first parameter."""
    handle = Name(signature.function.params[:1])
    if name not in signature.unit.names:
        raise OverrideError(f"its log comes from {name}, which is no function")
    return kinds.Log(signature.unit.names[name], signature.asked(Call(f"{name}Size", (handle,))))


@dataclass(frozen=True)
class _Links:
    """Gives their kinds to the parameters that serve another one, such as its count, and checks those relations."""

    parameters: list[Parameter]
    facts: list[ParamFacts]
    signature: Signature
    plain: bool

    def link(self) -> None:
        related = [index for index, facts in enumerate(self.facts) if facts]
        for index in related:
            self._link(index, self.parameters[index].kind)
        for index in related:
            self._check(self.parameters[index])
        if any("default" in facts for facts in self.facts):
            self._check_defaults()

    def _become(self, index: int, kind: Kind) -> None:
        self.parameters[index] = replace(self.parameters[index], kind=kind)

    def _link(self, index: int, kind: Kind) -> None:
        match kind:
            case kinds.Listed(count):
                self._count_type(count, index)
                stated = self.facts[index]
                capacity = self.signature.extent(stated["room"]) if "room" in stated else None
                self._become(count, kinds.Count(self.facts[count].get("optional", False), capacity))
            case kinds.ArrayIn(OfParameter(count, ())) | kinds.Characters(_, OfParameter(count, ())):
                self._link_length(count, index)
            case kinds.ArrayOut(_, int(count)) | kinds.Borrowed(count):
                self._become(count, replace(self._out_parameter(count), returned="filled" not in self.facts[index]))

    def _link_length(self, count: int, array: int) -> None:
        """Make the parameter `count` a `Length`. If several arrays share it, the first one gives its value."""
        number = self._count_type(count, array)
        is_input = isinstance(self.parameters[array].kind, kinds.ArrayIn)
        if not isinstance(self.parameters[count].kind, kinds.Length) and not (is_input and self.plain):
            abi_type = abi_type_of(number, self.signature.unit)
            self._become(count, kinds.Length(abi_type, array, by_pointer=self.signature.is_pointer(count)))

    def _count_type(self, count: int, array: int) -> ir.Type:
        by_pointer = self.signature.is_pointer(count)
        type = self.signature.type(count)
        number = pointee(type, self.signature.unit) if by_pointer else type
        is_input = isinstance(self.parameters[array].kind, kinds.ArrayIn)
        if category(number, self.signature.unit) != "number" or (by_pointer and is_input):
            raise OverrideError(f"{self.parameters[count].name} cannot be the length of {self.parameters[array].name}")
        return number

    def _out_parameter(self, index: int) -> kinds.OutParameter:
        kind = self.parameters[index].kind
        if not isinstance(kind, kinds.OutParameter):
            raise OverrideError(f"{self.parameters[index].name} must have `direction: out`")
        return kind

    def _check_defaults(self) -> None:
        defaulted = ""
        for parameter in self.parameters:
            if isinstance(parameter.kind, kinds.Value) and parameter.kind.default is not None:
                defaulted = parameter.name
            elif defaulted and parameter.kind.is_taken and not parameter.kind.is_extra:
                raise OverrideError(f"{defaulted} has a `default`, and {parameter.name} after it has none")

    def _check(self, parameter: Parameter) -> None:
        for operand in (part for extent in parameter.kind.extents for part in operands(extent)):
            if (index := bare_index(operand)) is not None and not _is_known_number(self.parameters[index].kind):
                raise OverrideError(f"{self.parameters[index].name} cannot be the length of {parameter.name}")
        if isinstance(parameter.kept, kinds.UntilCalled) and not _has_address(
            self.parameters[parameter.kept.owner].kind
        ):
            raise OverrideError(f"{parameter.name} is kept for something that is no handle")
        has_callback = any(isinstance(other.kind, kinds.Callback) for other in self.parameters)
        if isinstance(parameter.kept, kinds.UntilRun) and not has_callback:
            raise OverrideError(f"{parameter.name} has `keep: once`, and the function takes no callback")
        if parameter.on_failure and not isinstance(parameter.kind, _OUTPUTS):
            raise OverrideError(f"{parameter.name} has `on_failure`, and nothing comes back through it")


_OUTPUTS = (
    kinds.OutParameter,
    kinds.StructOut,
    kinds.StructIn,
    kinds.ArrayIn,
    kinds.ArrayOut,
    kinds.Characters,
    kinds.Length,
)


def _is_known_number(kind: Kind) -> bool:
    """True if the parameter has a numeric value before the call."""
    return isinstance(kind, kinds.Value | kinds.Length) or (isinstance(kind, kinds.OutParameter) and kind.taken)
