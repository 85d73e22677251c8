# How much memory each pointer reaches. Model-labelled from the vendors' headers and manuals, and not from specs/:
# keep it so, or the test only agrees with itself. This file has the drivers, runtimes, compilers and NVML. Each file in
# libraries/ has the same sections for the functions that its `functions` matches, and a C file there has the state of
# the library of that name: what its handles stand for, and the getters that tell it.
#
# An extent is a C expression that counts items. For a `void *` or a device pointer, or where the count's own
# documentation says "in bytes", it counts bytes. `{a|b}` is the first of those parameters or fields that exists; a rule
# that names none is passed over, unless a number comes last, as in `{a|0}`.
# REPORTED is what the stand-in answers whenever it is asked for a number.
#   read ...   the memory is only read, though it is not const
#   none       the call does not reach through it: a handle, a key, or the bounds of an allocation
#   unknown    the call reaches through it, as far as something says that no argument and no getter tells
#   lent       it is set to REPORTED items of the library's own
# `pointer({a})` is the pointer itself, where `{a}` is the count that it points to. `{descriptor}` is
# `{xDesc}` for `x` and `xData`.
# A pointer with a type and no rule reaches one item, or to the end of its string.

# The first rule whose patterns match is used. `items` is the extent of what item `i` of an array points to.
# `side` is `host` or `device`, where `on_device` below does not say it. A `scalar` is one real or complex number.
parameters:
  # The compilers and linkers beside NVRTC.
  - {functions: "(__nvJitLink|nvvm|nvFatbin|hiprtc)Get.*", names: "log|cubin|ptx|ltoir|buffer|code|bitcode", extent: REPORTED}
  - {functions: "(nvvm.*AddModule|nvFatbinAdd).*", names: "buffer|code", extent: "{size}"}
  - {functions: "__nvJitLinkAddData.*", names: data, extent: "read {inputType} == NVJITLINK_INPUT_PTX ? up_to_zero(pointer({data}), {size}) : {size}"}
  - {functions: nvFatbinCreate, names: options, extent: "{optionsCount}"}
  - {functions: hiprtcGetLoweredName, names: lowered_name, extent: "1"}
  - {functions: hiprtcLinkAddData, names: image, extent: "read {image_size}"}
  - {functions: "hiprtcLink.*", names: "options?_ptr", extent: "read {num_options}"}
  - {functions: "hiprtcLink.*", names: "option_values|option_vals_pptr", extent: "read {num_options}"}

  # Copies and fills. HIP's source counts the width of a D2D fill in bytes, whatever its header says.
  - {functions: "cuMemsetD2D8.*|hipMemsetD2D.*", names: "dst|dstDevice", extent: "{dstPitch} * ({Height|height} - 1) + {Width|width}"}
  - {functions: ".*MemsetD2D16.*", names: "dst|dstDevice", extent: "{dstPitch} * ({Height|height} - 1) + 2 * {Width|width}"}
  - {functions: ".*MemsetD2D32.*", names: "dst|dstDevice", extent: "{dstPitch} * ({Height|height} - 1) + 4 * {Width|width}"}
  - {functions: ".*MemsetD16.*", names: "dst|dest|dstDevice", extent: "2 * {N|count}"}
  - {functions: ".*MemsetD32.*", names: "dst|dest|dstDevice", extent: "4 * {N|count}"}
  - {functions: ".*Mem(cpy|set)2D.*", names: "dst|devPtr", extent: "{dpitch|pitch} * ({height} - 1) + {width}"}
  - {functions: ".*Memcpy2D.*", names: src, extent: "{spitch} * ({height} - 1) + {width}"}
  - {functions: ".*Mem(cpy|set).*", names: "dst|dest|devPtr|dstHost|dstDevice", extent: "{ByteCount|sizeBytes|count|size|N}"}
  - {functions: ".*Memcpy.*", names: "src|srcHost|srcDevice", extent: "read {ByteCount|sizeBytes|count|size}"}
  - {names: dsts, extent: "{count}", items: "{sizes}[i]"}
  - {names: srcs, extent: "{count}", items: "read {sizes}[i]"}
  - {functions: ".*Discard.*", names: dptrs, extent: "{count}", items: "{sizes}[i]"}
  - {names: "dptrs|sizes", extent: "{count}"}
  - {names: "attrs|attrsIdxs", extent: "{numAttrs}"}
  - {names: "prefetchLocs|prefetchLocIdxs", extent: "{numPrefetchLocs}"}
  - {functions: ".*StreamWaitValue32.*", names: "addr|ptr", extent: read 4}
  - {functions: ".*StreamWaitValue64.*", names: "addr|ptr", extent: read 8}
  - {functions: ".*StreamWriteValue32.*", names: "addr|ptr", extent: "4"}
  - {functions: ".*StreamWriteValue64.*", names: "addr|ptr", extent: "8"}
  - {functions: ".*HostRegister.*", names: "p|ptr|hostPtr", extent: "read {bytesize|size|sizeBytes}"}
  - {functions: "..?.?.?(TexRefSetAddress|BindTexture)(_v2)?", names: "dptr|devPtr", extent: "read {bytes|size}"}
  - {functions: ".*BindTexture2D", names: devPtr, extent: "read ({height} - 1) * {pitch} + {width} * ({desc}->x + {desc}->y) / 8"}
  - {functions: ".*TexRefSetAddress2D.*", names: dptr, extent: "read ({desc}->Height - 1) * {Pitch} + {desc}->Width * {desc}->NumChannels * 2"}  # of halves

  # Attributes. `attribute_size` is in the last section.
  - {functions: ".*MemRangeGetAttribute", names: data, extent: "{dataSize|data_size}"}
  - {functions: ".*MemRangeGetAttributes", names: data, extent: "{numAttributes|num_attributes}", items: "{dataSizes|data_sizes}[i]"}
  - {functions: ".*PointerGetAttributes", names: data, extent: "{numAttributes}", items: "attribute_size({attributes}[i])"}
  - {names: "attributes|dataSizes|data_sizes", extent: "{numAttributes|num_attributes}"}
  - {functions: "cuCoredumpGet.*", names: value, extent: "{size}"}
  - {functions: "cuCoredumpSet.*", names: value, extent: "read {size}"}
  - {functions: ".*(Pointer|MemPool|GraphMem)Get.*|.*GetGraphMemAttribute", names: "data|value", extent: "attribute_size({attr|attribute})"}
  - {functions: ".*(Pointer|MemPool)SetAttribute|.*SetGraphMemAttribute", names: value, extent: "read attribute_size({attr|attribute})"}

  # A count beside an array.
  - {names: "dependencies_out|edgeData_out|cubinOut|hipBinOut|pch", extent: lent}
  - names: "p?[dD]ependencies|p?[dD]ependentNodes|dependencyData|edgeData|from|to|nodes|p?[rR]ootNodes"
    extent: "{numDependencies|pNumDependencies|numDependentNodes|pNumDependentNodes|numEdges|numNodes|numRootNodes|pNumRootNodes}"
  - {names: "extSemArray|paramsArray", extent: "{numExtSems|numParams|count}"}
  - {names: launchParamsList, extent: "{numDevices}"}
  - {names: opList, extent: "{numOps}"}
  - {names: "resources|capabilities|operations|mapInfoList|map|descList|desc_list|paramArray", extent: "{count|nbResources}"}
  - {functions: ".*MemSetAccess", names: desc, extent: "{count}"}
  - {functions: ".*SmResourceSplit.*", names: "result|groupParams", extent: "{nbGroups}"}
  - {names: "kernels|functions", extent: "{numKernels|numFunctions}"}
  - {names: cliqueInfo, extent: "{count}"}
  - {functions: ".*MemGetLocationInfo", names: location_out, extent: "({size} + {summaryGranularity} - 1) / {summaryGranularity}"}
  - {names: pCudaDevices, extent: "{cudaDeviceCount}"}
  - {names: device_arr, extent: "{len}"}
  - {names: cuMask, extent: "{cuMaskSize}"}
  - {names: "globalDim|boxDim|elementStrides", extent: "{tensorRank}"}
  - {names: globalStrides, extent: "{tensorRank} - 1"}
  - {names: "pixelBox(Lower|Upper)Corner", extent: "{tensorRank} - 2"}
  - {names: pBorderColor, extent: "4"}
  - {names: luid, extent: "8"}
  - {names: "p?[lL]ogBuffer", extent: "{bufferSize}"}
  - {functions: ".*LogsDumpToMemory", names: buffer, extent: "{size}"}
  - {functions: "(cu|hip).*Get(Name|PCIBusId)", names: "name|pciBusId", extent: "{len}"}

  # Code, its options and its arguments. The caller's options are two logs, each followed by its size.
  - {functions: "hipLibraryLoad.*", names: jitOptionsValues, extent: "{numJitOptions}"}  # HIP refuses any option
  - {names: "optionValues|jitOptionsValues", extent: "{numOptions|numJitOptions}", items: "i % 2 ? 0 : (size_t){optionValues|jitOptionsValues}[i + 1]"}
  - {names: "options|jitOptions", extent: "{numOptions|numJitOptions}"}
  - {names: "libraryOptions|libraryOptionValues", extent: "{numLibraryOptions}"}
  - {functions: "cuLinkAddData.*", names: data, extent: "read {type} == CU_JIT_INPUT_PTX ? up_to_zero(pointer({data}), {size}) : {size}"}
  - {functions: ".*LinkAddData.*", names: data, extent: "read {size}"}
  - {functions: "cuParamSetv|.*SetupArgument", names: "ptr|arg", extent: "read {numbytes|size}"}
  - {functions: ".*Load.*", names: image, extent: "read image_size(pointer({image}))"}
  - {functions: ".*Load.*", names: "code|fatCubin|fatbin", extent: "read image_size(pointer({code|fatCubin|fatbin}))"}
  - {functions: ".*Launch.*", names: extra, extent: read 5, items: "read i == 1 ? *(size_t *){extra}[3] : i == 3 ? sizeof(size_t) : 0"}
  - {functions: ".*Launch.*", names: "kernelParams|args|params", extent: read 2, items: read 8}  # the caller gives two doubles
  - {names: "headers|includeNames", extent: "{numHeaders}"}
  - {functions: "nvrtcGet.*", names: "cubin|LTOIR|optixir|ptx|log|supportedArchs|TileIR|nvvm", extent: REPORTED}

  # What is shared with other processes and libraries. Only a fabric handle (8) is imported by address.
  - {functions: cuLogicalEndpointImport, names: handle, extent: "read attribute_size({handleType})"}
  - {functions: cuLogicalEndpointBindAddr, names: ptr, extent: "{size}"}
  - functions: ".*ExportToShareableHandle|cuLogicalEndpointExport|.*GetHandleForAddressRange"
    names: "shareableHandle|handle_out|shared_handle|handle"
    extent: "attribute_size({handleType|handle_type})"
    void_only: true
  - functions: "cu.*ImportFromShareableHandle"
    names: "osHandle|shareableHandle|handle"
    extent: "read ({handleType|shHandleType} == 8 ? 64 : 0)"
    void_only: true
  - {functions: ".*MemFreeNodeGetParams", names: "dptr_out|dev_ptr", extent: "sizeof(void *)", void_only: true}
  - {functions: ".*ImportFromShareableHandle", names: "osHandle|shareableHandle|shared_handle|handle", extent: none, void_only: true}
  - {names: "nvSciSyncAttrList|userData|payload", extent: none}
  - {functions: ".*WGLGetDevice", names: gpu, extent: none}
  - {functions: ".*D3D11GetDevices", names: devices, extent: "{room}"}

  # NVML. Where a count only comes back, the array has as many items as there are.
  - {functions: "nvml.*PossiblePlacements.*", names: placements, extent: REPORTED}
  - {functions: "nvml.*Get(Gpu|Compute)Instances", names: "gpuInstances|computeInstances", extent: "8"}  # a GPU's slices
  - {functions: nvmlDeviceGetGspFirmwareVersion, names: version, extent: NVML_GSP_FIRMWARE_VERSION_BUF_SIZE}
  - {functions: "nvml.*Get(Vgpu)?Metadata", names: "[vp]gpuMetadata", extent: "{bufferSize}", bytes: true}
  - {names: vgpuMetadata, bytes: true, extent: "read __builtin_offsetof(nvmlVgpuMetadata_t, opaqueData) + {vgpuMetadata}->opaqueDataSize"}
  - functions: nvmlGetVgpuCompatibility
    names: pgpuMetadata
    bytes: true
    extent: "read __builtin_offsetof(nvmlVgpuPgpuMetadata_t, opaqueData) + {pgpuMetadata}->opaqueDataSize"
  - {functions: nvmlSystemGetDriverBranch, names: branchInfo, extent: "1"}
  - functions: "nvml.*"
    names: "name|version|serial|uuid|partNumber|pgpuMetadata|vgpuPciId|mdevUuid|vmId|vgpuType(Class|Name|LicenseString)|pstates"
    extent: "{length|size|bufferSize}"
  - {functions: "nvml.*", names: "cpuSet|nodeSet", extent: "{cpuSetSize|nodeSetSize}"}
  - {functions: "nvml.*", names: values, extent: "{valuesCount}"}
  - functions: "nvml.*"
    names: "pids|vgpuInstances|infos|vgpuTypeIds|sessionInfos?|utilization(Samples)?|addresses|timestamps|samples|clocksMHz|deviceArray|devices|hwbcEntries"
    extent: "{count|vgpuCount|infoCount|sessionCount|processSamplesCount|vgpuProcessSamplesCount|vgpuInstanceSamplesCount|pageCount|sampleCount|deviceCount|hwbcCount}"

  # Addresses that name an allocation, a function or a variable.
  - {names: "func|f|fPtr|function_address|hostFunction|entryFuncAddr|symbol|symbolPtr", extent: none, void_only: true}
  - functions: ".*(Free|Unregister|Ipc|Advise|Prefetch|AttachMem|RangeGetAttribute|GetLocationInfo|Pointer|MemMap|MemUnmap|etAccess|Address|HostGetFlags|RetainAllocation|PtrGetInfo|UserObjectCreate|MulticastBind).*"
    names: "p|ptr|dptr|devPtr|dev_ptr|addr|pHost|hstPtr|hostPtr|memptr"
    extent: none
    void_only: true

  # Tensor maps. No call tells what a finished map holds.
  - {functions: cuTensorMapReplaceAddress, names: globalAddress, extent: unknown}
  - names: globalAddress
    extent: "read last_row({tensorRank}, pointer({globalDim}), pointer({globalStrides})) + {globalDim}[0] * attribute_size({tensorDataType})"

