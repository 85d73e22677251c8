"""The committed outputs load the newest pinned Windows wheels, while an older release's files are on PATH."""

import json
import os
import shutil
import sys

import installs
import pytest
import stage

RELEASES = json.loads((stage.FOLDER / "releases.json").read_text())
USERS = {
    "ctypes": [sys.executable, "-S", "-c", installs.PYTHON_PROGRAM, stage.COMMITTED.name],
    "c": [stage.program("installed")],
    "rust": [stage.program("rust"), "installed"],
}
TELL_THEIR_RELEASE = [library for library in RELEASES if library != "cudart"]
IN_THE_RUST_PROGRAM = ("cudnn", "cusolverdn", "nvvm")


@pytest.fixture(scope="module")
def beside_older(tmp_path_factory):
    """An environment with the wheels. Its PATH has the real NVRTC and runtime of 13.0, and stand-ins for the rest."""
    folder = tmp_path_factory.mktemp("stand-ins")
    for file in installs.names_by_file(stage.NEWEST):
        shutil.copy(stage.library("pen"), folder / file.name)
    path = f"{stage.wheel_file('nvrtc', '13.0').parent};{folder};{os.environ['PATH']}"
    return stage.environment(PYTHONPATH=";".join([str(stage.FOLDER), *stage.NEWEST.values()]), PATH=path)


def real_nvvm():
    (file,) = installs.names_by_file({"nvvm": stage.NEWEST["nvvm"]})
    return file


@pytest.mark.parametrize(
    ("user", "library"),
    [(user, name) for user in USERS for name in (IN_THE_RUST_PROGRAM if user == "rust" else TELL_THEIR_RELEASE)],
)
def test_the_wheel_is_loaded_with_what_it_needs(user, library, beside_older):
    assert installs.check(library, stage.NEWEST, [*USERS[user], library], beside_older) == RELEASES[library]


def test_the_runtimes_wheel_is_loaded(beside_older):
    """It passes each call on to a DLL of the driver, so it tells no version here, and Python needs a pin."""
    installs.check("cudart", stage.NEWEST, [*USERS["c"], "cudart"], beside_older)
    pin = f"from {stage.COMMITTED.name} import cudart; cudart.library.use(version='{RELEASES['cudart']}')"
    command = [sys.executable, "-S", "-c", pin + installs.PYTHON_PROGRAM, stage.COMMITTED.name, "cudart"]
    assert installs.check("cudart", stage.NEWEST, command, beside_older) == RELEASES["cudart"]


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize("inside", ["Library/nvvm/bin", "Library/nvvm/bin/x64"])
def test_condas_nvvm_is_found(user, inside, tmp_path):
    (tmp_path / inside).mkdir(parents=True)
    file = shutil.copy(real_nvvm(), tmp_path / inside)
    environment = stage.environment(PYTHONPATH=stage.FOLDER, CONDA_PREFIX=tmp_path)
    assert installs.observe([*USERS[user], "nvvm"], environment)[1].samefile(file)


@pytest.mark.parametrize("user", ["c", "rust"])
def test_a_program_in_a_conda_environment_needs_no_activating(user, tmp_path):
    for inside in ("conda-meta", "Library/bin", "Library/nvvm/bin"):
        (tmp_path / inside).mkdir(parents=True)
    file = shutil.copy(real_nvvm(), tmp_path / "Library/nvvm/bin")
    program, *arguments = USERS[user]
    command = [shutil.copy(program, tmp_path / "Library/bin"), *arguments, "nvvm"]
    assert installs.observe(command, stage.environment())[1].samefile(file)


@pytest.mark.parametrize("user", USERS)
def test_a_loaded_copy_with_a_hashed_name_is_taken(user, tmp_path):
    file = shutil.copy(real_nvvm(), tmp_path / f"{real_nvvm().stem}-{'1a2b3c4d' * 4}.dll")
    environment = stage.environment(PYTHONPATH=f"{stage.FOLDER};{stage.NEWEST['nvvm']}")
    release, path, _ = installs.observe([*USERS[user], "nvvm", file], environment)
    assert path.samefile(file) and release == RELEASES["nvvm"]
