"""The `c-loader` headers, judged by three compilers, the real headers and real libraries."""

import subprocess
from pathlib import Path

import faking
import freshness
import pytest
import support
from loopback import write

STRICT = ("-Wall", "-Wextra", "-pedantic", "-Werror")
COMPILERS = {
    "gcc": ("cc", "-xc", "-std=c99"),
    "clang": ("clang", "-xc", "-std=c99"),
    "mingw": ("x86_64-w64-mingw32-gcc", "-xc", "-std=c99"),
    "g++": ("c++", "-xc++", "-std=c++11"),
    "clang++": ("clang", "-xc++", "-std=c++11"),
    "mingw++": ("x86_64-w64-mingw32-g++", "-xc++", "-std=c++11"),
}


def including(*libraries):
    return "".join(f'#define {name.upper()}_LOADER_IMPLEMENTATION\n#include "{name}_loader.h"\n' for name in libraries)


def committed_headers(*libraries):
    return freshness.generated(*libraries) / "c-loader"


def check(compiler, text, *flags):
    program, *language = COMPILERS[compiler]
    support.run(support.tool(program), *language, *STRICT, *flags, "-S", "-o", "/dev/null", "-", input=text)


def program(text, folder, *flags, headers):
    support.run(support.tool("cc"), "-xc", "-", *flags, f"-I{headers}", "-ldl", "-o", folder / "main", input=text)
    return folder / "main"


NVIDIA = [name for name in support.LIBRARIES if name not in support.FROM_DEBIAN]
TOGETHER = [
    pytest.param(NVIDIA, id="nvidia"),
    pytest.param(support.FROM_DEBIAN, id="amd", marks=pytest.mark.large),
]


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("libraries", TOGETHER)
def test_all_of_a_vendors_headers_in_one_file_compile_cleanly(libraries, compiler):
    check(compiler, including(*libraries), f"-I{committed_headers(*libraries)}")


def test_so_do_both_vendors_runtimes_and_monitors():
    """Their maths libraries give one name to two types, such as `float2`, and RCCL has NCCL's names."""
    libraries = [*NVIDIA, "hip", "hiprtc", "amdsmi"]
    check("gcc", including(*libraries), f"-I{committed_headers(*libraries)}")


@pytest.mark.parametrize("compiler", ["gcc", "clang++"])
@pytest.mark.parametrize("libraries", TOGETHER)
def test_so_do_a_vendors_oldest_releases_when_optimised(libraries, compiler):
    oldest = {name: support.committed(name)[0].split(".") for name in libraries}
    flags = [f"-D{name.upper()}_RELEASE={int(major) * 1000 + int(minor)}" for name, (major, minor) in oldest.items()]
    check(compiler, including(*reversed(libraries)), f"-I{committed_headers(*libraries)}", "-O2", *flags)


@pytest.mark.parametrize(
    ("before", "complaint"),
    [
        ("#define CUDART_RELEASE 12090", "must be major * 1000 + minor"),
        ("#pragma pack(1)", "bindgen_has_the_layout_of_the_vendor"),
    ],
)
def test_an_unknown_release_or_another_layout_does_not_compile(before, complaint):
    command = [support.tool("cc"), "-fsyntax-only", f"-I{committed_headers('cudart')}", "-xc", "-"]
    done = subprocess.run(command, input=f'{before}\n#include "cudart_loader.h"', capture_output=True, text=True)
    assert done.returncode and complaint in done.stderr


ASK = """
#define CUDART_RELEASE %d
#include "cudart_loader.h"
#include <stdio.h>
void %s(const char *path) {
    struct cudart_library rt;
    if (cudart_load(&rt, path)) puts(rt.error);
    printf("%%d %%zu %%s ", rt.release, sizeof(struct cudaDeviceProp), rt.cudaGetErrorName(cudaErrorMemoryAllocation));
    puts(rt.cudaGetDeviceProperties ? "has it" : cudart_why(&rt, "cudaGetDeviceProperties"));
}
"""


