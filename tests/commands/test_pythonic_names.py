"""`own_name` and `skip` decide which Pythonic functions there are. Each symbol here returns a number of its own."""

import loopback
import pytest
import support

NUMBERS = {"zooCount": 1, "zooCount_v2": 2, "zooFeed": 3}


def generate(folder, overrides, status=0):
    files = {
        "bindgen.yaml": "specs: zoo\nlibraries: [zoo]\nbackends: [ctypes, cython, c]\n",
        "zoo/zoo.h": "".join(f"int {name}(void);\n" for name in NUMBERS),
        "zoo/library.yaml": "conventions: cuda\nheaders: {include: zoo.h, stubs: .}\n",
        "zoo/overrides.yaml": f"style: {{prefixes: zoo}}\n{overrides}\n",
    }
    loopback.write(folder, files)
    return support.bindgen("generate", cwd=folder, status=status)


def load(folder):
    """The Pythonic module and the raw one."""
    zoo, raw = support.import_copy(folder / "generated/ctypes", "zoo", "c_zoo")
    source = "".join(f"int {name}(void) {{ return {number}; }}" for name, number in NUMBERS.items())
    zoo.library.use(support.shared_library(folder / "libzoo.so", source))
    return zoo, raw


def test_a_newer_version_of_the_same_call_shares_the_plain_name(tmp_path):
    generate(tmp_path, "")
    zoo, _ = load(tmp_path)
    assert zoo.count() == 2
    assert not hasattr(zoo, "count_v2")


def test_own_name_keeps_the_versions_apart(tmp_path):
    generate(tmp_path, "own_name: zooCount_v2")
    zoo, _ = load(tmp_path)
    assert zoo.count() == 1
    assert zoo.count_v2() == 2


@pytest.mark.parametrize(
    "overrides",
    ["functions: {zooFeed: {skip: it bites}}", "rules: [{functions: zooF*, skip: it bites}]"],
    ids=["by name", "by rule"],
)
def test_skip_takes_a_function_from_the_pythonic_layer_alone(overrides, tmp_path):
    generate(tmp_path, overrides)
    zoo, raw = load(tmp_path)
    assert not hasattr(zoo, "feed")
    assert raw.zooFeed() == 3
    assert "zooFeed" in (tmp_path / "generated/c/zoo_symbols.h").read_text()
    for backend in ("ctypes", "cython"):
        reasons = (tmp_path / "generated" / backend / "zoo.left-out.txt").read_text().splitlines()
        assert any(line.startswith("zooFeed") and line.endswith(": it bites") for line in reasons)


@pytest.mark.parametrize("overrides", ["own_name: zooCount_v3", "functions: {zooFood: {skip: it bites}}"])
def test_a_name_that_the_library_lacks_is_refused(overrides, tmp_path):
    message = generate(tmp_path, overrides, status=2).err
    assert "overrides.yaml:2" in message
    assert "did you mean" in message
