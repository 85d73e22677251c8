"""What the fake and the tracer have alike: the tables that describe each call, and each function's head.

`templates/shared/traffic.c.j2` renders this view.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from gpu_bindgen import ir
from gpu_bindgen.backends.shared.c_constants import enumerator_value
from gpu_bindgen.backends.shared.c_guards import Section, release_number
from gpu_bindgen.backends.shared.c_standalone import Speller, declarations
from gpu_bindgen.backends.shared.c_types import c_number
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.api import Variant, Variants, group, merge, releases_of
from gpu_bindgen.model.categories import category
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.model.traffic.behaviour import looks_up, statuses
from gpu_bindgen.model.traffic.calls import traffic
from gpu_bindgen.model.traffic.forms import Call, Form, Member, Slot, Use

T = TypeVar("T")


class Described(NamedTuple):
    """A form or a call, as the parts of its initialiser."""

    name: str
    facts: tuple[str, ...]
    slots: tuple[str, ...] = ()
    members: tuple[str, ...] = ()


class Export(NamedTuple):
    label: str
    head: str  # its parameters are a0, a1 and so on
    arguments: tuple[str, ...]
    result: str  # the declaration of a variable `result`; empty for `void`
    looks_up: bool


def traffic_view(model: Model) -> dict[str, object]:
    guards = model.derive(Speller).guards
    by_release = model.derive(traffic)
    forms = merge({release: each.forms for release, each in by_release.items()})
    calls = merge({release: each.calls for release, each in by_release.items()})
    return {
        "declared": model.derive(declarations),
        "numbers": list(map(release_number, model.api.releases)),
        "uses": {use.name: use.value for use in Use},
        "statuses": guards.in_order(group((release, statuses(model, release)) for release in model.api.releases)),
        "form_names": guards.gathered(Variant(_form_name(name), releases_of(each)) for name, each in forms.items()),
        "forms": guards.gathered(_described(forms, _form)),
        "calls": guards.gathered(_described(calls, _call)),
        "exports": exports(model),
    }


def exports(model: Model) -> list[Section[Export]]:
    speller = model.derive(Speller)
    tables = {}
    for release, each in model.derive(traffic).items():
        symbols = speller.model.api.units[release].symbols
        tables[release] = {label: _export(label, symbols[label], release, model) for label in each.calls}
    return speller.guards.gathered(variant for variants in merge(tables).values() for variant in variants)


def _export(label: str, function: ir.Symbol, release: Release, model: Model) -> Export:
    assert isinstance(function, ir.Function)
    speller = model.derive(Speller)
    result = function.type.result
    arguments = tuple(f"a{index}" for index in range(len(function.params)))
    params = [
        speller.declaration(type, release, name) for type, name in zip(function.type.params, arguments, strict=True)
    ]
    is_void = category(result, speller.model.api.units[release]) == "void"
    return Export(
        label,
        head=speller.declaration(result, release, f"{label}({', '.join(params) or 'void'})"),
        arguments=arguments,
        result="" if is_void else speller.declaration(result, release, "result"),
        looks_up=looks_up(label, model, release),
    )


def _described(
    table: Mapping[str, Variants[T]], describe: Callable[[str, T], Described]
) -> Iterator[Variant[Described]]:
    for name, variants in table.items():
        for variant in variants:
            yield Variant(describe(name, variant.value), variant.releases)


def _form_name(name: str) -> str:
    return f"bindgen_form_{name}"


def _pointer(form: str) -> str:
    return form and f"&{_form_name(form)}"


def _designated(values: Mapping[str, object]) -> tuple[str, ...]:
    """C makes the others zero."""
    return tuple(f".{key} = {value}" for key, value in values.items() if value and value != "0")


def _braced(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def _form(name: str, form: Form) -> Described:
    facts = {
        "kind": f"BINDGEN_{form.kind.upper()}",
        "size": c_number(form.size),
        "item": _pointer(form.item),
        "count": len(form.slots or form.members) or c_number(form.length),
        "version": c_number(form.version),
    }
    slots = tuple(map(_slot, form.slots))
    return Described(_form_name(name), _designated(facts), slots, tuple(map(_member, form.members)))


def _member(member: Member) -> str:
    return _braced([f'"{member.name}"', enumerator_value(member.value), _pointer(member.selects) or "0"])


def _call(label: str, call: Call) -> Described:
    facts = {
        "symbol": f'"{label}"',
        "name": f'"{call.name}"',
        "result": _pointer(call.result),
        "status": call.status and _slot(call.status),
        "counting_succeeds": int(call.counting_succeeds),
        "tells_size": int(call.tells_size),
        "count": len(call.slots),
    }
    return Described(f"bindgen_call_{label}", _designated(facts), tuple(map(_slot, call.slots)))


def _slot(slot: Slot) -> str:
    """A neighbour is counted from 1, so that 0 is none."""
    room = slot.room
    accepts = _braced([*map(_pointer, slot.accepts), "0"])
    facts = {
        "name": f'"{slot.name}"',
        "form": _pointer(slot.form),
        "use": " | ".join(f"BINDGEN_{use.name}" for use in Use if use in slot.use),
        "reach": slot.reach != "inline" and f"BINDGEN_{slot.reach.upper()}",
        "bit": c_number(slot.bit),
        "bits": c_number(slot.bits),
        "counter": room and room.slot is not None and room.slot + 1,
        "asked": room and room.asked and f'"{room.asked}"',
        "times": room and room.times,
        "per": room and room.per,
        "filled": slot.filled is not None and slot.filled + 1,
        "selector": slot.selector is not None and slot.selector + 1,
        "accepts": slot.accepts and f"(const struct bindgen_form *const[]){accepts}",
        "unused": slot.unused,
    }
    return _braced(_designated(facts))
