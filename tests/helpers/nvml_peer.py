"""Calls each of pynvml's getters and ours with the same inputs, on whichever NVML both have loaded."""

import ctypes
import inspect
import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from unittest import mock

import pynvml

GETTER = re.compile(r"nvml\w*(Get|Query|IsMig|OnSameBoard)\w*")
NOT_AVAILABLE = 2**64 - 1  # pynvml makes this None
METADATA_BYTES = 4096
DEVICES = ("device", "device1", "device2", "handle", "handle1", "handle2", "migDevice")  # names of parameters

# Inputs, by the name of pynvml's parameter.
ZEROS = """apiType capability clockType computeInstanceId counter counterType cpuNumber encoderQueryType engProfile
    errorType fan gpuInstanceId id index infoRomObject level link locationType mode p2pIndex perfPolicyType profile
    profileId pstate sampling_type scope sensor sensorindex sourceFilter threshold timeStamp type"""
INPUTS = dict.fromkeys(ZEROS.split(), 0) | {
    "c_nonce": bytes(range(32)),
    "cpuSetSize": 4,
    "fieldIds": [pynvml.NVML_FI_DEV_ECC_CURRENT, pynvml.NVML_FI_DEV_NVLINK_LINK_COUNT],
    "nodeSetSize": 4,
    "pid": os.getpid(),
    "version": pynvml.nvmlProcessDetailList_v1,
    "vgpuInstance": 1,
    "vgpuTypeId": 1,
}
ROOM = ("computeInstancesRef", "countRef", "counts", "gpuInstancesRef", "placementsRef")  # a Difference brings these

# Parameters that only a machine with such an object can give.
OBJECTS = {
    "unit": "an S-class unit",
    "gpuInstance": "a MIG GPU instance",
    "computeInstance": "a MIG compute instance",
    "gpmSample": "a GPM sample, and taking one starts the card's counters",
    "metricsGet": "a GPM sample, and taking one starts the card's counters",
    "vgpuMetadata": "a running vGPU",
}

# The struct that the caller of a getter of pynvml must bring, and its version word.
STRUCTS = {
    "DeviceGetCapabilities": "c_nvmlDeviceCapabilities_v1_t nvmlDeviceCapabilities_v1",
    "DeviceGetClockOffsets": "c_nvmlClockOffset_t nvmlClockOffset_v1",
    "DeviceGetGpuFabricInfo": "c_nvmlGpuFabricInfo_t",
    "DeviceGetGpuFabricInfoV": "c_nvmlGpuFabricInfo_v3_t nvmlGpuFabricInfo_v3",
    "DeviceGetNvLinkInfo": "c_nvmlNvLinkInfo_v2_t nvmlNvLinkInfo_v2",
    "DeviceGetNvlinkBwMode": "c_nvmlNvlinkGetBwMode_v1_t nvmlNvlinkGetBwMode_v1",
    "DeviceGetNvlinkSupportedBwModes": "c_nvmlNvlinkSupportedBwModes_v1_t nvmlNvlinkSupportedBwModes_v1",
    "DeviceGetPciInfoExt": "nvmlPciInfoExt_v1_t nvmlPciInfoExt_v1",
    "DeviceGetPlatformInfo": "c_nvmlPlatformInfo_v2_t nvmlPlatformInfo_v2",
    "DeviceGetPowerMizerMode_v1": "c_nvmlDevicePowerMizerModes_v1_t",
    "DeviceGetRemappedRows_v2": "c_nvmlRemappedRowsInfo_v2_t",
    "DeviceGetSramEccErrorStatus": "c_nvmlEccSramErrorStatus_v1_t nvmlEccSramErrorStatus_v1",
    "DeviceGetVgpuSchedulerLog_v2": "c_nvmlVgpuSchedulerLogInfo_v2_t",
    "DeviceGetVgpuSchedulerState_v2": "c_nvmlVgpuSchedulerStateInfo_v2_t",
    "DeviceWorkloadPowerProfileGetCurrentProfiles": (
        "c_nvmlWorkloadPowerProfileCurrentProfiles_v1_t nvmlWorkloadPowerProfileCurrentProfiles_v1"
    ),
    "DeviceWorkloadPowerProfileGetProfilesInfo": (
        "c_nvmlWorkloadPowerProfileProfilesInfo_v1_t nvmlWorkloadPowerProfileProfilesInfo_v1"
    ),
    "GpuInstanceGetActiveVgpus": "c_nvmlActiveVgpuInstanceInfo_v1_t nvmlActiveVgpuInstanceInfo_v1",
    "GpuInstanceGetCreatableVgpus": "c_nvmlVgpuTypeIdInfo_v1_t nvmlVgpuTypeIdInfo_v1",
    "GpuInstanceGetVgpuSchedulerLog": "c_nvmlVgpuSchedulerLogInfo_v1_t nvmlVgpuSchedulerLogInfo_v1",
    "GpuInstanceGetVgpuSchedulerLog_v2": "c_nvmlVgpuSchedulerLogInfo_v2_t",
    "GpuInstanceGetVgpuSchedulerState": "c_nvmlVgpuSchedulerStateInfo_v1_t nvmlVgpuSchedulerStateInfo_v1",
    "GpuInstanceGetVgpuSchedulerState_v2": "c_nvmlVgpuSchedulerStateInfo_v2_t",
    "GpuInstanceGetVgpuTypeCreatablePlacements": (
        "c_nvmlVgpuCreatablePlacementInfo_v1_t nvmlVgpuCreatablePlacementInfo_v1"
    ),
    "SystemGetConfComputeSettings": "c_nvmlSystemConfComputeSettings_v1_t nvmlSystemConfComputeSettings_v1",
}
_IN_A_STRUCT = "we take the input in the struct, and return that"


