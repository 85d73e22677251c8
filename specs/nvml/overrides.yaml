schema: 1
style:
  prefixes: [NVML, nvml]
  words: {NvLink: Nvlink, P2P: P2p, MHz: Mhz, BAR1: Bar1, C2C: C2c}
  version_field: version
  error: NVMLError
rules:
  - {functions: nvmlErrorString, blocking: false}
types:
  nvmlGpmMetricsGet_t: {version_word: NVML_GPM_METRICS_GET_VERSION}
  nvmlGpmSupport_t: {version_word: NVML_GPM_SUPPORT_VERSION}
own_name: [nvmlSystemGetCudaDriverVersion_v2]  # it fails without libcuda, where the first version answers

# NVML reports the driver's version. Each list has Linux's numbers, then those of Windows; docs/loading.md has the sources.
revisions:
  - of: 12.2
    packages: [12.2.81, 12.2.128]
    reports: [535.43-535.86, 536.25-536.67]
    may_report: [535.0-535.103, 536.0-537.12]
    layouts: [nvmlProcessInfo_t]
    reason: the _v3 process lists have items of 32 bytes, not 24; call _v2, or update the driver
  - of: 12.2
    releases: 12.2-latest  # earlier headers have the same flag
    packages: [12.2.81, 12.2.128]
    reports: [535.43-535.86, 536.25-536.67]
    may_report: [535.0-535.103, 536.0-537.12]
    layouts: [nvmlVgpuSchedulerGetState_st, nvmlVgpuSchedulerLog_st]
    reason: a flag stands in place of arrMode, so enabled would read as disabled; update the driver
  - of: 12.8
    packages: [12.8.55]
    reports: [570.0-570.123, 571.0-572.60]  # later drivers take this word too, so the range can be wide
    version_words: {nvmlPlatformInfo_t: 0x100002c}
    reason: it knows only version 1, which has the same members under older names
  - of: 13.0
    packages: [13.0.39]
    reports: [580.65, 580.88]
    may_report: [580.0-580.81, 580.83-580.94, 580.96-580.99, 581.0-581.14]  # 580.82 and 580.95 are Linux's, and fixed
    reason: the field ids from 251 to 273 were renumbered in 13.0 Update 1; update the driver
    constants:
      NVML_FI_DEV_CLOCKS_EVENT_REASON_SW_THERM_SLOWDOWN: 251
      NVML_FI_DEV_CLOCKS_EVENT_REASON_HW_THERM_SLOWDOWN: 252
      NVML_FI_DEV_CLOCKS_EVENT_REASON_HW_POWER_BRAKE_SLOWDOWN: 253
      NVML_FI_DEV_POWER_SYNC_BALANCING_FREQ: 254
      NVML_FI_DEV_POWER_SYNC_BALANCING_AF: 255
      NVML_FI_PWR_SMOOTHING_ENABLED: 256
      NVML_FI_PWR_SMOOTHING_PRIV_LVL: 257
      NVML_FI_PWR_SMOOTHING_IMM_RAMP_DOWN_ENABLED: 258
      NVML_FI_PWR_SMOOTHING_APPLIED_TMP_CEIL: 259
      NVML_FI_PWR_SMOOTHING_APPLIED_TMP_FLOOR: 260
      NVML_FI_PWR_SMOOTHING_MAX_PERCENT_TMP_FLOOR_SETTING: 261
      NVML_FI_PWR_SMOOTHING_MIN_PERCENT_TMP_FLOOR_SETTING: 262
      NVML_FI_PWR_SMOOTHING_HW_CIRCUITRY_PERCENT_LIFETIME_REMAINING: 263
      NVML_FI_PWR_SMOOTHING_MAX_NUM_PRESET_PROFILES: 264
      NVML_FI_PWR_SMOOTHING_PROFILE_PERCENT_TMP_FLOOR: 265
      NVML_FI_PWR_SMOOTHING_PROFILE_RAMP_UP_RATE: 266
      NVML_FI_PWR_SMOOTHING_PROFILE_RAMP_DOWN_RATE: 267
      NVML_FI_PWR_SMOOTHING_PROFILE_RAMP_DOWN_HYST_VAL: 268
      NVML_FI_PWR_SMOOTHING_ACTIVE_PRESET_PROFILE: 269
      NVML_FI_PWR_SMOOTHING_ADMIN_OVERRIDE_PERCENT_TMP_FLOOR: 270
      NVML_FI_PWR_SMOOTHING_ADMIN_OVERRIDE_RAMP_UP_RATE: 271
      NVML_FI_PWR_SMOOTHING_ADMIN_OVERRIDE_RAMP_DOWN_RATE: 272
      NVML_FI_PWR_SMOOTHING_ADMIN_OVERRIDE_RAMP_DOWN_HYST_VAL: 273
  - of: 13.4
    releases: 13.4-latest
    packages: [13.4.46rc1]
    reports: ["616.00"]
    may_report: [615.0-615.70, 616.0-616.91]
    signatures:
      - nvmlEventSetGetContextCount_v1
      - nvmlEventSetGetContextData_v1
      - nvmlEventSetGetContextInfo_v1
      - nvmlEventSetGetGpuOperationalEventContextLegacyXid_v1
      - nvmlEventSetWait_v3
    reason: the developer preview takes other parameters; update the driver
