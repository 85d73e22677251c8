# Arrays that are parameters.
schema: 1
rules:
  # Count, then fill.
  - functions: "amdsmi_get_*_handles*"
    except: amdsmi_get_processor_count_from_handles
    param: [socket_handles, processor_handles]
    length: socket_count|processor_count|cpu_count|cores_count
  - {functions: [amdsmi_get_gpu_bad_page_info, amdsmi_get_gpu_memory_reserved_pages], position: last, length: num_pages}
  - {functions: "amdsmi_get_gpu_process_list*", param: [list, procs], length: max_processes}
  - {functions: "amdsmi_get_nic_*_statistics", param: stats, length: num_stats}

  - {functions: [amdsmi_get_gpu_pm_metrics_info, amdsmi_get_gpu_reg_table_info], param: [pm_metrics, reg_metrics],
     rank: allocated, filled: num_of_metrics}

  # The call is told no room. It has a sensor for each kind of limit.
  - {functions: amdsmi_get_supported_power_cap, param: [sensor_inds, sensor_types], length: 2, filled: sensor_count}
functions:
  amdsmi_get_gpu_compute_process_info:
    params: {procs: {length: num_items}}

  # These refuse a null array, so their first call has room.
  amdsmi_get_gpu_compute_process_gpus:
    params: {dv_indices: {length: num_devices, room: AMDSMI_MAX_DEVICES}}
  amdsmi_get_gpu_od_volt_curve_regions:
    params: {buffer: {length: num_regions, room: 16}}
  amdsmi_get_gpu_event_notification:  # it takes events off a queue, and leaves those that do not fit
    params: {data: {length: num_elem, room: 64}}
    empty_on: AMDSMI_STATUS_NO_DATA
  amdsmi_get_afids_from_cper:
    params:
      cper_buffer: {rank: address, memory: host, access: read, size: buf_size}
      afids: {length: num_afids, room: AMDSMI_MAX_NUMBER_OF_AFIDS_PER_RECORD}

  amdsmi_get_processor_count_from_handles:
    params:
      processor_handles: {direction: in, access: read, length: processor_count}
      processor_count: {direction: in, access: read}
  amdsmi_get_gpu_process_list_by_pid:
    params: {processor_handles: {direction: in, access: read, length: num_processors}}
  amdsmi_get_utilization_count:
    params: {utilization_counters: {direction: inout, length: count}}
  amdsmi_get_cpu_affinity_with_scope:
    params: {cpu_set: {length: cpu_set_size}}
  amdsmi_get_gpu_accelerator_partition_profile:
    params: {partition_id: {length: AMDSMI_MAX_ACCELERATOR_PARTITIONS}}
  amdsmi_get_cpu_socket_current_active_freq_limit:  # a name for each bit that is set in a mask of 16
    params: {src_type: {rank: text, length: 16, unused: 0}}

  # The headers that it returns are addresses in the caller's buffer. Call it with the new cursor until there are none.
  amdsmi_get_gpu_cper_entries:
    succeeds_on: AMDSMI_STATUS_MORE_DATA
    params:
      cper_data: {rank: address, memory: host, size: buf_size}
      buf_size: {direction: inout}
      cper_hdrs: {length: 256, filled: entry_count}
      entry_count: {room: 256}
      cursor: {direction: inout}
