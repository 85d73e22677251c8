"""A Pythonic name means the same call whichever range of releases is generated."""

from dataclasses import replace

import pytest
import support

from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pythonic.classes import classes
from gpu_bindgen.pythonic.plan import wrappers


def signature(wrapper):
    contract = wrapper.newest.contract
    pairs = zip(wrapper.parameters, contract.parameters, strict=True)
    return contract, [name for name, parameter in pairs if parameter.kind.is_taken]


RENAMING = ("cublas", "cuda", "cudart", "hip", "hipblas", "hiprtc", "nvml", "nvrtc", "amdsmi")
"""The libraries that give a function's name a new meaning, or an enumerator a new name."""


@pytest.mark.parametrize("library", [support.case(name, core=("nvrtc",)) for name in RENAMING])
def test_names_do_not_depend_on_the_range(library):
    whole = support.model(library)
    everywhere, spellings = {wrapper.name: wrapper for wrapper in wrappers(whole)}, classes(whole)
    for release, unit in whole.api.units.items():
        alone = Model(replace(whole.api, units={release: unit}))
        for wrapper in wrappers(alone):
            other = everywhere[wrapper.name]
            assert signature(wrapper) == signature(other), (release, wrapper.name)
            assert list(wrapper.symbols) == [symbol for symbol, having in other.symbols.items() if release in having]
        own = classes(alone)
        assert own.constants.items() <= spellings.constants.items(), release
        assert all(spellings.field(c_name, release) == name for c_name, name in own.fields[0].value.items())
        for key, members in own.members.items():  # a renamed enumerator also has the name with no underscore
            whole_range = spellings.members[key]
            for name, c_name in members.items():
                is_renamed = whole_range[name] not in unit.constants and whole_range.get(f"{name}_") == c_name
                assert whole_range[name] == c_name or is_renamed, (release, c_name)
    assert [name for name in (*everywhere, *spellings.types) if name.endswith("_")] == []  # no two collide
    for name, variants in spellings.types.items():  # a tag that changes must not rename the members
        pairs = {pair for variant in variants for pair in spellings.members.get(variant.value, {}).items()}
        assert len(pairs) == len({c_name for _, c_name in pairs}), name
