# The habits of CUDA's libraries, which HIP copies. A spec asks for them with `conventions: cuda`.
schema: 1
vendors:  # a library.yaml of schema 1 gets these conventions if it names one of NVIDIA's or AMD's
  toolkits: [cuda, "cuda *", cudnn, nccl, cutensor, tensorrt, hip, rocm]
  packages: ["nvidia-*", "cuda-*", "cutensor*", "tensorrt*", "rocm", "rocm-*", "*-rocm", "amd-*", amdsmi, hip-python]
style:
  version_suffix: '_v\d+'
  spare_fields: [reserved, "reserved[0-9]*"]
markup: ['\\(notefnerr|note_\w+)\b ?', '\\link_', ' ?&tm;']
subfolders:
  linux: [targets/x86_64-linux/lib, targets/sbsa-linux/lib]
  windows: [bin/x64, bin/x86_64, Library/bin/x64]
driver:
  toolkit: CUDA
  variable: BINDGEN_CUDA_LIBRARY
  linux: libcuda.so.1
  windows: nvcuda.dll
  symbol: cuDriverGetVersion
  scale: 1000
