# Pointers and arrays in structs.
schema: 1
members:
  - {types: amdsmi_version_t, field: build, rank: text}
  - {types: amdsmi_link_id_bw_type_t, field: link_name, rank: text, access: read}
  - {types: [amdsmi_evt_notification_data_t, amdsmi_topology_nearest_t], field: "processor_*", memory: handle}
  - {types: amdsmi_utilization_counter_t, field: type, input: true}
  - {types: amdsmi_gpu_metrics_t, field: apu_metrics, length: 1}  # the next call in the thread overwrites it

  # Inline arrays beside their counts.
  - {types: amdsmi_frequencies_t, field: frequency, length: num_supported}
  - {types: amdsmi_dpm_policy_t, field: policies, length: num_supported}
  - {types: amdsmi_fw_info_t, field: fw_info_list, length: num_fw_info}
  - {types: amdsmi_gpu_cache_info_t, field: cache, length: num_cache_types}
  - {types: amdsmi_link_metrics_t, field: links, length: num_links}
  - {types: amdsmi_xgmi_link_status_t, field: status, length: total_links}
  - {types: amdsmi_topology_nearest_t, field: processor_list, length: count}
  - {types: amdsmi_proc_info_by_pid_t, field: gpus, length: num_gpus}
  - {types: amdsmi_memory_partition_config_t, field: numa_range, length: num_numa_ranges}
  - {types: amdsmi_accelerator_partition_profile_config_t, field: profiles, length: num_profiles}
  - {types: amdsmi_utilization_counter_t, field: fine_value, length: fine_value_count}
  - {types: amdsmi_uma_carveout_info_t, field: options, length: num_options}
  - {types: amdsmi_nic_fw_info_t, field: fw, length: num_fw}
  - {types: amdsmi_nic_port_info_t, field: ports, length: num_ports}
  - {types: amdsmi_nic_rdma_dev_info_t, field: rdma_port_info, length: num_rdma_ports}
  - {types: amdsmi_nic_rdma_devices_info_t, field: rdma_dev_info, length: num_rdma_dev}
  # `resource_profiles` has more items than `num_resource_profiles` says, so it reads whole.

  - {types: amdsmi_cper_hdr_t, field: [signature, platform_id, creator_id, record_id], rank: bytes}

  # The library allocates a fabric's telemetry, with all that it points to.
  - {types: amdsmi_fabric_telemetry_t, field: datasets, reason: "each is null, or points to one struct"}
  - {types: amdsmi_fabric_telemetry_dataset_t, field: instances, length: instance_count}
  - {types: amdsmi_fabric_telemetry_instance_t, field: items, length: item_count}
rules:
  - functions: [amdsmi_get_fabric_telemetry_data, amdsmi_free_fabric_telemetry]
    param: telemetry
    rank: address
    memory: handle
    reason: it must be the address that amdsmi_alloc_fabric_telemetry gave
