"""How the Pythonic layer behaves. Each test runs against ctypes and against Cython."""

import ctypes
import gc
import struct

import numpy as np
import pytest
import support


def fake(library, release, code, folder, view=0):
    """A library with a few functions, compiled against the vendor's header."""
    path = folder / f"libfake-{len(list(folder.iterdir()))}.so"
    return support.shared_library(path, code, *support.headers(library, release).flags(view))


class OnDevice:
    def __init__(self, address, read_only=False):
        self.__cuda_array_interface__ = {"data": (address, read_only)}


def test_a_list_is_fetched_again_when_its_count_grows(load, tmp_path):
    code = """
    unsigned running = 1;
    nvmlReturn_t nvmlDeviceGetComputeRunningProcesses_v3(nvmlDevice_t d, unsigned *count, nvmlProcessInfo_t *infos) {
        unsigned room = *count;
        *count = running += running < 4;
        if (room < *count) return NVML_ERROR_INSUFFICIENT_SIZE;
        for (unsigned i = 0; i < *count; i++) infos[i].pid = 10 + i, infos[i].usedGpuMemory = 1ull << 40;
        return NVML_SUCCESS;
    }"""
    nvml = load("nvml")
    nvml.library.use(fake("nvml", "13.0", code, tmp_path), "13.0")
    processes = nvml.device_get_compute_running_processes(1)
    assert [(each.pid, each.used_gpu_memory) for each in processes] == [(pid, 1 << 40) for pid in (10, 11, 12, 13)]
    assert repr(processes[0]).startswith("ProcessInfo(pid=10, used_gpu_memory=1099511627776, ")


@pytest.mark.parametrize(("suffix", "record"), [("_v2", "nvmlProcessInfo_v2_t"), ("", "nvmlProcessInfo_v1_t")])
def test_an_older_symbol_is_used_with_its_own_struct(suffix, record, load, tmp_path):
    code = f"""
    nvmlReturn_t nvmlDeviceGetComputeRunningProcesses{suffix}(nvmlDevice_t d, unsigned *count, {record} *infos) {{
        unsigned room = *count;
        *count = 2;
        if (room < 2) return NVML_ERROR_INSUFFICIENT_SIZE;
        infos[0].pid = 5, infos[1].pid = 6;
        return NVML_SUCCESS;
    }}"""
    nvml = load("nvml")
    nvml.library.use(fake("nvml", "13.0", code, tmp_path, view=1), "13.0")
    assert [each.pid for each in nvml.device_get_compute_running_processes(1)] == [5, 6]


def test_version_words_text_and_enums(load, tmp_path):
    code = """
    nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t d, nvmlMemory_v2_t *memory) {
        memory->total = 80;
        return memory->version == nvmlMemory_v2 ? NVML_SUCCESS : NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
    }
    nvmlReturn_t nvmlDeviceGetTemperatureV(nvmlDevice_t d, nvmlTemperature_t *t) {
        t->temperature = 40 + t->sensorType;
        return t->version == nvmlTemperature_v1 ? NVML_SUCCESS : NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
    }
    nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t d, char *name, unsigned length) {
        __builtin_memcpy(name, "caf\\xc3\\xa9", 6);
        return length >= NVML_DEVICE_NAME_V2_BUFFER_SIZE ? NVML_SUCCESS : NVML_ERROR_INSUFFICIENT_SIZE;
    }
    nvmlReturn_t nvmlDeviceGetEccMode(nvmlDevice_t d, nvmlEnableState_t *now, nvmlEnableState_t *next) {
        *now = NVML_FEATURE_ENABLED, *next = 77;
        return NVML_SUCCESS;
    }"""
    nvml = load("nvml")
    nvml.library.use(fake("nvml", "13.0", code, tmp_path), "13.0")
    assert nvml.device_get_memory_info_v2(1).total == 80
    assert nvml.device_get_temperature_v(1, nvml.Temperature(sensor_type=1)).temperature == 41
    assert nvml.device_get_name(1) == "café"
    now, pending = nvml.device_get_ecc_mode(1)
    assert now is nvml.EnableState.FEATURE_ENABLED and pending == 77


def test_nvml_is_started_to_ask_its_release(load, tmp_path):
    code = """
    int users, broken;
    nvmlReturn_t nvmlInit_v2(void) { return broken ? NVML_ERROR_DRIVER_NOT_LOADED : (users++, NVML_SUCCESS); }
    nvmlReturn_t nvmlShutdown(void) { return users--, NVML_SUCCESS; }
    nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version) {
        return users ? (*version = 12040, NVML_SUCCESS) : NVML_ERROR_UNINITIALIZED;
    }"""
    nvml, path = load("nvml"), fake("nvml", "13.0", code, tmp_path)
    users, broken = (ctypes.c_int.in_dll(ctypes.CDLL(path), name) for name in ("users", "broken"))
    nvml.library.use(path)
    broken.value = 1
    with pytest.raises(nvml.NVMLError, match="NVML_ERROR_DRIVER_NOT_LOADED"):
        nvml.init()
    broken.value = 0
    assert (nvml.library.version, users.value) == ("12.4", 0)


