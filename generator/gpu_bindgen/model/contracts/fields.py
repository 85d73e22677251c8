"""Turns the overrides' `members` entries into a contract for each pointer and array in a struct."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gpu_bindgen import ir
from gpu_bindgen.errors import InputError, nearest
from gpu_bindgen.ir.targets import FLOATS, TARGETS
from gpu_bindgen.model.categories import category, item_size, key_of, pointee
from gpu_bindgen.model.contracts.evaluable import check_amount
from gpu_bindgen.model.contracts.extents import Extent, OfField, OverrideError, constant, from_offset, no_item_size
from gpu_bindgen.model.contracts.inspections import Inspection, KernelSignature, inspection, kernel_signature
from gpu_bindgen.model.contracts.layouts import Layout, layout_of
from gpu_bindgen.model.contracts.scope import Scope
from gpu_bindgen.specs.expressions import Expression, Name
from gpu_bindgen.specs.facts import FieldFacts, FieldRank, Memory
from gpu_bindgen.specs.rules import FieldRule


@dataclass(frozen=True)
class FieldContract:
    rank: FieldRank | None = None
    memory: Memory | None = None
    writes: bool | None = None
    pitched: bool = False
    layout: Layout | None = None
    length: Extent | None = None  # in items
    size: Extent | None = None  # in bytes
    filled: Extent | None = None  # how many items the library wrote, if `length` is only the capacity
    capacity: Extent | None = None  # for the first call of a listing, where that cannot be made with none
    when: Extent | None = None  # for a union's member: it is the one in use if this is not zero
    item_sizes: Extent | None = None  # the field that points to the size of what each item points to
    inspection: Inspection | None = None
    kernel: KernelSignature | None = None
    is_input: bool = False  # the caller sets it, in a struct that the call fills
    has_reason: bool = False  # the audit accepts it as it is


Fields = dict[str, FieldContract]
"""A struct's contracts by field name. A field of a nested struct is named `a.b`."""


def field_at(type: ir.Type, path: Sequence[str], unit: ir.Unit) -> ir.Field | None:
    """Return the field that `path` leads to from a struct, or None."""
    field = members_of(type, unit).get(path[0])
    return field_at(field.type, path[1:], unit) if field and path[1:] else field


def as_array_item(type: ir.Type, path: Sequence[str], unit: ir.Unit) -> tuple[str, int]:
    """Return an integer field's scalar, and its position if the struct is read as an array of that scalar."""
    offset = 0
    for name in path:
        record = unit.definition(type)
        assert isinstance(record, ir.Record)
        member = next(each for each in unit.members(record, TARGETS[0]) if each.name == name)
        type, offset = member.field.type, offset + member.bit_offset // 8
    scalar, size = unit.canonical(type), item_size(type, unit)
    if not isinstance(scalar, ir.Scalar) or scalar.name in FLOATS or offset % size:
        raise OverrideError(f"a buffer's size depends on its field {'.'.join(path)}, which is no aligned integer")
    return scalar.name, offset // size


def members_of(type: ir.Type, unit: ir.Unit) -> dict[str, ir.Field]:
    """Return each field that C can name in a record, including those inside anonymous members."""
    record = unit.definition(type)
    if not isinstance(record, ir.Record):
        return {}
    members = {}
    for field in record.fields:
        if field.name is None:
            members.update(members_of(field.type, unit))
        else:
            members[field.name] = field
    return members


def records_by_name(unit: ir.Unit) -> dict[str, str]:
    """Map each typedef and tag that names a struct or union to that record's key."""
    types = map(ir.Named, unit.types)
    return {ir.bare_name(type.key): key_of(type, unit) for type in types if category(type, unit) == "record"}


def matching_fields(rule: FieldRule, key: str, unit: ir.Unit) -> list[str]:
    nested = [name for name in rule.names.patterns if "." in name and field_at(ir.Named(key), name.split("."), unit)]
    return [*filter(rule.names.match, members_of(ir.Named(key), unit)), *nested]


class FieldRules:
    """Applies `members` rules. It caches which rules match each type's name, since releases share most names."""

    def __init__(self, rules: Sequence[FieldRule]) -> None:
        self._rules = rules
        self._about: dict[str, list[FieldRule]] = {}

    def contracts(self, unit: ir.Unit, in_force: Sequence[FieldRule]) -> dict[str, Fields]:
        """Return the field contracts of one release, by record key."""
        records = self._records_by_rule(unit) if in_force else {}
        stated: dict[tuple[str, str], FieldFacts] = {}
        places: dict[tuple[str, str], str] = {}
        for rule in in_force:
            for key in records.get(rule, ()):
                for name in matching_fields(rule, key, unit):
                    stated.setdefault((key, name), {}).update(rule.facts)
                    places[key, name] = rule.origin.where
        contracts: dict[str, Fields] = {}
        for (key, name), facts in stated.items():
            try:
                contracts.setdefault(key, {})[name] = _Struct(ir.Named(key), unit).contract(name, facts)
            except OverrideError as error:
                message = f"the overrides do not fit {key}: {name} {error}"
                raise InputError(message, places[key, name], error.hint) from None
        for key, name in stated:
            _hand_down(contracts, key, name, unit)
        return contracts

    def _records_by_rule(self, unit: ir.Unit) -> dict[FieldRule, list[str]]:
        records: dict[FieldRule, list[str]] = {}
        for name, key in records_by_name(unit).items():
            if name not in self._about:
                self._about[name] = [rule for rule in self._rules if rule.types.match(name)]
            for rule in self._about[name]:
                records.setdefault(rule, []).append(key)
        return records


