schema: 1
present:
  - declaration: void amdsmi_free_name_value_pairs(void *pairs)
    reason: it is exported and never declared, and AMD's Python package needs it
fields:
  - record: amdsmi_name_value_t
    field: name
    type: "char[64]"
    reason: the header says 256, but the library allocates items of 72 bytes, and AMD's Python package steps by 72
functions:
  amdsmi_free_name_value_pairs: {skip: the getters of name-value pairs free them}
