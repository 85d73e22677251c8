"""What changes under one name. The figures are a C compiler's, on the real headers."""

import ctypes
import sys

import packages
import pytest
import support


def pinned(name, release, path=None):
    module = packages.raw(name)
    module.library.use(path, release)
    return module


@pytest.mark.parametrize(("release", "size", "offset"), [("11.8", 728, 388), ("12.4", 1032, 388), ("13.0", 1008, 384)])
def test_device_properties(release, size, offset):
    record = pinned("cudart", release).cudaDeviceProp
    assert (ctypes.sizeof(record), record.multiProcessorCount.offset) == (size, offset)


def test_pointer_attributes():
    assert [ctypes.sizeof(pinned("cudart", r).cudaPointerAttributes) for r in ("12.9", "13.0")] == [24, 88]


@pytest.mark.parametrize(
    ("name", "release", "c_name", "symbol", "count"),
    [
        ("cudart", "11.8", "cudaGetDeviceProperties", "cudaGetDeviceProperties", 2),
        ("cudart", "12.9", "cudaGetDeviceProperties", "cudaGetDeviceProperties_v2", 2),
        ("cudart", "13.2", "cudaGetDeviceProperties", "cudaGetDeviceProperties", 2),
        ("cuda", "12.9", "cuCtxCreate", "cuCtxCreate_v2", 3),
        ("cuda", "13.2", "cuCtxCreate", "cuCtxCreate_v4", 4),
        ("cuda", "13.2", "cuMemAlloc", "cuMemAlloc_v2", 2),
        ("hip", "7.1", "hipGetDeviceProperties", "hipGetDevicePropertiesR0600", 2),
    ],
)
def test_a_plain_name_means_what_it_means_in_c(name, release, c_name, symbol, count, stub):
    recorder = stub(name, release)
    function = getattr(pinned(name, release, recorder.path), c_name)
    function(*[0] * count)
    assert (recorder.last.name, len(function.argtypes)) == (symbol, count)


def test_availability_is_a_set(stub):
    cudart = pinned("cudart", "13.2", stub("cudart", "13.2").path)
    with pytest.raises(AttributeError, match=r"only in CUDA 12\.0-12\.9; loaded 13\.2"):
        cudart.cudaGetDeviceProperties_v2  # noqa: B018


def test_one_symbol_with_two_signatures(stub):
    old, new = (pinned("cudart", release, stub("cudart", release).path) for release in ("12.9", "13.2"))
    assert old.cudaMemAdvise.argtypes[-1] is ctypes.c_int
    with pytest.raises(ctypes.ArgumentError):
        new.cudaMemAdvise(0, 0, 0, 1)


def test_an_enumerator_that_moved():
    name = "CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS"
    assert [getattr(pinned("cuda", release), name) for release in ("11.8", "12.0")] == [93, 122]


def test_an_enum_with_a_member_that_moved(load):
    for release, value in (("11.8", 93), ("12.0", 122)):
        cuda = load("cuda")
        cuda.library.use(version=release)
        assert value == cuda.DeviceAttribute.CAN_USE_64_BIT_STREAM_MEM_OPS


@pytest.mark.parametrize(("release", "alignment"), [("12.9", 64), ("13.2", 128)])
def test_tensor_maps_are_aligned(release, alignment):
    record = pinned("cuda", release).CUtensorMap
    instances = [make() for make in (record, record * 3) for _ in range(50)]
    assert {ctypes.addressof(each) % alignment for each in instances} == {0}
    assert record._alignment_ == alignment


def test_bit_fields_of_hip():
    arch = pinned("hip", "6.2").hipDeviceArch_t(hasSharedInt32Atomics=1, hasDynamicParallelism=1)
    assert int.from_bytes(bytes(arch), "little") == 1 << 2 | 1 << 16


def test_macro_constants():
    assert (packages.raw("cuda").CU_STREAM_PER_THREAD, packages.raw("nvml").nvmlMemory_v2) == (2, 40 | 2 << 24)


def test_cython_refuses_a_variant_that_does_not_fit(tmp_path):
    (tmp_path / "vendored").symlink_to(packages.built("cycudart"))
    (tmp_path / "caller.pyx").write_text("""
from vendored cimport cycudart as c
sizes = sizeof(c.cudaDeviceProp_v11_7), sizeof(c.cudaDeviceProp), sizeof(c.cudaPointerAttributes_v11_7)
def newest():
    cdef c.cudaPointerAttributes attributes
    with nogil:
        c.cudaPointerGetAttributes(&attributes, NULL)
def older():
    cdef c.cudaPointerAttributes_v11_7 attributes
    c.cudaPointerGetAttributes_v11_7(&attributes, NULL)
    return c.cudaGetErrorName(c.cudaErrorInvalidValue)
""")
    packages.cythonize("caller.pyx", cwd=tmp_path)
    script = f"""
import caller, vendored.cycudart
vendored.cycudart.library.use({support.real_library("cudart", "12.9")!r})
print(caller.sizes, caller.older())
try:
    caller.newest()
except AttributeError as error:
    print(error)
"""
    first, second = support.run(sys.executable, "-c", script, cwd=tmp_path).splitlines()
    assert first == "(728, 1008, 24) b'cudaErrorInvalidValue'"
    span = f"13.4-{support.committed('cudart')[1]}"
    assert second.startswith(f"cudaPointerGetAttributes has the signature and structs of CUDA {span}; loaded 12.9")
    assert second.endswith("call cudaPointerGetAttributes_v11_7")
