/* Each row that a patch declares must have the type that the headers of Windows' own wheel give it. */
#include <cuda.h>
#include <d3d11.h>

#include <cudaD3D11.h>
#include <cudaGL.h>
#include <cudaProfiler.h>
#include <cuda_d3d11_interop.h>
#include <cuda_gl_interop.h>
#include <cuda_profiler_api.h>

#define ROW(result, name, ...) \
    _Static_assert(__builtin_types_compatible_p(__typeof__(name), result(__VA_ARGS__)), #name); \
    enum { row_##name };
#define CUDA_PFN_DECL(name, ...) ROW(CUresult, name, __VA_ARGS__)
#define CUDART_PFN_DECL(name, ...) ROW(cudaError_t, name, __VA_ARGS__)
#define CUDART_PFN_STR_DECL(...)
#define CUDART_PFN_RET_DECL(...)
#include "cuda_symbols.h"
#include "cudart_symbols.h"

int rows[] = {
    row_cuWGLGetDevice, row_cuD3D11GetDevice, row_cuD3D11GetDevices, row_cuGraphicsD3D11RegisterResource,
    row_cudaWGLGetDevice, row_cudaD3D11GetDevice, row_cudaD3D11GetDevices, row_cudaGraphicsD3D11RegisterResource,
};
