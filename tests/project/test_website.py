"""`make docs`, on a small repository of its own."""

import html
import re
import subprocess
import sys

import kite
import pytest
from loopback import write
from support import ROOT, run, tool

README = """# Home

| Part | Page |
|---|---|
| **Guides** | [The guide](docs/guide.md) |
"""
GUIDE = """# Guide

## `--flag`, and more

[Up](../README.md#home), [here](#--flag-and-more), [a file](../kite/library.yaml) and [a folder](../old).
"""


@pytest.fixture
def repository(tmp_path):
    write(kite.project(tmp_path), {"README.md": README, "docs/guide.md": GUIDE, ".gitignore": "build\nignored\n"})
    write(tmp_path, {"ignored": "It is here, and not on GitHub."})
    run(tool("git"), "init", "-q", cwd=tmp_path)
    return tmp_path


def build(repository, *flags):
    program = f"import runpy, sys; sys.path.append({str(ROOT)!r}); runpy.run_module('website', run_name='__main__')"
    return subprocess.run([sys.executable, "-c", program, *flags], cwd=repository, capture_output=True, text=True)


def test_the_site_has_the_manual_the_linked_files_and_the_reference_as_text(repository):
    with (repository / "bindgen.yaml").open("a") as config:
        config.write("docs: true\n")
    done = build(repository)
    assert done.returncode == 0, done.stderr
    site = repository / "build/site"
    navigation = re.findall(r'<a href="(.*?)"', (site / "toc.html").read_text())
    assert navigation[:3] == ["README.html", "docs/guide.html", "reference/kite/README.html"]
    assert {"kite/library.yaml/index.html", "old/index.html", "old/kite.h/index.html"} <= set(navigation)
    assert len(list(site.glob("pagefind/fragment/*"))) == 2 + len(list(site.glob("reference/kite/*.html")))

    page = (site / "reference/kite/functions-1.html").read_text()
    assert all(f"{mark} {kite.HOSTILE}" in html.unescape(page) for mark in ("VENDOR_TEXT", "PATCHED"))
    for file in (*site.rglob("*.html"), *site.glob("toc*.js")):
        text = file.read_text()
        assert "<script>alert" not in text, file
        assert not re.search(r'(src|href)="(https?:)?//', text), file


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"docs/guide.md": GUIDE + "[a](gone.md)"}, "gone.md"),
        ({"docs/guide.md": GUIDE + "[a](../README.md#gone)"}, "#gone"),
        ({"docs/guide.md": GUIDE + "[a](../kite/gone.yaml)"}, "gone.yaml"),
        ({"docs/guide.md": GUIDE + "[a](../ignored)"}, "ignored, which is not in the repository"),
        ({"docs/forgotten.md": "# Forgotten"}, "lacks docs/forgotten.md"),
        ({"docs/guide.md": GUIDE + "[a](../old/notes.md)", "old/notes.md": "# Notes\n[a](#gone)"}, "notes.html#gone"),
    ],
    ids=["page", "anchor", "file", "ignored file", "unlisted page", "anchor in the site"],
)
def test_a_broken_link_fails_the_build(repository, files, named):
    write(repository, files)
    done = build(repository, "--manual-only")
    assert done.returncode == 1 and named in done.stderr
