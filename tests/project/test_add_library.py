"""docs/add-a-library.md, followed to the letter: its files, its commands, and its program on the real CUPTI."""

import re
import sys

import pytest
from support import ROOT, bindgen, run

from gpu_bindgen.ir.releases import Release
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.specs import lock
from gpu_bindgen.specs import project as config

GUIDE = (ROOT / "docs" / "add-a-library.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cupti")
    for text in blocks("yaml"):
        path = folder / text.splitlines()[0].removeprefix("# ")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    for line in blocks("sh")[0].splitlines():
        bindgen(*line.split()[1:], cwd=folder)
    return folder


def test_the_projects_lock_holds_only_what_ours_lacks(project):
    pins = lock.load([project / "releases.lock.yaml"])["cuda"]
    assert {str(release): list(each) for release, each in pins.items()} == {
        "13.0": ["nvidia-cuda-cupti"],
        "13.1": ["nvidia-cuda-cupti"],
    }
    assert "cuptiGetTimestamp timestamp\n" in (project / "specs/cupti/known.txt").read_text()


def test_it_gets_every_output_and_command(project):
    for name in ("ctypes/cupti.py", "cython/cupti.pyx", "rust/cupti/Cargo.toml", "c/cupti_symbols.h"):
        assert (project / "generated" / name).is_file()
    assert "cudaMalloc" not in (project / "generated/c/cupti_symbols.h").read_text()
    assert "cached    13.0-13.1" in bindgen("list", "--lib", "cupti", cwd=project).out
    assert "CUPTI_API_VERSION" in bindgen("diff", "--lib", "cupti", "13.0", "13.1", cwd=project).out
    assert "overrides.yaml:7" in bindgen("show", "--lib", "cupti", "cuptiGetVersion", cwd=project).out


def test_the_program_runs_on_the_real_library(project, tmp_path):
    pin = Catalog(config.load(project / "bindgen.yaml")).lock["cuda"][Release(13, 0)]["nvidia-cuda-cupti"]
    pip = (sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", tmp_path)
    run(*pip, f"{pin.package}=={pin.version}")
    version, number, timestamp = run(
        sys.executable, "-c", blocks("python")[0], cwd=project, env={"PYTHONPATH": str(tmp_path)}
    ).split()
    assert version == "13.0"
    assert int(number) // 100 == 1300 and int(timestamp) > 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("headers: {include: [a.h]}\npackages: [a]", "library.yaml:2: `packages` needs `toolkit`"),
        ("headers: {include: [a.h]}\nmetapackage: a", "library.yaml:2: `metapackage` needs `packages`"),
        ("headers:\n  includes: [a.h]", "library.yaml:2: unknown key 'includes'"),
        ("title: A", "library.yaml:1: the key 'headers' is missing"),
    ],
)
def test_a_bad_spec(tmp_path, text, message):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "library.yaml").write_text(text)
    (tmp_path / "bindgen.yaml").write_text("specs: [own]")
    assert message in bindgen("generate", "--lib", "own", cwd=tmp_path, status=2).err
