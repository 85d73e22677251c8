"""Each page of the manual does what it shows, and each of its code blocks is run or marked as a fragment."""

import functools
import os
import re
import shutil
import sys
import sysconfig
import venv
from pathlib import Path

import faking
import freshness
import manual
import pytest
from support import DATA, ROOT

RUNNABLE = [page for page in manual.PAGES if any(block.kind != "fragment" for block in manual.blocks(page))]
SOURCE = ("generator", "runtime", "specs", "templates", "pyproject.toml", "README.md", "LICENSE")
OUR_PACKAGES = sysconfig.get_path("purelib")
# pip finds hatchling and the dependencies in place; test_packaging.py installs into an empty environment.
QUICK_PIP = {"PIP_NO_BUILD_ISOLATION": "0", "PIP_COMPILE": "0"}  # "0" turns each off

# What a page takes for granted: parts of a checkout around it, and libraries that need a GPU.
CHECKOUT = {
    "README.md": (*SOURCE, "bindgen.yaml", "generated/ctypes"),
    "docs/contracts.md": ("examples/zoo",),
    "docs/tutorial.md": SOURCE,
}
FAKES = {
    "README.md": ("cudart",),
    "docs/c.md": ("cudart",),
    "docs/compat.md": ("nvml",),
    "docs/cython.md": ("nvml",),
    "docs/python.md": ("cudart", "nvml"),
    "docs/rust.md": ("nvml",),
    "docs/vendoring.md": ("nvml",),
}
INSTALLED = ("docs/compat.md", "docs/python.md")  # these start with the package `gpu` installed


@pytest.fixture(scope="module")
def fake(tmp_path_factory):
    answers = DATA / "manual" / "answers.yaml"
    return functools.cache(lambda library: faking.fake(tmp_path_factory.mktemp(library), library, "13.0", answers))


def virtual_environment(folder):
    """Make an environment that sees this one's packages, so that what a page installs stays in `folder`."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    (packages / "tests.pth").write_text(f"import site; site.addsitedir({OUR_PACKAGES!r})\n")
    (folder / "bin/pip").write_text(f'#!/bin/sh\nexec "{folder}/bin/python" -m pip "$@"\n')
    (folder / "bin/pip").chmod(0o755)
    return packages


@pytest.mark.parametrize("page", RUNNABLE)
def test_the_page_does_what_it_shows(page, tmp_path, fake):
    folder = tmp_path / "reader"
    folder.mkdir()
    for name in CHECKOUT.get(page, ()):
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    packages = virtual_environment(tmp_path / "venv")
    if page in INSTALLED:
        (packages / "gpu").symlink_to(freshness.generated(*FAKES[page]) / "ctypes")
    path = os.pathsep.join([str(tmp_path / "venv/bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
    libraries = {f"BINDGEN_{library.upper()}_LIBRARY": fake(library) for library in FAKES.get(page, ())}
    environment = {**os.environ, **libraries, **QUICK_PIP, "PATH": path}
    if page == "docs/tutorial.md":  # it makes an environment of its own
        environment["PYTHONPATH"] = OUR_PACKAGES
    manual.follow(page, folder, environment)


@pytest.mark.parametrize("page", manual.PAGES)
def test_each_block_is_run_or_marked(page):
    assert manual.unaccounted(page) == []


def test_a_fragment_of_a_file_is_in_that_file():
    quotes = [block for page in manual.PAGES for block in manual.blocks(page) if (block.fragment or "")[:3] == "of "]
    assert quotes
    for block in quotes:
        source = (ROOT / block.fragment.removeprefix("of ")).read_text(encoding="utf-8")
        assert " ".join(block.text.split()) in " ".join(source.split()), block.where


def test_the_readme_lists_every_page():
    linked = set(re.findall(r"\]\(([\w/-]+\.md)\)", (ROOT / "README.md").read_text(encoding="utf-8")))
    assert linked == set(manual.PAGES) - {"README.md"}


def test_the_source_names_only_pages_that_exist():
    folders = ("generator", "runtime", "specs", "templates", "examples", "platforms", "tests/helpers")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.*") if file.is_file()]
    texts = [file.read_text(errors="replace") for file in files if file.suffix in (".py", ".yaml", ".j2", ".md")]
    named = {page for text in texts for page in re.findall(r"\bdocs/[\w-]+\.md", text)}
    assert named and named <= set(manual.PAGES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("```sh\nfalse\ntrue\n```\n", "exit status 1"),
        ("```console\n$ echo one\ntwo\n```\n", "other output"),
        ("```python\nassert False\n```\n", "AssertionError"),
        ("```pycon\n>>> 1 + 1\n3\n```\n", "failed=1"),
    ],
)
def test_a_wrong_block_fails(tmp_path, text, message):
    (tmp_path / "page.md").write_text(f"```sh\ntrue\n```\n\n{text}")
    (tmp_path / "reader").mkdir()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with pytest.raises(AssertionError, match=f"(?s)(?=.*page.md:5).*{message}"):
        manual.follow(tmp_path / "page.md", tmp_path / "reader", {**os.environ, "PATH": path})


def test_an_unmarked_block_and_an_unused_file_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```c\nint a;\n```\n<!-- fragment: why -->\n```c\nint b;\n```\n```c\n// a.c\n```\n")
    assert manual.unaccounted(page) == [f"{page}:1", f"{page}:8"]
