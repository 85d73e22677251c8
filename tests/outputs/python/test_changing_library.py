"""An invented library with AMD SMI's habits: lists from malloc, renamed enumerators, and a header that is wrong."""

import shutil

import pytest
import support

HEADER = """
#ifndef PUMP_H
#define PUMP_H
typedef enum { PUMP_OK } pumpStatus;
typedef enum { %s } pumpMode;
typedef void *pumpHandle;
typedef struct { char name[8]; long long value; } pumpGauge;
typedef struct { int count; pumpHandle pumps[4]; } pumpGroup;
pumpStatus pumpGetGauges(pumpGauge **gauges, unsigned *count);
pumpStatus pumpGetFaults(char **faults);
pumpStatus pumpGetHandles(unsigned *count, pumpHandle *pumps);
pumpStatus pumpGetGroup(pumpGroup *group);
pumpStatus pumpCountRunning(pumpHandle *pumps, unsigned *count, unsigned *running);
pumpStatus pumpGetMode(pumpMode *mode);
pumpStatus pumpGetTable(struct table *table);
long pumpAllocated(void);
#endif
"""
OVERRIDES = """
schema: 1
style: {prefixes: [PUMP_, pump]}
types: {pumpHandle: {handle: true}}
fields: [{record: pumpGauge, field: name, type: "char[16]", reason: the library's is longer}]
members: [{types: pumpGroup, field: pumps, length: count, memory: handle}]
rules: [{functions: "pumpGet*", except: pumpGetTable, points_to: [number, enum, pointer, record], direction: out}]
functions:
  pumpGetGauges: {params: {gauges: {rank: allocated, filled: count}}}
  pumpGetFaults: {params: {faults: {rank: text, length: 4, unused: 0}}}
  pumpGetHandles: {params: {pumps: {length: count}}}
  pumpCountRunning: {params: {pumps: {length: count, memory: handle}, count: {access: read}, running: {direction: out}}}
"""
LIBRARY = """
#include <malloc.h>
struct gauge { char name[16]; long long value; };
int pumpGetGauges(struct gauge **gauges, unsigned *count) {
    *gauges = calloc(4000, sizeof **gauges), (*gauges)[1] = (struct gauge){"pressure", 7}, *count = 2;
    return 0;
}
int pumpGetFaults(char **faults) { return faults[0] = "dry", faults[1] = "hot", 0; }
int pumpGetHandles(unsigned *count, long *pumps) { if (pumps && *count) pumps[0] = 256; return *count = 1, 0; }
int pumpGetGroup(long *group) { return group[0] = 1, group[1] = 256, 0; }
int pumpCountRunning(long *pumps, unsigned *count, unsigned *running) { return *running = *count + pumps[1], 0; }
int pumpGetMode(int *mode) { return *mode = 1, 0; }
long pumpAllocated(void) { return mallinfo2().uordblks; }
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pump")
    files = {
        "1.0/pump.h": HEADER % "MODE_OFF, MODE_FAST",
        "2.0/pump.h": HEADER % "PUMP_MODE_OFF, PUMP_MODE_SLOW, PUMP_MODE_FAST",
        "specs/pump/library.yaml": "schema: 3\nheaders: {include: pump.h, owns: pump.h}\nstatus: {type: pumpStatus}",
        "specs/pump/overrides.yaml": OVERRIDES,
        "bindgen.yaml": "{specs: [specs], include: {1.0: '1.0', 2.0: '2.0'}, libraries: [pump]}",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    support.bindgen("generate", "--backend=ctypes", "--backend=c-loader", cwd=folder)
    support.shared_library(folder / "libpump.so", LIBRARY)
    return folder


def loaded(project, release="2.0"):
    pump = support.import_copy(project / "generated/ctypes", "pump")
    pump.library.use(project / "libpump.so", release)
    return pump


def test_an_allocated_list_is_copied_and_freed(project):
    pump = loaded(project)
    assert [(gauge.name, gauge.value) for gauge in pump.get_gauges()] == [("", 0), ("pressure", 7)]
    before = pump.allocated()
    for _ in range(100):
        pump.get_gauges()
    assert pump.allocated() - before < 1_000_000  # of the 9.6 million bytes


def test_an_array_of_char_pointers_can_be_read_as_strings(project):
    assert loaded(project).get_faults() == ["dry", "hot"]


def test_handles_that_are_void_pointers_have_their_class_in_a_list(project):
    pump = loaded(project)
    assert [(type(each), each) for each in pump.get_handles()] == [(pump.Handle, 256)]
    assert pump.get_group().pumps == (256, 0, 0, 0)


def test_the_length_of_an_input_can_be_passed_by_address(project):
    assert loaded(project).count_running([1, 20, 3]) == 23


@pytest.mark.parametrize(("release", "fast", "name_of_one"), [("1.0", 1, "FAST"), ("2.0", 2, "SLOW")])
def test_a_renamed_enumerator_has_one_name_in_every_release(project, release, fast, name_of_one):
    pump = loaded(project, release)
    assert (pump.Mode.OFF, pump.Mode.FAST, pump.get_mode().name) == (0, fast, name_of_one)


def test_a_renamed_enumerator_whose_value_differs_is_not_settled_without_a_library(project):
    pump = support.import_copy(project / "generated/ctypes", "pump")
    assert list(pump.Mode.__members__) == ["OFF", "SLOW", "OFF_", "FAST_"]


def test_a_struct_that_only_a_prototype_declares_verifies(project):
    assert "\n0 differences" in support.bindgen("verify", "--backend", "ctypes", cwd=project).out


def test_the_c_loader_can_follow_a_header_whose_struct_is_patched(project):
    text = '#include "2.0/pump.h"\n#include "generated/c-loader/pump_loader.h"\n'
    support.run(support.tool("cc"), "-w", "-fsyntax-only", "-DPUMP_RELEASE=2000", "-xc", "-", input=text, cwd=project)


@pytest.mark.parametrize(
    ("loader", "problem"),
    [
        ("{stable_abi: true, unstable_abi: true}", "`unstable_abi` rules out `stable_abi`"),
        ("{used_as: {3.1-3.4: {release: 2.0, of: 3.0}, 3.4.1: {release: 2.0, of: 3.0}}}", "3.4.1 overlaps an earlier"),
        ("{used_as: {3.1: {release: 2.0, of: 3.0-latest}}}", "is not one release or one closed range"),
        ("{used_as: {3.1: {release: 2.0, without: pumpGetMood}}}", "pumpGetMood matches no name"),
        ("{probe: {symbol: pumpGetGroup, style: struct, fields: {1.0: [a, b], 2.0: [a, b, c]}}}", "different lengths"),
        ("{probe: {symbol: pumpGetGroup, style: struct, fields: {2.0: [count, count]}}}", "has no list for 1.0"),
    ],
)
def test_a_wrong_loader_section_is_an_error_at_its_line(project, loader, problem, tmp_path):
    folder = shutil.copytree(project, tmp_path / "pump")
    with open(folder / "specs/pump/library.yaml", "a") as spec:
        spec.write(f"\nloader: {loader}")
    said = support.bindgen("generate", cwd=folder, status=2).err
    assert problem in said and "library.yaml:4" in said
