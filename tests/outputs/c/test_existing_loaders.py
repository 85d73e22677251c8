"""The C outputs in programs that have a loader of their own, or the vendor's header too."""

import re
import shutil
import subprocess

import faking
import freshness
import pytest
import support
from loopback import write

STRICT = ("-Wall", "-Werror", "-Wno-deprecated-declarations")


def compile_after(library, release, text, *flags, language="c", check=True):
    """Compile C after the vendor's first header. C++ gets our stand-ins for the class libraries that it includes."""
    source = support.headers(library, release)
    folders = [f"-I{folder}" for folder in source.folders]
    stubs = [f"{'-idirafter' if language == 'c' else '-I'}{folder}" for folder in source.headers.search]
    defines = [f"-D{define}" for define in source.headers.configurations[0]]
    command = [support.tool("cc"), *STRICT, *stubs, *folders, *defines, "-x", language, "-", *flags]
    text = f"#include <{source.headers.include[0]}>\n{text}"
    if check:
        return support.run(*command, input=text)
    return subprocess.run(command, input=text, capture_output=True, text=True).stderr


@pytest.fixture(scope="module")
def iree(tmp_path_factory):
    """The folder of the tables that examples/iree gives."""
    folder = shutil.copytree(support.ROOT / "examples/iree", tmp_path_factory.mktemp("example") / "iree")
    assert support.bindgen("generate", cwd=folder).err == ""
    support.bindgen("verify", "--out=generated", "--lib=hip", "--versions=7.1", cwd=folder)
    return folder / "generated/c"


def listed(name):
    return re.findall(r"(?m)^\w+", (support.ROOT / "examples/iree" / name).read_text())


LOOKS_UP = """
#include <dlfcn.h>
#include <stdio.h>
static struct {
#define IREE_CU_PFN_DECL(name, ...) CUresult (*name)(__VA_ARGS__);
#include "cuda_symbols.h"
#undef IREE_CU_PFN_DECL
} table;

void add_nodes(CUgraph graph, CUDA_KERNEL_NODE_PARAMS *kernel, CUgraphNode *node, CUgraphExec *executable) {
    table.cuGraphAddKernelNode(node, graph, NULL, 0, kernel);
    table.cuGraphInstantiate(executable, graph, node, NULL, 0);
}

int main(int count, char **arguments) {
    Dl_info found;
    *(void **)&table.cuGetProcAddress = dlsym(dlopen(arguments[1], RTLD_NOW), "cuGetProcAddress");
#define IREE_CU_PFN_DECL(name, ...) \\
    if (table.cuGetProcAddress(#name, (void **)&table.name, 11030, 0) || !dladdr(table.name, &found)) return 1; \\
    printf("%s %s\\n", #name, found.dli_sname);
#include "cuda_symbols.h"
}
"""


@pytest.mark.large  # IREE's tables include HIP's
@pytest.mark.parametrize("release", ["12.2", "13.0"])
def test_a_loader_with_a_fixed_version_gets_each_function_in_its_own_order(iree, release, tmp_path):
    versions = [f"{name}*" for name in listed("cuda.txt")]
    write(tmp_path, {"names.txt": "\n".join(versions)})
    driver = faking.compiled(faking.generate(tmp_path, "cuda", "--versions", release, "--symbols=names.txt"), release)
    compile_after("cuda", release, LOOKS_UP, f"-I{iree}", "-D_GNU_SOURCE", "-ldl", "-o", tmp_path / "main")
    symbols = dict(map(str.split, support.run(tmp_path / "main", driver).splitlines()))
    assert list(symbols) == listed("cuda.txt")
    assert (symbols["cuCtxCreate"], symbols["cuGraphInstantiate"]) == ("cuCtxCreate_v2", "cuGraphInstantiate_v2")


