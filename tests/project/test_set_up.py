"""The scripts in .ci/ with which make sets a machine up. Small scripts stand in for apt-get, sudo and micromamba."""

import re
import subprocess
import sys
from importlib.metadata import requires

import pytest
from support import ROOT, run, tool

BASICS = ("bash", "cut", "env", "ln", "realpath", "uname", "cc", "as", "git", "make", "c++", "openssl")
MINGW = ("x86_64-w64-mingw32-gcc", "x86_64-w64-mingw32-g++")


class Machine:
    """A PATH that has all that `make test` takes from Debian, but for clang."""

    def __init__(self, folder):
        self.folder = folder
        self.log = folder / "log"
        for name in (*BASICS, *MINGW):
            self.add(name, f'exec {tool(name)} "$@"')
        self.add("id", "echo 0")

    def add(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def add_apt(self):
        installs = f'case "$*" in *install*) ln -s {tool("clang")} {self.folder}/clang;; esac'
        self.add("apt-get", f'echo "apt-get $*" >> {self.log}\n{installs}')

    def run(self, script, *arguments):
        command = [tool("bash"), ROOT / ".ci" / script, *arguments]
        environment = {"PATH": str(self.folder), "PYTHON": sys.executable}
        return subprocess.run(command, env=environment, cwd=self.folder, capture_output=True, text=True)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_only_what_the_target_lacks_is_installed_and_only_once(machine):
    machine.add_apt()
    assert [machine.run("tools", "test").returncode for _ in range(2)] == [0, 0]
    update, install = machine.log.read_text().splitlines()
    assert update.endswith(" update") and install.endswith(" install -y --no-install-recommends clang")


def test_a_user_who_is_not_root_installs_through_sudo(machine):
    machine.add_apt()
    machine.add("id", "echo 1000")
    machine.add("sudo", f'echo sudo >> {machine.log}; exec "$@"')
    assert machine.run("tools", "test").returncode == 0
    assert [line.split()[0] for line in machine.log.read_text().splitlines()] == ["sudo", "apt-get"] * 2


@pytest.mark.parametrize(
    ("programs", "reason"),
    [
        ({}, "this machine has no apt-get"),
        ({"apt-get": "exit 0", "id": "echo 1000"}, "apt-get needs root or sudo"),
        ({"apt-get": "exit 100"}, "apt-get failed"),
        ({"apt-get": "exit 0"}, "Debian's packages did not provide them"),
    ],
)
def test_what_cannot_be_installed_is_named_with_the_reason(programs, reason, machine):
    for name, script in programs.items():
        machine.add(name, script)
    done = machine.run("tools", "test")
    assert done.returncode == 1 and f"make test needs these, and {reason}." in done.stderr
    assert re.findall(r"\(Debian: (.*)\)", done.stderr) == ["clang"]


def test_the_other_platforms_have_their_own_list(machine):
    named = re.findall(r"\(Debian: (.*)\)", machine.run("tools", "platforms").stderr)
    assert {"wine64", "qemu-user"} <= set(named) and "clang" not in named


@pytest.mark.parametrize(
    ("rust", "wanted"), [("1.75.0", ["python3.14t", "cargo"]), ("1.81.0", ["python3.14t"])], ids=["old", "new"]
)
def test_conda_forge_gives_what_is_missing_or_too_old(rust, wanted, machine, tmp_path):
    (tmp_path / "venv/bin").mkdir(parents=True)
    for name, script in {"actionlint": "", "cargo": "", "rustc": f"echo rustc {rust}", "micromamba": ""}.items():
        machine.add(name, script)
    done = machine.run("conda", "venv", "test")
    assert done.returncode == 0 and re.findall("Installing from conda-forge: (.*)", done.stdout) == wanted
    assert all((tmp_path / "venv/bin" / name).is_symlink() for name in wanted)


@pytest.mark.parametrize(("mdbook", "wanted"), [("0.4.52", ["mdbook", "lychee"]), ("0.5.2", ["lychee"])])
def test_the_site_gets_the_series_of_mdbook_that_its_settings_are_for(mdbook, wanted, machine, tmp_path):
    (tmp_path / "venv/bin").mkdir(parents=True)
    for name, script in {"mdbook": f"echo mdbook v{mdbook}", "micromamba": ""}.items():
        machine.add(name, script)
    assert re.findall("Installing from conda-forge: (.*)", machine.run("conda", "venv", "docs").stdout) == wanted


def test_a_failure_of_micromamba_names_the_program(machine, tmp_path):
    (tmp_path / "venv/bin").mkdir(parents=True)
    machine.add("micromamba", "exit 1")
    done = machine.run("conda", "venv", "test")
    assert done.returncode == 1 and "The tests need actionlint" in done.stderr


@pytest.mark.parametrize(("folder", "is_replaced"), [(".venv", True), ("mine", False)])
def test_an_environment_of_another_python_is_never_used(folder, is_replaced, machine, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / folder)
    (tmp_path / folder / "bin/pip").touch()
    assert machine.run("venv", sys.executable, folder).returncode == 0
    machine.add("other", f'echo "$*" >> {machine.log}; echo Python 4.0')
    done = machine.run("venv", "other", folder)
    assert (done.returncode == 0, "--clear" in machine.log.read_text()) == (is_replaced, is_replaced)


def test_each_dependency_has_the_floor_that_the_oldest_python_is_tested_with():
    needed = [each for each in requires("gpu-bindgen") if "extra ==" not in each]
    assert needed and [each for each in needed if not re.fullmatch(r"[\w-]+>=[\d.]+(;.*)?", each)] == []
