schema: 1
out: generated
specs: specs
lock: releases.lock.yaml
backends: [ctypes, cython, rust, c, c-loader, fake, trace]
options: {fake.answers: answers.yaml, rust.version: 1.2.3}
libraries:
  nvrtc: {versions: 12.9-13.0}
  kite:
    include: {"1.0": include/1.0, "1.1": include/1.0, "2.0": include/2.0}
    overrides: mine.yaml
