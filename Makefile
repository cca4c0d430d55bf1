# Every target sets up .venv first if need be.
N ?= 6
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# Values reach the shell as variables, never as part of a command, so they stay text.
export N K BACKEND CONNECTIVITY MAX_N
GRID = "grid:$$N,$${K:-$$(case "$$N" in (''|*[!0-9]*) echo 0;; (*) expr "$$N" / 2;; esac)}"
SOLVING = $${BACKEND:+--backend "$$BACKEND"} $${CONNECTIVITY:+--connectivity "$$CONNECTIVITY"}
PROCESS_TESTS = tests/run tests/cli tests/checker/test_parts.py tests/proof/test_outside.py
CHECKER_TESTS = tests/checker tests/solve/test_arguments.py tests/solve/test_symmetry.py

.PHONY: prove compare table lean explain test test-slow test-spawn test-lean test-solvers test-sanitisers test-browser lint bench

prove: $(VENV)/.has-base
	@$(BIN)/prover prove $(GRID) $(SOLVING)

compare: $(VENV)/.has-base
	@$(BIN)/prover compare $(GRID) $(SOLVING)

table: $(VENV)/.has-base
	@$(BIN)/prover table --max-n "$${MAX_N:-16}" --picture results/table.svg $(SOLVING)

lean: $(VENV)/.has-base
	@$(BIN)/prover lean $(GRID) --out "results/Grid$$N.lean"

explain: $(VENV)/.has-base
	@$(BIN)/prover explain $(GRID) --out "results/grid-$$N.html"

# Many tests wait on other processes, so three at a time keep two cores busy.
test: $(VENV)/.has-test
	$(BIN)/pytest -q -n 3 --dist loadfile

# As on macOS and Windows, where each child is a fresh interpreter.
test-spawn: $(VENV)/.has-test
	PROVER_START_METHOD=spawn $(BIN)/pytest -q -n 2 --dist loadfile -m "not lean and not browser" $(PROCESS_TESTS)

test-slow: $(VENV)/.has-test
	$(BIN)/pytest -q -n 2 --dist loadfile -m slow

test-lean: $(VENV)/.has-test
	$(BIN)/pytest -q -n 2 -m lean
	PROVER_BOTH_CHECKERS=1 PROVER_START_METHOD=fork $(BIN)/pytest -q -n 2 --dist loadfile $(CHECKER_TESTS)

# Two modules at a time, however many cores there are, keeps the memory under 4 GB.
.PHONY: theorem
theorem:
	@command -v lake >/dev/null || { echo "This needs Lean 4: see docs/citing.md" >&2; exit 1; }
	cd prover/theorem && LEAN_NUM_THREADS=2 lake build

test-lean: theorem

test-solvers: $(VENV)/.has-test
	$(BIN)/pytest -q -n 2 -m solvers

test-sanitisers: $(VENV)/.has-test
	$(BIN)/pytest -q -m sanitisers

test-browser: $(VENV)/.has-test
	$(BIN)/pytest -q -m browser

lint: $(VENV)/.has-test $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks.grids

$(BIN)/python:
	@echo "Setting up $(VENV)" >&2
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: pyproject.toml $(wildcard prover/native/*pp) | $(BIN)/python
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".$(if $(filter base,$*),,[$*])" >&2
	@$(BIN)/python -m compileall -q prover encodings
	@touch $@
