schema: 1
style:
  prefixes: [CUBLASLT, cublasLt, CUBLAS, cublas, CUDA, cuda]
  error: cuBLASLtError
rules:
  - {functions: ["*Create", cublasLtGetProperty, cublasLtHeuristicsCacheGetCapacity], points_to: [number, pointer], const: false, direction: out}
  - {functions: "*", param: [sizeWritten, returnAlgoCount], direction: out}
  - {functions: "*Attribute", param: buf, memory: host}
  - {functions: "cublasLtMatmulAlgo*", param: [heuristicResultsArray, algoIdsArray], direction: out, length: requestedAlgoCount, filled: returnAlgoCount}
  - {functions: [cublasLtMatmulAlgoInit], param: algo, direction: out}
  - {functions: "cublasLtMatmulAlgoCheck*", param: result, direction: out}
  - {functions: [cublasLtMatmul, cublasLtMatrixTransform], param: [A, B, C, D, workspace], memory: device}
  - {functions: [cublasLtGetProperty, cublasLtGetVersion, cublasLtGetStatusName, cublasLtGetStatusString], blocking: false}
