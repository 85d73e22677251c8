schema: 1
style:
  prefixes: [CUBLAS, cublas, CUDA, cuda]
  error: cuBLASError
  signatures: plain  # as nvmath-python has them
rules:
  # Any other pointer stays an address: a dot product's result may be device memory.
  - {functions: ["cublasCreate", "cublasGet*"], except: ["cublasGetVector*", "cublasGetMatrix*"], position: last, const: false, direction: out}
  - functions: "*GroupedBatched*"
    param: ["trans?_array", "[mnk]_array", "ld?_array", group_size]
    length: group_count
  - {functions: "cublas[SD]gemmGroupedBatched*", param: [alpha_array, beta_array], length: group_count}
  - {functions: [cublasGetProperty, cublasGetCudartVersion, cublasGetStatusName, cublasGetStatusString], blocking: false}
types:
  cublasLogCallback: {ctypedef: Callback}
  cudaDataType: {ctypedef: DataType}
  libraryPropertyType_t: {ctypedef: LibraryPropertyType}
