"""The X-macro tables, compiled against the real headers."""

import re
import subprocess
from dataclasses import replace

import crates
import freshness
import pytest
import support

from gpu_bindgen.ir.c_syntax import c_declaration
from gpu_bindgen.ir.releases import Release
from gpu_bindgen.model.substitutes import with_substitutes
from gpu_bindgen.pipeline.build import source
from gpu_bindgen.reports.verify.outputs.c import forward_declarations
from gpu_bindgen.specs.globs import Globs

# Each row must have exactly the type that the header gives its name, and appear once.
CHECK_ROWS = """
#define ROW(text, result, name, ...) \\
    _Static_assert(__builtin_types_compatible_p(__typeof__(name), result(__VA_ARGS__)), text); \\
    const char row_##name[] = "row " text;
#define T_PFN_DECL(name, ...) ROW(#name, %s, name, __VA_ARGS__)
#define T_PFN_STR_DECL(name, ...) ROW(#name, const char *, name, __VA_ARGS__)
#define T_PFN_RET_DECL(result, name, ...) ROW(#name, result, name, __VA_ARGS__)
#include "%s"
"""


def rows(table, prefix, status, flags, declarations=""):
    """The names in the table, as a compiler with these flags sees it."""
    text = declarations + CHECK_ROWS.replace("define T_", f"define {prefix}_") % (status, table)
    return re.findall(
        r'"row (\w+)"', support.run(support.tool("cc"), "-w", *flags, "-xc", "-S", "-", "-o-", input=text)
    )


def pinned_rows(library, release, view=0):
    inputs, release = support.inputs(library), Release.parse(str(release))
    flags = [*source(inputs, release).flags(view), "-DHIP_DEPRECATED_H"]
    flags += ["-DHIP_INCLUDE_AMD_HIP_GL_INTEROP_H"] if release == (5, 7) else []  # its main header has those rows
    if inputs.spec.version_macro.expression == "CUDA_VERSION" and library != "cuda":  # as cuda.h would
        flags.append(f"-DCUDA_VERSION={release.major * 1000 + release.minor * 10}")
    table = crates.generated(library) / "c" / f"{library}_symbols.h"
    return rows(table, library.upper(), inputs.spec.status.type, flags, patched_in(library, release))


def patched_in(library, release):
    """Declarations of the functions that the release's headers lack, or whose parameters a patch corrects."""
    api = support.api(library)
    unit = api.units[release]
    added = {name for name in unit.symbols.keys() - api.declared[release].symbols.keys() if unit.names[name] == name}
    lines = [f"{c_declaration(with_substitutes(unit.symbols[name].type, unit), name)};" for name in added]
    declared = api.declared[release].symbols
    for name in (name for name, symbol in unit.symbols.items() if declared.get(name, symbol).type != symbol.type):
        lines += [f"#define {name} patched_{name}", f"{c_declaration(unit.symbols[name].type, name)};"]
    lines += [f"#define {macro}" for macro, names in api.spec.row_guards.items() if Globs(names).match(*added)]
    return "\n".join([forward_declarations(unit), *lines, ""])


@pytest.mark.parametrize(
    "library", [support.case(name, core=("nvrtc",)) for name in ("cuda", "hip", "hiprtc", "nvrtc")]
)
def test_each_release_gets_its_own_rows(library):
    """`verify` checks the same of every library; this does not depend on it."""
    api = support.api(library, "-".join(support.committed(library)))
    for release, unit in api.units.items():
        declared = [name for name in unit.symbols if name not in unit.configurations and unit.names.get(name) == name]
        assert sorted(pinned_rows(library, release)) == sorted(declared), release


@pytest.mark.parametrize(("library", "release"), [("cuda", "12.4"), ("cuda", "13.2"), ("nvml", "12.4")])
def test_the_headers_own_macros_bring_the_other_symbols(library, release):
    api = support.api(library, release)
    seen = [pinned_rows(library, release, view) for view in range(len(api.spec.headers.configurations))]
    assert {name for names in seen for name in names} == api.units[Release.parse(release)].symbols.keys()
    if library == "cuda":
        assert "cuMemAlloc" not in seen[0] and "cuMemcpy_ptds" not in seen[0]
        assert "cuMemcpy_ptds" in seen[1] and "cuMemcpy" not in seen[1] and "cuMemAlloc" in seen[2]


