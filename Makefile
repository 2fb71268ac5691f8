PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check bench

run: .venv/ready
	$(BIN)/effortless $(ARGS)

test: .venv/ready
	$(BIN)/pytest -n 2 $(ARGS)

check: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/ready
	$(BIN)/python -m benchmarks $(ARGS)

.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
