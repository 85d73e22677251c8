/* `loader LIBRARY [FILE]` does with the c-loader headers what `rust` does with the crates. */
#define CUDA_LOADER_IMPLEMENTATION
#define CUDART_LOADER_IMPLEMENTATION
#define NVRTC_LOADER_IMPLEMENTATION
#include "cuda_loader.h"
#include "cudart_loader.h"
#include "nvrtc_loader.h"

#define OPEN(name) \
    static struct name##_library library; \
    if (name##_load(&library, file)) return fputs(library.error, stderr), 1
#define REPORT(format, answer) \
    printf(format "\n%d.%d\n%s\n", answer, library.release / 1000, library.release % 1000, library.path) < 0

static int driver(const char *file) {
    CUipcMemHandle handle;
    CUdeviceptr pointer = 0;
    OPEN(cuda);
    memset(&handle, 63, sizeof handle);
    return library.cuIpcOpenMemHandle(&pointer, handle, 1) || REPORT("%d", (int)pointer);
}

static int runtime(const char *file) {
    const char *name;
    OPEN(cudart);
    name = library.cudaGetErrorName(cudaErrorMemoryAllocation);
    return REPORT("%s", name ? name : "");
}

static int compiler(const char *file) {
    static char ptx[1 << 16];
    nvrtcProgram program;
    OPEN(nvrtc);
    if (library.nvrtcCreateProgram(&program, "__global__ void kernel() {}", NULL, 0, NULL, NULL)) return 1;
    if (library.nvrtcCompileProgram(program, 0, NULL) || library.nvrtcGetPTX(program, ptx)) return 1;
    return REPORT("%d entry", strstr(ptx, ".entry") != NULL);
}

int main(int count, char **arguments) {
    const char *name = arguments[1], *file = count > 2 ? arguments[2] : NULL;
    return !strcmp(name, "cuda") ? driver(file) : !strcmp(name, "cudart") ? runtime(file) : compiler(file);
}
