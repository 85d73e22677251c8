schema: 1
rules:  # the keywords of later releases, so that a call does not depend on the range
  - {functions: ["hipblas?t[bpr]mv*", "hipblas?t[pr]sv*"], param: m, name: n}
