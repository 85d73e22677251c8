# An invented library, whose version struct loses its first field in 2.0.
schema: 3
title: Meter
headers: {include: [meter.h], owns: [meter.h]}
status: {type: meterStatus}
loader:
  unstable_abi: true
  probe: {symbol: meterGetVersion, style: struct, fields: [major, minor, patch]}
  used_as:
    "1.2": {release: "1.0", without: ["meterLim*"]}
    7.1.4-7.3: {of: 1.8-1.9, release: "2.0", without: [meterRead]}
