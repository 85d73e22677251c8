"""What lowering one declaration gives, and what it may ask of the others."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from gpu_bindgen import ir
from gpu_bindgen.ir.targets import STANDARD_TYPEDEFS
from gpu_bindgen.ir.walk import Item, needed_whole
from gpu_bindgen.parse.lex.literals import Value

SYMBOLIC = {
    **{name: ir.Scalar(name) for name in (*STANDARD_TYPEDEFS, "wchar_t")},
    **dict.fromkeys(("__builtin_va_list", "va_list", "__gnuc_va_list"), ir.VA_LIST),
}
"""The typedefs that a target defines, rather than the headers at hand."""
UNSUPPORTED = {
    *("__int128_t", "__uint128_t", "__float128", "__float80", "__fp16", "__bf16"),
    *("_Float16", "_Float32", "_Float64", "_Float128", "_Float32x", "_Float64x"),
}
NOT_ASCII = "a name is not plain ASCII letters, digits and underscores"
EXPANSION = ""
"""The name under which `Declared` holds what a macro expands to."""

Values = tuple[Value, ...]
"""One for each target."""


class Operand(NamedTuple):
    """A constant, and what it is in an expression. A string has no values."""

    constant: ir.Constant
    values: Values


class Needs(NamedTuple):
    keys: tuple[str, ...]  # of the types that something names
    whole: tuple[str, ...] = ()  # those that it passes, returns or has an array of


class Surroundings(Protocol):
    """The rest of the translation unit."""

    def definition(self, key: str) -> ir.Definition: ...
    def operand(self, name: str) -> Operand: ...
    def redefines(self, standard_typedef: str) -> bool: ...


@dataclass
class Declared:
    """What one declaration or macro introduces. Releases share it, so it must not change once it is lowered."""

    types: dict[str, ir.Definition] = field(default_factory=dict)
    operands: dict[str, Operand] = field(default_factory=dict)
    symbols: dict[str, ir.Symbol] = field(default_factory=dict)  # by C name
    inline: dict[str, ir.Function] = field(default_factory=dict)  # they are in `unbound` too
    linker_names: dict[str, str] = field(default_factory=dict)  # those that differ from the C name
    barred: set[str] = field(default_factory=set)  # static or not understood, whatever other declarations say
    exported: set[str] = field(default_factory=set)  # understood or not
    address_of: str = ""  # of a macro: the name whose address it is. `types` has what that is cast to
    unbound: dict[str, str] = field(default_factory=dict)
    unparsed: bool = False

    @cached_property
    def constants(self) -> dict[str, ir.Constant]:
        return {name: operand.constant for name, operand in self.operands.items() if name not in self.unbound}

    def constants_of(self, enum: str | None) -> dict[str, ir.Constant]:
        """The members of a named enum, or with None all other constants."""
        return self._constants_by_enum.get(enum, {})

    @cached_property
    def needs(self) -> dict[str, Needs]:
        """For each type, symbol, and constant outside an enum."""
        items: dict[str, Item] = {**self.types, **self.symbols, **self.constants_of(None)}
        return {name: Needs(tuple(ir.references(item)), tuple(needed_whole(item))) for name, item in items.items()}

    @cached_property
    def _constants_by_enum(self) -> dict[str | None, dict[str, ir.Constant]]:
        by_enum: dict[str | None, dict[str, ir.Constant]] = {}
        for name, constant in self.constants.items():
            by_enum.setdefault(constant.enum, {})[name] = constant
        return by_enum
