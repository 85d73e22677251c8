schema: 1
specs: [specs]
include: {"1.0": "1.0", "1.1": "1.1", "2.0": "2.0"}
