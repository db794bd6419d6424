PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/ready-to-run
	$(BIN)/cautious $(ARGS)

# Three workers, since a browser test spends much of its time waiting.
test: .venv/ready-to-test
	$(BIN)/python -m pytest -q -n 3 --dist worksteal $(ARGS)

lint: .venv/ready-to-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Cautious needs Python 3.11 or newer. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/ready-to-run: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/ready-to-test: pyproject.toml requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/ready-to-run
