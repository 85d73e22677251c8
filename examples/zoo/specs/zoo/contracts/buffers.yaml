schema: 1
functions:
  zooFill:
    params:
      trough: {size: count * itemSize, memory: host}