@pytest.mark.parametrize(("release", "version"), [("12.9", 11030), ("12.9", 12090), ("13.2", 12000)])
def test_each_row_for_a_version_has_the_vendors_type_for_it(release, version, tmp_path):
    flags = ("--lib=cuda", "--versions", release, "--backend=c", f"--option=c.api_version={version}")
    support.bindgen("generate", *flags, cwd=tmp_path)
    table = tmp_path / "generated/c/cuda_symbols.h"
    typedefs = (support.headers("cuda", release).folders[0] / "cudaTypedefs.h").read_text()
    offered = {}
    for name, since in re.findall(r"\*PFN_(\w+)_v(\d+)\)", typedefs):
        if offered.get(name, 0) < int(since) <= version:
            offered[name] = int(since)
    rows = dict(re.findall(r"(?m)^CUDA_PFN_DECL\((\w+), (.*)\)$", table.read_text()))
    assert len(offered) > 300 and offered.keys() - rows.keys() <= {"cuProfilerInitialize"}
    test = 'if (!__builtin_types_compatible_p(PFN_{0}_v{1}, CUresult (*)({2}))) puts("{0}");'
    tests = [test.format(name, since, rows[name]) for name, since in offered.items() if name in rows]
    text = "#include <cudaTypedefs.h>\n#include <stdio.h>\nint main(void) {\n" + "\n".join(tests) + "}"
    compile_after("cuda", release, text, "-D__CUDA_API_VERSION_INTERNAL", "-o", tmp_path / "main")
    longer = ["cuGraphAddKernelNode", "cuGraphExecKernelNodeSetParams", "cuGraphKernelNodeSetParams"]
    assert sorted(support.run(tmp_path / "main").split()) == (longer if version < 12000 else [])


@pytest.mark.parametrize(
    ("library", "version", "complaint"),
    [
        ("cuda", 12040, "the headers of 12.2 do not know what version 12040 gives"),
        ("cuda", 113, "write 12.2 as 12020"),
        ("nvrtc", 11030, "nvrtc has no look-up function"),
    ],
)
def test_a_version_that_cannot_be_served_is_refused(library, version, complaint, tmp_path):
    write(tmp_path, {"bindgen.yaml": f"schema: 1\noptions:\n  c.api_version: {version}\n"})
    error = support.bindgen("generate", "--lib", library, "--versions=12.2", "--backend=c", cwd=tmp_path, status=2).err
    assert "bindgen.yaml:3" in error and complaint in error


NAMES = """
#include <hip/hip_deprecated.h>
#include <stdio.h>
static struct {
#define IREE_HAL_HIP_REQUIRED_PFN_DECL(name, ...) hipError_t (*name)(__VA_ARGS__);
#define IREE_HAL_HIP_OPTIONAL_PFN_DECL(name, ...) hipError_t (*name)(__VA_ARGS__);
#define IREE_HAL_HIP_REQUIRED_PFN_STR_DECL(name, ...) const char *(*name)(__VA_ARGS__);
#include "hip_symbols.h"
#undef IREE_HAL_HIP_REQUIRED_PFN_DECL
#undef IREE_HAL_HIP_OPTIONAL_PFN_DECL
#undef IREE_HAL_HIP_REQUIRED_PFN_STR_DECL
} table;

hipError_t describe(hipDeviceProp_tR0000 *properties) { return table.hipGetDeviceProperties(properties, 0); }

int main(void) {
#define IREE_HAL_HIP_REQUIRED_PFN_DECL(name, ...) puts(#name);
#define IREE_HAL_HIP_REQUIRED_PFN_STR_DECL(name, ...) puts(#name);
#define IREE_HAL_HIP_OPTIONAL_PFN_DECL(name, ...) puts(#name "?");
#include "hip_symbols.h"
}
"""


@pytest.mark.parametrize("release", ["6.1", "7.1"])
def test_a_loader_gets_its_own_macros_and_an_old_symbol_with_its_struct(iree, release, tmp_path):
    compile_after("hip", release, NAMES, f"-I{iree}", "-o", tmp_path / "main")
    names = support.run(tmp_path / "main").split()
    assert [name.rstrip("?") for name in names] == [name.removesuffix("_v1") for name in listed("hip.txt")]
    assert [name for name in names if "?" in name] == ["hipDrvGraphAddMemcpyNode?", "hipGetDeviceProperties?"]


def test_a_renamed_optional_macro_does_not_fall_back(iree):
    text = NAMES.replace("#define IREE_HAL_HIP_OPTIONAL_PFN_DECL", "#define MISSPELT")
    assert "IREE_HAL_HIP_OPTIONAL_PFN_DECL" in compile_after(
        "hip", "7.1", text, f"-I{iree}", "-fsyntax-only", check=False
    )


