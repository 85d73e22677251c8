schema: 1
functions:
  zooWeighAll:
    params:
      weights: {rank: address, length: zooGetHeadCount(pen), memory: host}
