"""`--docs` in the Python outputs. Header text stays text, whatever it holds."""

import inspect
import pydoc

import packages
import support


def test_comments_reach_docstrings_unharmed(tmp_path):
    header = support.DATA / "cases" / "doc-comment-text.h"
    backends = ("--backend", "ctypes", "--backend", "cython")
    support.bindgen("generate", "--header", header, "--lib", "owl", "--docs", *backends, "--out", ".", cwd=tmp_path)
    (tmp_path / "cython").rename(tmp_path / "compiled")
    packages.cythonize("compiled/owl.pyx", cwd=tmp_path)
    plain, raw = support.import_copy(tmp_path / "ctypes", "owl", "c_owl")
    raw.library.use(support.shared_library(tmp_path / "libowl.so", "int owl_read(void *perch) { return 0; }"))
    compiled = support.import_copy(tmp_path / "compiled", "owl")
    for module in (plain, raw, compiled):
        text = module.owl_read.__doc__
        assert 'Reads """every""" file in C:\\Users\\new\\x and \\N{this}' in text and 'ends with a quote"' in text
    assert list(inspect.signature(compiled.owl_read).parameters) == ["perch"]


def test_a_docstring_has_the_releases_and_the_c_prototype(load):
    assert inspect.getdoc(load("cuda").mem_alloc).split("\n") == [
        f"cuMemAlloc_v2: CUDA {'-'.join(support.committed('cuda'))}",
        "",
        "CUresult cuMemAlloc_v2(CUdeviceptr *dptr, size_t bytesize)",
    ]


def test_help_needs_no_library(load, monkeypatch):
    monkeypatch.setenv("BINDGEN_CUDART_LIBRARY", "/no/such/file")
    cudart = load("cudart")
    assert "cudaError_t cudaFree(void *devPtr)" in pydoc.render_doc(cudart)
    assert "DeviceProp" in dir(cudart)
    assert "library" in pydoc.render_doc(packages.raw("cudart"))
