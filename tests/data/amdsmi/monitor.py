"""Reads the machine of answers.yaml with AMD's own package. Its argument is the release of both."""

import sys

import amdsmi as smi

smi.amdsmi_init()
sockets = smi.amdsmi_get_socket_handles()
assert [smi.amdsmi_get_socket_info(socket) for socket in sockets] == ["0000:03:00", "0000:04:00"]
gpus = smi.amdsmi_get_processor_handles()
assert [smi.amdsmi_get_gpu_device_uuid(gpu) for gpu in gpus] == ["uuid-0", "uuid-1"]
assert [smi.amdsmi_get_gpu_device_bdf(gpu) for gpu in gpus] == ["0000:03:00.0", "0000:04:00.0"]
assert [smi.amdsmi_get_gpu_activity(gpu)["gfx_activity"] for gpu in gpus] == [40, 41]
version = smi.amdsmi_get_lib_version()
assert (version["major"], version["minor"]) == {"6.1": (5, 2), "10.1": (27, 1)}[sys.argv[1]]

gpu = gpus[0]
assert smi.amdsmi_get_gpu_id(gpu) == 0x74A1
assert smi.amdsmi_get_gpu_vendor_name(gpu) == "Example Devices"
assert smi.amdsmi_get_gpu_asic_info(gpu)["market_name"] == "Example 300"
assert smi.amdsmi_get_gpu_board_info(gpu)["product_name"] == "Example board"
assert smi.amdsmi_get_gpu_driver_info(gpu)["driver_version"] == "6.12.1"
assert smi.amdsmi_get_gpu_vbios_info(gpu)["part_number"] == "113-X"
assert smi.amdsmi_get_gpu_vram_usage(gpu) == {"vram_total": 196608, "vram_used": 512}
assert smi.amdsmi_get_gpu_memory_total(gpu, smi.AmdSmiMemoryType.VRAM) == 192 << 30
assert smi.amdsmi_get_temp_metric(gpu, smi.AmdSmiTemperatureType.HOTSPOT, smi.AmdSmiTemperatureMetric.CURRENT) == 45
assert smi.amdsmi_get_power_info(gpu)["current_socket_power"] == 140
assert smi.amdsmi_get_clock_info(gpu, smi.AmdSmiClkType.GFX)["max_clk"] == 2100
assert smi.amdsmi_get_clk_freq(gpu, smi.AmdSmiClkType.GFX)["frequency"][0] == 500_000_000
assert smi.amdsmi_get_gpu_total_ecc_count(gpu)["correctable_count"] == 3
assert smi.amdsmi_get_gpu_compute_partition(gpu) == "SPX"
assert smi.amdsmi_get_gpu_metrics_info(gpu)["temperature_hotspot"] == 51
assert [process["process_id"] for process in smi.amdsmi_get_gpu_compute_process_info()] == [7, 9]
assert [process["name"] for process in smi.amdsmi_get_gpu_process_list(gpu)] == ["trainer"]
if sys.argv[1] == "10.1":
    assert [page["page_address"] for page in smi.amdsmi_get_gpu_bad_page_info(gpu)] == [8192]
    assert [metric["name"] for metric in smi.amdsmi_get_gpu_pm_metrics_info(gpu)] == ["hotspot", "fan"]

assert smi.amdsmi_get_gpu_perf_level(gpu).endswith("AUTO")
smi.amdsmi_set_gpu_perf_level(gpu, smi.AmdSmiDevPerfLevel.HIGH)
assert smi.amdsmi_get_gpu_perf_level(gpu).endswith("HIGH")
smi.amdsmi_set_gpu_fan_speed(gpu, 0, 200)
assert smi.amdsmi_get_gpu_fan_speed(gpu, 0) == 200
smi.amdsmi_reset_gpu_fan(gpu, 0)
assert smi.amdsmi_get_gpu_fan_speed(gpu, 0) == 80
smi.amdsmi_set_power_cap(gpu, 0, 500_000_000)
assert smi.amdsmi_get_power_cap_info(gpu)["power_cap"] == 500_000_000

try:
    smi.amdsmi_get_gpu_fan_rpms(gpu, 0)
except smi.AmdSmiLibraryException as error:
    assert error.get_error_code() == 2  # not supported
    smi.amdsmi_shut_down()
    print("done")
