"""Outside checkers and solvers. Small programs stand in for them, and print what the real ones do."""

import json
import shutil
import sys
from pathlib import Path

import pytest

import prover
from prover.run.commands import words_of

REPEATED_STATEMENTS = {
    "format": 1,
    "vertices": 5,
    "colours": 2,
    "edges": [[0, 1], [1, 2]],
    "constraints": [
        {"kind": "count", "is": [[2, 0], [1, 1], [0, 0]], "is_not": [], "max": 2},
        {"kind": "count", "is": [[3, 0], [0, 1]], "is_not": [[3, 0], [2, 0]], "max": 2},
        {"kind": "count", "is": [[1, 1], [1, 0], [2, 0], [2, 0]], "is_not": [[0, 1]], "min": 3},
        {"kind": "connected", "colour": 0},
    ],
}


def program(body, name="outside"):
    Path(f"{name}.py").write_text(f"import sys\n{body}")
    return f"{sys.executable} -S {Path(f'{name}.py').absolute()}"


def printing(out, status=0, err="", name="outside"):
    return program(f"sys.stdout.write({out!r}); sys.stderr.write({err!r}); sys.exit({status})", name)


@pytest.fixture(scope="module")
def four(tmp_path_factory):
    return prover.prove(prover.balanced_grid(4, 2), out=tmp_path_factory.mktemp("outside") / "four").certificate


@pytest.mark.parametrize(
    ("name", "out", "err", "status"),
    [
        ("drat-trim", "\rc parsing input formula\n\rs VERIFIED\n\rc verification time: 0.1 seconds\n", "", 0),
        ("drat-trim", "\rc trivial UNSAT\ns VERIFIED\n", "", 1),
        ("lrat-trim", "c reading 'invalid-grids/NOT VERIFIED/proof.lrat'\ns VERIFIED\n", "", 20),
        ("lrat-check", "c parsed a formula\nc VERIFIED\n", "", 0),
        ("cake_lpr", "s VERIFIED UNSAT\r\n", "", 0),
        ("gratgen", "", "c Done\ns VERIFIED\n", 0),
        ("grat-script", "s VERIFIED UNSAT\n", "s VERIFIED\n", 0),
        ("drup", "CheckerResult(Outcome.VALID)\n", "", 0),
    ],
)
def test_a_checker_accepts_by_its_status_line(name, out, err, status, four):
    assert prover.check(four, outside=printing(out, status, err, name)).verified


@pytest.mark.parametrize(
    ("out", "err", "status"),
    [
        ("c conflict claimed, but not detected\n\ns NOT VERIFIED\n", "", 1),
        ("\rc VERIFIED derivation: all lemmas preserve satisfiability\n\rs DERIVATION\n", "", 1),
        ("s TIMEOUT\n", "", 0),
        ("", "c empty clause not derived at end of proof\n", 0),
        ("c NOT VERIFIED\n", "", 0),
        ("s VERIFIED SAT\n", "", 0),
        ("s VERIFIED TRANSFORMATION\n", "", 0),
        ("CheckerResult(Outcome.INVALID, [], None, None)\n", "", 0),
        ("verified/a/proof.drat\n", "", 0),
        ("c the proof is VERIFIED and VALID\n", "", 0),
        ("s VERIFIED\n", "", 1),
        ("s VERIFIED UNSAT\n", "", 20),
        ("s VERIFIED\ns NOT VERIFIED\n", "", 0),
        ("s VERIFIED\n", "s ERROR\n", 0),
        ("", "s VERIFIED\n", 0),
    ],
)
def test_anything_else_is_a_rejection_in_the_checkers_own_words(out, err, status, four):
    result = prover.check(four, outside=printing(out, status, err))
    assert (result.verdict, "\n" in result.reason) == ("rejected", False)
    assert f"exit status {status}" in result.reason
    assert (out + err).splitlines()[-1] in result.reason


@pytest.mark.parametrize("body", ["print(*sys.argv)", "print(open(sys.argv[1]).read())"])
def test_a_certificate_cannot_put_words_in_the_checkers_mouth(body, four):
    forged = shutil.copytree(four, "a\ns VERIFIED\nb")
    with Path(forged, "formula.cnf").open("a") as formula:
        formula.write("c VERIFIED\n")
    assert prover.check(forged).verified
    assert not prover.check(forged, outside=program(body)).verified


@pytest.mark.parametrize(
    ("name", "options", "arguments"),
    [
        ("drat-trim", "-U", "formula.cnf proof.drat -U"),
        ("drat-trim", "-t 5 {formula} {drat}", "formula.cnf proof.drat -t 5"),
        ("rate", "-d", "-d formula.cnf proof.drat"),
        ("cake_lpr", "", "formula.cnf proof.lrat"),
        ("mine", "--proof={lrat} --cnf={formula}", "--proof=proof.lrat --cnf=formula.cnf"),
    ],
)
def test_files_go_where_the_checker_wants_them(name, options, arguments, four):
    command = program("import re; print(re.sub(r'/\\S*/', '', ' '.join(sys.argv[1:])))", name)
    assert prover.check(four, outside=f"{command} {options}").reason.endswith(f"it said: {arguments}")


