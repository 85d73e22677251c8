"""hipBLAS given arrays and numbers in each release, on stand-ins that call reference BLAS."""

import ctypes
import functools
import gc
import sys
import weakref
from pathlib import Path

import numpy as np
import packages
import pytest
import support
from blas import calls, stand_in
from guard.pages import Guarded

pytestmark = pytest.mark.large
RELEASES = ("5.7", "6.0", "6.4", "7.2")
SYMBOLS = [
    *("hipblasCreate", "hipblasDestroy", "hipblas?etStream", "hipblas?etPointerMode", "hipblasSetVectorAsync"),
    *("hipblas[SDCZH]gemm", "hipblasGemmEx*", "hipblasStrmm*"),
    *("hipblasSdot", "hipblasSdotStridedBatched", "hipblasDgetrf", "hipblasDgetrs", "hipblasStrsv"),
]
N, T, UPPER, NON_UNIT, LEFT = 111, 112, 121, 131, 141
R_32F, COMPUTE_32F, OLD_R_32F, DEFAULT_ALGORITHM = 0, 2, 151, 160


@functools.cache
def reference(release, folder):
    """Return the path of a stand-in with the symbols that one release's Pythonic functions call."""
    (folder / release).mkdir(parents=True)
    module = packages.part("ctypes", "hipblas", release, SYMBOLS)
    dialect = calls.HIPBLAS_OF_5_7 if release == "5.7" else calls.HIPBLAS
    return stand_in.StandIn(calls.routines(module, dialect), folder / release).path


@pytest.fixture(params=packages.BACKENDS)
def unloaded(request):
    return packages.part(request.param, "hipblas", "all", SYMBOLS)


@pytest.fixture
def on(unloaded, tmp_path_factory):
    """`on("6.4")` returns the module for all releases, on the stand-in of that one."""

    def on(release):
        unloaded.library.use(reference(release, tmp_path_factory.getbasetemp() / "hipblas"), release)
        return unloaded

    return on


def noise(*shape, dtype=np.float32):
    real, imaginary = np.random.default_rng(shape).uniform(1, 2, (2, *shape))
    return Guarded.holding((real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype))


@pytest.mark.parametrize("release", RELEASES)
def test_a_name_means_one_call_in_every_release(on, release):
    """A row-major array is its own transpose to BLAS."""
    hipblas = on(release)
    with hipblas.create() as handle:
        for precision, dtype in calls.PRECISIONS.items():
            a, b, c = noise(5, 3, dtype=dtype), noise(4, 3, dtype=dtype), noise(5, 4, dtype=dtype)
            alpha = 1.5 - 2j if precision in "cz" else 1.5
            getattr(hipblas, f"{precision}gemm")(handle, T, N, 4, 5, 3, alpha, b, 3, a, 3, 0.0, c, 4)
            np.testing.assert_allclose(c.host, alpha * a.host @ b.host.T, rtol=1e-5)

        a, b, c = noise(3, 3), noise(2, 3), noise(2, 3)
        hipblas.strmm(handle, LEFT, UPPER, N, NON_UNIT, 3, 2, 1.0, a=a, lda=3, b=b, ldb=3, c=c, ldc=3)
        np.testing.assert_allclose(c.host.T, np.triu(a.host.T) @ b.host.T, rtol=1e-5)

        x = Guarded.holding(c.host[0])
        hipblas.strsv(handle, UPPER, N, NON_UNIT, n=3, ap=a, lda=3, x=x, incx=1)
        np.testing.assert_allclose(x.host, b.host[0], rtol=1e-4)


@pytest.mark.parametrize("release", RELEASES)
def test_gemm_ex_takes_hips_data_types_or_is_refused(on, release):
    hipblas, a, b, c = on(release), noise(5, 3), noise(3, 4), noise(5, 4)

    def multiply(function, type, compute):
        operands = (2.0, b, type, 4, a, type, 3, 0.0, c, type, 4)
        function(hipblas.create(), N, N, 4, 5, 3, *operands, compute, DEFAULT_ALGORITHM)

    new = functools.partial(multiply, hipblas.gemm_ex, R_32F, COMPUTE_32F)
    old = functools.partial(multiply, hipblas.gemm_ex_v1, OLD_R_32F, OLD_R_32F)
    served, refused, sibling = (old, new, "gemm_ex_v1") if release == "5.7" else (new, old, "gemm_ex")
    served()
    np.testing.assert_allclose(c.host, 2 * a.host @ b.host, rtol=1e-5)
    with pytest.raises(hipblas.NotAvailable, match=rf"{sibling}\b"):
        refused()


def test_a_solver_tells_of_its_arguments_on_the_host_and_of_its_matrix_on_the_device(on):
    hipblas, a, b = on("7.2"), noise(4, 4, dtype=np.float64), noise(1, 4, dtype=np.float64)
    expected = np.linalg.solve(a.host.T, b.host.T)
    pivots, on_device, on_host = Guarded(4, np.int32), Guarded(1, np.int32), np.ones(1, np.int32)
    with hipblas.create() as handle:
        with pytest.raises(TypeError, match="info"):
            hipblas.dgetrf(handle, 4, a, 4, pivots, on_host)
        hipblas.dgetrf(handle, 4, a, 4, pivots, on_device)
        with pytest.raises(TypeError, match="info"):
            hipblas.dgetrs(handle, N, 4, 1, a, 4, pivots, b, 4, on_device)
        hipblas.dgetrs(handle, N, 4, 1, a, 4, pivots, b, 4, on_host)
    np.testing.assert_allclose(b.host.T, expected)
    assert on_host[0] == 0


