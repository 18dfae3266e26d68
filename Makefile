# The first of these that is Python 3.11 or later. Override it with `make PYTHON=...`.
PYTHON ?= $(shell for p in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin

.PHONY: serve lint check test browser benchmark

serve: .venv/app
	$(BIN)/hanbun serve $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

check: lint
	$(BIN)/pytest -q -n 2 -m 'not slow' --ignore tests/browser $(ARGS)

test: lint browser
	$(BIN)/pytest -q -n 2 --dist loadscope $(ARGS)

benchmark: browser
	$(BIN)/python -m benchmarks $(ARGS)

browser: .venv/dev
	$(BIN)/python -m tests.browser.install

$(BIN)/python:
	@test -n "$(PYTHON)" || { echo "hanbun needs Python 3.11 or later." >&2; exit 1; }
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[dev]'
	touch $@ .venv/app
