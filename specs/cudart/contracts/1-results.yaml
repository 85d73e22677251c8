schema: 1
rules:
  # Values that go in and come back changed.
  - {functions: "cudaLogsDump*", param: iterator, direction: inout, optional: true}
  - {functions: cudaLogsDumpToMemory, param: size, direction: inout}
  - {functions: "cudaSetDoubleFor*", param: d, direction: inout}
  - {functions: "cudaEGLStream*", except: "cudaEGLStream*Connect*", param: [conn, pStream], direction: inout}
  # Structs that the caller fills, and the call adds to.
  - {functions: [cudaGraphAddNode, cudaGraphAddMemAllocNode], param: nodeParams, access: write}
  - {functions: cudaEGLStreamProducerReturnFrame, param: eglframe, access: write}
  - functions: "cudaEGLStreamProducer*Frame"
    param: conn
    reason: one connection; the array that its comment names is the frame
  # Structs that are only read, but lack const.
  - {functions: [cudaGraphNodeSetParams, cudaGraphExecNodeSetParams], param: nodeParams, access: read}
  - {functions: ["cudaMem*MemPool", cudaMemPoolGetAccess], param: location, access: read}
  - {functions: cudaMemPoolImportPointer, param: exportData, access: read}
  - {functions: "cudaMemcpy*WithAttributesAsync", param: [attr, op], access: read}
  - {functions: cudaStreamBeginRecaptureToGraph, param: callbackData, access: read}
  - functions: cudaGraphKernelNodeSetAttribute
    param: value
    reason: the header calls it an output, but it points to const
  # What explains a failure.
  - {functions: "cudaGetDriverEntryPoint*", param: driverStatus, on_failure: true}
  # Statuses that are answers.
  - {functions: [cudaGetLastError, cudaPeekAtLastError], returns: status}
  - {functions: cudaGetLastError, clears_error: true}