@support.each_library
def test_the_first_header_is_enough(library):
    inputs = support.inputs(library, support.committed(library)[1])
    whole = source(inputs, inputs.releases[0])
    first = replace(whole, headers=replace(whole.headers, include=whole.headers.include[:1]))
    table = crates.generated(library) / "c" / f"{library}_symbols.h"
    members = "".join(
        f"#define {library.upper()}_{form}({head}, ...) void (*name)(__VA_ARGS__);\n"
        for form, head in (("PFN_DECL", "name"), ("PFN_STR_DECL", "name"), ("PFN_RET_DECL", "result, name"))
    )
    text = (
        f'#ifndef CUDA_VERSION\n#define CUDA_VERSION 13020\n#endif\n{members}struct table {{\n#include "{table}"\n}};'
    )
    text += '_Static_assert(sizeof(struct table) > 10 * sizeof(void *), "no rows");'
    warnings = ("-Wall", "-Werror", "-Wno-deprecated-declarations")  # a vendor deprecates types that its calls take
    support.run(support.tool("cc"), "-fsyntax-only", *warnings, *first.flags(0), "-xc", "-", input=text)


@pytest.mark.large
@pytest.mark.parametrize(("release", "macro"), [("5.7", "HIPBLAS_V1"), ("6.0", "HIPBLAS_V2"), ("6.4", "HIPBLAS_V2")])
def test_no_row_or_member_takes_the_name_that_a_users_macro_gives_to_another_symbol(release, macro):
    header = [*support.headers("hipblas", release).flags(0), f"-D{macro}"]
    generated, compiler = freshness.generated("hipblas"), support.tool("cc")
    macros = support.run(compiler, *header, "-E", "-dM", "-xc", "-", input="")
    renamed = set(re.findall(r"(?m)^#define (hipblas\w+) hipblas", macros))
    names = set(rows(generated / "c" / "hipblas_symbols.h", "HIPBLAS", "hipblasStatus_t", header))
    assert renamed and names == set(pinned_rows("hipblas", release)) - renamed

    program = '#include "hipblas_loader.h"\n'
    meant = "hipblasStrmmOutofplace" if release == "5.7" else "hipblasGemmEx_v2"
    places = [f"offsetof(struct hipblas_library, {name})" for name in (meant, re.sub("Outofplace|_v2", "", meant))]
    program += f'_Static_assert({" == ".join(places)}, "");'
    support.run(compiler, *header, f"-I{generated / 'c-loader'}", "-fsyntax-only", "-xc", "-", input=program)


@pytest.mark.large
def test_a_header_before_the_first_pin_of_its_major_version_gets_that_pins_rows():
    """hipBLAS 3.0 has the calls of 3.2, and none of those that only 2.4 has."""
    table = freshness.generated("hipblas") / "c" / "hipblas_symbols.h"
    older = "#undef hipblasVersionMinor\n#define hipblasVersionMinor 0\n"
    flags = support.headers("hipblas", "7.2").flags(0)
    assert rows(table, "HIPBLAS", "hipblasStatus_t", flags, older) == pinned_rows("hipblas", "7.2")


def test_cpp_gets_the_half_functions():
    flags = source(support.inputs("cublas", "13.2"), Release(13, 2)).flags(1)
    text = f'#include "{crates.generated("cublas")}/c/cublas_symbols.h"'
    lines = support.run(support.tool("cc"), "-w", "-E", "-P", *flags, "-xc", "-", input=text)
    assert len(re.findall(r"(?m)^CUBLAS_\w*PFN_", lines)) == 539 and "CUBLAS_PFN_DECL(cublasHgemm, " in lines


def test_a_prefix_names_the_macros_and_the_rows_are_sorted(tmp_path):
    names = ["hipMemsetD8Async", "hipGetErrorName", "hipGetDeviceProperties"]
    _, table = table_for(names, tmp_path, "macro_prefix=MY", library="hip")
    assert [line for line in table.splitlines() if line.startswith("MY_")] == [
        "MY_PFN_DECL(hipGetDevicePropertiesR0600, hipDeviceProp_tR0600 *, int)",
        "MY_PFN_STR_DECL(hipGetErrorName, hipError_t)",
        "MY_PFN_DECL(hipMemsetD8Async, hipDeviceptr_t, unsigned char, size_t, hipStream_t)",
    ]


def test_a_row_is_optional_if_the_oldest_release_lacks_it():
    text = "#define HIP_OPTIONAL_PFN_DECL optional\n" + f'#include "{crates.generated("hip")}/c/hip_symbols.h"\n'
    macros = ("-DHIP_VERSION=70100000", "-DHIP_DEPRECATED_H")
    lines = support.run(support.tool("cc"), "-E", "-P", *macros, "-xc", "-", input=text)
    old, new = (next(iter(support.api("hip", each).units.values())).symbols.keys() for each in ("5.7", "7.1"))
    assert {*re.findall(r"optional\((\w+)", lines)} == new - old != set()


def test_a_header_without_its_version_macro_is_an_error():
    command = [support.tool("cc"), "-E", crates.generated("nvml") / "c/nvml_symbols.h"]
    assert "CUDA_VERSION chooses the rows" in subprocess.run(command, capture_output=True, text=True).stderr


