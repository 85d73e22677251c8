# Libraries that never tell their release. cases.yaml and layouts.yaml explain the keys.

libraries:  # besides those of cases.yaml
  dial: {project: dial, versions: 1.0-2.0, functions: &dial [dialPing, dialTune, dialTurn, dialSet, dialSpin, dialLock]}

cases:
  the exports tell the release:
    library: dial
    files: {libdial.so.1: {exports: [dialPing, dialTune, dialTurn, dialSet]}}
    release: "1.0"
    serves: [dialPing]
    adapts: [dialTune]
    refuses: {dialLock: [needs Dial 2.0 or later; loaded $/libdial.so.1 as 1.0]}
  also of a file with no version in its name:
    {library: dial, files: {libdial.so: {exports: *dial}}, release: "2.0", serves: *dial}
  a parameter that became another enum differs, unless macros keep the members' names and values:
    library: dial
    files: {libdial.so.1: {exports: [dialPing, dialTune, dialTurn, dialSet, dialSpin]}}
    release: "1.1"
    serves: [dialSet, dialTune]
    adapts: [dialTurn]
  if they fit no release, the file's name tells the major version:
    library: dial
    files: {libdial.so.1: {exports: [dialPing, dialTune, dialTurn, dialSpin]}}
    serves: [dialPing, dialSpin]
    adapts: [dialTurn]
    refuses:
      dialTune: ["which does not tell its release, and may be of any Dial 1.x; if you know which release"]
      dialSet: [is not exported]
  what differs only between major versions is then served:
    {library: dial, files: {libdial.so.2: {exports: [dialPing, dialTurn]}}, serves: [dialPing, dialTurn]}
  without a major version, only what never changed is served:
    library: dial
    files: {libdial.so: {exports: [dialPing, dialTurn]}}
    serves: [dialPing]
    refuses: {dialTurn: [which does not tell its version; if you know which release]}
