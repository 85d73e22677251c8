//! `rust LIBRARY [FILE]` opens the file, or searches for the library, and makes some calls. It prints the answer to one
//! of them, the release and the path. `rust installed LIBRARY [FILE]` does what installed.c does.

use std::ffi::{c_int, c_void, CStr};
use std::ptr::{null, null_mut};

macro_rules! opened {
    ($library:ident, $file:expr) => {
        match $file {
            Some(file) => $library::loader::Library::open(file),
            None => $library::loader::Library::load(),
        }
        .unwrap()
    };
}

macro_rules! report {
    ($answer:expr, $library:expr) => {
        println!("{}\n{}\n{}", $answer, $library.release.unwrap(), $library.path.unwrap())
    };
}

unsafe extern "system" fn store_status(_: cuda::CUstream, status: cuda::CUresult, into: *mut c_void) {
    *into.cast() = status;
}

/// Against the stand-in: a callback, and records by value.
unsafe fn driver(file: Option<String>) {
    let driver = opened!(cuda, file);
    let mut status = cuda::CUDA_SUCCESS;
    driver.cuStreamAddCallback(null_mut(), Some(store_status), (&raw mut status).cast(), 0).unwrap();
    assert_eq!(status, cuda::CUDA_ERROR_NOT_READY);

    let location = std::mem::transmute::<[c_int; 2], cuda::CUmemLocation>([1, -7]);
    driver.cuMemAdvise(1, 2, cuda::CU_MEM_ADVISE_SET_READ_MOSTLY, location).unwrap();

    let mut pointer = 0;
    driver.cuIpcOpenMemHandle(&mut pointer, cuda::CUipcMemHandle { reserved: [63; 64] }, 1).unwrap();
    report!(pointer, driver);
}

unsafe fn runtime(file: Option<String>) {
    let runtime = opened!(cudart, file);
    let name = runtime.cudaGetErrorName(cudart::cudaErrorMemoryAllocation).unwrap();
    let name = if name.is_null() { c"" } else { CStr::from_ptr(name) };
    report!(name.to_string_lossy(), runtime);
}

unsafe fn compiler(file: Option<String>) {
    let nvrtc = opened!(nvrtc, file);
    let mut program = null_mut();
    let source = c"__global__ void kernel() {}";
    nvrtc.nvrtcCreateProgram(&mut program, source.as_ptr(), null(), 0, null(), null()).unwrap();
    nvrtc.nvrtcCompileProgram(program, 0, null()).unwrap();

    let mut size = 0;
    nvrtc.nvrtcGetPTXSize(program, &mut size).unwrap();
    let mut ptx = vec![0u8; size];
    nvrtc.nvrtcGetPTX(program, ptx.as_mut_ptr().cast()).unwrap();
    let entries = String::from_utf8_lossy(&ptx).matches(".entry").count();
    report!(format!("{entries} entry"), nvrtc);
}

/// Loads `file`, and then searches for the library.
#[cfg(windows)]
unsafe fn installed(library: &str, file: Option<String>) {
    extern "system" {
        fn LoadLibraryA(path: *const u8) -> *mut c_void;
    }
    macro_rules! show {
        ($library:ident) => {{
            let library = $library::loader::Library::load().unwrap();
            println!("{}\n{}", library.release.unwrap(), library.path.unwrap())
        }};
    }
    assert!(file.map_or(true, |file| !LoadLibraryA(format!("{file}\0").as_ptr()).is_null()));
    match library {
        "cudnn" => show!(cudnn),
        "cusolverdn" => show!(cusolverdn),
        _ => show!(nvvm),
    }
    std::io::stdin().lines().count();
}

#[no_mangle]
unsafe extern "C" fn main() -> c_int {
    let mut arguments = std::env::args().skip(1);
    match arguments.next().as_deref() {
        Some("cuda") => driver(arguments.next()),
        Some("cudart") => runtime(arguments.next()),
        Some("nvrtc") => compiler(arguments.next()),
        #[cfg(windows)]
        Some("installed") => installed(&arguments.next().unwrap(), arguments.next()),
        _ => return 2,
    }
    0
}
