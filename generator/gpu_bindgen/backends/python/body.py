"""The steps of a Pythonic function. `templates/python/body.j2` lays them out, the same for Python and for Cython.

`_hN` holds the memory of parameter N, and `_result` is the C function's.
"""

from collections.abc import Callable
from typing import NamedTuple

from gpu_bindgen.backends.python.call_context import CallContext
from gpu_bindgen.backends.python.dialect import Dialect, Passed, Step
from gpu_bindgen.backends.python.keep_alive import KeepAlive
from gpu_bindgen.backends.python.source import literal
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.extents import Extent
from gpu_bindgen.model.contracts.kinds import Kind, Parameter

_HELD = (
    kinds.Address,
    kinds.ArrayIn,
    kinds.AttributeIn,
    kinds.Callback,
    kinds.KernelArguments,
    kinds.String,
    kinds.StructIn,
)


class Loop(NamedTuple):
    """The call is made until `_room` is zero."""

    next_capacity: str
    stop: str


class Answer(NamedTuple):
    status: int
    results: tuple[str, ...]


class Body(NamedTuple):
    prepare: tuple[Step, ...]
    each_round: tuple[Step, ...]
    loop: Loop | None
    arguments: tuple[str, ...]
    returned: str  # the variable that gets the C function's result
    status: tuple[Step, ...]  # if that is a struct: they take `_result` from it
    always: tuple[Step, ...]  # after the call, whatever its status
    answer: Answer | None
    has_failed: str  # empty if it never raises
    failure: str
    succeeded: tuple[Step, ...]
    results: tuple[str, ...]


def body(context: CallContext) -> Body:
    inputs = _Inputs(context)
    outputs = _Outputs(context)
    keep_alive = KeepAlive(context)
    contract = context.contract
    passed = [inputs.passed(index) for index in range(len(contract.parameters))]
    made_anew = [step for argument in passed for step in argument.steps]
    result_steps, own_result = outputs.of_function()
    results = (*own_result, *outputs.returned())
    answer = None
    has_failed = "_result" if contract.raises else ""
    if contract.answer and contract.answer.gives == "false":
        has_failed = f"_result and _result != {contract.answer.status}"
        results = ("_result == 0", *outputs.returned())
    elif contract.answer:
        answer = Answer(contract.answer.status, outputs.emptied() if contract.answer.gives == "empty" else ("None",))
    loop, first_capacity = inputs.loop()
    return Body(
        prepare=(*inputs.holders(), *inputs.item_checks(), *keep_alive.before(), *first_capacity),
        each_round=(*inputs.capacities(), *made_anew),
        loop=loop,
        arguments=tuple(argument.argument for argument in passed),
        returned="_returned" if contract.status_fields else "_result",
        status=tuple(Step("_result", context.status_field(name)) for name in contract.status_fields[:1]),
        always=(*result_steps, *keep_alive.always()),
        answer=answer,
        has_failed=has_failed,
        failure=outputs.failure() if has_failed else "",
        succeeded=(*outputs.adoptions(), *keep_alive.succeeded()),
        results=results,
    )


class _Part:
    def __init__(self, context: CallContext) -> None:
        self.context = context
        self.dialect: Dialect = context.dialect
        self.contract = context.contract
        self.names = context.names
        self.kinds = [parameter.kind for parameter in context.contract.parameters]


