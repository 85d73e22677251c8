# hipBLAS. ../extents.yaml explains the sections. Reference BLAS is the judge of most extents, in test_hipblas_extents.py.
# This table adds the sides, what is written, and the routines that BLAS lacks. The sides are from the sources of hipBLAS
# and rocBLAS. Each extent also serves the routine's strided batch.
functions: "hipblas.*"

parameters:
  - {names: workspace, side: device, extent: "{workspaceSizeInBytes}"}

  # Copies.
  - {functions: "hipblasSetVector.*", names: x, side: host, extent: &source "{elemSize} * VECTOR({n}, {incx})"}
  - {functions: "hipblasSetVector.*", names: y, side: device, extent: &target "{elemSize} * VECTOR({n}, {incy})"}
  - {functions: "hipblasGetVector.*", names: x, side: device, extent: *source}
  - {functions: "hipblasGetVector.*", names: y, side: host, extent: *target}
  - {functions: "hipblasSetMatrix.*", names: AP, side: host, extent: &from "{elemSize} * MATRIX({rows}, {cols}, {lda})"}
  - {functions: "hipblasSetMatrix.*", names: BP, side: device, extent: &to "{elemSize} * MATRIX({rows}, {cols}, {ldb})"}
  - {functions: "hipblasGetMatrix.*", names: AP, side: device, extent: *from}
  - {functions: "hipblasGetMatrix.*", names: BP, side: host, extent: *to}

  # Arrays of addresses, which are only read. A scene moves those of the rotations to the device.
  - {names: "a|b|c|s|d1|d2|x1|y1|param", types: &table ".*\\*.*\\*.*", side: host, extent: "read {batchCount}"}
  - {names: ".*", types: *table, side: device, extent: "read {batchCount}"}
  - {functions: ".*(?<!Strided)BatchedEx.*", names: "x|y|A|B|invA", side: device, extent: "read 8 * {batchCount}"}

  # Scalars and results. A scene moves them to the device.
  - {functions: "hipblasTrsm.*", names: alpha, side: host, scalar: true, extent: "BYTES({computeType})"}
  - {names: "alpha|beta", void_only: true, side: host, scalar: true, extent: "SCALE_BYTES({computeType})"}
  - {names: "alpha|c|s", void_only: true, side: host, extent: "BYTES({alphaType|csType})"}
  - {names: result, void_only: true, side: host, extent: "BYTES({resultType}) * {batchCount|1}"}
  - {names: result, side: host, extent: "{batchCount|1}"}
  - {names: "alpha|beta", types: ".*(float|double|Half|DoubleComplex).*", side: host, scalar: true, extent: "1"}
  - {names: "alpha|beta", side: host, extent: "1"}
  - {names: param, side: host, extent: "5 + LATER({batchCount|1}, {strideParam|0})"}
  - {names: a, side: host, extent: "1 + LATER({batchCount|1}, {stridea|0})"}
  - {names: b, side: host, extent: "1 + LATER({batchCount|1}, {strideb|0})"}
  - {names: c, side: host, extent: "1 + LATER({batchCount|1}, {stridec|0})"}
  - {names: s, side: host, extent: "1 + LATER({batchCount|1}, {strides|0})"}
  - {names: d1, side: host, extent: "1 + LATER({batchCount|1}, {strided1|0})"}
  - {names: d2, side: host, extent: "1 + LATER({batchCount|1}, {strided2|0})"}
  - {names: x1, side: host, extent: "1 + LATER({batchCount|1}, {stridex1|0})"}
  - {names: y1, side: host, extent: "1 + LATER({batchCount|1}, {stridey1|0})"}

  # The solvers.
  - {functions: "hipblas.(gels|geqrf|getrs).*", names: info, side: host, extent: "1"}
  - {names: "info|deviceInfo", side: device, extent: "{batchCount|batch_count|1}"}
  - {functions: "hipblas.geqrf.*", names: ipiv, side: device, extent: "LEAST({m}, {n}) + LATER({batchCount|1}, {strideP|0})"}
  - {names: ipiv, side: device, extent: "{n} + LATER({batchCount|1}, {strideP|n})"}
  - {functions: "hipblas.getrs.*", names: A, side: device, extent: "read SQUARE({n}, {lda}) + LATER({batchCount|1}, {strideA|0})"}
  - {functions: "hipblas.ge(trf|qrf|ls).*", names: A, side: device, extent: "MATRIX({m|n}, {n}, {lda}) + LATER({batchCount|batch_count|1}, {strideA|0})"}
  - {names: B, side: device, extent: "MATRIX(MOST({m|n}, {n}), {nrhs}, {ldb}) + LATER({batchCount|batch_count|1}, {strideB|0})"}

  # Arrays whose type another parameter tells. The scenes give all of a call's arrays one type.
  - {names: x, side: device, extent: "BYTES({xType}) * (VECTOR({n}, {incx}) + LATER({batchCount|1}, {stridex|0}))"}
  - {names: y, side: device, extent: "BYTES({yType}) * (VECTOR({n}, {incy}) + LATER({batchCount|1}, {stridey|0}))"}
  - {names: A, side: device, extent: "BYTES({aType}) * (OPERAND({transA}, {m}, {k}, {lda}) + LATER({batchCount|1}, {strideA|0}))"}
  - {names: B, side: device, extent: "BYTES({bType}) * (OPERAND({transB}, {k}, {n}, {ldb}) + LATER({batchCount|1}, {strideB|0}))"}
  - {names: C, side: device, extent: "BYTES({cType}) * (MATRIX({m}, {n}, {ldc}) + LATER({batchCount|1}, {strideC|0}))"}
  - {names: A, side: device, extent: "read BYTES({computeType}) * (SQUARE(SIDE({side}, {m}, {n}), {lda}) + LATER({batchCount|1}, {strideA|0}))"}
  - {names: B, side: device, extent: "BYTES({computeType}) * (MATRIX({m}, {n}, {ldb}) + LATER({batchCount|1}, {strideB|0}))"}
  - {names: invA, side: device, extent: "BYTES({computeType}) * ({invAsize} + LATER({batchCount|1}, {strideInvA|0}))"}

  # Vectors.
  - {functions: &gemv "hipblas.g[be]mv.*", names: x, side: device, extent: "VECTOR(IF_PLAIN({trans|transA}, {n}, {m}), {incx}) + LATER({batchCount|1}, {stridex|0})"}
  - {functions: *gemv, names: y, side: device, extent: "VECTOR(IF_PLAIN({trans|transA}, {m}, {n}), {incy}) + LATER({batchCount|1}, {stridey|0})"}
  - {names: x, side: device, extent: "VECTOR(SIDE({side}, {m}, {n}), {incx}) + LATER({batchCount|1}, {stridex|0})"}
  - {names: x, side: device, extent: "VECTOR({m|n}, {incx}) + LATER({batchCount|1}, {stridex|0})"}
  - {names: y, side: device, extent: "VECTOR({n}, {incy}) + LATER({batchCount|1}, {stridey|0})"}

  # Matrices. In hemm, n counts the rows and k the columns.
  - {functions: &hemm "hipblas.hemm.*", names: AP, side: device, extent: "SQUARE(SIDE({side}, {n}, {k}), {lda}) + LATER({batchCount|1}, {strideA|0})"}
  - {functions: *hemm, names: BP, side: device, extent: "MATRIX({n}, {k}, {ldb}) + LATER({batchCount|1}, {strideB|0})"}
  - {functions: *hemm, names: CP, side: device, extent: "MATRIX({n}, {k}, {ldc}) + LATER({batchCount|1}, {strideC|0})"}
  - {functions: "hipblas.ge[am]m.*", names: AP, side: device, extent: "OPERAND({transA}, {m}, {k|n}, {lda}) + LATER({batchCount|1}, {strideA|0})"}
  - {names: BP, side: device, extent: "OPERAND({transB}, {k|m}, {n}, {ldb}) + LATER({batchCount|1}, {strideB|0})"}
  - {names: AP, side: device, extent: "MATRIX({kl} + {ku} + 1, {n}, {lda}) + LATER({batchCount|1}, {strideA|0})"}
  - {functions: "hipblas..b[ms]v.*", names: AP, side: device, extent: "MATRIX({k} + 1, {n|m}, {lda}) + LATER({batchCount|1}, {strideA|0})"}
  - {names: AP, side: device, extent: "OPERAND({transA}, {n}, {k}, {lda}) + LATER({batchCount|1}, {strideA|0})"}
  - {names: BP, side: device, extent: "OPERAND({transA}, {n}, {k}, {ldb}) + LATER({batchCount|1}, {strideB|0})"}
  - {functions: "hipblas.(symm|trmm|trsm).*", names: "AP?", side: device, extent: "SQUARE(SIDE({side}, {m}, {n}), {lda}) + LATER({batchCount|1}, {strideA|0})"}
  - {names: AP, side: device, extent: "MATRIX({m|n}, {n|m}, {lda}) + LATER({batchCount|1}, {strideA|0})"}
  - {names: AP, side: device, extent: "{n|m} * ({n|m} + 1) / 2 + LATER({batchCount|1}, {strideA|0})"}
  - {names: "BP?", side: device, extent: "MATRIX({m}, {n}, {ldb}) + LATER({batchCount|1}, {strideB|0})"}
  - {names: "CP?|BC", side: device, extent: "MATRIX({m|n}, {n}, {ldc}) + LATER({batchCount|1}, {strideC|0})"}
  - {names: invA, side: device, extent: "SQUARE({n}, {ldinvA}) + LATER({batchCount|1}, {stride_invA|0})"}

