schema: 1
specs: [specs]
backends: [ctypes]
libraries:
  zoo: {include: {1.0: .}}
