schema: 3
uses: [soil]
headers:
  include: [farm.h]
  owns: [farm.h]
status:
  type: farmStatus_t
  field: code
  text: farmGetText
  last_error: farmGetLastError
counters: [FARM_FLOODED]
shared_rules: {files: [../results.yaml], words: {api: farm}}
loader:
  probe:
    symbol: farmGetVersion
    style: struct
    fields: [major, minor, patch]
conventions: cuda
