"""The generated Python lands in other people's linters and type checkers."""

import ast
import inspect
import shutil
import subprocess
import sys

import freshness
import packages
import pytest
from support import LIBRARIES, ROOT, committed, run

WRONG = """\
from gpu import cublas, cuda, cudart, nvml
cublas.create(1)
name: int = nvml.device_get_name(0)
cuda.mem_alloc("1024")
cudart.get_device_properties(0).multiProcessorCount
cuda.memcpy_htod(b"host memory", b"", 0)
nvml.no_such_function()
cudart.event_record(cudart.stream_create(), cudart.event_create())
cublas.set_pointer_mode(cublas.create(), cublas.Operation.N)
cublas.set_stream(cublas.create(), cuda.event_create(0))
cuda.MemsetNodeParams(dst=0, pitch=cuda.LaunchConfig(h_stream=cuda.event_create(0)).grid_dim_x)
with cublas.create() as handle, cudart.stream_create() as made:  # all of this is right
    stream: cuda.Stream = made
    cublas.set_stream(handle, stream)
    cublas.set_pointer_mode(int(handle), cublas.get_pointer_mode(handle))
    cuda.event_record(cudart.event_create(), 0)
    cuda.func_get_attribute(cuda.FunctionAttribute.NUM_REGS, cuda.library_get_kernel(0, "k"))
"""


def test_generated_python_passes_ruffs_default_rules():
    folders = [freshness.generated() / backend for backend in packages.BACKENDS]
    assert "passed" in run(sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", *folders)


@pytest.mark.parametrize(
    ("backend", "library"),
    [
        *(("ctypes", each) for each in LIBRARIES),
        *(("cython", library) for library in ("nvml", "nvrtc")),
    ],
)
def test_a_stub_has_the_functions_and_parameters_of_the_imported_module(backend, library, tmp_path):
    module = packages.pythonic(backend, tmp_path, library)
    module.library.use(version=committed(library)[1])
    stub = ast.parse((freshness.generated(library) / backend / f"{library}.pyi").read_text())
    promised = {
        node.name: [parameter.arg for parameter in ast.walk(node.args) if isinstance(parameter, ast.arg)]
        for node in stub.body
        if isinstance(node, ast.FunctionDef)
    }
    public = {name: getattr(module, name) for name in module.__all__}
    found = {name: list(inspect.signature(each).parameters) for name, each in public.items() if inspect.isroutine(each)}
    assert found and found == promised


def test_mypy_accepts_the_examples_and_rejects_wrong_uses(tmp_path):
    shutil.copytree(freshness.generated() / "ctypes", tmp_path / "gpu")
    examples = [shutil.copy(path, tmp_path) for path in (ROOT / "examples" / "python").glob("*.py")]
    (tmp_path / "wrong.py").write_text(WRONG)
    (tmp_path / "everything.py").write_text(f"from gpu import {', '.join(LIBRARIES)}\n")
    command = [sys.executable, "-m", "mypy", "--strict", *examples, "everything.py", "wrong.py"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    errors = list(dict.fromkeys(line.partition(": error")[0] for line in output.splitlines() if ": error" in line))
    assert len(examples) == 9 and errors == [f"wrong.py:{line}" for line in range(2, 12)], output[:3000]
