"""Finds the memory of a Python object: its address, its size, and whether a pointer may be given it."""

from __future__ import annotations

import ctypes

from ..calls.values import (
    LAST_ADDRESS,
    PLAIN_BUFFERS,
    POINTERS,
    ByReference,
    checked,
    handle,
    is_array,
    raw_address,
)
from .messages import too_long
from .references import UNKNOWN, allocate, reference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .references import Access, Reference

_PYBUF_STRIDES = 0x18
_get_buffer = ctypes.pythonapi["PyObject_GetBuffer"]
_release_buffer = ctypes.pythonapi["PyBuffer_Release"]
_as_utf8 = ctypes.pythonapi["PyUnicode_AsUTF8AndSize"]
_as_utf8.restype = ctypes.c_size_t


def encoded(value: object) -> bytes:
    """Return a str, a path or a bytes-like object as the bytes of a C string."""
    if hasattr(value, "__fspath__"):
        value = value.__fspath__()
    if not isinstance(value, (str, bytes, bytearray, memoryview)):
        raise TypeError(f"expected str or bytes, not {type(value).__name__}")
    data = value.encode("utf-8", "surrogateescape") if isinstance(value, str) else bytes(value)
    if 0 in data.removesuffix(b"\0"):
        raise ValueError("a C string cannot hold a null character")
    return data


def as_characters(value: str | bytes | bytearray, item_size: int, capacity: int) -> bytes:
    """Return the bytes with which a string or a buffer fills an inline array of `capacity` bytes."""
    if item_size != 1:
        raise TypeError(f"expected a sequence, not {type(value).__name__}")
    data = encoded(value) + b"\0" if isinstance(value, str) else bytes(value)
    if len(data) > capacity:
        raise too_long(len(data), capacity)
    return data


def sequence(value: Any) -> tuple[Any, ...]:
    """Return the items of an iterable. A ctypes pointer is one too, but it has no end."""
    if isinstance(value, POINTERS):
        raise TypeError(f"expected a sequence, not {type(value).__name__}")
    return tuple(value)


def bare_address(value: object) -> Reference | None:
    """Return a reference for None, an int, a ctypes pointer or an object that is only a number; else None."""
    address = raw_address(value)
    if address is None and hasattr(value, "__index__") and not hasattr(value, "__iter__") and not callable(value):
        address = handle(value)
    return None if address is None else reference(address, None if isinstance(value, int) else value)


def kind_of(cls: type) -> int:
    """Classify a class for the compiled engine: 1 is a device array, 2 a pointer, 3 a number, 4 a tensor, else 0."""
    if hasattr(cls, "data_ptr") and hasattr(cls, "is_contiguous"):
        return 4
    if hasattr(cls, "data_ptr") or hasattr(cls, "__cuda_array_interface__"):
        return 1
    if issubclass(cls, POINTERS):
        return 2
    return 3 if hasattr(cls, "__index__") and not hasattr(cls, "__len__") else 0


def locate(value: Any, access: Access) -> Reference:
    """Return a reference to an object's memory, or raise if `access` does not allow the object.

    A buffer cannot be resized or freed while the reference lives.
    """
    if type(value) in PLAIN_BUFFERS and access.host:
        return _buffer(value, memoryview(value), access)
    if access.accessor and isinstance(value, int) and type(value) is not int:
        raise TypeError(f"{access.label} is an address, and {value!r} is a value: pass that to {access.accessor}")
    if (address := raw_address(value)) is not None:
        return _pointer(value, address)
    if not (access.host or access.device):
        return reference(handle(value, access.stream), value)
    if isinstance(value, str) and access.host:
        return _string(value, access)
    if is_array(value):
        return _array(value, access)
    return _other(value, access)


def _pointer(value: object, address: int) -> Reference:
    if isinstance(value, ByReference):
        target = value._obj  # type: ignore[attr-defined]
        return reference(address, value, max(ctypes.addressof(target) + ctypes.sizeof(target) - address, 0))
    return reference(address, None if isinstance(value, int) else value)


def _other(value: Any, access: Access) -> Reference:
    """Locate a buffer of any class, or take a number of any class as an address."""
    try:
        view = memoryview(value)
    except TypeError:
        if hasattr(value, "__index__"):
            return reference(checked(value, 0, LAST_ADDRESS), value)
        if hasattr(value, "__int__") and not hasattr(value, "__float__"):  # as cuda-bindings' device pointers are
            return reference(checked(int(value), 0, LAST_ADDRESS), value)
        raise _unusable(value, access) from None
    is_number = hasattr(value, "__index__") and not hasattr(value, "__len__")  # such as `numpy.uint64`
    if is_number and not access.host:
        return reference(checked(value, 0, LAST_ADDRESS), None)
    if is_number:
        advice = f"pass a value to {access.accessor}" if access.accessor else "pass int(x), or an array that holds it"
        raise TypeError(f"{value!r} could be an address or a value: {advice}")
    if not access.host:
        raise _unusable(value, access)
    return _buffer(value, view, access)


def _unusable(value: object, access: Access) -> TypeError:
    kinds = ["an int"]
    if access.host:
        kinds.append("a buffer")
    if access.device:
        kinds.append("a device array (with __cuda_array_interface__ or data_ptr())")
    return TypeError(f"{access.label} must be {' or '.join(kinds)}, not {type(value).__name__}")


