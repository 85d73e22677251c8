"""Each built-in back end runs. As one of the quick tests, this also runs on the oldest and the newest Python."""

import pytest
from support import DATA, bindgen

from gpu_bindgen.backends.registry import BUILT_IN


@pytest.mark.quick  # it compiles nothing, not even for Cython or Rust
@pytest.mark.parametrize("backend", BUILT_IN)
def test_a_back_end_writes_the_functions_of_a_spec(backend, tmp_path):
    (tmp_path / "bindgen.yaml").write_text(f"specs: {DATA / 'pen'}\nlibraries: [pen]\nbackends: [{backend}]\n")
    bindgen("generate", cwd=tmp_path)
    files = [file for file in (tmp_path / "generated" / backend).rglob("*") if file.is_file()]
    assert any(b"penDraw" in file.read_bytes() for file in files)
