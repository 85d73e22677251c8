"""The same bytes, whatever the machine is like."""

import os
import shutil
import sys

import support
from loopback import tree

from gpu_bindgen.backends.registry import BUILT_IN
from gpu_bindgen.files import cache_dir

RANGES = {"cublas": "11.5,13.2", "cuda": "12.9-13.0", "cudart": "12.9-13.0", "nvml": "13.2", "hip": "7.1"}
CASES = ("non-utf8-bytes", "enum-expressions-aliases", "macro-string-char-literals", "bitfield-mixed-types")


def generate(root, folder, cpus, **environment):
    """Every back end with docs, in a new project and with nothing cached but the headers."""
    libraries = [f"  {name}: {{versions: '{versions}'}}" for name, versions in RANGES.items()]
    libraries += [f"  case{number}: {{header: {name}.h}}" for number, name in enumerate(CASES)]
    (root / "cache").mkdir(parents=True)
    (root / "cache/headers").symlink_to(cache_dir() / "headers")
    settings = ["docs: true", f"backends: [{', '.join(BUILT_IN)}]", "libraries:"]
    (root / "bindgen.yaml").write_text("\n".join([*settings, *libraries]))
    for name in CASES:
        shutil.copy(support.DATA / f"cases/{name}.h", root)
    program = f"import os; os.cpu_count = lambda: {cpus}; import gpu_bindgen.__main__"
    config = os.path.relpath(root / "bindgen.yaml", folder)
    environment = {**os.environ, "BINDGEN_CACHE_DIR": str(root / "cache"), **environment}
    support.run(sys.executable, "-c", program, "generate", "--offline", "--config", config, cwd=folder, env=environment)
    return tree(root / "generated")


def test_hash_seed_locale_time_zone_folder_cpus_and_compiler_change_nothing(tmp_path):
    for name, versions in RANGES.items():
        support.inputs(name, versions)
    one, two = tmp_path / "one", tmp_path / "the other/one"
    first = generate(one, one, 1, PYTHONHASHSEED="1", LC_ALL="C.UTF-8", TZ="UTC+12", CC=support.tool("gcc"))
    ascii_only = {"LC_ALL": "POSIX", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    second = generate(two, tmp_path, 8, PYTHONHASHSEED="2", TZ="UTC-14", CC=support.tool("clang"), **ascii_only)
    assert {name.partition("/")[0] for name in first} >= set(BUILT_IN)
    assert [name for name in sorted({*first, *second}) if first.get(name) != second.get(name)] == []
    for place in (tmp_path, support.ROOT, cache_dir()):
        assert [name for name, data in first.items() if bytes(place) in data] == []
