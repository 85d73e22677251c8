"""What one release's headers declare."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gpu_bindgen.ir import layout
from gpu_bindgen.ir.nodes import Address, Constant, Definition, Enum, Named, Record, Symbol, Type, Typedef
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.ir.targets import Target


@dataclass(frozen=True, slots=True)
class Header:
    """The file that declares a type."""

    name: str  # as `#include` would spell it
    is_own: bool  # it is one of the library's own files
    is_system: bool = False  # it is not, and the compiler or its libc brings it


@dataclass(frozen=True, eq=False)
class Unit:
    """One library at one release: what it owns, and the types which that reaches."""

    types: dict[str, Definition]
    constants: dict[str, Constant]
    symbols: dict[str, Symbol]
    """By linker name."""
    names: dict[str, str]
    """The linker name that each C name means. A macro can hide a symbol behind another."""
    unbound: dict[str, str]
    """Why each name was left out."""
    configurations: dict[str, int] = field(default_factory=dict)
    """For symbols and types that the plain header hides: the index of the define set that shows them."""
    docs: dict[str, str] = field(default_factory=dict)
    """Plain text by linker name, constant, type key or `key.field`. Empty unless docs were asked for."""
    headers: dict[str, Header] = field(default_factory=dict)
    """By type key. A tag that is never defined has none."""
    copied_from: dict[str, Release] = field(default_factory=dict)
    """For types that the headers lack: the release that a patch took each from."""
    forwarders: dict[str, str] = field(default_factory=dict)
    """Those of `names` that are inline functions in C."""
    addresses: dict[str, Address] = field(default_factory=dict)
    """The macros that stand for an exported variable's address."""
    lost: dict[str, str] = field(default_factory=dict)
    """Those of `unbound` that the library exports."""
    files: dict[str, Header] = field(default_factory=dict, repr=False)
    """By the path of each header that was read."""
    passed_over: dict[str, None] = field(default_factory=dict, repr=False)
    """The headers of other libraries that its own include."""

    def canonical(self, type: Type) -> Type:
        """`type` with its outer typedefs removed."""
        while isinstance(type, Named):
            definition = self.types[type.key]
            if not isinstance(definition, Typedef):
                break
            type = definition.type
        return type

    def definition(self, type: Type) -> Enum | Record | None:
        """The enum or record that `type` is, if it is one."""
        while isinstance(type, Named):
            definition = self.types[type.key]
            if not isinstance(definition, Typedef):
                return definition
            type = definition.type
        return None

    def extent(self, type: Type, target: Target) -> layout.Extent:
        """The size and alignment. Raises `Unbindable` for a type that has none."""
        return layout.extent(type, self.types.__getitem__, target)

    def members(self, record: Record, target: Target) -> Iterator[layout.Member]:
        """Each member that C can name, also inside anonymous members."""
        return layout.members(record, self.types.__getitem__, target)
