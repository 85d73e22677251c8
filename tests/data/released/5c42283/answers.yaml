schema: 1
calls:
  - {library: kite, function: kiteGetHeight, when: {kite: 1}, times: 1, gives: {metres: 30}}
  - {library: kite, function: kiteGetHeight, when: {kite: 1}, gives: {metres: 45}}
  - {library: kite, function: kiteGetShape, releases: 2.0, gives: {shape: {span: 2, tail: 5}}}
  - {library: kite, function: kiteLand, status: KITE_NO_WIND}
  - {library: nvrtc, function: nvrtcGetNumSupportedArchs, gives: {numArchs: 3}}