# A scene sets `arguments`, the stand-in's `state` and the `sides` of pointers, in the `functions` that have a parameter
# that `having` matches. One with no `name` is part of all their calls. Any other is a call of its own, or one for `each`
# enumerator that a pattern matches, unless the release lacks a constant that it names or the function that it `needs`.
# The bindings may refuse an `optional` one, and must refuse a `refused` one.
# An argument is a number, an enumerator, null, a sample from samples.py, a list of those, or the fields of a struct.
scenes:
  - {functions: "cuLinkAddData.*", arguments: {type: CU_JIT_INPUT_CUBIN}}
  - {functions: "cuLinkAddData.*", name: of PTX, arguments: {type: CU_JIT_INPUT_PTX, data: text, size: 40}}
  - {functions: "__nvJitLinkAddData.*", name: of PTX, arguments: {inputType: NVJITLINK_INPUT_PTX, data: text, size: 40}}
  - {functions: &loads ".*(Module|Library)Load.*", having: "image|code|fatCubin|fatbin", arguments: {image: cubin, code: cubin, fatCubin: fatbin, fatbin: fatbin}}
  - {functions: *loads, having: "image|code", name: of a fat binary, arguments: {image: fatbin, code: fatbin}}
  - {functions: *loads, having: "image|code", name: of text, arguments: {image: text, code: text}}

  # Any other shareable handle than a fabric's is a number in place of the pointer.
  - functions: &imports "cu.*ImportFromShareableHandle"
    arguments: {handleType: 1, shHandleType: 1, osHandle: 7, shareableHandle: 7, handle: 7}
  - functions: *imports
    needs: cuMulticastCreate
    name: of a fabric
    arguments: &fabric {handleType: 8, shHandleType: 8, osHandle: buffer, shareableHandle: buffer, handle: buffer}
  - {functions: *imports, needs: cudaLibraryLoadData, name: of a fabric, arguments: *fabric}

  - {having: paramIndex, arguments: {paramIndex: 1}}
  - {having: extra, arguments: {extra: null}}
  - {functions: "cu.*", having: extra, name: with extra options, arguments: {kernelParams: null, extra: [1, buffer, 2, size of two doubles, 0]}}
  - {functions: "hip.*", having: extra, name: with extra options, arguments: {kernelParams: null, params: null, extra: [1, buffer, 2, size of two doubles, 3]}}
  - &too_few {functions: "cuLaunch.*", having: kernelParams, needs: cuFuncGetParamInfo, name: with too few arguments, refused: true, arguments: {kernelParams: one double}}
  - &too_narrow {<<: *too_few, name: with a narrow argument, arguments: {kernelParams: a double and a float}}
  - {<<: *too_few, functions: "cudaLaunch.*", having: args, needs: cudaFuncGetParamInfo, arguments: {args: one double}}
  - {<<: *too_narrow, functions: "cudaLaunch.*", having: args, needs: cudaFuncGetParamInfo, arguments: {args: a double and a float}}

  - {functions: ".*BindTexture2D", arguments: {desc: {x: 32, y: 16}}}
  - {functions: "cuTexRefSetAddress2D.*", arguments: {desc: {Width: 3, Height: 5, NumChannels: 4, Format: CU_AD_FORMAT_HALF}, Pitch: 64}}
  - {functions: hipTexRefSetAddress2D, arguments: {desc: {Width: 3, Height: 5, NumChannels: 4, Format: HIP_AD_FORMAT_HALF}, Pitch: 64}}
  - {having: tensorRank, arguments: {tensorRank: 5, tensorDataType: CU_TENSOR_MAP_DATA_TYPE_FLOAT32, globalStrides: [32, 160, 800, 4800]}}
  - {having: tensorRank, name: of three dimensions, arguments: {tensorRank: 3, globalStrides: [32, 160]}}
  - {functions: cuTensorMapEncodeTiled, name: of, each: {tensorDataType: "(?!.*ALIGN).*"}}
  - {functions: nvmlGetVgpuCompatibility, arguments: {vgpuMetadata: words of 300, pgpuMetadata: words of 300}}

