"""Finds the `char` arrays in structs that hold bytes rather than text."""

from collections.abc import Mapping

from gpu_bindgen import ir
from gpu_bindgen.model.contracts.fields import Fields, members_of
from gpu_bindgen.specs.globs import Globs


def binary_fields(unit: ir.Unit, by_name: Globs, contracts: Mapping[str, Fields]) -> dict[str, tuple[str, ...]]:
    """Return the names of each record's binary fields, by record key.

    A field is binary if its name matches `by_name` or its contract says so. The members of an anonymous struct or union
    are listed under its parent.
    """
    records = {key: definition for key, definition in unit.types.items() if isinstance(definition, ir.Record)}
    anonymous = {field.type for record in records.values() for field in record.fields if not field.name}
    binary = {}
    for key in records if by_name else records.keys() & contracts.keys():
        stated = {name for name, contract in contracts.get(key, {}).items() if contract.rank == "bytes"}
        arrays = (name for name, field in members_of(ir.Named(key), unit).items() if is_chars(field.type, unit))
        names = tuple(name for name in arrays if name in stated or by_name.match(name))
        if names and ir.Named(key) not in anonymous:
            binary[key] = names
    return dict(sorted(binary.items()))


def is_chars(type: ir.Type, unit: ir.Unit) -> bool:
    array = unit.canonical(type)
    return isinstance(array, ir.Array) and unit.canonical(array.of) == ir.CHAR
