"""Builds the descriptors of each function's parameters from its contract."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from gpu_bindgen import ir
from gpu_bindgen.exhaustive import assert_never
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import TARGETS, per_target
from gpu_bindgen.model.categories import category, pointee
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.functions import Calls
from gpu_bindgen.model.contracts.kinds import Contract, Parameter
from gpu_bindgen.model.descriptors.nodes import (
    NO_USE,
    Call,
    CallDescriptors,
    Capacity,
    TypeDescriptor,
    Use,
    ValueDescriptor,
)
from gpu_bindgen.model.descriptors.types import BYTE, TypeTable, capacity_of, with_counts
from gpu_bindgen.model.loading import exported_on_linux
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.specs.globs import Globs

_KEY = Use.READ | Use.KEY
_OUT = Use.WRITTEN | Use.CLEARED
_AMPLE = Capacity(times=1 << 16)
_Array = kinds.ArrayIn | kinds.ArrayOut | kinds.Listed | kinds.Characters | kinds.Borrowed


def call_descriptors(model: Model) -> dict[Release, CallDescriptors]:
    """Describe the functions that each release's real library exports on Linux. Get it with `model.derive`."""
    return {release: _Describer(model, release).call_descriptors() for release in model.api.releases}


def undescribed(model: Model) -> dict[str, str]:
    """Return the symbols that get no `Call`, each with the reason."""
    reasons = {}
    for link_name, variants in model.api.symbols.items():
        for variant in variants:
            if not isinstance(variant.value, ir.Function):
                reasons[link_name] = "it is a variable"
            elif variant.value.type.variadic:
                reasons[link_name] = "it is variadic"
    return reasons