# Pointers in structs that are passed by value, by function.
by_value:
  .*Memset3D.*:
    pitchedDevPtr.ptr: "(({extent.depth} - 1) * {pitchedDevPtr.ysize} + {extent.height} - 1) * {pitchedDevPtr.pitch} + {extent.width}"

# The parameters and fields that may be on the device. The processor itself reads or writes any other.
on_device: "dsts?|dest|srcs?|(dst|src)Device|devPtr|dptrs?|addr|address|ptr|dstActBytes|(buf|dev)Ptr_base|base|globalAddress"

# Each entry is one way to fill a struct: the caller sets `given`, and the stand-in then uses `fields`. `nested` is a struct
# that has entries of its own. With `reports`, the library sets that field to how many items it has.
# `overfull` names an array inside the struct and its count, which the caller sets to one too many. The bindings must
# refuse that, and an entry that is `refused`.
structs:
  - {types: ".*(BATCH_MEM_OP_NODE_PARAMS|BatchMemOpNodeParams).*", fields: {paramArray: "{count}"}}
  - {types: ".*(launchConfig|LaunchConfig|LAUNCH_CONFIG).*", fields: {attrs: "{numAttrs}"}}
  - {types: "CUctxCreateParams.*", fields: {execAffinityParams: "{numExecAffinityParams}"}}
  - {types: ".*(EXT_SEM_.*_NODE_PARAMS|Semaphore.*NodeParams).*", fields: {extSemArray: "{numExtSems}", paramsArray: "{numExtSems}"}}
  - {types: ".*(MEM_ALLOC_NODE_PARAMS|MemAllocNodeParams).*", fields: {accessDescs: "{accessDescCount}"}}
  - {types: "CUcheckpointRestoreArgs.*", fields: {gpuPairs: "{gpuPairsCount}"}}
  - {types: "CUmemDecompressParams.*", fields: {src: "{srcNumBytes}", dst: "{dstNumBytes}", dstActBytes: "1"}}
  - types: ".*(MEMSET_NODE_PARAMS|MemsetParams).*"
    fields: {dst: "{pitch} * ({height} - 1) + {width} * {elementSize}"}
  - types: "CUDA_MEMCPY2D_st|hip_Memcpy2D"
    given: {srcMemoryType: ".*(_HOST|Host)", dstMemoryType: ".*(_DEVICE|Device)"}
    fields:
      srcHost: &source2d "read ({srcY} + {Height} - 1) * {srcPitch} + {srcXInBytes} + {WidthInBytes}"
      dstDevice: &target2d "({dstY} + {Height} - 1) * {dstPitch} + {dstXInBytes} + {WidthInBytes}"
  - types: "CUDA_MEMCPY2D_st|hip_Memcpy2D"
    given: {srcMemoryType: ".*(_DEVICE|Device)", dstMemoryType: ".*(_HOST|Host)"}
    fields: {srcDevice: *source2d, dstHost: *target2d}
  - types: "CUDA_MEMCPY2D_st|hip_Memcpy2D"
    given: {srcMemoryType: ".*(_UNIFIED|Unified)", dstMemoryType: ".*(_UNIFIED|Unified)"}
    fields: {srcDevice: *source2d, dstDevice: *target2d}
  - types: "CUDA_MEMCPY3D(_PEER)?_st|HIP_MEMCPY3D"
    given: {srcMemoryType: ".*(_HOST|Host)", dstMemoryType: ".*(_DEVICE|Device)"}
    fields:
      srcHost: &source3d "read (({srcZ} + {Depth} - 1) * {srcHeight} + {srcY} + {Height} - 1) * {srcPitch} + {srcXInBytes} + {WidthInBytes}"
      dstDevice: &target3d "(({dstZ} + {Depth} - 1) * {dstHeight} + {dstY} + {Height} - 1) * {dstPitch} + {dstXInBytes} + {WidthInBytes}"
  - types: "CUDA_MEMCPY3D(_PEER)?_st|HIP_MEMCPY3D"
    given: {srcMemoryType: ".*(_DEVICE|Device)", dstMemoryType: ".*(_HOST|Host)"}
    fields: {srcDevice: *source3d, dstHost: *target3d}
  - types: "CUDA_MEMCPY3D(_PEER)?_st|HIP_MEMCPY3D"
    given: {srcMemoryType: ".*(_UNIFIED|Unified)", dstMemoryType: ".*(_UNIFIED|Unified)"}
    fields: {srcDevice: *source3d, dstDevice: *target3d}
  - types: "(cuda|hip)Memcpy3D(Peer)?Parms"
    fields:
      srcPtr.ptr: "read (({srcPos.z} + {extent.depth} - 1) * {srcPtr.ysize} + {srcPos.y} + {extent.height} - 1) * {srcPtr.pitch} + {srcPos.x} + {extent.width}"
      dstPtr.ptr: "(({dstPos.z} + {extent.depth} - 1) * {dstPtr.ysize} + {dstPos.y} + {extent.height} - 1) * {dstPtr.pitch} + {dstPos.x} + {extent.width}"
  - types: "(cuda|hip)Memcpy3D(Peer)?Parms"  # beside an array the width counts its elements, and a pointer's position bytes
    given: {srcArray: 0x100}
    fields:
      dstPtr.ptr: "(({dstPos.z} + {extent.depth} - 1) * {dstPtr.ysize} + {dstPos.y} + {extent.height} - 1) * {dstPtr.pitch} + {dstPos.x} + 8 * {extent.width}"
  - types: "(cuda|hip)Memcpy3D(Peer)?Parms"
    given: {dstArray: 0x100}
    fields:
      srcPtr.ptr: "read (({srcPos.z} + {extent.depth} - 1) * {srcPtr.ysize} + {srcPos.y} + {extent.height} - 1) * {srcPtr.pitch} + {srcPos.x} + 8 * {extent.width}"
  - types: "CUDA_MEMCPY3D_BATCH_OP.*|(cuda|hip)Memcpy3DBatchOp"
    given: {src.type: ".*(_ARRAY|Array)", src.op.array.array: 0x100, dst.type: ".*(_POINTER|Pointer)"}
    fields:
      dst.op.ptr.ptr: "8 * ((({extent.depth} - 1) * {dst.op.ptr.layerHeight} + {extent.height} - 1) * {dst.op.ptr.rowLength} + {extent.width})"
  - types: "CUDA_MEMCPY3D_BATCH_OP.*|(cuda|hip)Memcpy3DBatchOp"
    given: {src.type: ".*(_POINTER|Pointer)", dst.type: ".*(_ARRAY|Array)", dst.op.array.array: 0x100}
    fields:
      src.op.ptr.ptr: "read 8 * ((({extent.depth} - 1) * {src.op.ptr.layerHeight} + {extent.height} - 1) * {src.op.ptr.rowLength} + {extent.width})"
  - types: "CUDA_MEMCPY3D_BATCH_OP.*|(cuda|hip)Memcpy3DBatchOp"
    given: {src.type: ".*(_POINTER|Pointer)", dst.type: ".*(_POINTER|Pointer)"}
    fields:
      src.op.ptr.ptr: "read (({extent.depth} - 1) * {src.op.ptr.layerHeight} + {extent.height} - 1) * {src.op.ptr.rowLength} + {extent.width}"
      dst.op.ptr.ptr: "(({extent.depth} - 1) * {dst.op.ptr.layerHeight} + {extent.height} - 1) * {dst.op.ptr.rowLength} + {extent.width}"
  - types: "CUDA_MEMCPY3D_BATCH_OP.*|(cuda|hip)Memcpy3DBatchOp"  # with no row length, there are no gaps
    given: {src.type: ".*(_POINTER|Pointer)", dst.type: ".*(_POINTER|Pointer)", src.op.ptr.rowLength: 0}
    fields:
      src.op.ptr.ptr: "read {extent.depth} * {extent.height} * {extent.width}"
      dst.op.ptr.ptr: "{extent.depth} * {extent.height} * {extent.width}"
  - types: "(cuda|hip)ResourceDesc"
    given: {resType: ".*Pitch2D", res.pitch2D.desc.x: 32}
    fields: {res.pitch2D.devPtr: "read ({res.pitch2D.height} - 1) * {res.pitch2D.pitchInBytes} + 4 * {res.pitch2D.width}"}
  - types: "(CUDA|HIP)_RESOURCE_DESC.*"
    given: {resType: ".*_PITCH2D", res.pitch2D.format: ".*_FORMAT_FLOAT"}
    fields:
      res.pitch2D.devPtr: "read ({res.pitch2D.height} - 1) * {res.pitch2D.pitchInBytes} + 4 * {res.pitch2D.numChannels} * {res.pitch2D.width}"
  - types: "CUDA_RESOURCE_DESC.*|HIP_RESOURCE_DESC.*|(cuda|hip)ResourceDesc"
    given: {resType: ".*(_LINEAR|Linear)"}
    fields: {res.linear.devPtr: "read {res.linear.sizeInBytes}"}
  - types: "CUstreamBatchMemOpParams.*|hipStreamBatchMemOpParams.*"
    given: {operation: ".*(WRITE_VALUE_32|WriteValue32)"}
    fields: {writeValue.address: "4"}
  - types: "CUstreamBatchMemOpParams.*|hipStreamBatchMemOpParams.*"
    given: {operation: ".*(WRITE_VALUE_64|WriteValue64)"}
    fields: {writeValue.address: "8"}
  - types: "CUstreamBatchMemOpParams.*|hipStreamBatchMemOpParams.*"
    given: {operation: ".*(WAIT_VALUE_64|WaitValue64)"}
    fields: {waitValue.address: read 8}
  - {types: "CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_st|cudaExternalSemaphoreSignalParams", fields: {params.nvSciSync.fence: "48"}}  # six words
  - {types: "CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS_st|cudaExternalSemaphoreWaitParams", fields: {params.nvSciSync.fence: read 48}}
  - {types: "CUmemPoolProps_st|cudaMemPoolProps", fields: {win32SecurityAttributes: read 24}}  # a SECURITY_ATTRIBUTES
  - types: ".*(MEMCPY_BATCH_NODE_PARAMS|MemcpyBatchNodeParams).*"
    fields: {dsts: "read {count}", srcs: "read {count}", sizes: "read {count}", attrs: "read {numAttrs}", attrsIdxs: "read {numAttrs}"}
  - {types: &node ".*[gG]raphNodeParams(_st)?", given: {type: ".*(_MEMCPY|Memcpy)"}, fields: {memcpy.copyParams: nested}}
  - {types: *node, given: {type: ".*(_MEMSET|Memset)"}, fields: {memset: nested}}
  - {types: *node, given: {type: ".*(_MEM_ALLOC|MemAlloc)"}, fields: {alloc: nested}}
  - {types: *node, given: {type: ".*(_SEMAS_SIGNAL|SemaphoreSignal)"}, fields: {extSemSignal: nested}}
  - {types: *node, given: {type: ".*(_SEMAS_WAIT|SemaphoreWait)"}, fields: {extSemWait: nested}}
  - {types: "CUgraphNodeParams_st|cudaGraphNodeParams", given: {type: ".*(_MEMCPY_BATCH|MemcpyBatch)"}, fields: {memcpyBatch: nested}}
  - {types: "CUgraphNodeParams_st", given: {type: ".*_BATCH_MEM_OP"}, fields: {memOp: nested}}
  - {types: "nvmlProcessDetailList.*", fields: {procArray: "{numProcArrayEntries}"}, reports: numProcArrayEntries}
  - {types: "nvmlProcessesUtilizationInfo.*", fields: {procUtilArray: "{processSamplesCount}"}, reports: processSamplesCount}
  - {types: "nvmlEccSramUniqueUncorrectedErrorCounts.*", fields: {entries: "{entryCount}"}, reports: entryCount}
  - {types: "nvmlVgpu(PlacementList|CreatablePlacementInfo).*", fields: {placementIds: "{count}"}, reports: count}
  - {types: "nvmlVgpuInstancesUtilizationInfo.*", fields: {vgpuUtilArray: "{vgpuInstanceCount}"}, reports: vgpuInstanceCount}
  - {types: "nvmlVgpuProcessesUtilizationInfo.*", fields: {vgpuProcUtilArray: "{vgpuProcessCount}"}, reports: vgpuProcessCount}
  - {types: "nvmlVgpuTypeIdInfo.*", fields: {vgpuTypeIds: "{vgpuCount}"}, reports: vgpuCount}
  - {types: "nvmlActiveVgpuInstanceInfo.*", fields: {vgpuInstances: "{vgpuCount}"}, reports: vgpuCount}
  - {types: "nvmlSystemEventSetWaitRequest.*", fields: {data: "{dataSize}"}}
  - {types: "nvmlGpmMetricsGet_t", overfull: {metrics: numMetrics}}
  - {types: "nvmlPRMTLV.*", overfull: {inData: dataSize}}
  - {types: "nvmlPRMCounterList.*", fields: {counters: "{numCounters}"}}

