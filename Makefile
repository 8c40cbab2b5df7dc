PYTHON ?= python3
BIN := .venv/bin

.PHONY: run compile test test-slow benchmark

run: .venv/app
	$(BIN)/clusterlib $(ARGS)

# Ahead of a class, so that nothing stalls in it.
compile: .venv/app
	$(BIN)/clusterlib compile

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

# Installs from a wheel and from git, and runs every method on every data set in the browser.
test-slow: .venv/dev
	$(BIN)/pytest -m slow

# All sections, or those named, as in: make benchmark ARGS="library page"
benchmark: .venv/peers
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "clusterlib needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable '.[dev]'
	@touch $@ .venv/app

.venv/peers: .venv/dev
	$(BIN)/python -m pip install --editable '.[peers]'
	@touch $@
