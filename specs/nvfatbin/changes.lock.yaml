# Written by `bindgen update`: the names that each pinned release changed. Loaders refuse calls by it.
schema: 1
changed:
  "12.4": []
  "12.5": []
  "12.6": []
  "12.8": []
  "12.9": []
  "13.0":
    - "nvFatbinAddTileIR"
  "13.1": []
  "13.2": []
  "13.3": []
  "13.4": []
  "13.5": []
