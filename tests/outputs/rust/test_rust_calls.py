"""Calls through the crates: into the recording stub, into real libraries, and the examples."""

import ctypes
import shutil
import subprocess
from pathlib import Path

import faking
import pytest
import recorder
import support
from crates import LOADER, feature, linked, pinned

CALL_EVERYTHING = """
extern "C" {
    static recorded_name: *const std::ffi::c_char;
    static recorded_bytes: [u8; 4096];
    static recorded_ends: [u32; 64];
    static recorded_count: u32;
}
type Sent = Vec<Vec<u8>>;

/// A value whose bytes differ from every other argument's.
unsafe fn argument<T>(sent: &mut Sent) -> T {
    let byte = |index| if std::any::type_name::<T>() == "bool" { 1 } else { (sent.len() * 11 + index + 1) as u8 };
    sent.push((0..size_of::<T>()).map(byte).collect());
    sent.last().unwrap().as_ptr().cast::<T>().read_unaligned()
}

unsafe fn arrived(name: &str, sent: &Sent) {
    let ends = [&[0], &recorded_ends[..recorded_count as usize]].concat();
    let received: Sent = ends.windows(2).map(|w| recorded_bytes[w[0] as usize..w[1] as usize].to_vec()).collect();
    assert_eq!((std::ffi::CStr::from_ptr(recorded_name).to_str().unwrap(), &received), (name, sent));
    println!("{name}");
}

fn main() { unsafe {
    %s
    macro_rules! call { (fn $name:ident($($param:ident: $type:ty),* $(,)?) -> $result:ty;) => {
        let sent: &mut Sent = Box::leak(Box::default());
        %s($(argument::<$type>(sent)),*)%s;
        arrived(stringify!($name), sent);
    } }
    bound::for_each_export!(call);
} }
"""
LINKED = ("", "bound::exports::$name", "")
LOADED = (
    "let library = bound::loader::Library::open(std::env::args().nth(1).unwrap()).unwrap();",
    "library.$name",
    ".ok().unwrap()",
)


@pytest.mark.parametrize(
    ("library", "release", "how"),
    [
        ("cublas", "13.2", LOADED),
        ("cublas", "11.8", LINKED),
        ("cublaslt", "13.2", LINKED),
        ("cuda", "13.2", LINKED),
        ("cudart", "12.9", LINKED),
        ("cudart", "13.0", LINKED),
        ("hip", "7.1", LINKED),
        ("nvml", "13.2", LINKED),
        ("nvrtc", "13.2", LINKED),
    ],
    ids=lambda value: value if isinstance(value, str) else "loaded" if value is LOADED else "linked",
)
def test_every_argument_of_every_function_arrives(library, release, how, tmp_path):
    stub = recorder.build(library, release, tmp_path)
    features = LOADER if how is LOADED else [feature(release)]
    called = support.run(pinned(library).program(CALL_EVERYTHING % how, tmp_path, features, linked(stub)), stub).split()
    assert sorted(called) == sorted(*(unit.symbols for unit in support.api(library, release).units.values()))
    assert (library, release) != ("cublas", "13.2") or len(called) == 539


def test_the_real_libcublas_answers_when_loaded(tmp_path):
    text = """
        use bound::{loader::*, *};
        fn main() { unsafe {
            let library = &Library::open(std::env::args().nth(1).unwrap()).unwrap();
            let mut major = 0;
            std::thread::scope(|s| { s.spawn(|| library.cublasGetProperty(MAJOR_VERSION, &mut major).unwrap()); });
            let name = std::ffi::CStr::from_ptr(library.cublasGetStatusName(CUBLAS_STATUS_ALLOC_FAILED).unwrap());
            println!("{major} {name:?} {}", library.release.unwrap());
            let error = library.cublasCreate(&mut std::ptr::null_mut()).unwrap_err();
            assert_eq!(error.status(), Some(CUBLAS_STATUS_NOT_INITIALIZED));
            println!("{error}");
        } }
    """
    program = pinned("cublas").program(text, tmp_path, LOADER)
    assert support.run(program, support.real_library("cublas", "13.2"), env={"CUDA_VISIBLE_DEVICES": ""}) == (
        '13 "CUBLAS_STATUS_ALLOC_FAILED" 13.2\ncublasCreate_v2 failed: CUBLAS_STATUS_NOT_INITIALIZED (1)\n'
    )


