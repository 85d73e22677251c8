schema: 1
style:
  prefixes: [HIPBLAS, hipblas, HIP, hip]
  error: HIPBLASError
  signatures: plain  # as cuBLAS has them
rules:
  - {functions: hipblasStatusToString, blocking: false}
types:
  hipblasHandle_t: {handle: true}
  # Those of 5.x and 6.x. `Complex` and `DoubleComplex` are HIP's own, which replaced them. In C++ their fields are private.
  hipblasComplex: {name: BlasComplex, varies: true}
  hipblasDoubleComplex: {name: BlasDoubleComplex, varies: true}
