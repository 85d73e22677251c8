"""The CUDA runtime's contracts, on stand-ins that are compiled against the vendor's header."""

import ctypes
import gc
import weakref

import pytest
import support


@pytest.fixture
def runtime(load, tmp_path):
    """`runtime(code)` is the module, with a library that has only the functions in `code`."""

    def start(code, release="13.2"):
        flags = support.headers("cudart", release).flags(0)
        path = support.shared_library(tmp_path / "libruntime.so", f"#include <string.h>\n{code}", *flags)
        cudart = load("cudart")
        cudart.library.use(path, release)
        return cudart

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


def test_a_copy_needs_room_on_both_sides(runtime):
    cudart = runtime("""
    cudaError_t cudaMemcpy(void *to, const void *from, size_t n, enum cudaMemcpyKind k) {
        memcpy(to, from, n);
        return 0;
    }""")
    target = bytearray(4)
    with pytest.raises(ValueError, match="dst"):
        cudart.memcpy(target, b"abcde", 5, 0)
    with pytest.raises(ValueError, match="src"):
        cudart.memcpy(target, b"abc", 4, 0)
    cudart.memcpy(target, b"abcd", 4, 0)
    assert target == b"abcd"


def test_only_a_pitched_fill_takes_an_array_with_gaps(runtime):
    cudart = runtime("""
    cudaError_t cudaMemset(void *at, int value, size_t n) { return 0; }
    cudaError_t cudaMemset2D(void *at, size_t pitch, int value, size_t width, size_t height) { return 0; }""")
    rows = OnDevice(3, 4, strides=(16, 1))
    cudart.memset_2d(rows, 16, 0, 4, 3)
    with pytest.raises(ValueError, match="36"):
        cudart.memset_2d(rows, 16, 0, 5, 3)
    with pytest.raises(ValueError, match="contiguous"):
        cudart.memset(rows, 0, 12)
    with pytest.raises(ValueError, match="contiguous"):
        cudart.memset(OnDevice(8, strides=(-1,)), 0, 8)


def test_a_3d_copy_is_checked_to_the_last_byte_that_it_writes(runtime):
    cudart = runtime("""
    cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *p) {
        for (size_t z = p->dstPos.z; z < p->dstPos.z + p->extent.depth; z++)
            for (size_t y = p->dstPos.y; y < p->dstPos.y + p->extent.height; y++) {
                char *row = (char *)p->dstPtr.ptr + (z * p->dstPtr.ysize + y) * p->dstPtr.pitch;
                memset(row + p->dstPos.x, 1, p->extent.width);
            }
        return 0;
    }""")

    def copy_to(target):
        sides = {"src_ptr": (bytes(12), 3, 3, 2), "dst_ptr": (target, 8, 8, 4)}
        cudart.memcpy_3d(cudart.Memcpy3dParms(**sides, dst_pos=(2, 1, 1), extent=(3, 2, 2)))

    roomy = bytearray(256)
    copy_to(roomy)
    needed = roomy.rindex(1) + 1
    copy_to(bytearray(needed))
    with pytest.raises(ValueError, match="dst_ptr"):
        copy_to(bytearray(needed - 1))
    with pytest.raises(TypeError, match="read-only"):
        copy_to(bytes(needed))


def test_each_copy_of_a_batch_is_checked(runtime):
    cudart = runtime("""
    cudaError_t cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *sizes, size_t n,
            struct cudaMemcpyAttributes *attrs, size_t *indexes, size_t m, cudaStream_t s) {
        for (size_t i = 0; i < n; i++) memcpy(to[i], from[i], sizes[i]);
        return 0;
    }
    cudaError_t cudaMemcpy3DBatchAsync(size_t n, struct cudaMemcpy3DBatchOp *ops, unsigned long long f,
            cudaStream_t s) {
        return 0;
    }""")
    targets = [bytearray(2), bytearray(3)]
    cudart.memcpy_batch_async_v2(targets, [b"ab", b"cde"], [2, 3], [], [], 0)
    assert targets == [b"ab", b"cde"]
    with pytest.raises(ValueError, match=r"dsts\[1\]"):
        cudart.memcpy_batch_async_v2(targets, [b"ab", b"cdef"], [2, 4], [], [], 0)
    with pytest.raises(TypeError, match="read-only"):
        cudart.memcpy_batch_async_v2([bytes(2)], [b"ab"], [2], [], [], 0)

    copy = cudart.Memcpy3dBatchOp(extent=(4, 3, 2))
    copy.src.type = copy.dst.type = 1
    copy.src.op.ptr.ptr = bytes(24)
    copy.dst.op.ptr.ptr = bytearray(24)
    cudart.memcpy_3d_batch_async_v2([copy], 0, 0)
    copy.dst.op.ptr.row_length = 5
    with pytest.raises(ValueError, match="29"):
        cudart.memcpy_3d_batch_async_v2([copy], 0, 0)


