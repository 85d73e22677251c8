# AMD SMI, from its header and AMD's source. ../extents.yaml explains the sections.
functions: "amdsmi_.*"

parameters:
  # The source writes these only if the caller's count has room for them.
  - {functions: amdsmi_get_processor_count_from_handles, names: processor_handles, extent: "read {processor_count}"}
  - {functions: amdsmi_get_processor_count_from_handles, names: processor_count, extent: read 1}
  - {names: processor_handles, extent: "read {num_processors}"}
  - {names: "socket_handles|processor_handles", extent: "{socket_count|processor_count|cpu_count|cores_count}"}
  - {names: "info|records", extent: "{num_pages}"}
  - {names: "list|procs", extent: "{max_processes|num_items}"}
  - {names: dv_indices, extent: "{num_devices}"}
  - {names: buffer, extent: "{num_regions}"}
  - {names: data, extent: "{num_elem}"}
  - {names: stats, extent: "{num_stats}"}
  - {names: afids, extent: "{num_afids}"}
  - {names: cper_hdrs, extent: "{entry_count}"}
  - {names: cper_data, extent: "{buf_size}"}
  - {names: cper_buffer, extent: "read {buf_size}"}
  - {names: utilization_counters, extent: "{count}"}
  - {names: cpu_set, extent: "{cpu_set_size}"}
  - {names: ".*", types: "char \\*", extent: "{len|uuid_length|cuid_length|length}"}

  # These are told no room. Their sizes are those that AMD's Python package allocates.
  - {names: "sensor_inds|sensor_types", extent: "2"}
  - {names: partition_id, extent: "8"}
  - {names: src_type, extent: "8", items: "read 0"}

  - {names: "pm_metrics|reg_metrics", extent: lent}
  - {names: cmd_args, extent: none}
  - {functions: "amdsmi_(get|free)_fabric_telemetry.*", names: telemetry, extent: none}  # the library's own memory
