"""`bindgen show`. Its spellings are looked up in the committed output."""

import operator
import re
from pathlib import Path

import freshness
import pytest
from support import ROOT, bindgen, import_copy


def show(*args, **options):
    """The first line, and each section's rows as pairs."""
    heading, *blocks = bindgen("show", *args, **options).out.rstrip().split("\n\n")
    sections = {"": heading}
    for title, *lines in map(str.splitlines, blocks):
        sections[title] = [re.match(r"  (\S*) +(.*)", line).groups() for line in lines]
    return sections


def test_a_macro_for_several_symbols():
    found = show("--lib", "cuda", "cuCtxCreate", "--versions", "12.4,12.9-13.0")
    assert [(span, text.partition("(")[0]) for span, text in found["Variants"]] == [
        ("12.4-12.9", "CUresult cuCtxCreate_v2"),
        ("13.0", "CUresult cuCtxCreate_v4"),
    ]
    assert ("12.9-13.0", "cuCtxCreate_v4") in found["Linker symbols"]
    assert ("12.4-13.0", "cuCtxCreate, declared with -D__CUDA_API_VERSION_INTERNAL") in found["Linker symbols"]
    assert ("pythonic", "cuda.ctx_create(flags, dev) calls cuCtxCreate_v2") in found["Spellings"]
    assert ("c", "cuCtxCreate_v4 (13.0)") in found["Spellings"]


def test_a_struct_and_an_enumerator():
    variants = show("--lib", "cudart", "struct cudaDeviceProp", "--versions", "12.9-13.0")["Variants"]
    assert [row for row in variants if row[0] or "multiProcessorCount" in row[1]] == [
        ("12.9", "struct cudaDeviceProp: 1032 bytes, aligned to 8"),
        ("", "388  int multiProcessorCount"),
        ("13.0", "struct cudaDeviceProp: 1008 bytes, aligned to 8"),
        ("", "384  int multiProcessorCount"),
    ]
    name = "CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS"
    members = show("--lib", "cuda", "CUdevice_attribute", "--versions", "11.8-12.0")["Enumerators"]
    assert {("11.8", f"{name} = 93"), ("12.0", f"{name} = 122")} <= set(members)


def test_overrides_come_with_their_file_and_line():
    found = show("--lib", "cublas", "get_sm_count_target", "--versions", "11.2-11.7")
    assert found[""] == "cublasGetSmCountTarget: in 11.3-11.7 of cublas 11.2-11.7"
    written = []
    for where, _ in found["Overrides"]:
        file, _, line = where.rpartition(":")
        written.append(
            (
                Path(file).resolve().relative_to(ROOT / "specs").as_posix(),
                Path(file).read_text().splitlines()[int(line) - 1],
            )
        )
    assert any(file == "shared/blas-calls.yaml" and "Get" in line for file, line in written)
    assert any(file == "cublas/versions/11.0-11.2.yaml" and "cublasGetSmCountTarget" in line for file, line in written)


@pytest.mark.parametrize(
    ("library", "name", "outputs"),
    [
        ("nvrtc", "nvrtcGetPTX", 6),
        ("nvrtc", "NVRTC_ERROR_COMPILATION", 5),
        ("hip", "hipGetDeviceProperties", 6),
        ("hip", "hipDeviceProp_tR0600", 5),
        ("hip", "HIP_VERSION_MAJOR", 5),
    ],
)
def test_each_spelling_is_in_its_output(library, name, outputs):
    found = show("--lib", library, name)
    rows = found["Spellings"]
    assert len({output for output, _ in rows}) == outputs
    generated = freshness.generated(library)
    raw, pythonic = import_copy(generated / "ctypes", f"c_{library}", library)
    files = {
        "cython": [generated / "cython" / f"cy{library}.pxd"],
        "rust": (generated / "rust" / library / "src").glob("*.rs"),
        "c": [generated / "c" / f"{library}_symbols.h"],
        "c-loader": [generated / "c-loader" / f"{library}_loader.h"],
    }
    words = {
        output: {w for path in paths for w in re.findall(r"\w+", path.read_text())} for output, paths in files.items()
    }
    raw.library.use(version=found[""].rpartition("-")[2])
    for output, text in (row for row in rows if not row[1].startswith("left out")):
        *_, path = re.match(r"(\w+(\.|::))?([\w.]+)", text).groups()
        if output in words:
            assert path in words[output], text
        else:
            assert path.partition(".")[0] in dir(raw if output == "ctypes" else pythonic), text
            if "." in path:
                assert operator.attrgetter(path)(pythonic) == getattr(raw, name)


def test_reserved_words_and_what_is_left_out(tmp_path):
    (tmp_path / "own.h").write_text(
        "int type(int); int cdef(int); struct count {int a;}; extern int count; __int128 wide(void);\n"
    )
    own = ("--lib", "own", "--header", "own.h")
    assert ("rust", "own::r#type") in show(*own, "type", cwd=tmp_path)["Spellings"]
    assert ("cython", "cyown.cdef_") in show(*own, "cdef", cwd=tmp_path)["Spellings"]
    both = show(*own, "count", cwd=tmp_path)["Spellings"]
    assert [text for output, text in both if output == "ctypes"] == ["c_own.count", "c_own.struct_count"]
    assert dict(both)["c"].startswith("left out: it is a variable")
    assert re.fullmatch("left out: .*__int128.*", show(*own, "wide", cwd=tmp_path)["Variants"][0][1])


def test_an_unknown_name_gets_the_nearest():
    assert "did you mean nvrtcVersion" in bindgen("show", "--lib", "nvrtc", "nvrtcVerison", status=2).err


@pytest.mark.parametrize(
    ("pythonic", "c_name"),
    [
        ("BodyPlan", "body_plan_t"),
        ("owl.BodyPlan", "body_plan_t"),
        ("Egg", "struct egg"),
        ("Mood", "mood_t"),
        ("Mood.SLEEPY", "MOOD_SLEEPY"),
        ("Perch", "perch_t"),
        ("MAX_EGGS", "maxEggs"),
        ("owl.hoot_twice", "hootTwice"),
    ],
)
def test_a_pythonic_name_leads_to_its_c_name(pythonic, c_name, tmp_path):
    header = """
        typedef struct body_plan_st {int wings;} body_plan_t; struct egg {int size;};
        typedef enum {MOOD_SLEEPY} mood_t; typedef struct perch_st *perch_t;
        #define maxEggs 4
        int hootTwice(perch_t, mood_t, struct egg, body_plan_t);\n"""
    (tmp_path / "owl.h").write_text(header)
    own = ("--lib", "owl", "--header", "owl.h")
    found = show(*own, pythonic, cwd=tmp_path)
    assert found[""].startswith(f"{c_name}: ") and found == show(*own, c_name, cwd=tmp_path)
    bare = pythonic.removeprefix("owl.")
    assert f"owl.{bare}" in [text.partition("(")[0] for output, text in found["Spellings"] if output == "pythonic"]
    bindgen("generate", *own, "--backend", "ctypes", cwd=tmp_path)
    module = import_copy(tmp_path / "generated" / "ctypes", "owl")
    assert bare.partition(".")[0] in dir(module)
