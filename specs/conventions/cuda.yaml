# The habits of CUDA's libraries, which HIP copies. A spec asks for them with `conventions: cuda`.
schema: 1
style:
  version_suffix: '_v\d+'
  spare_fields: [reserved, "reserved[0-9]*"]
markup: ['\\(notefnerr|note_\w+)\b ?', '\\link_', ' ?&tm;']
subfolders:
  linux: [targets/x86_64-linux/lib, targets/sbsa-linux/lib]
  windows: [bin/x64, bin/x86_64, Library/bin/x64]
