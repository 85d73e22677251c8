"""Contracts that depend on getters, modes and item types, on the made-up library in tests/data/kiln, in both layers."""

import array
import ctypes
import itertools
import math
import random
import re

import numpy as np
import pytest
from fakes import DeviceArray

FAR = 1 << 40


def device(count, typestr="<f4"):
    return DeviceArray(FAR, (count,), typestr=typestr)


def variable(kiln, name, type=ctypes.c_uint64):
    return type.in_dll(ctypes.CDLL(kiln.library.path), name)


@pytest.fixture
def oven(kiln):
    return kiln.oven_create(kiln.Mode.HOST, 0)


@pytest.fixture
def baked(kiln, oven):
    """The bytes that the library gets for a factor beside items of a type."""

    def bake(factor, type):
        kiln.bake(oven, factor, kiln.tray_create(kiln.Type[type], [1], [1]), FAR, None, None)
        return bytes(variable(kiln, "last_factor", ctypes.c_ubyte * 8))

    return bake


@pytest.mark.parametrize(("type", "dtype"), [("F32", "f4"), ("F64", "f8"), ("F16", "f2"), ("C64", "c8"), ("I32", "i4")])
@pytest.mark.parametrize(
    "factor", [3.0, np.float32(3), np.float64(3), np.float16(3), np.int32(3), np.int64(3), [3]], ids=repr
)
def test_a_number_is_converted_to_the_type_that_a_descriptor_has(baked, factor, type, dtype):
    assert baked(factor, type) == np.array([3], dtype).tobytes().ljust(8, b"\0")


def test_complex_numbers_and_bfloat16(baked):
    assert baked(1 - 2j, "C64") == baked(np.complex128(1 - 2j), "C64") == np.complex64(1 - 2j).tobytes()
    assert baked((ctypes.c_float * 2)(1, -2), "C64") == np.complex64(1 - 2j).tobytes()
    rounded = {
        1.0: 0x3F80,
        1.00390625: 0x3F80,
        1.01171875: 0x3F82,
        -math.inf: 0xFF80,
        math.nan: 0x7FC0,
    }  # ties go to even
    assert {number: int.from_bytes(baked(number, "BF16"), "little") for number in rounded} == rounded


