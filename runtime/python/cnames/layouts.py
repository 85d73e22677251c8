"""Builds what ctypes cannot lay out itself: bit-fields, packing, raised alignment, and binary `char` arrays."""

from __future__ import annotations

import ctypes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .scalars import CType

MALLOC_ALIGNMENT = 16
_WORDS = {1: ctypes.c_uint8, 2: ctypes.c_uint16, 4: ctypes.c_uint32, 8: ctypes.c_uint64}


class BitField:
    """The descriptor of a bit-field. As ctypes does, it drops the bits of a value that do not fit."""

    def __init__(self, bit_offset: int, width: int, signed: bool) -> None:
        self.offset, self.shift = divmod(bit_offset, 8)
        self.size = (self.shift + width + 7) // 8
        self.width = width
        self.signed = signed

    def __get__(self, record: Any, owner: type | None = None) -> BitField | int:
        return self if record is None else self.read(ctypes.addressof(record) + self.offset)

    def __set__(self, record: Any, value: int) -> None:
        self.write(ctypes.addressof(record) + self.offset, value)

    def read(self, address: int) -> int:
        stored = int.from_bytes(ctypes.string_at(address, self.size), "little")
        value = (stored >> self.shift) & ((1 << self.width) - 1)
        is_negative = self.signed and value >> (self.width - 1)
        return value - (1 << self.width) if is_negative else value

    def write(self, address: int, value: int) -> None:
        stored = int.from_bytes(ctypes.string_at(address, self.size), "little")
        mask = ((1 << self.width) - 1) << self.shift
        changed = (stored & ~mask) | ((value << self.shift) & mask)
        ctypes.memmove(address, changed.to_bytes(self.size, "little"), self.size)


class BinaryField:
    """The descriptor of a `char` array that reads as all of its bytes. ctypes would stop at the first zero."""

    def __init__(self, offset: int, size: int) -> None:
        self.offset = offset
        self.size = size

    def __get__(self, record: Any, owner: type | None = None) -> BinaryField | bytes:
        return self if record is None else ctypes.string_at(ctypes.addressof(record) + self.offset, self.size)

    def __set__(self, record: Any, value: bytes) -> None:
        data = bytes(memoryview(value))
        if len(data) > self.size:
            raise ValueError(f"bytes too long ({len(data)}, maximum length {self.size})")
        ctypes.memmove(ctypes.addressof(record) + self.offset, data.ljust(self.size, b"\0"), self.size)


def new_aligned(cls: CType, *args: object, **kwargs: object) -> Any:
    """A `__new__` for classes that need more alignment than `malloc` gives."""
    storage = (ctypes.c_char * (ctypes.sizeof(cls) + cls._alignment_))()
    return cls.from_buffer(storage, -ctypes.addressof(storage) % cls._alignment_)


def record_class(name: str, base: type, fields: list[tuple[str, CType]], **more: object) -> CType:
    return type(name, (base,), {**more, "_fields_": fields})


def at_offset(name: str, ctype: CType, offset: int) -> CType:
    """Return a struct class with one field at exactly this offset, aligned or not."""
    fields = [("(before)", ctypes.c_char * offset), (name, ctype)]
    return record_class(name, ctypes.Structure, fields, _pack_=1, _layout_="ms")


class _ExplicitType(type(ctypes.Structure)):  # type: ignore[misc]
    def __mul__(cls, length: int) -> CType:
        """Return an array class that is aligned like its items."""
        if length not in cls._arrays_:
            namespace = {"_type_": cls, "_length_": length, "_alignment_": cls._alignment_}
            if cls._alignment_ > MALLOC_ALIGNMENT:
                namespace["__new__"] = new_aligned
            cls._arrays_[length] = type(f"{cls.__name__}_Array_{length}", (ctypes.Array,), namespace)
        return cls._arrays_[length]


def _init_explicit(self: Any, *args: object, **kwargs: object) -> None:
    if len(args) > len(self._members_):
        raise TypeError("too many initializers")
    for name, value in (*zip(self._members_, args, strict=False), *kwargs.items()):
        setattr(self, name, value)


def declare_explicit(name: str, alignment: int, namespace: dict[str, Any]) -> CType:
    """Return the empty class of a record with an explicit layout. `fill_explicit` completes it."""
    namespace = {
        **namespace,
        "_alignment_": alignment,
        "_align_": alignment,
        "_arrays_": {},
        "__init__": _init_explicit,
    }
    if alignment > MALLOC_ALIGNMENT:
        namespace["__new__"] = new_aligned
    return _ExplicitType(name, (ctypes.Structure,), namespace)


def fill_explicit(record: CType, size: int, members: dict[str, CType | BitField]) -> None:
    """Give a record its members: bit-fields, and structs from `at_offset`, which are laid over each other."""
    word: CType = _WORDS.get(record._alignment_, ctypes.c_longdouble)
    storage = [("(storage)", word * (size // ctypes.sizeof(word))), ("(bytes)", ctypes.c_char * size)]
    layers = {}
    for name, member in members.items():
        if isinstance(member, BitField):
            setattr(record, name, member)
        else:
            layers[f"({name}.)"] = member
    overlay = record_class("overlay", ctypes.Union, [*storage, *layers.items()], _anonymous_=list(layers))
    record._members_ = list(members)
    record._anonymous_ = ["(overlay)"]
    record._fields_ = [("(overlay)", overlay)]
