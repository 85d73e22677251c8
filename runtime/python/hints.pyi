# The types that the stubs of all libraries share.

import builtins as builtins
import ctypes
import os
from collections.abc import Callable as Callable
from collections.abc import Iterable
from collections.abc import Sequence as Sequence
from typing import Any, Generic, Protocol, SupportsIndex, TypeAlias, TypeVar

from typing_extensions import Buffer

from .core.errors import LibraryError

_Get = TypeVar("_Get")
_Set = TypeVar("_Set")

class DeviceArray(Protocol):
    @property
    def __cuda_array_interface__(self) -> Any: ...

class Tensor(Protocol):
    def data_ptr(self) -> int: ...

class HostArray(Protocol):  # NumPy declares its buffer only from Python 3.12 on
    @property
    def __array_interface__(self) -> Any: ...

class HasStream(Protocol):
    def __cuda_stream__(self) -> tuple[int, int]: ...

class Packed(Protocol):
    def __index__(self) -> int: ...
    def __len__(self) -> int: ...
    def __setitem__(self, position: int, value: object, /) -> None: ...

Handle: TypeAlias = SupportsIndex | ctypes.c_void_p | None
Stream: TypeAlias = Handle | HasStream
Device: TypeAlias = Handle | DeviceArray | Tensor
Host: TypeAlias = Handle | Buffer | HostArray | Tensor
Address: TypeAlias = Host | DeviceArray
Text: TypeAlias = str | bytes | bytearray | os.PathLike[str]
Arguments: TypeAlias = Packed | Iterable[Buffer | HostArray | DeviceArray | Tensor] | Handle

class Field(Generic[_Get, _Set]):
    def __get__(self, struct: object, owner: type | None = None) -> _Get: ...
    def __set__(self, struct: object, value: _Set) -> None: ...

class StatusError(LibraryError, Generic[_Get]):
    status: _Get
    name: str
    function: str
    symbol: str
    text: str
    outputs: dict[str, Any]
    log: str