@pytest.mark.parametrize(
    ("factor", "type", "error", "message"),
    [
        (1, "F32", TypeError, r"bake: factor is an address, and 1 cannot be one: for the number, write 1\.0"),
        (0, "F32", TypeError, r"write 0\.0"),
        (-1, "F32", TypeError, r"write -1\.0"),
        (None, "F32", TypeError, "cannot be None"),
        (True, "F32", TypeError, "is an address, and True is a value"),
        ("1.00", "F32", TypeError, "not str"),
        (1j, "F32", TypeError, "not a complex number"),
        (np.complex64(1), "F64", TypeError, "not a complex number"),
        (1.5, "I32", ValueError, "whole number"),
        (1e10, "I32", OverflowError, "does not fit"),
        (1e39, "F32", OverflowError, "factor"),
        (1.0, "FP8", TypeError, "pass a buffer with its bytes"),
        (1.0, "NEW", TypeError, "pass a buffer with its bytes"),
        (np.ones(1), "F32", TypeError, "holds float64, but the call needs float32"),
        (ctypes.c_float(1), "F64", TypeError, "holds float32"),
        (ctypes.byref(ctypes.c_double(1)), "F32", TypeError, "holds float64"),
        (np.ones(1, "i4"), "F32", TypeError, "holds int32"),
        (bytes(4), "F64", ValueError, "has 4 bytes, and the call uses 8"),
        (device(1), "F32", TypeError, "must be an int or a buffer"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_factor_that_would_be_misread_is_refused(baked, factor, type, error, message):
    with pytest.raises(error, match=message):
        baked(factor, type)


def test_a_factor_may_still_be_its_bytes_or_their_address(baked):
    cell = ctypes.c_float(2)
    for factor in (cell, bytes(cell), np.array(2, "f4"), ctypes.addressof(cell), ctypes.pointer(cell)):
        assert baked(factor, "F32")[:4] == bytes(cell)
    assert baked(np.array([0x4000], "u2"), "BF16")[:2] == baked(2.0, "BF16")[:2]


def test_a_mode_decides_the_side(kiln):
    oven, tray = kiln.oven_create(kiln.Mode.DEVICE, 0), kiln.tray_create(kiln.Type.F32, [1], [1])
    kiln.bake(oven, device(1), tray, FAR, None, None)
    for factor in (1.0, np.ones(1, "f4")):
        with pytest.raises(TypeError, match="device array"):
            kiln.bake(oven, factor, tray, FAR, None, None)


def test_a_getter_is_asked_once_and_only_about_objects(kiln, oven):
    tray, cell = kiln.tray_create(kiln.Type.F32, [2, 3], [3, 1]), ctypes.c_float()
    questions = variable(kiln, "tray_questions")
    questions.value = 0
    kiln.bake(oven, ctypes.addressof(cell), tray, FAR, None, None)
    assert questions.value == 0
    kiln.bake(oven, 1.0, tray, device(6), None, device(0))  # a null descriptor is never asked
    assert questions.value == 1
    with pytest.raises(ValueError, match="spare has 20 bytes, and the call uses 24"):
        kiln.bake(oven, 1.0, tray, FAR, tray, device(5))


def test_memory_that_the_call_does_not_use_is_not_checked(kiln):
    root, other, broken = (kiln.oven_create(kiln.Mode.HOST, rank) for rank in (0, 1, -1))
    for items in (None, device(0), device(8, "<f8"), b"", DeviceArray(FAR, (4,), (8,), read_only=True)):
        kiln.collect(other, items, 4, kiln.Type.F32, 0)
    with pytest.raises(ValueError, match="has 12 bytes, and the call uses 16"):
        kiln.collect(root, device(3), 4, kiln.Type.F32, 0)
    with pytest.raises(kiln.LibraryError, match=r"collect \(kilnGetRank\) failed"):
        kiln.collect(broken, device(4), 4, kiln.Type.F32, 0)


@pytest.mark.parametrize(
    ("type", "fitting", "others"),
    [
        ("F32", "<f4 |u1 |i1 |V4", "<f8 <i4 <f2 <c8 |b1"),
        ("I32", "<i4 <u4 |u1", "<f4 <i8 <i2"),
        ("C64", "<c8", "<f4 <f8 <c16"),
        ("BF16", "<u2 <i2 <V2", "<f2 <f4"),
        ("U8", "|u1 |i1 |b1", "<f4"),
        ("NEW", "<f4 <i8", ""),
    ],
)
def test_items_must_be_of_the_type_that_the_call_is_told(kiln, oven, type, fitting, others):
    for typestr in fitting.split():
        kiln.collect(oven, device(64, typestr), 4, kiln.Type[type], 0)
    for typestr in others.split():
        with pytest.raises(TypeError, match="but the call needs"):
            kiln.collect(oven, device(64, typestr), 4, kiln.Type[type], 0)


def test_a_pointer_to_numbers_takes_a_list_and_no_other_type(kiln):
    assert kiln.weigh([1, 2.5, np.float32(3)], 3) == kiln.weigh(array.array("d", [1, 2.5, 3]), 3) == 6.5
    for weights, error in (
        ([1.0], ValueError),
        (np.ones(4, "f4"), TypeError),
        ("16 characters...", TypeError),
        (2, TypeError),
    ):
        with pytest.raises(error, match="weigh: weights"):
            kiln.weigh(weights, 2)
    with pytest.raises(TypeError, match="weights holds float64"):
        kiln.Job(weights=np.ones(4))


def offsets(shape, strides):
    return {
        sum(i * stride for i, stride in zip(index, strides, strict=True))
        for index in itertools.product(*map(range, shape))
    }


def test_a_view_is_taken_only_if_the_call_stays_on_its_items(kiln, oven):
    rng, taken = random.Random(7), 0
    for _ in range(400):
        view = np.zeros((5, 6, 7), "f4")[tuple(slice(0, rng.randint(1, n), rng.randint(1, 2)) for n in (5, 6, 7))]
        view = view.transpose(rng.sample(range(3), 3))
        own = [stride // 4 for stride in view.strides]
        is_exact = rng.random() < 0.3
        shape = [n if is_exact else rng.randint(1, n + 1) for n in view.shape]
        strides = [step if is_exact else rng.choice([step, step, 2 * step, 1, 7]) for step in own]
        tray = kiln.tray_create(kiln.Type.F32, shape, strides)
        try:
            kiln.bake(oven, 1.0, tray, DeviceArray(FAR, view.shape, view.strides), None, None)
        except ValueError:
            assert not is_exact
        else:
            taken += not is_exact
            assert offsets(shape, strides) <= offsets(view.shape, own)
    assert taken > 20


def test_an_array_in_another_order_than_its_descriptor_is_refused(kiln, oven):
    channels_last = DeviceArray(FAR, (2, 3, 4, 5), (240, 4, 60, 12))
    kiln.bake(oven, 1.0, kiln.tray_create(kiln.Type.F32, [2, 3, 4, 5], [60, 1, 15, 3]), channels_last, None, None)
    with pytest.raises(ValueError, match=r"the strides \(60, 1, 15, 3\), and the call is told"):
        kiln.bake(oven, 1.0, kiln.tray_create(kiln.Type.F32, [2, 3, 4, 5], [60, 20, 5, 1]), channels_last, None, None)


def needed(call, *before, after=()):
    """The bytes that a call says it needs of an empty buffer."""
    try:
        call(*before, bytearray(), *after)
    except ValueError as error:
        return int(re.search(r"uses (\d+)", str(error))[1])
    return 0


def test_a_size_may_come_from_a_struct_or_an_array(kiln):
    assert needed(kiln.paint, kiln.Grid(rows=3, columns=4)) == needed(kiln.paint, (3, 4)) == 12
    assert needed(kiln.paint, None) == 0
    for heights in ([1, 2, 3], np.array([1, 2, 3, 100], "i4")):
        assert needed(kiln.stack, heights, 3, after=(None, None)) == 6
    assert [needed(kiln.stack, None, 0, None, first) for first in ([9], ctypes.c_int64(8), None)] == [9, 8, 3]
    with pytest.raises(ValueError, match="heights has 8 bytes"):
        kiln.stack(np.ones(2, "i4"), 3, bytearray(64), None, None)


def test_an_item_has_the_size_that_it_has_on_this_platform(kiln):
    assert needed(kiln.count) == 3 * ctypes.sizeof(ctypes.c_long)


def test_expressions_mean_what_they_do_in_python(kiln):
    rng = random.Random(3)
    for _ in range(2000):
        a, b, c = (rng.randint(-9, 9) for _ in range(3))
        if (a >= 0 and not b < -5) or c == 7:
            wanted = max(a * b, abs(c)) + (min(a, b) // c if c else 0)
        else:
            wanted = (a - b) * (a > c) + (b != c) + (a <= b)
        assert needed(kiln.compute, after=(a, b, c)) == max(wanted, 0), (a, b, c)
    with pytest.raises(ValueError, match="more than any memory has"):
        kiln.compute(bytearray(8), 2**62, 2**62, -(2**63))


def test_a_requirement_and_a_result_that_is_mostly_one_number(kiln):
    assert [kiln.share(parts) for parts in (1, 2, 4)] == [0, [0, 100], [0, 100, 200, 300]]
    with pytest.raises(ValueError, match="share: it can share among at most 4"):
        kiln.share(5)


def test_an_offset_counts_and_must_not_be_negative(kiln):
    assert kiln.read(bytearray(8), 5, 3, 0) == 5
    with pytest.raises(ValueError, match="uses 9"):
        kiln.read(bytearray(8), 5, 4, 0)
    with pytest.raises(ValueError, match="the offset into read: buffer is negative"):
        kiln.read(bytearray(8), 5, -1, 0)


def test_lists_of_attributes(kiln):
    kind = kiln.Kind
    for selector, value, back in [
        (kind.NUMBERS, [1, -2, 3], [1, -2, 3]),
        (kind.NUMBERS, np.arange(2), [0, 1]),
        (kind.NUMBERS, 7, [7]),
        (kind.NUMBERS, [], []),
        (kind.TEXT, "héllo", "héllo"),
        (kind.MODES, kiln.Mode.DEVICE, [kiln.Mode.DEVICE]),
        (kind.POINTERS, [device(1), None], [FAR, 0]),
        (kind.POINTERS, device(1), [FAR]),
    ]:
        kiln.set_list_value(selector, value)
        assert kiln.get_list_value(selector) == back
    kiln.set_list_value(kind.NUMBERS, [1, 2, 3])
    assert kiln.get_list_value(kind.NUMBERS, [0, 0]) == [1, 2]
    for value in (16, kiln.Mode.DEVICE):
        with pytest.raises(TypeError, match="to set_list_value"):
            kiln.set_list(kind.NUMBERS, 1, value)
    with pytest.raises(ValueError, match="has 8 bytes, and the call uses 16"):
        kiln.set_list(kind.NUMBERS, 2, bytes(8))


def test_a_struct_must_not_claim_to_be_larger_than_it_is(kiln):
    kiln.configure(kiln.Config(size=4))
    with pytest.raises(ValueError, match="Config has 8 bytes, and the fields beside it say 16"):
        kiln.configure(kiln.Config(size=16))
