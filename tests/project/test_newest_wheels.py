"""The committed outputs load the newest pinned wheels, while an older release's files are on the system's path."""

import os
import sys
from pathlib import Path

import freshness
import installs
import pytest
import support
from crates import LOADER, Crate
from platforms import wheels
from platforms.machines import HERE, LINUX

pytestmark = pytest.mark.large
NEWEST = wheels.requirements(LINUX)
OLDER = {library: "2.28" if library == "nccl" else "13.0" for library in NEWEST if library != "cudnn"}
RUST_PROGRAM = r"""fn main() {
    let library = unsafe { bound::loader::Library::load() }.unwrap();
    println!("{}\n{}", library.release.unwrap(), library.path.unwrap());
    std::io::stdin().lines().count();
}"""


@pytest.fixture(scope="module")
def sites():
    return wheels.sites(LINUX, NEWEST)


@pytest.fixture(scope="module")
def environment(sites, tmp_path_factory):
    """The older files are real, but for cuDNN's and any that are new: an empty library stands in for those."""
    older = [Path(support.real_library(library, release)).parent for library, release in OLDER.items()]
    empty = tmp_path_factory.mktemp("stand-ins")
    for name in {file.name for file in installs.names_by_file(sites)}:
        support.shared_library(empty / name, "int nothing;")
    return {
        "PYTHONPATH": os.pathsep.join(sites.values()),
        "LD_LIBRARY_PATH": os.pathsep.join(map(str, (*older, empty))),
        "BINDGEN_CUDA_LIBRARY": "/absent.so",  # this machine's driver must not choose the major version
    }


@pytest.fixture(scope="module")
def c_program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("c")
    (folder / "wheels.h").write_text(wheels.c_header(NEWEST))
    flags = (f"-I{folder}", f"-I{freshness.generated()}/c-loader", "-ldl")
    support.run(support.tool("cc"), HERE / "programs/installed.c", *flags, "-o", folder / "installed")
    return folder / "installed"


def test_every_library_but_the_drivers_and_amds_has_a_wheel():
    assert set(support.LIBRARIES) - NEWEST.keys() == {"cuda", "nvml", *support.FROM_DEBIAN}


@pytest.mark.parametrize("library", NEWEST)
def test_python_loads_the_wheel(library, sites, environment, tmp_path):
    (tmp_path / "gpu").symlink_to(freshness.generated() / "ctypes")
    environment = environment | {"PYTHONPATH": f"{tmp_path}:{environment['PYTHONPATH']}"}
    command = [sys.executable, "-S", "-c", installs.PYTHON_PROGRAM, "gpu", library]
    assert installs.check(library, sites, command, environment) == support.committed(library)[-1]


@pytest.mark.parametrize("library", NEWEST)
def test_c_loads_the_wheel(library, sites, environment, c_program):
    assert installs.check(library, sites, [c_program, library], environment) == support.committed(library)[-1]


@pytest.mark.parametrize("library", NEWEST)
def test_rust_loads_the_wheel(library, sites, environment, tmp_path):
    (tmp_path / library).symlink_to(freshness.generated() / "rust" / library)
    program = Crate(tmp_path / library).program(RUST_PROGRAM, tmp_path, LOADER)
    assert installs.check(library, sites, [program], environment) == support.committed(library)[-1]