def test_a_raised_error_is_not_left_for_other_users_of_the_runtime(runtime):
    cudart = runtime("""
    static cudaError_t last;
    cudaError_t cudaMalloc(void **at, size_t n) { return last = cudaErrorMemoryAllocation; }
    cudaError_t cudaPeekAtLastError(void) { return last; }
    cudaError_t cudaGetLastError(void) { cudaError_t was = last; last = 0; return was; }""")
    with pytest.raises(cudart.CUDARuntimeError):
        cudart.malloc(1 << 50)
    assert cudart.peek_at_last_error() == 0


def test_registered_memory_is_kept_until_it_is_unregistered(runtime):
    cudart = runtime("""
    cudaError_t cudaHostRegister(void *at, size_t n, unsigned flags) { return 0; }
    cudaError_t cudaHostUnregister(void *at) { return 0; }""")
    buffer = Buffer(64)
    address = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
    watched = weakref.ref(buffer)
    cudart.host_register(buffer, 64, 0)
    del buffer
    assert is_alive(watched)
    cudart.host_unregister(address)
    assert not is_alive(watched)


@pytest.mark.parametrize("is_captured", [False, True])
def test_a_host_function_is_released_after_it_runs_unless_it_was_captured(runtime, is_captured):
    cudart = runtime(f"""
    static cudaHostFn_t queued;
    cudaError_t cudaLaunchHostFunc(cudaStream_t s, cudaHostFn_t f, void *data) {{ queued = f; return 0; }}
    cudaError_t cudaStreamSynchronize(cudaStream_t s) {{ queued(0); return 0; }}
    cudaError_t cudaStreamIsCapturing(cudaStream_t s, enum cudaStreamCaptureStatus *status) {{
        *status = {int(is_captured)};
        return 0;
    }}""")
    runs = []

    def function(data):
        runs.append(data)

    watched = weakref.ref(function)
    cudart.launch_host_func(0, function, None)
    del function
    assert is_alive(watched)
    cudart.stream_synchronize(0)
    assert len(runs) == 1
    assert is_alive(watched) == is_captured


def test_a_copy_node_keeps_its_host_memory_but_no_device_array(runtime):
    cudart = runtime("""
    cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from, size_t n,
            enum cudaMemcpyKind kind) { return 0; }""")
    sides = [OnDevice(8), Buffer(8)]
    on_device, on_host = map(weakref.ref, sides)
    cudart.graph_memcpy_node_set_params_1d(1, *sides, 8, 1)
    sides.clear()
    assert is_alive(on_host)
    assert not is_alive(on_device)


def test_a_failed_update_tells_which_node(runtime):
    cudart = runtime("""
    cudaError_t cudaGraphExecUpdate(cudaGraphExec_t e, cudaGraph_t g, cudaGraphExecUpdateResultInfo *info) {
        info->errorNode = (cudaGraphNode_t)7;
        return cudaErrorGraphExecUpdateFailure;
    }""")
    with pytest.raises(cudart.CUDARuntimeError) as raised:
        cudart.graph_exec_update_v2(1, 2)
    assert raised.value.outputs["result_info"].error_node == 7


def test_the_dependencies_of_a_capture_come_back_as_lists(runtime):
    cudart = runtime("""
    cudaError_t cudaStreamGetCaptureInfo(cudaStream_t s, enum cudaStreamCaptureStatus *status, unsigned long long *id,
            cudaGraph_t *graph, const cudaGraphNode_t **nodes, const cudaGraphEdgeData **edges, size_t *n) {
        static const cudaGraphNode_t own_nodes[] = {(cudaGraphNode_t)5, (cudaGraphNode_t)6};
        static const cudaGraphEdgeData own_edges[] = {{.from_port = 1}, {.from_port = 2}};
        *nodes = own_nodes, *edges = own_edges, *n = 2;
        return 0;
    }""")
    *_, nodes, edges = cudart.stream_get_capture_info_v3(0)
    assert nodes == [5, 6]
    assert [edge.from_port for edge in edges] == [1, 2]


def test_a_general_node_takes_kernel_arguments_and_gives_back_its_bodies(runtime):
    cudart = runtime("""
    cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t g, const cudaGraphNode_t *after,
            const cudaGraphEdgeData *edges, size_t n, struct cudaGraphNodeParams *p) {
        static cudaGraph_t bodies[] = {(cudaGraph_t)8, (cudaGraph_t)9};
        if (p->type == cudaGraphNodeTypeKernel) *node = *(cudaGraphNode_t *)p->kernel.kernelParams[1];
        else p->conditional.phGraph_out = bodies;
        return 0;
    }""")
    kernel = cudart.GraphNodeParams(type=cudart.GraphNodeType.KERNEL)
    kernel.kernel.kernel_params = [ctypes.c_int(1), ctypes.c_uint64(42)]
    kernel.kernel.func = 1
    gc.collect()
    assert cudart.graph_add_node_v2(1, [], None, kernel) == 42

    branch = cudart.GraphNodeParams(type=cudart.GraphNodeType.CONDITIONAL)
    branch.conditional.size = 2
    cudart.graph_add_node_v2(1, [], None, branch)
    assert branch.conditional.ph_graph_out == (8, 9)