CODEC = """
#include "cuda_loader.h"
#ifndef CUDA_VERSION
#include <cuda.h>
#endif
typedef CUresult CUDAAPI creator(CUcontext *, unsigned, CUdevice);
static tcuCtxCreate_v2 *create;
static tcuEventCreate *create_event;

CUresult start(CUcontext *context, CUevent *event) {
    creator *same = create;
    CUDA_TEXTURE_DESC texture = {.flags = CU_TRSF_READ_AS_INTEGER};
    return same(context, CU_CTX_SCHED_BLOCKING_SYNC, texture.flags) | create_event(event, CU_EVENT_DISABLE_TIMING);
}
"""


def test_a_codec_needs_nothing_but_the_include(tmp_path):
    write(tmp_path, {"names.txt": "cuCtxCreate_v2 cuEventCreate cuTexObjectCreate"})
    flags = ("--lib=cuda", "--versions=13.0", "--symbols=names.txt", "--backend=c-loader")
    support.bindgen("generate", *flags, "--option=c-loader.typedefs=t{name}", cwd=tmp_path)
    for compiler in ("cc", "x86_64-w64-mingw32-gcc"):
        command = (support.tool(compiler), *STRICT, f"-I{tmp_path}/generated/c-loader", "-fsyntax-only", "-xc", "-")
        support.run(*command, input=CODEC)
    assert "CU_MEMHOSTALLOC" not in (tmp_path / "generated/c-loader/cuda_loader.h").read_text()


MONITOR = """
#define NVML_LOADER_IMPLEMENTATION
#include "nvml_loader.h"
int main(int count, char **arguments) {
    struct nvml_library nvml;
    nvmlProcessInfo_v1_t first[1];
    nvmlProcessInfo_t newest[1];
    if (nvml_load_as(&nvml, arguments[1], 12009)) return 1;
    printf("%d ", nvml.nvmlDeviceGetComputeRunningProcesses_v1(0, 0, first));
    printf("%d", nvml.nvmlDeviceGetComputeRunningProcesses(0, 0, newest));
}
"""


def test_a_first_version_has_a_member_or_is_listed_as_left_out(tmp_path):
    name = "nvmlDeviceGetComputeRunningProcesses"
    flags = ("--lib=nvml", "--versions=12.9", "--backend=c-loader", "--symbols=names.txt", "--out=generated")
    write(tmp_path, {"names.txt": name})
    support.bindgen("generate", *flags, cwd=tmp_path)
    assert f"list {name}_v1 to get" in (tmp_path / "generated/c-loader/nvml.left-out.txt").read_text()

    write(tmp_path, {"names.txt": f"{name} {name}_v1"})
    support.bindgen("generate", *flags, cwd=tmp_path)
    support.bindgen("verify", *flags, cwd=tmp_path)
    stand_in = f"int {name}(void) {{ return 1; }} int {name}_v3(void) {{ return 3; }}"
    library = support.shared_library(tmp_path / "libnvml.so", stand_in)
    for headers in (tmp_path / "generated/c-loader", freshness.generated("nvml") / "c-loader"):
        build = (*STRICT, f"-I{headers}", "-DNVML_RELEASE=12009", "-xc", "-", "-ldl", "-o", tmp_path / "main")
        support.run(support.tool("cc"), *build, input=MONITOR)
        assert support.run(tmp_path / "main", library) == "1 3"


TELL_THEIR_RELEASE = (
    "amdsmi",
    "cublas",
    "cuda",
    "cudart",
    "cudnn",
    "cufft",
    "curand",
    "cusolverdn",
    "cusparse",
    "hip",
    "hipblas",
    "nccl",
)


