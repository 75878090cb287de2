PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-oldest lint bench screenshots compiled

run: .venv/installed compiled
	@$(BIN)/probtui $(ARGS)

test: .venv/installed-test compiled
	$(BIN)/pytest -q -n auto $(ARGS)

# The same tests on the lower bound of each dependency.
test-oldest:
	$(PYTHON) -m venv .venv-oldest
	$(PYTHON) scripts/lower_bounds.py > .venv-oldest/constraints.txt
	.venv-oldest/bin/pip install -q -c .venv-oldest/constraints.txt -e '.[test]'
	.venv-oldest/bin/pytest -q -n auto $(ARGS)

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-bench compiled
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: .venv/installed-bench
	$(BIN)/python -m scripts.screenshots

# An editable install has no bytecode, which slows every start where Python may not write its own.
compiled: .venv/installed
	@$(BIN)/python -m compileall -q probtui

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "probtui needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -e .
	@touch $@

.venv/installed-test .venv/installed-bench: .venv/installed-%: .venv/installed
	$(BIN)/pip install -q -e '.[$*]'
	@touch $@
