"""Forks, reloads, threads, pickles and freezers. Each program runs in a process of its own, on both layers."""

import os
import shutil
import sys

import packages
import pytest
import support

PROGRAMS = support.DATA / "processes"


@pytest.fixture(scope="module", params=packages.BACKENDS)
def application(request, pen_folder, tmp_path_factory):
    """A folder with the programs, and the bindings of `pen` as the package `gpu`."""
    folder = shutil.copytree(PROGRAMS, tmp_path_factory.mktemp("application"), dirs_exist_ok=True)
    shutil.copytree(pen_folder / "generated" / request.param, folder / "gpu")
    shutil.copy(pen_folder / "libpen.so", folder)
    if request.param == "cython":
        packages.cythonize("gpu/pen.pyx", "gpu/cypen.pyx", cwd=folder)
    return folder


def run(application, *command, library="libpen.so"):
    environment = {**os.environ, "BINDGEN_PEN_LIBRARY": str(application / library)}
    return support.run(*command, cwd=application, env=environment, timeout=300).strip()


def python(application, code, **options):
    """Run code in which `C_MODULE` stands for the layer's module of C names, which it can also use as `c_pen`."""
    c_module = "c_pen" if (application / "gpu/c_pen.py").exists() else "_tables.c_pen"
    program = f"import gpu.{c_module} as c_pen\n{code.replace('C_MODULE', c_module)}"
    return run(application, sys.executable, "-c", program, **options)


def test_a_child_that_is_forked_during_a_first_use_can_use_everything(application):
    assert run(application, sys.executable, "forks.py") == "worked"


def test_first_uses_race_with_each_other_and_with_readers(application):
    assert run(application, sys.executable, "races.py").startswith("worked")


def test_free_threaded_python_keeps_its_gil_off(application):
    free_threaded = os.path.realpath(support.tool("python3.14t"))  # through a link, it would adopt our environment
    ask = "import sysconfig; print(sysconfig.get_path('include'), sysconfig.get_config_var('EXT_SUFFIX'))"
    include, suffix = support.run(free_threaded, "-c", ask).split()
    sources = sorted(application.glob("gpu/*.c"))
    assert len(sources) == (0 if (application / "gpu/c_pen.py").exists() else 2)
    for source in sources:
        support.shared_library(source.with_suffix(suffix), source.read_text(), f"-I{include}")
        run(application, free_threaded, "-W", "error", "-c", f"import gpu.{source.stem}")
    assert run(application, free_threaded, "races.py") == "worked without the GIL"
    assert run(application, free_threaded, "forks.py") == "worked"


def test_a_reload_keeps_the_library_the_classes_and_the_error(application):
    code = """if True:
        import importlib, uses
        from gpu import pen
        pen.library.use(path="./libpen.so")
        uses.use_everything()
        before = pen.library, pen.Point, pen.Error, c_pen.library, c_pen.penPoint
        importlib.reload(c_pen), importlib.reload(pen)
        uses.use_everything()
        assert before == (pen.library, pen.Point, pen.Error, c_pen.library, c_pen.penPoint)
        print(c_pen.penFail())
    """
    assert python(application, code, library="missing.so") == "2"


STAR = """if True:
    import uses
    from gpu import pen
    def star():
        names = {}
        exec("from gpu.STARRED import *", names)
        return sorted(names.keys() - {"__builtins__"})
    before = star()
    USE
    assert star() == before
    print(*before)
"""


def test_import_star_gives_the_same_names_before_and_after_use(application):
    code = STAR.replace("USE", "uses.use_everything(), c_pen.penPoint, c_pen.PEN_BLUE, c_pen.penFail")
    pythonic = set(python(application, code.replace("STARRED", "pen")).split())
    assert {"draw", "library", "pack", "Error", "LibraryError"} <= pythonic and "Point" not in pythonic
    c_names = set(python(application, code.replace("STARRED", "C_MODULE")).split())
    assert {"library", "penDraw", "penPath", "PEN_RED"} <= c_names


def test_import_star_needs_no_library(application):
    code = STAR.replace("USE", "c_pen.penPoint")
    assert "draw" in python(application, code.replace("STARRED", "pen"), library="missing.so").split()
    c_names = python(application, code.replace("STARRED", "C_MODULE"), library="missing.so").split()
    assert "penPath" in c_names and "penDraw" not in c_names


@pytest.mark.large
def test_a_frozen_program_has_every_module(application):
    python(application, "import PyInstaller.__main__ as m; m.run(['--log-level=ERROR', '--paths=.', 'uses.py'])")
    frozen = application / "dist/uses/uses"
    assert run(application, frozen) == "worked"


def test_the_package_names_the_modules_of_every_library_in_its_folder(tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.h").write_text(f"int {name}(void);")
    for name, *flags in (["one"], ["two"], ["one", "--check"]):
        support.bindgen("generate", "--lib", name, "--header", f"{name}.h", "--backend", "cython", *flags, cwd=tmp_path)
    package = tmp_path / "generated/cython"
    named = {
        line.split()[3] for line in (package / "__init__.py").read_text().splitlines() if "from ._tables import" in line
    }
    assert named == {path.stem for path in package.glob("_tables/[a-z]*.py")} == {"c_one", "one", "c_two", "two"}


RECORDS = """
typedef struct { int x; double y; } plain;
struct twice { short n; };
int twice(void);
typedef union { int i; float f; } either;
typedef struct { unsigned low : 3, high : 9; struct { char c; } inner; } __attribute__((aligned(64))) placed;
typedef struct { char *text; } pointing;
"""


def test_plain_structs_pickle_under_their_c_names_into_a_fresh_process(tmp_path):
    (tmp_path / "demo.h").write_text(RECORDS)
    support.bindgen("generate", "--lib", "demo", "--header", "demo.h", "--backend", "ctypes", cwd=tmp_path)
    (tmp_path / "generated/ctypes").rename(tmp_path / "gpu")
    dump = """if True:
        import pickle, pytest
        from gpu import c_demo as c
        bits = c.placed(low=5, high=300)
        bits.inner.c = b"z"
        with pytest.raises(ValueError, match="pointers"):
            pickle.dumps(c.pointing())
        print(pickle.dumps([c.plain(1, 2.5), c.struct_twice(3), c.either(i=4), bits, bits.inner]).hex())
    """
    load = """if True:
        import ctypes, pickle, sys
        plain, twice, either, bits, inner = pickle.loads(bytes.fromhex(sys.argv[1]))
        print(plain.y, twice.n, either.i, bits.high, inner.c, ctypes.addressof(bits) % 64)
    """
    pickled = support.run(sys.executable, "-c", dump, cwd=tmp_path).strip()
    assert support.run(sys.executable, "-c", load, pickled, cwd=tmp_path) == "2.5 3 4 300 b'z' 0\n"


def test_a_pickle_of_another_releases_layout_is_refused():
    old, new = packages.raw("cudart"), packages.raw("cudart")
    old.library.use(version="12.9")
    new.library.use(version="13.0")
    rebuild, (_, state) = old.cudaDeviceProp().__reduce__()
    with pytest.raises(ValueError, match="has 1008 bytes here, not 1032"):
        rebuild(new.cudaDeviceProp, state)
