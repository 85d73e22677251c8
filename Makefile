# Each target makes its own virtual environment. docs/ci.md describes them.
PYTHON ?= python3
VENV ?= .venv
export PATH := $(abspath $(VENV))/bin:$(PATH)

.PHONY: generate regenerate check test test-large platforms tools lint bench update verify weekly
.NOTPARALLEL:

generate: $(VENV)/.runtime
	$(VENV)/bin/bindgen generate --lib cublas --versions 11.0-13.2

regenerate: $(VENV)/.runtime
	$(VENV)/bin/bindgen generate

check: $(VENV)/.runtime
	$(VENV)/bin/python tests/helpers/freshness.py

test: tools lint check
	$(VENV)/bin/pytest -n 2 -m "not large"

test-large: tools
	$(VENV)/bin/pytest -n 2 -m large

platforms: $(VENV)/.dev $(VENV)/.micromamba
	@.ci/tools check-platforms
	$(VENV)/bin/python -m platforms $(FLAGS)

tools: $(VENV)/.dev $(VENV)/.actionlint $(VENV)/.free-threaded
	@.ci/tools check

lint: $(VENV)/.dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports --no-logo pyproject.toml .importlinter-runtime

bench: $(VENV)/.bench
	$(VENV)/bin/python benchmarks/run.py

update: $(VENV)/.runtime
	$(VENV)/bin/bindgen update --report build/api-diff.md

# generated/ stays at the ranges in bindgen.yaml, so a newly pinned release is tried in build/.
verify: $(VENV)/.dev
	$(VENV)/bin/bindgen generate --versions all --out build/all-releases
	$(VENV)/bin/bindgen verify --out build/all-releases --target all

# GitHub refuses a pull request's body of over 65,536 characters.
weekly: update regenerate verify
	awk '(n += length + 1) > 60000 {print "\nCut short: api-diff.md in the artifact of the run has it all."; exit} 1' \
		build/api-diff.md > build/pull-request.md

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: pyproject.toml | $(VENV)/pyvenv.cfg
	$(VENV)/bin/python -m pip install -q --disable-pip-version-check -e .
	@touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(VENV)/bin/python -m pip install -q --disable-pip-version-check -e ".[$*]"
	@touch $@ $(VENV)/.runtime

$(VENV)/.actionlint $(VENV)/.free-threaded $(VENV)/.micromamba: $(VENV)/.%: | $(VENV)/pyvenv.cfg
	@if .ci/tools $* "$(abspath $(VENV))"; then touch $@; fi
