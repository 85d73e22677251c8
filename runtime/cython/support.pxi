# What the functions of every compiled Pythonic module call. The module includes the other `.pxi` files that it needs.
#
# Each of those is the compiled version of a Python file of the runtime, which explains it. They handle the usual cases,
# and leave the others, and the wording of errors, to Python. They share the module's namespace with a library's
# functions, so each name starts with an underscore, and no builtin is used that a library could have a function for.

cimport cython as _cython
from cpython.bytes cimport PyBytes_AS_STRING as _bytes_data, PyBytes_FromStringAndSize as _new_bytes
from cpython.dict cimport PyDict_GetItem as _dict_item, PyDict_Next as _dict_next
from cpython.long cimport PyLong_Check as _is_int, PyLong_CheckExact as _is_exact_int
from cpython.number cimport PyNumber_Index as _index
from cpython.object cimport Py_TYPE as _type_of, PyObject as _PyObject_, PyObject_Length as _length
from cpython.tuple cimport PyTuple_GET_ITEM as _item_at, PyTuple_GetItem as _tuple_item
from cpython.unicode cimport PyUnicode_DecodeUTF8 as _decode
from libc.string cimport memchr as _memchr, memcpy as _memcpy, memmove as _memmove, memset as _memset, strlen as _strlen

cdef extern from *:
    """
    /* Cython converts to C integers with __int__, which truncates a float, but to intptr_t only from a true int.
       In this module both use __index__, as Python's own functions do. An array is no pointer: if it has one item,
       its __index__ is that item. */
    #define nb_int nb_index
    static int (*bindgen_refuse_array)(PyObject *);
    static Py_ssize_t bindgen_as_intptr(PyObject *value) {
        if (PyLong_Check(value)) return PyLong_AsSsize_t(value);
        return bindgen_refuse_array(value) ? -1 : PyNumber_AsSsize_t(value, PyExc_OverflowError);
    }
    #define PyLong_AsSsize_t bindgen_as_intptr
    #ifdef __GNUC__
    #pragma GCC diagnostic ignored "-Wunused-function" /* no library needs every helper */
    #endif
    #ifdef Py_GIL_DISABLED
    #define bindgen_has_gil 0
    #else
    #define bindgen_has_gil 1
    #endif
    """
    const bint _HAS_GIL "bindgen_has_gil"
    int (*_array_refusal "bindgen_refuse_array")(object) except -1

cdef dict _parts = {}
cdef list _prepared = [None] * _length(_NAMES)


class _Engine_:
    """The compiled classes, under the names of the Python ones. Each `.pxi` file adds its own."""


cdef object _part(str name):
    """Return a Python module of the runtime. Importing this module must not import any."""
    part = _parts.get(name)
    if part is None:
        part = _parts[name] = _entry.import_part(name)
    return part


cdef object _values():
    return _part("calls.values")


# One function, by its slot: its position in `_NAMES`.

cdef object _call(int slot):
    if _prepared[slot] is None:
        _prepared[slot] = _calls[_NAMES[slot]]
    return _prepared[slot]


cdef inline _PyObject_* _converter(int slot, int index) except NULL:
    """Return a parameter's converter as a borrowed reference; `_prepared` keeps it alive."""
    if _converters[slot] == NULL:
        converters = <tuple?>_call(slot).converters
        _converters[slot] = <void*>converters
    return _tuple_item(<object>_converters[slot], index)


cdef int _variant(int slot) except -1:
    """Return which checks a function makes in the loaded release. `_variants` stores that plus one."""
    if not _variants[slot]:
        _variants[slot] = _call(slot).variant + 1
    return _variants[slot] - 1


cdef void* _resolve(int slot) except NULL:
    """Look up a function's address. Threads that race here store the same one."""
    _slots[slot] = <void*><uintptr_t>_call(slot).address
    return _slots[slot]


cdef int _fail(int slot, long long status) except -1:
    raise _call(slot).error(status)


cdef Py_ssize_t _next_capacity(int slot, long long status, Py_ssize_t capacity, wanted, Py_ssize_t round) except -1:
    cdef Py_ssize_t count = wanted
    if not status and count <= capacity:
        return 0
    if not round and count > capacity and (not status or status in _call(slot).too_small):
        return count
    return _call(slot).next_capacity(status, capacity, wanted, round)


cdef object _member(members, number):
    """Return `members[number]`, quickly if that dict has it already."""
    cdef _PyObject_* member = _dict_item(members, number)
    return members[number] if member == NULL else <object>member


cdef object _member_of(int slot, int index, long long number):
    return _member(<object>_converter(slot, index), number)


