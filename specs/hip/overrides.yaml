schema: 1
style:
  prefixes: [HIP, hip]
  version_suffix: '_v\d+|R\d{4}'
  per_thread_suffixes: [_spt]
