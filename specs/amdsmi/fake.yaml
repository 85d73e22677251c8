# The setters of the fake AMD SMI that do not pair with one getter by their names and parameters.
schema: 1
notes: [power_cap, fan_speed]
rules:
  - {functions: amdsmi_set_power_cap, remembers: {"power_cap(processor_handle, sensor_ind)": cap}}
  - {functions: amdsmi_get_power_cap_info, recalls: {info.power_cap: "power_cap(processor_handle, sensor_ind)"}}
  - {functions: amdsmi_set_gpu_fan_speed, remembers: {"fan_speed(processor_handle, sensor_ind)": speed}}
  - {functions: amdsmi_reset_gpu_fan, forgets: "fan_speed(processor_handle, sensor_ind)"}
  - {functions: amdsmi_get_gpu_fan_speed, recalls: {speed: "fan_speed(processor_handle, sensor_ind)"}}
  - {functions: amdsmi_gpu_create_counter, gives: {evnt_handle: new_handle()}}
unpaired: [amdsmi_set_gpu_fan_speed]
