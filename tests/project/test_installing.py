"""generated/ctypes and generated/cython as projects: pip installs them, and other people's programs run on them."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from email import message_from_bytes

import faking
import flavours
import freshness
import packages
import pytest
import support
from support import run

PIP = (sys.executable, "-m", "pip", "install", "-q", "--no-compile")
MACHINE = support.ROOT / "examples/machine/answers.yaml"
READINGS = """
import json, sys
if sys.argv[1] == "ours":
    import gpu.compat
    gpu.compat.install("pynvml")
import gpustat, nvitop, pynvml

stats = gpustat.new_query().jsonify()["gpus"]
for process in (process for each in stats for process in each["processes"] or ()):
    del process["cpu_percent"], process["cpu_memory_usage"]
devices = nvitop.Device.all()
snapshots = [vars(device.as_snapshot()) | {"timestamp": 0} for device in (*devices, *nvitop.MigDevice.all())]
processes = [{pid: each.gpu_memory() for pid, each in device.processes().items()} for device in devices]
print(json.dumps([pynvml.__name__, stats, snapshots, processes], default=str))
"""


def environment(*folders, **variables):
    return {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, folders)), **variables}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository with both projects, as they are now."""
    folder = tmp_path_factory.mktemp("repository")
    for backend in packages.BACKENDS:
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(freshness.generated() / backend, folder / "generated" / backend, ignore=ignore)
    git = (support.tool("git"), "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.com")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "The bindings")
    return folder


@pytest.fixture(scope="module")
def pure(repository, tmp_path_factory):
    """The folder into which pip has installed the ctypes project from a git URL."""
    site = tmp_path_factory.mktemp("pure")
    url = f"gpu-bindings @ git+file://localhost{repository}#subdirectory=generated/ctypes"
    run(*PIP, "--target", site, url, env=environment())
    return site


@pytest.fixture(scope="module")
def compiled(repository, tmp_path_factory):
    """The same for two libraries of the Cython project, by way of its sdist and its wheel.

    It is built by Cython 3.3.0, which writes invalid C for a module whose only bytes literal is empty.
    """
    cython = support.installed_package("cython", "3.3.0", f"-{sys.implementation.cache_tag}")
    dist, site = tmp_path_factory.mktemp("dist"), tmp_path_factory.mktemp("compiled")
    chosen = environment(cython, BINDGEN_LIBRARIES="NVML, nvfatbin", CC=packages.QUICK_COMPILER)
    project = repository / "generated/cython"
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", dist, project, env=chosen)
    run(*PIP, "--no-index", "--target", site, *dist.glob("*.whl"))
    assert run(support.tool("git"), "-C", repository, "status", "--porcelain", ":!*__pycache__*") == ""
    return site


def test_the_pure_project_has_every_library_and_needs_no_gpu(pure, tmp_path):
    program = f"from gpu import {', '.join(support.LIBRARIES)}; print(int(nccl.DataType.FLOAT32), cuda.__file__)"
    assert run(sys.executable, "-c", program, env=environment(pure), cwd=tmp_path) == f"7 {pure}/gpu/cuda.py\n"
    assert (pure / "gpu/py.typed").is_file() and not (pure / "gpu/pyproject.toml").exists()


def test_its_metadata_has_a_version_a_licence_and_the_vendors_wheels(pure):
    (folder,) = pure.glob("*.dist-info")
    metadata = message_from_bytes((folder / "METADATA").read_bytes())
    version = support.bindgen("--version").out.split()[-1]
    facts = [metadata[key] for key in ("Name", "Version", "License-Expression")]
    assert facts == ["gpu-bindings", version, "Apache-2.0"]
    assert (folder / "licenses/LICENSE").read_bytes() == (support.ROOT / "LICENSE").read_bytes()
    required = metadata.get_all("Requires-Dist")
    assert all("extra ==" in each for each in required)
    for extra in ("cu12", "cu13", "cublas-cu13"):
        assert f"cuda-toolkit[cublas]=={extra[-2:]}.*; extra == '{extra}'" in required