def test_any_header(tmp_path):
    cases = ("function-pointer-nesting", "variadics", "array-parameters", "define-rename-versioned")
    text = "".join((support.CASES[0].parent / f"{name}.h").read_text() for name in cases)
    (tmp_path / "any.h").write_text(text + "struct { int a; } *nameless(void);\nvoid wide(char (*)[sizeof(long)]);\n")
    support.bindgen("generate", "--lib", "any", "--header", "any.h", "--backend", "c", cwd=tmp_path)
    names = rows(tmp_path / "generated/c/any_symbols.h", "ANY", "void", ["-include", tmp_path / "any.h"])
    assert len(names) == 13 and {"bell_find", "echo_print", "mill_copy_v3_async", "sail_trim"} <= {*names}
    report = (tmp_path / "generated/c/any.left-out.txt").read_text()
    assert "bell_hook: it is a variable" in report and "nameless: " in report and "wide: " in report


def test_the_example_loads_the_real_libamdhip64(tmp_path):
    support.bindgen("generate", "--lib", "hip", "--include", "5.2=/usr", "--backend", "c", cwd=tmp_path)
    flags = ("-Wall", "-Werror", "-D__HIP_PLATFORM_AMD__", f"-I{tmp_path}/generated/c", "-ldl")
    support.run(support.tool("cc"), support.ROOT / "examples/c/hip_info.c", *flags, "-o", tmp_path / "hip_info")
    found, missing, call = re.match(r"(\d+) .* (\d+) missing\n(.*)", support.run(tmp_path / "hip_info")).groups()
    assert int(found) > 300 and int(missing) < 10 and re.fullmatch(r"hipGetDeviceCount: hip\w+, \d+ devices", call)


def table_for(names, folder, *options, library="cuda", status=0):
    (folder / "names.txt").write_text("\n".join(names))
    flags = ("--lib", library, "--versions", "12.9-13.0" if library == "cuda" else "6.2-7.1", "--backend", "c")
    flags += ("--symbols", "names.txt", *(f"--option=c.{option}" for option in options))
    outcome = support.bindgen("generate", *flags, cwd=folder, status=status)
    if status:
        return outcome, ""
    support.bindgen("verify", "--out", "generated", *flags, cwd=folder)
    return outcome, (folder / f"generated/c/{library}_symbols.h").read_text()


def test_rows_can_have_what_the_drivers_look_up_takes(tmp_path):
    """tests/project/test_gpu.py asks a real driver for every row."""
    _, table = table_for(["cuCtxCreate_v*", "cuMemcpy_ptds"], tmp_path, "proc_address=true")
    assert 'CUDA_PFN_DECL(cuCtxCreate_v2, "cuCtxCreate", 3020, 0, CUcontext *, unsigned int, CUdevice)' in table
    assert 'CUDA_PFN_DECL(cuCtxCreate_v4, "cuCtxCreate", 12050, 0, ' in table
    assert 'CUDA_PFN_DECL(cuMemcpy_ptds, "cuMemcpy", 7000, 1, ' in table


def test_the_user_says_which_rows_are_optional(tmp_path):
    names = ["hipDrvGraphAddMemcpyNode", "hipGetDeviceProperties", "hipStreamGetId", "hipExtModuleLaunchKernel"]
    _, table = table_for(names, tmp_path, "optional=hipDrvGraph*, hipGetDeviceProperties", library="hip")
    assert re.findall(r"(?m)^HIP_OPTIONAL_PFN_DECL\((\w+)", table) == [names[0], "hipGetDevicePropertiesR0600"]
    assert re.findall(r"(?m)^HIP_PFN_DECL\((\w+)", table) == ["hipExtModuleLaunchKernel", "hipStreamGetId"]
    outcome, _ = table_for(names, tmp_path, "optional=hipStreamGetID", library="hip", status=2)
    assert "did you mean hipStreamGetId" in outcome.err


def test_a_chosen_name_without_a_row_under_the_plain_header_is_reported(tmp_path):
    names = ["cuInit", "cuLinkCreate", "cuCtxCreate_v2", "cuGLGetDevices_v2", "cuD3D11GetDevice", "cuMemcpy_ptds"]
    outcome, _ = table_for(names, tmp_path)
    assert [line.partition("warning: the C table has ")[2] for line in outcome.err.splitlines()] == [
        "these under the name that the header's macros give them: cuLinkCreate (cuLinkCreate_v2)",
        "rows for these only if __CUDA_API_VERSION_INTERNAL is defined: cuCtxCreate_v2 in 13.0",
        "rows for these only if CUDAGL_H is defined: cuGLGetDevices_v2",
        "rows for these only if CUDAD3D11_H is defined: cuD3D11GetDevice",
        "rows for these only if CUDA_API_PER_THREAD_DEFAULT_STREAM is defined: cuMemcpy_ptds",
    ]


def test_a_function_of_windows_that_is_not_bound_has_its_reason(tmp_path):
    outcome, _ = table_for(["cuD3D9GetDevice"], tmp_path, status=2)
    assert "cuD3D9GetDevice cannot be bound: only Windows' wheels have the headers" in outcome.err
