//! One binary for the CUDA 12 and 13 runtimes, whose `cudaDeviceProp` and `cudaMemAdvise` differ.
//!
//!     cargo run --offline -p either

use std::{error::Error, ffi::CStr, process::ExitCode, ptr::null_mut};

use cudart::loader::{ByRelease, Library};
use cudart::{cudaMemoryAdvise, flags::cudaMemAttachGlobal, v12_9, v13_0};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SIZE: usize = 4096;
const ADVICE: cudaMemoryAdvise = cudaMemoryAdvise::cudaMemAdviseSetPreferredLocation;

/// The first device's name and its number of multiprocessors.
unsafe fn describe(runtime: &ByRelease) -> Result<(String, i32)> {
    let (name, processors) = match runtime {
        ByRelease::V12_9(runtime) => {
            let mut properties = v12_9::cudaDeviceProp::default();
            runtime.cudaGetDeviceProperties(&mut properties, 0)?;
            (properties.name, properties.multiProcessorCount)
        }
        ByRelease::V13_0(runtime) => {
            let mut properties = v13_0::cudaDeviceProp::default();
            runtime.cudaGetDeviceProperties(&mut properties, 0)?;
            (properties.name, properties.multiProcessorCount)
        }
        _ => unreachable!("no other release is enabled"),
    };
    Ok((CStr::from_ptr(name.as_ptr()).to_string_lossy().into(), processors))
}

unsafe fn prefer_first_device(runtime: &ByRelease, memory: *const std::ffi::c_void) -> Result<()> {
    match runtime {
        ByRelease::V12_9(runtime) => runtime.cudaMemAdvise(memory, SIZE, ADVICE, 0)?,
        ByRelease::V13_0(runtime) => {
            let location = v13_0::cudaMemLocation { r#type: v13_0::cudaMemLocationTypeDevice, id: 0 };
            runtime.cudaMemAdvise(memory, SIZE, ADVICE, location)?
        }
        _ => unreachable!("no other release is enabled"),
    }
    Ok(())
}

unsafe fn run() -> Result<()> {
    let runtime = Library::load()?;
    let (Some(release), Some(exact)) = (runtime.release, runtime.by_release()) else {
        return Err(format!("{runtime:?} is of neither CUDA 12 nor 13").into());
    };
    println!("CUDA {release}");

    let (name, processors) = describe(&exact)?;
    println!("{name} has {processors} multiprocessors");

    let mut memory = null_mut();
    runtime.cudaMallocManaged(&mut memory, SIZE, cudaMemAttachGlobal)?; // the same in both, so any table will do
    prefer_first_device(&exact, memory)?;
    runtime.cudaFree(memory)?;
    println!("the advice was taken");
    Ok(())
}

fn main() -> ExitCode {
    match unsafe { run() } {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("either: {error}");
            ExitCode::FAILURE
        }
    }
}