def test_every_versioned_nvml_struct_has_its_word():
    from gpu_bindgen.ir import Record, Scalar

    model = support.model("nvml")
    lacking = {
        key
        for unit in model.api.units.values()
        for key, found in unit.types.items()
        if isinstance(found, Record) and key not in model.version_words
        if [(each.name, each.type) for each in found.fields[:1]] == [("version", Scalar("unsigned int"))]
    }
    assert lacking == {"struct nvmlVgpuMetadata_st", "struct nvmlVgpuPgpuMetadata_st"}  # NVML writes these


def test_what_a_pointer_takes(load, stub):
    cuda, recorder = load("cuda"), stub("cuda", "13.2")
    cuda.library.use(recorder.path, "13.2")
    array, cell = np.zeros((2, 3), order="F"), ctypes.c_int()
    for given, address in ((None, 0), (2**64 - 1,) * 2, (array, array.ctypes.data), (cell, ctypes.addressof(cell))):
        cuda.memcpy_dtoh(given, OnDevice(1 << 47), 4)
        assert recorder.last.integers() == [address, 1 << 47, 4]
    for data in (b"image", "image"):
        cuda.memcpy_htod(1, data, 5)
        assert ctypes.string_at(recorder.last.integers()[1]) == b"image"
    calls = recorder.calls
    for error, arguments in (
        (TypeError, (b"read-only", 1, 1)),
        (TypeError, (OnDevice(1), 1, 1)),
        (TypeError, (array, array, 1)),
        (TypeError, (np.int64(5), 1, 1)),
        (ValueError, (np.zeros(8)[::2], 1, 1)),
        (OverflowError, (-1, 1, 1)),
        (OverflowError, (array, 2**64, 1)),
        (OverflowError, (array, 1, -1)),
        (TypeError, (array, 1, 1.5)),
    ):
        with pytest.raises(error):
            cuda.memcpy_dtoh(*arguments)
    assert recorder.calls == calls


def test_values_out_of_range_raise(load, stub):
    cuda, recorder = load("cuda"), stub("cuda", "13.2")
    cuda.library.use(recorder.path, "13.2")
    for attempt in (
        lambda: cuda.device_get(2**31),
        lambda: cuda.init(-1),
        lambda: cuda.memset_d8(0, 256, 1),
        lambda: cuda.device_get_attribute(2**32, 0),
        lambda: cuda.param_setf(0, 0, 1e39),
        lambda: cuda.Memcpy2d(height=-1),
        lambda: cuda.pack("i", 2**31),
        lambda: cuda.pack("f", 1e39),
    ):
        with pytest.raises(OverflowError):
            attempt()
    assert recorder.calls == 0


def test_kernel_arguments(load, tmp_path):
    code = """
    char seen[20];
    CUresult cuLaunchKernel(CUfunction f, unsigned a, unsigned b, unsigned c, unsigned d, unsigned e, unsigned g,
                            unsigned shared, CUstream stream, void **params, void **extra) {
        __builtin_memcpy(seen, params[0], 8), __builtin_memcpy(seen + 8, params[1], 8);
        __builtin_memcpy(seen + 16, params[2], 4);
        return CUDA_SUCCESS;
    }"""
    cuda = load("cuda")
    cuda.library.use(path := fake("cuda", "13.0", code, tmp_path), "13.0")
    seen = (ctypes.c_char * 20).in_dll(ctypes.CDLL(path), "seen")
    for arguments in (cuda.pack("Pdi", OnDevice(99), 0.5, -3), [OnDevice(99), np.float64(0.5), ctypes.c_int(-3)]):
        seen.raw = bytes(20)
        cuda.launch_kernel(1, *[1] * 6, 0, None, arguments, None)
        assert struct.unpack("<Qdi", seen.raw) == (99, 0.5, -3)
    with pytest.raises(TypeError, match="use pack"):
        cuda.launch_kernel(1, *[1] * 6, 0, None, [1, 2.0], None)


def test_a_callback_outlives_its_python_references(load, stub):
    cuda, recorder, seen = load("cuda"), stub("cuda", "13.2"), []
    cuda.library.use(recorder.path, "13.2")
    cuda.stream_add_callback(None, lambda *arguments: seen.append(arguments), None, 0)
    gc.collect()
    ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(recorder.last.integers()[1])(3, 2, None)
    assert seen == [(3, cuda.Result.OUT_OF_MEMORY, 0)] and type(seen[0][1]) is cuda.Result


