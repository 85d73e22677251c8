"""What the structs of both layers have in common: comparing, copying, showing and listing them."""

from __future__ import annotations

import ctypes

from ..core import import_part
from ..memory.references import UNKNOWN, is_struct, pointed_to, word_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from typing_extensions import Self  # noqa: UP035  (Python 3.10 lacks it)

    from ..memory.references import Block, Reference
    from .fields import Record
    from .listings import Fillable


class Struct:
    """A C struct or union, laid out for the loaded release. Fields that are not given are zero.

    As in a named tuple, `_fields` has the names of its fields, and `_asdict()` their values.
    """

    __slots__ = ()
    if TYPE_CHECKING:
        _fields: ClassVar[tuple[str, ...]]
        _record_: ClassVar[Record]
        _spare_: ClassVar[tuple[str, ...]]  # the names of reserved fields
        _pointers_: ClassVar[frozenset[str]]
        _overlaid_: ClassVar[frozenset[str]]
        _fillable_: ClassVar[tuple[Fillable, ...]]
        _root_: Block | None
        _targets_: dict[int, Reference] | None

        @property
        def _address_(self) -> int: ...

        def __buffer__(self, flags: int, /) -> memoryview: ...

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Return a struct with these bytes. Any pointer in it is a raw address, which keeps nothing alive."""
        data = bytes(memoryview(data))
        if len(data) != cls._record_.size:
            raise ValueError(f"{cls.__name__} has {cls._record_.size} bytes, not {len(data)}")
        struct = cls.__new__(cls)  # the `__init__` of a user's subclass may need arguments
        ctypes.memmove(struct._address_, data, len(data))
        return struct

    def _asdict(self) -> dict[str, Any]:
        """Return the fields by name, with nested structs as dicts. A pointer inside a union stays an address."""
        return _as_dict(self, in_union=False)

    def __bytes__(self) -> bytes:
        return ctypes.string_at(self._address_, self._record_.size)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and bytes(other) == bytes(self)

    def __copy__(self) -> Self:
        copy: Self = import_part("structs.copies").shallow(self)
        return copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Copy the lists and structs that it points to as well. The caller's buffers and arrays are shared."""
        copy: Self = import_part("structs.copies").deep(self, memo)
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        targets = pointed_to(self, self._record_.size).values()
        if any(target.owner is not None or target.size != UNKNOWN for target in targets):
            raise TypeError(f"cannot pickle this {type(self).__name__}: it points to objects in this process")
        return self.from_bytes, (bytes(self),), import_part("structs.copies").attributes_of(self) or None

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)

    def __repr__(self) -> str:
        """Show the fields. No pointer is followed, since one in a union may hold anything."""
        shown = []
        for name in self._record_.fields:
            if name in self._pointers_:
                addresses = list(map(hex, _addresses(self, name)))
                shown.append(f"{name}={addresses[0]}" if len(addresses) == 1 else f"{name}=({', '.join(addresses)})")
            elif name not in self._spare_:
                shown.append(f"{name}={getattr(self, name)!r}")
        return f"{type(self).__name__}({', '.join(shown)})"


def address_of(struct: Struct, field: str) -> int:
    """Return the address that a pointer field holds, also where the field reads as a string or a tuple."""
    if not is_struct(struct):
        raise TypeError(f"expected a struct, not {type(struct).__name__}")
    if field not in struct._pointers_:
        raise ValueError(f"{type(struct).__name__} has no pointer field {field!r}")
    return word_at(struct._address_ + struct._record_.fields[field].offset).value


def _addresses(struct: Struct, name: str) -> list[int]:
    """Return the addresses in a field that is a pointer or an array of pointers."""
    field = struct._record_.fields[name]
    start = struct._address_ + field.offset
    return [word_at(at).value for at in range(start, start + field.codec.size, 8)]


def _as_dict(struct: Struct, in_union: bool) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name in struct._record_.fields:
        is_overlaid = in_union or name in struct._overlaid_
        if is_overlaid and name in struct._pointers_:
            addresses = _addresses(struct, name)
            values[name] = addresses[0] if len(addresses) == 1 else tuple(addresses)
        else:
            values[name] = _plain(getattr(struct, name), is_overlaid)
    return values


def _plain(value: Any, in_union: bool) -> Any:
    if isinstance(value, tuple):
        return tuple(_plain(item, in_union) for item in value)
    return _as_dict(value, in_union) if isinstance(value, Struct) else value