# The C type of each attribute whose own comment does not give one as "(value type = ...)". The first match is used.
# No header gives the width of the mask of handle types, nor of HIP's booleans: those two follow specs/, and prove nothing.
attributes:
  CU_POINTER_ATTRIBUTE_P2P_TOKENS: CUDA_POINTER_ATTRIBUTE_P2P_TOKENS
  HIP_POINTER_ATTRIBUTE_P2P_TOKENS: char[0]  # not supported
  .*_POINTER_ATTRIBUTE_(CONTEXT|.*_POINTER|.*_ADDR|MEMPOOL_HANDLE): void *
  .*_POINTER_ATTRIBUTE_.*_SIZE: size_t
  .*_POINTER_ATTRIBUTE_(.*_ID|ALLOWED_HANDLE_TYPES): unsigned long long
  HIP_POINTER_ATTRIBUTE_(IS_MANAGED|MAPPED): _Bool
  .*_POINTER_ATTRIBUTE_.*: int
  .*(HANDLE_TYPE_(NONE|MAX)|HandleType(None|Max)): char[0]
  .*(_POSIX_FILE_DESCRIPTOR|PosixFileDescriptor|_DMA_BUF_FD|DmaBufFd): int
  .*(HANDLE_TYPE_WIN32|HandleTypeWin32).*: void *
  .*(HANDLE_TYPE_FABRIC|HandleTypeFabric): char[64]
  CU_TENSOR_MAP_DATA_TYPE_.*ALIGN.*: char[0]  # less than a byte; no scene has them
  CU_TENSOR_MAP_DATA_TYPE_.*8: int8_t
  CU_TENSOR_MAP_DATA_TYPE_.*16: int16_t
  CU_TENSOR_MAP_DATA_TYPE_.*32(_FTZ)?: int32_t
  CU_TENSOR_MAP_DATA_TYPE_.*64: int64_t
  hipGraphMemAttr.*: uint64_t
  hipMemPoolReuse.*: int
