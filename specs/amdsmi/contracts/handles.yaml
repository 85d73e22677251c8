# Processors, sockets and nodes belong to the library, and last until it is shut down.
schema: 1
rules:
  - {functions: "*", type: "amdsmi_*_handle", memory: handle}
  - functions: [amdsmi_get_processor_count_from_handles, amdsmi_get_gpu_process_list_by_pid]
    param: processor_handles
    memory: handle
types:
  amdsmi_processor_handle: {handle: true}
  amdsmi_socket_handle: {handle: true}
  amdsmi_cpusocket_handle: {handle: true}
  amdsmi_node_handle: {handle: true}
  amdsmi_event_handle_t: {handle: true}
functions:
  amdsmi_gpu_destroy_counter:
    params: {evnt_handle: {destroys: true}}
