schema: 1
rules:
  - {functions: "zooGet*", position: last, points_to: number, direction: out}
