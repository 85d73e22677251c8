# The compiled version of `memory/references.py`, and of the usual cases of `memory/objects.py`.

from cpython.buffer cimport PyBuffer_IsContiguous as _is_contiguous, PyObject_CheckBuffer as _has_buffer
from cpython.mem cimport PyMem_Calloc as _calloc, PyMem_Free as _free
from cpython.memoryview cimport PyMemoryView_FromObject as _view_of, PyMemoryView_GET_BUFFER as _buffer_of

cdef enum:
    _UNKNOWN = -1
    _MALLOC_ALIGNMENT = 16

cdef enum:  # the results of `objects.kind_of`
    _PLAIN, _ARRAY, _POINTER, _NUMBER, _TENSOR

cdef enum:
    _MOST_CACHED = 1000  # a program can make classes and formats without end

cdef dict _kinds = {}

from sys import exc_info as _exc_info


cdef int _label_error(label) except -1:
    """Name an argument in the error that is being raised. Call it from `finally`: `except` would slow the usual case."""
    _values().add_label(_exc_info()[1], label)
    return 0


cdef object _messages():
    return _part("memory.messages")


@_cython.no_gc_clear
cdef class _Block_:
    """The base of a struct and of a reference. Python cannot see its fields, so a struct may use their names."""

    cdef char* data
    cdef Py_ssize_t size
    cdef Py_ssize_t count
    cdef void* allocation
    cdef _Block_ root
    cdef object targets
    cdef uint64_t small[13]  # the memory of a small block, which then needs no allocation

    def __dealloc__(self):
        if self.allocation != NULL:
            _free(self.allocation)

    cdef int set_targets(self, targets) except -1:
        self.targets = targets
        return 0

    @property
    def _address_(self):
        return <uintptr_t>self.data

    @property
    def _root_(self):
        return self.root

    @property
    def _targets_(self):
        return self.targets

    @_targets_.setter
    def _targets_(self, targets):
        self.set_targets(targets)


cdef inline _Block_ _root_of(_Block_ block):
    return block if block.root is None else block.root


cdef int _allocate(_Block_ block, Py_ssize_t size, Py_ssize_t alignment) except -1:
    """Give a block zeroed memory, with one more zero after it."""
    cdef size_t slack = alignment if alignment > _MALLOC_ALIGNMENT else 0
    if <size_t>size < sizeof(block.small) and <size_t>alignment <= sizeof(uint64_t):
        block.data = <char*>block.small
        block.size = size
        return 0
    block.allocation = _calloc(1, <size_t>size + slack + 1)
    if block.allocation == NULL:
        raise MemoryError()
    block.data = <char*>block.allocation
    if slack:
        block.data += (slack - <uintptr_t>block.allocation % slack) % slack
    block.size = size
    return 0


@_cython.no_gc_clear
cdef class _Reference_(_Block_):
    cdef public object owner, source, origin
    cdef public uintptr_t copy_at
    cdef readonly _Codec_ item
    cdef readonly bint is_buffer, read_only

    def __getattr__(self, name):
        """Let Python read two fields of the base class."""
        if name == "size":
            return self.size
        if name == "count":
            return self.count
        raise AttributeError(name)

    @property
    def value(self):
        return <uintptr_t>self.data or None

    @value.setter
    def value(self, uintptr_t address):
        self.data = <char*>address


cdef _Reference_ _reference(char* data, owner, Py_ssize_t size):
    cdef _Reference_ memory = _Reference_.__new__(_Reference_)
    memory.data = data
    memory.owner = owner
    memory.size = size
    return memory


cdef int _kind_of(value) except -1:
    cls = <object>_type_of(value)
    kind = _kinds.get(cls)
    if kind is None:
        if _length(_kinds) > _MOST_CACHED:
            _kinds.clear()
        kind = _kinds[cls] = _part("memory.objects").kind_of(cls)
    return kind


cdef bint _is_array(value) except -1:
    cdef int kind = _kind_of(value)
    if kind != _PLAIN or _has_buffer(value):
        return kind == _ARRAY or kind == _TENSOR
    return hasattr(value, "__cuda_array_interface__") or hasattr(value, "data_ptr")


cdef inline tuple _sequence(values):
    return tuple(values) if isinstance(values, (list, tuple)) else _part("memory.objects").sequence(values)


cdef _Reference_ _bare_address(value):
    """Return a reference for None, an int, a ctypes pointer or an object that is only a number; else None."""
    if _is_int(value) or value is None:
        return _reference(<char*>_handle(value, False), None, _UNKNOWN)
    if _kind_of(value) == _PLAIN and not hasattr(value, "__index__"):
        return None
    found = _part("memory.objects").bare_address(value)
    return None if found is None else _reference(<char*><uintptr_t>found._address_, value, _UNKNOWN)


@_cython.final
cdef class _Access_:
    """Locates the usual objects. `rule` is the `Access` with which Python locates the others, and words errors."""

    cdef object rule
    cdef bint host, device, writes, copies, terminated

    def __init__(self, rule):
        self.rule = rule
        self.host = rule.host
        self.device = rule.device
        self.writes = rule.writes
        self.copies = rule.copies
        self.terminated = rule.terminated

    cdef _Reference_ locate(self, value):
        cdef _Reference_ memory = None
        if _is_address(value):
            return _reference(<char*>_handle(value, False), None, _UNKNOWN)
        cdef int kind = _kind_of(value)
        if self.host and kind == _PLAIN and _has_buffer(value):
            memory = self.buffer(value)
        elif self.device and kind == _TENSOR:
            memory = self.tensor(value)
        elif self.device and _is_array(value):
            memory = self.described(value)
        return memory if memory is not None else self.interpreted(value)

    cdef _Reference_ buffer(self, value):
        view = _view_of(value)
        cdef Py_buffer* buffer = _buffer_of(view)
        if not _is_contiguous(buffer, b"A") or (buffer.readonly and (self.writes or self.copies)):
            return None
        cdef _Reference_ memory = _reference(<char*>buffer.buf, view, buffer.len + (self.terminated and isinstance(value, bytes)))
        memory.is_buffer = True
        memory.read_only = buffer.readonly
        return memory

    cdef _Reference_ tensor(self, value):
        size = getattr(value, "nbytes", None)
        if size is None or getattr(value, "is_cuda", None) is not True or not value.is_contiguous():
            return None
        return _reference(<char*><uintptr_t>value.data_ptr(), value, size)

    cdef _Reference_ described(self, value):
        try:
            interface = value.__cuda_array_interface__
            address, read_only = interface["data"]
            if read_only or interface.get("strides") is not None:
                return None
            size = int(interface["typestr"][2:])
            for length in interface["shape"]:
                size *= length
        except Exception:
            return None
        return _reference(<char*><uintptr_t>address, value, size)

    cdef _Reference_ interpreted(self, value):
        located = _part("memory.objects").locate(value, self.rule)
        cdef _Reference_ memory = _reference(<char*><uintptr_t>located._address_, located.owner, located.size)
        memory.is_buffer = located.is_buffer
        memory.read_only = located.read_only
        return memory
