# An invented library with no call that tells its version.
schema: 3
title: Dial
headers: {include: [dial.h], owns: [dial.h]}
status: {type: dialStatus}
loader:
  linux: ["libdial.so.{major}"]
