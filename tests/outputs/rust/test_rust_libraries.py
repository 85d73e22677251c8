"""The crates of the pinned libraries, judged by rustc, clippy, the real headers and ZLUDA's lists."""

import json
import subprocess

import crates
import pytest
import support
from crates import LOADER, diagnostics, feature, pinned

COMPARED = {
    "cublas": ("11.8", "13.2"),
    "cublaslt": ("11.7", "13.2"),
    "cuda": ("11.8", "12.4", "13.2"),
    "cudart": ("11.8", "12.9", "13.0"),
    "hip": ("6.1", "7.1"),
    "nvml": ("11.7", "12.4", "13.2"),
    "nvrtc": ("13.2",),
}
COMPARED |= {name: support.committed(name) for name in support.LIBRARIES if name not in COMPARED}
KNOWN_ANSWERS = {
    ("cudart", "11.8"): {"size struct cudaDeviceProp": 728},
    ("cudart", "12.9"): {
        "size struct cudaDeviceProp": 1032,
        "struct cudaDeviceProp.multiProcessorCount": 388,
        "size struct cudaPointerAttributes": 24,
    },
    ("cudart", "13.0"): {
        "size struct cudaDeviceProp": 1008,
        "struct cudaDeviceProp.multiProcessorCount": 384,
        "size struct cudaPointerAttributes": 88,
    },
    ("cuda", "11.8"): {"CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS": 93},
    ("cuda", "12.4"): {"CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS": 122, "align CUtensorMap": 64},
    ("cuda", "13.2"): {"align CUtensorMap": 128, "CU_STREAM_PER_THREAD": 2},
    ("hip", "7.1"): {"size hipDeviceArch_t": 4},
}


@pytest.mark.parametrize(
    ("library", "release"), [support.case(name, each) for name in COMPARED for each in COMPARED[name]]
)
def test_layouts_and_constants_are_the_headers(library, release, tmp_path):
    answers = crates.compare_with_c(pinned(library), support.inputs(library, release), tmp_path, [feature(release)])
    assert len(answers) > 10
    for question, answer in KNOWN_ANSWERS.get((library, release), {}).items():
        assert answers[question] == str(answer)


@support.sweep("cublas", "nvrtc")
def test_every_release_compiles_with_its_layout_assertions(library):
    features = pinned(library).releases
    assert {feature(release) for release in COMPARED[library]} <= {*features}
    for each in features:
        pinned(library).check(each)


@support.each_library
def test_clippy_is_silent(library):
    """On the oldest release for half of the crates, since the loader is slow to check."""
    oldest = [feature(COMPARED[library][0])] * (support.LIBRARIES.index(library) % 2)
    pinned(library).check(*LOADER, *oldest, driver="clippy-driver")


def test_the_loader_needs_no_std():
    pinned("nvrtc").check("loader", driver="clippy-driver")


@support.each_library
def test_rust_leaves_out_no_more_than_c(library):
    report = crates.generated(library) / "c" / f"{library}.left-out.txt"
    assert len(pinned(library).left_out) == (len(report.read_text().splitlines()) - 2 if report.exists() else 0)


def test_what_is_everywhere_is_declared_once():
    source = pinned("cublas").path / "src"
    assert (source / "constants.rs").read_text().count("pub const CUBLAS_STATUS_NOT_INITIALIZED:") == 1
    assert (source / "types.rs").read_text().count("pub struct cublasComputeType_t(") == 1


def test_a_plain_name_means_what_it_means_in_c(tmp_path):
    text = """
        use bound::*;
        const _: unsafe extern "system" fn(*mut u64, usize) -> CUresult = cuMemAlloc;
        const _: unsafe extern "system" fn(*mut u64, usize) -> CUresult = cuMemAlloc_v2;
        const _: unsafe extern "system" fn(*mut u32, u32) -> CUresult = exports::cuMemAlloc;
        const _: unsafe extern "system" fn(*mut CUcontext, u32, CUdevice) -> CUresult = cuCtxCreate;
    """
    assert diagnostics(pinned("cuda"), ["v12_4"], text, tmp_path) == ""
    errors = diagnostics(pinned("cuda"), ["v13_2"], text, tmp_path)
    assert errors.count("error[E0308]") == 1 and "cuCtxCreate_v4" in errors


def test_a_function_is_there_in_its_releases_alone(tmp_path):
    text = "pub use bound::cublasSgemm_64;"
    assert diagnostics(pinned("cublas"), ["v13_2"], text, tmp_path) == ""
    assert "unresolved import" in diagnostics(pinned("cublas"), ["v11_8"], text, tmp_path)


def test_deprecation_follows_the_release_and_a_status_must_be_used(tmp_path):
    text = "pub unsafe fn f() { bound::cudaDeviceGetSharedMemConfig(std::ptr::null_mut()); }"
    old, new = (diagnostics(pinned("cudart"), [each], text, tmp_path) for each in ("v11_8", "v12_9"))
    assert "must be used" in old and "deprecated" not in old
    assert "must be used" in new and "use of deprecated function" in new


@pytest.mark.parametrize(("library", "count"), [("cuda", 623), ("nvml", 325)])
def test_exports_and_the_macro_list_cover_zludas_functions(library, count, tmp_path):
    wanted = crates.listed(f"zluda-{library}-12.4.txt")
    text = """
        macro_rules! show { (fn $name:ident $($rest:tt)*) => { println!(stringify!($name)); } }
        use bound::exports::{%s};
        fn main() { bound::for_each_export!(show); }
    """
    listed = support.run(pinned(library).program(text % ", ".join(wanted), tmp_path, ["v12_4"])).split()
    assert len(wanted) == count and {*wanted} <= {*listed}
    assert sorted(listed) == sorted(*(unit.symbols for unit in support.api(library, "12.4").units.values()))


