"""Every Pythonic function, given Python objects alone, against a stand-in that uses all the memory that it may.

The stand-in's extents come from the header and from tests/helpers/guard/extents.yaml, never from the contracts.
"""

import functools
import json
import os
import pickle
import re
import sys
from pathlib import Path

import freshness
import packages
import pytest
import support
from guard import calls, reading, stub

from gpu_bindgen.model.resolve import resolve
from gpu_bindgen.pipeline.build import build
from gpu_bindgen.pythonic.plan import wrappers
from gpu_bindgen.specs.project import load
from gpu_bindgen.specs.settings import Settings

GUARDED = (*support.CORE, "cufile", "hiprtc", "nvfatbin", "nvjitlink", "nvvm")
RELEASES = [*(support.case(name, support.committed(name)[1]) for name in GUARDED), ("cudart", "11.8")]


def symbols(model):
    return {wrapper.choices[0].symbol for wrapper in model.derive(wrappers)}


@pytest.fixture(scope="session")
def faults(tmp_path_factory):
    """`faults(package, library, release, planned)` makes the calls, and lists what went wrong."""
    sanitizer = Path(support.run(support.tool("cc"), "-print-file-name=libasan.so").strip())
    assert sanitizer.is_file(), "the tests need AddressSanitizer's runtime"
    environment = os.environ | {
        "LD_PRELOAD": str(sanitizer),
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0",
        "PYTHONMALLOC": "malloc",
        "PYTHONPATH": str(support.ROOT / "tests" / "helpers"),
    }

    @functools.cache
    def built(library, release):
        return stub.build(library, release, tmp_path_factory.mktemp("guard"), symbols(support.model(library, release)))

    def faults(package, library, release, planned):
        plan = tmp_path_factory.mktemp("plan") / "calls.pickle"
        plan.write_bytes(pickle.dumps(planned))
        command = (sys.executable, "-m", "guard.watcher", package, library, release, built(library, release), plan)
        return json.loads(support.run(*command, env=environment))

    return faults


@pytest.mark.parametrize(("library", "release"), RELEASES)
def test_the_stand_in_knows_every_buffer_and_array(library, release):
    """A failure asks for a line in extents.yaml, from the vendor's documentation."""
    unit = reading.documented_unit(library, release)
    readings = [reading.Reading(symbol, unit) for symbol in sorted(symbols(support.model(library, release)))]
    assert [f"{function.symbol}.{name}" for function in readings for name in function.unexplained] == []


@pytest.mark.parametrize("backend", packages.BACKENDS)
@pytest.mark.parametrize(("library", "release"), RELEASES)
def test_no_call_leaves_its_memory(library, release, backend, faults):
    package = packages.built(library) if backend == "cython" else freshness.generated(library) / "ctypes"
    model = support.model(library, release)
    planned = calls.plan(model, reading.documented_unit(library, release))
    assert {call.function for call in planned} == {wrapper.name for wrapper in model.derive(wrappers)}
    listed = faults(package, library, release, planned)
    assert not listed, "\n".join(listed)


WRONG_CONTRACTS = """
schema: 1
functions:
  cuMemcpyDtoH: {params: {dstHost: {size: ByteCount - 1}}}
  cuMemcpyHtoD: {params: {srcHost: {size: 0}}}
  cuMemcpyDtoD: {params: {dstDevice: {access: read}}}
  cuMemsetD32: {params: {dstDevice: {size: N * 8}}}
  cuLinkAddData: {params: {data: {memory: any}}}
  cuTexRefGetBorderColor: {params: {pBorderColor: {rank: scalar, direction: out}}}
  cuDeviceGetLuid: {params: {luid: {length: 6}}}
  cuModuleEnumerateFunctions: {params: {functions: {length: numFunctions - 1}}}
  cuTensorMapEncodeTiled: {params: {boxDim: {length: tensorRank + 1}}}
  cuTensorMapEncodeIm2col: {params: {pixelBoxLowerCorner: {length: tensorRank - 3}}}
members:
  - {types: CUlaunchConfig, field: attrs, length: numAttrs - 1}
attributes:
  CU_GRAPH_MEM_ATTR_USED_MEM_HIGH: int
"""
WHAT_GOES_WRONG = {
    "cuMemcpyDtoH": "memcpy_dtoh: dstHost is not refused when one byte short",
    "cuMemcpyHtoD": "memcpy_htod: srcHost is not refused when one byte short",
    "cuMemcpyDtoD": "memcpy_dtod: dstDevice is written to when read-only",
    "cuMemsetD32": "memset_d32: buffers of the documented sizes .* fail",
    "cuLinkAddData": "link_add_data: data is used by the host when on the device",
    "cuTexRefGetBorderColor": "tex_ref_get_border_color: pBorderColor is overrun",
    "cuDeviceGetLuid": "device_get_luid: luid is overrun",
    "cuModuleEnumerateFunctions": "module_enumerate_functions: functions is overrun",
    "cuTensorMapEncodeTiled": "tensor_map_encode_tiled: boxDim must be longer than documented",
    "cuTensorMapEncodeIm2col": "tensor_map_encode_im2col: pixelBoxLowerCorner is overrun",
    "cuLaunchKernelEx": "launch_kernel_ex .*: config.attrs is not refused when one item short",
    "cuDeviceGetGraphMemAttribute": "device_get_graph_mem_attribute_value .*_USED_MEM_HIGH: value is overrun",
}


@pytest.mark.parametrize("backend", packages.BACKENDS)
def test_each_wrong_contract_is_caught(backend, faults, tmp_path):
    (tmp_path / "wrong.yaml").write_text(WRONG_CONTRACTS)
    settings = {"libraries": ["cuda"], "versions": "13.2", "backends": [backend], "overrides": ["wrong.yaml"]}
    (tmp_path / "bindgen.yaml").write_text(json.dumps(settings | {"symbols": list(WHAT_GOES_WRONG)}))
    support.bindgen("generate", cwd=tmp_path)
    package = (tmp_path / "generated" / backend).rename(tmp_path / "wrong")
    if backend == "cython":
        packages.cythonize("wrong/cuda.pyx", cwd=tmp_path)
    (job,) = load(tmp_path / "bindgen.yaml").jobs([], Settings())
    model = resolve(build(support.catalog().inputs(job), support.catalog()))
    every_call = calls.plan(model, reading.documented_unit("cuda", "13.2"))
    planned = [call for call in every_call if call.symbol.removesuffix("_v2") in WHAT_GOES_WRONG]
    listed = "\n".join(faults(package, "cuda", "13.2", planned))
    assert [fault for fault in WHAT_GOES_WRONG.values() if not re.search(fault, listed)] == [], listed
