import gc
import os

import markers
import pytest
from support import MIRROR_VARIABLE

_REAL_MIRROR = os.environ.get(MIRROR_VARIABLE, "")


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        for name in markers.derived(item):
            item.add_marker(name)


def pytest_runtest_setup(item):
    # Debian withdraws packages, so only a large test gets a mirror.
    is_large = item.get_closest_marker("large")
    os.environ[MIRROR_VARIABLE] = _REAL_MIRROR if is_large else "file:///only/large/tests/have/debian"
    # Hide what earlier tests have cached from the garbage collector, which would go through it again and again.
    gc.collect()
    gc.freeze()


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A consumer's project whose small library is on a loopback index."""
    import loopback

    with loopback.Index() as index:
        yield loopback.Project(tmp_path, monkeypatch, index)


@pytest.fixture(params=["ctypes", "cython"])
def load(request, tmp_path):
    """`load("cublas")` imports a Pythonic module afresh. A test that takes this runs against both back ends."""
    import packages

    return lambda *names: packages.pythonic(request.param, tmp_path, *names)


@pytest.fixture
def stub(tmp_path_factory):
    """`stub("cublas", "13.2")` is a recording stand-in for that library."""
    import recorder

    return lambda *which: recorder.Recorder(recorder.build(*which, tmp_path_factory.getbasetemp()))
