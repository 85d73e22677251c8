# Each call with a complex number or a data type has a second symbol, `_v2`, to which HIPBLAS_V2 leads its name in C.
# HIP 7 has that call under the first symbol, so it is the one that has the Pythonic name.
schema: 1
rules:
  - {functions: "*Ex*", except: "*_v2*", skip: "it takes hipblasDatatype_t, and the Pythonic function calls the `_v2` symbol"}
  - {functions: "*_v2*", except: "*Ex*", skip: "it is the same call as the symbol without `_v2`"}
