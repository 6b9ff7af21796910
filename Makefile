PYTHON ?= python3
EXTRAS ?= dev
FIREFOX ?= firefox-esr
BIN := .venv/bin

.PHONY: run test test-firefox lint constraints

run: .venv/installed-lab
	$(BIN)/streamlit run app.py

# In path order, the slow browser and page files start early and quick ones even out the end.
test: .venv/installed-$(EXTRAS)
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-firefox: .venv/installed-$(EXTRAS) .venv/playwright-1.63.0
	TEST_FIREFOX=$(FIREFOX) PYTHONPATH=.venv/playwright-1.63.0 $(BIN)/pytest tests/browser

# Newer releases send a command, emulation.setMediaFeaturesOverride, that Firefox 157 still lacks.
.venv/playwright-%: | $(BIN)/pip
	$(BIN)/pip install --quiet --target $@ playwright==$*

lint: .venv/installed-$(EXTRAS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins whatever is installed now. The local part of a version (+cpu) differs between machines.
constraints:
	echo "# The versions that the tests pass with. Written by make constraints." > constraints.txt
	$(BIN)/pip freeze --exclude-editable | sed 's/+.*//' >> constraints.txt

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --constraint constraints.txt --editable ".$(if $(filter lab,$*),,[$*])"
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
