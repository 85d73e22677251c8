# Written by `bindgen update`: each revision that it has compared with its pin, and what could do harm.
schema: 1
compared:
  "12.0.76": {of: "12.0", pin: "12.0.140"}
  "12.1.55": {of: "12.1", pin: "12.1.105"}
  "12.2.81":
    of: "12.2"
    pin: "12.2.140"
    layouts:
      "nvmlProcessInfo_t": "definition changed from `struct nvmlProcessInfo_v2_st` to `struct nvmlProcessInfo_st`; size changed from 24 to 32 bytes; `usedGpuCcProtectedMemory` added at 24"
      "nvmlVgpuSchedulerGetState_st": "`arrMode` removed; it was at 4; `isEnabledARR` added at 4"
      "nvmlVgpuSchedulerLog_st": "`arrMode` removed; it was at 8; `isEnabledARR` added at 8"
  "12.2.128":
    of: "12.2"
    pin: "12.2.140"
    layouts:
      "nvmlProcessInfo_t": "definition changed from `struct nvmlProcessInfo_v2_st` to `struct nvmlProcessInfo_st`; size changed from 24 to 32 bytes; `usedGpuCcProtectedMemory` added at 24"
      "nvmlVgpuSchedulerGetState_st": "`arrMode` removed; it was at 4; `isEnabledARR` added at 4"
      "nvmlVgpuSchedulerLog_st": "`arrMode` removed; it was at 8; `isEnabledARR` added at 8"
  "12.3.52": {of: "12.3", pin: "12.3.101"}
  "12.4.99": {of: "12.4", pin: "12.4.127"}
  "12.5.82": {of: "12.5", pin: "12.5.39"}
  "12.6.37": {of: "12.6", pin: "12.6.77"}
  "12.6.68": {of: "12.6", pin: "12.6.77"}
  "12.8.55":
    of: "12.8"
    pin: "12.8.90"
    version_words:
      "nvmlPlatformInfo_t": "0x100002c"
  "12.9.40": {of: "12.9", pin: "12.9.79"}
  "13.0.39":
    of: "13.0"
    pin: "13.0.87"
    constants:
      "NVML_FI_DEV_CLOCKS_EVENT_REASON_HW_POWER_BRAKE_SLOWDOWN": "253"
      "NVML_FI_DEV_CLOCKS_EVENT_REASON_HW_THERM_SLOWDOWN": "252"
      "NVML_FI_DEV_CLOCKS_EVENT_REASON_SW_THERM_SLOWDOWN": "251"
      "NVML_FI_DEV_POWER_SYNC_BALANCING_AF": "255"
      "NVML_FI_DEV_POWER_SYNC_BALANCING_FREQ": "254"
      "NVML_FI_PWR_SMOOTHING_ACTIVE_PRESET_PROFILE": "269"
      "NVML_FI_PWR_SMOOTHING_ADMIN_OVERRIDE_PERCENT_TMP_FLOOR": "270"
      "NVML_FI_PWR_SMOOTHING_ADMIN_OVERRIDE_RAMP_DOWN_HYST_VAL": "273"
      "NVML_FI_PWR_SMOOTHING_ADMIN_OVERRIDE_RAMP_DOWN_RATE": "272"
      "NVML_FI_PWR_SMOOTHING_ADMIN_OVERRIDE_RAMP_UP_RATE": "271"
      "NVML_FI_PWR_SMOOTHING_APPLIED_TMP_CEIL": "259"
      "NVML_FI_PWR_SMOOTHING_APPLIED_TMP_FLOOR": "260"
      "NVML_FI_PWR_SMOOTHING_ENABLED": "256"
      "NVML_FI_PWR_SMOOTHING_HW_CIRCUITRY_PERCENT_LIFETIME_REMAINING": "263"
      "NVML_FI_PWR_SMOOTHING_IMM_RAMP_DOWN_ENABLED": "258"
      "NVML_FI_PWR_SMOOTHING_MAX_NUM_PRESET_PROFILES": "264"
      "NVML_FI_PWR_SMOOTHING_MAX_PERCENT_TMP_FLOOR_SETTING": "261"
      "NVML_FI_PWR_SMOOTHING_MIN_PERCENT_TMP_FLOOR_SETTING": "262"
      "NVML_FI_PWR_SMOOTHING_PRIV_LVL": "257"
      "NVML_FI_PWR_SMOOTHING_PROFILE_PERCENT_TMP_FLOOR": "265"
      "NVML_FI_PWR_SMOOTHING_PROFILE_RAMP_DOWN_HYST_VAL": "268"
      "NVML_FI_PWR_SMOOTHING_PROFILE_RAMP_DOWN_RATE": "267"
      "NVML_FI_PWR_SMOOTHING_PROFILE_RAMP_UP_RATE": "266"
  "13.1.68": {of: "13.1", pin: "13.1.115"}
  "13.2.51": {of: "13.2", pin: "13.2.86"}
  "13.2.82": {of: "13.2", pin: "13.2.86"}
  "13.4.46rc1":
    of: "13.4"
    pin: "13.4.92"
    signatures:
      "nvmlEventSetGetContextCount_v1": "parameter 2 (`count`) changed from `nvmlEventSetGetContextCount_v1_t *` to `unsigned int *`"
      "nvmlEventSetGetContextData_v1": "parameters changed from `(nvmlEventSet_t set, nvmlEventSetGetContextData_v1_t *params)` to `(nvmlEventSet_t set, unsigned int index, void *data, unsigned int *dataSize)`"
      "nvmlEventSetGetContextInfo_v1": "parameters changed from `(nvmlEventSet_t set, nvmlEventSetGetContextInfo_v1_t *params)` to `(nvmlEventSet_t set, unsigned int index, nvmlOperationalEventContextInfo_v1_t *info)`"
      "nvmlEventSetGetGpuOperationalEventContextLegacyXid_v1": "parameters changed from `(nvmlEventSet_t set, nvmlEventSetGetGpuOperationalEventContextLegacyXid_v1_t *params)` to `(nvmlEventSet_t set, unsigned int index, nvmlGpuOperationalEventContextLegacyXid_v1_t *xid)`"
      "nvmlEventSetWait_v3": "parameters changed from `(nvmlEventSet_t set, nvmlEventSetWait_v3_t *params)` to `(nvmlEventSet_t set, nvmlEventData_v2_t *data, unsigned int timeoutms)`"
  "13.4.61": {of: "13.4", pin: "13.4.92"}
  "13.5.37": {of: "13.5", pin: "13.5.79"}
