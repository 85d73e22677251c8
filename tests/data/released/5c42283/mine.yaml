schema: 1
functions:
  kiteLand: {name: come_down, false_on: KITE_NO_WIND}
