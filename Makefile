# Each target installs what it needs. CONTRIBUTING.md describes them.
PYTHON ?= python3
VENV ?= .venv
export PATH := $(abspath $(VENV))/bin:$(PATH)
# Without bytecode files, each test would compile the generator or the generated modules again.
unexport PYTHONDONTWRITEBYTECODE

PIP_INSTALL = $(VENV)/bin/python -m pip install -q --disable-pip-version-check $(INSTALL_FLAGS)
PYTEST = $(VENV)/bin/pytest -n 2 --dist worksteal
QUICK = quick

.PHONY: set-up generate regenerate check check-wheels quick test test-large test-pythons platforms ruff lint docs bench update verify weekly always
.NOTPARALLEL:

generate: $(VENV)/.runtime
	$(VENV)/bin/bindgen generate --lib cublas --versions 11.0-13.2

regenerate: $(VENV)/.runtime
	$(VENV)/bin/bindgen generate

check: $(VENV)/.runtime
	$(VENV)/bin/python tests/helpers/freshness.py all

# Debian withdraws packages, so `make test` needs none of them.
check-wheels: $(VENV)/.runtime
	$(VENV)/bin/python tests/helpers/freshness.py

quick: tools-for-test ruff
	$(PYTEST) -m "$(QUICK)"

test: tools-for-test conda-for-test conda-for-docs lint check-wheels
	$(PYTEST) -m "not large"

test-large: tools-for-test-large conda-for-test conda-for-micromamba $(VENV)/.dev check
	$(PYTEST) -m large

test-pythons: tools-for-test conda-for-micromamba
	.ci/other-python oldest
	.ci/other-python newest

platforms: tools-for-platforms conda-for-micromamba $(VENV)/.dev
	$(VENV)/bin/python -m platforms $(FLAGS)

ruff: $(VENV)/.dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .

lint: ruff
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports --no-logo
	$(VENV)/bin/lint-imports --no-logo --config .importlinter-runtime

docs: tools-for-make conda-for-docs $(VENV)/.dev
	$(VENV)/bin/python -m website $(FLAGS)

bench: $(VENV)/.bench
	$(VENV)/bin/python benchmarks/run.py

update: $(VENV)/.runtime
	$(VENV)/bin/bindgen update --report build/api-diff.md

# generated/ lacks cuBLAS's newest releases, so all are tried in build/.
verify: $(VENV)/.dev
	$(VENV)/bin/bindgen generate --versions all --out build/all-releases
	$(VENV)/bin/bindgen verify --out build/all-releases --target all

# GitHub refuses a pull request's body of over 65,536 characters.
weekly: update regenerate verify
	awk '(n += length + 1) > 60000 {print "\nCut short: api-diff.md in the artifact of the run has it all."; exit} 1' \
		build/api-diff.md > build/pull-request.md

# All that .ci/run needs, so that its targets can then run side by side.
set-up: tools-for-test-large tools-for-platforms conda-for-test conda-for-docs conda-for-micromamba $(VENV)/.dev

tools-for-%: always
	@PYTHON="$(PYTHON)" .ci/tools $*

conda-for-%: $(VENV)/pyvenv.cfg always
	@.ci/conda $(VENV) $*

$(VENV)/pyvenv.cfg: always
	@.ci/venv "$(PYTHON)" $(VENV)

$(VENV)/.runtime: pyproject.toml $(VENV)/pyvenv.cfg
	$(PIP_INSTALL) -e .
	@touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml $(VENV)/pyvenv.cfg
	$(PIP_INSTALL) -e ".[$*]"
	@touch $@ $(VENV)/.runtime