def test_a_checker_cannot_change_the_certificate(four):
    assert prover.check(four, outside=program("import os; os.remove(sys.argv[2]); print('s VERIFIED')")).verified
    assert prover.check(four).verified


@pytest.mark.parametrize("backend", ["cadical", "glucose"])
def test_no_clause_repeats_a_literal(backend):
    Path("problem.json").write_text(json.dumps(REPEATED_STATEMENTS))
    problem = prover.load("problem.json")
    assert prover.count(problem, backend=backend, out="c").certified
    prover.export(problem, "exported.cnf")
    for name in ("exported.cnf", "c/formula.cnf", "c/proof.drat"):
        clauses = [line.split() for line in Path(name).read_text().splitlines() if line[0] not in "cp"]
        assert all(len(set(clause)) == len(clause) for clause in clauses)


@pytest.mark.parametrize(
    ("out", "status", "verdict", "our_status"),
    [
        ("s UNSATISFIABLE\n", 20, "impossible", 0),
        ("c s SATISFIABLE\ns UNSATISFIABLE\r\n", 0, "impossible", 0),
        ("s UNKNOWN\n", 0, "unknown", 3),
        ("c UNKNOWN\n", 0, "unknown", 3),
        ("s INDETERMINATE\n", 15, "unknown", 3),
    ],
)
def test_a_solver_answers_by_its_status_line(out, status, verdict, our_status, cli):
    result = cli("prove", "grid:4,2", "--solver", printing(out, status), "--json")
    assert (result.json["verdict"], result.json["certified"], result.status) == (verdict, False, our_status)


@pytest.mark.parametrize(
    ("out", "status"),
    [
        ("s UNSATISFIABLE\n", 10),
        ("s UNSATISFIABLE\n", 1),
        ("s SATISFIABLE\nv 1 0\n", 20),
        ("s UNKNOWN\n", 20),
        ("s SATISFIABLE\nv 1 0\ns UNSATISFIABLE\n", 0),
        ("s UNKNOWN\ns UNSATISFIABLE\n", 20),
        ("s UNSATISFIABLE\nv 1 0\n", 20),
        ("s SATISFIABLE\n", 10),
        ("s SATISFIABLE\nv 1 -1 0\n", 10),
        ("s SATISFIABLE\nv one 0\n", 10),
        ("s PERHAPS\n", 0),
        ("out of memory\n", 20),
    ],
)
def test_a_solver_that_contradicts_itself_is_an_error(out, status, cli):
    result = cli("prove", "grid:4,2", "--solver", printing(out, status))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert out.splitlines()[-1] in result.err


def test_a_placeholder_works_inside_a_word(cli):
    command = program("(word,) = sys.argv[1:]; open(word.removeprefix('--in=')); print('s UNSATISFIABLE')")
    result = cli("prove", "grid:4,2", "--solver", command + " --in={formula}")
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize(
    "command",
    [
        "check {four} --with",
        "compare grid:2,1 --backend brute --solver",
        "prove grid:4,2 --solver",
    ],
)
def test_an_unknown_placeholder_gets_a_warning(command, four, cli):
    outside = printing("s VERIFIED\n" if "check" in command else "s UNSATISFIABLE\n")
    result = cli(*command.format(four=four).split(), outside + " {cnf} {cnf}")
    assert (result.status, result.err.count("\n"), result.err.startswith("warning: {cnf} in ")) == (0, 1, True)


@pytest.mark.parametrize(
    ("name", "warns"), [("six.mzn", True), ("six.cnf.gz", True), ("six.CNF", False), ("six", False), ("v1.2", False)]
)
def test_export_warns_of_a_name_that_suggests_another_format(name, warns, cli):
    result = cli("export", "grid:4,2", "--out", name)
    assert (result.status, result.err.count("\n"), "DIMACS" in result.err) == (0, warns, warns)
    assert "p cnf" in Path(name).read_text()


@pytest.mark.parametrize("windows", [False, True])
def test_backslashes_in_a_path_stay(windows):
    command = r'C:\tools\drat-trim.exe "C:\Program Files\a.cnf" -t #5'
    assert words_of(command, windows=windows) == [r"C:\tools\drat-trim.exe", r"C:\Program Files\a.cnf", "-t", "#5"]


def test_a_backslash_escapes_except_on_windows():
    assert words_of(r"my\ solver 'a\b' \\n", windows=False) == ["my solver", r"a\b", r"\n"]
    assert words_of(r'\\server\solver "C:\my files\" .\_a', windows=True) == [
        r"\\server\solver",
        "C:\\my files\\",
        r".\_a",
    ]
