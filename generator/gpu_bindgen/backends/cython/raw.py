"""`cy<lib>`: C names for `cimport`. Each function finds its symbol at its first call."""

from dataclasses import dataclass, field

from ... import ir
from ...model.api import Variants
from ...model.spelling import escape
from ...pythonic.facts import category
from ..python.source import literal, wrapped
from .declarations import Declarations
from .names import TAKEN


@dataclass
class Functions:
    declarations: Declarations
    prototypes: list[list[str]] = field(default_factory=list)
    bodies: list[list[str]] = field(default_factory=list)
    slots: list[str] = field(default_factory=list)  # the arguments of `Library._address` for each
    left_out: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        spellings = self.declarations.spellings
        self.api = spellings.api
        self.reserved = TAKEN | {variant.value for variants in spellings.types.values() for variant in variants}
        for name, variants in spellings.functions.items():
            for index, variant in enumerate(variants):
                self._add(name, variants, index, variant.value)
            if len(variants) > 1:
                self._add(name, variants, len(variants) - 1, spellings.plain(name))

    def _add(self, name: str, variants: Variants[str], index: int, spelling: str) -> None:
        types, release = self.declarations, variants[index].releases[-1]
        unit = self.api.units[release]
        symbol, slot = unit.symbols[unit.names[name]], len(self.slots)
        if isinstance(symbol, ir.Function) and symbol.type.variadic:
            self.left_out[name] = "it is variadic, and Cython cannot pass such arguments on"
            return
        span = self.api.span(variants[index].releases)
        listed = [f"{spelling}={span}", *(f"{each.value}={self.api.span(each.releases)}" for each in variants)]
        self.slots.append(literal(" ".join([name, *listed]) if len(variants) > 1 else name))
        address = f"(_slots[{slot}] or _resolve({slot}))"
        if isinstance(symbol, ir.Variable):  # a function that gives its address
            item = unit.canonical(symbol.type)
            pointer = ir.Pointer(item.of if isinstance(item, ir.Array) else symbol.type, symbol.const)
            result = types.function_type(types.simplified(pointer, release), spelling)
            head, body = (
                [f"cdef {types.as_cython(result, spelling + '()')} except NULL nogil"],
                [f"return <{types.as_cython(result)}>{address}"],
            )
        else:
            result, *params = (
                types.function_type(types.simplified(t, release), spelling)
                for t in (symbol.type.result, *symbol.type.params)
            )
            names = list(escape(symbol.params, self.reserved).values())
            before, _, after = types.as_cython(result, "@").partition("@")
            kind = category(symbol.type.result, unit)
            error = {"number": "except? -1", "enum": "except? -1", "pointer": "except? NULL"}.get(kind, "except *")
            declared = [types.as_cython(type, own) for type, own in zip(params, names, strict=True)]
            head = wrapped(f"cdef {before}{spelling}(", declared, f"){after} {error} nogil")
            cast = f"<{before}(*)({', '.join(map(types.as_cython, params))}){after} noexcept nogil>"
            body = [f"{'return ' * (kind != 'void')}({cast}{address})(", f"    {', '.join(names)})"]
        self.prototypes.append([f"# {unit.names[name]}: {span}", *head])
        self.bodies.append([*head[:-1], head[-1] + ":", *(f"    {line}" for line in body)])
