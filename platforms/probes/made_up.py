"""The made-up libraries, already built. A test that takes one runs against both layers."""

import ctypes
import gc

import pytest
import stage
import support

PACKAGES = {"ctypes": stage.FOLDER / "generated" / "ctypes", "cython": stage.FOLDER / "compiled"}


def pytest_collection_finish():
    gc.freeze()  # many tests collect garbage, and under qemu going through pytest and NumPy each time is slow


def _loaded(layer, module, library):
    imported = support.import_copy(PACKAGES[layer], module)
    imported.library.use(stage.library(library))
    return imported


@pytest.fixture(scope="session", params=PACKAGES)
def abi(request):
    return _loaded(request.param, "abi", "abi")


@pytest.fixture(scope="session")
def c_abi():
    return _loaded("ctypes", "c_abi", "abi")


@pytest.fixture(scope="session", params=PACKAGES)
def pen(request):
    return _loaded(request.param, "pen", "pen")


@pytest.fixture(scope="session")
def pen_folder():
    return stage.FOLDER


@pytest.fixture
def variable(pen):
    """`variable(name)` gives access to a global variable of the loaded pen library."""
    return lambda name, type=ctypes.c_uint64: type.in_dll(ctypes.CDLL(pen.library.path), name)
