# For a library that links to HIP and has no events of its own. It reads runtime-streams.yaml too, with `api: hip`.
schema: 1
streams:
  found_in: [libamdhip64.so.7, libamdhip64.so.6, libamdhip64.so.5, amdhip64_7.dll, amdhip64_6.dll, amdhip64.dll]
