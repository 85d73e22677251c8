name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"  # .ci/run installs the oldest and the newest Python too
      - run: PYTHON=python3 .ci/run

  # The programs are cross-compiled, as for `make platforms`, so a native job needs no compiler.
  cross-compile:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: make platforms FLAGS=--build-only
      - name: Pack them, since an artifact loses file modes
        run: tar -czf probes.tar.gz build/platforms/windows-x86_64 build/platforms/linux-aarch64
      - uses: actions/upload-artifact@v7
        with:
          name: probes
          path: probes.tar.gz
          retention-days: 1

  native:
    needs: cross-compile
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - {target: windows-x86_64, runner: windows-2025}
          - {target: linux-aarch64, runner: ubuntu-24.04-arm}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"  # the Cython modules were compiled for it
      - uses: actions/download-artifact@v8
        with:
          name: probes
      - run: tar -xzf probes.tar.gz
      - run: python -m pip install . filelock
      - run: python -m platforms --native --target ${{ matrix.target }}
