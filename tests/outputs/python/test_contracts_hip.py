"""HIP's contracts, on stand-ins that are compiled against the vendor's header."""

import ctypes
import gc
import weakref

import pytest
import support


@pytest.fixture
def runtime(load, tmp_path):
    """`runtime(code)` is the module, with a library that has only the functions in `code`."""

    def start(code, release="7.1"):
        flags = support.headers("hip", release).flags(0)
        path = support.shared_library(tmp_path / "libruntime.so", f"#include <string.h>\n{code}", *flags)
        hip = load("hip")
        hip.library.use(path, release)
        return hip

    return start


class OnDevice:
    def __init__(self, *shape, strides=None, read_only=False):
        self.__cuda_array_interface__ = {
            "data": (4096, read_only),
            "shape": shape,
            "strides": strides,
            "typestr": "|u1",
        }


class Buffer(bytearray):
    """One that a weak reference can watch."""


def is_alive(reference):
    gc.collect()
    return reference() is not None


def test_a_copy_needs_room_and_may_read_a_read_only_array(runtime):
    hip = runtime("hipError_t hipMemcpyDtoH(void *to, hipDeviceptr_t from, size_t n) { memset(to, 1, n); return 0; }")
    target = bytearray(4)
    hip.memcpy_dtoh(target, OnDevice(4, read_only=True), 4)
    assert target == b"\1\1\1\1"
    with pytest.raises(ValueError, match="dst"):
        hip.memcpy_dtoh(target, OnDevice(5), 5)
    with pytest.raises(ValueError, match="src"):
        hip.memcpy_dtoh(target, OnDevice(3), 4)


def test_a_source_that_lacks_const_takes_bytes(runtime):
    code = "hipError_t hipMemcpyHtoD(hipDeviceptr_t to, void *from, size_t n) { memcpy(to, from, n); return 0; }"
    hip = runtime(code, "6.2")
    target = ctypes.create_string_buffer(3)
    hip.memcpy_htod(ctypes.addressof(target), b"abc", 3)
    assert target.raw == b"abc"


def test_a_fill_counts_values(runtime):
    hip = runtime("hipError_t hipMemsetD32(hipDeviceptr_t at, int value, size_t n) { return 0; }")
    hip.memset_d32(OnDevice(16), 0, 4)
    with pytest.raises(ValueError, match="20"):
        hip.memset_d32(OnDevice(16), 0, 5)


@pytest.mark.parametrize(("pitch", "needed"), [(8, 20), (0, 12)])
def test_a_copy_in_a_struct_is_checked(runtime, pitch, needed):
    hip = runtime("hipError_t hipMemcpyParam2D(const hip_Memcpy2D *copy) { return 0; }")

    def copy_to(target):
        hip.memcpy_param_2d(
            hip.Memcpy2d(src_host=bytes(12), dst_host=target, dst_pitch=pitch, width_in_bytes=4, height=3)
        )

    copy_to(bytearray(needed))
    with pytest.raises(ValueError, match="dst_host"):
        copy_to(bytearray(needed - 1))
    with pytest.raises(TypeError, match="read-only"):
        copy_to(bytes(needed))


def test_a_stream_operation_needs_room_for_its_value(runtime):
    hip = runtime("""
    hipError_t hipStreamBatchMemOp(hipStream_t s, unsigned n, hipStreamBatchMemOpParams *all, unsigned f) { return 0; }
    """)
    write = hip.StreamBatchMemOpParams(operation=2)
    write.write_value.address = OnDevice(4)
    hip.stream_batch_mem_op(0, [write], 0)
    write.operation = 5
    with pytest.raises(ValueError, match="8"):
        hip.stream_batch_mem_op(0, [write], 0)


def test_a_raised_error_is_not_left_for_other_users_of_the_runtime(runtime):
    hip = runtime("""
    static hipError_t last;
    hipError_t hipMalloc(void **at, size_t n) { return last = hipErrorOutOfMemory; }
    hipError_t hipPeekAtLastError(void) { return last; }
    hipError_t hipGetLastError(void) { hipError_t was = last; last = 0; return was; }""")
    with pytest.raises(hip.HIPError):
        hip.malloc(1 << 50)
    assert hip.peek_at_last_error() == 0