def _call_ours(nvml, function, *inputs):
    return function(*inputs)


def _call_theirs(getter, *inputs):
    return getter(*inputs)


@dataclass(frozen=True)
class Difference:
    """A known difference from pynvml. `ours` and `theirs` adapt the two calls so that they can be compared."""

    reason: str
    ours: Callable = _call_ours
    theirs: Callable = _call_theirs
    symbol: str = ""  # without the prefix, where pynvml's name is another


def _our_part(reason, part, symbol=""):
    return Difference(reason, lambda nvml, function, *inputs: part(function(*inputs)), symbol=symbol)


def _their_part(reason, part):
    return Difference(reason, theirs=lambda getter, *inputs: part(getter(*inputs)))


def _fields(*names):
    return _our_part("pynvml returns some fields, and we return the struct", attrgetter(*names))


def _one_of_two(symbol, position):
    return _our_part("pynvml also has a getter for each of two results", itemgetter(position), symbol)


def _called(symbol):
    return Difference("pynvml's name is not the symbol's", symbol=symbol)


def _request(struct, input, result, symbol=""):
    def ours(nvml, function, *inputs):
        *handles, value = inputs
        return getattr(function(*handles, getattr(nvml, struct)(**{input: value})), result)

    return Difference(_IN_A_STRUCT, ours, symbol=symbol)


def _samples_since(struct, result):
    return _request(struct, "last_seen_time_stamp", result)


def _dram_encryption(part):
    def ours(nvml, function, device):
        return [mode.encryption_state for mode in nvml.device_get_dram_encryption_mode(device)][part]

    return Difference("pynvml returns a field of each struct", ours, symbol="DeviceGetDramEncryptionMode")


def _callers_array(item):
    def theirs(getter, handle, profile):
        items = (item * 256)()
        count = ctypes.c_uint(len(items))
        getter(handle, profile, items, ctypes.byref(count))
        return items[: count.value]

    return Difference("pynvml fills the caller's array, and we return a list", theirs=theirs)


