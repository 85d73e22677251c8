"""The records that ctypes builds here from the committed tables, against a C compiler on the real headers."""

import ctypes

import pytest
import stage
import support

PROGRAMS = {path.name.removesuffix(".exe"): path for path in sorted((stage.FOLDER / "layouts").iterdir())}


@pytest.mark.parametrize("name", PROGRAMS)
def test_sizes_and_offsets(name):
    library, release = name.split("-")
    module = support.import_copy(stage.COMMITTED, f"c_{library}")
    module.library.use(version=release)
    ours, theirs = {}, {}
    for record_name, member, number in map(str.split, stage.run(PROGRAMS[name])):
        record = getattr(module, record_name)
        ours[record_name, member] = ctypes.sizeof(record) if member == "sizeof" else getattr(record, member).offset
        theirs[record_name, member] = int(number)
    assert theirs and ours == theirs
