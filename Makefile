ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
RUN := "$(BIN)/python" -m
STAMP := "$(BIN)/python" -c "import sys; open(sys.argv[1], 'w').close()"

.PHONY: demo ui test lint lint-page

demo: .venv/product
	"$(BIN)/tabletop" dragon solve examples/dragons.tiles --svg demo.svg

ui: .venv/web
	"$(BIN)/tabletop" ui

test: .venv/tools
	$(RUN) pytest -q -rfEs -n auto --maxprocesses 4

lint: .venv/tools
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	cd .typing && "../$(BIN)/lint-imports" ../.importlinter --no-cache

# The page's JavaScript and CSS. Only this target needs Node.
lint-page: node_modules/installed
	npm run --silent lint

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund --silent
	@$(PYTHON) -c "open('$@', 'w').close()"

.venv/product: pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(0 if sys.version_info >= (3, 11) else 'tabletop needs Python 3.11 or later, and this is %d.%d. Name another with PYTHON=python3.11' % sys.version_info[:2])"
	$(PYTHON) -m venv .venv
	$(RUN) pip install --quiet --editable .
	@$(STAMP) $@

.venv/web: .venv/product
	$(RUN) pip install --quiet --editable ".[web]"
	@$(STAMP) $@

.venv/tools: .venv/product
	$(RUN) pip install --quiet --editable ".[dev]"
	@$(STAMP) $@
