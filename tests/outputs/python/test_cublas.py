"""The main job's output: nvmath-python's interface, the real library, and releases that lack a function."""

import ast
import ctypes
import enum
import pickle
import threading

import freshness
import numpy as np
import packages
import pytest
import support

from gpu_bindgen.fetch.index import Index


@pytest.fixture(scope="module")
def nvmath():
    files = Index().read("nvmath-python", "1.0.0", lambda name: name.startswith("nvmath/bindings/cublas.p"))
    return {name.rpartition(".")[2]: data.decode() for name, data in files.items()}


def test_pxd_holds_every_line_of_nvmaths(nvmath):
    theirs = [line for line in nvmath["pxd"].splitlines() if line.startswith(("cpdef", "ctypedef"))]
    ours = (freshness.generated("cublas") / "cython" / "cublas.pxd").read_text().splitlines()
    assert [sum(line.startswith(word) for line in theirs) for word in ("cpdef", "ctypedef")] == [514, 16]
    assert set(theirs) - set(ours) == set()
    assert sum(line.startswith("cpdef") for line in ours) == 539


def test_enums_are_named_as_nvmath_names_them(nvmath, load):
    cublas = load("cublas")
    classes = [node for node in ast.parse(nvmath["pyi"]).body if "(enum.IntEnum)" in ast.unparse(node)[:60]]
    assert len(classes) == 11
    for node in classes:
        members = {each.target.id for each in node.body if isinstance(each, ast.AnnAssign)}
        ours = getattr(cublas, node.name)
        assert issubclass(ours, enum.IntEnum)
        assert {name for name in members if not name.startswith("_")} - set(ours.__members__) == set()
    assert repr(cublas.library) == "<cublas library: nothing is loaded>"


def test_real_library(load):
    cublas, path = load("cublas"), support.real_library("cublas", "13.2")
    cublas.library.use(path=path)
    assert [cublas.get_property(part) for part in range(3)] == [13, 4, 1]
    assert (cublas.library.version, cublas.library.path) == ("13.2", path)
    assert cublas.get_status_name(cublas.Status.INVALID_VALUE) == "CUBLAS_STATUS_INVALID_VALUE"
    with pytest.raises(cublas.cuBLASError, match=r"get_property.*CUBLAS_STATUS_INVALID_VALUE"):
        cublas.get_property(99)


def test_create_without_a_device_raises(load):
    cublas = load("cublas")
    cublas.library.use(path=support.real_library("cublas", "13.2"))
    status = ctypes.CDLL(cublas.library.path).cublasCreate_v2(ctypes.byref(ctypes.c_void_p()))
    if status == 0:  # this machine has a GPU
        assert cublas.create()
        return
    with pytest.raises(cublas.cuBLASError, match=r"cublasCreate_v2.*CUBLAS_STATUS_NOT_INITIALIZED") as caught:
        cublas.create()
    assert (caught.value.status, caught.value.function) == (status, "create")
    assert caught.value.status is cublas.Status.NOT_INITIALIZED


def test_real_library_under_c_names():
    cublas, value = packages.raw("cublas"), ctypes.c_int()
    cublas.library.use(path=support.real_library("cublas", "13.2"))
    assert cublas.cublasGetProperty(cublas.MINOR_VERSION, ctypes.byref(value)) == cublas.CUBLAS_STATUS_SUCCESS
    assert value.value == 4
    assert cublas.cublasGetStatusName(3) == b"CUBLAS_STATUS_ALLOC_FAILED"
    assert all(cublas.library.has(name) for name in support.api("cublas", "13.2").symbols)


