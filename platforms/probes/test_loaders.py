"""The committed outputs find and call NVIDIA's own libraries, which have no driver here. Each is a new process."""

import os
import shutil
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pytest
import stage

SCRIPT = Path(__file__).with_name("user.py")


class Report(NamedTuple):
    answer: str
    release: str
    file: Path


def run_user(*command, **options):
    answer, release, file = stage.run(*command, **options)
    return Report(answer, release, Path(file))


def python(package, name, sites=(), **options):
    path = os.pathsep.join(map(str, (stage.FOLDER, *sites)))
    return run_user(sys.executable, "-S", SCRIPT, package, name, PYTHONPATH=path, PYTHONIOENCODING="utf-8", **options)


ctypes = partial(python, stage.COMMITTED.name)
cython = partial(python, "compiled")
rust = partial(run_user, stage.program("rust"))
c = partial(run_user, stage.program("loader"))
each_loader = pytest.mark.parametrize("user", [ctypes, rust, c], ids=["ctypes", "rust", "c"])
each_compiled = pytest.mark.parametrize("user", [rust, c], ids=["rust", "c"])


def from_wheel(name, release):
    file = stage.wheel_file(name, release)
    if name == "nvrtc":
        return Report("1 entry", release, file)
    is_forwarder = stage.IS_WINDOWS and release == "13.0"  # it passes each call on to a DLL that the driver brings
    return Report("" if is_forwarder else "cudaErrorMemoryAllocation", release, file)


def install_runtime(folder):
    folder.mkdir(parents=True, exist_ok=True)
    report = from_wheel("cudart", "12.9")
    return report._replace(file=Path(shutil.copy(report.file, folder)))


@pytest.mark.parametrize("release", stage.WHEELS)
@pytest.mark.parametrize("name", ["nvrtc", "cudart"])
def test_ctypes_finds_the_wheel(name, release):
    assert ctypes(name, [stage.WHEELS[release]]) == from_wheel(name, release)


def test_cython_finds_the_wheel():
    assert cython("nvrtc", [stage.WHEELS["13.0"]]) == from_wheel("nvrtc", "13.0")


@each_compiled
@pytest.mark.parametrize("release", stage.WHEELS)
@pytest.mark.parametrize("name", ["nvrtc", "cudart"])
def test_compiled_code_opens_the_file(user, name, release):
    assert user(name, stage.wheel_file(name, release)) == from_wheel(name, release)


@each_compiled
def test_compiled_code_finds_the_wheel(user, tmp_path):
    assert user("nvrtc", PYTHONPATH=stage.WHEELS["13.0"]) == from_wheel("nvrtc", "13.0")
    site = tmp_path / ("Lib" if stage.IS_WINDOWS else "lib/python3.12") / "site-packages"
    in_wheel = stage.wheel_file("cudart", "12.9").relative_to(stage.WHEELS["12.9"])
    installed = install_runtime(site / in_wheel.parent)
    assert user("cudart", VIRTUAL_ENV=tmp_path) == installed


@each_loader
@pytest.mark.parametrize(
    ("variable", "on_windows", "on_linux"),
    [("CUDA_PATH", "bin", "targets/sbsa-linux/lib"), ("CONDA_PREFIX", "Library/bin", "lib")],
)
def test_an_installation_is_found(user, variable, on_windows, on_linux, tmp_path):
    is_in_code_page = user is c and stage.IS_WINDOWS
    root = tmp_path / ("two words" if is_in_code_page else "caf\xe9 \u6570")
    installed = install_runtime(root / (on_windows if stage.IS_WINDOWS else on_linux))
    assert user("cudart", **{variable: root}) == installed


@each_loader
def test_the_driver_is_found_on_the_search_path(user):
    folder = stage.DRIVER.parent
    environment = {"PATH": f"{folder};{os.environ['PATH']}"} if stage.IS_WINDOWS else {"LD_LIBRARY_PATH": folder}
    assert user("cuda", **environment) == Report("64", "13.0", stage.DRIVER)


@each_loader
def test_the_current_folder_is_not_searched(user, tmp_path):
    shutil.copy(stage.DRIVER, tmp_path)
    with pytest.raises(ChildProcessError, match=f"{stage.DRIVER.name} was not found"):
        user("cuda", cwd=tmp_path)