# Numbers, handles and strings.

cdef inline bint _is_address(value) noexcept:
    """True for an int or None, which need no converter and nothing to keep them valid."""
    return _is_exact_int(value) or value is None


cdef void* _handle(value, bint is_stream) except? NULL:
    if _is_exact_int(value):
        return <void*><uintptr_t>value
    if value is None:
        return NULL
    return <void*><uintptr_t>_values().handle(value, is_stream)


cdef int _refuse_array(value) except -1:
    _values().refuse_array(value)
    return 0


_array_refusal = _refuse_array


cdef int _enum(long long value) except? -1:
    if not -0x80000000LL <= value <= 0xFFFFFFFFLL:
        raise _values().overflow(value, -0x80000000LL, 0xFFFFFFFFLL)
    return <int>value


cdef uint8_t _boolean(value) except? 2:
    if value is True or value is False:
        return value is True
    return _values().boolean(value)


cdef float _float(double value) except? -1:
    if not -3.4e38 < value < 3.4e38:
        _values().single(value)
    return <float>value


cdef object _text(const char* data, Py_ssize_t capacity):
    """Decode the characters before the first zero."""
    cdef const char* end = <const char*>_memchr(data, 0, capacity)
    return _decode(<char*>data, capacity if end == NULL else end - data, b"surrogateescape")


cdef str _string(const char* value):
    return "" if value == NULL else _text(value, _strlen(value))


# Cython converts a function's C-typed arguments before its body runs, and its errors do not name them. So each function
# gets an entry point of ours, which calls Cython's and, if that fails, lets Python complete the error.

cdef extern from *:
    """
    typedef PyObject *(*bindgen_entry)(PyObject *, PyObject *const *, Py_ssize_t, PyObject *);
    static void (*bindgen_complete_error)(PyObject *, const char *, PyObject **, Py_ssize_t, PyObject *);

    static PyObject *bindgen_failed(const char *signature, PyObject *const *values, Py_ssize_t count, PyObject *keywords) {
        PyObject *type, *error, *traceback;
        PyErr_Fetch(&type, &error, &traceback);
        PyErr_NormalizeException(&type, &error, &traceback);
        if (traceback) PyException_SetTraceback(error, traceback);
        bindgen_complete_error(error, signature, (PyObject **)values, count, keywords);
        PyErr_Restore(type, error, traceback);
        return NULL;
    }

    #define BINDGEN_ENTRY(slot, signature) \\
        static bindgen_entry bindgen_inner_##slot; \\
        static PyObject *bindgen_entry_##slot(PyObject *self, PyObject *const *values, Py_ssize_t count, PyObject *keywords) { \\
            PyObject *result = bindgen_inner_##slot(self, values, count, keywords); \\
            return result ? result : bindgen_failed(signature, values, count, keywords); \\
        }
    #define BINDGEN_ENTRY_ROW(slot) {slot, bindgen_entry_##slot, &bindgen_inner_##slot},
    typedef struct { int slot; bindgen_entry outer, *inner; } bindgen_entry_row;

    static void bindgen_wrap(PyObject *function, const bindgen_entry_row *row) {
        if (PyCFunction_Check(function) && !*row->inner) {
            PyMethodDef *method = ((PyCFunctionObject *)function)->m_ml;
            if (method->ml_flags != (METH_FASTCALL | METH_KEYWORDS)) return;
            *row->inner = (bindgen_entry)(void (*)(void))method->ml_meth;
            method->ml_meth = (PyCFunction)(void (*)(void))row->outer;
        }
    }
    """
    ctypedef struct _EntryRow_ "bindgen_entry_row":
        int slot
    void (*_error_completion "bindgen_complete_error")(object, const char*, _PyObject_**, Py_ssize_t, _PyObject_*) noexcept
    void _wrap "bindgen_wrap"(function, const _EntryRow_* row)


cdef void _complete_error(error, const char* signature, _PyObject_** values, Py_ssize_t count, _PyObject_* names) noexcept:
    cdef Py_ssize_t position
    cdef list given = []
    keywords = () if names == NULL else <object>names
    for position from 0 <= position < count + _length(keywords):
        given.append(<object>values[position])
    _part("calls.failures").name_scalar(error, _string(signature), tuple(given), keywords)


cdef int _wrap_functions(const _EntryRow_* row) except -1:
    """Give each function in the rows its entry point. The last row has the slot -1."""
    global _error_completion
    _error_completion = _complete_error
    while row.slot >= 0:
        _wrap(_namespace[_NAMES[row.slot]], row)
        row += 1
    return 0
