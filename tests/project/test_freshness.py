"""A test that uses generated/ fails when its files are not what the generator would write now."""

import shutil
import subprocess
import sys

import pytest
from support import ROOT, inputs, run

CONFIG = "out: generated\nbackends: [ctypes]\nlibraries:\n  nvvm: {versions: '13.0'}\n"
TEST = "import packages\n\ndef test_import():\n    assert packages.raw('nvvm').library\n"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of this repository with one small library, whose one test has passed once."""
    inputs("nvvm", "13.0")
    for name in ("generator", "runtime", "specs", "templates", "tests/helpers"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "bindgen.yaml").write_text(CONFIG)
    (tmp_path / "tests/test_one.py").write_text(TEST)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "generator"))
    run(sys.executable, "-m", "gpu_bindgen", "generate", cwd=tmp_path)
    assert "1 passed" in pytest_report(tmp_path)
    return tmp_path


def pytest_report(checkout):
    command = [sys.executable, "-m", "pytest", "-q", "tests/test_one.py"]
    return subprocess.run(command, cwd=checkout, capture_output=True, text=True).stdout


@pytest.mark.parametrize("pattern", ["generated/ctypes/c_nvvm.py", "runtime/**/*.py", "templates/python/*.py.j2"])
def test_an_edit_of_the_output_or_of_its_source_fails_the_test(pattern, checkout):
    for file in checkout.glob(pattern):
        file.write_text(file.read_text() + "EDITED = True\n")
    report = pytest_report(checkout)
    assert "1 failed" in report and "generated/ is stale" in report and "`bindgen generate --lib nvvm`" in report


def test_the_record_of_a_pass_serves_a_machine_that_has_no_headers(checkout, tmp_path_factory, monkeypatch):
    moved = shutil.copytree(checkout, tmp_path_factory.mktemp("elsewhere") / "checkout")
    monkeypatch.setenv("BINDGEN_CACHE_DIR", str(moved / "bindgen.yaml"))  # a file, so no header can be stored there
    assert "1 passed" in pytest_report(moved)
    shutil.rmtree(moved / "build/checked")
    assert "could not be checked" in pytest_report(moved)
