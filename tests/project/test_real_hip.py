"""HIP and hipRTC beside real builds: Debian's of the pinned releases, and conda-forge's of 6.3, which has no pin."""

import functools
import os
import sys

import debs
import packages
import pytest
import support
from filelock import FileLock

from gpu_bindgen.files import cache_dir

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


@functools.cache
def rocm_6_3():
    folder = cache_dir() / "test-conda" / "hip-6.3.3"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "done").exists():
            channel = ("--override-channels", "-c", "conda-forge")
            support.run(support.tool("micromamba"), "create", "-y", "-p", folder, *channel, "hip-runtime-amd=6.3.3")
            (folder / "done").touch()
    return folder


def in_a_process(function, tmp_path):
    """Another test may have loaded another HIP into this one."""
    paths = [support.ROOT / each for each in ("generator", "tests/helpers", "tests/project")]
    environment = os.environ | {"ROCM_PATH": str(rocm_6_3()), "PYTHONPATH": os.pathsep.join(map(str, paths))}
    environment.pop("CONDA_PREFIX", None)
    script = f"import test_real_hip; test_real_hip.{function.__name__}()"
    support.run(sys.executable, "-c", script, env=environment, cwd=tmp_path)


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
    in_a_process(compile_a_kernel, tmp_path)


def test_hip_6_3_serves_each_function_that_it_has_before_6_4(tmp_path):
    in_a_process(look_up_what_6_2_lacks, tmp_path)
