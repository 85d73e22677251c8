schema: 1
functions:
  zooGetAttribute:
    params:
      value: {selector: attribute, memory: host}
attributes:
  ZOO_PEN_AREA: double
  ZOO_PEN_GATES: int
