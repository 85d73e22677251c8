"""`bindgen verify`: it finds nothing wrong with the real libraries, and it does find what is planted."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import freshness
import pytest
from c_oracle import c_facts, differences, read
from support import (
    api,
    bindgen,
    committed,
    import_copy,
    inputs,
    nm_exports,
    real_library,
    run,
    shared_library,
    sweep,
    tool,
)

from gpu_bindgen import ir
from gpu_bindgen.errors import InputError
from gpu_bindgen.ir import targets
from gpu_bindgen.ir.targets import TARGETS
from gpu_bindgen.pipeline import build, scanning
from gpu_bindgen.reports import verify
from gpu_bindgen.reports.verify.exports import exports

SAMPLE = """\
#define LIMIT 40u
#define RATIO 0.25f
#define NAME "kite"
#define NONE ((item *)-1)
typedef enum { RED, BLUE = 5 } colour;
typedef long ticks;
typedef struct { char tag; int count; unsigned low : 3, high : 9; struct { short a; } inner; } item;
int paint(item *what, colour how);
int paint_v2(item *what, colour how, long when);
int seek(int where) __asm__("seek64");
extern int total;
#define paint paint_v2
#define TWICE(x) (2 * (x))
"""


HEADERS_AND_TABLE = ("--backend", "c")  # the quickest output; test_verify_files.py is about the outputs


def rows(out):
    return [line.split(maxsplit=7) for line in out.partition("\n\n")[0].splitlines()[1:]]


@pytest.fixture
def sample(tmp_path):
    (tmp_path / "sample.h").write_text(SAMPLE)
    return tmp_path / "sample.h"


def verify_header(header, *flags, status=0):
    return bindgen(
        "verify", "--header", header, "--lib", "sample", *HEADERS_AND_TABLE, *flags, cwd=header.parent, status=status
    )


@sweep("nvrtc")
def test_every_release_is_exact_on_every_target(library):
    out = bindgen("verify", "--lib", library, "--versions", "all", "--target", "all", *HEADERS_AND_TABLE).out
    expected = api(library)
    assert [row[1:3] for row in rows(out)] == [[str(r), t.name] for r in expected.releases for t in TARGETS]
    for row, release in zip(rows(out), (r for r in expected.releases for _ in TARGETS), strict=True):
        unit, (constants, types, symbols, wrong) = expected.units[release], map(int, row[3:7])
        assert constants >= len(unit.constants) and types >= len(unit.types) // 2 and symbols >= 2 * len(unit.symbols)
        assert wrong == 0
        assert row[7:] == ["derived from 11.7"] * (release in expected.derived)
    for name, reason in expected.unbound.items():
        assert re.search(rf"(?m)^  {re.escape(name)} \(.*\): {re.escape(reason)}$", out)


@sweep("cublas", "nvrtc")
def test_the_committed_files_of_every_back_end_are_exact(library):
    """The tests above and below have every release. This one takes the newest, and for the main job the oldest too."""
    first, last = committed(library)
    ends = [first, last] if library == "cublas" else [last]
    out = bindgen("verify", "--out", freshness.generated(library), "--lib", library, "--versions", ",".join(ends)).out
    assert len(rows(out)) == len(ends) and "Not checked" not in out and f"{library} c-loader: " in out


@sweep("cublas", "nvrtc")
def test_rendered_ctypes_agrees_with_a_compiled_program(library, tmp_path):
    bindgen("generate", "--lib", library, "--versions", "all", "--backend", "ctypes", "--out", "out", cwd=tmp_path)
    for release, unit in api(library).declared.items():
        module = import_copy(tmp_path / "out" / "ctypes", f"c_{library}")
        module.library.use(path=str(tmp_path / "absent.so"), version=str(release))  # so no revision is in doubt
        unlike_c = {*unit.configurations, *(patch.name for patch in api(library).patches[release])}
        plain = replace(unit, types={key: each for key, each in unit.types.items() if key not in unlike_c})
        assert differences(module, c_facts(plain, scanning.source(inputs(library), release), tmp_path)) == [], release


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("char tag; int count;", "int count; char tag;", "the offset of item.count: 4 in the bindings, 0 in C"),
        ("int count;", "float count;", "item.count is int in the bindings, but not in C"),
        ("int count;", "int amount;", "the offset of item.count: the compiler says: "),
        ("short a;", "char a[2];", "item.inner.a is short in the bindings"),
        ("} item;", "int more[4]; } item;", "the size of item: "),
        ("} item;", "} __attribute__((aligned(16))) item;", "the alignment of item: 4 in the bindings, 16 in C"),
        ("low : 3, high : 9", "low : 4, high : 8", "item.high: 9 bits from bit 67 in the bindings, 8 bits from bit 68"),
        ("BLUE = 5", "BLUE = 6", "BLUE: 5 in the bindings, 6 in C"),
        ("BLUE = 5", "BLUE = -5", "BLUE: 5 in the bindings, -5 in C"),
        ("40u", "40", "LIMIT is signed in C, but not in the bindings"),
        ("40u", "40ull", "the size of LIMIT: 4 in the bindings, 8 in C"),
        ("0.25f", "0.26f", "RATIO is 0.25 in the bindings"),
        ("0.25f", "0.25", "RATIO is a float in the bindings"),
        ('"kite"', '"kites"', "NAME is b'kite' in the bindings"),
        ("(item *)-1", "(item *)-2", "NONE: 18446744073709551615 in the bindings, 18446744073709551614 in C"),
        ("(item *)-1", "(char *)-1", "NONE is item * in the bindings"),
        ("long ticks", "long long ticks", "ticks is long in the bindings"),
        ("long when", "int when", "paint is int (item *, colour, long) in the bindings"),
        ("paint(item *", "paint(const item *", "paint is int (item *, colour) in the bindings"),
        ("#define paint paint_v2", "", "the symbol of paint: paint_v2 in the bindings, paint in C"),
        ("#define TWICE", "#define total other\n#define TWICE", "total is not renamed in the bindings"),
        ('"seek64"', '"seek32"', "the symbol of seek: seek64 in the bindings, seek32 in C"),
        ("int total", "unsigned total", "total is int in the bindings"),
    ],
)
def test_bindings_of_another_header_are_caught(sample, before, after, message):
    unit, source = read(sample)
    sample.write_text(SAMPLE.replace(before, after))
    for target in TARGETS:
        assert message in "\n".join(verify.check(unit, source, target).differences), target.name


def test_a_wrong_enum_base_is_caught(sample):
    unit, source = read(sample)
    unit.types["colour"] = ir.Enum(("int", "int", "unsigned int"))
    assert [verify.check(unit, source, target).differences for target in TARGETS] == [
        ["colour is signed in the bindings, but not in C"],
        ["colour is signed in the bindings, but not in C"],
        ["colour is signed in C, but not in the bindings"],
    ]


@pytest.mark.parametrize(
    ("library", "table", "name", "wrong"),
    [
        ("cudart", "types", "struct cudaDeviceProp", "an older release's"),
        ("cudart", "symbols", "cudaMemAdvise", "an older release's"),
        ("cuda", "constants", "CUDA_VERSION", "an older release's"),
        ("cuda", "names", "cuMemAlloc", "cuMemAlloc"),
        ("cuda", "symbols", "cuMemAlloc", "cuMemAlloc_v2"),  # under another define set
        ("cublas", "symbols", "cublasHgemm", "cublasSgemm_v2"),  # in C++
    ],
)
def test_a_fault_planted_in_a_real_library_fails_the_command(library, table, name, wrong, monkeypatch):
    units = {str(release): unit for release, unit in api(library).units.items()}
    good, old = getattr(units["13.0"], table), getattr(units["12.9"], table)
    planted = wrong if table == "names" else good.get(wrong) or old[name]
    unit = replace(units["13.0"], **{table: {**good, name: planted}})
    (release,) = inputs(library, "13.0").releases
    planted_api = replace(api(library, "13.0"), declared={release: unit})
    monkeypatch.setattr(build, "build", lambda *_: planted_api)
    out = bindgen("verify", "--lib", library, "--versions", "13.0", *HEADERS_AND_TABLE, status=1).out
    assert name in out.partition("Differences:")[2]


def test_a_branch_for_another_target_is_a_difference(sample):
    sample.write_text("#ifdef _WIN32\n#define PATH_LENGTH 260\n#else\n#define PATH_LENGTH 4096\n#endif\n")
    out = verify_header(sample, "--target", "all", status=1).out
    assert [row[6] for row in rows(out)] == ["0", "0", "1"]
    assert "sample 1.0 windows-x86_64: PATH_LENGTH: 4096 in the bindings, 260 in C" in out


def test_a_header_of_ones_own_is_verified_on_the_host_by_default(sample):
    out = verify_header(sample).out
    assert [row[:3] for row in rows(out)] == [["sample", "1.0", targets.host().name]]
    assert "TWICE (1.0): it is a function-like macro" in out


def test_what_the_compiler_cannot_decide_is_said(sample):
    sample.write_text('static const char *const POINTER = "a";\nstatic const char ARRAY[] = "b";\n')
    assert "the compiler cannot tell whether" in verify_header(sample).out


def test_debians_hip_is_exact_and_its_exports_are_read_as_nm_reads_them():
    library = run(tool("cc"), "-print-file-name=libamdhip64.so").strip()
    flags = ("--lib", "hip", "--include", "5.2=/usr/include", "--versions", "5.2")
    assert len(rows(bindgen("verify", *flags, "--target", "all").out)) == 3
    listed = nm_exports(library)
    assert exports(Path(library)) == {name for name in listed if not re.fullmatch(r"hip_[\d.]+", name)}


def test_the_real_library_is_matched_to_its_release():
    path = real_library("cudart", "12.4")
    out = bindgen(
        "verify", "--lib", "cudart", "--versions", "11.8,12.4,13.0", "--library", path, *HEADERS_AND_TABLE
    ).out
    assert re.search(r"exports (\d+) of the \1 symbols of 12.4, the closest of", out)
    out = bindgen(
        "verify", "--lib", "cudart", "--versions", "13.0", "--library", path, *HEADERS_AND_TABLE, status=1
    ).out
    assert "cudaMemcpyBatchAsync is not exported by libcudart.so.12" in out


def test_exports_are_compared_both_ways(sample):
    path = shared_library(
        sample.with_suffix(".so"), "int paint, paint_v2, total, secret; extern int seek64; int *p = &seek64;"
    )
    out = verify_header(sample, "--library", path, status=1).out
    assert "Exported, but not bound:\n  p\n  secret\n" in out
    assert out.endswith("Differences:\n  sample 1.0: seek64 is not exported by sample.so\n\n1 difference\n")


def test_a_dll_is_read(tmp_path):
    source = "__declspec(dllexport) int first(void) { return 1; }\n__declspec(dllexport) int second;\nint hidden;"
    run(tool("clang"), "--target=x86_64-windows-gnu", "-c", "-xc", "-", "-o", tmp_path / "a.obj", input=source)
    run(tool("ld"), "-m", "i386pep", "--shared", "-e", "first", tmp_path / "a.obj", "-o", tmp_path / "a.dll")
    assert exports(tmp_path / "a.dll") == {"first", "second"}


@pytest.mark.parametrize("content", [None, b"", b"INPUT(libc.so.6)", b"\x7fELF\x02\x01" + bytes(20), b"MZ" + bytes(99)])
def test_a_file_that_is_no_library_is_bad_input(sample, content):
    if content is not None:
        sample.with_suffix(".so").write_bytes(content)
    outcome = verify_header(sample, "--library", "sample.so", status=2)
    assert "sample.so" in outcome.err and not outcome.out


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("linux-x86_64", "x86_64-unknown-linux-gnu x86_64-linux-gnu Linux-AMD64 manylinux2014_x86_64 linux x86-64"),
        ("linux-aarch64", "aarch64-unknown-linux-gnu aarch64-linux-gnu linux/arm64 aarch64 linux-sbsa"),
        ("windows-x86_64", "x86_64-pc-windows-msvc x86_64-windows win_amd64 windows win64 Windows-x64"),
        (None, "aarch64-apple-darwin x86_64-apple-darwin i686-linux-gnu windows-arm64 win32 riscv64 x86_64-freebsd"),
    ],
)
def test_target_spellings(expected, spellings):
    for spelling in spellings.split():
        if expected:
            assert [each.name for each in targets.choose([spelling])] == [expected], spelling
        else:
            with pytest.raises(InputError, match="known: linux-x86_64, linux-aarch64, windows-x86_64"):
                targets.choose([spelling])


def test_no_cross_compiler_is_the_environments_failure(sample, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name, **rest: None if name in ("clang", "zig") else which(name, **rest))
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert "ziglang" in verify_header(sample, "--target", "windows", status=3).err