class _Inputs(_Part):
    """All that comes before the call."""

    def holders(self) -> list[Step]:
        """Those that another's extent can depend on come first."""
        lengths = {kind.of for kind in self.kinds if isinstance(kind, kinds.Length)}

        def is_late(index: int) -> bool:
            return index not in lengths and not isinstance(self.kinds[index], kinds.StructValue)

        steps = []
        for index in sorted(range(len(self.kinds)), key=is_late):
            kind = self.kinds[index]
            if holder := self._given(index, kind, index in lengths) or self._made(index, kind, index in lengths):
                steps.append(Step(f"_h{index}", holder))
        return steps

    def _given(self, index: int, kind: Kind, gives_length: bool) -> str:
        name = self.names[index]
        if isinstance(kind, kinds.StructValue):
            return self.dialect.convert(index, "take", name)
        if not isinstance(kind, _HELD):
            return ""
        facts = [] if gives_length and isinstance(kind, kinds.ArrayIn) else self._extent_and_selector(kind)
        if self._is_lent(index):
            return self.dialect.lend(index, name, *facts)
        return self.dialect.convert(index, "hold", name, *facts)

    def _extent_and_selector(self, kind: Kind) -> list[str]:
        match kind:
            case kinds.Address(size=size, selector=int(selector)):
                return [self._optional(size), self.context.number(selector)]
            case kinds.Address(size=extent) | kinds.ArrayIn(extent) if extent is not None:
                return [self.context.extent(extent)]
            case kinds.AttributeIn(selector):
                return ["None", self.context.number(selector)]
        return []

    def _is_lent(self, index: int) -> bool:
        """Whether its holder serves the C call and nothing else."""
        parameters = self.contract.parameters
        parameter = parameters[index]
        has_lifetimes = any(other.kept or other.releases or other.refreshes for other in parameters)
        is_pointer = isinstance(parameter.kind, kinds.Address | kinds.StructIn | kinds.KernelArguments)
        return is_pointer and not has_lifetimes and index not in self.context.asked_about

    def _made(self, index: int, kind: Kind, gives_length: bool) -> str:
        convert = self.dialect.convert
        name = self.names[index]
        match kind:
            case kinds.StructOut() if self.context.is_fixed_array(index):
                fresh = convert(index, "room", "1")
                return f"{fresh} if {name} is None else {convert(index, 'hold', f'[{name}]')}" if kind.taken else fresh
            case kinds.StructOut(taken):
                return convert(index, "make", name if taken else "None")
            case kinds.Characters(capacity=capacity) if gives_length:
                return convert(index, "room", self.context.extent(capacity))
            case kinds.ArrayOut(length) | kinds.Characters(_, length):
                return convert(index, "room", self.context.extent(length))
            case kinds.AttributeOut(selector, None):
                return convert(index, "room", "None", self.context.number(selector))
        return ""

    def _optional(self, extent: Extent | None) -> str:
        return "None" if extent is None else self.context.extent(extent)

    def item_checks(self) -> list[Step]:
        """Of the objects in an array of pointers, or in a struct that is passed by value."""
        steps = []
        for index, kind in enumerate(self.kinds):
            if isinstance(kind, kinds.ArrayIn) and (check := self._item_check(index, kind.items)):
                steps.append(Step("", f"{self.dialect.call}.{check}", self.dialect.has_objects(f"_h{index}")))
            elif isinstance(kind, kinds.StructValue) and kind.size is not None:
                arguments = f"{literal(self.names[index])}, _h{index}, {self.context.extent(kind.size)}, {kind.writes}"
                steps.append(Step("", f"{self.dialect.call}.check_pointed({arguments})"))
        return steps

    def _item_check(self, index: int, items: kinds.PointedMemory) -> str:
        array = f"{literal(self.names[index])}, _h{index}"
        if items.sizes is not None:
            return f"check_sizes({array}, _h{items.sizes})"
        if items.sized_by:
            return f"check_options({array}, _h{items.selectors}, {literal(dict(items.sized_by))})"
        return "" if items.selectors is None else f"check_attributes({array}, _h{items.selectors}, {items.selectors})"

    def capacities(self) -> list[Step]:
        """Those that are made again when a call says that they were too small."""
        steps = []
        for index, kind in enumerate(self.kinds):
            if isinstance(kind, kinds.Listed):
                steps.append(Step(f"_h{index}", self.dialect.convert(index, "room", "_room")))
            elif isinstance(kind, kinds.AttributeOut) and kind.written is not None:
                selector = self.context.number(kind.selector)
                steps.append(Step(f"_h{index}", self.dialect.convert(index, "room", "_room", selector)))
        return steps

    def loop(self) -> tuple[Loop | None, list[Step]]:
        """With the steps that give the first call its capacity."""
        status = "_result" if self.contract.raises else "0"
        call = self.dialect.call
        for index, kind in enumerate(self.kinds):
            match kind:
                case kinds.Count():
                    return self._count_loop(index, kind, status)
                case kinds.StructOut(listing=True):
                    first = Step("", f"{call}.offer_room(_h{index})")
                    return Loop(f"{call}.grow(_h{index}, {status}, _round)", "not _room"), [first]
                case kinds.AttributeOut(written=int(written)):
                    next_capacity = self.dialect.next_capacity(
                        status, f"_h{index}.size", self.context.out_value(written)
                    )
                    return Loop(next_capacity, f"not _room or _h{index}.size"), [Step("_room", "0")]
        return None, []

    def _count_loop(self, index: int, count: kinds.Count, status: str) -> tuple[Loop, list[Step]]:
        out_values = [self.context.out_value(at) for at, kind in enumerate(self.kinds) if isinstance(kind, kinds.Count)]
        wanted = out_values[0] if len(out_values) == 1 else f"sorted(({', '.join(out_values)}))[-1]"
        next_capacity = self.dialect.next_capacity(status, "_room", wanted)
        first = self.context.extent(count.capacity or 0)
        if not count.optional:
            return Loop(next_capacity, "not _room"), [Step("_room", first)]
        name = self.names[index]
        asked_for = f"{first} if {name} is None else {self.dialect.index(name)}"
        return Loop(next_capacity, f"not _room or {name} is not None"), [Step("_room", asked_for)]

    def passed(self, index: int) -> Passed:
        parameter = self.contract.parameters[index]
        dialect = self.dialect
        name = self.names[index]
        match kind := parameter.kind:
            case kinds.Value(abi_type):
                return self._value(index, name, kind)
            case kinds.Handle() | kinds.RawAddress():
                return dialect.pass_handle(index, name, parameter)
            case kinds.Length(abi_type, by_pointer=False):
                return dialect.pass_value(index, self.context.number(index), abi_type, is_parameter=False)
            case kinds.OutParameter() | kinds.Length() | kinds.Count() | kinds.Borrowed():
                return self._out_parameter(index, kind)
            case kinds.StructValue():
                return dialect.pass_by_value(index, f"_h{index}", parameter)
            case kinds.StructOut() if not self.context.is_fixed_array(index):
                return Passed(dialect.pass_struct(f"_h{index}"))
        abi_type = kind.abi_type if isinstance(kind, kinds.Address) else kinds.POINTER
        if self._is_lent(index):
            return dialect.pass_lent(index, name, abi_type)
        return Passed(dialect.pass_held(f"_h{index}", abi_type))

    def _value(self, index: int, name: str, kind: kinds.Value) -> Passed:
        passed = self.dialect.pass_value(index, name, kind.abi_type, is_parameter=True)
        if kind.per_thread is None:
            return passed
        replace_zero = Step(name, str(kind.per_thread), f"{name} == 0 and {self.dialect.call}.per_thread")
        return Passed(passed.argument, (replace_zero, *passed.steps))

    def _out_parameter(self, index: int, kind: Kind) -> Passed:
        initial = ""
        if isinstance(kind, kinds.Count):
            initial = "_room"
        elif isinstance(kind, kinds.Length):
            initial = self.context.number(index)
        elif isinstance(kind, kinds.OutParameter) and kind.taken:
            initial = self.names[index]
        is_optional = isinstance(kind, kinds.OutParameter) and kind.optional
        return self.dialect.pass_out_parameter(index, self.context.out_abi_type(index), initial, is_optional)


