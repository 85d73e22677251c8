"""Debian's builds of hipBLAS, over a rocBLAS that only notes what it is given. They need no GPU then."""

import ctypes
import re

import debs
import freshness
import numpy as np
import pytest
import support
from guard.pages import Guarded

pytestmark = pytest.mark.large
PACKAGES = {"6.4": "libhipblas2", "7.2": "libhipblas3"}
ROCBLAS = """
int types[5];
float scale;
int rocblas_create_handle(void **handle) { *handle = types; return 0; }
int rocblas_get_pointer_mode(void *handle, int *mode) { return *mode = 0; }
int rocblas_gemm_ex(void *handle, int transa, int transb, int m, int n, int k, float *alpha, void *a, int a_type,
                    int lda, void *b, int b_type, int ldb, void *beta, void *c, int c_type, int ldc, void *d,
                    int d_type, int ldd, int compute_type) {
    types[0] = transb, types[1] = a_type, types[2] = b_type, types[3] = c_type, types[4] = compute_type;
    scale = *alpha;
    return 0;
}
"""
ROCBLAS_TRANSPOSE, ROCBLAS_F16_R, ROCBLAS_F32_R = 112, 150, 151


def real_library(release):
    """Return the path of the library whose headers are pinned for a release."""
    return next(debs.of_release(PACKAGES[release], "hipblas", release).rglob("libhipblas.so.?"))


def stand_in_for_its_dependencies(library, folder):
    """Build rocBLAS and rocSOLVER under the names that a library needs, with each function that it calls."""
    called = re.findall(r"(?m) U (roc\w+)$", support.run(support.tool("nm"), "-D", "--undefined-only", library))
    source = ROCBLAS + "".join(f"int {name}() {{ return 0; }}\n" for name in called if f" {name}(" not in ROCBLAS)
    for name in re.findall(r"\[(libroc\w+\.so\.\d+)\]", support.run(support.tool("readelf"), "-d", library)):
        has_functions = name.startswith("librocblas")
        support.shared_library(folder / name, source if has_functions else "", f"-Wl,-soname,{name}")


@pytest.mark.parametrize("release", PACKAGES)
def test_it_exports_what_is_bound(release):
    path = real_library(release)
    out = support.bindgen("verify", "--lib", "hipblas", "--versions", release, "--backend", "c", "--library", path).out
    assert "\n0 differences" in out
    (unit,) = support.api("hipblas", release).units.values()
    assert {name for name in support.nm_exports(path) if name.startswith("hipblas")} == unit.symbols.keys()


def multiply_halves(release):
    hipblas = support.import_copy(freshness.generated("hipblas") / "ctypes", "hipblas")
    assert hipblas.library.version == release
    halves, floats = Guarded((2, 2), np.float16), Guarded((2, 2), np.float32)
    half, single, operation = hipblas.DataType.R_16F, hipblas.DataType.R_32F, hipblas.Operation
    operands = (1.5, halves, half, 2, halves, half, 2, 0.0, floats, single, 2)
    how = (hipblas.ComputeType.COMPUTE_32F, hipblas.GemmAlgo.DEFAULT)
    with hipblas.create() as handle:
        hipblas.gemm_ex(handle, operation.N, operation.T, 2, 2, 2, *operands, *how)
        with pytest.raises(hipblas.HIPBLASError, match="INVALID_ENUM"):
            hipblas.gemm_ex(handle, 0, 0, 2, 2, 2, *operands, *how)  # cuBLAS's number for no transposition
    file = ctypes.CDLL(hipblas.library.path)
    types = list((ctypes.c_int * 5).in_dll(file, "types"))
    assert types == [ROCBLAS_TRANSPOSE, ROCBLAS_F16_R, ROCBLAS_F16_R, ROCBLAS_F32_R, ROCBLAS_F32_R]
    assert ctypes.c_float.in_dll(file, "scale").value == 1.5


@pytest.mark.parametrize("release", PACKAGES)
def test_it_is_found_and_told_apart_and_gemm_ex_gives_rocblas_the_same_types(release, tmp_path):
    library, folder = real_library(release), tmp_path / "lib"
    folder.mkdir()
    (folder / library.name).symlink_to(library)
    stand_in_for_its_dependencies(library, folder)
    support.call_in_new_process(multiply_halves, release, ROCM_PATH=str(tmp_path))
