# What hipBLAS has beyond the rules in ../../shared/blas-calls.yaml and blas-extents.yaml. It passes each call on to
# rocBLAS or rocSOLVER, whose source says where each pointer must be.
schema: 1
formulas:
  matrix(rows, columns, step): (columns - 1) * step + rows
  # The type of alpha and beta in a product.
  scaleType(): >-
    HIP_R_16F if computeType <= HIPBLAS_COMPUTE_16F_PEDANTIC else
    HIP_R_32I if computeType == HIPBLAS_COMPUTE_32I or computeType == HIPBLAS_COMPUTE_32I_PEDANTIC else
    (HIP_C_64F if cType == HIP_C_64F else HIP_R_64F) if isDouble() else
    HIP_C_32F if cType == HIP_C_32F else HIP_R_32F
  isDouble(): computeType == HIPBLAS_COMPUTE_64F or computeType == HIPBLAS_COMPUTE_64F_PEDANTIC
rules:
  - {functions: "*", type: hipblasHandle_t, memory: handle}  # it is a `void *`

  # Item types that C spells as structs or as integers, and those that another parameter tells.
  - {functions: "*", type: ["*hipComplex*", "*hipblasComplex*"], points_to: record, dtype: complex64}
  - {functions: "*", type: "*DoubleComplex*", points_to: record, dtype: complex128}
  - {functions: "*", type: "*hipblasBfloat16*", points_to: record, dtype: bfloat16}
  - {functions: "*", type: "*hipblasHalf*", points_to: number, dtype: float16}
  - {functions: "hipblasGemm*", param: [alpha, beta], holds: scaleType(), holds_enum: hipDataType}
  - {functions: "hipblasTrsm*", param: alpha, holds: computeType}
  - {functions: [hipblasTrsmEx, hipblasTrsmStridedBatchedEx], param: invA, holds: computeType}

  # Inverses of triangular matrices. Those of the diagonal blocks, for trsm, may be null.
  - {functions: "*", param: invA, rank: address, memory: device}
  - {functions: "*trtri*", param: invA, when: n, length: "matrix(n, n, ldinvA)", shape: [n, n], strides: [1, ldinvA]}
  - {functions: "hipblasTrsm*", param: invA, when: m and n, length: invAsize, optional: true}
  - {functions: "hipblasTrsm*", param: A, access: read}

  # The solvers. `ipiv` has pivots, or in geqrf the factors of the reflections. In getrf and getri it may be null.
  - {functions: "*", param: ipiv, rank: address, memory: device, when: n, length: n}
  - {functions: "*geqrf*", param: ipiv, when: m and n, length: "min(m, n)"}
  - {functions: ["*getrfBatched", "*getrsBatched", "*getriBatched"], param: ipiv, length: n * batchCount}
  - {functions: ["*geqrf*", "*gels*"], param: A, when: m and n, length: "matrix(m, n, lda)", shape: [m, n], strides: [1, lda]}
  - {functions: "*getrs*", param: A, access: read}
  - {functions: "*getrs*", param: B, when: n and nrhs, length: "matrix(n, nrhs, ldb)", shape: [n, nrhs], strides: [1, ldb]}
  - functions: "*gels*"
    param: B
    when: max(m, n) and nrhs
    length: matrix(max(m, n), nrhs, ldb)
    shape: ["max(m, n)", nrhs]
    strides: [1, ldb]
  - {functions: "*", param: [info, deviceInfo], rank: address, memory: device, length: 1}
  - {functions: "*Batched*", param: [result, info, deviceInfo], length: batchCount|batch_count}
  # These only tell there which argument is invalid.
  - {functions: ["*getrs*", "*geqrf*", "*gels*"], param: info, memory: host, length: 1, optional: false}

  # Strided batches. Those of the rotations are where the pointer mode says, like one rotation's.
  - {functions: "*gelsStridedBatched", param: [A, B], batches: batchCount|batch_count}
  - {functions: &strided "*StridedBatched*", param: invA, batches: batchCount, batch_stride: stride_invA|strideInvA}
  - {functions: *strided, param: ipiv, batches: batchCount, batch_stride: strideP}
  - {functions: *strided, param: param, batches: batchCount, batch_stride: strideParam}
  - {functions: *strided, param: d1, batches: batchCount, batch_stride: strided1}
  - {functions: *strided, param: d2, batches: batchCount, batch_stride: strided2}
  - {functions: *strided, param: x1, batches: batchCount, batch_stride: stridex1}
  - {functions: *strided, param: y1, batches: batchCount, batch_stride: stridey1}
  - {functions: &rotg "*rotgStridedBatched*", param: a, batches: batchCount, batch_stride: stridea}
  - {functions: *rotg, param: b, batches: batchCount, batch_stride: strideb}
  - {functions: *rotg, param: c, batches: batchCount, batch_stride: stridec}
  - {functions: *rotg, param: s, batches: batchCount, batch_stride: strides}

  # Batches that are arrays of addresses. Nothing measures what is behind those. Some are declared as `void *`.
  - {functions: "*Batched*", points_to: pointer, <<: &table {when: batchCount, length: batchCount, shape: [batchCount], strides: [1], access: read}}
  - {functions: "*[!d]BatchedEx*", param: [x, y, A, B, invA], points_to: void, dtype: uintptr_t, <<: *table}
