schema: 1
functions:
  zooOpen:
    params:
      pen: {direction: out}
      log: {size: logSize, memory: host, keep: zooClose(pen)}
  zooClose:
    params:
      pen: {destroys: true}
