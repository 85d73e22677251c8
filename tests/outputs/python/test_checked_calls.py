"""Each kind of parameter contract, on the made-up library in tests/data/pen. Each test runs against both layers."""

import array
import ctypes
import pickle
import struct

import numpy as np
import pytest
from fakes import DeviceArray, Index, Stream, Tensor


def test_a_buffer_must_be_as_large_as_the_size_beside_it(pen):
    target = bytearray(4)
    pen.copy(target, "é!", 3)
    assert target == "é!\0".encode()
    cell = ctypes.c_int()
    for to, source, size in ((target, bytes(8), 5), (bytearray(8), b"1234", 5), (ctypes.byref(cell), bytes(8), 5)):
        with pytest.raises(ValueError, match="has 4 bytes, and the call uses 5"):
            pen.copy(to, source, size)
    with pytest.raises(ValueError, match="the call uses 6"):
        pen.clear(target, pen.Extent(width=2, height=3))
    with pytest.raises(ValueError, match="the call uses more than any memory has"):  # the product does not wrap to zero
        pen.clear(target, (2**32, 2**32))


def test_an_output_refuses_what_is_read_only(pen):
    frozen = np.zeros(4, np.uint8)
    frozen.flags.writeable = False
    for target in (b"1234", "1234", frozen, memoryview(bytearray(4)).toreadonly()):
        with pytest.raises(TypeError, match="read-only"):
            pen.copy(target, b"x", 1)
        with pytest.raises(TypeError, match="read-only"):
            pen.scatter([target], [1])
        with pytest.raises(TypeError, match="read-only"):
            pen.Path(out=target)
    with pytest.raises(TypeError, match="read-only"):
        pen.fill(DeviceArray(64, (4,), read_only=True), 4, 1)


@pytest.mark.parametrize(
    ("shape", "strides", "dense", "pitched"),
    [
        ((2, 4), None, True, True),
        ((2, 4), (4, 8), True, True),  # transposed
        ((2, 4), (32, 4), False, True),  # rows of a wider array
        ((8,), (8,), False, False),
        ((8,), (-4,), False, False),
        ((2, 4), (-16, 4), False, False),
    ],
)
def test_strides_are_refused_where_they_matter(shape, strides, dense, pitched, pen):
    view = DeviceArray(4096, shape, strides)
    for accepted, call in ((dense, lambda: pen.send(view, 32, None)), (pitched, lambda: pen.fill(view, 16, 2))):
        if accepted:
            call()
        else:
            with pytest.raises(ValueError, match="not contiguous"):
                call()


def test_what_other_libraries_give(pen, variable):
    for memory in (DeviceArray(64, (2,)), Tensor(64, 8), Tensor(64, 8, False, True), Index(64), np.uint64(64)):
        for stream in (Stream(3), Index(3), ctypes.c_void_p(3)):
            variable("seen").value = 0
            pen.send(memory, Index(8), stream)
            assert variable("seen").value == 67
    for error, memory in (
        (ValueError, DeviceArray(64, (1,))),
        (ValueError, Tensor(64, 7)),
        (ValueError, Tensor(64, 8, stride=2)),
        (TypeError, Tensor(64, 8, is_cuda=False)),
        (TypeError, bytearray(8)),
    ):
        with pytest.raises(error):
            pen.send(memory, 8, None)
    with pytest.raises(TypeError, match="in host memory"):
        pen.copy(Tensor(64, 8), b"x", 1)
    with pytest.raises(TypeError, match="expected a handle"):
        pen.destroy(Tensor(64, 8))


def test_sequences_are_as_long_as_the_call_needs(pen):
    assert pen.sum(array.array("i", [1, 2]), np.array([10, 100])) == 210
    pen.strides([4, 4, 4], [16, 4])
    pen.strides([4, 4, 4], [16, 4, 1])
    with pytest.raises(ValueError, match="weights has 1 item, but values has 2"):
        pen.sum([1, 2], [1])
    with pytest.raises(TypeError, match="weights cannot be None"):
        pen.sum([1, 2], None)
    with pytest.raises(ValueError, match="strides has 1 item, but the call needs 2"):
        pen.strides([4, 4, 4], [16])
    with pytest.raises(OverflowError):
        pen.sum([2**31], [1])
    with pytest.raises(TypeError):
        pen.sum([1.5], [1])


def test_each_buffer_in_a_list_is_checked(pen):
    first, second = bytearray(2), bytearray(3)
    pen.scatter([first, second], [2, 1])
    assert (first, second) == (b"xx", b"x\0\0")
    with pytest.raises(ValueError, match=r"targets\[1\] has 3 bytes, and the call uses 4"):
        pen.scatter([first, second], [2, 4])


def test_new_values_reach_the_caller(pen):
    for values in ([1, 2], np.array([1, 2]), (ctypes.c_int * 2)(1, 2)):
        pen.double_(values)
        assert list(values) == [2, 4]
    assert (pen.next(4), pen.next(None)) == (5, None)


def test_an_array_with_no_direction_receives_what_the_call_writes(pen):
    numbers = [1, 3]
    arrays = np.array(numbers, "f"), array.array("f", numbers), (ctypes.c_float * 2)(*numbers)
    for values in (*arrays, np.array([1, 9, 3], "f")[::2], np.array(numbers, "d"), numbers):
        pen.halve(values)
        assert list(values) == [0.5, 1.5]
    points, marks = [pen.Point(x=1)], bytearray(1)
    pen.shift(points, marks)
    assert (points[0].x, marks) == (2, b"\xe9")


