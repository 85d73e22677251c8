//! Five crates in one program, with no cast between their types. The runtime makes a stream and an event, NVRTC
//! compiles a kernel, the driver launches it, and cuBLAS and cuBLASLt go on from its result.
//!
//!     bindgen generate && cargo run --offline

use std::ffi::{c_void, CStr, CString};
use std::ptr::{from_mut, null, null_mut};
use std::{error::Error, process::ExitCode};

use cudart::{cudaDataType, cudaMemcpyKind, cudaStream_t, flags::cudaStreamNonBlocking};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const N: u32 = 16;
const COUNT: usize = 16 * 16;
const FLOAT: cudaDataType = cudaDataType::CUDA_R_32F;
const SOURCE: &CStr = c"extern \"C\" __global__ void fill(float *x) { x[threadIdx.x] = threadIdx.x % 7; }";

struct Gpu {
    driver: cuda::loader::Library,
    runtime: cudart::loader::Library,
    stream: cudaStream_t,
}

unsafe fn compile(properties: &cudart::cudaDeviceProp) -> Result<Vec<std::ffi::c_char>> {
    let nvrtc = nvrtc::loader::Library::load()?;
    let architecture = CString::new(format!("-arch=sm_{}{}", properties.major, properties.minor))?;
    let (mut program, mut size) = (null_mut(), 0);
    nvrtc.nvrtcCreateProgram(&mut program, SOURCE.as_ptr(), null(), 0, null(), null())?;
    nvrtc.nvrtcCompileProgram(program, 1, &architecture.as_ptr())?;
    nvrtc.nvrtcGetCUBINSize(program, &mut size)?;
    let mut cubin = vec![0; size];
    nvrtc.nvrtcGetCUBIN(program, cubin.as_mut_ptr())?;
    nvrtc.nvrtcDestroyProgram(&mut program)?;
    Ok(cubin)
}

unsafe fn fill(gpu: &Gpu, mut matrix: *mut c_void) -> Result<()> {
    let (mut properties, mut uuid) = (cudart::cudaDeviceProp::default(), cuda::CUuuid::default());
    gpu.runtime.cudaGetDeviceProperties(&mut properties, 0)?;
    gpu.driver.cuDeviceGetUuid(&mut uuid, 0)?;
    let uuids: [cudart::cudaUUID_t; 2] = [uuid, properties.uuid];
    assert_eq!(uuids[0].bytes, uuids[1].bytes);

    let (mut module, mut kernel) = (null_mut(), null_mut());
    gpu.driver.cuModuleLoadData(&mut module, compile(&properties)?.as_ptr().cast())?;
    gpu.driver.cuModuleGetFunction(&mut kernel, module, c"fill".as_ptr())?;
    let mut arguments = [from_mut(&mut matrix).cast()];
    gpu.driver.cuLaunchKernel(kernel, 1, 1, 1, N * N, 1, 1, 0, gpu.stream, arguments.as_mut_ptr(), null_mut())?;
    Ok(())
}

unsafe fn double(gpu: &Gpu, matrix: *mut c_void) -> Result<()> {
    let blas = cublas::loader::Library::load()?;
    let mut handle = null_mut();
    blas.cublasCreate(&mut handle)?;
    blas.cublasSetStream(handle, gpu.stream)?;
    blas.cublasScalEx(handle, COUNT.try_into()?, from_mut(&mut 2f32).cast(), FLOAT, matrix, FLOAT, 1, FLOAT)?;
    blas.cublasDestroy(handle)?;
    Ok(())
}

unsafe fn square(gpu: &Gpu, matrix: *mut c_void, product: *mut c_void) -> Result<()> {
    let lt = cublaslt::loader::Library::load()?;
    let (mut handle, mut operation, mut shape) = (null_mut(), null_mut(), null_mut());
    let (one, zero) = ([1f32], [0f32]);
    lt.cublasLtCreate(&mut handle)?;
    lt.cublasLtMatmulDescCreate(&mut operation, cublas::CUBLAS_COMPUTE_32F, FLOAT)?;
    lt.cublasLtMatrixLayoutCreate(&mut shape, FLOAT, N.into(), N.into(), N.into())?;
    lt.cublasLtMatmul(
        handle, operation, one.as_ptr().cast(), matrix, shape, matrix, shape, zero.as_ptr().cast(), product, shape,
        product, shape, null(), null_mut(), 0, gpu.stream,
    )?;
    Ok(())
}

unsafe fn run() -> Result<()> {
    let mut gpu = Gpu { driver: cuda::loader::Library::load()?, runtime: cudart::loader::Library::load()?, stream: null_mut() };
    let (mut matrix, mut product, mut done) = (null_mut(), null_mut(), null_mut());
    let mut result = [0f32; COUNT];
    gpu.runtime.cudaStreamCreateWithFlags(&mut gpu.stream, cudaStreamNonBlocking)?;
    gpu.runtime.cudaMalloc(&mut matrix, size_of_val(&result))?;
    gpu.runtime.cudaMalloc(&mut product, size_of_val(&result))?;

    fill(&gpu, matrix)?;
    double(&gpu, matrix)?;
    square(&gpu, matrix, product)?;

    gpu.driver.cuEventCreate(&mut done, (cuda::CU_EVENT_BLOCKING_SYNC | cuda::CU_EVENT_DISABLE_TIMING).into())?;
    gpu.runtime.cudaEventRecord(done, gpu.stream)?;
    gpu.driver.cuEventSynchronize(done)?;
    gpu.runtime.cudaMemcpy(result.as_mut_ptr().cast(), product, size_of_val(&result), cudaMemcpyKind::cudaMemcpyDeviceToHost)?;

    let element = |row: u32, column: u32| f64::from(2 * ((row + column * N) % 7));
    for (index, got) in (0..).zip(result) {
        let expected: f64 = (0..N).map(|k| element(index % N, k) * element(k, index / N)).sum();
        if f64::from(got) != expected {
            return Err(format!("element {index} is {got}, and should be {expected}").into());
        }
    }
    println!("five libraries on one stream agree with the CPU");
    Ok(())
}

fn main() -> ExitCode {
    match unsafe { run() } {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("together: {error}");
            ExitCode::FAILURE
        }
    }
}
