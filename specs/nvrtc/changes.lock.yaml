# Written by `bindgen update`: the names that each pinned release changed. Loaders refuse calls by it.
schema: 1
changed:
  "11.7": []
  "11.8": []
  "12.0":
    - "nvrtcGetLTOIR"
    - "nvrtcGetLTOIRSize"
    - "nvrtcGetOptiXIR"
    - "nvrtcGetOptiXIRSize"
    - "nvrtcGetPCHCreateStatus"
    - "nvrtcGetPCHHeapSize"
    - "nvrtcGetPCHHeapSizeRequired"
    - "nvrtcSetFlowCallback"
    - "nvrtcSetPCHHeapSize"
  "12.1": []
  "12.2": []
  "12.3": []
  "12.4": []
  "12.5": []
  "12.6": []
  "12.8": []
  "12.9": []
  "13.0":
    - "nvrtcGetBundledHeadersInfo"
    - "nvrtcGetNVVM"
    - "nvrtcGetNVVMSize"
    - "nvrtcGetTileIR"
    - "nvrtcGetTileIRSize"
    - "nvrtcInstallBundledHeaders"
    - "nvrtcRemoveBundledHeaders"
  "13.1": []
  "13.2": []
  "13.3": []
  "13.4": []
  "13.5": []
