schema: 1
functions:
  hipCtxGetApiVersion: {name: ctx_get_api_version_v2}  # its result became unsigned
