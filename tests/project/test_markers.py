"""A new test joins `make quick`, or stays out of it, by its folder and by what it uses."""

import shutil
import sys

from support import ROOT, run

TESTS = """
import crates, packages, pytest, support

def helper():
    return support.real_library("toy", "1.0")

@pytest.fixture
def compiled():
    packages.cythonize("toy.pyx", cwd=".")

def test_plain(): support.bindgen("list")
def test_by_a_helper(): helper()
def test_by_a_fixture(compiled): pass
def test_by_a_module(): crates.rustc()
def test_by_a_string(): support.bindgen("generate", *("--lib", "toy-library"))
def test_by_a_parameter(load): load("toy")

@pytest.mark.slow
def test_by_hand(): pass
"""


def test_only_cheap_tests_in_the_quick_folders_are_quick(tmp_path):
    shutil.copytree(ROOT / "tests/helpers", tmp_path / "tests/helpers")
    shutil.copy(ROOT / "tests/conftest.py", tmp_path / "tests")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    files = {"tests/unit/test_a.py": TESTS, "tests/outputs/test_b.py": TESTS, "specs/toy-library/library.yaml": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    listed = run(sys.executable, "-m", "pytest", "--collect-only", "-q", "-m", "quick", cwd=tmp_path)
    assert [line for line in listed.splitlines() if "::" in line] == [
        "tests/unit/test_a.py::test_plain",
        "tests/unit/test_a.py::test_by_a_parameter[ctypes]",
    ]
