"""`bindgen verify` on rendered files: each output's own tool finds what is planted in it."""

import codecs
import re
import shutil
from types import SimpleNamespace

import pytest
from support import CASES, bindgen, run, tool

from gpu_bindgen.parse.assemble import assemble
from gpu_bindgen.pipeline import build

pytestmark = pytest.mark.slow  # `verify` starts each output's compiler

HEADER = """\
#define TOY_LIMIT 40
#define TOY_RATIO 0.25f
#define TOY_NAME "kite"
typedef enum { TOY_RED, TOY_BLUE = 5 } toyColour;
typedef struct { char tag; int count; } toyItem;
typedef struct { float weight; } toyScale;
typedef struct { unsigned low : 3, high : 9; } toyFlags;
int toyPaint_v2(toyItem *item, toyColour colour);
int toyPaint_v3(toyItem *item, toyColour colour);
#define toyPaint toyPaint_v2
int toyOpen(short mode);
int toyClose(short mode);
int toySeek(int where) __asm__("toySeek64");
int toyRest(void);
extern int toyTotal;
"""

# A fault is planted by rendering another header, so these tests know nothing of how an output is written.
# Each has the header's text, the other header's, and the start of the difference.
FAULTS = {
    "parameter": ("toyOpen(short", "toyOpen(int", "the type of toyOpen: "),
    "dropped function": ("int toyRest(void);", "", "toyRest is neither bound nor listed"),
    "label": ('"toySeek64"', '"toySeek32"', "toySeek64 is neither bound nor listed"),
    "field": ("float weight", "int weight", "the type of toyScale.weight: int32 in the file, float in C"),
    "offset": ("char tag; int count;", "int count; char tag;", "the offset of toyItem.count: 0 in the file, 4 in C"),
    "bit-field": ("low : 3", "low : 4", "the bit-field toyFlags.high: 9 bits from bit 4 in the file"),
    "macro": ("LIMIT 40", "LIMIT 41", "TOY_LIMIT: 41 in the file, 40 in C"),
    "enumerator": ("BLUE = 5", "BLUE = 6", "TOY_BLUE: 6 in the file, 5 in C"),
    "float": ("0.25f", "0.5f", "TOY_RATIO: "),
    "string": ('"kite"', '"kites"', "TOY_NAME: "),
    "variable": ("int toyTotal", "unsigned toyTotal", "the type of toyTotal: uint32 in the file, int32 in C"),
    "symbol": ("toyPaint toyPaint_v2", "toyPaint toyPaint_v3", "the symbol of toyPaint: toyPaint_v3 in the file"),
}
FAULTS_BY_PLACE = {
    "ctypes/c_toy.py": FAULTS.keys(),
    "cython/_tables/c_toy.py": FAULTS.keys(),
    "cython/cytoy.*": FAULTS.keys() - {"symbol"},  # it asks the tables what a C name means
    "rust/toy/src/**/*.rs": FAULTS.keys(),
    "c/toy_symbols.h": {"parameter", "dropped function", "label"},  # it has only functions
}


def generate(folder, header, *flags):
    (folder / "toy.h").write_text(header)
    bindgen("generate", "--header", "toy.h", "--lib", "toy", "--out", "out", *flags, cwd=folder)
    return folder


def verify(folder, *flags, status=0):
    return bindgen("verify", "--header", "toy.h", "--lib", "toy", *flags, cwd=folder, status=status)


def section(outcome, title):
    body = outcome.out.partition(f"\n{title}:\n")[2].partition("\n\n")[0]
    return [line.strip() for line in body.splitlines()]


def judged(outcome, backend):
    """The differences that a tool found. Those from a fresh rendering name no release and no target."""
    lines = section(outcome, "Differences")
    return [line.partition(f": {backend}: ")[2] for line in lines if line.startswith("toy 1.0 ")]


def edit(path, before, after):
    text = path.read_text()
    assert before in text
    path.write_text(text.replace(before, after))


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("sound"), HEADER)


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    header = HEADER
    for before, after, _ in FAULTS.values():
        assert before in header
        header = header.replace(before, after)
    return generate(tmp_path_factory.mktemp("faulty"), header)


@pytest.fixture
def toy(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "toy")