def test_a_link_keeps_its_options_takes_bytes_and_gives_bytes(runtime):
    hip = runtime(r"""
    static char image[8];
    hipError_t hipLinkCreate(unsigned n, hipJitOption *options, void **values, hipLinkState_t *state) {
        *state = (hipLinkState_t)1;
        return 0;
    }
    hipError_t hipLinkAddData(hipLinkState_t state, hipJitInputType type, void *data, size_t size, const char *name,
            unsigned n, hipJitOption *options, void **values) {
        memcpy(image, data, size);
        return 0;
    }
    hipError_t hipLinkComplete(hipLinkState_t state, void **out, size_t *size) { *out = image, *size = 3; return 0; }
    hipError_t hipLinkDestroy(hipLinkState_t state) { return 0; }""")
    table = Buffer(8)
    watched = weakref.ref(table)
    state = hip.link_create([10000, 10001], [table, 1])
    del table
    hip.link_add_data(state, 0, b"a\0b", 3, None, [], [])
    assert hip.link_complete(state) == b"a\0b"
    assert is_alive(watched)
    hip.link_destroy(state)
    assert not is_alive(watched)


def test_the_precompiled_header_comes_back_whole(runtime):
    hip = runtime(r'void __hipGetPCH(const char **data, unsigned *size) { *data = "CPCH\0\xff"; *size = 6; }')
    assert hip.hip_get_pch() == (b"CPCH\0\xff", 6)


def test_an_image_is_kept_until_its_library_is_unloaded(runtime):
    hip = runtime("""
    hipError_t hipLibraryLoadData(hipLibrary_t *library, const void *code, hipJitOption **options, void **values,
            unsigned n, hipLibraryOption **others, void **other_values, unsigned m) {
        *library = (hipLibrary_t)1;
        return 0;
    }
    hipError_t hipLibraryUnload(hipLibrary_t library) { return 0; }""")
    image = Buffer(8)
    watched = weakref.ref(image)
    library = hip.library_load_data(image, [], [], [], [])
    del image
    assert is_alive(watched)
    hip.library_unload(library)
    assert not is_alive(watched)


def test_a_failed_instantiation_keeps_its_log(runtime):
    hip = runtime("""
    hipError_t hipGraphInstantiate(hipGraphExec_t *e, hipGraph_t g, hipGraphNode_t *node, char *log, size_t size) {
        *node = (hipGraphNode_t)7;
        strcpy(log, "a cycle");
        return hipErrorInvalidValue;
    }""")
    with pytest.raises(hip.HIPError) as raised:
        hip.graph_instantiate(1)
    assert list(raised.value.outputs.values()) == [7, "a cycle"]


def test_pointer_attributes_have_their_types(runtime):
    hip = runtime("""
    hipError_t hipPointerGetAttribute(void *value, hipPointer_attribute attribute, hipDeviceptr_t at) {
        if (attribute == HIP_POINTER_ATTRIBUTE_RANGE_SIZE) *(uint32_t *)value = 64;
        else *(void **)value = at;
        return 0;
    }
    hipError_t hipDrvPointerGetAttributes(unsigned n, hipPointer_attribute *all, void **values, hipDeviceptr_t at) {
        return 0;
    }""")
    start = hip.DrvPointerAttribute.RANGE_START_ADDR
    assert hip.pointer_get_attribute_value(start, 1 << 40) == 1 << 40
    assert hip.pointer_get_attribute_value(hip.DrvPointerAttribute.RANGE_SIZE, 4096) == 64
    with pytest.raises(ValueError, match=r"data\[0\]"):
        hip.drv_pointer_get_attributes([start], [bytearray(4)], 4096)
    with pytest.raises(TypeError, match="read-only"):
        hip.drv_pointer_get_attributes([start], [bytes(8)], 4096)