class _Describer:
    def __init__(self, model: Model, release: Release) -> None:
        self._model = model
        self._release = release
        self._unit = model.whole.api.units[release]
        self._style = model.style(release)
        self._contracts = model.contracts(release).functions
        self._types = TypeTable(model, release)
        self._counting_succeeds = Globs(model.api.spec.behaviour.counting_succeeds)
        self._trusts_room = Globs(model.api.spec.behaviour.trusts_room)
        self._inline_names = {link_name: name for name, link_name in self._unit.forwarders.items()}
        self._versions: dict[str, list[str]] = {}  # those that have a contract, by stem
        for link_name in self._contracts:
            self._versions.setdefault(self._style.stem(link_name), []).append(link_name)

    def call_descriptors(self) -> CallDescriptors:
        calls, contracts = {}, {}
        for link_name in exported_on_linux(self._model.api, self._release):
            function = self._unit.symbols[link_name]
            if isinstance(function, ir.Function) and not function.type.variadic:
                if contract := self._contract(link_name, function):
                    contracts[link_name] = contract
                calls[link_name] = self._call(link_name, function, contract)
        for link_name in {
            param.capacity.asked for call in calls.values() for param in call.params if param.capacity
        } & calls.keys():
            calls[link_name] = replace(calls[link_name], tells_size=True)
        return CallDescriptors(calls, _reached(calls, self._types.by_name), contracts)

    def _call(self, link_name: str, function: ir.Function, contract: Contract | None) -> Call:
        names = self._names(link_name, function)
        types = function.type.params
        params = (
            self._params(names, types, contract.parameters) if contract else list(map(self._unstated, names, types))
        )
        if self._trusts_room.match(link_name):
            params = [replace(param, capacity=_AMPLE) if param.indirection == "many" else param for param in params]
        result = function.type.result
        return Call(
            name=self._inline_names.get(link_name) or self._style.stem(link_name),
            params=with_counts(params),
            result="" if category(result, self._unit) == "void" else self._value(result),
            status=self._status(function),
            counting_succeeds=self._counting_succeeds.match(link_name),
            tells_size=False,
        )

    def _names(self, link_name: str, function: ir.Function) -> tuple[str, ...]:
        """Return a symbol's parameter names. Headers rename them, so they come from the newest release with its ABI."""
        whole = self._model.whole
        alike = next(each.releases for each in whole.abis_of_symbol(link_name) if self._release in each.releases)
        newest = whole.api.units[alike[-1]].symbols[link_name]
        return newest.params if isinstance(newest, ir.Function) else function.params

    def _contract(self, link_name: str, function: ir.Function) -> Contract | None:
        """Return a symbol's contract, or else that of another version of the function with the same parameters."""
        for other in (link_name, *self._versions.get(self._style.stem(link_name), ())):
            if other in self._contracts and self._outline(self._unit.symbols[other]) == self._outline(function):
                return _fullest(self._contracts[other])
        return None

    def _outline(self, function: ir.Symbol) -> list[str | None]:
        """Return the name of each parameter that is a pointer, and None for each other one."""
        assert isinstance(function, ir.Function)
        params = zip(function.params, function.type.params, strict=True)
        return [name if category(type, self._unit) == "pointer" else None for name, type in params]

    def _status(self, function: ir.Function) -> ValueDescriptor | None:
        status = self._model.whole.status(self._release)
        if status is None or not self._model.returns_status(function, self._release):
            return None
        record = self._unit.definition(status.declared)
        bit: ir.Number = 0
        if isinstance(record, ir.Record):
            members = (each for target in TARGETS for each in self._unit.members(record, target))
            bit = per_target(each.bit_offset for each in members if each.name == status.field)
        return ValueDescriptor("status", self._types.of(status.type), Use.WRITTEN, bit=bit)

    def _value(self, type: ir.Type) -> str:
        return self._types.string() if self._unit.canonical(type) == ir.STRING else self._types.of(type)

    def _params(
        self, names: Sequence[str], types: Sequence[ir.Type], parameters: Sequence[Parameter]
    ) -> list[ValueDescriptor]:
        params = [self._param(name, type, each) for name, type, each in zip(names, types, parameters, strict=True)]
        for index, parameter in enumerate(parameters):
            match parameter.kind:
                case kinds.AttributeIn(selector) | kinds.AttributeOut(selector):
                    params[selector] = replace(params[selector], type_name=self._types.selector(types[selector]))
                case kinds.Length(of=of, by_pointer=by_pointer):
                    if params[of].indirection == "selected":
                        params[of] = replace(params[of], capacity=Capacity(index))
                    if by_pointer and params[of].indirection == "many":
                        params[of] = replace(params[of], filled=index)
                    if Use.READ not in params[of].use:  # another program may bring another capacity
                        params[index] = replace(params[index], use=params[index].use & ~Use.KEY)
        return params

    def _param(self, name: str, type: ir.Type, parameter: Parameter) -> ValueDescriptor:
        if category(type, self._unit) != "pointer":
            return self._unstated(name, type)
        param = self._pointer(name, pointee(parameter.type, self._unit), parameter) or self._address(
            name, type, parameter
        )
        return replace(param, use=param.use | Use.ON_FAILURE) if parameter.on_failure else param

    def _pointer(self, name: str, to: ir.Type, parameter: Parameter) -> ValueDescriptor | None:
        """Describe a pointer to host memory. Return None if the contract does not give that a type and a length."""
        if category(to, self._unit) in ("opaque", "function", "va_list"):
            return None
        match kind := parameter.kind:
            case kinds.String() | kinds.OutParameter() | kinds.Count() | kinds.Length() | kinds.ArrayOut(single=True):
                return self._scalar(name, to, kind)
            case kinds.StructOut(taken=taken, accepts=accepts):
                return self._struct(name, to, _OUT | (Use.READ if taken else NO_USE), accepts)
            case kinds.StructIn(accepts):
                return self._struct(name, to, Use.READ | self._writing_of(parameter), accepts)
            case kinds.AttributeIn(selector):
                return ValueDescriptor(name, self._types.address(), Use.READ, "selected", selector=selector)
            case kinds.AttributeOut(selector, written):
                return ValueDescriptor(name, self._types.address(), _OUT, "selected", selector=selector, filled=written)
            case kinds.ArrayIn() | kinds.ArrayOut() | kinds.Listed() | kinds.Characters() | kinds.Borrowed():
                return self._array(name, to, kind)
            case kinds.Handle() | kinds.RawAddress() | kinds.Address() | kinds.Callback() | kinds.KernelArguments():
                return None
            case kinds.Value() | kinds.StructValue():
                return None
        assert_never(kind)

    def _scalar(self, name: str, to: ir.Type, kind: kinds.Kind) -> ValueDescriptor:
        match kind:
            case kinds.String():
                return ValueDescriptor(name, self._types.string(), _KEY)
            case kinds.OutParameter(taken=taken):
                return ValueDescriptor(name, self._value(to), Use.READ | Use.WRITTEN if taken else _OUT, "one")
            case kinds.ArrayOut():  # its length is only the most that it can be, and a C caller may bring one item
                return ValueDescriptor(name, self._value(to), _OUT, "one")
        return ValueDescriptor(name, self._types.of(to), Use.READ | Use.WRITTEN, "one")

    def _array(self, name: str, to: ir.Type, kind: _Array) -> ValueDescriptor | None:
        """Describe an array. Return None if its length is more than a fake can work out."""
        if isinstance(kind, kinds.Borrowed):
            item = BYTE if kind.is_bytes else pointee(to, self._unit)
            use = _OUT | (Use.FREED if kind.is_freed else NO_USE)
            return ValueDescriptor(name, self._types.of(item), use, "lent", filled=kind.length)
        capacity = Capacity(kind.count) if isinstance(kind, kinds.Listed) else capacity_of(kind.length)
        if capacity is None:
            return None
        item = BYTE if category(to, self._unit) == "void" else to
        array = ValueDescriptor(name, self._types.of(item), _OUT, "many", capacity=capacity)
        match kind:
            case kinds.ArrayIn():
                use = Use.READ | (Use.WRITTEN if kind.returned or kind.updated else NO_USE)
                return self._with_keys(replace(array, use=use))
            case kinds.ArrayOut():
                return replace(array, filled=kind.filled, unused=kind.unused or 0)
            case kinds.Listed(count):
                return replace(array, filled=count)
            case kinds.Characters(is_text):
                return replace(array, use=Use.WRITTEN | (Use.TEXT if is_text else NO_USE))
        assert_never(kind)

    def _writing_of(self, struct: Parameter) -> Use:
        """Return how a struct is written. If only a missing `const` allows it, that happens only for an answer."""
        if struct.on_failure or struct.stated.get("access") == "write":
            return Use.WRITTEN
        pointer = self._unit.canonical(struct.type)
        is_const = isinstance(pointer, ir.Pointer) and pointer.const
        return NO_USE if is_const or "access" in struct.stated else Use.WRITTEN | Use.UNLOGGED

    def _struct(self, name: str, type: ir.Type, use: Use, accepts: Sequence[str]) -> ValueDescriptor:
        others = tuple(self._types.of(ir.Named(key)) for key in accepts)
        return self._with_keys(ValueDescriptor(name, self._types.of(type), use, "one", accepts=others))

    def _with_keys(self, param: ValueDescriptor) -> ValueDescriptor:
        is_both = Use.READ | Use.WRITTEN in param.use and Use.UNLOGGED not in param.use
        return (
            replace(param, use=param.use | Use.HAS_KEYS) if is_both and self._types.has_keys(param.type_name) else param
        )

    def _address(self, name: str, type: ir.Type, parameter: Parameter) -> ValueDescriptor:
        kind, stated = parameter.kind, parameter.stated
        if isinstance(kind, kinds.Handle) or stated.get("memory") in ("device", "handle", "stream"):
            return ValueDescriptor(name, self._types.address(), _KEY)
        if not stated.keys() & {"length", "size", "selector"} and not isinstance(kind, kinds.ArrayIn):
            return self._unstated(name, type)
        match kind:
            case kinds.Address(memory="host", writes=True) if capacity := capacity_of(kind.size):
                return ValueDescriptor(
                    name, self._types.of(BYTE), Use.WRITTEN | Use.UNLOGGED, "many", capacity=capacity
                )
        return ValueDescriptor(name, self._types.address(), Use.READ)

    def _unstated(self, name: str, type: ir.Type) -> ValueDescriptor:
        """Describe a parameter with no contract. A pointer is never read, and is written only if an answer asks."""
        pointer = self._unit.canonical(type)
        if not isinstance(pointer, ir.Pointer):
            return ValueDescriptor(
                name, self._types.of(type), Use.READ if category(type, self._unit) == "record" else _KEY
            )
        target = category(pointer.to, self._unit)
        if target in ("number", "enum", "pointer", "record") and not pointer.const:
            return ValueDescriptor(name, self._types.of(pointer.to), Use.WRITTEN | Use.UNLOGGED, "one")
        return ValueDescriptor(name, self._types.address(), _KEY if target == "opaque" else Use.READ)


def _fullest(calls: Calls) -> Contract:
    """Return the most detailed contract: one with a borrowed array, else the typed accessor, else the main one."""
    for contract in calls.forms.values():
        if any(isinstance(parameter.kind, kinds.Borrowed) for parameter in contract.parameters):
            return contract
    return calls.typed or calls.main


def _reached(calls: Mapping[str, Call], types: Mapping[str, TypeDescriptor]) -> dict[str, TypeDescriptor]:
    pending = [call.result for call in calls.values()]
    pending += (name for call in calls.values() for name in _types_of([*call.params, *filter(None, [call.status])]))
    reached = set()
    while pending:
        name = pending.pop()
        if name and name not in reached:
            reached.add(name)
            type = types[name]
            pending += [type.item, *_types_of(type.fields), *(member.selects for member in type.members)]
    return {name: type for name, type in types.items() if name in reached}


def _types_of(descriptors: Sequence[ValueDescriptor]) -> Iterator[str]:
    for descriptor in descriptors:
        yield descriptor.type_name
        yield from descriptor.accepts
