"""The examples and stored files of release 580715b work unchanged. tests/data/released/README.md says what each is."""

import inspect
import shutil
import sys

import freshness
import pytest
from loopback import tree, write
from support import DATA, bindgen, import_copy, real_library, run, tool

from gpu_bindgen.specs import lock

EXPECTED = DATA / "released" / "expected"
LICENCE_LINES = {
    "c/nvrtc_symbols.h": b"/* Copyright Example Corp. */\n",
    "ctypes/nvrtc.py": b"# Copyright Example Corp.\n",
    "cython/cynvrtc.pxd": b"# Copyright Example Corp.\n",
    "rust/nvrtc/src/lib.rs": b"// Copyright Example Corp.\n",
}


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(DATA / "released", tmp_path / "released")


def python_interface(package, library):
    """A line for each public class of a Pythonic module, and for each function with its positional parameters."""
    module = import_copy(package, library)
    lines = []
    for name in sorted(module.__all__):
        value = getattr(module, name)
        if inspect.isclass(value):
            lines.append(f"class {library}.{name}")
        elif inspect.isfunction(value):
            parameters = inspect.signature(value).parameters.values()
            positional = [parameter.name for parameter in parameters if parameter.kind != parameter.KEYWORD_ONLY]
            lines.append(f"def {library}.{name}({', '.join(positional)})")
    return lines


def test_the_config_and_its_lock(released):
    listing = bindgen("list", cwd=released).out
    assert "derived   11.0-11.6 from 11.7" in listing
    out = bindgen("generate", "--lib", "nvrtc", cwd=released).out
    assert out.startswith("nvrtc 11.7-13.2: generated/ctypes, generated/cython, generated/rust, generated/c\n")


def test_the_lock_is_written_back_as_it_was(released):
    file = released / "specs/releases.lock.yaml"
    assert lock.dump(lock.load([file])) == file.read_text()


@pytest.mark.parametrize("library", ["cublas", "cudart", "nvml", "nvrtc"])
def test_a_users_copy_of_a_spec_gives_the_same_python_interface(released, library):
    project = released / "own-specs"
    bindgen("generate", "--lib", library, cwd=project)
    promised = (EXPECTED / f"{library}-interface.txt").read_text().splitlines()
    assert promised
    assert set(promised) - set(python_interface(project / "generated/ctypes", library)) == set()


def test_a_users_copy_of_a_spec_loads_and_calls_the_real_library(released):
    project = released / "own-specs"
    bindgen("generate", "--lib", "nvrtc", cwd=project)
    nvrtc = import_copy(project / "generated/ctypes", "nvrtc")
    nvrtc.library.use(real_library("nvrtc", "13.0"))
    program = nvrtc.create_program('extern "C" __global__ void add() {}', "add.cu", [], [])
    nvrtc.compile_program(program, [])
    assert nvrtc.version() == (13, 0)
    assert nvrtc.get_ptx_size(program) > 0


def test_every_documented_name_of_a_template(released):
    project = released / "every-name"
    bindgen("generate", cwd=project)
    assert (project / "generated/report/zoo.txt").read_text() == (EXPECTED / "zoo.txt").read_text()
    assert (project / "generated/report/notice.txt").read_text() == "Copied as it is: {{ api }}\n"
    assert "ZOO_TWICE" in (project / "generated/report/zoo.left-out.txt").read_text()


def test_templates_that_wrap_built_in_ones(released):
    project = released / "licence"
    bindgen("generate", cwd=project)
    bindgen("generate", "--lib", "nvrtc", "--versions", "13.0", "--out", "plain", cwd=released / "lists")
    wrapped = tree(project / "generated")
    plain = tree(released / "lists/plain")
    for name, line in LICENCE_LINES.items():
        assert wrapped[name] == line + plain[name]
    for name in wrapped.keys() - LICENCE_LINES.keys() - {".bindgen/outputs"}:  # a wrapped template can serve others too
        assert wrapped[name].replace(LICENCE_LINES["ctypes/nvrtc.py"], b"") == plain[name], name


def test_the_files_that_old_lists_own_are_replaced_or_removed(released, tmp_path):
    project = released / "lists"
    for listing in project.glob("generated/*/.bindgen/*.txt"):
        names = listing.read_text().splitlines()[1:]
        write(listing.parents[1], dict.fromkeys(names, "as the release wrote it"))
    assert (project / "generated/rust/dropped/Cargo.toml").is_file()
    bindgen("generate", cwd=project)

    fresh = tmp_path / "fresh"
    write(fresh, {"bindgen.yaml": (project / "bindgen.yaml").read_text()})
    bindgen("generate", cwd=fresh)
    assert tree(project / "generated") == tree(fresh / "generated")


def test_the_template_example(released):
    example = released / "examples/templates"
    bindgen("generate", cwd=example)
    assert (example / "generated/cpp/cublas.hpp").read_text() == (EXPECTED / "cublas.hpp").read_text()
    run(tool("c++"), "-std=c++17", "-fsyntax-only", "main.cpp", cwd=example)


def test_the_vendoring_example(released):
    example = released / "examples/vendoring"
    bindgen("generate", cwd=example)
    sources = ("src/blasinfo/_cublas/cycublas.pyx", "src/blasinfo/_cublas/cublas.pyx")  # as its pyproject.toml has them
    run(sys.executable, "-m", "cython", *sources, cwd=example)
    run(
        sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "blasinfo/__main__.py", cwd=example / "src"
    )


def test_the_c_example_runs(released):
    bindgen(
        "generate", "--lib", "hip", "--include", "5.2=/usr", "--backend", "c", "--out", "build", cwd=released.parent
    )
    flags = ("-Wall", "-Werror", "-D__HIP_PLATFORM_AMD__", f"-I{released.parent}/build/c", "-ldl")
    run(tool("cc"), "examples/c/hip_info.c", *flags, "-o", "hip_info", cwd=released)
    assert "hipGetDeviceCount: hip" in run(released / "hip_info")


# The other examples need a GPU to run, so each language's checker judges them against the committed output.


def test_the_python_examples_type_check(released):
    folder = released / "examples/python"
    programs = sorted(folder.glob("*.py"))
    shutil.copytree(freshness.generated() / "ctypes", folder / "gpu")
    assert "in 4 source files" in run(sys.executable, "-m", "mypy", "--strict", *programs, cwd=folder)


def test_the_cython_example_translates(released):
    folder = released / "examples/cython"
    shutil.copytree(freshness.generated("cublas", "cudart") / "cython", folder / "gpu")
    run(sys.executable, "-m", "cython", "sgemm.pyx", cwd=folder)
    assert "cublasSgemm" in (folder / "sgemm.c").read_text()


def test_the_rust_examples_compile(released):
    for library in ("cublas", "cuda"):
        shutil.copytree(freshness.generated(library) / "rust" / library, released / "generated/rust" / library)
    run(tool("cargo"), "check", "--offline", "--target-dir", released / "target", cwd=released / "examples/rust")
