schema: 1
functions:
  zooAverage:
    params:
      weights: {length: count, memory: host}
      average: {direction: out}
