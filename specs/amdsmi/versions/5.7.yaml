schema: 1
functions:
  amdsmi_get_gpu_topo_numa_affinity: {name: get_gpu_topo_numa_affinity_v5_7}  # its node has no sign
