schema: 1
style:
  prefixes: [CUDART, CUDA, cuda]
  per_thread_suffixes: [_ptsz, _ptds]