def test_files_of_two_releases_share_one_loader_on_the_real_runtimes(tmp_path):
    write(tmp_path, {"old.c": ASK % (12009, "as_12"), "new.c": ASK % (13000, "as_13")})
    main = (
        including("cudart")
        + "void as_12(char *), as_13(char *); int main(int n, char **v) { as_12(v[1]); as_13(v[1]); }"
    )
    built = program(main, tmp_path, tmp_path / "old.c", tmp_path / "new.c", headers=committed_headers("cudart"))
    old, new = (support.real_library("cudart", release) for release in ("12.9", "13.0"))
    assert support.run(built, old).splitlines() == [
        "12009 1032 cudaErrorMemoryAllocation has it",
        "12009 1008 cudaErrorMemoryAllocation "
        f"cudaGetDeviceProperties is built for CUDA 13.0, and differs in this library; loaded 12.9 from {old}"
        "; to call it there, build with CUDART_RELEASE as 12009",
    ]
    assert support.run(built, new).splitlines() == [
        f"13000 1032 cudaErrorMemoryAllocation cudaGetDeviceProperties_v2 needs CUDA 12.0-12.9; loaded 13.0 from {new}",
        "13000 1008 cudaErrorMemoryAllocation has it",
    ]


def test_a_revision_that_would_overrun_is_refused(tmp_path):
    name = "nvmlDeviceGetComputeRunningProcesses_v3"
    main = f"""int main(int n, char **v) {{
        struct nvml_library nvml;
        return nvml_load(&nvml, v[1]) || puts(nvml.{name} ? "has it" : nvml_why(&nvml, "{name}")) < 0;
    }}"""
    built = program(including("nvml") + main, tmp_path, headers=committed_headers("nvml"))
    answers = "- {function: nvmlInit}\n- {function: nvmlSystemGetDriverVersion, gives: {version: %s}}"
    first, later = (faking.fake(tmp_path, "nvml", "12.2", answers % version) for version in ("535.43.02", "535.104.05"))
    assert "may differ in this build of the library" in support.run(built, first)
    assert support.run(built, later) == "has it\n"


def test_a_subset_is_short_and_serves_the_example(tmp_path):
    example = (support.ROOT / "examples/c/launch.c").read_text()
    calls = [line.split(", ")[1] for line in example.splitlines() if line.lstrip().startswith("CALL(")]
    (tmp_path / "names.txt").write_text("\n".join(calls))
    flags = ("--versions", "11.7", "--symbols", "names.txt", "--backend", "c-loader")
    support.bindgen("generate", "--lib", "cuda", "--lib", "nvrtc", *flags, cwd=tmp_path)
    headers = tmp_path / "generated/c-loader"
    assert len((headers / "cuda_loader.h").read_text().splitlines()) < 720
    built = program(example, tmp_path, "-std=c99", *STRICT, headers=headers)
    done = subprocess.run([built], env={"BINDGEN_CUDA_LIBRARY": "/absent.so"}, capture_output=True, text=True)
    assert done.stderr.startswith("launch: cannot load /absent.so (from BINDGEN_CUDA_LIBRARY)")


@pytest.mark.parametrize(
    "header", [*support.CASES, Path("/usr/include/zlib.h"), Path("/usr/include/png.h")], ids=lambda path: path.stem
)
def test_any_header_has_the_compilers_facts(header, tmp_path):
    flags = ("--lib", "lib", "--header", header, "--backend", "c-loader")
    assert "lib c-loader: " in support.bindgen("verify", *flags, cwd=tmp_path).out