def _hand_down(contracts: dict[str, Fields], key: str, name: str, unit: ir.Unit) -> None:
    """Copy the contract of a nested field `a.b` to the struct that declares `b`, which checks assignments to it.

    That is done only through structs that have no name of their own, and so are used nowhere else.
    """
    *outer, own_name = name.split(".")
    holder = key
    for step in outer:
        holder = key_of(members_of(ir.Named(holder), unit)[step].type, unit)
        if "." not in holder:
            return
    if outer:
        stated = contracts[key][name]
        without_extents = replace(
            stated,
            length=None,
            size=None,
            filled=None,
            capacity=None,
            when=None,
            item_sizes=None,
            kernel=None,
            layout=None,
        )
        contracts.setdefault(holder, {}).setdefault(own_name, without_extents)


@dataclass(frozen=True)
class _Struct(Scope):
    type: ir.Named
    unit: ir.Unit

    def contract(self, name: str, facts: FieldFacts) -> FieldContract:
        field = field_at(self.type, name.split("."), self.unit)
        assert field is not None
        self._check(field.type, facts)
        size, length = self._extent(facts.get("size")), self._extent(facts.get("length"))
        for amount in (size, length):
            check_amount(amount, self.type_of, self.unit)
        if size is not None and "offset" in facts:
            size = from_offset(self.extent(facts["offset"], is_check=True), size)
        return FieldContract(
            rank=facts.get("rank"),
            memory=facts.get("memory"),
            writes=facts["access"] == "write" if "access" in facts else None,
            pitched=facts.get("pitched", "shape" in facts),
            layout=layout_of(facts, self),
            length=length,
            size=size,
            filled=self._extent(facts.get("filled")),
            capacity=self._extent(facts.get("room")),
            when=self._extent(facts.get("when")),
            item_sizes=self._sizes(facts),
            inspection=inspection(facts, self.unit),
            kernel=kernel_signature(facts, self),
            is_input=facts.get("input", False),
            has_reason="reason" in facts,
        )

    def _check(self, type: ir.Type, facts: FieldFacts) -> None:
        kind = category(type, self.unit)
        if "length" in facts and kind not in ("pointer", "array"):
            raise OverrideError("has a `length`, and is neither a pointer nor an array")
        if "length" in facts and kind == "pointer":
            target = category(pointee(type, self.unit), self.unit)
            if target in ("void", "opaque", "function"):
                raise no_item_size(target)
        if "size" in facts and kind != "pointer" and facts.get("memory") != "device":
            raise OverrideError("has a `size`, and is not a pointer")
        if "rank" in facts and kind != ("array" if facts["rank"] == "bytes" else "pointer"):
            raise OverrideError(f"cannot have `rank: {facts['rank']}`")

    def _sizes(self, facts: FieldFacts) -> OfField | None:
        if "item_sizes" not in facts:
            return None
        path = tuple(str(facts["item_sizes"]).split("."))
        field = field_at(self.type, path, self.unit)
        is_pointer = field is not None and category(field.type, self.unit) == "pointer"
        if not (field and is_pointer and item_size(pointee(field.type, self.unit), self.unit) == 8):
            raise OverrideError("has `item_sizes`, which must be a field that points to `size_t`")
        if "length" not in facts:
            raise OverrideError("has `item_sizes`, and no `length`")
        return OfField(path)

    def _extent(self, expression: Expression | None) -> Extent | None:
        return None if expression is None else self.extent(expression, is_check=True)

    def operand(self, name: Name) -> Extent:
        for choice in name.choices:
            field = field_at(self.type, choice.split("."), self.unit)
            if field and (category(field.type, self.unit) in ("number", "enum") or self._is_handle(field.type)):
                return OfField(tuple(choice.split(".")))
        value = constant(name, self.unit)
        if value is None:
            hint = nearest(str(name), members_of(self.type, self.unit).keys() - {str(name)})
            raise OverrideError(f"refers to {name}, which is no number in it and no constant", hint=hint)
        return value

    def _is_handle(self, type: ir.Type) -> bool:
        pointer = self.unit.canonical(type)
        return isinstance(pointer, ir.Pointer) and category(pointer.to, self.unit) in ("opaque", "void", "record")

    def type_of(self, operand: Extent) -> ir.Type | None:
        field = field_at(self.type, operand.fields, self.unit) if isinstance(operand, OfField) else None
        return field.type if field else None

    def contents(self, array: Expression, position: int | None) -> Extent:
        raise OverrideError(f"reads from {array}, which only a parameter can")
