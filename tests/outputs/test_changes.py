"""What counts as a change between releases, and what Python does with a name that changed or has no library."""

import loopback
import packages
import pytest
import support

from gpu_bindgen.model.changes import changes_to_record
from gpu_bindgen.model.resolve import Model
from gpu_bindgen.pipeline.build import build
from gpu_bindgen.pipeline.catalog import Catalog
from gpu_bindgen.specs import changes, project
from gpu_bindgen.specs.settings import Settings

# By function: the type that it takes in 1.0 and in 1.1.
SAME = {
    "gains_an_enumerator": ("enum { A0 }", "enum { A0, A1 }"),
    "moves_one_enumerator": ("enum { B0, B1, B2 }", "enum { B0, B1, B2 = 7 }"),
    "grows_into_reserved": ("struct { int a, reserved[3]; }", "struct { int a, b, reserved[2]; }"),
    "renames_a_field": ("struct { int a; }", "struct { int b; }"),
    "grows_in_a_union": (
        "union { struct { int a; } s; char pad[8]; }",
        "union { struct { int a, b; } s; char pad[8]; }",
    ),
    "is_self_sized": ("struct { int size; }", "struct { int size, more; }"),
}
CHANGED = {
    "takes_another_enum": ("enum old { OLD = 151 }", "enum new { NEW = 0 }"),
    "gets_other_enumerators": ("enum { D0 }", "enum { E0 }"),
    "is_renumbered": ("enum { C0, C1 }", "enum { C0 = 1, C1 }"),
    "grows": ("struct { int a; }", "struct { int a, b; }"),
    "outgrows_reserved": ("struct { int a, reserved; }", "struct { int a, b, reserved; }"),
    "grows_into_padding": ("struct { double a; int b; }", "struct { double a; int b, c; }"),
    "swaps_fields": ("struct { int a, b; }", "struct { int b, a; }"),
    "retires_a_field": ("struct { int a, b; }", "struct { int a, reserved; }"),
    "retypes_a_field": ("struct { int a; }", "struct { float a; }"),
    "changes_behind_a_cycle": ("struct n { struct n *next; int a; }", "struct n { struct n *next; float a; }"),
}
TYPES = SAME | CHANGED
SPEC = """schema: 3
headers: {include: [demo.h]}
self_sized: [is_self_sized_t]
loader: {probe: {symbol: version, style: result, scale: [100, 1]}}
"""


def demo(folder, has_record, *flags):
    """Generate bindings in a project that has the headers of 1.0 and 1.1."""
    files = {
        "specs/demo/library.yaml": SPEC,
        "bindgen.yaml": 'specs: specs\nlibraries: {demo: {include: {"1.0": r0, "1.1": r1}}}',
    }
    for minor in (0, 1):
        lines = [f"typedef {types[minor]} {name}_t; int {name}({name}_t *);" for name, types in TYPES.items()]
        files[f"r{minor}/demo.h"] = "\n".join(["int version(void);", *lines])
    loopback.write(folder, files)
    if has_record:
        catalog = Catalog(project.load(folder / "bindgen.yaml"))
        api = build(catalog.inputs(catalog.job("demo", Settings())), catalog)
        (folder / "specs/demo" / changes.FILE_NAME).write_text(changes.dump(changes_to_record(Model(api))))
    support.bindgen("generate", *flags, cwd=folder)
    return folder / "generated"


def library_of(folder, version):
    source = f"int version(void) {{ return {version}; }}" + "".join(f"int {name}(void) {{}}" for name in TYPES)
    return support.shared_library(folder / "libdemo.so", source)


def loaded(folder, version, has_record, versions):
    module = support.import_copy(
        demo(folder, has_record, "--backend=ctypes", "--versions", versions) / "ctypes", "c_demo"
    )
    module.library.use(library_of(folder, version))
    return module


@pytest.mark.parametrize(
    ("version", "has_record", "versions", "words"),
    [
        (101, True, "1.0", "which is of demo 1.1; generate the bindings for a range that has 1.1"),
        (100, True, "1.1", "which is of demo 1.0; generate the bindings for a range that has 1.0"),
        (102, True, "1.0", "which is newer than every release"),
        (102, False, "1.0-1.1", "which is newer than every release"),
    ],
)
def test_outside_the_range_exactly_what_changed_is_refused(version, has_record, versions, words, tmp_path):
    module = loaded(tmp_path, version, has_record, versions)
    for name in ("grows_t", "B2", "grows"):  # a struct and a constant are refused even as the first use
        with pytest.raises(
            AttributeError, match=rf"{name} is not the same .*libdemo.so \(version 1.\d\), {words}.*pin"
        ):
            getattr(module, name)
    assert {name for name in TYPES if hasattr(module, name)} == SAME.keys()
    assert module.B1 == 1 and module.grows_in_a_union_t().s.a == 0