def _metadata(struct):
    def ours(nvml, function, handle):
        buffer = bytearray(METADATA_BYTES)
        function(handle, buffer, len(buffer))
        cls = getattr(nvml, struct)
        return cls.from_bytes(buffer[: cls._record_.size]).host_driver_version

    def theirs(getter, handle):
        return getter(handle).hostDriverVersion

    return Difference("the struct ends in data of any length, so we fill the caller's buffer", ours, theirs)


def _nearest_gpus(getter, device, level):
    try:
        return getter(device, level)
    except pynvml.NVMLError_InvalidArgument:
        return []


def _sram_errors(getter, device):
    entries = (pynvml.c_nvmlEccSramUniqueUncorrectedErrorEntry_v1_t * 1024)()
    counts = pynvml.c_nvmlEccSramUniqueUncorrectedErrorCounts_v1_t()
    counts.version = pynvml.nvmlEccSramUniqueUncorrectedErrorCounts_v1
    counts.entryCount = len(entries)
    counts.entries = entries
    getter(device, ctypes.byref(counts))
    return counts


def _by_uuid(nvml, function, uuid, type):
    return function(nvml.Uuid(type=type, value=nvml.UuidValue(str=uuid)))


def _attestation(nvml, function, device, nonce):
    """Return only the size of the attestation report, since the report is signed afresh each time."""
    return function(device, nvml.ConfComputeGpuAttestationReport(nonce=nonce)).attestation_report_size


def _field_values(nvml, function, device, ids):
    values = function(device, [nvml.FieldValue(field_id=id) for id in ids])
    return [(value.field_id, value.value_type, value.nvml_return, value.value) for value in values]


def _their_field_values(getter, device, ids):
    """Return pynvml's field values without their timestamps and latencies."""
    return [(value.fieldId, value.valueType, value.nvmlReturn, value.value) for value in getter(device, ids)]


def _process_details(nvml, function, device, version, mode):
    return function(device, nvml.ProcessDetailList(mode=mode)).proc_array


_NEWEST_LIST = Difference(
    "pynvml uses the first version of the struct by default",
    theirs=lambda getter, device, type: getter(device, type, version=2),
)

