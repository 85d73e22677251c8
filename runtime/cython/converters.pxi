# The compiled version of `memory/converters.py`.


cdef class _Converter_:
    """The base class, through which a function reaches each parameter's converter."""

    cdef readonly object label

    cdef _Reference_ convert(self, value, extent, selector):
        raise NotImplementedError

    cdef _Block_ borrow(self, value, extent, selector):
        return self.convert(value, extent, selector)

    cpdef _Reference_ allocate(self, count, selector):
        raise NotImplementedError

    cpdef object result(self, _Reference_ memory, count):
        raise NotImplementedError


cdef _Block_ _convert_with(converter, value, extent, selector):
    cdef _Block_ memory = None
    try:
        memory = (<_Converter_?>converter).convert(value, extent, selector)
        return memory
    finally:
        if memory is None:
            _label_error(converter.label)


cdef _Block_ _borrow_with(converter, value, extent, selector):
    cdef _Block_ memory = None
    try:
        memory = (<_Converter_?>converter).borrow(value, extent, selector)
        return memory
    finally:
        if memory is None:
            _label_error(converter.label)


cdef _Block_ _allocate_with(converter, count, selector):
    return (<_Converter_?>converter).allocate(count, selector)


cdef object _result_with(converter, _Block_ memory, count):
    return (<_Converter_?>converter).result(<_Reference_>memory, count)


_services.convert, _services.borrow = _convert_with, _borrow_with
_services.allocate, _services.result = _allocate_with, _result_with


cdef class _Array_(_Converter_):
    cdef readonly _Codec_ item
    cdef object unused, like
    cdef bint optional, exact, updated

    def __init__(self, label, item, optional=True, exact=True, updated=False, unused=None, like=""):
        self.label = label
        self.item = item
        self.optional = optional
        self.exact = exact
        self.updated = updated
        self.unused = unused
        self.like = like

    cdef _Reference_ convert(self, values, count, selector):
        if values is None and count and not self.optional:
            raise _messages().required(self.label)
        cdef _Reference_ memory = None
        if values is None or (count is not None and not isinstance(values, (list, tuple))):
            memory = _bare_address(values)
        if memory is not None:
            return memory
        if isinstance(values, str) or (isinstance(values, bytes) and self.item.size != 1):
            raise _messages().not_a_sequence(self.label, values)
        cdef tuple items = _sequence(values)
        if count is not None and (_length(items) != count if self.exact else _length(items) < count):
            raise _messages().wrong_length(self.label, _length(items), count, self.like)
        memory = self.item.array_of(items)
        _verify_items(memory, 0)
        if self.updated:
            memory.source = (values, _new_bytes(memory.data, memory.count * self.item.size), self.label)
        return memory

    cpdef _Reference_ allocate(self, count, selector):
        if self.unused is not None and count > 0:
            return self.item.array_of((self.unused,) * count)
        return self.item.new_array(count)

    cpdef object result(self, _Reference_ memory, count):
        cdef Py_ssize_t length = memory.count if count is None or count > memory.count else count
        cdef list items = self.item.read_many_at(memory, memory.data, length)
        return items if self.unused is None else [item for item in items if item != self.unused]


@_cython.final
cdef class _FieldArray_(_Array_):
    cdef _Reference_ convert(self, values, count, selector):
        return self.item.array_of(tuple(values))


@_cython.final
cdef class _String_(_Converter_):
    cdef bint optional

    def __init__(self, label, optional=True):
        self.label = label
        self.optional = optional

    cdef _Reference_ convert(self, value, extent, selector):
        if value is None and not self.optional:
            raise _messages().required(self.label)
        cdef _Reference_ memory = None if isinstance(value, (str, bytes)) else _bare_address(value)
        if memory is not None:
            return memory
        data = value.encode("utf-8", "surrogateescape") if isinstance(value, str) else value
        if not isinstance(data, bytes) or <Py_ssize_t>_strlen(_bytes_data(data)) != _length(data):
            data = _part("memory.objects").encoded(value)
        memory = _reference(_bytes_data(data), data, _length(data) + 1)
        memory.is_buffer = memory.read_only = True
        return memory


@_cython.final
cdef class _Characters_(_Converter_):
    cdef bint is_text

    def __init__(self, is_text):
        self.is_text = is_text

    cpdef _Reference_ allocate(self, count, selector):
        if count < 0:
            raise _messages().negative_count(count)
        cdef _Reference_ memory = _reference(NULL, None, 0)
        memory.count = count
        _allocate(memory, memory.count, 0)
        return memory

    cpdef object result(self, _Reference_ memory, count):
        return _text(memory.data, memory.count) if self.is_text else _new_bytes(memory.data, memory.count)


@_cython.final
cdef class _Callback_(_Converter_):
    cdef object thunk

    def __init__(self, label, thunk):
        self.label = label
        self.thunk = thunk

    cdef _Reference_ convert(self, value, extent, selector):
        cdef _Reference_ memory = _bare_address(value)
        if memory is not None:
            return memory
        address, owner = self.thunk(value)
        return _reference(<char*><uintptr_t>address, owner, _UNKNOWN)


_Engine_.Array, _Engine_.Callback = _Array_, _Callback_
_Engine_.Characters, _Engine_.FieldArray, _Engine_.String = _Characters_, _FieldArray_, _String_
