schema: 2
title: Kite
conventions: cuda
named_from: 1.1
headers:
  include: [kite.h]
status: {type: kiteStatus}
loader:
  linux: [libkite.so]
  probe: {symbol: kiteVersion, style: pair}  # exported, and in no header
fake:
  not_supported: KITE_UNSUPPORTED
