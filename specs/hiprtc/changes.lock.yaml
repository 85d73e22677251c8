# Written by `bindgen update`: the names that each pinned release changed. Loaders refuse calls by it.
schema: 1
changed:
  "5.7": []
  "6.0": []
  "6.1": []
  "6.2": []
  "6.4": []
  "7.2": []
