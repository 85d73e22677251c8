"""`bindgen diff`: the known changes of real releases, the C compiler's offsets, and one small header for each kind."""

import json
import re

import pytest
from elftools.elf.elffile import ELFFile
from markdown_it import MarkdownIt
from support import bindgen, inputs, run, tool

KEYWORDS = {"DW_TAG_structure_type": "struct ", "DW_TAG_union_type": "union "}


def changes(*args, **options):
    """The changes by (kind, entity, name), each with its details as plain lines."""
    document = json.loads(bindgen("diff", *args, "--format", "json", **options).out)
    assert document["schema"] == 1
    return {
        (each["kind"], each["entity"], each["name"]): each
        | {"lines": [detail["text"].replace("`", "") for detail in each["details"]]}
        for each in document["changes"]
    }


@pytest.mark.parametrize(
    ("command", "entity", "name", "line"),
    [
        ("cudart 11.8 12.0", "type", "struct cudaDeviceProp", "size changed from 728 to 1032 bytes"),
        ("cudart 12.9 13.0", "type", "struct cudaDeviceProp", "size changed from 1032 to 1008 bytes"),
        ("cudart 12.9 13.0", "type", "struct cudaDeviceProp", "multiProcessorCount moved from 388 to 384"),
        (
            "cudart 12.9 13.0",
            "type",
            "struct cudaPointerAttributes",
            "from 24 to 88 bytes (linux-x86_64, linux-aarch64)",
        ),
        ("cudart 11.8 12.0", "macro", "cudaGetDeviceProperties", "now means cudaGetDeviceProperties_v2"),
        ("cudart 12.9 13.0", "macro", "cudaGetDeviceProperties", "meant cudaGetDeviceProperties_v2, now"),
        ("cudart 12.9 13.0", "function", "cudaMemAdvise", "4 (location) changed from int to struct cudaMemLocation"),
        ("cuda 12.9 13.0", "macro", "cuCtxCreate", "meant cuCtxCreate_v2, now means cuCtxCreate_v4"),
        ("cuda 12.9 13.0", "macro", "cuCtxCreate", "to (CUcontext *pctx, CUctxCreateParams *ctxCreateParams, "),
        ("cuda 11.8 12.0", "enumerator", "CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS", "from 93 to 122"),
        ("cuda 12.9 13.0", "type", "struct CUtensorMap_st", "alignment changed from 64 to 128"),
    ],
)
def test_known_breaks(command, entity, name, line):
    change = changes("--lib", *command.split())["changed", entity, name]
    assert change["breaks"]
    assert any(line in each for each in change["lines"]), change["lines"]


def test_hip_from_local_headers():
    """Debian's HIP predates the macro that hides the old symbol."""
    found = changes("--lib", "hip", "--include", "5.2=/usr/include", "5.2", "6.2")
    change = found["changed", "macro", "hipGetDeviceProperties"]
    assert change["lines"][0] == "meant hipGetDeviceProperties, now means hipGetDevicePropertiesR0600"


def test_offsets_are_the_compilers(tmp_path):
    change = changes("--lib", "cudart", "12.9", "13.0")["changed", "type", "struct cudaDeviceProp"]
    moves = [
        match.groups() for line in change["lines"] if (match := re.match(r"(\w+) moved from (\d+) to (\d+)", line))
    ]
    assert len(moves) > 50
    assert change["reached_by"] == ["cudaChooseDevice", "cudaGetDeviceProperties"]
    for column, release in enumerate(("12.9", "13.0"), 1):
        found = inputs("cudart", release)
        flags = [f"-I{folder}" for folder in found.known[found.releases[0]].folders]
        checks = (f'_Static_assert(offsetof(struct cudaDeviceProp, {m[0]}) == {m[column]}, "");' for m in moves)
        source = "#include <stddef.h>\n#include <cuda_runtime_api.h>\n" + "\n".join(checks)
        run(tool("cc"), *flags, "-fsyntax-only", "-x", "c", "-", input=source)