def test_the_systems_types_stay_the_systems(tmp_path):
    header = """
        #include <stdio.h>
        #include <sys/stat.h>
        #include <time.h>
        typedef struct { struct timespec when; off_t where; } stamp;
        int error(FILE *stream, const struct stat *status, stamp *into);
    """
    source = """#include "toy.h"
        int error(FILE *f, const struct stat *s, stamp *t) { return fprintf(f, "%ld", t->when.tv_nsec + s->st_size); }
    """
    write(tmp_path, {"toy.h": header})
    support.bindgen("generate", "--lib", "toy", "--header", "toy.h", "--backend", "c-loader", cwd=tmp_path)
    support.shared_library(tmp_path / "libtoy.so", source, f"-I{tmp_path}")
    main = """int main(void) {
        struct toy_library toy;
        struct stat status = {.st_size = 2};
        return toy_load(&toy, NULL) || toy.error_(stdout, &status, &(stamp){.when.tv_nsec = 40}) < 0;
    }"""
    text = "#include <sys/stat.h>\n#include <time.h>\n" + including("toy") + main
    built = program(text, tmp_path, "-Wall", "-Werror", headers=tmp_path / "generated/c-loader")
    assert support.run(built, env={"LD_LIBRARY_PATH": str(tmp_path)}) == "42"


def test_the_librarys_names_win_over_the_loaders_and_cpp_keywords_give_way(tmp_path):
    header = """
        #include <sys/select.h>
        #define TOY_RELEASE "Toy 5.4"
        struct toy_library { int class; };
        typedef int toy_why;
        int toy_load(struct toy_library *, fd_set *), new(void);
    """
    write(tmp_path, {"toy.h": header})
    flags = ("--lib", "toy", "--header", "toy.h", "--backend", "c-loader")
    assert "the C loader's own is TOY_RELEASE_" in support.bindgen("generate", *flags, cwd=tmp_path).err
    support.bindgen("verify", "--out=generated", *flags, cwd=tmp_path)
    support.shared_library(tmp_path / "libtoy.so", "int toy_load(int *first, void *set) { return *first; }")
    text = f"""#include <sys/select.h>\n{including("toy")}
    int main(void) {{
        struct toy_library_ toy;
        struct toy_library theirs = {{7}};
        fd_set set;
        if (toy_load(&toy, NULL)) return 1;
        printf("%s %d %.3s", TOY_RELEASE, toy.toy_load(&theirs, &set), toy.new_ ? "" : toy_why_(&toy, "new_"));
    }}"""
    headers = tmp_path / "generated/c-loader"
    check("g++", text, f"-I{headers}")
    built = program(text, tmp_path, *STRICT, headers=headers)
    assert support.run(built, env={"LD_LIBRARY_PATH": str(tmp_path)}) == "Toy 5.4 7 new"


@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_a_function_type_of_a_stub_header_is_left_to_the_real_one(compiler):
    real = "typedef enum { FINE } VdpStatus; typedef VdpStatus VdpGetProcAddress(unsigned, unsigned, void **);\n"
    check(compiler, real + including("cuda", "cudart"), f"-I{committed_headers('cuda', 'cudart')}")


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("NVRTC_ERROR_COMPILATION = 6", "NVRTC_ERROR_COMPILATION = 60", "NVRTC_ERROR_COMPILATION: "),
        ("(*nvrtcVersion)(int *, int *)", "(*nvrtcVersion)(int *, long *)", "nvrtcVersion is "),
        ('{"nvrtcGetPTX", ', '{"nvrtcGetCUBIN", ', "the symbol of nvrtcGetPTX"),
    ],
)
def test_verify_finds_a_planted_fault(right, wrong, complaint, tmp_path):
    flags = ("--lib", "nvrtc", "--versions", "13.0", "--backend", "c-loader", "--out", "out")
    support.bindgen("generate", *flags, cwd=tmp_path)
    header = tmp_path / "out/c-loader/nvrtc_loader.h"
    assert right in header.read_text()
    header.write_text(header.read_text().replace(right, wrong))
    assert complaint in support.bindgen("verify", *flags, cwd=tmp_path, status=1).out
