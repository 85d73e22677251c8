# A Pythonic name means the call of HIP 7. The calls that 6.0 or 7.0 replaced under the same symbols end in `_v1`.
schema: 1
attributes:
  HIPBLAS_R_16F: float16
  HIPBLAS_C_16F: complex32
  HIPBLAS_R_16B: bfloat16
  HIPBLAS_C_16B: uint16_t[2]
  HIPBLAS_R_32F: float
  HIPBLAS_C_32F: complex64
  HIPBLAS_R_64F: double
  HIPBLAS_C_64F: complex128
  HIPBLAS_R_8I: int8_t
  HIPBLAS_C_8I: int8_t[2]
  HIPBLAS_R_8U: uint8_t
  HIPBLAS_C_8U: uint8_t[2]
  HIPBLAS_R_32I: int32_t
  HIPBLAS_C_32I: int32_t[2]
  HIPBLAS_R_32U: uint32_t
  HIPBLAS_C_32U: uint32_t[2]
  HIPBLAS_DATATYPE_INVALID: {reason: it is no type}
rules:
  - {functions: "hipblasGemm*", param: [alpha, beta], holds: computeType, holds_enum: hipblasDatatype_t}
  - {functions: "*Outofplace", param: AP, name: a}  # as in later releases
  - {functions: "*Outofplace", param: BP, name: b}
  - {functions: "*Outofplace", param: [CP, BC], name: c}
functions:
  # These take hipblasDatatype_t, whose numbers are not hipDataType's.
  hipblasGemmEx: {name: gemm_ex_v1}
  hipblasGemmBatchedEx: {name: gemm_batched_ex_v1}
  hipblasGemmStridedBatchedEx: {name: gemm_strided_batched_ex_v1}
  hipblasTrsmEx: {name: trsm_ex_v1}
  hipblasTrsmBatchedEx: {name: trsm_batched_ex_v1}
  hipblasTrsmStridedBatchedEx: {name: trsm_strided_batched_ex_v1}
  hipblasAxpyEx: {name: axpy_ex_v1}
  hipblasAxpyBatchedEx: {name: axpy_batched_ex_v1}
  hipblasAxpyStridedBatchedEx: {name: axpy_strided_batched_ex_v1}
  hipblasDotEx: {name: dot_ex_v1}
  hipblasDotcEx: {name: dotc_ex_v1}
  hipblasDotBatchedEx: {name: dot_batched_ex_v1}
  hipblasDotcBatchedEx: {name: dotc_batched_ex_v1}
  hipblasDotStridedBatchedEx: {name: dot_strided_batched_ex_v1}
  hipblasDotcStridedBatchedEx: {name: dotc_strided_batched_ex_v1}
  hipblasNrm2Ex: {name: nrm2_ex_v1}
  hipblasNrm2BatchedEx: {name: nrm2_batched_ex_v1}
  hipblasNrm2StridedBatchedEx: {name: nrm2_strided_batched_ex_v1}
  hipblasRotEx: {name: rot_ex_v1}
  hipblasRotBatchedEx: {name: rot_batched_ex_v1}
  hipblasRotStridedBatchedEx: {name: rot_strided_batched_ex_v1}
  hipblasScalEx: {name: scal_ex_v1}
  hipblasScalBatchedEx: {name: scal_batched_ex_v1}
  hipblasScalStridedBatchedEx: {name: scal_strided_batched_ex_v1}
  # These work in place.
  hipblasStrmm: {name: strmm_v1}
  hipblasDtrmm: {name: dtrmm_v1}
  hipblasCtrmm: {name: ctrmm_v1}
  hipblasZtrmm: {name: ztrmm_v1}
  hipblasStrmmBatched: {name: strmm_batched_v1}
  hipblasDtrmmBatched: {name: dtrmm_batched_v1}
  hipblasCtrmmBatched: {name: ctrmm_batched_v1}
  hipblasZtrmmBatched: {name: ztrmm_batched_v1}
  hipblasStrmmStridedBatched: {name: strmm_strided_batched_v1}
  hipblasDtrmmStridedBatched: {name: dtrmm_strided_batched_v1}
  hipblasCtrmmStridedBatched: {name: ctrmm_strided_batched_v1}
  hipblasZtrmmStridedBatched: {name: ztrmm_strided_batched_v1}
  # These are the trmm of later releases.
  hipblasStrmmOutofplace: {name: strmm}
  hipblasDtrmmOutofplace: {name: dtrmm}
  hipblasCtrmmOutofplace: {name: ctrmm}
  hipblasZtrmmOutofplace: {name: ztrmm}
  hipblasStrmmBatchedOutofplace: {name: strmm_batched}
  hipblasDtrmmBatchedOutofplace: {name: dtrmm_batched}
  hipblasCtrmmBatchedOutofplace: {name: ctrmm_batched}
  hipblasZtrmmBatchedOutofplace: {name: ztrmm_batched}
  hipblasStrmmStridedBatchedOutofplace: {name: strmm_strided_batched}
  hipblasDtrmmStridedBatchedOutofplace: {name: dtrmm_strided_batched}
  hipblasCtrmmStridedBatchedOutofplace: {name: ctrmm_strided_batched}
  hipblasZtrmmStridedBatchedOutofplace: {name: ztrmm_strided_batched}
