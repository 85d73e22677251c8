schema: 1
functions:
  amdsmi_get_cpucore_handles: {name: get_cpucore_handles_v6_0}  # it takes a socket
