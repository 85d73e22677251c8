# What cuBLAS has beyond the rules in ../../shared/blas-calls.yaml and blas-extents.yaml.
schema: 1
formulas:
  # The type of alpha and beta. Programs from before CUDA 11 give a cudaDataType as the compute type.
  scaleType(): >-
    computeType if computeType < CUBLAS_COMPUTE_16F else
    CUDA_R_16F if computeType <= CUBLAS_COMPUTE_16F_PEDANTIC else
    CUDA_R_32I if computeType == CUBLAS_COMPUTE_32I or computeType == CUBLAS_COMPUTE_32I_PEDANTIC else
    (CUDA_C_64F if Ctype == CUDA_C_64F else CUDA_R_64F) if isDouble() else
    CUDA_C_32F if Ctype == CUDA_C_32F else CUDA_R_32F
  isDouble(): >-
    computeType == CUBLAS_COMPUTE_64F or computeType == CUBLAS_COMPUTE_64F_PEDANTIC or
    (defined(CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT) and computeType == CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT)
rules:
  # Item types that C spells as structs, and that of a product's scalars.
  - {functions: "*", type: "*cuComplex*", points_to: record, dtype: complex64}
  - {functions: "*", type: "*cuDoubleComplex*", points_to: record, dtype: complex128}
  - {functions: "*", type: "*__half*", points_to: record, dtype: float16}
  - {functions: "*", type: "*__nv_bfloat16*", points_to: record, dtype: bfloat16}
  - {functions: "cublasGemm*", param: ["alpha*", "beta*"], holds: scaleType(), holds_enum: cudaDataType}

  # Batches that are arrays of addresses. Those are in device memory, so nothing measures the matrices behind them.
  - {functions: "*", param: [Ainv, "?array", TauArray, P, devIpiv, devInfoArray], rank: address, memory: device}
  - {functions: "*Batched*", except: "*Grouped*", points_to: pointer, length: batchCount|batchSize}
  - {functions: "*Batched", param: [P, devIpiv], length: n * batchSize}
  - {functions: "*Batched", param: [info, devInfoArray], rank: address, memory: device, length: batchSize}
  - {functions: ["*getrsBatched", "*geqrfBatched", "*gelsBatched"], param: info, memory: host, length: 1, optional: false}

  # Groups of batches.
  - {functions: "*GroupedBatched*", points_to: pointer, length: sum(group_size)}
  - functions: "*GroupedBatched*"
    param: ["trans?_array", "[mnk]_array", "ld?_array", group_size]
    length: group_count
  - {functions: "cublas[SD]gemmGroupedBatched*", param: [alpha_array, beta_array], length: group_count}
  - functions: "cublasGemmGroupedBatchedEx*"
    param: [alpha_array, beta_array]
    memory: host
    length: group_count
    rank: address
    optional: true  # with no groups

  - {functions: ["*tpttr", "*trttp"], param: AP, when: n, length: n * (n + 1) / 2}
  - functions: cublasUint8gemmBias
    param: C
    length: (m - 1) * ldc + n if transc else (n - 1) * ldc + m
    shape: [n if transc else m, m if transc else n]
