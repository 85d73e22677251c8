"""Other libraries' headers, as Debian ships them. The packages are unpacked, not installed."""

import ctypes
import re
import sysconfig

import numpy as np
import pytest
import support
from filelock import FileLock

from gpu_bindgen.files import cache_dir

pytestmark = pytest.mark.large
LIB = f"lib/{sysconfig.get_config_var('MULTIARCH')}"
BACKENDS = ("ctypes", "cython", "rust", "c-loader")
LIBRARIES = {  # the package, the folder that holds the header, the header, and a lower bound for its functions
    "OpenCL": ("opencl-c-headers", "include", "CL/cl.h", 100),
    "vulkan": ("libvulkan-dev", "include", "vulkan/vulkan.h", 500),
    "ze_loader": ("libze-dev", "include", "level_zero/ze_api.h", 100),
    "rocm_smi64": ("librocm-smi-dev", "include", "rocm_smi/rocm_smi.h", 90),
    "mpi": ("libopenmpi-dev", f"{LIB}/openmpi/include", "mpi.h", 800),
    "lapacke": ("liblapacke-dev", "include", "lapacke.h", 3500),
}


def unpacked(package):
    """Its /usr."""
    folder = cache_dir() / "test-debs" / package
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "done").exists():
            support.run(support.tool("apt-get"), "download", package, cwd=folder)
            support.run(support.tool("dpkg-deb"), "-x", next(folder.glob("*.deb")), folder)
            (folder / "done").touch()
    return folder / "usr"


def flags_of(library, folder):
    """With a wrapper around the header, as rust-bindgen's users write one."""
    package, inside, header, _ = LIBRARIES[library]
    (folder / "wrapper.h").write_text(f"#include <{header}>\n")
    include = unpacked(package) / inside
    return ("--lib", library, "--header", "wrapper.h", "-I", include, "--owns", f"{include}/*")


def listed_by_gcc(include, folder):
    """The declaration of each function that the package's headers export."""
    support.run(support.tool("gcc"), "-fsyntax-only", "-aux-info", "listed", "-I", include, "wrapper.h", cwd=folder)
    lines = re.findall(rf"(?m)^/\* {re.escape(str(include))}/.*:NC \*/ extern (.*);", (folder / "listed").read_text())
    return {re.search(r"(\w+) \((?!\*)", line)[1]: line for line in lines}


@pytest.mark.parametrize("library", LIBRARIES)
def test_every_function_is_bound_or_passes_what_the_output_cannot(library, tmp_path):
    flags = flags_of(library, tmp_path)
    backends = [f"--backend={backend}" for backend in BACKENDS]
    support.bindgen("generate", *flags, *backends, cwd=tmp_path)
    declared = listed_by_gcc(flags[5], tmp_path)
    assert len(declared) >= LIBRARIES[library][3]
    for backend in BACKENDS:
        folder = tmp_path / "generated" / backend
        reasons = (folder / f"{library.lower()}.left-out.txt").read_text()
        sources = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".txt")
        words = {word for path in sources for word in re.findall(r"\w+", path.read_text())}
        for name, declaration in declared.items():
            if f"\n{name}: " in reasons:
                is_by_value = re.search(r"(?i)complex (float|double)(,|\)| \w+ \()", declaration)
                assert is_by_value or (backend == "cython" and "..." in declaration), (backend, declaration)
            else:
                assert name in words, (backend, name)
    checked = ("--backend=ctypes", "--backend=rust", "--backend=c-loader")  # Cython is slow to build at this size
    assert "\n0 differences" in support.bindgen("verify", *flags, "--out", "generated", *checked, cwd=tmp_path).out


def test_open_mpi_has_its_handles(tmp_path):
    flags = flags_of("mpi", tmp_path)
    shown = support.bindgen("show", *flags, "MPI_COMM_WORLD", cwd=tmp_path).out
    assert "MPI_Comm MPI_COMM_WORLD = &ompi_mpi_comm_world" in shown


def test_zgesv_solves_a_complex_system(tmp_path):
    needed = {
        "libgfortran5": "libgfortran.so.5",
        "libblas3": "blas/libblas.so.3",
        "liblapack3": "lapack/liblapack.so.3",
        "libtmglib3": "libtmglib.so.3",
    }
    for package, file in needed.items():
        ctypes.CDLL(str(unpacked(package) / LIB / file))
    support.bindgen("generate", *flags_of("lapacke", tmp_path), "--backend", "ctypes", cwd=tmp_path)
    raw, lapacke = support.import_copy(tmp_path / "generated" / "ctypes", "c_lapacke", "lapacke")
    raw.library.use(unpacked("liblapacke") / LIB / "liblapacke.so.3")
    random = np.random.default_rng(0)
    a, b = (random.random(shape) + 1j * random.random(shape) for shape in ((4, 4), (4, 1)))
    expected = np.linalg.solve(a, b)

    matrix, x = a.copy(), b.copy()
    pivots = (ctypes.c_int * 4)()
    assert raw.LAPACKE_zgesv(raw.LAPACK_ROW_MAJOR, 4, 1, matrix.ctypes.data, 4, pivots, x.ctypes.data, 1) == 0
    np.testing.assert_allclose(x, expected)

    x = b.copy()
    assert lapacke.lapacke_zgesv(lapacke.LAPACK_ROW_MAJOR, 4, 1, a.copy(), 4, np.zeros(4, np.int32), x, 1) == 0
    np.testing.assert_allclose(x, expected)
