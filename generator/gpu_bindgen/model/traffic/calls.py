"""Each function's parameters as slots, from its contract."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from gpu_bindgen import ir
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import TARGETS, per_target
from gpu_bindgen.model.categories import category, pointee
from gpu_bindgen.model.contracts import kinds
from gpu_bindgen.model.contracts.functions import Calls
from gpu_bindgen.model.contracts.kinds import Contract, Parameter
from gpu_bindgen.model.loading import exported_on_linux
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.traffic.forms import NO_USE, Call, Form, Room, Slot, Traffic, Use
from gpu_bindgen.model.traffic.types import BYTE, Forms, room_of, with_counts
from gpu_bindgen.specs.globs import Globs

_KEY = Use.READ | Use.KEY
_OUT = Use.WRITTEN | Use.CLEARED
_AMPLE = Room(times=1 << 16)


def traffic(model: Model) -> dict[Release, Traffic]:
    """Of the functions that the real library exports on Linux. Get it with `model.derive`."""
    return {release: _Describer(model, release).traffic() for release in model.api.releases}


def undescribed(model: Model) -> dict[str, str]:
    """Why a symbol has no `Call`."""
    reasons = {}
    for label, variants in model.api.symbols.items():
        for variant in variants:
            if not isinstance(variant.value, ir.Function):
                reasons[label] = "it is a variable"
            elif variant.value.type.variadic:
                reasons[label] = "it is variadic"
    return reasons


class _Describer:
    def __init__(self, model: Model, release: Release) -> None:
        self._model = model
        self._release = release
        self._unit = model.whole.api.units[release]
        self._style = model.style(release)
        self._contracts = model.contracts(release).functions
        self._forms = Forms(model, release)
        self._counting_succeeds = Globs(model.api.spec.behaviour.counting_succeeds)
        self._trusts_room = Globs(model.api.spec.behaviour.trusts_room)
        self._inline_names = {label: name for name, label in self._unit.forwarders.items()}
        self._versions: dict[str, list[str]] = {}  # those that have a contract, by stem
        for label in self._contracts:
            self._versions.setdefault(self._style.stem(label), []).append(label)

    def traffic(self) -> Traffic:
        calls = {}
        for label in exported_on_linux(self._model.api, self._release):
            function = self._unit.symbols[label]
            if isinstance(function, ir.Function) and not function.type.variadic:
                calls[label] = self._call(label, function)
        for label in {slot.room.asked for call in calls.values() for slot in call.slots if slot.room} & calls.keys():
            calls[label] = replace(calls[label], tells_size=True)
        return Traffic(calls, _reached(calls, self._forms.by_name))

    def _call(self, label: str, function: ir.Function) -> Call:
        names = self._names(label, function)
        contract = self._contract(label, function)
        types = function.type.params
        slots = self._slots(names, types, contract.parameters) if contract else list(map(self._unstated, names, types))
        if self._trusts_room.match(label):
            slots = [replace(slot, room=_AMPLE) if slot.reach == "many" else slot for slot in slots]
        result = function.type.result
        return Call(
            name=self._inline_names.get(label) or self._style.stem(label),
            slots=with_counts(slots),
            result="" if category(result, self._unit) == "void" else self._value(result),
            status=self._status(function),
            counting_succeeds=self._counting_succeeds.match(label),
            tells_size=False,
        )

    def _names(self, label: str, function: ir.Function) -> tuple[str, ...]:
        """A header may rename a symbol's parameters. While its call is the same, they go by their newest names."""
        whole = self._model.whole
        alike = next(each.releases for each in whole.abis_of_symbol(label) if self._release in each.releases)
        newest = whole.api.units[alike[-1]].symbols[label]
        return newest.params if isinstance(newest, ir.Function) else function.params

    def _contract(self, label: str, function: ir.Function) -> Contract | None:
        """A symbol with none takes that of another version with the same parameters."""
        for other in (label, *self._versions.get(self._style.stem(label), ())):
            if other in self._contracts and self._outline(self._unit.symbols[other]) == self._outline(function):
                return _fullest(self._contracts[other])
        return None

    def _outline(self, function: ir.Symbol) -> list[tuple[str, bool]]:
        assert isinstance(function, ir.Function)
        are_pointers = (category(type, self._unit) == "pointer" for type in function.type.params)
        return list(zip(function.params, are_pointers, strict=True))

    def _status(self, function: ir.Function) -> Slot | None:
        status = self._model.whole.status(self._release)
        if status is None or not self._model.returns_status(function, self._release):
            return None
        record = self._unit.definition(status.declared)
        bit: ir.Number = 0
        if isinstance(record, ir.Record):
            members = (each for target in TARGETS for each in self._unit.members(record, target))
            bit = per_target(each.bit_offset for each in members if each.name == status.field)
        return Slot("status", self._forms.of(status.type), Use.WRITTEN, bit=bit)

    def _value(self, type: ir.Type) -> str:
        return self._forms.string() if self._unit.canonical(type) == ir.STRING else self._forms.of(type)

    def _slots(self, names: Sequence[str], types: Sequence[ir.Type], parameters: Sequence[Parameter]) -> list[Slot]:
        slots = [self._slot(name, type, each) for name, type, each in zip(names, types, parameters, strict=True)]
        for index, parameter in enumerate(parameters):
            match parameter.kind:
                case kinds.AttributeIn(selector) | kinds.AttributeOut(selector):
                    slots[selector] = replace(slots[selector], form=self._forms.selector(types[selector]))
                case kinds.Length(of=of, by_pointer=by_pointer):
                    if slots[of].reach == "selected":
                        slots[of] = replace(slots[of], room=Room(index))
                    if by_pointer and slots[of].reach == "many":
                        slots[of] = replace(slots[of], filled=index)
                    if Use.READ not in slots[of].use:  # another program may bring other room
                        slots[index] = replace(slots[index], use=slots[index].use & ~Use.KEY)
        return slots

    def _slot(self, name: str, type: ir.Type, parameter: Parameter) -> Slot:
        if category(type, self._unit) != "pointer":
            return self._unstated(name, type)
        slot = self._pointer(name, pointee(type, self._unit), parameter) or self._address(name, type, parameter)
        return replace(slot, use=slot.use | Use.ON_FAILURE) if parameter.on_failure else slot

    def _pointer(self, name: str, to: ir.Type, parameter: Parameter) -> Slot | None:
        """None if the contract does not say that it is host memory of a known type and length."""
        if category(to, self._unit) in ("opaque", "function", "va_list"):
            return None
        return self._one(name, to, parameter) or self._many(name, to, parameter.kind)

    def _one(self, name: str, to: ir.Type, parameter: Parameter) -> Slot | None:
        forms = self._forms
        match parameter.kind:
            case kinds.String():
                return Slot(name, forms.string(), _KEY)
            case kinds.Cell(taken=taken):
                return Slot(name, self._value(to), Use.READ | Use.WRITTEN if taken else _OUT, "one")
            case kinds.Count() | kinds.Length():
                return Slot(name, forms.of(to), Use.READ | Use.WRITTEN, "one")
            case kinds.StructOut(taken=taken, accepts=accepts):
                return self._struct(name, to, _OUT | (Use.READ if taken else NO_USE), accepts)
            case kinds.StructIn(accepts):
                return self._struct(name, to, Use.READ | self._writing_of(parameter), accepts)
            case kinds.AttributeIn(selector):
                return Slot(name, forms.address(), Use.READ, "selected", selector=selector)
            case kinds.AttributeOut(selector, written):
                return Slot(name, forms.address(), _OUT, "selected", selector=selector, filled=written)
        return None

    def _many(self, name: str, to: ir.Type, kind: kinds.Kind) -> Slot | None:
        forms = self._forms
        item = BYTE if category(to, self._unit) == "void" else to
        match kind:
            case kinds.ArrayIn(length) if room := room_of(length):
                use = Use.READ | (Use.WRITTEN if kind.returned or kind.updated else NO_USE)
                return self._with_keys(Slot(name, forms.of(item), use, "many", room=room))
            case kinds.ArrayOut(length, filled, unused) if room := room_of(length):
                return Slot(name, forms.of(item), _OUT, "many", room=room, filled=filled, unused=unused or 0)
            case kinds.Listed(count):
                return Slot(name, forms.of(item), _OUT, "many", room=Room(count), filled=count)
            case kinds.Characters(is_text, length) if room := room_of(length):
                use = Use.WRITTEN | (Use.TEXT if is_text else NO_USE)
                return Slot(name, forms.of(item), use, "many", room=room)
            case kinds.Borrowed(length, is_bytes):
                return Slot(name, forms.of(BYTE if is_bytes else pointee(to, self._unit)), _OUT, "lent", filled=length)
        return None

    def _writing_of(self, struct: Parameter) -> Use:
        """If only the lack of `const` allows it, the struct is logged as an input, and written if an answer asks."""
        if struct.on_failure or struct.stated.get("access") == "write":
            return Use.WRITTEN
        pointer = self._unit.canonical(struct.type)
        is_const = isinstance(pointer, ir.Pointer) and pointer.const
        return NO_USE if is_const or "access" in struct.stated else Use.WRITTEN | Use.UNLOGGED

    def _struct(self, name: str, type: ir.Type, use: Use, accepts: Sequence[str]) -> Slot:
        others = tuple(self._forms.of(ir.Named(key)) for key in accepts)
        return self._with_keys(Slot(name, self._forms.of(type), use, "one", accepts=others))

    def _with_keys(self, slot: Slot) -> Slot:
        is_both = Use.READ | Use.WRITTEN in slot.use and Use.UNLOGGED not in slot.use
        return replace(slot, use=slot.use | Use.HAS_KEYS) if is_both and self._forms.has_keys(slot.form) else slot

    def _address(self, name: str, type: ir.Type, parameter: Parameter) -> Slot:
        kind, stated = parameter.kind, parameter.stated
        if isinstance(kind, kinds.Handle) or stated.get("memory") in ("device", "handle", "stream"):
            return Slot(name, self._forms.address(), _KEY)
        if not stated.keys() & {"length", "size", "selector"} and not isinstance(kind, kinds.ArrayIn):
            return self._unstated(name, type)
        match kind:
            case kinds.Address(memory="host", writes=True) if room := room_of(kind.size):
                return Slot(name, self._forms.of(BYTE), Use.WRITTEN | Use.UNLOGGED, "many", room=room)
        return Slot(name, self._forms.address(), Use.READ)

    def _unstated(self, name: str, type: ir.Type) -> Slot:
        """From the type alone. A pointer is never read through, and is written through only if an answer asks."""
        pointer = self._unit.canonical(type)
        if not isinstance(pointer, ir.Pointer):
            return Slot(name, self._forms.of(type), Use.READ if category(type, self._unit) == "record" else _KEY)
        target = category(pointer.to, self._unit)
        if target in ("number", "enum", "pointer", "record") and not pointer.const:
            return Slot(name, self._forms.of(pointer.to), Use.WRITTEN | Use.UNLOGGED, "one")
        return Slot(name, self._forms.address(), _KEY if target == "opaque" else Use.READ)


def _fullest(calls: Calls) -> Contract:
    """The form that says most: of an attribute its type, and of the library's own array its length."""
    for form in calls.forms.values():
        if any(isinstance(parameter.kind, kinds.Borrowed) for parameter in form.parameters):
            return form
    return calls.typed or calls.main


def _reached(calls: Mapping[str, Call], forms: Mapping[str, Form]) -> dict[str, Form]:
    pending = [call.result for call in calls.values()]
    pending += (name for call in calls.values() for name in _forms_of([*call.slots, *filter(None, [call.status])]))
    reached = set()
    while pending:
        name = pending.pop()
        if name and name not in reached:
            reached.add(name)
            form = forms[name]
            pending += [form.item, *_forms_of(form.slots), *(member.selects for member in form.members)]
    return {name: form for name, form in forms.items() if name in reached}


def _forms_of(slots: Sequence[Slot]) -> Iterator[str]:
    for slot in slots:
        yield slot.form
        yield from slot.accepts
