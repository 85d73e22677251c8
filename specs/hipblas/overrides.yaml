schema: 1
style:
  prefixes: [HIPBLAS, hipblas, HIP, hip]
  error: HIPBLASError
  signatures: plain  # as cuBLAS has them
rules:
  - {functions: hipblasStatusToString, blocking: false}
types:
  hipblasHandle_t: {handle: true}
