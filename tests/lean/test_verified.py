"""The checker that is proved sound in Lean, and its agreement with the one in Python."""

import json
import os
import re
import shutil
import sys
from collections import Counter
from math import ceil
from pathlib import Path

import pytest

import prover
from mutants import compare_on_mutants
from paths import FROZEN
from prover.lean.project import THEOREM, read_project

SAMPLES = sorted(path for path in FROZEN.iterdir() if path.is_dir())
MUTANTS = int(os.environ.get("PROVER_MUTANTS", "8000"))
FAKE_LAKE = """\
import sys
from pathlib import Path
home, copy = Path(sys.argv[0]).parent, Path(sys.argv[2])
print("built", file=open(home / "log", "a"))
assert (copy / "Checker/Main.lean").exists() and (copy / "Plane.lean").exists()
if (home / "broken").exists():
    sys.exit("error: no compiler")
program = copy / ".lake/build/bin/checker"
program.parent.mkdir(parents=True)
program.write_text(f"#!{sys.executable} -S\\nexec(open({str(home / 'verdict')!r}).read())")
program.chmod(0o755)
"""


def test_the_checker_takes_no_shortcut():
    for module in read_project(THEOREM, "Checker").modules:
        shortcuts = r"sorry|native|^axiom|unsafe|implemented_by|extern|partial|opaque|debug\."
        assert not re.search(shortcuts, module.text, re.MULTILINE), module.name
    main = (THEOREM / "Checker" / "Main.lean").read_text("utf-8")
    assert "[propext, Classical.choice, Quot.sound] -/\n#guard_msgs in #print axioms check_sound\n" in main


@pytest.fixture
def fake_lake(tmp_path, monkeypatch):
    """The program that it builds runs the Python in bin/verdict."""
    Path("bin").mkdir()
    Path("bin/lake").write_text(f"#!{sys.executable} -S\n{FAKE_LAKE}")
    Path("bin/lake").chmod(0o755)
    Path("bin/verdict").write_text("print('verified')")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def test_without_lean_it_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = cli("check", FROZEN / "1-count", "--verified")
    assert (result.status, result.out) == (2, "") and "conda install" in result.err
    assert cli("check", FROZEN / "1-count", "--json").json["checker"] == "python"


def test_it_is_built_once_and_again_if_it_is_damaged(cli, fake_lake):
    for _ in range(2):
        assert prover.check(FROZEN / "1-count", verified=True).checker == "lean"
    (program,) = Path("cache").rglob("checker")
    assert Path("bin/log").read_text() == "built\n" and len(os.listdir(program.parent)) == 2
    program.write_text("#!/bin/sh\necho verified")
    assert prover.check(FROZEN / "1-count", verified=True) and Path("bin/log").read_text() == "built\nbuilt\n"


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("print('rejected: no'); exit(1)", 1),
        ("print('verified'); raise SystemExit(1)", 3),
        ("print('rejected: no')", 3),
        ("import os; os.abort()", 3),
        ("pass", 3),
    ],
)
def test_only_a_clean_run_verifies(cli, fake_lake, code, status):
    Path("bin/verdict").write_text(code.replace("exit(1)", "raise SystemExit(1)"))
    result = cli("check", FROZEN / "1-count", "--verified")
    assert (result.status, "verified:" in result.out) == (status, False)


def test_a_sweep_that_is_too_wide_does_not_reach_it(cli, fake_lake):
    result = cli("check", FROZEN / "3-count-by-a-sweep", "--verified", "--memory-limit", "0.001")
    assert result.status == 3 and not Path("bin/log").exists()


def test_a_failed_build_gives_no_verdict(cli, fake_lake):
    Path("bin/broken").touch()
    result = cli("check", FROZEN / "1-count", "--verified")
    assert (result.status, result.out) == (1, "") and "no compiler" in result.err


# With Lean


@pytest.mark.lean
def test_released_certificates_have_the_same_statements(cli):
    ours, theirs = (cli("check", FROZEN, "--json", *more).objects for more in ([], ["--verified"]))
    assert [each | {"checker": "lean"} for each in ours] == theirs
    assert Counter(each["verdict"] for each in theirs) == {"verified": len(SAMPLES)}


@pytest.mark.lean
def test_a_long_sweep_with_a_huge_count():
    path = prover.Model(range(20_000))
    for vertex in range(1, 20_000):
        path.at_most(1, [vertex - 1, vertex], "black")
    answer = prover.count(path, backend="sweep")
    assert answer.count.bit_length() > 13_000 and prover.check(answer.certificate, verified=True)


@pytest.mark.lean
def test_lean_decides_and_the_problem_is_still_compared():
    folder = prover.prove("grid:4,2", out="a folder").certificate
    assert prover.check(folder, "grid:4,2", verified=True)
    assert "another problem" in prover.check(folder, "grid:4,1", verified=True).reason
    (folder / "proof.lrat").write_text("")
    assert prover.check(folder, verified=True).reason.startswith("proof.lrat")


@pytest.mark.lean
def test_long_lists_do_not_overflow_the_stack():
    statements = [[v, 1] for v in range(300_000)]
    problem = {"format": 1, "vertices": 300_000, "colours": 2, "constraints": [{"kind": "count", "is": statements}]}
    Path("problem.json").write_text(json.dumps(problem))
    Path("claim.json").write_text(json.dumps({"format": 1, "claim": "possible", "solutions": [[1] * 300_000]}))
    assert prover.check(".", verified=True)


def size_of(sample):
    return sum(path.stat().st_size for path in sample.rglob("*.*"))


@pytest.mark.lean
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_the_checkers_agree_on_mutants(sample):
    """Each sample gets some, and the smaller ones share the rest, as they are checked sooner."""
    shares = {each: (size_of(each) + 500) ** -2 for each in SAMPLES}
    least = MUTANTS // 400
    number = least + ceil((MUTANTS - least * len(SAMPLES)) * shares[sample] / sum(shares.values()))
    verdicts = compare_on_mutants(sample, Path("mutant"), number, seed=sample.name)
    shutil.rmtree("mutant")
    assert verdicts[False] > 0
    print(f"{sample.name}: {verdicts[True]} verified, {verdicts[False]} rejected")