def test_structs(load):
    cuda = load("cuda")
    cuda.library.use(version="13.0")
    attribute = cuda.LaunchAttribute(id=cuda.LaunchAttributeId.CLUSTER_DIMENSION)
    attribute.value.cluster_dim.y = 2
    config = cuda.LaunchConfig(grid_dim_x=4, attrs=[attribute], num_attrs=1)
    del attribute
    gc.collect()
    assert struct.unpack("<I4xII", ctypes.string_at(cuda.address_of(config, "attrs"), 16)) == (4, 0, 2)
    assert cuda.Uuid.from_bytes(bytes(16)) == cuda.Uuid(bytes=b"\0")
    with pytest.raises(AttributeError):
        config.gridDimX = 1
    with pytest.raises(ValueError, match="17 bytes"):
        cuda.Uuid(bytes=bytes(17))
    with pytest.raises(TypeError, match="no field"):
        cuda.LaunchConfig(grid=1)


def test_statuses_that_are_answers(load, stub):
    cudart, recorder = load("cudart"), stub("cudart", "13.2")
    cudart.library.use(recorder.path, "13.2")
    assert cudart.stream_query(None) is True
    recorder.status = 600
    assert cudart.stream_query(None) is False
    assert cudart.get_last_error() is cudart.Error.NOT_READY
    recorder.status = 2
    with pytest.raises(cudart.CUDARuntimeError, match="cudaErrorMemoryAllocation"):
        cudart.stream_query(None)


def test_a_name_means_one_call_in_every_release(load, stub):
    for release, advise in (("12.9", "cudaMemAdvise_v2"), ("13.2", "cudaMemAdvise")):
        cudart, recorder = load("cudart"), stub("cudart", release)
        cudart.library.use(recorder.path, release)
        cudart.mem_advise_v2(1, 2, 3, cudart.MemLocation(type=1, id=5))
        assert recorder.last.name == advise and recorder.last.args[3] == struct.pack("ii", 1, 5)
    with pytest.raises(AttributeError, match=r"only in CUDA 11\.7-12\.9; loaded 13\.2"):
        cudart.mem_advise(1, 2, 3, 5)
    cuda, recorder = load("cuda"), stub("cuda", "13.2")
    cuda.library.use(recorder.path, "13.2")
    cuda.ctx_create(0, 0)
    assert recorder.last.name == "cuCtxCreate_v2"
    cuda.ctx_create_v4(None, 0, 0)
    assert recorder.last.name == "cuCtxCreate_v4"


@pytest.mark.parametrize(("per_thread", "symbol"), [(False, "cuMemcpyHtoD_v2"), (True, "cuMemcpyHtoD_v2_ptds")])
def test_per_thread_default_stream(per_thread, symbol, load, stub):
    cuda, recorder = load("cuda"), stub("cuda", "13.2")
    cuda.library.use(recorder.path, "13.2", per_thread_stream=per_thread)
    cuda.memcpy_htod(1, b"x", 1)
    assert recorder.last.name == symbol
    with pytest.raises(RuntimeError, match="before first use"):
        cuda.library.use(per_thread_stream=not per_thread)


def test_real_nvrtc(load):
    nvrtc = load("nvrtc")
    nvrtc.library.use(support.real_library("nvrtc", "13.0"))
    assert nvrtc.version() == (13, 0) and nvrtc.library.version == "13.0"
    assert 90 in nvrtc.get_supported_archs()
    program = nvrtc.create_program(
        '#include "n.h"\n__global__ void k(int *p) { *p = N; }', "k.cu", ["#define N 4242"], ["n.h"]
    )
    nvrtc.add_name_expression(program, "k")
    nvrtc.compile_program(program, ["-arch=sm_90"])
    assert "4242" in nvrtc.get_ptx(program) and nvrtc.get_cubin(program).startswith(b"\x7fELF")
    assert nvrtc.get_lowered_name(program, "k") == "_Z1kPi"
    assert nvrtc.destroy_program(program) == 0
    broken = nvrtc.create_program("nonsense", "broken.cu", None, None)
    with pytest.raises(nvrtc.NVRTCError, match="NVRTC_ERROR_COMPILATION"):
        nvrtc.compile_program(broken, [])
    assert "broken.cu(1)" in nvrtc.get_program_log(broken)


@pytest.mark.parametrize(("release", "size"), [("11.7", 728), ("11.8", 728), ("12.9", 1032), ("13.0", 1008)])
def test_real_runtime(release, size, load):
    cudart = load("cudart")
    cudart.library.use(support.real_library("cudart", release))
    assert cudart.library.version == release
    assert len(bytes(cudart.DeviceProp())) == size
    assert cudart.get_error_name(cudart.Error.INVALID_VALUE) == "cudaErrorInvalidValue"
    desc = cudart.create_channel_desc(8, 16, 0, 32, cudart.ChannelFormatKind.FLOAT)
    assert desc == cudart.ChannelFormatDesc(x=8, y=16, w=32, f=2)