def test_the_real_libcublas_answers_when_linked(tmp_path):
    text = """
        use bound::*;
        fn main() { unsafe {
            let mut major = 0;
            cublasGetProperty(MAJOR_VERSION, &mut major).result().unwrap();
            let error: Box<dyn std::error::Error> = cublasStatus_t(9999).result().unwrap_err().into();
            println!("{major}, {error}, {:?}", CUBLAS_STATUS_NOT_SUPPORTED.name());
        } }
    """
    real = Path(support.real_library("cublas", "13.2"))
    (tmp_path / "libcublas.so").symlink_to(real)
    program = pinned("cublas").program(text, tmp_path, ["link"], [f"-L{tmp_path}"])
    output = support.run(program, env={"LD_LIBRARY_PATH": str(real.parent)})
    assert output == '13, unknown status (9999), Some("CUBLAS_STATUS_NOT_SUPPORTED")\n'


def test_a_missing_symbol_fails_only_its_own_call(tmp_path):
    text = """
        use bound::{loader::*, *};
        use std::ptr::null_mut as null;
        unsafe extern "system" fn version() -> usize { 7 }
        fn main() { unsafe {
            let library = Library::open(std::env::args().nth(1).unwrap()).unwrap();
            assert!(library.symbols.cublasSscal_v2_64.is_none());
            println!("{}", library.cublasSscal_64(null(), 0, null(), null(), 0).unwrap_err());
            println!("{}", library.cublasSscal(null(), 0, null(), null(), 0).unwrap_err());
            println!("{}", library.cublasDestroy(null()).unwrap_err());
            println!("{}", Library::open("./absent.so").unwrap_err());
            let known = c"cublasGetCudartVersion";
            let own = Library::from_resolver(|name| if name == known { version as _ } else { null() });
            assert_eq!(own.cublasGetCudartVersion(), Ok(7));
            assert_eq!(own.cublasDestroy(null()).unwrap_err().cause, Cause::Missing);
        } }
    """
    answers = faking.cublas_version(11, 11, 3) + "- {function: cublasDestroy, status: 4321}"
    old = faking.only(tmp_path, "cublas", "11.8", answers)
    *calls, opening = support.run(pinned("cublas").program(text, tmp_path, LOADER), old).splitlines()
    assert calls == [
        f"cublasSscal_v2_64 needs CUDA 12.0 or later; loaded 11.8 from {old}",
        f"cublasSscal_v2 is not exported; loaded 11.8 from {old}",
        "cublasDestroy_v2 failed: unknown status (4321)",
    ]
    assert opening.startswith("cannot load ./absent.so: ")


def test_another_major_release_is_refused_where_it_differs(tmp_path):
    """libcudart 12 still exports cudaGetDeviceProperties, but it fills a struct of another size."""
    text = """
        use bound::{loader::*, *};
        fn main() { unsafe {
            let mut paths = std::env::args().skip(1);
            let (library, mut version) = (Library::open(paths.next().unwrap()).unwrap(), 0);
            library.cudaRuntimeGetVersion(&mut version).unwrap();
            println!("{version}");
            println!("{}", library.cudaGetDeviceProperties(&mut Default::default(), 0).unwrap_err());
            println!("{}", library.cudaMemAdvise(0 as _, 0, Default::default(), Default::default()).unwrap_err());
            let error = library.cudaPointerGetAttributes(&mut Default::default(), 0 as _).unwrap_err();
            assert_eq!(error.cause, Cause::Changed);
            println!("{}", Library::open(paths.next().unwrap()).unwrap_err());
        } }
    """
    real = support.real_library("cudart", "12.9")
    answers = "- {function: cudaRuntimeGetVersion, gives: {runtimeVersion: 99010}}"
    future = faking.only(tmp_path, "cudart", "13.0", answers)
    newest = support.committed("cudart")[1]
    differs = f"is built for CUDA {newest}, and differs in this library; loaded 12.9 from {real}"
    advice = "enable that release's feature, and reach it with by_release"
    *calls, opening = support.run(pinned("cudart").program(text, tmp_path, LOADER), real, future).splitlines()
    assert calls == ["12090", f"cudaGetDeviceProperties {differs}; {advice}", f"cudaMemAdvise {differs}; {advice}"]
    assert opening.startswith(f"{future} is version 99.1, and these bindings are for CUDA 11.7 to {newest}; generate")


