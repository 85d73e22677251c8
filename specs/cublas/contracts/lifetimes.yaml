# How cuBLAS learns that queued work is done, and what it keeps beyond the shared rules.
schema: 1
streams: {from_driver: true, needs_driver: true}
rules:
  - functions: "cublasSet*MantissaBitCountPointer"
    param: mantissaBitCount
    rank: address
    memory: device
    length: 1
    keep: cublasDestroy(handle)
    replaces_by: []
