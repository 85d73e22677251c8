# The usual call of a `compat` function that takes handles and small numbers, and has one result.
#
# It wraps the whole function, and leaves that every other call. The ctypes layer has the same steps written out.

cdef extern from *:
    """
    /* On all targets the caller removes a call's arguments, so a function may be given more than it takes. */
    typedef int (*bindgen_getter)(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
    #define bindgen_get(function, a) (((bindgen_getter)(function))((a)[0], (a)[1], (a)[2], (a)[3], (a)[4], (a)[5]))
    static char *bindgen_memory_of(PyObject *object) { /* of a ctypes object, which never moves it */
        Py_buffer buffer;
        if (PyObject_GetBuffer(object, &buffer, PyBUF_FULL_RO)) return NULL;
        PyBuffer_Release(&buffer);
        return (char *)buffer.buf;
    }
    #define bindgen_make(cls, nothing) (((PyTypeObject *)(cls))->tp_new((PyTypeObject *)(cls), nothing, NULL))
    """
    int _get "bindgen_get"(void* function, const uint64_t* arguments) nogil
    char* _memory_of "bindgen_memory_of"(value) except NULL
    object _make "bindgen_make"(cls, nothing)

cdef enum:
    _MOST_GETTER_ARGUMENTS = 6
    _TEXT_BYTES = 4096


@_cython.final
cdef class _Getter_:
    cdef dict __dict__  # for `functools.wraps`
    cdef object function, output, find, error
    cdef tuple inputs
    cdef bytes start
    cdef void* address
    cdef bint is_text, is_number, is_signed

    def __init__(self, function, inputs, output, start, is_number, is_signed, find, error):
        """`start` is what the result holds at first, or None for text. `find` gives the C function's address, or zero."""
        self.function, self.inputs, self.output, self.find, self.error = function, inputs, output, find, error
        self.start, self.is_text, self.is_number, self.is_signed = start, start is None, is_number, is_signed

    def __call__(self, *arguments, **named):
        cdef uint64_t passed[_MOST_GETTER_ARGUMENTS]
        if self.address == NULL:
            self.address = <void*><uintptr_t>self.find()
        if named or self.address == NULL or not self._read(arguments, passed):
            return self.function(*arguments, **named)
        return self._call(passed, _tuple_length(arguments))

    def __reduce__(self):
        return self.__qualname__

    cdef inline bint _read(self, tuple arguments, uint64_t* passed) except -1:
        """Return False unless each argument is a handle of its class, or a small number."""
        cdef Py_ssize_t position
        cdef long long number
        if _tuple_length(arguments) != _tuple_length(self.inputs):
            return False
        for position from 0 <= position < _tuple_length(arguments):
            argument = <object>_item_at(arguments, position)
            if <void*>_type_of(argument) != <void*>_item_at(self.inputs, position):
                return False
            if not _is_exact_int(argument):
                _memcpy(&passed[position], _memory_of(argument), sizeof(void*))
            elif _is_small_int(argument, &number) and number >= 0:
                passed[position] = number
            else:
                return False
        return True

    cdef inline object _call(self, uint64_t* passed, Py_ssize_t count):
        cdef char text[_TEXT_BYTES]
        cdef uint64_t bits = 0
        cdef int status, unused
        cdef char* memory = <char*>&bits
        if self.is_text:
            memory, text[0] = text, 0
        elif not self.is_number:
            result = _make(self.output, ())
            memory = _memory_of(result)
            _memcpy(memory, _bytes_data(self.start), _length(self.start))
        passed[count], passed[count + 1] = <uintptr_t>memory, _TEXT_BYTES
        with nogil:
            status = _get(self.address, passed)
        if status:
            raise self.error(status)
        if self.is_text:
            return _text(text, _TEXT_BYTES)
        if self.is_signed:
            unused = 64 - 8 * _length(self.start)
            return (<int64_t>(bits << unused)) >> unused
        return <object>bits if self.is_number else result


_Engine_.Getter = _Getter_