scenes:  # an entry is passed over in a release that lacks its constants
  - arguments: {trans: HIPBLAS_OP_T, transA: HIPBLAS_OP_T, transB: HIPBLAS_OP_C, side: HIPBLAS_SIDE_RIGHT}
  - arguments:
      {xType: &d HIPBLAS_R_64F, yType: *d, aType: *d, bType: *d, cType: *d, alphaType: *d, csType: *d, resultType: *d, computeType: *d}
  - {functions: "hipblasGemm.*", arguments: {computeType: HIPBLAS_COMPUTE_64F}}
  - {functions: "hipblas(.geam|.tr[ms]m|Trsm).*", arguments: {alpha: [1], beta: [1]}}  # with a zero, less is read
  - having: "trans[AB]?|side"
    name: as it is
    arguments: {trans: HIPBLAS_OP_N, transA: HIPBLAS_OP_N, transB: HIPBLAS_OP_N, side: HIPBLAS_SIDE_LEFT}
  - {having: transB, name: with one transposed, arguments: {transA: HIPBLAS_OP_N}}
  - {functions: "hipblas.ge(ls|qrf).*", name: with more rows than columns, arguments: {m: 41}}
  - functions: "hipblasGemm.*"
    name: of halves
    arguments: &halves {aType: HIPBLAS_R_16F, bType: HIPBLAS_R_16F, cType: HIPBLAS_R_16F, computeType: HIPBLAS_COMPUTE_16F}
  - {functions: "hipblasGemm.*", name: of halves in floats, arguments: {<<: *halves, computeType: HIPBLAS_COMPUTE_32F}}
  - having: "alpha|result|c|param"
    name: in the device's pointer mode
    state: {pointer_mode: HIPBLAS_POINTER_MODE_DEVICE}
    sides: {alpha: device, beta: device, result: device, a: device, b: device, c: device, s: device, d1: device, d2: device, x1: device, y1: device, param: device}
