# The compiled version of `kernels.py`.

from cpython.buffer cimport PyBUF_FULL_RO as _ANY_BUFFER, PyBuffer_Release as _release_buffer
from cpython.buffer cimport PyBuffer_ToContiguous as _copy_buffer, PyObject_GetBuffer as _get_buffer
from cpython.unicode cimport PyUnicode_CheckExact as _is_exact_str
from cpython.sequence cimport PySequence_Fast_ITEMS as _items_of

cdef extern from *:
    """
    static PyObject *bindgen_fast_function(const char *name, void *function, const char *doc) {
        static PyMethodDef definition;
        definition.ml_name = name;
        definition.ml_meth = (PyCFunction)function;
        definition.ml_flags = METH_FASTCALL;
        definition.ml_doc = doc;
        return PyCFunction_New(&definition, NULL);
    }
    """
    object _fast_function "bindgen_fast_function"(const char* name, void* function, const char* doc)

cdef bytes _pack_doc
cdef object _kernels = None
cdef _Access_ _device_pointer
cdef dict _formats = {}


cdef struct _Argument_:
    uint64_t bits
    Py_ssize_t size  # the size of an `s` value, plus one; zero until it has been set


@_cython.final
@_cython.no_gc_clear
cdef class _Packed_(_Reference_):
    """A kernel's arguments. `data` is the table of pointers, and an `_Argument_` for each follows it.

    `objects` keeps the values that are not plain numbers alive, and `source` the copies that need more than 8 bytes.
    """

    cdef const char* codes  # kept alive by `owner`
    cdef object objects

    def __len__(self):
        return self.count

    def __bool__(self):
        return True

    def __index__(self):
        return <uintptr_t>self.data

    @property
    def _as_parameter_(self):
        return _part("memory.references").Reference(<uintptr_t>self.data)

    def __reduce__(self):
        raise _messages().not_copyable()

    def __setitem__(self, Py_ssize_t position, value):
        if position < 0:
            position += self.count
        if not 0 <= position < self.count:
            raise IndexError("there is no such argument")
        cdef bint is_done = False
        try:
            self.store(position, value)
            is_done = True
        finally:
            if not is_done:
                _label_error(f"argument {position}")
        if self.objects is not None and _is_exact_int(value):
            self.objects.pop(position, None)

    cdef inline int store(self, Py_ssize_t position, value) except -1:
        cdef _Argument_* argument = <_Argument_*>(<void**>self.data + self.count) + position
        cdef char code = self.codes[position]
        cdef float single
        cdef double number
        if code == b"P" and _is_exact_int(value):
            argument.bits = <uintptr_t>value
        elif code == b"i":
            argument.bits = _checked(value, -0x80000000LL, 0x7FFFFFFFULL)
        elif code == b"f":
            single = _float(value)
            _memcpy(&argument.bits, &single, sizeof(single))
        elif code == b"d":
            number = value
            _memcpy(&argument.bits, &number, sizeof(number))
        else:
            self.store_other(position, argument, code, value)
        return 0

    cdef int store_other(self, Py_ssize_t position, _Argument_* argument, char code, value) except -1:
        if code == b"P":
            argument.bits = <uintptr_t>_device_pointer.locate(value).data
        elif code == b"s":
            self.store_copy(position, argument, value)
        elif code == b"?":
            argument.bits = _boolean(value)
        elif code == b"e":
            _memcpy(&argument.bits, _bytes_data(_kernels.PACKERS["e"](value)), 2)
        else:
            argument.bits = _integer_argument(code, value)
        if code == b"P" or code == b"s":
            if self.objects is None:
                self.objects = {}
            self.objects[position] = value
        return 0

    cdef int store_copy(self, Py_ssize_t position, _Argument_* argument, value) except -1:
        cdef Py_buffer buffer
        _get_buffer(value, &buffer, _ANY_BUFFER)
        try:
            if argument.size and argument.size != buffer.len + 1:
                raise _messages().argument_resized(argument.size - 1, buffer.len)
            if not argument.size and buffer.len > <Py_ssize_t>sizeof(argument.bits):
                copy = _new_bytes(NULL, buffer.len)
                self.source = (copy, self.source)
                (<void**>self.data)[position] = _bytes_data(copy)
            _copy_buffer((<void**>self.data)[position], &buffer, buffer.len, b"C")
            argument.size = buffer.len + 1
        finally:
            _release_buffer(&buffer)
        return 0