@pytest.mark.parametrize(
    ("library", "old", "new"),
    [("cuda", "11.8", "13.0"), ("cudart", "11.8", "13.0"), ("hip", "6.2", "7.1"), ("nvml", "11.8", "13.0")],
)
def test_the_types_reported_as_resized_are_those_that_the_compiler_resizes(library, old, new, tmp_path):
    before = sizes_by_compiler(library, old, tmp_path)
    after = sizes_by_compiler(library, new, tmp_path)
    in_both = before.keys() & after.keys()
    resized = {name: (before[name], after[name]) for name in in_both if before[name] != after[name]}
    assert resized

    reported = {}
    for change in changes("--lib", library, old, new).values():
        for line in change["lines"]:
            if match := re.fullmatch(r"size changed from (\d+) to (\d+) bytes( \(.*linux-x86_64.*\))?", line):
                reported |= dict.fromkeys([change["name"], *change["aliases"]], (int(match[1]), int(match[2])))
    assert {name: reported[name] for name in in_both & reported.keys()} == resized


def sizes_by_compiler(library, release, folder):
    """By name, the size of each struct and union that the library's headers name and define."""
    pinned = inputs(library, release)
    headers = pinned.spec.headers
    flags = [f"-I{path}" for path in (*headers.search, *pinned.known[pinned.releases[0]].folders)]
    flags += [f"-D{macro}" for macro in headers.configurations[0]]
    source = f"#include <{headers.include[0]}>\n"
    output = folder / "types.o"
    run(tool("cc"), *flags, "-g", "-fno-eliminate-unused-debug-types", "-c", "-xc", "-", "-o", output, input=source)

    sizes = {}
    with output.open("rb") as file:
        for entry in next(ELFFile(file).get_dwarf_info().iter_CUs()).get_top_DIE().iter_children():
            record = entry
            while record.tag == "DW_TAG_typedef" and "DW_AT_type" in record.attributes:
                record = record.get_DIE_from_attribute("DW_AT_type")
            if record.tag in KEYWORDS and "DW_AT_byte_size" in record.attributes and "DW_AT_name" in entry.attributes:
                name = KEYWORDS.get(entry.tag, "") + entry.attributes["DW_AT_name"].value.decode()
                sizes[name] = record.attributes["DW_AT_byte_size"].value
    return sizes


def test_formats_and_exit_status():
    text = bindgen("diff", "--lib", "cudart", "12.9", "13.0", "--fail-on-break", status=1).out
    assert re.findall(r"^\w[\w ]*$", text, re.MULTILINE) == ["ABI breaks", "Changed", "Deprecated", "Removed", "Added"]
    assert "\n    multiProcessorCount moved from 388 to 384\n" in text
    markdown = bindgen("diff", "--lib", "cudart", "12.9", "13.0", "--format", "markdown").out
    assert markdown.startswith("## cudart 12.9 to 13.0\n")
    assert "\n  - `multiProcessorCount` moved from 388 to 384\n" in markdown


def test_a_new_version_number_is_no_break():
    found = changes("--lib", "cublas", "12.4", "12.5", "--fail-on-break")
    assert found["changed", "constant", "CUBLAS_VER_MINOR"]["lines"] == ["value changed from 4 to 5"]


def test_direction_latest_and_derived():
    assert ("added", "function", "cublasSetSmCountTarget") in changes("--lib", "cublas", "11.2", "11.3")
    assert changes("--lib", "cublas", "11.3", "11.2")["removed", "function", "cublasSetSmCountTarget"]["breaks"]
    assert "11.2 is derived" in bindgen("diff", "--lib", "cublas", "11.2", "11.7").out
    assert "No changes." in bindgen("diff", "--lib", "nvrtc", "latest", "latest").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("nvrtc 12.7 13.0", "no known release 12.7"),
        ("nvrtc 12.0-12.4 13.0", "not a release"),
        ("nvrt 12.0 13.0", "nvrtc?"),
    ],
)
def test_bad_input(words, message):
    assert message in bindgen("diff", "--lib", *words.split(), status=2).err


@pytest.fixture
def two_headers(tmp_path):
    def write(old, new):
        (tmp_path / "own").mkdir()
        (tmp_path / "own" / "library.yaml").write_text("headers: {include: [own.h], owns: [own.h]}")
        (tmp_path / "bindgen.yaml").write_text("specs: [own]\nlibraries: {own: {include: {1.0: old, 2.0: new}}}")
        for folder, text in {"old": old, "new": new}.items():
            (tmp_path / folder).mkdir()
            (tmp_path / folder / "own.h").write_text(text + "\n")
        return ["--config", tmp_path / "bindgen.yaml", "--lib", "own", "1.0", "2.0"]

    return write


