import gc
import json
import os
import subprocess
from dataclasses import dataclass
from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings

from prover import checker
from prover.cli.main import run
from prover.lean.verified import compiled_checker
from prover.run.registration.loading import FILES
from prover.run.registration.table import PLUGINS

IMPORTED_IN_A_CHILD = (
    "solve.backends.arguments.plan",
    "solve.backends.arguments.branching",
    "solve.backends.arguments.floor",
    "solve.backends.cdcl.probing",
    "solve.backends.cubes",
    "solve.backends.sweep",
    "solve.backends.search.sweep",
    "draw.figures",
)
MANY_QUESTIONS = (
    "test_arithmetic",
    "test_chosen",
    "test_clues",
    "test_counting",
    "test_cores",
    "test_cpmpy",
    "test_formula_files",
    "test_graphs",
    "test_integers",
    "test_objects",
    "test_the_question_asked",
    "test_vocabulary",
)
NO_PROOF = "the proof ends before the empty clause"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=25, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_plugin_outlasts_its_test():
    yield
    PLUGINS.clear()
    FILES.clear()


def pytest_collection_finish():
    """Each question is answered in a fork. It would import these again, and copy every page that its collector read."""
    for name in IMPORTED_IN_A_CHILD:
        import_module(f"prover.{name}")
    import_module("encodings.utf_8_sig")
    gc.freeze()


@pytest.fixture(autouse=True)
def start_method(request, monkeypatch):
    """Tests fork, as a user's program does on Linux, even if an earlier test's threads are still about.

    Those of threads leave it to prover, and `make test-spawn` takes the path of the other systems. So do files that
    ask thousands of questions, because a fork of so large a process costs three times what a kept interpreter does.
    """
    if "PROVER_START_METHOD" not in os.environ and request.path.stem != "test_threads":
        is_kept = request.path.stem in MANY_QUESTIONS and "solver_alone" not in request.fixturenames
        monkeypatch.setenv("PROVER_START_METHOD", "spawn" if is_kept else "fork")


@pytest.fixture(autouse=True)
def both_checkers(monkeypatch):
    """With PROVER_BOTH_CHECKERS, what the Python checker is given goes to the verified one too, and they must agree.

    Many forgeries have no proof, so it also counts whether they get as far as missing it.
    """
    if "PROVER_BOTH_CHECKERS" not in os.environ:
        return
    program, in_python = compiled_checker(), checker.check

    def check(folder, *arguments, **keywords):
        report = in_python(folder, *arguments, **keywords)  # first, as only it has a memory limit
        theirs = subprocess.run([program, folder], capture_output=True, encoding="utf-8").stdout.strip()
        ours = in_python(folder).reason or "verified"
        assert theirs and (ours == "verified") == (theirs == "verified"), f"Python: {ours}; Lean: {theirs}"
        assert ours.endswith(NO_PROOF) == theirs.endswith(NO_PROOF), f"Python: {ours}; Lean: {theirs}"
        return report

    monkeypatch.setattr(checker, "check", check)


@pytest.fixture
def forked(monkeypatch):
    """For a test that patches what the child process runs. A fresh interpreter would not see the patch."""
    monkeypatch.setenv("PROVER_START_METHOD", "fork")


@pytest.fixture
def solver_alone(monkeypatch):
    """For a test of the solver's own methods, which the sweep might otherwise overtake."""
    monkeypatch.setattr("prover.solve.context.may_race", lambda options: False)


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (only,) = self.objects
        return only


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def invoke(*arguments):
        capsys.readouterr()
        return Result(run(list(map(str, arguments))), *capsys.readouterr())

    return invoke
