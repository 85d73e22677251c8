"""Features add up: each enabled release is a module, and what two releases share is one type."""

import shutil

import crates
import pytest
import recorder
import support
from crates import LOADER, diagnostics, linked, pinned
from loopback import write

BOTH = ("v12_9", "v13_0")


def test_each_release_has_its_layout_and_the_oldest_is_at_the_root(tmp_path):
    text = """
        use bound::{v12_9, v13_0};
        const _: () = assert!(size_of::<v12_9::cudaDeviceProp>() == 1032 && size_of::<v13_0::cudaDeviceProp>() == 1008);
        const _: () = assert!(bound::CUDART_VERSION == 12090 && v13_0::constants::CUDART_VERSION == 13000);
        const _: () = assert!(bound::release::CHOSEN.major == 12 && v13_0::release::CHOSEN.major == 13);
        pub fn root(properties: bound::types::cudaDeviceProp) -> v12_9::cudaDeviceProp { properties }
        pub fn shared(
            items: (v12_9::cudaStream_t, v12_9::cudaError_t, v12_9::cudaDeviceAttr, v12_9::cudaMemcpy3DParms),
        ) -> (v13_0::cudaStream_t, v13_0::cudaError_t, v13_0::cudaDeviceAttr, v13_0::cudaMemcpy3DParms) { items }
    """
    assert diagnostics(pinned("cudart"), BOTH, text, tmp_path) == ""
    assert "no `v13_2` in the root" in diagnostics(pinned("cudart"), BOTH, "pub use bound::v13_2;", tmp_path)


@pytest.mark.parametrize("library", [support.case(name) for name in ("cublaslt", "hip", "nvrtc", "nccl", "cufile")])
def test_all_features_together_pass_clippy(library):
    lazy = ["lazy"] if library in ("nvrtc", "cufile") else []
    pinned(library).check(*pinned(library).releases, *LOADER, *lazy, driver="clippy-driver")


@pytest.mark.large
@pytest.mark.parametrize("library", ["amdsmi", "cuda", "cudnn", "cufile", "hip", "nccl", "nvml", "nvrtc"])
def test_rustdoc_is_silent_and_every_item_has_its_releases(library, tmp_path):
    crate = pinned(library)
    features = (crate.releases[0], crate.releases[-1], *LOADER)
    support.run(support.tool("rustdoc"), "--edition=2021", *crate.flags(*features), "-o", tmp_path)
    spec = support.inputs(library).spec
    pages = [
        page
        for module in ("types", "constants", "flags", "exports")
        for page in (tmp_path / "bound" / crate.releases[-1] / module).glob("*.*.html")
        if page.name.split(".")[1] not in ("c_enum", "c_longdouble", "va_list", "wchar_t", "Unaligned")
    ]
    assert len(pages) > 10
    assert [page.name for page in pages if f"{spec.toolkit} " not in page.read_text()] == []


def test_the_docs_of_methods_and_members_have_their_releases(tmp_path):
    support.run(support.tool("rustdoc"), "--edition=2021", *pinned("nvrtc").flags(*LOADER, "lazy"), "-o", tmp_path)
    newest = support.committed("nvrtc")[1]
    methods = (tmp_path / "bound/loader/struct.Library.html").read_text()
    assert f"<code>nvrtcGetLTOIR</code>: CUDA 12.0-{newest}." in methods
    status = (tmp_path / "bound/types/struct.nvrtcResult.html").read_text()
    assert "associatedconstant.NVRTC_ERROR_COMPILATION" in status and f"CUDA 12.8-{newest}." in status


def test_a_later_module_has_its_own_layouts_and_constants(tmp_path):
    crate = crates.Crate(pinned("cudart").path, "v13_0")
    answers = crates.compare_with_c(crate, support.inputs("cudart", "13.0"), tmp_path, BOTH)
    assert answers["size struct cudaDeviceProp"] == "1008"


def test_a_later_module_links_its_own_signatures(tmp_path):
    text = """
        extern "C" { static recorded_name: *const std::ffi::c_char; static recorded_bytes: [u8; 28]; }
        fn main() { unsafe {
            let location = bound::v13_0::cudaMemLocation { r#type: bound::cudaMemLocationTypeDevice, id: 7 };
            bound::v13_0::cudaMemAdvise(0 as _, 0, bound::cudaMemAdviseSetReadMostly, location);
            println!("{:?} {:?}", std::ffi::CStr::from_ptr(recorded_name), &recorded_bytes[20..]);
        } }
    """
    stub = recorder.build("cudart", "13.0", tmp_path)
    program = pinned("cudart").program(text, tmp_path, BOTH, linked(stub))
    assert support.run(program) == '"cudaMemAdvise" [1, 0, 0, 0, 7, 0, 0, 0]\n'


def test_variables_variadics_and_a_late_status_are_in_a_later_module(tmp_path):
    late = "typedef enum { FINE, BAD } status; status fail(void); extern int counter; int sum(int count, ...);"
    spec = "schema: 1\nheaders: {include: [lib.h]}\nstatus: {type: status}\n"
    files = {"old/lib.h": "int old(void);", "new/lib.h": late, "specs/lib/library.yaml": spec}
    write(tmp_path, files | {"bindgen.yaml": "specs: specs"})
    flags = ("--lib", "lib", "--include", "1.0=old", "--include", "2.0=new", "--backend", "rust")
    support.bindgen("generate", *flags, cwd=tmp_path)
    source = "int counter = 3; int sum(int count, ...) { return count; } int fail(void) { return 1; }"
    library = support.shared_library(tmp_path / "liblib.so", source)
    text = """
        use bound::v2_0::*;
        fn main() { unsafe {
            let library = loader::Library::open_as(std::env::args().nth(1).unwrap(), release::CHOSEN).unwrap();
            println!("{} {:?}", counter + sum(1, 2), library.fail().unwrap_err().status());
        } }
    """
    crate = crates.Crate(tmp_path / "generated/rust/lib")
    program = crate.program(text, tmp_path, ("v1_0", "v2_0", *LOADER), linked(library), "clippy-driver")
    assert support.run(program, library) == "4 Some(BAD)\n"


