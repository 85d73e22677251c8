"""The tracer and the fake beside a real driver.

BINDGEN_FAKES names the output of `generate --lib cuda --lib nvml --backend fake --backend trace`, for a machine that
has a GPU and cannot generate it.
"""

import ctypes
import json
import os
import re
import sys
from pathlib import Path

import faking
import pytest
from support import ROOT, nm_exports, run
from test_gpu import pytestmark  # noqa: F401

FILES = {"cuda": "libcuda.so.1", "nvml": "libnvidia-ml.so.1"}
LAUNCH = """
import numpy as np
from cuda.bindings import driver, nvrtc

def ok(status, *results):
    assert status == 0, status
    return results[0] if results else None

source = b'extern "C" __global__ void square(int *x) { x[threadIdx.x] *= x[threadIdx.x]; }'
program = ok(*nvrtc.nvrtcCreateProgram(source, b"k.cu", 0, [], []))
ok(*nvrtc.nvrtcCompileProgram(program, 0, []))
ptx = b" " * ok(*nvrtc.nvrtcGetPTXSize(program))
ok(*nvrtc.nvrtcGetPTX(program, ptx))
ok(*driver.cuInit(0))
ok(*driver.cuCtxSetCurrent(ok(*driver.cuDevicePrimaryCtxRetain(0))))
kernel = ok(*driver.cuModuleGetFunction(ok(*driver.cuModuleLoadData(ptx)), b"square"))
numbers = np.arange(8, dtype=np.int32)
memory = ok(*driver.cuMemAlloc(32))
ok(*driver.cuMemcpyHtoD(memory, numbers, 32))
ok(*driver.cuLaunchKernel(kernel, 1, 1, 1, 8, 1, 1, 0, 0, ((memory,), (None,)), 0))
ok(*driver.cuMemcpyDtoH(numbers, memory, 32))
print(numbers.tolist())
"""


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """`build("trace", "cuda")` is the path of that library, compiled for the driver's release."""
    out = Path(os.environ.get("BINDGEN_FAKES") or tmp_path_factory.mktemp("fakes"))
    if not (out / "trace").exists():
        flags = ("--lib=cuda", "--lib=nvml", "--backend=fake", "--backend=trace", "--out", out)
        run(sys.executable, "-m", "gpu_bindgen", "generate", *flags, cwd=ROOT)
    version = ctypes.c_int()
    ctypes.CDLL(FILES["cuda"]).cuDriverGetVersion(ctypes.byref(version))
    release = f"{version.value // 1000}.{version.value % 1000 // 10}"
    return lambda backend, name: faking.compiled(out / backend / f"{name}_{backend}.c", release, name=FILES[name])


def real(library):
    """Its path, from a process that has loaded nothing else of that name."""
    maps = run(
        sys.executable, "-c", f"import ctypes; ctypes.CDLL('{FILES[library]}'); print(open('/proc/self/maps').read())"
    )
    return re.search(rf"/\S*{FILES[library].removesuffix('1')}\S*", maps)[0]


def traced(library, tracer, log, *command):
    folders = [str(Path(tracer).parent), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
    environment = faking.tracing(library, real(library), log) | {"LD_LIBRARY_PATH": os.pathsep.join(folders)}
    return run(*command, env=environment)


def test_gpustat(build, tmp_path):
    def steady(output):
        keys = ("index", "uuid", "name", "memory.total", "enforced.power.limit")
        return [[gpu[key] for key in keys] for gpu in json.loads(output)["gpus"]]

    command = (sys.executable, "-m", "gpustat", "--json")
    found = steady(traced("nvml", build("trace", "nvml"), tmp_path / "t.jsonl", *command))
    assert found == steady(run(*command))
    assert {"name": found[0][2]} in [line["gives"] for line in faking.lines(tmp_path / "t.jsonl")]


def test_a_kernel_through_cuda_bindings(build, tmp_path):
    command = (sys.executable, "-c", LAUNCH)
    output = traced("cuda", build("trace", "cuda"), tmp_path / "t.jsonl", *command)
    assert output == run(*command) == "[0, 1, 4, 9, 16, 25, 36, 49]\n"
    (launch,) = [line for line in faking.lines(tmp_path / "t.jsonl") if line["function"] == "cuLaunchKernel"]
    assert (launch["when"]["blockDimX"], launch["status"]) == (8, "CUDA_SUCCESS")


def look_ups(library, name):
    """For each way to ask: the status, the reason, the address, and the status of the call's first version."""
    for version in (3020, 9000, 11040, 12000, 13000, 13010, 99000):
        for flags in (0, 1, 2):
            address, why = ctypes.c_void_p(), ctypes.c_int(-1)
            asked = (name.encode(), ctypes.byref(address), version, ctypes.c_uint64(flags))
            status = library.cuGetProcAddress_v2(*asked, ctypes.byref(why))
            yield (name, version, flags, status, why.value, library.cuGetProcAddress(*asked)), address.value


def test_the_fake_looks_up_as_the_driver_does(build):
    path = build("fake", "cuda")
    fake, driver = ctypes.CDLL(path), ctypes.CDLL(real("cuda"))
    symbols = nm_exports(path)
    counterparts = {None: None} | {
        ctypes.cast(fake[symbol], ctypes.c_void_p).value: ctypes.cast(driver[symbol], ctypes.c_void_p).value
        for symbol in symbols
    }
    different = [
        (ours, theirs)
        for name in {"cuNonsense", *(symbol.partition("_")[0] for symbol in symbols)}
        for (ours, address), (theirs, expected) in zip(look_ups(fake, name), look_ups(driver, name), strict=True)
        if ours != theirs or counterparts[address] != expected
    ]
    assert len(symbols) > 600 and sorted(different) == []
