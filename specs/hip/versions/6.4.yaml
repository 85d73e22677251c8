schema: 1
absent:
  - names: [hipDeviceGetTexture1DLinearMaxWidth]
    reason: this release declares it with the parameters of another function, and does not export it