DIFFERENCES = {
    "DeviceGetAddressingMode": _fields("value"),
    "DeviceGetCoolerInfo": _fields("signal_type", "target"),
    "DeviceGetCurrentClockFreqs": _fields("str"),
    "DeviceGetFanSpeedRPM": _fields("speed"),
    "DeviceGetMarginTemperature": _fields("margin_temperature"),
    "DeviceGetPdi": _fields("value"),
    "DeviceGetPerformanceModes": _fields("str"),
    "DeviceGetRepairStatus": _fields("b_channel_repair_pending", "b_tpc_repair_pending"),
    "DeviceGetThermalSettings": _fields("sensor"),
    "DeviceGetVgpuHeterogeneousMode": _fields("mode"),
    "GpuInstanceGetVgpuHeterogeneousMode": _fields("mode"),
    "VgpuInstanceGetPlacementId": _fields("placement_id"),
    "DeviceGetDramEncryptionMode": _dram_encryption(slice(None)),
    "DeviceGetCurrentDramEncryptionMode": _dram_encryption(0),
    "DeviceGetPendingDramEncryptionMode": _dram_encryption(1),
    "DeviceGetCurrentDriverModel": _one_of_two("DeviceGetDriverModel", 0),
    "DeviceGetPendingDriverModel": _one_of_two("DeviceGetDriverModel", 1),
    "DeviceGetCurrentEccMode": _one_of_two("DeviceGetEccMode", 0),
    "DeviceGetPendingEccMode": _one_of_two("DeviceGetEccMode", 1),
    "DeviceGetCurrentGpuOperationMode": _one_of_two("DeviceGetGpuOperationMode", 0),
    "DeviceGetPendingGpuOperationMode": _one_of_two("DeviceGetGpuOperationMode", 1),
    "DeviceGetC2cModeInfoV1": _called("DeviceGetC2cModeInfoV"),
    "DeviceGetDriverModel_v1": _called("DeviceGetDriverModel"),
    "DeviceGetGpuInstanceProfileInfo": _called("DeviceGetGpuInstanceProfileInfoV"),
    "DeviceGetGpuInstanceProfileInfoById": _called("DeviceGetGpuInstanceProfileInfoByIdV"),
    "GpuInstanceGetComputeInstanceProfileInfo": _called("GpuInstanceGetComputeInstanceProfileInfoV"),
    "DeviceGetTemperatureV": _request("Temperature", "sensor_type", "temperature"),
    "DeviceGetTemperatureV1": _request("Temperature", "sensor_type", "temperature", "DeviceGetTemperatureV"),
    "VgpuTypeGetMaxInstancesPerGpuInstance": _request("VgpuTypeMaxInstance", "vgpu_type_id", "max_instance_per_gi"),
    "DeviceGetProcessesUtilizationInfo": _samples_since("ProcessesUtilizationInfo", "proc_util_array"),
    "DeviceGetVgpuInstancesUtilizationInfo": _samples_since("VgpuInstancesUtilizationInfo", "vgpu_util_array"),
    "DeviceGetVgpuProcessesUtilizationInfo": _samples_since("VgpuProcessesUtilizationInfo", "vgpu_proc_util_array"),
    "DeviceGetHandleByUUIDV": Difference(_IN_A_STRUCT, _by_uuid),
    "DeviceGetRunningProcessDetailList": Difference(_IN_A_STRUCT, _process_details),
    "DeviceGetFieldValues": Difference(_IN_A_STRUCT, _field_values, _their_field_values),
    "DeviceGetConfComputeGpuAttestationReport": Difference(
        _IN_A_STRUCT, _attestation, lambda getter, *inputs: getter(*inputs).attestationReportSize
    ),
    "DeviceGetGpuInstances": _callers_array(pynvml.c_nvmlGpuInstance_t),
    "DeviceGetGpuInstancePossiblePlacements": _callers_array(pynvml.c_nvmlGpuInstancePlacement_t),
    "GpuInstanceGetComputeInstances": _callers_array(pynvml.c_nvmlComputeInstance_t),
    "GpuInstanceGetComputeInstancePossiblePlacements": _callers_array(pynvml.c_nvmlComputeInstancePlacement_t),
    "DeviceGetSramUniqueUncorrectedEccErrorCounts": Difference("pynvml's caller brings the room", theirs=_sram_errors),
    "DeviceGetVgpuMetadata": _metadata("VgpuPgpuMetadata"),
    "VgpuInstanceGetMetadata": _metadata("VgpuMetadata"),
    "DeviceGetVgpuTypeCreatablePlacements": _NEWEST_LIST,
    "DeviceGetVgpuTypeSupportedPlacements": _NEWEST_LIST,
    "DeviceGetPgpuMetadataString": _their_part("pynvml also returns the size", lambda result: result[0].decode()),
    "VgpuInstanceGetAccountingPids": _their_part("pynvml also returns the count", itemgetter(1)),
    "UnitGetDeviceCount": _our_part("pynvml also has a getter for a list's length", len, "UnitGetDevices"),
    "DeviceGetVgpuUtilization": _our_part("pynvml drops the type of the values", itemgetter(1)),
    "DeviceOnSameBoard": _our_part("pynvml makes the number a bool", bool),
    "DeviceGetRetiredPages_v2": _our_part("pynvml pairs our two lists", lambda lists: list(zip(*lists, strict=True))),
    "VgpuTypeGetResolution": Difference(
        "pynvml asks only about the first display", lambda nvml, function, type: function(type, 0)
    ),
    "DeviceQueryDrainState": Difference(
        "each takes its own struct",
        lambda nvml, function, pci: function(nvml.PciInfo.from_bytes(bytes(pci))),
    ),
    "DeviceGetTopologyNearestGpus": Difference("pynvml fails where the list is empty", theirs=_nearest_gpus),
    "DeviceGetDynamicPstatesInfo": Difference(
        "pynvml declares a bit-field where the header has a number",
        lambda nvml, function, device: bytes(function(device)),
        lambda getter, device: bytes(getter(device)),
    ),
    "DeviceGetUnrepairableMemoryFlag_v1": Difference(
        "pynvml declares a version field that the header lacks, and so returns no flag",
        lambda nvml, function, device: function(device) is not None,
        lambda getter, device: getter(device) is not None,
    ),
}