def _read_only(value: object, access: Access) -> TypeError:
    return TypeError(f"the call writes to {access.label}, and the {type(value).__name__} is read-only")


def _string(value: str, access: Access) -> Reference:
    if access.utf16:
        data = encoded(value).decode().encode("utf-16-le") + bytes(2)
        return _buffer(data, memoryview(data), access)
    if access.copies:
        data = value.encode()
        return _buffer(data, memoryview(data), access)
    if access.writes:
        raise _read_only(value, access)
    size = ctypes.c_ssize_t()
    address = _as_utf8(ctypes.py_object(value), ctypes.byref(size))  # the string keeps this form, and a null after it
    found = reference(address, value, size.value + access.terminated)
    found.is_buffer = found.read_only = True
    return found


def _buffer(value: object, view: memoryview, access: Access) -> Reference:
    if not view.contiguous:
        raise ValueError(f"{access.label} is not contiguous")
    if view.readonly and access.copies:
        found = allocate(view.nbytes)  # zeros follow, as they do after a `bytes`
        ctypes.memmove(found, view.tobytes("A"), view.nbytes)
    elif view.readonly and access.writes:
        raise _read_only(value, access)
    else:
        found = reference(_address_of(view), view, view.nbytes + (access.terminated and isinstance(value, bytes)))
    found.is_buffer = True
    found.read_only = view.readonly
    return found


def _address_of(view: memoryview) -> int:
    if type(view.obj) is bytes and view.nbytes == len(view.obj):
        return ctypes.c_void_p.from_buffer(ctypes.c_char_p(view.obj)).value or 0
    if view.nbytes and view.c_contiguous and not view.readonly:
        return ctypes.addressof(ctypes.c_char.from_buffer(view))
    buffer = (ctypes.c_size_t * 16)()  # a Py_buffer, which starts with the address; ctypes has no function for this
    _get_buffer(ctypes.py_object(view), buffer, _PYBUF_STRIDES)
    address: int = buffer[0]
    _release_buffer(buffer)
    return address


def _array(value: Any, access: Access) -> Reference:
    """Locate a device array. A tensor is asked directly: its interface is slow, and missing if it is pinned or fp8."""
    if not hasattr(value, "is_contiguous") or not hasattr(value, "data_ptr"):
        try:
            interface = value.__cuda_array_interface__
        except Exception:  # each library has its own error for an array that it cannot describe
            if not hasattr(value, "data_ptr"):
                raise
        else:
            return _described(value, interface, access)
    return _tensor(value, access)


def _described(value: object, interface: dict[str, Any], access: Access) -> Reference:
    """Locate an array from its `__cuda_array_interface__`."""
    if not access.device:
        raise _unusable(value, access)
    address, read_only = interface["data"]
    if read_only and access.writes:
        raise _read_only(value, access)
    size = UNKNOWN
    if "shape" in interface and "typestr" in interface:
        item_size = int(interface["typestr"][2:].partition("[")[0])
        size = _span(interface["shape"], interface.get("strides"), item_size, access)
    found = reference(checked(address, 0, LAST_ADDRESS), value, size)
    found.read_only = bool(read_only)
    return found


def _tensor(value: Any, access: Access) -> Reference:
    on_device = getattr(value, "is_cuda", None)
    on_host = on_device is False and getattr(value, "is_cpu", True)
    if on_host:
        is_usable = access.host or not hasattr(value, "is_pinned") or value.is_pinned()
    else:
        is_usable = on_device is None or (on_device and access.device)
    if not is_usable:
        wanted = "in host memory" if on_device else "on the GPU, or pinned"
        raise TypeError(f"{access.label} must be {wanted}, and this {type(value).__name__} is not")
    if not hasattr(value, "is_contiguous") or value.is_contiguous():
        size = _dense_size(value)
    elif hasattr(value, "stride"):
        step = value.element_size()
        size = _span(value.shape, [stride * step for stride in value.stride()], step, access)
    else:
        raise ValueError(f"{access.label} is not contiguous")
    found = reference(checked(value.data_ptr(), 0, LAST_ADDRESS), value, size)
    found.is_buffer = on_host
    return found


def _dense_size(tensor: Any) -> int:
    if hasattr(tensor, "nbytes"):
        return int(tensor.nbytes)
    if hasattr(tensor, "numel") and hasattr(tensor, "element_size"):
        return int(tensor.numel() * tensor.element_size())
    return UNKNOWN


def _span(shape: Sequence[int], strides: Sequence[int] | None, item_size: int, access: Access) -> int:
    """Return the bytes from an array's first item to the end of its last, or raise if the call cannot follow it."""
    dense = item_size
    for length in shape:
        dense *= length
    if strides is None or dense == 0:
        return dense
    if access.any_layout:
        return UNKNOWN
    axes = sorted((stride, length) for stride, length in zip(strides, shape, strict=True) if length > 1)
    span = item_size
    is_dense = True
    for stride, length in axes:
        is_dense = is_dense and stride == span
        span += stride * (length - 1)
    has_rows = item_size in strides and all(stride >= 0 for stride, _ in axes)
    if not (is_dense or (access.pitched and has_rows)):
        raise ValueError(f"{access.label} is not contiguous: its strides are {tuple(strides)}")
    return span
