"""What Python's loader does beyond the cases that all loaders share (tests/outputs/test_loaders.py)."""

import faking
import packages
import pytest
import support


@pytest.mark.parametrize(
    ("version", "release"),
    [
        ((11, 2, 0), "11.0"),
        ((11, 3, 0), "11.1"),
        ((11, 4, 1), "11.2"),
        ((11, 5, 1), "11.3"),
        ((11, 7, 4), "11.5"),
        ((11, 9, 2), "11.6"),
        ((11, 10, 3), "11.7"),
        ((12, 5, 3), "12.5"),
        ((13, 1, 1), "13.0"),
        ((13, 2, 2), "13.1"),
        ((13, 11, 0), "13.2"),
    ],
)
def test_the_release_is_read_from_the_library(version, release, tmp_path):
    cublas = packages.raw("cublas")
    cublas.library.use(faking.only(tmp_path, "cublas", "13.0", faking.cublas_version(*version)))
    assert cublas.library.version == release


@pytest.mark.parametrize(("reported", "release"), [(12070, "12.6"), (99010, support.committed("cuda")[1])])
def test_a_newer_driver_is_used_as_the_newest_known_release(reported, release, tmp_path):
    cuda, answers = packages.raw("cuda"), f"- {{function: cuDriverGetVersion, gives: {{driverVersion: {reported}}}}}"
    cuda.library.use(faking.only(tmp_path, "cuda", "13.0", answers))
    assert cuda.library.version == release
    with pytest.raises(AttributeError, match=r"cuInit is in CUDA 11\.7-[\d.]+, but is not exported; loaded"):
        cuda.cuInit  # noqa: B018


def test_use_checks_its_arguments_and_its_timing():
    library = packages.raw("cudart").library
    with pytest.raises(ValueError, match=r"know CUDA 11\.7, .*not 12\.7"):
        library.use(version="12.7")
    with pytest.raises(TypeError, match="as text"):
        library.use(version=12.4)
    library.use(version="12.4.1")
    assert library.version == "12.4"
    with pytest.raises(RuntimeError, match=r"before first use; pinned to 12\.4"):
        library.use(version="13.0")


@support.each_library
def test_importing_loads_nothing(library, load):
    module = load(library)
    assert len(dir(module)) > 15 and not hasattr(module, "nonsense")
    assert repr(module.library) == f"<{library} library: nothing is loaded>"


def test_the_profiler_calls_are_in_the_real_runtime_of_11_7(load):
    cudart = load("cudart")
    cudart.library.use(support.real_library("cudart", "11.7"))
    assert cudart.library.version == "11.7"
    assert cudart.library.has("cudaProfilerStart") and cudart.library.has("cudaProfilerStop")
