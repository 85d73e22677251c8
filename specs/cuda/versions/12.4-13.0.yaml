schema: 1
functions:
  cuDevSmResourceSplitByCount:
    params: {useFlags: {name: flags}}  # as later headers call it
