"""Repeats in a file of answers, the example machine, and the rules of a user's own spec."""

import ctypes
import os
import sys

import faking
import packages
import pytest
import support

from gpu_bindgen.errors import InputError
from gpu_bindgen.specs import answers

MACHINE = support.ROOT / "examples/machine/answers.yaml"


def names(folder, text, settings=""):
    (folder / "a.yaml").write_text(text)
    return [entry.function.text() for entry in answers.read(folder / "a.yaml", settings)]


def test_repeats_nest_and_settings_are_overridden(tmp_path):
    text = "settings: {n: 1}\ncalls: [{repeat: {i: n, j: i + 1}, calls: [{function: '$(i)-$((j + 9) * 2:02x) $$(i)'}]}]"
    assert names(tmp_path, text, "n=2") == ["0-12 $(i)", "1-12 $(i)", "1-14 $(i)"]


def test_a_file_without_settings_or_repeats_keeps_its_text(tmp_path):
    assert names(tmp_path, "calls: [{function: $(i) $$(}]") == ["$(i) $$("]


@pytest.mark.parametrize(
    ("entry", "settings", "words"),
    [
        ("{function: $(gpu)}", "", "gpu is no setting"),
        ("{function: $(gpus}", "", "is malformed"),
        ("{function: '$(gpus:999999999d)'}", "", "is malformed"),
        ("{repeat: {i: 100000, j: 100000}, calls: []}", "", "over 200000 values"),
        ("{repeat: {i: 2}, function: f}", "", "unknown key 'function'"),
        ("{function: f}", "gpu=4", "sets gpu, which this file does not have"),
    ],
)
def test_a_mistake_is_named_with_its_line(entry, settings, words, tmp_path):
    with pytest.raises(InputError, match=words) as error:
        names(tmp_path, f"schema: 1\nsettings: {{gpus: 8}}\ncalls: [{entry}]", settings)
    assert error.value.where.endswith("a.yaml:2" if settings else "a.yaml:3")


def test_pynvml_sees_the_example_machine_with_another_number_of_gpus(tmp_path):
    file = faking.generate(tmp_path, "nvml", "--versions=13.0", "--option=fake.settings=gpus=17", answers=MACHINE)
    program = """from pynvml import *
nvmlInit()
gpus = [nvmlDeviceGetHandleByIndex(index) for index in range(nvmlDeviceGetCount())]
nvmlDeviceSetPowerManagementLimit(gpus[1], 300000)
print(len({nvmlDeviceGetUUID(gpu) for gpu in gpus}), sum(nvmlDeviceGetMigMode(gpu)[0] for gpu in gpus))
print(nvmlDeviceGetIndex(nvmlDeviceGetHandleByPciBusId(nvmlDeviceGetPciInfo(gpus[16]).busId)))
print(nvmlDeviceGetTemperatureV(gpus[3], 0), [nvmlDeviceGetEnforcedPowerLimit(gpu) for gpu in gpus[:2]])
unknown, known = nvmlDeviceGetFieldValues(gpus[0], [NVML_FI_DEV_ECC_CURRENT, NVML_FI_DEV_MEMORY_TEMP])
print(unknown.nvmlReturn, known.value.uiVal)
"""
    folder = os.path.dirname(faking.compiled(file, "13.0", name="libnvidia-ml.so.1"))
    printed = support.run(sys.executable, "-c", program, env={**os.environ, "LD_LIBRARY_PATH": folder})
    assert printed.split("\n") == ["17 2", "16", "43 [700000, 300000]", "3 45", ""]


HEADER = """typedef int zooStatus; typedef struct pen *zooPen;
zooStatus zooAlloc(void **food, unsigned long size);
zooStatus zooFree(void *food);
void zoo_set_area(zooPen pen, double area);
double zoo_get_area(zooPen pen);
"""


def zoo(folder, rule, status=0):
    files = {
        "include/zoo.h": HEADER,
        "zoo/library.yaml": "headers: {include: zoo.h}\nstatus: {type: zooStatus}\nfake: {rules: {files: f.yaml}}",
        "zoo/f.yaml": f"rules:\n  - {{functions: zooFree, frees: {{address: food, memory: host}}}}\n  - {rule}",
        "bindgen.yaml": "specs: [zoo]\nbackends: [fake]\nlibraries: {zoo: {include: {1.0: include}}}",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return support.bindgen("generate", cwd=folder, status=status)


def test_a_spec_of_ones_own_has_rules_and_setters(tmp_path):
    zoo(tmp_path, "{functions: zooAlloc, allocates: {address: food, memory: host, size: size}}")
    fake, food = ctypes.CDLL(faking.compiled(tmp_path / "generated/fake/zoo_fake.c", "1.0")), ctypes.c_void_p()
    assert [fake.zooAlloc(ctypes.byref(food), 4), fake.zooFree(food), fake.zooFree(food)] == [0, 0, 1]
    fake.zoo_get_area.restype = ctypes.c_double
    fake.zoo_set_area(food, ctypes.c_double(2.5))
    assert (fake.zoo_get_area(food), fake.zoo_get_area(None)) == (2.5, 0)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("{functions: zooAloc}", "did you mean zooAlloc"),
        ("{functions: zooAlloc, gives: {food: sise}}", "did you mean size"),
        ("{functions: zooAlloc, remembers: {last(): size}}", "list a note under `notes`"),
        ("{functions: zooAlloc, allocates: {address: food, size: 1}}", "'memory' is missing"),
    ],
)
def test_a_mistake_in_a_rule_is_named_with_its_line(rule, words, tmp_path):
    error = zoo(tmp_path, rule, status=2).err
    assert "f.yaml:3: " in error and words in error


def test_a_fake_and_a_tracer_of_chosen_symbols_still_tell_their_release(tmp_path):
    (tmp_path / "names.txt").write_text("cudaGetDeviceCount")
    flags = ("--versions", "12.9", "--symbols", "names.txt")
    files = (faking.generate(tmp_path, "cudart", *flags, backend=backend) for backend in ("fake", "trace"))
    fake, tracer = (faking.compiled(file, "12.9") for file in files)
    assert support.nm_exports(fake) == support.nm_exports(tracer) == {"cudaGetDeviceCount", "cudaRuntimeGetVersion"}
    cudart = packages.raw("cudart")
    cudart.library.use(fake)
    assert cudart.library.version == "12.9"
