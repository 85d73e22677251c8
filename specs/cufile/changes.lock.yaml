# Written by `bindgen update`: the names that each pinned release changed. Loaders refuse calls by it.
schema: 1
changed:
  "12.6": []
  "12.8": []
  "12.9": []
  "13.0": []
  "13.1": []
  "13.2": []
  "13.3": []
  "13.4":
    - "CUfileStatsLevel1_t"
    - "CUfileStatsLevel2_t"
    - "CUfileStatsLevel3_t"
    - "cuFileGetStatsL1"
    - "cuFileGetStatsL2"
    - "cuFileGetStatsL3"
    - "struct CUfileStatsLevel1"
    - "struct CUfileStatsLevel2"
    - "struct CUfileStatsLevel3"
  "13.5": []
