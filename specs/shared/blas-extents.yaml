# How many items each vector and matrix has in cuBLAS and hipBLAS. A rule for a family comes after the general one, and
# replaces its facts. blas-calls.yaml explains most words; <transposed> is a test of `op`, and <on_right> one of `side`.
#
# Matrices are column-major. `when` leaves out what an empty call does not touch, so the formulas need no such case.
schema: 1
formulas:
  vector(count, step): (count - 1) * abs(step) + 1
  matrix(rows, columns, step): (columns - 1) * step + rows
  # A matrix that has these rows and columns once it is transposed, if `op` says so.
  operand(op, rows, columns, step): matrix(columns, rows, step) if <transposed> else matrix(rows, columns, step)
  by_op(op, plain, other): other if <transposed> else plain
  by_side(side, left, right): right if <on_right> else left
  # Where hipBLAS has other names. Before 6.1 its triangular routines have an order of m, and its hemm has n rows and k columns.
  order(): n|m
  height(): m|n
  width(): k|n
rules:
  # Vectors. One with a negative increment also starts at its lowest address.
  - functions: "*"
    except: &copies "<blas>?etVector*"
    param: x
    when: order() > 0
    length: vector(order(), incx)
    shape: [order()]
    strides: [incx]
  - {functions: "*", except: *copies, param: y, when: n > 0, length: "vector(n, incy)", shape: [n], strides: [incy]}
  - functions: ["<blas>?scal*", "<blas>??scal*", "<blas>Scal*", "<blas>?asum*", "<blas>??asum*", "<blas>AsumEx*", "<blas>I*amax*", "<blas>I*amin*"]
    param: x
    when: n > 0 and incx > 0
  - functions: &gemv ["*gemv*", "*gbmv*"]
    param: x
    when: m and n
    length: vector(by_op(trans|transA, n, m), incx)
    shape: ["by_op(trans|transA, n, m)"]
  - {functions: *gemv, param: y, when: m and n, length: "vector(by_op(trans|transA, m, n), incy)", shape: ["by_op(trans|transA, m, n)"]}
  - {functions: &ger ["<blas>?ger*", "<blas>?ger[cu]*"], param: x, when: m and n, length: "vector(m, incx)", shape: [m]}
  - {functions: *ger, param: y, when: m and n}
  - {functions: "*dgmm*", param: x, when: m and n, length: "vector(by_side(mode|side, m, n), incx)", shape: ["by_side(mode|side, m, n)"]}

  # Square, packed and banded matrices, and those of m rows and n columns.
  - functions: "*"
    except: [&matrix_copies "<blas>?etMatrix*", "<blas>?[hst]p[ms]v*", "<blas>?[hs]pr*", "<blas>?[hs]pr2*"]
    param: <A>
    points_to: &items [number, record, void, char]
    when: order()
    length: matrix(order(), order(), lda)
    shape: [order(), order()]
    strides: [1, lda]
  - {functions: "*", without: lda, param: AP, when: order(), length: order() * (order() + 1) / 2}
  - {functions: ["<blas>?[sht]bmv*", "<blas>?tbsv*"], param: <A>, length: "matrix(k + 1, order(), lda)", shape: [k + 1, order()]}
  - {functions: "*gbmv*", param: <A>, when: m and n, length: "matrix(kl + ku + 1, n, lda)", shape: [kl + ku + 1, n]}
  - {functions: ["*gemv*", "<blas>?ger*", "<blas>?ger[cu]*", "*dgmm*"], param: <A>, when: m and n, length: "matrix(m, n, lda)", shape: [m, n]}
  - functions: "*"
    except: &updates ["*syrk*", "*herk*", "*syrkx*", "*herkx*", "*syr2k*", "*her2k*"]
    param: [C, CP, BC]
    points_to: *items
    when: m and n
    length: matrix(m, n, ldc)
    shape: [m, n]
    strides: [1, ldc]

  # Products with a square matrix on one side.
  - &sided
    functions: ["*symm*", "*hemm*", "*trmm*", "*[tT]rsm*"]
    param: <A>
    points_to: *items
    when: height() and width()
    length: matrix(by_side(side, height(), width()), by_side(side, height(), width()), lda)
    shape: ["by_side(side, height(), width())", "by_side(side, height(), width())"]
  - {functions: ["*trmm*", "*[tT]rsm*"], param: <A>, points_to: *items, when: m and n and any(alpha)}
  - {<<: *sided, param: [B, BP], length: "matrix(height(), width(), ldb)", shape: [height(), width()], strides: [1, ldb]}
  - {<<: *sided, param: [C, CP, BC], length: "matrix(height(), width(), ldc)", shape: [height(), width()]}

  # General products. cuBLAS does not promise to leave A and B unread when alpha is zero.
  - functions: "*[gG]emm*"
    param: <A>
    when: m and n and k
    length: operand(transa|transA, m, k, lda)
    shape: ["by_op(transa|transA, m, k)", "by_op(transa|transA, k, m)"]
  - functions: "*[gG]emm*"
    param: [B, BP]
    when: m and n and k
    length: operand(transb|transB, k, n, ldb)
    shape: ["by_op(transb|transB, k, n)", "by_op(transb|transB, n, k)"]
    strides: [1, ldb]

  # Rank-k updates.
  - &update
    functions: *updates
    param: <A>
    when: n and k
    length: operand(trans|transA, n, k, lda)
    shape: ["by_op(trans|transA, n, k)", "by_op(trans|transA, k, n)"]
  - {<<: *update, param: [B, BP], length: "operand(trans|transA, n, k, ldb)", strides: [1, ldb]}
  - {functions: *updates, param: [C, CP, BC], when: n, length: "matrix(n, n, ldc)", shape: [n, n], strides: [1, ldc]}

  # Sums. A transposition is a sum with a beta of zero, and any B.
  - functions: "*geam*"
    param: <A>
    when: m and n and any(alpha)
    length: operand(transa|transA, m, n, lda)
    shape: ["by_op(transa|transA, m, n)", "by_op(transa|transA, n, m)"]
  - functions: "*geam*"
    param: [B, BP]
    when: m and n and any(beta)
    length: operand(transb|transB, m, n, ldb)
    shape: ["by_op(transb|transB, m, n)", "by_op(transb|transB, n, m)"]
    strides: [1, ldb]

  # Strided batches.
  - {functions: &strided "*StridedBatched*", param: x, batches: batchCount, batch_stride: stridex}
  - {functions: *strided, param: y, batches: batchCount, batch_stride: stridey}
  - {functions: *strided, param: <A>, batches: batchCount, batch_stride: strideA}
  - {functions: *strided, param: [B, BP], batches: batchCount, batch_stride: strideB}
  - {functions: *strided, param: [C, CP, BC], batches: batchCount, batch_stride: strideC}

  # Copies between the host and the device, whose items have any size.
  - &source {functions: *copies, param: [x, hostPtr, devicePtr], const: true, when: n > 0, size: "elemSize * vector(n, incx)", shape: [n], strides: [incx]}
  - {<<: *source, param: [y, hostPtr, devicePtr], const: false, size: "elemSize * vector(n, incy)", strides: [incy]}
  - &source_matrix
    functions: *matrix_copies
    param: <A>
    when: rows and cols
    size: elemSize * matrix(rows, cols, lda)
    shape: [rows, cols]
    strides: [1, lda]
  - {<<: *source_matrix, param: [B, BP], size: "elemSize * matrix(rows, cols, ldb)", strides: [1, ldb]}

  - {functions: <blas>SetWorkspace, param: workspace, size: workspaceSizeInBytes}