def test_a_chosen_name_must_be_an_export(tmp_path):
    text = "macro_rules! m { ($($any:tt)*) => {} } bound::for_each_export!(m, m: [nvrtcVersoin]);"
    assert "no `nvrtcVersoin` in `exports`" in diagnostics(pinned("nvrtc"), ["v13_2"], text, tmp_path)


def test_exports_work_alone_with_the_types_elsewhere(tmp_path):
    flags = ("--lib", "nvrtc", "--versions", "12.4", "--backend", "rust")
    support.bindgen("generate", *flags, "--option", "rust.types_path=their_types::nvrtc", cwd=tmp_path)
    crate = crates.Crate(tmp_path / "generated/rust/nvrtc")
    assert "-> their_types::nvrtc::nvrtcResult;" in (crate.path / "src/exports.rs").read_text()
    text = f'mod their_types {{ pub use bound::types as nvrtc; }} include!("{crate.path}/src/exports.rs");'
    assert diagnostics(crate, [], text, tmp_path) == ""


@pytest.mark.parametrize("symbols", ["cublasSgemm_64", "CUBLAS_VER_MAJOR", "cublasGetCudartVersion"])
def test_a_selection_compiles_even_where_it_has_no_status_or_function(symbols, tmp_path):
    (tmp_path / "symbols.txt").write_text(symbols)
    flags = ("--lib", "cublas", "--versions", "11.8-12.0", "--symbols", "symbols.txt", "--backend", "rust")
    support.bindgen("generate", *flags, cwd=tmp_path)
    for release in ("v11_8", "v12_0"):
        crates.Crate(tmp_path / "generated/rust/cublas").check(release, *LOADER, driver="clippy-driver")


def test_docs_carry_the_vendors_comments_and_only_when_asked(tmp_path):
    flags = ("--lib", "nvrtc", "--versions", "12.4", "--backend", "rust", "--docs")
    support.bindgen("generate", *flags, cwd=tmp_path)
    crate = crates.Crate(tmp_path / "generated/rust/nvrtc")
    crate.check(driver="clippy-driver")
    documented, plain = ((each.path / "src/exports.rs").read_text() for each in (crate, pinned("nvrtc")))
    assert documented.count("///") > 10 * documented.count("pub fn")
    assert plain.count("///") == plain.count("pub fn")
    assert f"/// `nvrtcVersion`: CUDA {'-'.join(support.committed('nvrtc'))}.\n" in plain


def test_each_list_goes_to_its_own_macro(tmp_path):
    text = """
        macro_rules! rest { ($($any:tt)*) => {} }
        macro_rules! first { (fn $name:ident $($rest:tt)*) => { println!("first {}", stringify!($name)); } }
        macro_rules! second { (fn $name:ident $($rest:tt)*) => { println!("second {}", stringify!($name)); } }
        fn main() {
            bound::for_each_export!(rest, first: [nvrtcVersion], rest: [], second: [nvrtcGetPTX, nvrtcVersion,],);
        }
    """
    printed = support.run(pinned("nvrtc").program(text, tmp_path))
    assert sorted(printed.splitlines()) == ["first nvrtcVersion", "second nvrtcGetPTX"]


def test_unwrap_prints_the_statuss_name(tmp_path):
    text = """
        fn main() { unsafe {
            let nvrtc = bound::loader::Library::open(std::env::args().nth(1).unwrap()).unwrap();
            print!("{:?}", nvrtc.nvrtcDestroyProgram(&mut std::ptr::null_mut()));
        } }
    """
    printed = support.run(pinned("nvrtc").program(text, tmp_path, LOADER), support.real_library("nvrtc", "13.0"))
    assert printed == "Err(nvrtcDestroyProgram failed: NVRTC_ERROR_INVALID_PROGRAM (4))"


def test_cargo_packages_a_crate_with_a_name_a_version_and_a_licence(tmp_path):
    options = (
        "crate_name={lib}-sys",
        "version=1.2.0-rc.1",
        "license=MIT OR Apache-2.0",
        "repository=https://example.com/sys",
    )
    flags = [f"--option=rust.{option}" for option in options]
    support.bindgen("generate", "--lib", "nvrtc", "--versions", "12.4", "--backend", "rust", *flags, cwd=tmp_path)
    cargo, crate = support.tool("cargo"), tmp_path / "generated/rust/nvrtc"
    packaged = subprocess.run([cargo, "package", "--offline"], cwd=crate, capture_output=True, text=True)
    assert packaged.returncode == 0 and "warning" not in packaged.stderr, packaged.stderr
    (package,) = json.loads(support.run(cargo, "metadata", "--offline", "--format-version=1", cwd=crate))["packages"]
    assert (package["license"], package["publish"]) == ("MIT OR Apache-2.0", None)
    assert (crate / "target/package/nvrtc-sys-1.2.0-rc.1.crate").is_file()
    support.bindgen("verify", "--out", "generated", "--backend", "rust", *flags, cwd=tmp_path)


@pytest.mark.parametrize("option", ['license=MIT"', "version=1.2", "crate_name=a b", "crate_name={name}"])
def test_an_option_that_cargo_would_refuse_is_bad_input(option, tmp_path):
    outcome = support.bindgen("generate", "--lib", "nvrtc", "--option", f"rust.{option}", cwd=tmp_path, status=2)
    assert option.partition("=")[0] in outcome.err
