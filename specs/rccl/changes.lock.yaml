# Written by `bindgen update`: the names that each pinned release changed. Loaders refuse calls by it.
schema: 1
changed:
  "2.17": []
  "2.18": []
  "2.27": []
