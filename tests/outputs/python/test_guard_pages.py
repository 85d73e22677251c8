"""Every Pythonic function, given Python objects alone, against a stand-in that uses all the memory that it may.

The stand-in's extents come from the header and from the tables in tests/helpers/guard/, never from the contracts.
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
import yaml
from guard import calls, reading, stub

from gpu_bindgen.model.resolve import resolve
from gpu_bindgen.pipeline.build import build
from gpu_bindgen.pythonic.plan import wrappers
from gpu_bindgen.specs.project import load
from gpu_bindgen.specs.settings import Settings

NEWEST = {library: support.committed(library)[1] for library in support.LIBRARIES}
OLDER = [("cudart", "11.8"), ("cudnn", "8.9"), ("cusolverdn", "12.9"), ("cusparse", "11.8"), ("hipblas", "5.7")]
"""Releases with many functions that the newest lacks."""
OLDER += [("amdsmi", release) for release in ("5.7", "6.0", "6.1")]
RELEASES = [support.case(*pair, core=NEWEST.keys() - {"amdsmi", "hipblas"}) for pair in NEWEST.items()]
RELEASES += [support.case(*pair) for pair in OLDER]
COMPILED = (*support.CORE, "cufile", "nccl")
"""The libraries whose Cython modules `make test` has the time to compile."""
WRONG = yaml.safe_load(Path(reading.__file__).with_name("wrong_contracts.yaml").read_text())
WRONG_CASES = [("cuda", "cython"), *(support.case(each, "ctypes", core=WRONG.keys() - {"amdsmi"}) for each in WRONG)]


def layers():
    """Return each release with each of the two Python layers."""
    for release in RELEASES:
        yield pytest.param(*release.values, "ctypes", marks=release.marks)
        yield support.case(*release.values, "cython", core=COMPILED)


def symbols(model):
    return {wrapper.choices[0].symbol for wrapper in model.derive(wrappers)}


def impossible_in_ctypes(package, library):
    """Return the functions that ctypes has no way to call. Only the Cython layer has them."""
    listing = package / f"{library}.left-out.txt"
    return re.findall(r"(?m)^(\w+) \(Pythonic\): ctypes cannot pass", listing.read_text() if listing.exists() else "")


@pytest.fixture(scope="session")
def faults(tmp_path_factory):
    """`faults(package, library, release, planned)` makes the calls, and lists what went wrong."""
    sanitizer = Path(support.run(support.tool("cc"), "-print-file-name=libasan.so").strip())
    assert sanitizer.is_file(), "the tests need AddressSanitizer's runtime"
    environment = os.environ | {
        "LD_PRELOAD": str(sanitizer),
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0",
        "BINDGEN_CUDA_LIBRARY": str(tmp_path_factory.mktemp("guard") / "absent"),  # no real driver may see our handles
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
    """A failure asks for a line in the library's table, from the vendor's documentation."""
    unit = reading.documented_unit(library, release)
    readings = [reading.Reading(symbol, unit) for symbol in sorted(symbols(support.model(library, release)))]
    assert [f"{function.symbol}.{name}" for function in readings for name in function.unexplained] == []


@pytest.mark.parametrize(("library", "release", "backend"), list(layers()))
def test_no_call_leaves_its_memory(library, release, backend, faults):
    package = packages.built(library) if backend == "cython" else freshness.generated(library) / "ctypes"
    model = support.model(library, release)
    planned = calls.plan(model, reading.documented_unit(library, release))
    assert {call.function for call in planned} == {wrapper.name for wrapper in model.derive(wrappers)}
    impossible = impossible_in_ctypes(package, library) if backend == "ctypes" else []
    listed = faults(package, library, release, [call for call in planned if call.symbol not in impossible])
    assert not listed, "\n".join(listed)


@pytest.mark.parametrize(("library", "backend"), WRONG_CASES)
def test_each_wrong_contract_is_caught(library, backend, faults, tmp_path):
    wrong, release = WRONG[library], NEWEST[library]
    (tmp_path / "wrong.yaml").write_text(json.dumps({"schema": 1} | wrong["overrides"]))
    settings = {"libraries": [library], "versions": release, "backends": [backend], "overrides": ["wrong.yaml"]}
    (tmp_path / "bindgen.yaml").write_text(json.dumps(settings | {"symbols": list(wrong["faults"])}))
    support.bindgen("generate", cwd=tmp_path)
    package = (tmp_path / "generated" / backend).rename(tmp_path / "wrong")
    if backend == "cython":
        packages.cythonize(f"wrong/{library}.pyx", cwd=tmp_path)
    (job,) = load(tmp_path / "bindgen.yaml").jobs([], Settings())
    model = resolve(build(support.catalog().inputs(job), support.catalog()))
    every_call = calls.plan(model, reading.documented_unit(library, release))
    planned = [call for call in every_call if call.symbol.removesuffix("_v2") in wrong["faults"]]
    listed = "\n".join(faults(package, library, release, planned))
    expected = [pattern for patterns in wrong["faults"].values() for pattern in patterns]
    assert [pattern for pattern in expected if not re.search(pattern, listed)] == [], listed
