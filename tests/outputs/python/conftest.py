import ctypes
import re
import shutil
import tempfile
from pathlib import Path

import packages
import pytest
import support

PEN = support.DATA / "pen"


@pytest.fixture(scope="session")
def pen_folder(tmp_path_factory):
    """Both layers of the made-up library in tests/data/pen, and the library itself."""
    folder = tmp_path_factory.mktemp("pen")
    (folder / "bindgen.yaml").write_text(f"specs: {PEN}\nlibraries: [pen]\nbackends: [ctypes, cython]\n")
    support.bindgen("generate", cwd=folder)
    support.shared_library(folder / "libpen.so", (PEN / "pen.c").read_text(), f"-I{PEN}")
    return folder


@pytest.fixture(scope="session")
def pen_package(pen_folder):
    """`pen_package("cython")` is a new copy of one layer's package, compiled if need be."""

    def copy(backend):
        parent = Path(tempfile.mkdtemp(dir=pen_folder))
        package = shutil.copytree(pen_folder / "generated" / backend, parent / "gpu")
        if backend == "cython":
            packages.cythonize("gpu/pen.pyx", cwd=parent)
        return package

    return copy


@pytest.fixture(scope="session", params=packages.BACKENDS)
def pen(request, pen_folder, pen_package):
    module = support.import_copy(pen_package(request.param), "pen")
    module.library.use(pen_folder / "libpen.so")
    return module


@pytest.fixture(scope="session")
def inert_library(pen_folder):
    """A pen whose functions follow no pointer, so that any argument is safe. Only `penEcho` is the real one."""
    prototypes = re.findall(r"(?m)^(penStatus (?!penEcho)\w+\(.*\));", (PEN / "pen.h").read_text())
    echo = re.search(r"(?s)penStatus penEcho.*?\n}\n", (PEN / "pen.c").read_text())[0]
    source = '#include "pen.h"\n' + echo + "".join(f"{prototype} {{ return PEN_OK; }}\n" for prototype in prototypes)
    return support.shared_library(pen_folder / "libinert.so", source, f"-I{PEN}")


@pytest.fixture(scope="session", params=packages.BACKENDS)
def inert_pen(request, pen_package, inert_library):
    module = support.import_copy(pen_package(request.param), "pen")
    module.library.use(inert_library)
    return module


@pytest.fixture
def variable(pen):
    """One of the library's own variables."""
    return lambda name, type=ctypes.c_uint64: type.in_dll(ctypes.CDLL(pen.library.path), name)