def test_sound_files_pass_and_are_left_as_they_are(toy):
    before = sorted(toy.rglob("*"))
    outcome = verify(toy, "--out", "out", "--target", "all")
    assert [line.split()[1] for line in section(outcome, "Checked")] == ["ctypes:", "cython:", "rust:", "c:"]
    assert all(" facts on " in line for line in section(outcome, "Checked"))
    assert section(outcome, "Not checked") == []
    assert outcome.out.endswith("\n\n0 differences\n")
    assert sorted(toy.rglob("*")) == before


@pytest.mark.parametrize("place", FAULTS_BY_PLACE)
def test_each_planted_fault_is_found(toy, faulty, place):
    for path in (faulty / "out").glob(place):
        shutil.copyfile(path, toy / path.relative_to(faulty))
    backend = place.partition("/")[0]
    differences = judged(verify(toy, "--out", "out", "--backend", backend, status=1), backend)
    unseen = []
    for fault in FAULTS_BY_PLACE[place]:
        if not any(line.startswith(FAULTS[fault][2]) for line in differences):
            unseen.append(fault)
    assert unseen == [], "\n".join(differences)


@pytest.mark.parametrize(
    ("file", "before", "after", "difference"),
    [
        ("cython/cytoy.pxd", 'float weight "', 'int weight "', "the type of toyScale.weight: int32"),
        ("cython/cytoy.pxd", "float m_weight", "int m_weight", "the type of toyScale.weight: float to Cython, but"),
        ("cython/cytoy.pyx", '"toyOpen"', '"toyClose"', "the symbol of toyOpen: toyClose in the file"),
        ("cython/cytoy.pyx", "(*)(short)", "(*)(int)", "the type of what toyOpen calls"),
        (
            "rust/toy/src/exports.rs",
            "pub fn toyOpen",
            '#[link_name = "toyClose"] pub fn toyOpen',
            "the symbol of toyOpen",
        ),
        ("rust/toy/src/list.rs", '"toyOpen"', '"toyClose"', "the symbol of toyOpen in list.rs: toyClose"),
        ("rust/toy/src/types.rs", "count @ 4", "count @ 8", "the crate does not compile"),
        ("c/toy_symbols.h", "toyClose", "toyShut", "toyShut is in the file, but not in C"),
        ("c/toy_symbols.h", "(int, toyRest", "(long, toyRest", "the type of toyRest: long"),
    ],
)
def test_an_edit_that_no_header_could_cause_is_found(toy, file, before, after, difference):
    edit(toy / "out" / file, before, after)
    backend = file.partition("/")[0]
    differences = judged(verify(toy, "--out", "out", "--backend", backend, status=1), backend)
    assert any(line.startswith(difference) for line in differences), differences


@pytest.mark.parametrize("file", ["ctypes/c_toy.py", "cython/cytoy.pxd", "rust/toy/src/lib.rs", "c/toy_symbols.h"])
@pytest.mark.parametrize("damage", ["garbled", "missing"])
def test_a_file_that_cannot_be_used_is_a_difference(toy, file, damage):
    if damage == "missing":
        (toy / "out" / file).unlink()
    else:
        (toy / "out" / file).write_bytes(b"not ( code \xff\n")
    backend = file.partition("/")[0]
    outcome = verify(toy, "--out", "out", "--backend", backend, status=1)
    assert all(f" {backend}: " in line for line in section(outcome, "Differences"))


def test_other_files_are_compared_with_a_fresh_rendering(toy):
    with (toy / "out/ctypes/toy.py").open("a") as file:
        file.write("# A comment is no difference.\nLIMIT = 41\n")
    (toy / "out/ctypes/toy.pyi").unlink()
    edited, missing = sorted(section(verify(toy, "--out", "out", "--backend", "ctypes", status=1), "Differences"))
    assert edited.startswith("toy ctypes: toy.py has `LIMIT = 41` at line ")
    assert missing == "toy ctypes: toy.pyi is missing"


def test_a_forged_reason_does_not_excuse_a_dropped_function(toy):
    edit(toy / "out/c/toy_symbols.h", "TOY_PFN_RET_DECL(int, toyRest", "// ")
    edit(toy / "out/c/toy.left-out.txt", "toyTotal:", "toyRest: it is tired\ntoyTotal:")
    assert "toyRest: it is tired" in verify(toy, "--out", "out", "--backend", "c", status=1).out


