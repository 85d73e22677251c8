"""cuBLAS given arrays and numbers, on a stand-in that calls reference BLAS."""

import ctypes
import gc
import weakref

import fakes
import numpy as np
import pytest
from blas import calls, margins, results
from guard.pages import Guarded


class Arrays:
    input = output = staticmethod(Guarded.holding)

    @staticmethod
    def read(array):
        return array.host


def ones(shape, dtype=np.float32):
    return Guarded.holding(np.ones(shape, dtype))


def view(array, index):
    """Return a part of a guarded array as a device array."""
    part = array.host[index]
    return fakes.DeviceArray(part.ctypes.data, part.shape, part.strides, typestr=part.dtype.str)


@pytest.fixture
def cublas(cublas_on_reference):
    return cublas_on_reference


@pytest.fixture
def handle(cublas):
    with cublas.create() as handle:
        yield handle


def test_results_agree_with_numpy(cublas):
    for check in results.CHECKS:
        for precision in calls.PRECISIONS:
            with cublas.create() as handle:
                check(cublas, handle, precision, Arrays)


def test_the_gpus_judge_of_extents_notices_an_overrun(cublas, handle, reference_blas, monkeypatch):
    def faults(routines):
        return [fault for each in routines for fault in margins.faults(cublas, handle, each, "s", 0, Arrays)]

    assert faults(each for each in reference_blas.judged if "s" in each.precisions) == []

    def one_too_many(handle, n, alpha, x, incx, y, incy):
        saxpy(handle, n, alpha, x, incx, y, incy)
        if hasattr(y, "whole"):
            y.whole.host[-1] = 0

    saxpy = cublas.saxpy
    monkeypatch.setattr(cublas, "saxpy", one_too_many)
    (fault,) = faults(each for each in reference_blas.judged if each.name == "saxpy")
    assert fault.endswith("writes after y")


def test_a_scalar_is_any_number_or_an_address(cublas, handle):
    cell = ctypes.c_float(3)
    numbers = (3.0, np.float32(3), np.float64(3), np.float16(3), np.int32(3), np.int64(3), np.full(1, 3, np.float32))
    for alpha in (*numbers, cell, ctypes.addressof(cell), np.uint64(ctypes.addressof(cell))):
        x = ones(2)
        cublas.sscal(handle, 2, alpha, x, 1)
        cublas.sscal(handle, 2, x=x.address, incx=1, alpha=alpha)
        assert x.host.tolist() == [9, 9], alpha


def test_what_is_no_scalar_is_refused(cublas, handle):
    x = ones(2)
    for alpha, message in (
        (1, r"alpha is an address.*write 1\.0"),
        (0, r"write 0\.0"),
        (-1, r"write -1\.0"),
        (None, "cannot be None"),
        (True, "alpha"),
        (1j, "not a complex number"),
        (np.ones(1), "holds float64"),
        (ones(1), "must be an int or a buffer"),
    ):
        for array in (x, x.address):
            with pytest.raises(TypeError, match=message):
                cublas.sscal(handle, 2, alpha, array, 1)
            with pytest.raises(TypeError, match=message):
                cublas.sscal(handle, 2, x=array, incx=1, alpha=alpha)
    with pytest.raises(ValueError, match="alpha has 2 items, but the call needs 1"):
        cublas.cscal(handle, 1, (1.0, 2.0), x.address, 1)
    cublas.set_pointer_mode(handle, cublas.PointerMode.DEVICE)
    for alpha in (2.0, np.ones(1, np.float32)):
        with pytest.raises(TypeError, match="device array"):
            cublas.sscal(handle, 2, alpha, x, 1)
    assert x.host.tolist() == [1, 1]


def test_a_result_must_be_writable_memory_of_its_type(cublas, handle):
    x = ones(4, np.complex64)
    for result in (0.0, 0, np.int32(0), np.int64(1), ctypes.c_void_p(), bytes(4), np.zeros(1, np.complex64), ones(1)):
        with pytest.raises(TypeError, match="result"):
            cublas.scnrm2(handle, 4, x, 1, result)
    with pytest.raises(TypeError, match="holds int32"):
        cublas.icamax_64(handle, 4, x, 1, np.zeros(2, np.int32))
    result = ctypes.c_float()
    cublas.scnrm2(handle, 4, x, 1, result)
    assert result.value == 2


def test_an_array_must_be_on_the_device_and_of_its_type(cublas, handle):
    x = ones(4)
    for wrong, message in (
        (x.host, "device array"),
        (ones(4, np.float64), "holds float64"),
        (ones(4, np.int32), "holds int32"),
        (fakes.DeviceArray(x.address, (4,), read_only=True), "read-only"),
    ):
        with pytest.raises(TypeError, match=message):
            cublas.sscal(handle, 4, 2.0, wrong, 1)
    with pytest.raises(TypeError, match="holds float32, but the call needs float64"):
        cublas.scal_ex(handle, 2, 2.0, cublas.DataType.R_64F, x, cublas.DataType.R_64F, 1, cublas.DataType.R_64F)
    cublas.sscal(handle, 4, 2.0, fakes.Tensor(x.address, 16), 1)  # bytes may stand for anything
    assert x.host.tolist() == [2] * 4