def test_an_array_that_cannot_hold_what_the_call_writes_raises(pen):
    frozen = np.frombuffer(struct.pack("f", 1), "f")
    for values in (np.array([1]), array.array("i", [1]), (ctypes.c_int * 1)(1), frozen):
        with pytest.raises(TypeError, match=r"halve: values: the call wrote 0\.5, which this \w+ object cannot hold"):
            pen.halve(values)
    with pytest.raises(TypeError, match="cannot hold"):
        pen.halve(np.array([2**-24], np.float16))
    for unchanged in (np.zeros(2, int), np.frombuffer(struct.pack("2f", 0, float("nan")), "f"), (0, 0), []):
        pen.halve(unchanged)


def test_lists_are_counted_and_filled(pen, variable):
    assert [point.x for point in pen.points()] == [1, 3, 5]
    assert len(pen.points(8)) == 3
    with pytest.raises(pen.Error, match="PEN_SMALL"):
        pen.points(2)
    for given in (None, pen.List(wanted=1), pen.List(items=[pen.Point()]), pen.List(count=9)):
        listed = pen.list_points(given)
        assert (listed.count, [point.y for point in listed.items]) == (3, [2, 4, 6])
    count = variable("point_count", ctypes.c_uint)
    count.value = 0
    assert pen.points() == []
    count.value = 3
    assert pen.states() == [pen.Ink.BLUE] and variable("seen").value == 16


def test_a_status_that_is_an_answer(pen):
    assert (pen.find(2), pen.find(0)) == (4, None)


def test_a_form_copies_the_librarys_own_memory(pen):
    address, size = pen.image()
    assert pen.image_bytes() == (b"a\0b", 3) == (ctypes.string_at(address, size), size)


def test_an_error_has_the_outputs_and_is_cleared(pen):
    with pytest.raises(pen.LibraryError) as caught:
        pen.check()
    assert caught.value.outputs == {"line": 12, "log": "e" * 4096}
    assert pickle.loads(pickle.dumps(caught.value)).outputs["line"] == 12
    with pytest.raises(pen.Error) as caught:
        pen.fail()
    assert caught.value.outputs == {} and pen.take_error() is pen.Status.OK
    assert issubclass(pen.LoadError, pen.LibraryError) and issubclass(pen.LoadError, OSError)
    assert issubclass(pen.NotAvailable, pen.LibraryError) and issubclass(pen.NotAvailable, AttributeError)


def test_typed_attributes(pen, pen_folder):
    which = pen.Attribute
    values = {which.WIDTH: -2, which.INK: pen.Ink.BLUE, which.NIB: 2**63, which.SIZES: [1, 2, 3], which.LABEL: "abc"}
    for attribute, value in values.items():
        pen.set_attribute_value(8, attribute, value)
        got = pen.get_attribute_value(8, attribute)
        assert got == value and type(got) is type(value)
    assert pen.peek_value(which.WIDTH) == -2
    two_bytes = bytearray(2)
    assert pen.get_attribute(8, which.INK, two_bytes, 2) == 2 and two_bytes == b"\7\0"
    with pytest.raises(OverflowError):
        pen.set_attribute_value(8, which.INK, 2**16)
    with pytest.raises(ValueError, match="know no type"):
        pen.get_attribute_value(8, which.SECRET)
    with pytest.raises(ValueError, match="does not tell"):
        pen.peek_value(which.SIZES)
    assert "PEN_SECRET (Pythonic)" in (pen_folder / "generated" / "ctypes" / "pen.left-out.txt").read_text()


def test_an_attributes_buffer_is_not_its_value(pen):
    for value in (pen.Ink.BLUE, np.int32(7), True):
        with pytest.raises(TypeError, match="set_attribute_value"):
            pen.set_attribute(8, pen.Attribute.INK, value, 2)
    with pytest.raises(ValueError, match="has 4 bytes, and the call uses 8"):
        pen.peek(ctypes.c_int(), pen.Attribute.NIB)


def launched(pen, arguments, sizes):
    return pen.launch(arguments, sizes)[: sum(sizes)]


def test_packed_arguments_can_be_replaced(pen):
    codes, values = "bHiq?efd", [-1, 65535, -3, -(2**63), True, 0.5, 1.5, 2.5]
    sizes = [struct.calcsize(code) for code in codes]
    assert launched(pen, pen.pack(codes, *values), sizes) == struct.pack(f"={codes}", *values)
    arguments = pen.pack("P s s I", DeviceArray(64, (2,), (-4,)), pen.Point(x=1, y=2), bytes(range(24)), 5)
    assert launched(pen, arguments, [8, 8, 24, 4]) == struct.pack("=Qii24sI", 64, 1, 2, bytes(range(24)), 5)
    arguments[0], arguments[1], arguments[2], arguments[-1] = Tensor(9, 1), pen.Point(y=7), bytes(24), 6
    assert launched(pen, arguments, [8, 8, 24, 4]) == struct.pack("=Qii24sI", 9, 0, 7, bytes(24), 6)
    assert len(arguments) == 4 and ctypes.cast(arguments, ctypes.c_void_p).value == arguments.value
    for error, position, value in ((OverflowError, 3, -1), (ValueError, 1, b"short"), (IndexError, 4, 0)):
        with pytest.raises(error):
            arguments[position] = value
    for error, types in ((ValueError, "ii"), (ValueError, "x"), (OverflowError, "B"), (TypeError, "s")):
        with pytest.raises(error):
            pen.pack(types, 256)
