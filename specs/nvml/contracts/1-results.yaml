# What a pointer to one item means. These rules are broad, so they come first.
schema: 1
rules:
  # A pointer to one number, enum or handle is a result. Beside a count or a size it may be an array, so a
  # function that has one keeps its addresses until a later rule says what they are.
  - functions: "*"
    except: "nvmlDeviceSet*"
    without: [count, "*Count", size, "*SetSize", length]
    points_to: [number, enum, pointer]
    const: false
    direction: out
  - functions:
      - "*Count"
      - "*Stats"
      - "*RemainingCapacity"
      - "*GetMaxInstances*"
      - nvmlDeviceGetMemoryErrorCounter
      - nvmlVgpuInstanceGetVmID
    points_to: [number, enum]
    const: false
    direction: out
  - {functions: "*", param: sampleValType, direction: out}

  # A getter's struct is returned. Some carry inputs too, so the caller may pass one in.
  - functions: ["*Get*", "*Query*", "nvmlDeviceRead*"]
    position: last
    points_to: record
    const: false
    direction: inout
  - {functions: ["nvml*EventSetWait", nvmlGetVgpuVersion], points_to: record, direction: inout}

  - functions: "*Get*"
    except: nvmlDeviceGetGspFirmwareVersion
    points_to: char
    const: false
    direction: out
    rank: text
    length: length|size|bufferSize
functions:
  nvmlDeviceSetMigMode:
    params: {activationStatus: {direction: out}}
  nvmlDeviceSetTemperatureThreshold:
    params: {temp: {direction: inout}}
  nvmlDeviceGetGspFirmwareVersion:
    params: {version: {direction: out, rank: text, length: NVML_GSP_FIRMWARE_VERSION_BUF_SIZE}}
  nvmlDeviceGetPgpuMetadataString:
    params: {bufferSize: {on_failure: true}}
  nvmlSystemGetDriverBranch:
    params:
      branchInfo: {direction: inout}
      length: {default: NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE}
  nvmlDeviceGetDramEncryptionMode:
    params: {current: {direction: inout}}