def test_a_missing_function_fails_only_its_own_call(load, stub):
    cublas, recorder = load("cublas"), stub("cublas", "11.8")
    cublas.library.use(recorder.path, "11.8")
    arguments = [0] * 6 + [1.0, 0, 0, 0, 0, 0.0, 0, 0]
    with pytest.raises(AttributeError) as caught:
        cublas.sgemm_64(*arguments)
    assert f"cublasSgemm_64 needs CUDA 12.0 or later; loaded 11.8 from {recorder.path}" in str(caught.value)
    cublas.sgemm(*arguments)
    assert recorder.last.name == "cublasSgemm_v2"
    names = ("cublasSgemm", "sgemm", "cublasSgemm_64", "sgemm_64", "nonsense")
    assert [cublas.library.has(name) for name in names] == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("name", "last_without", "first_with"),
    [
        ("cublasSetSmCountTarget", "11.2", "11.3"),
        ("cublasGetStatusName", "11.3", "11.4"),
        ("cublasTSTgemvStridedBatched", "11.5", "11.6"),
    ],
)
def test_derived_releases(name, last_without, first_with, stub):
    for release, expected in ((last_without, False), (first_with, True)):
        cublas = packages.raw("cublas")
        cublas.library.use(stub("cublas", "11.8").path, release)
        assert cublas.library.has(name) == hasattr(cublas, name) == expected


def test_a_status_newer_than_we_know(load, stub):
    cublas, recorder = load("cublas"), stub("cublas", "13.2")
    cublas.library.use(recorder.path, "13.2")
    recorder.status = 9999
    with pytest.raises(cublas.cuBLASError, match=r"destroy \(cublasDestroy_v2\).*unknown status \(9999\)") as caught:
        cublas.destroy(1)
    assert pickle.loads(pickle.dumps(caught.value)).status == 9999


def test_sequence_lengths_are_checked_against_the_group_count(load, stub):
    cublas, recorder = load("cublas"), stub("cublas", "13.2")
    cublas.library.use(recorder.path, "13.2")
    two = [1, 1]
    arguments = [1, two, two, two, two, two, [1.0, 2.0], 0, two, 0, two, [0.0, 0.0], 0, two, 2, two]
    cublas.sgemm_grouped_batched(*arguments)
    with pytest.raises(ValueError, match="group_size has 1 item, but "):
        cublas.sgemm_grouped_batched(*arguments[:-1], [1])
    with pytest.raises(OverflowError):
        cublas.sgemm_grouped_batched(*arguments[:-1], [1, 2**31])
    assert recorder.calls == 1


def test_integers_are_never_truncated(load, stub):
    cublas, recorder = load("cublas"), stub("cublas", "13.2")
    cublas.library.use(recorder.path, "13.2")
    cublas.set_sm_count_target(np.uint64(5), np.int8(6))
    for error, arguments in ((TypeError, (5, 6.5)), (TypeError, (5.0, 6)), (OverflowError, (5, 2**31))):
        with pytest.raises(error):
            cublas.set_sm_count_target(*arguments)
    assert (recorder.calls, recorder.last.integers()) == (1, [5, 6])


def test_threads_resolve_at_once(load):
    cublas, results, start = load("cublas"), [], threading.Barrier(8)
    cublas.library.use(path=support.real_library("cublas", "13.2"))

    def work():
        start.wait()
        results.append((cublas.get_property(0), cublas.get_status_name(0), cublas.Status))

    threads = [threading.Thread(target=work) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert results == [(13, "CUBLAS_STATUS_SUCCESS", cublas.Status)] * 8


def test_logger_callback_of_the_real_library(load):
    cublas, lines = load("cublas"), []
    cublas.library.use(path=support.real_library("cublas", "13.2"))
    cublas.logger_configure(1, 0, 0, None)
    cublas.set_logger_callback(lambda message: lines.append(message))
    try:
        assert cublas.get_logger_callback()
        with pytest.raises(cublas.cuBLASError):
            cublas.set_stream(0, 0)
    finally:
        cublas.logger_configure(0, 0, 0, None)
        cublas.set_logger_callback(None)
    assert "cublasSetStream" in "".join(lines)
