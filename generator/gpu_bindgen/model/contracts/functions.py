"""Builds a function's contract: each parameter's kind, how they depend on each other, and what the status means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from gpu_bindgen import ir
from gpu_bindgen.errors import InputError, Unbindable
from gpu_bindgen.ir.targets import FLOATS, TARGETS
from gpu_bindgen.model.categories import category, pointee
from gpu_bindgen.model.contracts import arrays, keeping, kinds
from gpu_bindgen.model.contracts.evaluable import check_amount, first_in_cycle
from gpu_bindgen.model.contracts.extents import (
    Contents,
    Extent,
    OfObject,
    OfParameter,
    OverrideError,
    bare_index,
    constant,
    terms,
)
from gpu_bindgen.model.contracts.fields import as_array_item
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
    releasers: Mapping[str, int]  # see `keeping.releasers`
    has_streams: bool  # the spec says how one stream waits for another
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
            about_it = [rule for rule, indexes in facts.matched.items() if error.parameter in indexes]
            places = [rule.origin.where for rule in about_it or facts.matched][-3:]
            message = f"the overrides do not fit {symbol}: {error}"
            others = [place for place in dict.fromkeys(places) if place != places[-1]]
            hint = error.hint or (f"see also {', '.join(others)}" if others else "")
            raise InputError(message, places[-1] if places else "", hint) from None
        return Calls(without_accessor_facts(main) if typed else main, typed, forms)

    def _contract(self, symbol: str, signature: Signature, facts: Facts) -> Contract:
        function = signature.function
        parameters = [self._parameter(index, stated, signature) for index, stated in enumerate(facts.params)]
        _Links(parameters, facts.params, signature, self.style.plain).link()
        effects = keeping.Effects(parameters, signature).of(self.style.stem(symbol), facts.function, self.releasers)
        stream = arrays.stream_of(parameters, facts, signature) if self.has_streams else None
        result = None
        if category(function.type.result, self.unit) != "void":
            result = Parameter(by_value(function.type.result, self.unit), type=function.type.result)
        is_status = self.status is not None and self.status.is_result_of(function, self.unit)
        raises = is_status and "returns" not in facts.function
        returns_count = facts.function.get("returns") == "count"
        if returns_count and not _is_signed(function.type.result, self.unit):
            raise OverrideError("has `returns: count`, and its result is no signed integer")
        succeeds_on = facts.function.get("succeeds_on")
        return Contract(
            tuple(arrays.related(parameters, stream)),
            result,
            raises=raises,
            status_fields=self._status_fields() if raises else (),
            answer=_answer(facts.function, self.unit),
            plain=self.style.plain,
            blocking=facts.function.get("blocking", True),
            chosen_name=facts.function.get("name", ""),
            log=_log(facts.function["log"], signature) if "log" in facts.function else None,
            effects=effects,
            clears_error=facts.function.get("clears_error", False),
            also_succeeds=constant(Name((succeeds_on,)), self.unit) if succeeds_on else None,  # it may be newer
            returns_count=returns_count,
            requirements=tuple(
                kinds.Requirement(signature.extent(condition, is_check=True), message)
                for condition, message in facts.function.get("requires", ())
            ),
            unloads=facts.function.get("unloads", False),
            stream=stream,
            uses=() if stream is None else keeping.uses(parameters, signature),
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
            if facts.get("rank") == "pointer":
                type = _receiver_of_pointer(type, facts, self.unit)
            kind = kind_of(type, facts, signature, self.style.plain)
            kept = keeping.lifetime(kind, type, facts, signature)
            remembers = tuple((key, signature.extent(value, True)) for key, value in facts.get("remembers", ()))
        except OverrideError as error:
            raise OverrideError(f"{name} {error}", index, error.hint) from None
        parameter = Parameter(
            kind,
            name,
            type,
            chosen_name=facts.get("name", ""),
            on_failure=facts.get("on_failure", False),
            kept=kept,
            destroys=facts.get("destroys", ""),
            remembers=remembers,
            stated=facts,
        )
        if not facts:
            self._factless[name, type] = parameter
        return parameter


def _receiver_of_pointer(declared: ir.Type, facts: ParamFacts, unit: ir.Unit) -> ir.Type:
    """Return `void **`, which is what a `void *` is if the call stores an address in it."""
    if unit.canonical(declared) != ir.Pointer(ir.VOID) or facts.get("direction") != "out":
        raise OverrideError("has `rank: pointer`, so it must be a `void *` with `direction: out`")
    return ir.Pointer(ir.Pointer(ir.VOID))


def _answer(facts: FunctionFacts, unit: ir.Unit) -> kinds.Answer | None:
    stated: dict[Literal["false", "none", "empty"], str | None] = {
        "false": facts.get("false_on"),
        "none": facts.get("none_on"),
        "empty": facts.get("empty_on"),
    }
    for gives, name in stated.items():
        if name is not None:
            return kinds.Answer(_status(name, unit), gives)
    return None


def _status(name: str, unit: ir.Unit) -> int:
    status = constant(Name((name,)), unit)
    if status is None:
        raise OverrideError(f"{name} is not an integer constant")
    return status


def _is_signed(type: ir.Type, unit: ir.Unit) -> bool:
    scalar = unit.canonical(type)
    if not isinstance(scalar, ir.Scalar) or category(scalar, unit) != "number":
        return False
    return scalar.name not in FLOATS and TARGETS[0].signed(scalar.name)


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
        for step in (self._link, self._check):
            for index in related:
                try:
                    step(index)
                except OverrideError as error:
                    raise OverrideError(str(error), index, error.hint) from None
        circular = first_in_cycle({index: _amounts(self.parameters[index].kind) for index in related})
        if circular is not None:
            raise OverrideError(f"the length or size of {self.parameters[circular].name} depends on itself", circular)
        if any("default" in facts for facts in self.facts):
            self._check_defaults()

    def _become(self, index: int, kind: Kind) -> None:
        self.parameters[index] = replace(self.parameters[index], kind=kind)

    def _link(self, index: int) -> None:
        match self.parameters[index].kind:
            case kinds.Listed(count) | kinds.Borrowed(count) if count == index:
                raise OverrideError(f"the length of {self.parameters[index].name} depends on itself")
            case kinds.Listed(count):
                self._count_type(count, index)
                stated = self.facts[index]
                capacity = self.signature.extent(stated["room"]) if "room" in stated else None
                self._become(count, kinds.Count(self.facts[count].get("optional", False), capacity))
            case kinds.ArrayIn(OfParameter(count, ())) | kinds.Characters(_, OfParameter(count, ())):
                self._link_length(count, index)
            case kinds.ArrayOut(_, int(count)) | kinds.Borrowed(count):
                is_returned = self.facts[count].get("returned", "filled" not in self.facts[index])
                self._become(count, replace(self._out_parameter(count), returned=is_returned))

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
        may_change = by_pointer and self.facts[count].get("access") != "read"
        if category(number, self.signature.unit) != "number" or (may_change and is_input):
            raise OverrideError(f"{self.parameters[count].name} cannot be the length of {self.parameters[array].name}")
        return number

    def _out_parameter(self, index: int) -> kinds.OutParameter:
        kind = self.parameters[index].kind
        if not isinstance(kind, kinds.OutParameter):
            raise OverrideError(f"{self.parameters[index].name} must have `direction: out`")
        return kind

    def _type_as_number(self, term: Extent) -> ir.Type | None:
        """Return the type of a parameter or a field, but None for a count that is passed by its address."""
        index = bare_index(term)
        is_count = index is not None and _is_known_number(self.parameters[index].kind)
        return None if is_count else self.signature.type_of(term)

    def _check_defaults(self) -> None:
        defaulted = ""
        for parameter in self.parameters:
            if isinstance(parameter.kind, kinds.Value) and parameter.kind.default is not None:
                defaulted = parameter.name
            elif defaulted and parameter.kind.is_taken and not parameter.kind.is_extra:
                raise OverrideError(f"{defaulted} has a `default`, and {parameter.name} after it has none")

    def _check_operands(self, parameter: Parameter) -> None:
        """A handle may be tested, or given to a query. It is no size by itself."""
        amounts = _amounts(parameter.kind)
        for extent in parameter.kind.extents:
            is_size = any(extent is amount for amount in amounts)
            for term in terms(extent):
                if isinstance(term, OfObject) and not self.parameters[term.index].kind.is_taken:
                    name = self.parameters[term.index].name
                    raise OverrideError(f"{parameter.name} depends on what is given for {name}, which is an output")
                if isinstance(term, Contents) and not _is_host_array(self.parameters[term.index].kind):
                    name = self.parameters[term.index].name
                    raise OverrideError(f"{parameter.name} depends on what {name} holds, so that needs `memory: host`")
                if isinstance(term, OfParameter) and term.fields:
                    self._check_field_of_buffer(term)
                if (index := bare_index(term)) is None or _is_known_number(self.parameters[index].kind):
                    continue
                if (is_size and term is extent) or not isinstance(self.parameters[index].kind, _POINTERS):
                    raise OverrideError(f"{self.parameters[index].name} cannot be the length of {parameter.name}")

    def _check_field_of_buffer(self, field: OfParameter) -> None:
        """A struct that is passed as plain memory is read as an array of the field's type."""
        if isinstance(self.parameters[field.index].kind, kinds.Address):
            unit = self.signature.unit
            as_array_item(pointee(self.signature.type(field.index), unit), field.fields, unit)

    def _check(self, index: int) -> None:
        parameter = self.parameters[index]
        self._check_operands(parameter)
        try:
            for amount in _amounts(parameter.kind):
                if bare_index(amount) is None:  # `_check_operands` has judged that
                    check_amount(amount, self._type_as_number, self.signature.unit)
        except OverrideError as error:
            raise OverrideError(f"{parameter.name} {error}", hint=error.hint) from None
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


_POINTERS = (kinds.Handle, kinds.RawAddress, kinds.Address, kinds.StructIn, kinds.String)


def _amounts(kind: Kind) -> list[Extent]:
    """Return the extents that are a parameter's own length or size."""
    stated = (getattr(kind, "size", None), getattr(kind, "length", None))
    return [extent for extent in kind.extents if extent is stated[0] or extent is stated[1]]


def _is_host_array(kind: Kind) -> bool:
    return isinstance(kind, kinds.ArrayIn) or (isinstance(kind, kinds.Address) and kind.memory == "host")


def _is_known_number(kind: Kind) -> bool:
    """True if the parameter has a numeric value before the call."""
    return isinstance(kind, kinds.Value | kinds.Length) or (isinstance(kind, kinds.OutParameter) and kind.taken)
