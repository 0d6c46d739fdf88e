VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := $(VENV)/Scripts
else
PYTHON ?= python3
BIN := $(VENV)/bin
endif
READY := $(VENV)/.ready
INSTALL := $(BIN)/python -m pip install --quiet

.PHONY: rules check test lint docs

rules: $(READY)
	$(BIN)/scarlog render
	$(BIN)/scarlog check

check: $(READY)
	$(BIN)/scarlog check --strict

test: $(READY)
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(READY)
	$(BIN)/python tools/check_reference.py > docs/checks.md
	$(BIN)/python tools/command_reference.py > docs/commands.md

# The newest Python may have no wheels of ast-grep and onnxruntime.
$(READY): pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "scarlog needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --only-binary ast-grep-py,onnxruntime '--editable=.[ast,dev,semantic]' || { \
	  echo "NOT RUN: the tests of the extras ast and semantic, which could not be installed." >&2; \
	  $(INSTALL) '--editable=.[dev]'; }
	touch $@

-include make/*.mk
