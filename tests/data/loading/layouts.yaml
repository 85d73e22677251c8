# Libraries that change their structs freely, the version's among them. cases.yaml explains the keys, but for:
#
#   project      of a library: the folder here with its bindgen.yaml, spec and headers

libraries:  # besides those of cases.yaml
  meter: {project: meter, versions: 1.0-2.0, functions: &meter [meterPing, meterRead, meterGetLimits, meterReset]}

cases:
  a version struct is read by its old layout:
    library: meter
    files: {lib.so: {VERSION: "2024,1,0,3", exports: *meter}}
    release: "1.0"
    reported: 1.0.3
    serves: [meterPing, meterRead]
    adapts: [meterReset]
  and by its new one:
    {library: meter, files: {lib.so: {VERSION: "2,0,7", exports: *meter}}, release: "2.0", reported: 2.0.7, serves: *meter}
  a version beyond every layout is read by the newest:
    {library: meter, files: {lib.so: {VERSION: "3,4,0"}}, error: [$/lib.so is version 3.4, these bindings are for]}
  a struct that fits two layouts tells no version:  # as 2.1.5 or as 1.5.0
    library: meter
    files: {lib.so: {VERSION: "2,1,5,0", exports: *meter}}
    refuses: {meterReset: [does not tell its version]}
  nor does one that is not written:
    library: meter
    files: {lib.so: {source: "int meterGetVersion(void) { return 1; }", exports: *meter}}
    refuses: {meterReset: [does not tell its version]}
  nor one that fits none:
    library: meter
    files: {lib.so: {VERSION: "0,0,9,1", exports: *meter}}
    refuses: {meterReset: [does not tell its version]}

  an unknown version of an unstable library is passed no struct:
    library: meter
    files: {lib.so: {VERSION: "2,3,0", exports: *meter}}
    serves: [meterPing]
    refuses:
      meterRead: [is newer than every release that these bindings know, --include]
      meterReset: [is newer than every release]
  nor is one between two releases:
    library: meter
    files: {lib.so: {VERSION: "2024,1,1,0", exports: *meter}}
    serves: [meterPing]
    refuses: {meterRead: [is between Meter 1.0 and 2.0]}
  a version with no headers is refused the calls that reach a type that differs:
    library: meter
    files: {lib.so: {VERSION: "2024,1,2,9", exports: *meter}}
    serves: [meterPing, meterRead]
    refuses: {meterGetLimits: [is a build of Meter 1.2 whose headers these bindings have not read]}
  it may have a major version that no release has:
    library: meter
    files: {lib.so: {VERSION: "7,3,8", exports: *meter}}
    serves: [meterPing, meterGetLimits, meterReset]
    refuses: {meterRead: [(version 7.3.8), is a build of Meter 1.8 to 1.9]}
  the version before those is still refused, though the old layout would read it as 1.3:
    {library: meter, files: {lib.so: {VERSION: "7,1,3"}}, error: [$/lib.so is version 7.1]}