def test_a_wrong_template_fails_a_fresh_rendering(toy):
    (toy / "bindgen.yaml").write_text("schema: 1\ntemplates: mine\n")
    (toy / "mine/c").mkdir(parents=True)
    (toy / "mine/c/symbols.h.j2").write_text("TOY_PFN_RET_DECL(int, toyOpen, int)\n")
    differences = judged(verify(toy, "--backend", "c", status=1), "c")
    assert "the type of toyOpen: int (int) in the file, int (short) in C" in differences


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_function_that_the_parser_drops_is_seen(toy, monkeypatch, compiler):
    def forgetful(*arguments):
        unit = assemble(*arguments)
        del unit.symbols["toyRest"], unit.names["toyRest"]
        return unit

    with (toy / "toy.h").open("a") as header:
        header.write("static inline int toyTwice(int x) { return 2 * x; }\n_Complex float toyRoot(void);\n")
    monkeypatch.setenv("CC", compiler)
    monkeypatch.setattr(build, "assemble", forgetful)
    outcome = verify(toy, "--backend", "c", status=1)
    (difference,) = section(outcome, "Differences")
    assert difference.endswith("toyRest is declared in C, but is neither bound nor listed")
    assert any(line.startswith("toyRoot (1.0): ") for line in section(outcome, "Left unbound in toy"))


def test_on_windows_it_says_why_rust_is_not_checked(toy, monkeypatch):
    monkeypatch.setattr("gpu_bindgen.reports.verify.outputs.rust.platform", SimpleNamespace(system=lambda: "Windows"))
    (reason,) = section(verify(toy, "--out", "out", "--backend", "rust"), "Not checked")
    assert reason.startswith("toy rust: it can be checked only on Linux")


def test_a_missing_tool_is_named_and_is_no_difference(toy, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, **rest: None if name == "rustc" else which(name, **rest))
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert section(verify(toy, "--out", "out"), "Not checked") == [
        "toy cython: cytoy.pxd and .pyx: Cython is not installed",
        "toy rust: rustc is not installed",
    ]
    edit(toy / "out/rust/toy/src/constants.rs", "40", "41")
    assert "constants.rs has `" in verify(toy, "--out", "out", "--backend", "rust", status=1).out


def test_a_compiler_that_cannot_link_is_a_missing_tool(toy, monkeypatch):
    (toy / "cc").write_text('#!/bin/sh\ncase "$*" in *-shared*) echo no linker >&2; exit 1;; esac\nexec cc "$@"\n')
    (toy / "cc").chmod(0o755)
    monkeypatch.setenv("CC", str(toy / "cc"))
    outcome = verify(toy, "--backend", "ctypes", "--backend", "c")
    assert section(outcome, "Not checked") == ["toy ctypes: the C compiler cannot link a shared library: no linker"]


def test_an_output_that_is_not_there_is_said(toy):
    for backend in ("cython", "rust"):
        shutil.rmtree(toy / "out" / backend)
    assert section(verify(toy, "--out", "out"), "Not checked") == ["toy cython, rust: not in out"]
    assert "out has no rust output" in verify(toy, "--out", "out", "--backend", "c", "--backend", "rust", status=2).err
    assert "elsewhere has no bindings of toy" in verify(toy, "--out", "elsewhere", status=2).err
    assert "out has no bindings" in bindgen("verify", "--out", "out", cwd=toy, status=2).err


def test_the_flags_that_shaped_the_files_are_taken(tmp_path):
    (tmp_path / "wanted.txt").write_text("toyPaint\nTOY_LIMIT\n")
    flags = ("--symbols", "wanted.txt", "--docs", "--option", "c.macro_prefix=MY")
    generate(tmp_path, "/** A limit. */\n" + HEADER, *flags)
    verify(tmp_path, "--out", "out", *flags)
    assert "toyOpen is neither bound" in verify(tmp_path, "--out", "out", "--backend", "c", status=1).out


def test_the_files_tell_their_releases(tmp_path):
    bindgen("generate", "--lib", "nvrtc", "--versions", "11.8,12.4,13.0", "--out", "out", cwd=tmp_path)
    table = bindgen("verify", "--out", "out", cwd=tmp_path).out.partition("\n\n")[0]
    assert [line.split()[1] for line in table.splitlines()[1:]] == ["11.8", "12.4", "13.0"]
    outcome = bindgen("verify", "--out", "out", "--versions", "12.4,12.5", "--backend", "ctypes", cwd=tmp_path)
    assert section(outcome, "Not checked") == ["nvrtc ctypes: the files do not hold 12.5"]


