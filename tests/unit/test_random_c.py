"""Random records, enums and constant expressions, against the compilers of all three targets."""

import pytest
import random_c
from c_oracle import bind, c_facts, differences, read
from support import shared_library

from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.reports import verify

pytestmark = pytest.mark.slow


@pytest.fixture
def header(seed, tmp_path):
    (tmp_path / "random.h").write_text(random_c.header(seed, 60))
    return tmp_path / "random.h"


@pytest.mark.parametrize("seed", range(12))
def test_every_target_agrees_with_its_compiler(header):
    unit, source = read(header)
    assert not unit.unbound
    assert sum(name.startswith("MACRO") for name in unit.constants) == 120
    assert sum(key.startswith("record") and "." not in key for key in unit.types) == 60
    for target in TARGETS:
        assert verify.check(unit, source, target).differences == [], target.name


@pytest.mark.parametrize("seed", range(100, 108))
def test_ctypes_agrees_with_a_compiled_program(header, tmp_path):
    module = bind(header, tmp_path)
    module.library.use(path=shared_library(tmp_path / "libempty.so", "int unused;"))
    assert differences(module, c_facts(*read(header), tmp_path)) == []
