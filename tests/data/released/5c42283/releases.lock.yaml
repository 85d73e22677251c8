# Written by `bindgen update`.
schema: 1
toolkits:
  cuda:
    "12.9":
      nvidia-cublas:
        package: "nvidia-cublas-cu12"
        version: "12.9.2.10"
        folder: "nvidia/cublas/include"
        sha256: "32cc878ecdf5c53c32757da30b32de2efb8324b77e3f6d04cbae2f2e0732ac78"
        since: "12.9.0"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc-cu12"
        version: "12.9.86"
        folder: "nvidia/cuda_nvrtc/include"
        sha256: "c17c324f3afb2f713d482552b38bb0995e6f8c8ff04593861b8bbe0179294d98"
    "13.0":
      nvidia-cublas:
        package: "nvidia-cublas"
        version: "13.1.1.3"
        folder: "nvidia/cu13/include"
        sha256: "89cc744705d999bb3622e30f18b3c2f1de09dc7f2bb72a8e9a4cbdb7537118f3"
        since: "13.0.0"
      nvidia-cuda-nvrtc:
        package: "nvidia-cuda-nvrtc"
        version: "13.0.88"
        folder: "nvidia/cu13/include"
        sha256: "ab53cb59459065ee5d984409029e9f07eeb22dc1267e425fadbc8b1b01e29d45"
  hip:
    "5.7":
      tensorflow-rocm/tensorflow/include/external/local_config_rocm/rocm/rocm/include/hip:
        package: "tensorflow-rocm"
        version: "2.13.0.570"
        folder: "tensorflow/include/external/local_config_rocm/rocm/rocm/include"
        only: "hip"
        sha256: "9d352a0d6ac9bf6d2060fe4e095528f67f9f25341c94b4f41476b94b04943343"
