schema: 1
style:
  prefixes: [KITE_, kite]
rules:
  - {functions: "kiteGet*", param: [metres, shape, data, size], direction: out}
functions:
  kiteGetPicture:
    forms: {get_picture_bytes: {params: {data: {rank: borrowed, length: size}}}}
