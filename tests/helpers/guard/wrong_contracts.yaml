# Mistakes that the test must notice, by library. `overrides` makes them, and `faults` has a pattern of what is then
# reported for each function.
cuda:
  overrides:
    functions:
      cuMemcpyDtoH: {params: {dstHost: {size: ByteCount - 1}}}
      cuMemcpyHtoD: {params: {srcHost: {size: 0}}}
      cuMemcpyDtoD: {params: {dstDevice: {access: read}}}
      cuMemsetD32: {params: {dstDevice: {size: N * 8}}}
      cuLinkAddData: {params: {data: {rank: address, memory: any, terminated: false}}}
      cuModuleLoadData: {params: {image: {rank: address, memory: host}}}
      cuTexRefGetBorderColor: {params: {pBorderColor: {rank: scalar, direction: out}}}
      cuDeviceGetLuid: {params: {luid: {length: 6}}}
      cuModuleEnumerateFunctions: {params: {functions: {length: numFunctions - 1}}}
      cuTensorMapEncodeTiled: {params: {boxDim: {length: tensorRank + 1}}}
      cuTensorMapEncodeIm2col: {params: {pixelBoxLowerCorner: {length: tensorRank - 3}}}
    members:
      - {types: CUlaunchConfig, field: attrs, length: numAttrs - 1}
    attributes:
      CU_GRAPH_MEM_ATTR_USED_MEM_HIGH: int
  faults:
    cuMemcpyDtoH: ["memcpy_dtoh: dstHost is not refused when one byte short"]
    cuMemcpyHtoD: ["memcpy_htod: srcHost is not refused when one byte short"]
    cuMemcpyDtoD: ["memcpy_dtod: dstDevice is written to when read-only"]
    cuMemsetD32: ["memset_d32: buffers of the documented sizes .* fail"]
    cuLinkAddData: ["link_add_data: data is used by the host when on the device", "link_add_data of PTX: data is overrun"]
    cuModuleLoadData: ["module_load_data: image is not refused when one byte short", "of text: image is overrun"]
    cuTexRefGetBorderColor: ["tex_ref_get_border_color: pBorderColor is overrun"]
    cuDeviceGetLuid: ["device_get_luid: luid is overrun"]
    cuModuleEnumerateFunctions: ["module_enumerate_functions: functions is overrun"]
    cuTensorMapEncodeTiled: ["tensor_map_encode_tiled: boxDim must be longer than documented"]
    cuTensorMapEncodeIm2col: ["tensor_map_encode_im2col: pixelBoxLowerCorner is overrun"]
    cuLaunchKernelEx: ["launch_kernel_ex .*: config.attrs is not refused when one item short"]
    cuDeviceGetGraphMemAttribute: ["device_get_graph_mem_attribute_value .*_USED_MEM_HIGH: value is overrun"]

nccl:
  overrides:
    functions:
      ncclAllGather: {params: {recvbuff: {size: sendcount * sizeof(datatype)}}}
      ncclReduce: {params: {recvbuff: {when: 1}}}
      ncclBroadcast: {params: {sendbuff: {when: ncclCommUserRank(comm) != root}}}
      ncclRedOpCreatePreMulSum: {params: {scalar: {on_device: 0}}}
  faults:
    ncclAllGather: ["all_gather: recvbuff is not refused when one byte short"]
    ncclReduce: ["reduce on another rank than the root: buffers of the documented sizes .* fail"]
    ncclBroadcast: ["broadcast: sendbuff is not refused when one byte short"]
    ncclRedOpCreatePreMulSum: ["pre_mul_sum on the device: the call fails"]

cudnn:
  overrides:
    functions:
      cudnnAddTensor: {params: {alpha: {holds: CUDNN_DATA_FLOAT}}}
      cudnnSoftmaxForward: {params: {y: {size: cudnnGetTensorSizeInBytes(xDesc).size}}}
      cudnnGetRNNDataDescriptor: {params: {paddingFill: {size: 1}}}
      cudnnCTCLoss: {params: {hostLabels: {length: 1}}}
      cudnnBatchNormalizationForwardTrainingEx: {requires: {zDesc != 0: it needs z}}
  faults:
    cudnnAddTensor: ["add_tensor of doubles: alpha does not arrive as 1.5", "of doubles: alpha is not refused when one byte short"]
    cudnnSoftmaxForward: ["softmax_forward: y is not refused when one byte short"]
    cudnnGetRNNDataDescriptor: ["get_rnn_data_descriptor: paddingFill is not refused when one byte short"]
    cudnnCTCLoss: ["ctc_loss: hostLabels is not refused when one byte short"]
    cudnnBatchNormalizationForwardTrainingEx: ["training_ex alone: the call fails"]

cufile:
  overrides:
    functions:
      cuFileRead: {params: {bufPtr_base: {offset: 0, size: bufPtr_offset + size}}}
  faults:
    cuFileRead: ["read before its buffer: the call is not refused"]

cufft:
  overrides:
    functions:
      cufftMakePlan1d: {params: {workSize: {length: 8}}}
  faults:
    cufftMakePlan1d: ["make_plan1d with the most GPUs: workSize is overrun"]

cublaslt:
  overrides:
    functions:
      cublasLtMatrixTransform: {params: {C: {size: 4}, alpha: {on_device: 0}}}
  faults:
    cublasLtMatrixTransform: ["transform by rows: C is not refused when one byte short", "scaled on the device: the call fails"]

amdsmi:
  overrides:
    functions:
      amdsmi_get_gpu_accelerator_partition_profile: {params: {partition_id: {length: 1}}}
      amdsmi_get_afids_from_cper: {params: {cper_buffer: {size: 4}}}
  faults:
    amdsmi_get_gpu_accelerator_partition_profile: ["partition_profile: partition_id is overrun"]
    amdsmi_get_afids_from_cper: ["get_afids_from_cper: cper_buffer is not refused when one byte short"]