def test_launch_attributes_set_and_check_their_count(runtime):
    cudart = runtime("""
    cudaError_t cudaOccupancyMaxActiveClusters(int *n, const void *f, const cudaLaunchConfig_t *config) {
        *n = config->numAttrs;
        return 0;
    }""")
    config = cudart.LaunchConfig(attrs=[cudart.LaunchAttribute(), cudart.LaunchAttribute()])
    assert cudart.occupancy_max_active_clusters(1, config) == 2
    config.num_attrs = 3
    with pytest.raises(ValueError, match="attrs"):
        cudart.occupancy_max_active_clusters(1, config)


def test_the_name_of_a_windows_object_is_utf16(runtime):
    cudart = runtime(r"""
    cudaError_t cudaImportExternalMemory(cudaExternalMemory_t *out, const struct cudaExternalMemoryHandleDesc *desc) {
        *out = (cudaExternalMemory_t)(size_t)!memcmp(desc->handle.win32.name, u"ab", 6);
        return 0;
    }""")
    description = cudart.ExternalMemoryHandleDesc()
    description.handle.win32.name = "ab"
    assert cudart.import_external_memory(description) == 1


def test_attributes_have_their_types(runtime):
    cudart = runtime("""
    static unsigned long long threshold;
    cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t p, enum cudaMemPoolAttr a, void *value) {
        memcpy(&threshold, value, 8);
        return 0;
    }
    cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t p, enum cudaMemPoolAttr a, void *value) {
        memcpy(value, &threshold, 8);
        return 0;
    }
    cudaError_t cudaMemRangeGetAttribute(void *value, size_t size, enum cudaMemRangeAttribute a, const void *at,
            size_t n) {
        *(int *)value = cudaCpuDeviceId;
        return size == 4 ? 0 : cudaErrorInvalidValue;
    }
    cudaError_t cudaMemPoolExportToShareableHandle(void *out, cudaMemPool_t p, enum cudaMemAllocationHandleType type,
            unsigned flags) {
        if (type == cudaMemHandleTypeFabric) memset(out, 1, sizeof(cudaMemFabricHandle_t));
        else *(int *)out = 9;
        return 0;
    }""")
    threshold = cudart.MemPoolAttr(4)
    cudart.mem_pool_set_attribute_value(1, threshold, 1 << 40)
    assert cudart.mem_pool_get_attribute_value(1, threshold) == 1 << 40
    with pytest.raises(ValueError, match="8"):
        cudart.mem_pool_get_attribute(1, threshold, bytearray(4))
    assert cudart.mem_range_get_attribute_value(cudart.MemRangeAttribute.PREFERRED_LOCATION, 4096, 16) == -1
    assert cudart.mem_pool_export_to_shareable_handle_value(1, 1, 0) == 9
    assert bytes(cudart.mem_pool_export_to_shareable_handle_value(1, 8, 0)) == b"\1" * 64


def test_compiler_options_are_checked_and_come_back(runtime):
    cudart = runtime("""
    cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *code, enum cudaJitOption *options,
            void **values, unsigned n, enum cudaLibraryOption *others, void **other_values, unsigned m) {
        memcpy(values[0], "bad", 3);
        values[1] = (void *)3;
        return cudaErrorInvalidPtx;
    }""")
    options = [cudart.JitOption.ERROR_LOG_BUFFER, cudart.JitOption.ERROR_LOG_BUFFER_SIZE_BYTES]
    with pytest.raises(ValueError, match="9"):
        cudart.library_load_data(b"", options, [bytearray(8), 9], [], [])
    values = [bytearray(8), 8]
    with pytest.raises(cudart.CUDARuntimeError):
        cudart.library_load_data(b"", options, values, [], [])
    assert values == [b"bad\0\0\0\0\0", 3]


def test_the_whole_log_can_be_dumped(runtime):
    cudart = runtime("""
    cudaError_t cudaLogsDumpToMemory(cudaLogIterator *from, char *text, size_t *size, unsigned flags) {
        memset(text, from ? 'p' : 'w', --*size);
        return 0;
    }""")
    assert cudart.logs_dump_to_memory(None, 0)[1] == "w" * 25599


def test_a_split_can_ask_for_fewer_groups(runtime):
    cudart = runtime("""
    cudaError_t cudaDevSmResourceSplitByCount(cudaDevResource *groups, unsigned *n, const cudaDevResource *whole,
            cudaDevResource *rest, unsigned flags, unsigned each) {
        if (!groups) *n = 8;
        rest->sm.smCount = 132 - *n * each;
        return 0;
    }""")
    groups, rest = cudart.dev_sm_resource_split_by_count(cudart.DevResource(), 0, 16, 1)
    assert (len(groups), rest.sm.sm_count) == (1, 116)
