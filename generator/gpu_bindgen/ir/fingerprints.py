"""Decides which types have the same ABI, however they are spelled."""

from collections.abc import Hashable
from functools import lru_cache

from gpu_bindgen.ir.nodes import Array, Enum, Named, Pointer, Record, Scalar, Signature, Type
from gpu_bindgen.ir.targets import FLOATS, SCALARS, TARGETS
from gpu_bindgen.ir.unit import Unit


class Fingerprints:
    """Gives each type a number. Two types get the same one if they have the same ABI, even across releases.

    The comparison follows typedefs, and compares what pointers point to. It ignores qualifiers, tags and which members
    an enum has. Fields' names do count, since a renamed field may mean something else.
    Numbers from different instances cannot be compared.
    """

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._settled: dict[Unit, dict[str, int]] = {}  # the numbers of records that are in no cycle

    def of(self, type: Type, unit: Unit) -> int:
        return _Walk(unit, self._numbers, self._settled.setdefault(unit, {})).number(type)


class _Walk:
    """Computes the fingerprint of one type, visiting every type that it refers to.

    The number of a record that leads to a cycle depends on where the walk entered the cycle, so it is cached for this
    walk only.
    """

    def __init__(self, unit: Unit, numbers: dict[Hashable, int], settled: dict[str, int]) -> None:
        self.unit = unit
        self.numbers = numbers
        self.settled = settled  # numbers of the records that lead to no cycle; shared between walks
        self.cyclic: dict[str, int] = {}
        self.visiting: list[str] = []
        self.cycles_met = 0

    def number(self, type: Type) -> int:
        return self._number_of(self._shape(self.unit.canonical(type)))

    def _number_of(self, shape: Hashable) -> int:
        return self.numbers.setdefault(shape, len(self.numbers))

    def _shape(self, type: Type) -> Hashable:
        match type:
            case Scalar(name):
                return scalar_shape(name)
            case Pointer(to):
                return ("pointer", self.number(to))
            case Array(of, length):
                return ("array", self.number(of), length)
            case Signature(result, params, variadic):
                return ("function", self.number(result), *map(self.number, params), variadic)
            case Named(key):
                definition = self.unit.definition(type)
                if isinstance(definition, Enum):
                    return ("enum", TARGETS[0].size(definition.base[0]))
                assert definition is not None
                return "opaque" if definition.opaque else ("record", self._record(key, definition))

    def _record(self, key: str, record: Record) -> int:
        if key in self.settled:
            return self.settled[key]
        if key in self.visiting:  # a reference back into a cycle is identified by how far back it points
            self.cycles_met += 1
            return self.visiting.index(key) - len(self.visiting)
        if key in self.cyclic:
            self.cycles_met += 1
            return self.cyclic[key]
        cycles_before = self.cycles_met
        self.visiting.append(key)
        fields = tuple((field.name, self.number(field.type), field.bits) for field in record.fields)
        self.visiting.pop()
        table = self.settled if self.cycles_met == cycles_before else self.cyclic
        table[key] = self._number_of((record.kind, record.layouts, fields))
        return table[key]


@lru_cache(maxsize=len(SCALARS))
def scalar_shape(name: str) -> Hashable:
    """Return a value that is equal for two scalars if compiled code cannot tell them apart on any target."""
    if name in ("void", "va_list", *FLOATS):
        return name
    return tuple((target.size(name), target.signed(name)) for target in TARGETS)