def test_the_compiled_project_has_the_chosen_libraries_and_one_engine(compiled):
    modules = {file.name.partition(".")[0]: file for file in compiled.rglob("*.so")}
    assert modules.keys() == {"engine", "nvml", "cynvml", "nvfatbin", "cynvfatbin"}
    assert [name for name, file in modules.items() if b"._Reference_" in file.read_bytes()] == ["engine"]
    assert (compiled / "gpu/cynvml.pxd").is_file() and not (compiled / "gpu/cublas.pyi").exists()


def test_a_library_that_the_project_lacks_is_named(repository, tmp_path):
    command = [sys.executable, "-m", "build", "--no-isolation", "-w", "-o", tmp_path, repository / "generated/cython"]
    done = subprocess.run(command, env=environment(BINDGEN_LIBRARIES="nvlm"), capture_output=True, text=True)
    assert done.returncode and "BINDGEN_LIBRARIES names nvlm" in done.stdout + done.stderr


def test_an_editable_install_is_refused(repository, tmp_path):
    command = [*PIP, "--no-build-isolation", "--target", tmp_path, "-e", repository / "generated/ctypes"]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert done.returncode and "install without -e" in done.stdout + done.stderr


@pytest.fixture(scope="module")
def readings(tmp_path_factory):
    """`readings(release, which, *folders)` is what gpustat and nvitop say of eight GPUs."""
    folder = tmp_path_factory.mktemp("readings")
    file = faking.generate(folder, "nvml", f"--option=fake.settings=pid={os.getpid()}", answers=MACHINE)
    programs = (support.installed_package("nvitop", "1.7.2"), flavours.pynvml_folder())

    def read(release, which, *folders):
        fake = faking.compiled(file, release, name="libnvidia-ml.so.1")
        variables = environment(*folders, *programs, LD_LIBRARY_PATH=os.path.dirname(fake))
        return json.loads(run(sys.executable, "-c", READINGS, which, env=variables, cwd=folder))

    return read


@pytest.mark.parametrize("release", ["11.8", support.committed("nvml")[1]])
def test_gpustat_and_nvitop_read_the_same_as_on_pynvml(readings, release, pure, compiled):
    name, stats, snapshots, processes = expected = readings(release, "original")
    assert (name, len(stats), len(snapshots), processes[0]) == ("pynvml", 8, 14, {str(os.getpid()): 1 << 30})
    assert (stats[3]["temperature.gpu"], snapshots[3]["gpu_utilization"]) == (43, 35)
    for site in (pure, compiled):
        assert readings(release, "ours", site) == ["gpu.compat.pynvml", *expected[1:]]


def test_install_refuses_what_is_imported_already_or_unknown(pure, tmp_path):
    def last_line(program):
        command = [sys.executable, "-c", f"import gpu.compat as c; {program}"]
        variables = environment(pure, flavours.pynvml_folder())
        done = subprocess.run(command, env=variables, cwd=tmp_path, capture_output=True, text=True)
        return (done.stdout + done.stderr).splitlines()[-1]

    assert last_line("import pynvml; c.install('pynvml')").startswith("RuntimeError: pynvml is imported already")
    assert last_line("c.install('cupy')").endswith("has no 'cupy'; it has nvmath, pynvml")
    again = "c.install('pynvml'); import pynvml; c.install('pynvml'); print(pynvml is c.pynvml)"
    assert last_line(again) == "True"


def test_a_user_names_a_project_and_a_vendored_folder_has_none(tmp_path):
    generate = ("generate", "--lib", "nvfatbin", "--versions", "13.0", "--backend", "ctypes")
    project = tmp_path / "generated/ctypes"
    support.bindgen(*generate, "--option=ctypes.distribution=Acme-Fat", "--option=ctypes.version=2.1", cwd=tmp_path)
    run(sys.executable, "-m", "build", "--no-isolation", "-w", "-o", tmp_path, project)
    assert "acme_fat/nvfatbin.py" in zipfile.ZipFile(tmp_path / "acme_fat-2.1-py3-none-any.whl").namelist()
    support.bindgen(*generate, cwd=tmp_path)
    assert not {"pyproject.toml", "hatch_build.py", "LICENSE", "_extras"} & {each.name for each in project.iterdir()}
    refused = support.bindgen(*generate, "--option=ctypes.package=acme", cwd=tmp_path, status=2)
    assert "ctypes.distribution" in refused.err
