"""The files that release 5c42283 stored open whole. tests/data/released/README.md says what each is."""

import shutil

import faking
import pytest
from loopback import tree, write
from support import DATA, bindgen, import_copy

from gpu_bindgen.specs import lock, revisions

STORED = DATA / "released" / "5c42283"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The project after `generate` has run over the files that the release left there, and what it printed."""
    project = shutil.copytree(STORED, tmp_path_factory.mktemp("stored") / "project")
    for listing in project.glob("generated/*/.bindgen/*.txt"):
        names = listing.read_text().splitlines()[1:]
        write(listing.parents[1], dict.fromkeys(names, "as the release wrote it"))
    return project, bindgen("generate", cwd=project)


@pytest.fixture
def project(upgraded):
    return upgraded[0]


def kite_on_a_fake(project, source):
    kite = import_copy(project / "generated/ctypes", "kite")
    kite.library.use(faking.compiled(source, "2.0"), "2.0")
    return kite


def test_the_config_is_followed(upgraded):
    project, outcome = upgraded
    folders = ", ".join(f"generated/{name}" for name in ("ctypes", "cython", "rust", "c", "c-loader", "fake", "trace"))
    assert outcome.out.startswith(f"nvrtc 12.9-13.0: {folders}\nkite 1.0-2.0: {folders}")
    assert 'version = "1.2.3"' in (project / "generated/rust/kite/Cargo.toml").read_text()


def test_what_schema_3_refuses_is_a_warning_with_its_line(upgraded):
    warnings = [line for line in upgraded[1].err.splitlines() if "warning:" in line]
    assert len(warnings) == 2
    assert "library.yaml:4: `named_from`" in warnings[0]
    assert "library.yaml:10: no header declares the probe kiteVersion" in warnings[1]


def test_the_files_that_the_lists_own_are_replaced_or_removed(project, tmp_path):
    fresh = shutil.copytree(STORED, tmp_path / "fresh", ignore=shutil.ignore_patterns("generated"))
    bindgen("generate", cwd=fresh)
    assert tree(project / "generated") == tree(fresh / "generated")


def test_the_spec_and_the_overrides_give_their_functions(project):
    kite, nvrtc = import_copy(project / "generated/ctypes", "kite", "nvrtc")
    assert {"get_height", "get_picture", "get_picture_bytes", "come_down"} <= set(kite.__all__)
    assert "get_height_v2" not in kite.__all__
    assert "2.0" in kite.get_picture.__doc__ and "1.0" not in kite.get_picture.__doc__
    assert {"create_program", "get_ptx", "NVRTCError"} <= set(nvrtc.__all__)


@pytest.mark.parametrize("answers", ["answers.yaml", "run.jsonl"])
def test_a_fake_gives_the_stored_answers(project, answers, tmp_path):
    flags = ("--lib=kite", "--backend=fake", f"--option=fake.answers={answers}", f"--out={tmp_path}")
    bindgen("generate", *flags, cwd=project)
    kite = kite_on_a_fake(project, tmp_path / "fake/kite_fake.c")
    assert [kite.get_height(1) for _ in range(3)] == [30, 45, 45]
    assert (kite.get_shape(1).span, kite.get_shape(1).tail, kite.come_down(1)) == (2, 5, False)


def test_the_lock_is_written_back_as_it_was():
    file = STORED / "releases.lock.yaml"
    assert lock.dump(lock.load([file])) == file.read_text()


@pytest.mark.parametrize("folder", ["nvml", "specs/nvrtc"])
def test_a_revision_lock_is_written_back_as_it_was(folder):
    written = revisions.dump_record(revisions.load_record(STORED / folder))
    assert written == (STORED / folder / "revisions.lock.yaml").read_text()
