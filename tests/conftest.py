import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A consumer's project whose small library is on a loopback index."""
    import loopback

    with loopback.Index() as index:
        yield loopback.Project(tmp_path, monkeypatch, index)
