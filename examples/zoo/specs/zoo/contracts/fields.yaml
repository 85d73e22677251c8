schema: 1
members:
  - {types: zooTour_t, field: stops, length: stopCount, memory: host}
