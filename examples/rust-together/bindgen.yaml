schema: 1
versions: 12.9-13.0
backends: [rust]
options: {rust.share_types: true}
libraries: [cuda, cudart, cublas, cublaslt, nvrtc]
