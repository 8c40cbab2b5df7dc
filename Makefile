PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow benchmark

run: .venv/app
	$(BIN)/clusterlib $(ARGS)

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

# Installs from a wheel and from git, and runs every method on every data set in the browser.
test-slow: .venv/dev
	$(BIN)/pytest -m slow

benchmark: .venv/dev .venv/hypernetx
	$(BIN)/python -m pip install --quiet --editable '.[peers]'
	$(BIN)/python -m benchmarks.page
	$(BIN)/python -m benchmarks.inspecting
	$(BIN)/python -m benchmarks.library
	$(BIN)/python -m benchmarks.files
	$(BIN)/python -m benchmarks.pics
	$(BIN)/python -m benchmarks.layout
	$(BIN)/python -m benchmarks.mixing docs/mixing.png
	$(BIN)/python -m benchmarks.profile
	$(BIN)/python -m benchmarks.hmll .venv/hypernetx/bin/python
	$(BIN)/python -m benchmarks.blockmodels $(GRAPH_TOOL_PYTHON)

# HyperNetX needs an older pandas than clusterlib does.
.venv/hypernetx: | $(BIN)/python
	$(PYTHON) -m venv $@
	$@/bin/python -m pip install --quiet hypernetx

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "clusterlib needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable '.[dev]'
	@touch $@ .venv/app
