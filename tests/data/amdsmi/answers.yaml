# Two invented GPUs, each in a socket of its own. A field that a release lacks is passed over there.
schema: 1
calls:
  - {function: amdsmi_init}
  - {function: amdsmi_shut_down}
  - {function: amdsmi_get_socket_handles, gives: {socket_handles: [256, 257]}}
  - repeat: {gpu: 2}
    calls:
      - {function: amdsmi_get_socket_info, when: {socket_handle: $(256 + gpu)}, gives: {name: "0000:0$(gpu + 3):00"}}
      - function: amdsmi_get_processor_handles
        when: {socket_handle: $(256 + gpu)}
        gives: {processor_handles: [$(4096 + gpu)]}
      - {function: amdsmi_get_gpu_device_uuid, when: {processor_handle: $(4096 + gpu)}, gives: {uuid: "uuid-$(gpu)"}}
      - function: amdsmi_get_gpu_device_bdf
        when: {processor_handle: $(4096 + gpu)}
        gives: {bdf: {as_uint: $(256 * (gpu + 3))}}
      - function: amdsmi_get_gpu_activity
        when: {processor_handle: $(4096 + gpu)}
        gives: {info: {gfx_activity: $(40 + gpu), umc_activity: 7, mm_activity: 1}}
  - {function: amdsmi_get_processor_type, gives: {processor_type: 1}}
  - {function: amdsmi_get_gpu_id, gives: {id: 0x74a1}}
  - {function: amdsmi_get_gpu_vendor_name, gives: {name: Example Devices}}
  - {function: amdsmi_get_gpu_asic_info, gives: {info: {market_name: Example 300, vendor_id: 0x1002, device_id: 0x74a1}}}
  - {function: amdsmi_get_gpu_board_info, gives: {info: {product_name: Example board, model_number: M-1}}}
  - {function: amdsmi_get_gpu_driver_info, gives: {info: {driver_name: amdgpu, driver_version: 6.12.1}}}
  - {function: amdsmi_get_gpu_vbios_info, gives: {info: {name: Example BIOS, part_number: 113-X}}}
  - {function: amdsmi_get_gpu_vram_usage, gives: {info: {vram_total: 196608, vram_used: 512}}}
  - {function: amdsmi_get_gpu_memory_total, when: {mem_type: AMDSMI_MEM_TYPE_VRAM}, gives: {total: 206158430208}}
  - {function: amdsmi_get_temp_metric, when: {metric: AMDSMI_TEMP_CURRENT}, gives: {temperature: 45}}
  - {function: amdsmi_get_power_info, gives: {info: {current_socket_power: 140, power_limit: 750}}}
  - {function: amdsmi_get_power_cap_info, gives: {info: {power_cap: 750000000, max_power_cap: 750000000}}}
  - {function: amdsmi_get_clock_info, when: {clk_type: 0}, gives: {info: {min_clk: 500, max_clk: 2100}}}
  - {function: amdsmi_get_clk_freq, gives: {f: {current: 1, frequency: [500000000, 2100000000]}}}
  - {function: amdsmi_get_gpu_fan_speed, gives: {speed: 80}}
  - {function: amdsmi_get_gpu_perf_level, gives: {perf: AMDSMI_DEV_PERF_LEVEL_AUTO}}
  - {function: amdsmi_get_gpu_total_ecc_count, gives: {ec: {correctable_count: 3, uncorrectable_count: 1}}}
  - {function: amdsmi_get_gpu_compute_partition, gives: {compute_partition: SPX}}
  - {function: amdsmi_get_gpu_metrics_info, gives: {pgpu_metrics: {temperature_hotspot: 51}}}
  - {function: amdsmi_get_gpu_bad_page_info, gives: {info: [{page_address: 8192, page_size: 4096}]}}
  - {function: amdsmi_get_gpu_compute_process_info, gives: {procs: [{process_id: 7}, {process_id: 9}]}}
  - {function: amdsmi_get_gpu_compute_process_gpus, gives: {dv_indices: [0, 1]}}
  - {function: amdsmi_get_gpu_process_list, releases: 6.1-latest, gives: {list: [{name: trainer, pid: 7, mem: 1024}]}}
  - {function: amdsmi_get_gpu_pm_metrics_info, gives: {pm_metrics: [{name: hotspot, value: 51}, {name: fan, value: 80}]}}
  - {function: amdsmi_topo_get_link_type, releases: 10.1-latest, gives: {hops: 1, type: AMDSMI_LINK_TYPE_XGMI}}
  - {function: amdsmi_topo_get_link_type, releases: 6.0-6.1, gives: {hops: 1, type: AMDSMI_IOLINK_TYPE_XGMI}}
