# Where the contracts follow AMD's source, and not the header's comments.
schema: 1
rules:
  - functions: "*"
    points_to: [number, enum, pointer, record, char]
    reason: the header says [in,out] of each result that the caller allocates
    param: [accessible, amdsmi_hsmp_driver_ver, amdsmi_smu_fw, available, bandwidth, bdfid, cap, cclk,
            clock_frequency_value, counter, counter_resolution, cpu_family, cpu_model, current_dclk_value,
            current_vclk_value, ddr_bw, dfc_ctrl, dimm_pow, dimm_temp, ec, edge_value, eff_floor_freq, enabled,
            enabled_blocks, energy_acc_value, energy_accumulator, entry_count, evnt_handle, f, fan_speed_value, fclk,
            firmware_timestamp_value, floor_freq, fmax, fmin, freq, gfx_activity_acc_value, gfx_activity_value,
            gfxclk_lock_status_value, gpu_busy_percent, header_value, hops, hotspot_value, id, io_bw, mask0, mask1,
            mask2, max_bandwidth, max_pkt_sz, max_speed, mclk, mem_activity_acc_value, mem_value, metrics_table,
            metrics_version, min_bandwidth, mm_activity_value, mode, nbio, num_of_metrics, numa_node, od, odv,
            pboostlimit, pc0_residency, pcap, pcie_bandwidth_acc_value, pcie_bandwidth_inst_value,
            pcie_count_acc_value, pcie_link_speed_value, pcie_link_width_value, pcore_ind, penergy, perf,
            pgpu_metrics, pisolate, pmax, policy, power, ppower, prev_mode, proc, prochot, proto_ver, ptmon,
            rail_isofreq_policy, rate, received, sent, soc_info, sock_count, socket_power_value, speed, state, status,
            status_string, system_clock_counter_value, temperature, threads_per_core, throttle_status_value,
            timestamp, topology_nearest_info, total, type, uclk_value, umc_activity_value, used, value, version,
            voltage, voltage_value, vrgfx_value, vrmem_value, vrsoc_value, weight, xcd_count, xcd_counter_value,
            xgmi_bw, xgmi_link_speed_value, xgmi_link_width_value, xgmi_plpd]
  - functions: "amdsmi_get_gpu_metrics_*"
    param: [current_dclk_value, current_gfxclk_value, current_socclk_value, current_vclk_value, temp_hbm_value,
            vcn_activity_value, xgmi_read_data_acc_value, xgmi_write_data_acc_value]
    reason: the header says [in,out] of each result that the caller allocates
functions:
  amdsmi_get_gpu_cper_entries:
    params: {entry_count: {reason: it is the length of an array}}