def test_a_view_is_taken_if_the_call_stays_on_its_items(cublas, handle):
    c, x = ones((4, 6)), ones(4)
    block, column = view(c, np.s_[:3, 2:4]), view(c, np.s_[:, 0])
    cublas.sger(handle, 2, 3, 1.0, x, 1, x, 1, block, 6)
    cublas.sscal(handle, 4, 5.0, column, 6)
    with pytest.raises(ValueError, match="strides"):
        cublas.sger(handle, 2, 3, 1.0, x, 1, x, 1, block, 2)
    with pytest.raises(ValueError, match="strides"):
        cublas.sscal(handle, 4, 5.0, column, 1)
    assert c.host.tolist() == [[5, 1, 2, 2, 1, 1]] * 3 + [[5, 1, 1, 1, 1, 1]]


def test_a_transposed_view_is_not_taken_for_its_contiguous_copy(cublas, handle):
    x, y = ones((2, 3)), ones((2, 4))
    w = Guarded.holding(np.arange(12, dtype=np.float32).reshape(4, 3))
    transposed = fakes.DeviceArray(w.address, (3, 4), (4, 12))
    with pytest.raises(ValueError, match=r"a has the shape \(3, 4\) and the strides \(1, 3\)"):
        cublas.sgemm(handle, 0, 0, 4, 2, 3, 1.0, transposed, 4, x, 3, 0.0, y, 4)
    cublas.sgemm(handle, 1, 0, 4, 2, 3, 1.0, transposed, 3, x, 3, 0.0, y, 4)
    assert y.host.tolist() == (x.host @ w.host.T).tolist()
    batch = fakes.DeviceArray(w.address, (2, 3, 2), (24, 4, 12))
    with pytest.raises(ValueError, match="strides"):
        cublas.sgemm_strided_batched(handle, 0, 0, 2, 1, 3, 1.0, batch, 2, 6, x, 3, 3, 0.0, y, 2, 2, 2)
    cublas.sgemm_strided_batched(handle, 1, 0, 2, 1, 3, 1.0, batch, 3, 6, x, 3, 3, 0.0, y, 2, 2, 2)


def test_a_copy_steps_by_its_element_size(cublas):
    host, device = np.arange(12, dtype=np.float32).reshape(3, 4), ones((3, 2))
    cublas.set_vector(3, 8, host[:, :2], 2, device, 1)  # each element is two floats
    assert device.host.tolist() == host[:, :2].tolist()
    with pytest.raises(ValueError, match="strides"):
        cublas.set_vector(2, 8, host[:, 0], 2, device, 1)


def test_a_negative_batch_stride_needs_an_address(cublas, handle):
    a, c = Guarded.holding(np.array([2, 3], np.float32)), ones(2)

    def square(first, count):
        cublas.sgemm_strided_batched(handle, 0, 0, 1, 1, 1, 1.0, first, 1, -1, a, 1, 1, 0.0, c, 1, 1, count)

    square(a, 1)
    with pytest.raises(ValueError, match="negative batch stride"):
        square(a, 2)
    square(a.address + 4, 2)
    assert c.host.tolist() == [6, 6]


def test_a_triangle_is_not_read_if_alpha_is_zero(cublas, handle):
    b = ones((3, 3))
    cublas.strsm(handle, 0, 0, 0, 0, 3, 3, 0.0, ones(1), 3, b, 3)
    assert not b.host.any()


def test_a_stream_is_an_object_or_an_int(cublas, handle):
    for stream, expected in ((fakes.Stream(0x5000), 0x5000), (0x6000, 0x6000), (None, 0)):
        cublas.set_stream(handle, stream)
        assert cublas.get_stream(handle) == expected
    host = np.zeros(2, np.float32)
    cublas.get_vector_async(2, 4, ones(2), 1, host, 1, fakes.Stream(0))
    assert host.tolist() == [1, 1]


def test_a_workspace_is_measured_and_kept(cublas):
    handle, spaces = cublas.create(), [Guarded(256, np.uint8) for _ in range(2)]
    alive = [weakref.ref(space) for space in spaces]
    with pytest.raises(ValueError, match="workspace has 256 bytes"):
        cublas.set_workspace(handle, spaces[0], 257)
    while spaces:
        cublas.set_workspace(handle, spaces.pop(0), 256)
    gc.collect()
    assert [each() is not None for each in alive] == [False, True]
    cublas.destroy(handle)
    assert alive[1]() is None


@pytest.mark.parametrize("sizes", [[1, 2], range(1, 3), np.array([1, 2]), np.array([1, 0, 2], np.int32)[::2]], ids=repr)
def test_the_sizes_of_groups_are_read_from_any_sequence(cublas, handle, sizes):
    zeros, table = [0, 0], ones(2, np.uint64)
    with pytest.raises(ValueError, match="has 16 bytes, and the call uses 24"):
        cublas.sgemm_grouped_batched(handle, *[zeros] * 6, table, zeros, table, zeros, zeros, table, zeros, 2, sizes)