def test_a_fault_in_an_older_variant_is_found_at_its_release(tmp_path):
    files = {
        "bindgen.yaml": 'schema: 1\nspecs: toy\nlibraries: {toy: {include: {"1.0": old, "2.0": new}}}\n',
        "toy/library.yaml": "schema: 1\nheaders: {include: toy.h, owns: toy.h}\n",
        "old/toy.h": HEADER.replace("toyOpen(short", "toyOpen(int"),
        "new/toy.h": HEADER,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    bindgen("generate", cwd=tmp_path)
    edit(tmp_path / "old/toy.h", "toyOpen(int", "toyOpen(double")
    outcome = bindgen("verify", "--out", "generated", cwd=tmp_path, status=1)
    for subject in ("ctypes: the type of toyOpen", "cython: the type of toyOpen_v1_0", "rust: the type", "c: the type"):
        assert f" {subject}" in outcome.out
    assert not any(line.startswith(("toy 2.0", "toy 1.0-2.0")) for line in section(outcome, "Differences"))


PATCHES = """\
schema: 1
present:
  - {declaration: "int toyHidden(toyItem *item)", reason: never declared}
absent:
  - {names: [toyRest], reason: never exported}
constants:
  - {name: TOY_LIMIT, value: 41, reason: built earlier}
parameters:
  - {function: toyOpen, param: mode, type: double, reason: reads xmm0}
fields:
  - {record: toyItem, field: count, type: long long, reason: writes 8 bytes}
"""


def test_patches_are_listed_apart_and_the_files_must_follow_them(toy):
    (toy / "patches.yaml").write_text(PATCHES)
    (toy / "bindgen.yaml").write_text("schema: 1\noverrides: patches.yaml\n")
    patched = section(verify(toy), "Patched in toy")
    reasons = {line.split()[0]: line.rpartition(": ")[2] for line in patched}
    assert reasons == {
        "toyHidden": "never declared",
        "toyRest": "never exported",
        "TOY_LIMIT": "built earlier",
        "toyOpen": "reads xmm0",
        "toyItem": "writes 8 bytes",
    }
    unpatched = verify(toy, "--out", "out", "--backend", "ctypes", status=1)
    assert "TOY_LIMIT: 40 in the file, 41 in C" in judged(unpatched, "ctypes")


def test_hard_c_gives_no_false_difference(tmp_path):
    cases = [header.read_bytes().removeprefix(codecs.BOM_UTF8) for header in CASES]
    (tmp_path / "toy.h").write_bytes(b"\n".join(cases))
    assert section(verify(tmp_path, "--target", "all"), "Not checked") == []


SIGN_BY_TARGET = """\
enum { TOY_ALL = 0xFFFFFFFFu };
enum { TOY_WIDE = 0x1FFFFFFFEull };
#define TOY_BELOW (0u - 1L)
"""


def test_a_constant_keeps_its_value_where_its_sign_depends_on_the_target(tmp_path):
    generate(tmp_path, SIGN_BY_TARGET)
    assert section(verify(tmp_path, "--out", "out", "--target", "all"), "Not checked") == []
    # rustc has no library for Windows here, so its constants are compiled for this machine.
    items = (tmp_path / "out/rust/toy/src/constants.rs").read_text()
    for_windows = re.findall(r"#\[cfg\(windows\)\]\n.*///.*\n(.*)", items)
    checks = "assert!(TOY_ALL as i128 == -1 && TOY_WIDE as i128 == -2 && TOY_BELOW as i128 == 0xFFFFFFFF)"
    (tmp_path / "windows.rs").write_text("\n".join([*for_windows, f"const _: () = {checks};"]))
    run(tool("rustc"), "--edition=2021", "--crate-type=lib", "--emit=metadata", "windows.rs", cwd=tmp_path)


def test_a_header_without_functions_passes(tmp_path):
    (tmp_path / "toy.h").write_text("#define TOY_LIMIT 40\n")
    assert "toy ctypes: 1 fact on " in verify(tmp_path).out