def test_a_real_runtime_that_finds_no_driver_is_known_by_its_exports(tmp_path):
    text = """
        fn main() {
            for path in std::env::args().skip(1) {
                println!("{}", unsafe { bound::loader::Library::open(path) }.unwrap().release.unwrap());
            }
        }
    """
    files = [support.real_library("cudart", release) for release in ("11.7", "11.8")]
    assert support.run(pinned("cudart").program(text, tmp_path, LOADER), *files).split() == ["11.7", "11.8"]


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """The folder with the built examples."""
    root = tmp_path_factory.mktemp("examples")
    shutil.copytree(support.ROOT / "examples/rust", root / "examples/rust", ignore=shutil.ignore_patterns("target"))
    for library in ("cublas", "cuda", "cudart"):
        shutil.copytree(pinned(library).path, root / "generated/rust" / library)
    command = ("build", "--offline", "--config=profile.dev.debug=0", "--target-dir", root / "target")
    support.run(support.tool("cargo"), *command, cwd=root / "examples/rust")
    return root / "target/debug"


def test_our_ctypes_binding_loads_the_intercepting_library(examples, tmp_path):
    support.bindgen("generate", "--lib", "cuda", "--versions", "13.2", "--backend", "ctypes", cwd=tmp_path)
    cuda = support.import_copy(tmp_path / "generated/ctypes", "c_cuda")
    cuda.library.use(path=str(examples / "libintercept.so"))
    count = ctypes.c_int()
    assert (cuda.cuInit(0), cuda.cuInit(1), cuda.cuDeviceGetCount(ctypes.byref(count)), count.value) == (0, 1, 0, 1)
    assert cuda.library.version == "13.2"
    assert cuda.cuMemAlloc(None, 8) == cuda.cuCtxSynchronize() == cuda.CUDA_ERROR_NOT_SUPPORTED == 801
    (unit,) = support.api("cuda", "13.2").units.values()
    assert all(hasattr(ctypes.CDLL(cuda.library.path), name) for name in unit.symbols)


@pytest.mark.parametrize(("release", "symbol"), [("12.9", "_v2"), ("13.0", "")])
def test_one_binary_finds_either_real_runtime_and_reaches_its_own_call(release, symbol, examples):
    """The library's own status shows that the call was made. It has no device to describe."""
    environment = {"PYTHONPATH": str(support.installed_wheel("cudart", release)), "CUDA_VISIBLE_DEVICES": ""}
    done = subprocess.run([examples / "either"], env=environment, capture_output=True, text=True)
    assert done.stdout == f"CUDA {release}\n"
    assert done.stderr.startswith(f"either: cudaGetDeviceProperties{symbol} failed: cudaError")


GPU_ON_THE_CPU = """
#include <stdlib.h>
#include <string.h>
#define SUCCEEDS(name) int name(void) { return 0; }
SUCCEEDS(cuInit) SUCCEEDS(cuDeviceGet) SUCCEEDS(cuDevicePrimaryCtxRetain) SUCCEEDS(cuDevicePrimaryCtxRelease_v2)
SUCCEEDS(cuCtxSetCurrent) SUCCEEDS(cublasCreate_v2) SUCCEEDS(cublasDestroy_v2)
int cuMemAlloc_v2(void **address, size_t size) { return !(*address = malloc(size)); }
int cuMemcpyHtoD_v2(void *to, void *from, size_t size) { return !memcpy(to, from, size); }
int cuMemcpyDtoH_v2(void *to, void *from, size_t size) { return !memcpy(to, from, size); }
int cublasSgemm_v2(void *handle, int ta, int tb, int m, int n, int k, float *alpha, float *a, int lda, float *b,
                   int ldb, float *beta, float *c, int ldc) {
    for (int i = 0; i < m; i++) for (int j = 0; j < n; j++) for (int l = FIRST; l < k; l++)
        c[i + j * ldc] += *alpha * a[i + l * lda] * b[l + j * ldb];
    return 0;
}
"""


def test_the_sgemm_example_checks_its_result(examples, tmp_path):
    right, wrong = (support.shared_library(tmp_path / f"{n}.so", GPU_ON_THE_CPU, f"-DFIRST={n}") for n in (0, 1))
    assert "agrees with the CPU" in support.run(examples / "sgemm", right, right)
    with pytest.raises(AssertionError, match=r"sgemm: C\[0, 0\] is .* and should be"):
        support.run(examples / "sgemm", wrong, wrong)
