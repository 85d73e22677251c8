"""What `help()` shows in the Python outputs. With `--docs`, header text stays text, whatever it holds."""

import ast
import builtins
import inspect
import pydoc
import re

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


def test_a_docstring_has_the_types_the_releases_and_the_c_prototype(load):
    assert inspect.getdoc(load("cuda").mem_alloc).split("\n") == [
        "mem_alloc(bytesize: int) -> int",
        "",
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


def test_help_shows_what_a_function_takes_and_gives(load):
    cudart = load("cudart")

    def shown(function):
        return " ".join(pydoc.plain(pydoc.render_doc(function)).split())

    assert "get_device_properties(device: int) -> DeviceProp" in shown(cudart.get_device_properties)
    assert "mem_get_info() -> tuple[int, int] Returns (free, total)." in shown(cudart.mem_get_info)
    assert "dst: Buffer | DeviceArray | int" in shown(cudart.memcpy) and "kind: MemcpyKind" in shown(cudart.memcpy)
    assert "event_record(event: Event, stream: Stream | HasStream) -> None" in shown(cudart.event_record)


def test_each_functions_help_starts_with_its_own_parameters_in_words_that_a_reader_can_look_up(load):
    cudart = load("cudart")
    explained = {"Buffer", "DeviceArray", "HasStream", "Numbers"}
    assert explained <= set(re.findall(r"\w+", cudart.__doc__))
    known = {*explained, *dir(builtins), *dir(cudart), "Any", "Callable", "Iterable", "Packed", "PathLike", "Sequence"}
    functions = {name: value for name, value in vars(cudart).items() if name[0] != "_" and inspect.isroutine(value)}
    assert len(functions) > 400
    for name, function in functions.items():
        heading = re.split(r"\nReturns \(|\n\n", inspect.getdoc(function))[0]
        (declared,) = ast.parse(f"def {heading}: ...").body
        assert declared.name == name
        assert [each.arg for each in declared.args.args] == list(inspect.signature(function).parameters)
        assert declared.returns and all(each.annotation for each in declared.args.args)
        words = {node.id for node in ast.walk(declared) if isinstance(node, ast.Name)}
        assert {word for word in words - known if not word.endswith("_st")} == set(), name  # the driver's handles
