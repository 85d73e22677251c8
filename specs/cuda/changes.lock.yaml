# Written by `bindgen update`: the names that each pinned release changed. Loaders refuse calls by it.
schema: 1
changed:
  "11.7": []
  "11.8":
    - "CUkernelNodeAttrValue"
    - "CUkernelNodeAttrValue_v1"
    - "CUstreamAttrValue"
    - "CUstreamAttrValue_v1"
    - "cuGraphKernelNodeGetAttribute"
    - "cuGraphKernelNodeSetAttribute"
    - "cuStreamGetAttribute"
    - "cuStreamGetAttribute_ptsz"
    - "cuStreamSetAttribute"
    - "cuStreamSetAttribute_ptsz"
  "12.0":
    - "CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS"
    - "CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR"
  "12.1": []
  "12.2": []
  "12.3": []
  "12.4": []
  "12.5": []
  "12.6":
    - "CU_COREDUMP_LIGHTWEIGHT_FLAGS"
  "12.8": []
  "12.9": []
  "13.0": []
  "13.1":
    - "CUdevResource"
    - "CUdevResource_st.sm_union"
    - "CUdevResource_v1"
    - "CUdevSmResource"
    - "cuCtxGetDevResource"
    - "cuDevResourceGenerateDesc"
    - "cuDevSmResourceSplitByCount"
    - "cuDeviceGetDevResource"
    - "cuGreenCtxGetDevResource"
    - "struct CUdevResource_st"
    - "struct CUdevSmResource_st"
  "13.2": []
  "13.3": []
  "13.4": []
  "13.5":
    - "CU_COREDUMP_LIGHTWEIGHT_FLAGS"
