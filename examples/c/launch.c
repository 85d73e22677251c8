/* Compiles a kernel with NVRTC and launches it with the driver. It needs no toolkit to build:
 *
 *     cc -I generated/c-loader examples/c/launch.c -o launch -ldl && ./launch
 */
#include <stdio.h>
#include <stdlib.h>

#define CUDA_RELEASE 11007 /* the oldest that it supports: later drivers keep the ABI */
#define CUDA_LOADER_IMPLEMENTATION
#include "cuda_loader.h"
#define NVRTC_LOADER_IMPLEMENTATION
#include "nvrtc_loader.h"

enum { COUNT = 256 };
static const char SOURCE[] = "extern \"C\" __global__ void square(int *x) { x[threadIdx.x] = threadIdx.x * threadIdx.x; }";

static struct cuda_library cuda;
static struct nvrtc_library nvrtc;

static void fail(const char *why) {
    fprintf(stderr, "launch: %s\n", why);
    exit(1);
}

#define CALL(library, function, ...) \
    do { \
        if (!library.function) fail(library##_why(&library, #function)); \
        if (library.function(__VA_ARGS__)) fail(#function " failed"); \
    } while (0)

static char *compile(CUdevice device) {
    int major, minor;
    char architecture[32], *cubin;
    const char *options[] = {architecture};
    nvrtcProgram program;
    size_t size;

    CALL(cuda, cuDeviceGetAttribute, &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    CALL(cuda, cuDeviceGetAttribute, &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    snprintf(architecture, sizeof architecture, "-arch=sm_%d%d", major, minor);
    CALL(nvrtc, nvrtcCreateProgram, &program, SOURCE, "square.cu", 0, NULL, NULL);
    CALL(nvrtc, nvrtcCompileProgram, program, 1, options);
    CALL(nvrtc, nvrtcGetCUBINSize, program, &size);
    if (!(cubin = malloc(size))) fail("out of memory");
    CALL(nvrtc, nvrtcGetCUBIN, program, cubin);
    CALL(nvrtc, nvrtcDestroyProgram, &program);
    return cubin;
}

int main(void) {
    CUdevice device;
    CUcontext context;
    CUmodule module;
    CUfunction kernel;
    CUdeviceptr memory;
    void *arguments[] = {&memory};
    int squares[COUNT];
    char *cubin;

    if (cuda_load(&cuda, NULL)) fail(cuda.error);
    if (nvrtc_load(&nvrtc, NULL)) fail(nvrtc.error);
    CALL(cuda, cuInit, 0);
    CALL(cuda, cuDeviceGet, &device, 0);
    CALL(cuda, cuDevicePrimaryCtxRetain, &context, device);
    CALL(cuda, cuCtxSetCurrent, context);

    cubin = compile(device);
    CALL(cuda, cuModuleLoadData, &module, cubin);
    free(cubin);
    CALL(cuda, cuModuleGetFunction, &kernel, module, "square");
    CALL(cuda, cuMemAlloc, &memory, sizeof squares);
    CALL(cuda, cuLaunchKernel, kernel, 1, 1, 1, COUNT, 1, 1, 0, NULL, arguments, NULL);
    CALL(cuda, cuMemcpyDtoH, squares, memory, sizeof squares);
    CALL(cuda, cuDevicePrimaryCtxRelease, device);

    for (int index = 0; index < COUNT; index++)
        if (squares[index] != index * index) fail("a square is wrong");
    printf("%d squares are right (driver %d, NVRTC %d)\n", COUNT, cuda.release, nvrtc.release);
    return 0;
}