def test_a_member_on_which_two_releases_disagree_is_only_in_their_modules(tmp_path):
    associated = "pub const LAST: bound::cudaDeviceAttr = bound::cudaDeviceAttr::cudaDevAttrMax;"
    in_modules = "const _: () = assert!(bound::v12_9::cudaDevAttrMax.0 < bound::v13_0::cudaDevAttrMax.0);"
    assert diagnostics(pinned("cudart"), ["v12_9"], associated, tmp_path) == ""
    assert "E0599" in diagnostics(pinned("cudart"), BOTH, associated, tmp_path)
    assert diagnostics(pinned("cudart"), BOTH, in_modules, tmp_path) == ""


def test_two_dependencies_on_different_releases_build_together(tmp_path):
    shutil.copytree(pinned("nvrtc").path, tmp_path / "nvrtc")
    manifest = '[package]\nname = "%s"\nedition = "2021"\n[dependencies]\n%s'
    needs = 'nvrtc = { path = "../nvrtc", features = ["%s"] }'
    files = {
        "old/Cargo.toml": manifest % ("old", needs % "v11_8"),
        "old/src/lib.rs": "pub use nvrtc::v11_8::{nvrtcGetNVVM, NVRTC_SUCCESS};",
        "new/Cargo.toml": manifest % ("new", needs % "v13_0"),
        "new/src/lib.rs": "pub use nvrtc::v13_0::{nvrtcGetLTOIR, nvrtcResult};",
        "app/Cargo.toml": manifest % ("app", 'old = { path = "../old" }\nnew = { path = "../new" }'),
        "app/src/main.rs": 'fn main() { let status: new::nvrtcResult = old::NVRTC_SUCCESS; print!("{status:?}") }',
    }
    write(tmp_path, files)
    assert support.run(support.tool("cargo"), "run", "--offline", cwd=tmp_path / "app") == "NVRTC_SUCCESS"


def test_the_enabled_release_that_fits_is_the_nearest_of_the_same_major_version(tmp_path):
    text = """
        use bound::loader::{ByRelease, Library};
        fn main() {
            for path in std::env::args().skip(1) {
                println!("{}", match unsafe { Library::open(path) }.unwrap().by_release() {
                    Some(ByRelease::V12_2(_)) => "12.2",
                    Some(ByRelease::V12_8(_)) => "12.8",
                    Some(ByRelease::V13_1(_)) => "13.1",
                    _ => "none",
                });
            }
        }
    """
    fitting = {"11, 8": "none", "12, 0": "12.2", "12, 6": "12.2", "12, 9": "12.8", "13, 0": "13.1"}
    source = "int nvrtcVersion(int *major, int *minor) { int v[] = {%s}; *major = v[0]; *minor = v[1]; return 0; }"
    files = [support.shared_library(tmp_path / f"{n}.so", source % version) for n, version in enumerate(fitting)]
    program = pinned("nvrtc").program(text, tmp_path, ("v12_2", "v12_8", "v13_1", *LOADER))
    assert support.run(program, *files).split() == list(fitting.values())


def test_enums_flags_and_strings_read_naturally(tmp_path):
    text = r"""
        use bound::*;
        fn main() {
            let mut both = CU_EVENT_BLOCKING_SYNC | CUevent_flags::CU_EVENT_DISABLE_TIMING;
            let (narrow, wide): (u32, u64) = (both.into(), both.into());
            both |= CU_EVENT_INTERPROCESS;
            println!("{narrow} {wide} {} {both:?} {:?}", both.number(), both & CU_EVENT_INTERPROCESS);
            let (as_in_c, flag): (i32, u32) = (CU_MEMHOSTALLOC_DEVICEMAP, flags::CU_MEMHOSTALLOC_DEVICEMAP);
            println!("{as_in_c} {flag} {:?}", CUresult::CUDA_ERROR_NOT_READY.result());
            println!("{:?}", CUuuid { bytes: [65; 16] });
        }
    """
    assert support.run(pinned("cuda").program(text, tmp_path, ["v13_2"])).splitlines() == [
        "3 3 7 CUevent_flags_enum(7) CU_EVENT_INTERPROCESS",
        "2 2 Err(CUDA_ERROR_NOT_READY)",
        f"CUuuid_st {{ bytes: {[65] * 16} }}",
    ]


def test_debug_shows_text_as_text(tmp_path):
    header = """
        enum sign { LOW = -1, true, number }; typedef int flags;
        struct __attribute__((packed)) card { char name[4], type[2]; enum sign sign; };
        #define MASK 4
    """
    text = r"""
        use bound::*;
        fn main() {
            println!("{:?}", card { name: [71, 34, 0, 9], r#type: [-1, 65], sign: sign::r#true });
            println!("{} {:?} {}", LOW.number(), sign(-5), flags_::MASK);
        }
    """
    printed = support.run(crates.from_header(header, tmp_path).program(text, tmp_path, driver="clippy-driver"))
    assert printed.splitlines() == [r'card { name: "G\"", type: "\xffA", sign: true }', "-1 sign(-5) 4"]
