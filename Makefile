PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
CORE := $(wildcard console/core/*.[ch] console/core/*/*.[ch] console/core/codegen/*.py cart/hardware/*.py) asm/z80/instructions.py

export KOMA_OBJECTS ?= $(CURDIR)/build/objects

.PHONY: play demo test check bench docs wheels clean

play: .venv/games
	$(BIN)/koma run

demo: .venv/games
	$(BIN)/koma run shooter --headless --input roms/shooter/replays/clear.replay --frames 900 --gif demo.gif
	@echo Wrote demo.gif

test: .venv/core .venv/extra-test
	PYTHONHASHSEED=0 $(BIN)/pytest -n auto --dist loadfile $(ARGS)

check: .venv/core .venv/extra-test node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

bench: .venv/core .venv/extra-test .venv/extra-bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

docs: .venv/core
	$(BIN)/python -m asm.z80.manual > docs/reference/instructions.md
	$(BIN)/python -m cart.hardware.diagrams docs/hardware/*.md
	$(BIN)/python -m cart.hardware.manual > docs/hardware/registers.md
	$(BIN)/python -m roms.lib.manual

wheels: .venv/core .venv/extra-test
	$(BIN)/python -m console.packaging.wheels $(ARGS)

clean:
	rm -rf .venv node_modules build dist *.egg-info console/core/built demo.gif

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Koma-80 needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml console/packaging/backend.py $(CORE) | $(BIN)/pip
	$(INSTALL) --editable . --config-settings editable_mode=compat
	@touch $@

# Into the cache, so that each opens at once.
.venv/games: .venv/core
	$(BIN)/python -c 'from cart import load; list(map(load.load_cart, load.bundled_carts()))'
	@touch $@

# An extra's packages are installed by name, so that the core is not compiled a second time.
.venv/extra-%: pyproject.toml | .venv/core
	$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["$*"], sep="\n")' > $@.txt
	$(INSTALL) --requirement $@.txt
	@touch $@