@support.each_library
@pytest.mark.parametrize("language", ["c", "c++"])
def test_the_loader_can_follow_the_vendors_header(library, language):
    """If that header tells its release, the loader takes it."""
    header = freshness.generated(library) / "c-loader" / f"{library}_loader.h"
    macro = f"{library.upper()}_RELEASE"
    oldest, newest = support.committed(library)
    for release in ("11.7" if library == "cublas" else oldest, newest):  # earlier ones have no header of their own
        major, minor = map(int, release.split("."))
        number = major * 1000 + minor
        flags = [] if library in TELL_THEIR_RELEASE else [f"-D{macro}={number}"]
        flags += ["-DCUBLASLT_HAS_VENDOR_HEADER", "-DHIPRTC_HAS_VENDOR_HEADER"]  # those have no include guard
        flags += [f"-D{library.upper()}_LOADER_IMPLEMENTATION", "-fsyntax-only"]
        text = f'#include "{header}"\nextern char is_right[{macro} == {number} ? 1 : -1];'
        compile_after(library, release, text, *flags, "-w" if language == "c++" else "-Wall", language=language)


def test_a_name_means_what_the_vendors_macros_make_of_it(tmp_path):
    text = f"""#include "{freshness.generated("cuda")}/c-loader/cuda_loader.h"
        #define OFFSET(name) offsetof(struct cuda_library, name)
        _Static_assert(OFFSET(cuMemAlloc) == OFFSET(cuMemAlloc_v2) && OFFSET(cuMemcpy) == OFFSET(cuMemcpy_ptds), "");
    """
    compile_after("cuda", "12.4", text, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM", "-fsyntax-only")


@pytest.mark.parametrize(
    ("library", "complaint"), [("cuda", "is not the release of the vendor's header"), ("nvml", "error: ")]
)
def test_the_vendors_header_of_another_release_does_not_compile(library, complaint):
    text = f'#include "{freshness.generated(library)}/c-loader/{library}_loader.h"'
    choice = f"-D{library.upper()}_RELEASE=13000"
    assert complaint in compile_after(library, "12.4", text, choice, "-fsyntax-only", check=False)


def test_the_drivers_loader_and_the_runtimes_header_share_a_uuid_in_either_order():
    ours = f"{freshness.generated('cuda')}/c-loader/cuda_loader.h"
    uses = "CUuuid driver; cudaUUID_t *runtime = &driver;"
    compile_after("cudart", "12.4", f'#include "{ours}"\n{uses}', "-fsyntax-only")
    compile_after("cudart", "12.4", uses, "-include", ours, "-fsyntax-only")


GUARDED = "#ifndef TOY_H /* it is a guard */\n#define TOY_H %s\n%s\n#endif\n"
TOY = "typedef struct { int x; } toy_t;\n#define TOY_SIZE (2 + 2)\nint toy_start(toy_t *);"


@pytest.mark.parametrize(
    ("header", "after"),
    [
        (GUARDED % ("", TOY), ()),
        (GUARDED % ("1", TOY), ()),
        (f"#pragma once\n#ifndef API\n#define API\n#endif\n{TOY}", ("-DTOY_HAS_VENDOR_HEADER",)),
    ],
    ids=["empty guard", "guard with a value", "no guard"],
)
def test_the_loader_of_any_header_stands_alone_or_follows_it(header, after, tmp_path):
    write(tmp_path, {"toy.h": header})
    support.bindgen("generate", "--lib=toy", "--header=toy.h", "--backend=c-loader", cwd=tmp_path)
    text = '#include "generated/c-loader/toy_loader.h"\ntoy_t items[TOY_SIZE];'
    for flags in ((), ("-include", "toy.h", *after)):
        command = (support.tool("cc"), *STRICT, "-DAPI=", *flags, "-fsyntax-only", "-xc", "-")
        support.run(*command, input=text, cwd=tmp_path)


@pytest.mark.parametrize(
    ("names", "option", "warning"),
    [
        ("cuMemAlloc_v1", "api_version=11030", "another symbol for these: cuMemAlloc_v1 (cuMemAlloc_v2)"),
        (
            "cuLinkCreate_v1 cuLinkCreate_v2",
            "keep_order=true",
            "unless your macro pastes it: cuLinkCreate and",
        ),
    ],
)
def test_a_first_version_that_will_not_serve_is_reported(names, option, warning, tmp_path):
    write(tmp_path, {"names.txt": names})
    flags = ("--lib=cuda", "--versions=12.4", "--backend=c", "--symbols=names.txt", f"--option=c.{option}")
    (line,) = support.bindgen("generate", *flags, cwd=tmp_path).err.splitlines()
    assert warning in line
