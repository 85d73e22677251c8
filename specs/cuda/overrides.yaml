schema: 1
style:
  prefixes: [CUDA, cuda, CU, cu]
  per_thread_suffixes: [_ptsz, _ptds]