cdef uint64_t _integer_argument(char code, value) except? 0x7ED1:
    cdef char lower = code | 0x20
    cdef int bits = 64
    if lower == b"b":
        bits = 8
    elif lower == b"h":
        bits = 16
    elif lower == b"i" or (lower == b"l" and sizeof(long) == 4):
        bits = 32
    cdef unsigned long long high = _ALL_BITS >> (64 - bits)
    if code == lower:
        return _checked(value, -<long long>(high >> 1) - 1, high >> 1)
    return _checked(value, 0, high)


cdef _Packed_ _packed(bytes codes, _PyObject_** values, Py_ssize_t count):
    cdef Py_ssize_t position = 0
    if count != _length(codes):
        raise _messages().value_count(_length(codes), count)
    cdef _Packed_ packed = _Packed_.__new__(_Packed_)
    _allocate(packed, count * (sizeof(void*) + sizeof(_Argument_)), 0)
    packed.size = _UNKNOWN
    packed.count = count
    packed.codes = _bytes_data(codes)
    packed.owner = codes
    cdef void** table = <void**>packed.data
    cdef bint is_done = False
    try:
        for position from 0 <= position < count:
            table[position] = <_Argument_*>(table + count) + position
            packed.store(position, <object>values[position])
        is_done = True
    finally:
        if not is_done:
            _label_error(f"argument {position}")
    return packed


cdef _Packed_ _packed_list(tuple values):
    cdef Py_ssize_t position
    cdef bytes codes = _new_bytes(NULL, _length(values))
    for position from 0 <= position < _length(values):
        value = values[position]
        if _is_array(value):
            _bytes_data(codes)[position] = b"P"
            continue
        if not _has_buffer(value) or getattr(value, "ndim", 0):
            _kernels.code_for(value)  # this raises, and says what is wrong
        _bytes_data(codes)[position] = b"s"
    return _packed(codes, _items_of(values), _length(values))


cdef object _pack(_PyObject_* module, _PyObject_** arguments, Py_ssize_t count):
    """The function `pack`, in C's fast calling convention. A `def` would copy its values into two tuples."""
    if not count:
        raise TypeError("pack() needs the types")
    types = <object>arguments[0]
    codes = _formats.get(types) if _is_exact_str(types) else _kernels.codes_of(types).encode()
    if codes is None:
        if _length(_formats) > _MOST_CACHED:
            _formats.clear()
        codes = _formats[types] = _kernels.codes_of(types).encode()
    return _packed(<bytes>codes, arguments + 1, count - 1)


def _packer():
    """Return the function `pack`. It also imports the Python half of this file."""
    global _kernels, _device_pointer, _pack_doc
    with _entry.FIRST_USE:
        if _kernels is None:
            kernels = _part("kernels")
            _device_pointer = _Access_(kernels.DEVICE_POINTER)
            _pack_doc = f"pack(types, /, *values)\n--\n\n{kernels.pack.__doc__}".encode()
            _kernels = kernels
    return _fast_function(b"pack", <void*>_pack, _pack_doc)


@_cython.final
cdef class _Arguments_(_Converter_):
    def __init__(self, label):
        self.label = label
        _packer()

    cdef _Reference_ convert(self, values, extent, selector):
        if isinstance(values, _Reference_):
            return values
        cdef _Reference_ table = None if isinstance(values, (list, tuple)) else _bare_address(values)
        return _packed_list(tuple(values)) if table is None else table


_Engine_.Arguments, _Engine_.packer = _Arguments_, _packer
