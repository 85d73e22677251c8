"""Unchanged programs, and each of our outputs, on a fake NVML of three releases."""

import os
import sys
from pathlib import Path

import crates
import faking
import freshness
import psutil
import pytest
import support

EXAMPLE = support.ROOT / "examples" / "testing"
RELEASES = ("11.8", "12.4", "13.2")
READ = "Example 9000 40 7 10"
NAME = "libnvidia-ml.so.1"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("users")
    more = "  - {function: nvmlDeviceGetUUID, gives: {uuid: GPU-1}}\n  - {function: nvmlDeviceGetIndex}\n"
    (folder / "more.yaml").write_text((EXAMPLE / "answers.yaml").read_text() + more)
    return faking.generate(folder, "nvml", answers=folder / "more.yaml")


@pytest.fixture(scope="module", params=RELEASES)
def fake(request, source):
    return request.param, faking.compiled(source, request.param, name=NAME)


def found_by_name(path):
    return {**os.environ, "LD_LIBRARY_PATH": str(Path(path).parent)}


def gpustat(path):
    return support.run(sys.executable, "-m", "gpustat", "--no-header", "--no-color", "-P", env=found_by_name(path))


def test_pynvml_and_gpustat(fake):
    program = """from pynvml import *
nvmlInit()
device = nvmlDeviceGetHandleByIndex(1)
(process,) = nvmlDeviceGetComputeRunningProcesses(device)
memory = nvmlDeviceGetMemoryInfo(device, nvmlMemory_v2)
print(nvmlDeviceGetName(device), memory.used, process.pid, process.usedGpuMemory)
"""
    assert support.run(sys.executable, "-c", program, env=found_by_name(fake[1])).strip() == READ
    first, second = gpustat(fake[1]).splitlines()
    assert "Example 9000" in first and " 70 / " in first and "250 / " in second


def test_python(fake, load):
    nvml = load("nvml")
    nvml.library.use(fake[1])
    nvml.init()
    device = nvml.device_get_handle_by_index(1)
    (process,) = nvml.device_get_compute_running_processes(device)
    used = nvml.device_get_memory_info_v2(device).used
    assert f"{nvml.device_get_name(device)} {used} {process.pid} {process.used_gpu_memory}" == READ
    assert nvml.library.version == fake[0]


def test_rust(fake, tmp_path):
    text = """
    use bound::{loader::*, *};
    fn main() { unsafe {
        let nvml = Library::load().unwrap();
        let (mut device, mut name, mut memory) = (std::ptr::null_mut(), [0; 96], nvmlMemory_t::default());
        let (mut count, mut process) = (1, nvmlProcessInfo_t::default());
        nvml.nvmlDeviceGetHandleByIndex(1, &mut device).unwrap();
        nvml.nvmlDeviceGetName(device, name.as_mut_ptr(), 96).unwrap();
        nvml.nvmlDeviceGetMemoryInfo(device, &mut memory).unwrap();
        nvml.nvmlDeviceGetComputeRunningProcesses(device, &mut count, &mut process).unwrap();
        let (name, release) = (std::ffi::CStr::from_ptr(name.as_ptr()).to_str().unwrap(), nvml.release.unwrap());
        print!("{name} {} {} {} {}.{}", memory.used, process.pid, process.usedGpuMemory, release.major, release.minor);
    } }
    """
    program = crates.pinned("nvml").program(text, tmp_path, crates.LOADER)
    assert support.run(program, env=found_by_name(fake[1])) == f"{READ} {fake[0]}"


def test_the_c_loader(fake, tmp_path):
    text = r"""
    #define NVML_LOADER_IMPLEMENTATION
    #include "nvml_loader.h"
    int main(void) {
        static struct nvml_library nvml;
        nvmlDevice_t device; char name[96]; nvmlMemory_t memory; unsigned count = 1; nvmlProcessInfo_t process;
        if (nvml_load(&nvml, NULL) || nvml.nvmlDeviceGetHandleByIndex(1, &device)) return 1;
        nvml.nvmlDeviceGetName(device, name, 96), nvml.nvmlDeviceGetMemoryInfo(device, &memory);
        nvml.nvmlDeviceGetComputeRunningProcesses(device, &count, &process);
        printf("%s %llu %u %llu ", name, memory.used, process.pid, process.usedGpuMemory);
        printf("%d.%d", nvml.release / 1000, nvml.release % 1000);
    }"""
    headers = freshness.generated("nvml") / "c-loader"
    support.run("cc", f"-I{headers}", "-xc", "-", "-o", tmp_path / "main", input=text)
    assert support.run(tmp_path / "main", env=found_by_name(fake[1])) == f"{READ} {fake[0]}"


def test_the_example_runs_against_three_releases():
    assert "3 passed" in support.run(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", EXAMPLE)


def test_gpustats_recording_gives_its_table_as_any_release(tmp_path):
    table = (EXAMPLE / "gpustat.txt").read_text().replace("root", psutil.Process(1).username())  # not NVML's to say
    file = faking.generate(tmp_path, "nvml", answers=EXAMPLE / "gpustat.jsonl")
    for release in RELEASES:
        assert gpustat(faking.compiled(file, release, name=NAME)) == table


@pytest.mark.parametrize("backend", ["fake", "trace"])
def test_the_recipe_in_the_opening_comment_wins_over_a_wheel(backend, tmp_path):
    """`LD_PRELOAD` alone must do, since other programs than ours know no other variable."""
    (tmp_path / "symbols.txt").write_text("cudaGetDeviceCount\ncudaRuntimeGetVersion")
    flags = ("--versions", "13.0", "--symbols", "symbols.txt", f"--backend={backend}", "--backend=ctypes")
    support.bindgen("generate", "--lib", "cudart", *flags, cwd=tmp_path)
    folder = tmp_path / "generated" / backend
    build, start = (line.lstrip(" *") for line in (folder / f"cudart_{backend}.c").read_text().splitlines()[2:4])
    (tmp_path / "generated/ctypes").rename(folder / "gpu")
    (folder / "program.py").write_text("from gpu import cudart\nprint(cudart.library.path)")
    program = f"env -u BINDGEN_CUDART_LIBRARY {sys.executable} program.py"
    script = f"{build.replace('NAME', 'libcudart.so.13')} && {start.replace('PROGRAM', program)}"
    environment = faking.tracing("cudart", support.real_library("cudart", "13.0"), folder / "log")
    environment["PYTHONPATH"] = str(support.installed_wheel("cudart", "13.0"))
    assert support.run("sh", "-c", script, cwd=folder, env=environment) == f"{folder}/{backend}.so\n"