def test_a_batch_has_a_result_for_each_member_where_the_pointer_mode_says(on):
    hipblas, x, y = on("7.2"), noise(3, 4), noise(4)
    with hipblas.create() as handle:
        dot = functools.partial(hipblas.sdot_strided_batched, handle, 4, x, 1, 4, y, 1, 0, 3)
        results = Guarded(3, np.float32)
        with pytest.raises(ValueError, match="result has 8 bytes, and the call uses 12"):
            dot(results.host[:2])
        with pytest.raises(TypeError, match="result"):
            dot(results)
        hipblas.set_pointer_mode(handle, hipblas.PointerMode.DEVICE)
        dot(results)
        np.testing.assert_allclose(results.host, x.host @ y.host, rtol=1e-5)
        with pytest.raises(ValueError, match="a negative batch stride"):
            hipblas.sdot_strided_batched(handle, 4, x, 1, -4, y, 1, 0, 3, results)


def test_halves_are_floats_although_c_declares_them_as_integers(unloaded, tmp_path):
    hipblas, halves = unloaded, noise(2, 2, dtype=np.float16)
    source = "int hipblasHgemm(void *h, int s, int t, int m, int n, int k, unsigned short *alpha) { return *alpha; }"
    source += "int hipblasGetPointerMode(void *handle, int *mode) { return *mode = 0; }"
    hipblas.library.use(support.shared_library(tmp_path / "libhalves.so", source), "7.2")
    with pytest.raises(hipblas.HIPBLASError) as raised:
        hipblas.hgemm(16, N, N, 2, 2, 2, 1.5, halves, 2, halves, 2, 0.0, halves, 2)
    assert raised.value.status == np.float16(1.5).view(np.uint16)
    with pytest.raises(TypeError, match="float16"):
        hipblas.hgemm(16, N, N, 2, 2, 2, 1.5, noise(2, 2), 2, halves, 2, 0.0, halves, 2)


def test_a_handle_has_a_class_and_a_stream_has_hips(tmp_path_factory):
    hipblas, hip = packages.pythonic("ctypes", None, "hipblas", "hip")
    hipblas.library.use(reference("7.2", tmp_path_factory.getbasetemp() / "hipblas"), "7.2")
    with hipblas.create() as handle:
        hipblas.set_stream(handle, hip.Stream(0x40))
        assert type(hipblas.get_stream(handle)) is hip.Stream
        with pytest.raises(TypeError, match="Event"):
            hipblas.set_stream(handle, hip.Event(0x50))
        with pytest.raises(TypeError, match="Stream"):
            hipblas.get_stream(hip.Stream(0x40))
    with pytest.raises(ValueError, match="destroyed"):
        hipblas.get_stream(handle)


RUNTIME = """
void *recorded_in, *waiting;
int is_busy = 1;
int hipEventCreateWithFlags(void **event, unsigned flags) { *event = &is_busy; return 0; }
int hipEventRecord(void *event, void *stream) { recorded_in = stream; return 0; }
int hipEventQuery(void *event) { return is_busy ? 600 : 0; }
int hipStreamWaitEvent(void *stream, void *event, unsigned flags) { waiting = stream; return 0; }
"""
QUEUEING = """
int hipblasGetPointerMode(void *handle, int *mode) { return *mode = 0; }
int hipblasGetStream(void *handle, void **stream) { *stream = (void *)0x40; return 0; }
int hipblasSdot(void) { return 0; }
int hipblasSetVectorAsync(void) { return 0; }
"""


class Pending:
    """A device array that is still being written in a stream."""

    def __init__(self, array, stream):
        self.__cuda_array_interface__ = array.__cuda_array_interface__ | {"stream": stream}


def queue_work(package, folder, soname, is_linked):
    runtime = support.shared_library(f"{folder}/{soname}", RUNTIME, f"-Wl,-soname,{soname}")
    linking = ("-Wl,--no-as-needed", runtime) if is_linked else ()
    hip, hipblas = ctypes.CDLL(runtime), support.import_copy(package, "hipblas")
    hipblas.library.use(support.shared_library(f"{folder}/libqueueing.so", QUEUEING, *linking), "7.2")
    x, source = noise(4), np.ones(4, np.float32)
    hipblas.sdot(16, 4, Pending(x, 0x80), 1, x, 1, np.zeros(1, np.float32))
    assert [ctypes.c_void_p.in_dll(hip, name).value for name in ("recorded_in", "waiting")] == [0x80, 0x40]

    hipblas.set_vector_async(4, 4, source, 1, x, 1, 0x40)
    source = weakref.ref(source)
    gc.collect()
    assert source() is not None
    ctypes.c_int.in_dll(hip, "is_busy").value = 0
    gc.collect()
    assert source() is None


@pytest.mark.parametrize(("soname", "is_linked"), [("libany-hip.so", True), ("libamdhip64.so.6", False)])
def test_calls_wait_for_arrays_and_keep_them_with_hips_events(unloaded, soname, is_linked, tmp_path):
    """The look-up in a library that is not linked to HIP is as on Windows. Each case needs a process of its own."""
    package = sys.modules[unloaded.__package__].__path__[-1]
    paths = [str(Path(__file__).parent), str(support.ROOT / "tests" / "helpers")]
    arguments = (package, str(tmp_path), soname, is_linked)
    script = f"import sys; sys.path += {paths}; import test_hipblas; test_hipblas.queue_work(*{arguments})"
    support.run(sys.executable, "-c", script)
