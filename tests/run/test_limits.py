"""The limits on time and memory hold in every phase, and reaching one is never taken for a verdict."""

import resource
import runpy
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

import prover
from paths import ROOT
from processes import start, until
from prover.compare import study
from prover.solve.answer import Answer
from prover.solve.events import Bounds, Result
from prover.solve.options import Options
from prover.solve.questions.optimise import optimise
from prover.solve.supervisor import ask

# Python may not act on a signal that comes as a file is finalised, or just before a long sleep.
ENDLESS = """import pathlib, time, prover
def problem(n=0):
    pathlib.Path("ready").touch()
    for _ in range(6000):
        time.sleep(0.1)
"""


def never_ends(*_):
    time.sleep(600)


def runs_out_of_memory(*_):
    raise MemoryError


def test_compare_gives_up_on_a_script_that_never_returns(cli, monkeypatch):
    monkeypatch.setattr(study, "START_UP", 0)
    Path("endless.py").write_text(ENDLESS)
    command = ("compare", "endless.py", "--time-limit", 0.2, "--backend", "cadical", "--out", "runs.csv", "--resume")
    assert cli(*command, "--picture", "runs.svg", "--latex", "runs.tex", "--by-problem").status == 0
    assert cli(*command).status == 0
    rows = [*prover.load_runs("runs.csv"), *prover.compare("endless.py", backend="search", time_limit=0.2)]
    assert [(row["verdict"], row["limit_reached"], row["vertices"]) for row in rows] == [("unknown", "time", None)] * 3


def test_the_limits_of_compare_need_no_extra():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert any(each.startswith("psutil") for each in dependencies)


@pytest.mark.parametrize("problem", ["grid:2,2", "two.sdm"])
def test_the_time_limit_covers_drawing(problem, cli, forked, monkeypatch):
    monkeypatch.setattr(Answer, "picture", never_ends)
    Path("two.sdm").write_text("1234341221434321\n" * 2)
    Path("p.svg").write_text("earlier")
    result = cli("prove", problem, "--picture", "p.svg", "--time-limit", 0.5)
    assert (result.status, [path.read_text() for path in Path().glob("*.svg")]) == (3, ["earlier"])


def test_a_run_with_no_answer_leaves_the_earlier_picture(cli):
    Path("p.svg").write_text("earlier")
    result = cli("prove", "grid:60,3", "--picture", "p.svg", "--time-limit", 0.2)
    assert (result.status, Path("p.svg").read_text(), "p.svg is not written" in result.err) == (3, "earlier", True)


def test_the_time_limit_covers_the_check_from_which_a_table_resumes(cli, forked, monkeypatch):
    cli("table", "--max-n", 1)
    monkeypatch.setattr("prover.solve.balanced.table.check", never_ends)
    assert cli("table", "--max-n", 1, "--time-limit", 0.1).status == 3


def test_an_optimum_with_no_bound_speaks_of_no_proof(forked):
    def until_the_first_solution(problem, context):
        events = optimise(problem, context, sense="minimum", colour="queen")
        yield Result(next(each.answer for each in events if isinstance(each, Bounds) and each.answer.certified))

    queens = prover.load(ROOT / "examples" / "queens.py", set={"n": 6})
    answer = ask(until_the_first_solution, queens, Options(time_limit=600))
    assert (answer.lower, answer.certified, "proof is" in str(answer), answer.extra) == (0, True, False, {})


@pytest.mark.parametrize(
    "command", ["prove big.py", "prove big.py --time-limit 60", "count big.py --set n=1..2", "export big.py"]
)
def test_a_script_is_not_blamed_for_a_lack_of_memory(command, cli):
    Path("big.py").write_text("def problem(n=0):\n    bytearray(2**60)")
    result = cli(*command.split())
    assert (result.status, "memory ran out" in result.out + result.err) == (3, True)


def test_a_library_that_finds_no_room_is_a_lack_of_memory(cli, forked, monkeypatch):
    def import_module(name):
        raise ImportError("libortools.so: failed to map segment from shared object")

    monkeypatch.setattr("prover.solve.backends.registry.import_module", import_module)
    result = cli("prove", "grid:4,2", "--backend", "cpsat")
    assert (result.status, "memory ran out" in result.out + result.err) == (3, True)


def test_a_check_without_memory_rejects_nothing(cli, monkeypatch, capsys):
    prover.prove("grid:4,2", out="c")
    monkeypatch.setattr("prover.checker.certificate.check_reasons", runs_out_of_memory)
    result = cli("check", "c")
    assert (result.status, result.out, result.err) == (3, "", "error: memory ran out\n")
    with pytest.raises(prover.Stopped, match="memory ran out"):
        prover.check("c")
    monkeypatch.setattr(sys, "argv", ["checker", "c"])
    with pytest.raises(SystemExit, match="3"):
        runpy.run_module("prover.checker")
    assert "memory ran out" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to a limit on the address space")
@pytest.mark.parametrize("command", [["prover", "check"], ["prover.checker"]])
def test_a_check_under_a_real_limit_on_memory(command):
    prover.prove("grid:2,2", out="c")
    Path("c/problem.json").write_text("[" + "[1,2]," * 5_000_000 + "0]")
    run = subprocess.run(
        [sys.executable, "-m", *command, "c"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (200 * 2**20,) * 2),
    )
    assert (run.returncode, run.stderr.startswith("error: memory ran out"), run.stderr.count("\n")) == (3, True, 1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to a limit on the address space")
@pytest.mark.parametrize("megabytes", [80, 100, 120, 160])
def test_a_library_without_room_does_not_end_the_command_with_its_own_status(megabytes, forked):
    limit = (megabytes * 2**20,) * 2
    run = start(
        "prove", "grid:4,2", "--backend=cpsat", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit)
    )
    assert (run.communicate()[1].endswith("error: memory ran out\n"), run.returncode) == (True, 3)


@pytest.mark.parametrize("arguments", [["endless.py"], ["grid:2,2", "--plugin", "plugin.py"]])
def test_sigterm_is_not_blamed_on_the_users_code(arguments):
    Path("endless.py").write_text(ENDLESS)
    Path("plugin.py").write_text(ENDLESS + "problem()")
    run = start("prove", *arguments)
    until(Path("ready").exists)
    run.terminate()
    assert (run.communicate(), run.returncode) == (("", ""), 143)