class _Outputs(_Part):
    """All that comes back."""

    def of_function(self) -> tuple[tuple[Step, ...], tuple[str, ...]]:
        """The steps that make the C function's own result, and that result, if the caller gets it."""
        result = self.contract.result
        if result is None or self.contract.raises:
            return (), ()
        index = len(self.kinds)
        if isinstance(result.kind, kinds.Value):
            return (), (self._scalar(index, result.kind.abi_type, self.dialect.read_result(result.kind.abi_type)),)
        steps, struct = self.dialect.returned_struct(index, result)
        return steps, (struct,)

    def returned(self) -> tuple[str, ...]:
        return self._each(self._result)

    def emptied(self) -> tuple[str, ...]:
        return self._each(self._empty_result)

    def _each(self, result: Callable[[int, Kind], str]) -> tuple[str, ...]:
        return tuple(result(index, kind) for index, kind in enumerate(self.kinds) if kinds.is_returned(kind))

    def _empty_result(self, index: int, kind: Kind) -> str:
        if isinstance(kind, kinds.StructOut) and kind.listing:
            return f"{self.dialect.call}.emptied(_h{index})"
        return "[]" if isinstance(kind, kinds.Listed | kinds.ArrayOut) else self._result(index, kind)

    def _result(self, index: int, kind: Kind) -> str:
        convert = self.dialect.convert
        out_value = self.context.out_value
        held = f"_h{index}"
        match kind:
            case kinds.OutParameter(abi_type) | kinds.Length(abi_type):
                value = self._scalar(index, abi_type, out_value(index))
                is_optional = isinstance(kind, kinds.OutParameter) and kind.optional
                return f"None if {self.names[index]} is None else {value}" if is_optional else value
            case kinds.StructOut():
                return f"{convert(index, 'result', held)}[0]" if self.context.is_fixed_array(index) else held
            case kinds.StructIn():
                return self.names[index]
            case kinds.Listed(count) | kinds.ArrayOut(_, int(count)) | kinds.AttributeOut(_, int(count)):
                return convert(index, "result", held, out_value(count))
            case kinds.Borrowed(length):
                return f"{self.dialect.call}.borrowed({index}, {out_value(index)}, {out_value(length)})"
        return convert(index, "result", held)

    def _scalar(self, index: int, abi_type: kinds.AbiType, value: str) -> str:
        if abi_type.is_enum and not self.contract.plain:
            return self.dialect.member(index, value)
        return value

    def adoptions(self) -> list[Step]:
        """Of the arrays that the library pointed a struct's fields to."""
        steps = []
        for index, parameter in enumerate(self.contract.parameters):
            if self._can_be_filled(index, parameter):
                struct = f"_h{index}" if isinstance(parameter.kind, kinds.StructOut) else self.names[index]
                steps.append(Step("", f"{self.dialect.call}.adopt({struct})"))
        return steps

    def _can_be_filled(self, index: int, parameter: Parameter) -> bool:
        return isinstance(parameter.kind, kinds.StructIn | kinds.StructOut) and self.context.has_fillable(index)

    def failure(self) -> str:
        parameters = self.contract.parameters
        outputs = [
            f"{literal(self.names[index])}: {self._result(index, parameter.kind)}"
            for index, parameter in enumerate(parameters)
            if parameter.on_failure
        ]
        for name in self.contract.status_fields[1:]:
            outputs.append(f"{literal(self.context.field_name(name))}: {self.context.status_field(name)}")
        log = self.contract.log
        if not outputs and log is None:
            return self.dialect.failure()
        call = self.dialect.call
        arguments = ["_result", f"{{{', '.join(outputs)}}}"]
        if log:
            arguments.append(f"{call}.log({literal(log.symbol)}, {literal(log.size.symbol)}, {self.context.number(0)})")
        return f"raise {call}.error({', '.join(arguments)})"