@pytest.mark.parametrize(
    ("old", "new", "line", "breaks"),
    [
        ("int f(int a);", "int f(unsigned a);", "parameter 1 (a) changed from int to unsigned int", True),
        ("int f(char *a);", "int f(const char *b);", "parameter 1 (b) changed from char * to const char *", False),
        ("int f(void);", "float f(void);", "result changed from int to float", True),
        ("int f(int a);", "int f(int a, ...);", "parameters changed from (int a) to (int a, ...)", True),
        ("int f(int); int g(void);", "int g(void);", "no longer declared", True),
        ("int f(void);", '__attribute__((deprecated("use g"))) int f(void);', "use g", False),
        ("extern int v;", "extern long long v;", "type changed from int to long long", True),
        ("typedef int t; void f(t);", "typedef float t; void f(t);", "definition changed from int to float", True),
        (
            "typedef void (*t)(int);",
            "typedef void (*t)(char);",
            "definition changed from void (*)(int) to void (*)(char)",
            True,
        ),
        ("enum e {A};", "enum e {A = 1};", "value changed from 0 to 1", True),
        ('#define S "a"', '#define S "b"', 'value changed from "a" to "b"', True),
        ("struct s {int a, b;};", "struct s {int b, a;};", "a moved from 0 to 4", True),
        ("struct s {int a;};", "struct s {float a;};", "a changed from int to float", True),
        ("struct s {int a, b;};", "struct s {int a, c;};", "b removed; it was at 4", True),
        ("struct s {int a:2, b:3;};", "struct s {int a:3, b:3;};", "b moved from bit 2 to bit 3", True),
        ("struct s {int a:2;};", "struct s {int a:3;};", "a changed from 2 to 3 bits", True),
        ("struct s {int a, reserved[3];};", "struct s {int a, b, reserved[2];};", "b added at 4", False),
        ("struct s {int reserved[3];};", "struct s {int reserved[4];};", "size changed from 12 to 16 bytes", True),
        ("struct s {long a;};", "struct s {long long a;};", "size changed from 4 to 8 bytes (windows-x86_64)", True),
        ("union u {int a;};", "union u {int a; char b;};", "b added at 0", False),
        ("struct s {union {int a;};};", "struct s {union {float a;};};", "a changed from int to float", True),
        (
            "struct s {struct {int a;} in[2];};",
            "struct s {struct {float a;} in[2];};",
            "a changed from int to float",
            True,
        ),
        ("typedef struct {int a;} t;", "typedef struct s {int b, a;} t;", "a moved from 0 to 4", True),
        ("struct s {int a;}; void f(struct s *);", "struct s; void f(struct s *);", "now opaque", True),
        ("struct s; void f(struct s *);", "struct s {int a;}; void f(struct s *);", "no longer opaque", False),
        ("typedef enum {A} t;", "typedef struct {int a;} t;", "changed between an enum and a record", True),
    ],
)
def test_each_kind_of_change(two_headers, old, new, line, breaks):
    found = changes(*two_headers(old, new), "--fail-on-break", status=int(breaks))
    assert [change["breaks"] for change in found.values() if line in change["lines"]] == [breaks], found


def test_comments_and_parameter_names_are_no_change(two_headers):
    assert changes(*two_headers("int f(int a);", "/** New text. */ int f(int b);")) == {}


def test_functions_reach_a_struct_through_other_types(two_headers):
    rest = """
        typedef struct in in_t; struct out {in_t *in; struct out *next;};
        typedef void (*callback)(struct out *);
        void direct(in_t); void far(callback); void apart(int);"""
    found = changes(*two_headers("struct in {int a;};" + rest, "struct in {int a, b;};" + rest))
    assert [(c["name"], c["aliases"], c["reached_by"]) for c in found.values()] == [
        ("struct in", ["in_t"], ["direct", "far"])
    ]


def test_header_text_stays_text_in_markdown(two_headers):
    command = two_headers('#define S ""', '#define S "<b>[x](y)"')
    assert r'to "\<b\>\[x\](y)"' in bindgen("diff", *command, "--format", "markdown").out


def test_a_backtick_in_a_headers_string_is_no_markup(two_headers):
    command = two_headers('#define S "`"', '#define S "`a|b`"')
    line = 'value changed from "`" to "`a|b`"'
    assert line in bindgen("diff", *command).out
    html = MarkdownIt().render(bindgen("diff", *command, "--format", "markdown").out)
    assert line.replace('"', "&quot;") in html
