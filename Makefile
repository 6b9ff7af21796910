PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin

.PHONY: run test lint constraints

run: .venv/installed-lab
	$(BIN)/streamlit run app.py

test: .venv/installed-$(EXTRAS)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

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
