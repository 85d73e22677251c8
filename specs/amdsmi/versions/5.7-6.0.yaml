schema: 1
functions:
  amdsmi_get_gpu_process_list: {name: get_gpu_process_list_v5_7}  # it gives handles for get_gpu_process_info
