# The compiled versions of the classes in `memory/attributes.py`.


@_cython.final
cdef class _Selected_:
    cdef readonly _Array_ array
    cdef readonly object item_size
    cdef bint is_list

    def __init__(self, _Array_ array, is_list):
        self.array = array
        self.item_size = array.item.size
        self.is_list = is_list


@_cython.final
cdef class _Attribute_(_Converter_):
    cdef object types

    def __init__(self, label, types):
        self.label = label
        self.types = types

    cdef _Selected_ _selected(self, selector):
        selected = _member(self.types, selector)
        if selected is None:
            raise _messages().untyped_attribute(self.label, selector)
        return selected

    cdef _Reference_ convert(self, value, size, selector):
        cdef _Selected_ selected = self._selected(selector)
        if value is None and selected.is_list:
            raise _messages().required(self.label)
        if selected.is_list:
            return selected.array.convert(value, None, None)
        cdef _Reference_ memory = selected.array.item.new_array(1)
        memory.item.write(memory, memory.data, value)
        _verify_items(memory, 0)
        return memory

    cpdef _Reference_ allocate(self, size, selector):
        cdef _Selected_ selected = self._selected(selector)
        if selected.is_list and size is None:
            raise _messages().unknown_length(self.label)
        cdef _Reference_ memory = selected.array.item.new_array(-(-size // selected.item_size) if selected.is_list else 1)
        memory.source = selected
        return memory

    cpdef object result(self, _Reference_ memory, size):
        cdef _Selected_ selected = memory.source
        if selected.is_list:
            return selected.array.result(memory, (size or 0) // selected.item_size)
        return selected.array.item.read(memory, memory.data)


_Engine_.Attribute, _Engine_.Selected = _Attribute_, _Selected_
