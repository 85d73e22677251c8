"""HIP and hipRTC beside real builds: Debian's of the pinned releases, and conda-forge's of 6.3, which has no pin."""

import debs
import packages
import pytest
import support

pytestmark = pytest.mark.large
DEBIAN = {
    ("hip", "6.4"): "libamdhip64-6",
    ("hip", "7.2"): "libamdhip64-7",
    ("hiprtc", "6.4"): "libhiprtc6",
    ("hiprtc", "7.2"): "libhiprtc7",
}
UNBOUND = {"hipGetCmdName", "hipHccModuleLaunchKernel", "hipRegisterTracerCallback"}  # no C header declares them
EM_AMDGPU = 224


@pytest.mark.parametrize(("library", "release"), DEBIAN)
def test_it_exports_what_is_bound(library, release, tmp_path):
    path = next((debs.of_release(DEBIAN[library, release], library, release) / debs.LIB).glob("*.so.?"))
    flags = ("--lib", library, "--versions", release, "--backend", "c", "--library", path)
    assert "\n0 differences" in support.bindgen("verify", *flags, cwd=tmp_path).out
    (unit,) = support.api(library, release).units.values()
    own = {name for name in support.nm_exports(path) if name.removeprefix(library)[0].isupper()}
    assert {name for name in own if name.startswith(library)} - unit.symbols.keys() <= UNBOUND and len(own) > 15


def rocm_6_3():
    def fill(folder):
        channel = ("--override-channels", "-c", "conda-forge")
        support.run(support.tool("micromamba"), "create", "-y", "-p", folder, *channel, "hip-runtime-amd=6.3.3")

    return str(support.filled_once("test-conda/hip-6.3.3", fill))


def compile_a_kernel():
    hiprtc = packages.pythonic("ctypes", None, "hiprtc")
    source = 'extern "C" __global__ void twice(int *x) { x[threadIdx.x] *= 2; }'
    with hiprtc.create_program(source, "twice.hip", [], []) as program:
        hiprtc.compile_program(program, ["--offload-arch=gfx90a", "-fgpu-rdc"])
        bitcode = hiprtc.get_bitcode(program)
        assert bitcode.startswith(b"BC") or b"CLANG_OFFLOAD_BUNDLE" in bitcode[:32]
    with hiprtc.create_program(source, "twice.hip", [], []) as program:
        hiprtc.compile_program(program, ["--offload-arch=gfx90a"])
        code = hiprtc.get_code(program)
    assert (code[:4], int.from_bytes(code[18:20], "little")) == (b"\x7fELF", EM_AMDGPU) and b"twice.kd" in code
    with pytest.raises(hiprtc.HIPRTCError, match="unknown type name 'nonsense'"):
        hiprtc.compile_program(hiprtc.create_program("nonsense", "k.hip", [], []), ["--offload-arch=gfx90a"])
    options = [hiprtc.JitOption.INFO_LOG_BUFFER, hiprtc.JitOption.INFO_LOG_BUFFER_SIZE_BYTES]
    with pytest.raises(ValueError, match="has 8 bytes, and the call uses 100"):
        hiprtc.link_create(options, [bytearray(8), 100])


def look_up_what_6_2_lacks():
    hip = packages.pythonic("ctypes", None, "hip")
    assert hip.library.version == "6.2"
    old, new = (next(iter(support.api("hip", each).units.values())).symbols.keys() for each in ("6.2", "6.4"))
    exported = support.nm_exports(hip.library.path)
    assert len((new - old) & exported) == 6
    for name in (new - old) & exported:
        assert hip.library.symbol(name)
    for name in new - old - exported:
        with pytest.raises(hip.NotAvailable, match=r"is not in the headers of HIP 6\.2.*\(version 6\.3\)"):
            hip.library.symbol(name)


def test_hiprtc_compiles_a_kernel(tmp_path):
    support.call_in_new_process(compile_a_kernel, cwd=tmp_path, ROCM_PATH=rocm_6_3())


def test_hip_6_3_serves_each_function_that_it_has_before_6_4(tmp_path):
    support.call_in_new_process(look_up_what_6_2_lacks, cwd=tmp_path, ROCM_PATH=rocm_6_3())
