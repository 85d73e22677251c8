"""Sorts a library's types into an order in which C can declare them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gpu_bindgen.ir import Array, Definition, Named, Pointer, Record, Signature, Type, Typedef
from gpu_bindgen.ir.releases import Release


class TypeVariant(NamedTuple):
    """A type that an output declares once, for all the releases that share it."""

    name: str
    definition: Definition
    release: Release  # the one that `definition` is from


VariantsOf = Callable[[str, TypeVariant], Sequence[TypeVariant]]
"""A function from a type's key, and a type that refers to it, to the key's variants in that type's releases."""


class Order(NamedTuple):
    records: list[TypeVariant]  # to be declared ahead of all definitions
    definitions: list[TypeVariant]  # each after those that it needs


def declaration_order(variants: Iterable[TypeVariant], variants_of: VariantsOf) -> Order:
    walk = _Walk(variants_of)
    for variant in variants:
        walk.declare(variant)
    return walk.order


class _Walk:
    def __init__(self, variants_of: VariantsOf) -> None:
        self.order = Order(records=[], definitions=[])
        self._variants_of = variants_of
        self._seen: set[str] = set()

    def declare(self, variant: TypeVariant) -> None:
        if variant.name in self._seen:
            return
        self._seen.add(variant.name)
        match variant.definition:
            case Typedef(type):
                self._require(type, variant, complete=False)
            case Record() as record:
                self.order.records.append(variant)
                if record.opaque:
                    return
                self._require_members(record, variant)
        self.order.definitions.append(variant)

    def _require_members(self, record: Record, user: TypeVariant) -> None:
        for member in record.fields:
            if member.name is None and member.bits is None:
                self._require_anonymous(member.type, user)
            else:
                self._require(member.type, user, complete=True)

    def _require_anonymous(self, type: Type, user: TypeVariant) -> None:
        """Declare what an anonymous member's fields need. It is written inside its parent, so its type need not be."""
        assert isinstance(type, Named)
        for variant in self._variants_of(type.key, user):
            match variant.definition:
                case Record() as record:
                    self._require_members(record, variant)
                case Typedef(inner):
                    self._require_anonymous(inner, variant)

    def _require(self, type: Type, user: TypeVariant, complete: bool) -> None:
        """Declare what `type` needs.

        All records are forward-declared, so only a `complete` one needs its body first.
        """
        match type:
            case Named(key):
                for variant in self._variants_of(key, user):
                    self._require_named(variant, complete)
            case Pointer(to):
                self._require(to, user, complete=False)
            case Array(of):
                self._require(of, user, complete=True)
            case Signature(result, params):
                for inner in (result, *params):
                    self._require(inner, user, complete=False)

    def _require_named(self, variant: TypeVariant, complete: bool) -> None:
        if complete or not isinstance(variant.definition, Record):
            self.declare(variant)
        if complete and isinstance(variant.definition, Typedef):
            self._require(variant.definition.type, variant, complete=True)