@dataclass(frozen=True)
class Failure:
    status: int


def _flat(value):
    """Flatten a result of either binding into its numbers, text and bytes, in order."""
    if isinstance(value, dict):
        return _flat(list(value.values()))
    if isinstance(value, pynvml.nvmlFriendlyObject):
        return _flat(vars(value))
    if hasattr(value, "_record_"):
        return _flat_ours(value)
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in _flat(item)]
    if isinstance(value, bytes):
        return [value.rstrip(b"\0")]
    if value is None:
        return [NOT_AVAILABLE]
    return _flat_ctypes(value)


def _flat_ours(struct):
    fields = type(struct)._record_.fields
    is_union = len(fields) > 1 and not any(field.offset for field in fields.values())
    return _flat(bytes(struct) if is_union else [getattr(struct, name) for name in fields])


def _flat_ctypes(value):
    if isinstance(value, ctypes.Array):
        return _flat(bytes(value) if ctypes.sizeof(value._type_) == 1 else list(value))
    if isinstance(value, ctypes.Union):
        return _flat(bytes(value))
    if isinstance(value, ctypes.Structure):
        return _flat([_member(value, name, type) for name, type in value._fields_])
    if isinstance(value, ctypes._Pointer):
        return [_address(value)]
    if isinstance(value, ctypes.c_char):  # pynvml's type for some small numbers
        return list(value.value)
    if isinstance(value, ctypes._SimpleCData):
        return _flat(value.value)
    return [value]


def _member(struct, name, cls):
    """Read a member of a pynvml struct from its memory, since pynvml decodes each `char` array as text."""
    member = cls.from_buffer(struct, getattr(type(struct), name).offset)
    if isinstance(member, ctypes._Pointer) and ctypes.sizeof(cls._type_):  # a handle points to an empty struct
        (counter,) = (other for other, _ in struct._fields_ if other.lower().endswith("count"))
        return member[: getattr(struct, counter)] if member else []
    return member


def _address(pointer):
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def _agree(ours, theirs):
    return len(ours) == len(theirs) and all(map(_same, ours, theirs))


def _same(ours, theirs):
    if isinstance(ours, str) and isinstance(theirs, bytes):
        return ours.encode() == theirs.partition(b"\0")[0]
    return ours == theirs


def _spelling(name):
    return name.removeprefix("nvml").replace("_", "").lower()


def _required(getter):
    parameters = inspect.signature(getter).parameters.values()
    return [parameter.name for parameter in parameters if parameter.default is parameter.empty]


def _with_struct(getter, struct_name, word=None):
    """Wrap a pynvml getter that fills a struct, so that it creates the struct and returns it."""

    def call(*inputs):
        struct = getattr(pynvml, struct_name)()
        if word:
            struct.version = getattr(pynvml, word)
        takes_struct = "byref(" in inspect.getsource(getter)
        getter(*inputs, struct if takes_struct else ctypes.byref(struct))
        return struct

    return call


def getters():
    return sorted(name for name, value in vars(pynvml).items() if GETTER.fullmatch(name) and inspect.isfunction(value))


