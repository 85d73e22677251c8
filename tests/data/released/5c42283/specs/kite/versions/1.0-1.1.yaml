schema: 1
absent:
  - {names: [kiteGetPicture], reason: it is declared early}