def test_inside_the_range_nothing_is_refused(tmp_path):
    module = loaded(tmp_path, 101, True, "1.0-1.1")
    assert all(hasattr(module, name) for name in TYPES) and module.B2 == 7


def test_a_compiled_loader_refuses_what_differs_from_its_own_minor_release(tmp_path):
    headers = demo(tmp_path, False, "--backend=c-loader") / "c-loader"
    served = "".join(f'if (demo.{name}) puts("{name}");' for name in TYPES)
    main = f"int main(int n, char **v) {{ struct demo_library demo; demo_load(&demo, v[1]); {served} }}"
    flags = ("-DDEMO_RELEASE=1000", "-DDEMO_LOADER_IMPLEMENTATION", "-include", headers / "demo_loader.h")
    support.run(support.tool("cc"), *flags, "-xc", "-", "-ldl", "-o", tmp_path / "main", input=main)
    assert support.run(tmp_path / "main", library_of(tmp_path, 101)).split() == list(SAME)


def test_with_no_record_another_major_version_is_refused(tmp_path):
    with pytest.raises(OSError, match=r"is version 2\.0, and these bindings are for"):
        loaded(tmp_path, 200, False, "1.0").grows  # noqa: B018


@pytest.mark.parametrize(
    ("own", "words"), [("1.2", "grows is not the same in every release"), ("2.0", "is version 1.1, and")]
)
def test_a_release_that_the_record_lacks_is_not_taken_to_be_like_its_neighbour(own, words, tmp_path):
    demo(tmp_path, True, "--backend=c")
    config = tmp_path / "bindgen.yaml"
    config.write_text(config.read_text().replace("r1}", f'r1, "{own}": r0}}'))
    support.bindgen("generate", "--backend=ctypes", "--versions", own, cwd=tmp_path)
    module = support.import_copy(tmp_path / "generated/ctypes", "c_demo")
    module.library.use(support.shared_library(tmp_path / "libdemo.so", "int version() { return 101; } int grows() {}"))
    with pytest.raises((AttributeError, OSError), match=words):
        module.grows  # noqa: B018


def test_cimport_spells_a_call_with_another_enum_apart(tmp_path):
    text = (demo(tmp_path, False, "--backend=cython") / "cython/cydemo.pxd").read_text()
    assert "takes_another_enum_v1_0(" in text and "gains_an_enumerator_v1_0(" not in text


def test_the_newest_cufile_is_not_given_a_smaller_struct(tmp_path):
    (tmp_path / "symbols.txt").write_text("cuFileGetStatsL1\ncuFileGetVersion")
    flags = ("--lib=cufile", "--versions=13.2", "--backend=ctypes", "--symbols=symbols.txt")
    support.bindgen("generate", *flags, cwd=tmp_path)
    cufile = support.import_copy(tmp_path / "generated/ctypes", "cufile")
    source = "long cuFileGetVersion(int *version) { *version = 1200; return 0; } long cuFileGetStatsL1() { abort(); }"
    cufile.library.use(support.shared_library(tmp_path / "libcufile.so", f"#include <stdlib.h>\n{source}"))
    assert cufile.get_version() == 1200
    with pytest.raises(cufile.NotAvailable, match=r"\(version 1\.20\), which is of CUDA 13\.5"):
        cufile.get_stats_l1()


def test_the_cusolver_of_cuda_11_7_0_is_of_11_7(tmp_path):
    module = packages.raw("cusolverdn")
    source = "int cusolverGetProperty(int part, int *value) { *value = (int[]){11, 3, 5}[part]; return 0; }"
    module.library.use(support.shared_library(tmp_path / "libcusolver.so", source))
    assert module.library.version == "11.7"


@support.each_library
def test_what_has_one_value_needs_no_library(library, load, tmp_path):
    module, raw = load(library), packages.raw(library)
    for each in (module, raw):
        each.library.use(tmp_path / "absent.so")
    constants = support.api(library, "-".join(support.committed(library))).constants
    values = {name: {variant.value.value for variant in variants} for name, variants in constants.items()}
    steady = {name: value for name, (value, *others) in values.items() if not others and isinstance(value, int)}
    assert {name: getattr(raw, name) for name in steady} == steady
    names = module._module._names
    for name, variants in names.TYPES.items():
        members = names.ENUMS.get(variants[-1][1], {}).items()
        expected = {member: steady[c_name] for member, c_name in members if c_name in steady}
        assert {member: getattr(getattr(module, name), member) for member in expected} == expected


def test_an_enumerator_with_several_values_waits_for_the_library(load, tmp_path):
    nccl = load("nccl")
    nccl.library.use(tmp_path / "absent.so")
    assert nccl.DataType.FLOAT32 == 7
    with pytest.raises(nccl.LoadError, match=r"absent\.so"):
        nccl.DataType.NUM_TYPES  # noqa: B018
    nccl.library.use(version="2.13")
    assert nccl.DataType.NUM_TYPES == 10