class Comparison:
    """Runs each getter through both bindings. `inputs` adds to `INPUTS`, with handles as `ctypes.c_void_p`."""

    def __init__(self, nvml, inputs, moving=()):
        self._nvml = nvml
        self._inputs = INPUTS | inputs
        self._moving = moving  # parts of the names of getters whose values may change from one call to the next
        self._functions = {_spelling(name): name for name in nvml.__all__ if name.islower()}
        self.outcomes = defaultdict(list)  # the getters with each outcome that is in order
        self.mismatches = {}

    def run(self):
        find_function = pynvml._nvmlGetFunctionPointer

        def find_getter(symbol):
            assert GETTER.fullmatch(symbol) or symbol == "nvmlErrorString", f"{symbol} could change the card"
            return find_function(symbol)

        with mock.patch.object(pynvml, "_nvmlGetFunctionPointer", find_getter):
            for getter in getters():
                try:
                    self.outcomes[self._compare(getter)].append(getter)
                except Exception as error:  # go on, so that one run shows them all
                    self.mismatches[getter] = f"{type(error).__name__}: {error}"
        return self

    def count(self, outcome):
        """Return how many getters had this outcome, with or without a known difference."""
        return sum(len(names) for full, names in self.outcomes.items() if full.startswith(outcome))

    def __str__(self):
        lines = [f"{len(names)} {outcome}: {' '.join(names)}" for outcome, names in sorted(self.outcomes.items())]
        return "\n".join(lines + [f"MISMATCH {getter}: {text}" for getter, text in self.mismatches.items()])

    def _function(self, symbol):
        """Return our function for a C symbol. Versions of a symbol that are the same call share one function."""
        stem = re.sub(r"_v\d$", "", symbol)
        return getattr(self._nvml, self._functions.get(_spelling(symbol)) or self._functions[_spelling(stem)])

    def _compare(self, name):
        short = name.removeprefix("nvml")
        difference = DIFFERENCES.get(short, Difference(""))
        symbol = f"nvml{difference.symbol or short}"
        if not self._nvml.library.has(symbol):
            assert f'"{symbol}"' in inspect.getsource(pynvml), "pynvml calls another symbol"
            return "not in the loaded release"
        getter = getattr(pynvml, name)
        parameters = [parameter for parameter in _required(getter) if parameter not in ROOM]
        if short.startswith("GpuInstance"):
            parameters[0] = "gpuInstance"  # pynvml calls some of them `device`
        if short in STRUCTS:
            getter = _with_struct(getter, *STRUCTS[short].split())
            parameters.pop()
        for parameter in parameters:
            if parameter not in self._inputs:
                return f"not called, for want of {OBJECTS[parameter]}"
        inputs = [self._inputs[parameter] for parameter in parameters]
        before = self._theirs(difference, getter, inputs)
        ours = self._ours(difference, self._function(symbol), inputs)
        after = self._theirs(difference, getter, inputs)
        outcome = self._judge(name, ours, before, after)
        return f"{outcome} ({difference.reason})" if difference.reason else outcome

    def _theirs(self, difference, getter, inputs):
        try:
            return _flat(difference.theirs(getter, *inputs))
        except pynvml.NVMLError as error:
            return [Failure(error.value)]

    def _ours(self, difference, function, inputs):
        inputs = [value.value if isinstance(value, ctypes.c_void_p) else value for value in inputs]
        try:
            return _flat(difference.ours(self._nvml, function, *inputs))
        except self._nvml.NVMLError as error:
            return [Failure(int(error.status))]

    def _judge(self, name, ours, before, after):
        has_failed = any(isinstance(leaf, Failure) for leaf in ours)
        if _agree(ours, before) or _agree(ours, after):
            return "same error" if has_failed else "same value"
        all_answered = not any(isinstance(leaf, Failure) for leaf in (*ours, *before, *after))
        if all_answered and (before != after or any(part in name for part in self._moving)):
            return "moving"
        raise AssertionError(f"ours {repr(ours)[:400]}, pynvml's {repr(before)[:400]}")
