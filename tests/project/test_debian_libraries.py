"""Other libraries' headers, as Debian ships them. The packages are unpacked, not installed."""

import ctypes
import re
import sysconfig

import numpy as np
import pytest
import support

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
    "nvidia_encode": ("libffmpeg-nvenc-dev", "include", "ffnvcodec/nvEncodeAPI.h", 30),
    "ibverbs": ("libibverbs-dev", "include", "infiniband/verbs.h", 60),
}


def unpacked(package):
    """Its /usr."""

    def fill(folder):
        folder.mkdir(exist_ok=True)
        support.run(support.tool("apt-get"), "download", package, cwd=folder)
        support.run(support.tool("dpkg-deb"), "-x", next(folder.glob("*.deb")), folder)

    return support.filled_once(f"test-debs/{package}", fill) / "usr"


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
                is_hidden = f"\n{name}: in C it is a macro" in reasons
                assert is_by_value or is_hidden or (backend == "cython" and "..." in declaration), (
                    backend,
                    declaration,
                )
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


NVENC = """
#include <ffnvcodec/nvEncodeAPI.h>
#include <string.h>
static int encoder;
static NVENCSTATUS open_session(NV_ENC_OPEN_ENCODE_SESSION_EX_PARAMS *params, void **opened) {
    *opened = &encoder;
    return params->version == NV_ENC_OPEN_ENCODE_SESSION_EX_PARAMS_VER ? NV_ENC_SUCCESS : NV_ENC_ERR_INVALID_VERSION;
}
static NVENCSTATUS caps(void *opened, GUID codec, NV_ENC_CAPS_PARAM *param, int *value) {
    if (opened != &encoder || param->capsToQuery != NV_ENC_CAPS_WIDTH_MAX) return NV_ENC_ERR_INVALID_PARAM;
    *value = memcmp(&codec, &NV_ENC_CODEC_HEVC_GUID, sizeof codec) ? 4096 : 8192;
    return NV_ENC_SUCCESS;
}
NVENCSTATUS NvEncodeAPICreateInstance(NV_ENCODE_API_FUNCTION_LIST *list) {
    list->nvEncOpenEncodeSessionEx = open_session;
    list->nvEncGetEncodeCaps = caps;
    return NV_ENC_SUCCESS;
}
"""


def test_nvenc_is_called_through_its_table_with_its_guids(tmp_path):
    flags = flags_of("nvidia_encode", tmp_path)
    support.bindgen("generate", *flags, "--backend", "ctypes", cwd=tmp_path)
    c, nvenc = support.import_copy(tmp_path / "generated" / "ctypes", "c_nvidia_encode", "nvidia_encode")
    c.library.use(support.shared_library(tmp_path / "libstand_in.so", NVENC, f"-I{flags[5]}"))
    guids = re.findall(r"static const GUID\s+(\w+)", (flags[5] / LIBRARIES["nvidia_encode"][2]).read_text())
    assert len({bytes(getattr(c, name)) for name in guids}) == len(guids) > 25

    calls, encoder, width = c.NV_ENCODE_API_FUNCTION_LIST(), ctypes.c_void_p(), ctypes.c_int()
    c.NvEncodeAPICreateInstance(calls)
    opening = c.NV_ENC_OPEN_ENCODE_SESSION_EX_PARAMS(version=c.NV_ENC_OPEN_ENCODE_SESSION_EX_PARAMS_VER)
    assert calls.nvEncOpenEncodeSessionEx(opening, encoder) == c.NV_ENC_SUCCESS
    asked = c.NV_ENC_CAPS_PARAM(capsToQuery=c.NV_ENC_CAPS_WIDTH_MAX)
    assert calls.nvEncGetEncodeCaps(encoder, c.NV_ENC_CODEC_HEVC_GUID, asked, width) == c.NV_ENC_SUCCESS
    assert width.value == 8192

    calls = nvenc.NvEncodeApiFunctionList()
    nvenc.nv_encode_api_create_instance(calls)
    asked = nvenc.NvEncCapsParam(caps_to_query=c.NV_ENC_CAPS_WIDTH_MAX)
    assert calls.nv_enc_get_encode_caps(encoder.value, nvenc.NV_ENC_CODEC_H264_GUID, asked, width) == c.NV_ENC_SUCCESS
    assert width.value == 4096


def test_the_old_exports_of_libibverbs_are_only_under_their_linker_names(tmp_path):
    said = support.bindgen("generate", *flags_of("ibverbs", tmp_path), "--backend", "ctypes", cwd=tmp_path)
    c = support.import_copy(tmp_path / "generated" / "ctypes", "c_ibverbs")
    c.library.use(support.shared_library(tmp_path / "libstand_in.so", "int ibv_query_port(void) { return 7; }"))
    assert not hasattr(c, "ibv_query_port") and "ibv_query_port" in said.out + said.err
    assert c.library.symbol("ibv_query_port")(None, 1, None) == 7
