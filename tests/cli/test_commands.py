"""The command line's contract: keys, statuses, folders and pictures."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import prover
from prover.cli.main import COMMANDS

FOUR_PIECES = "[[0,0,0,1,1,1],[0,0,0,1,1,1],[0,0,1,0,1,1],[1,1,0,1,0,0],[1,1,1,0,0,0],[1,1,1,0,0,0]]"


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("prove grid:6,3", {"verdict": "impossible", "certificate": "certificates/grid-6-3", "solutions": []}),
        ("prove grid:2,2", {"verdict": "possible", "solutions": [[[1, 1], [1, 1]]]}),
        ("solutions grid:4,2", {"verdict": "impossible", "solutions": []}),
        ("solutions grid:5,4 --limit 3", {"verdict": "possible", "listed": 3, "complete": False}),
        ("count grid:4,3", {"verdict": "counted", "count": 12}),
        ("count grid:4,2", {"verdict": "counted", "count": 0}),
        ("unique grid:2,1 --adjacency king --fix R1C1=black", {"verdict": "unique", "solutions": [[[1, 0], [0, 1]]]}),
        ("minimize grid:4,3 --color white", {"verdict": "optimal", "value": 4, "lower": 4, "upper": 4}),
        ("maximise grid:4,2 --colour 1", {"verdict": "impossible", "lower": None, "upper": None}),
    ],
)
def test_certified_answers(command, keys, cli):
    result = cli(*command.split(), "--json")
    assert (result.status, result.err, result.json["certified"], result.json["seconds"] > 0) == (0, "", True, True)
    assert {key: result.json[key] for key in keys} == keys
    checked = cli("check", result.json["certificate"], "--json").json
    assert (checked["statement"], checked["sha256"]) == (result.json["statement"], result.json["sha256"])


@pytest.mark.parametrize(
    "option", ["--backend=cpsat", "--backend=search", "--cardinality=pysat-totalizer", "--no-certificate"]
)
def test_what_is_not_certified_never_says_verified(option, cli):
    printed, answer = cli("prove", "grid:4,2", option).out, cli("prove", "grid:4,2", option, "--json").json
    assert ("not certified" in printed, "verified" in printed) == (True, False)
    assert (answer["verdict"], answer["certified"], answer["certificate"]) == ("impossible", False, None)


@pytest.mark.parametrize(
    "command",
    [
        "prove grid:0,0",
        "prove grid:abc,1",
        "prove grid:6",
        "prove grid:6,-1",
        "prove grid:100000,3",
        "prove missing.json",
        "prove nonsense",
        "prove grid:4,2 --backend guess",
        "prove grid:4,2 --time-limit 0",
        "prove grid:4,2 --time-limit nan",
        "prove grid:4,2 --fix r9c9=1",
        "prove grid:4,2 --fix r1c1=7",
        "prove grid:4,2 --colours 3",
        "prove grid:4,2 --picture grid.gif",
        "prove grid:4,2 --solver no-such-program",
        "prove sudoku:................ --connect both",
        "minimise grid:4,3 --colour green",
        "verify grid:4,3 [[1,1],[1,1]]",
        "check nowhere",
        "ponder grid:4,2",
    ],
)
def test_bad_usage_gets_one_line(command, cli):
    result = cli(*command.split())
    assert (result.status, result.out, result.err.count("\n"), result.err[:7]) == (2, "", 1, "error: ")


def test_expect(cli):
    assert [cli("prove", "grid:4,2", "--expect", verdict).status for verdict in ("impossible", "possible")] == [0, 1]


@pytest.mark.parametrize("name", [name for names in COMMANDS.values() for name in names])
def test_help(name, cli):
    text = cli(name, "--help").out
    assert f"Usage: prover {name}" in text and "\nOutput:\n" in text
    assert not re.search(r"^  \[?[A-Z]+\]?$", text, re.MULTILINE)  # an argument is no option
    assert f"\n  {name} " in cli("--help").out and "..." not in cli("--help").out.partition("\n")[2]


def test_verify_and_show(cli):
    assert cli("verify", "grid:6,3", "--connect", "none", FOUR_PIECES).status == 0
    result = cli("verify", "grid:6,3", FOUR_PIECES, "--json")
    assert (result.status, result.json["reason"]) == (1, "the black cells form 4 pieces, at r1c4, r3c3, r4c1, r4c4")
    assert prover.verify(prover.balanced_grid(2, 2), [[1, 1], [1, 0]]).reason == (
        "row 2 has 1 black, but needs 2; column 2 has 1 black, but needs 2"
    )
    assert cli("show", FOUR_PIECES).out.splitlines()[2:4] == ["  . . B . A A", "  C C . D . ."]
    assert cli("show", FOUR_PIECES, "--adjacency", "king", "--json").json["pieces"] == 1


def test_an_intended_solution_gets_its_rival(cli):
    answer = cli("unique", "sudoku:.2.4.4.221434321", "--intended", "1234/3412/2143/4321", "--json").json
    assert (answer["verdict"], answer["solutions"][0][0], answer["solutions"][1][0]) == (
        "multiple",
        [1, 2, 3, 4],
        [3, 2, 1, 4],
    )
    assert "r1c1=1" in answer["notes"][-1]
    mended = cli(
        "unique", "sudoku:.2.4.4.221434321", "--fix", "r1c1=1", "--intended", "1234341221434321", "--json"
    ).json
    assert (mended["verdict"], mended["certified"]) == ("unique", True)


def test_pictures_keep_users_text_as_text(cli):
    Path("odd.edges").write_text("<script>&,$\\frac$\n")
    assert cli("chromatic", "odd.edges", "--picture", "odd.svg").status == 0
    assert {"<script>&", "$\\frac$"} <= set(ElementTree.parse("odd.svg").getroot().itertext())
    for command in (["unique", "sudoku:.2.4.4.221434321"], ["show", FOUR_PIECES], ["prove", "grid:4,2"]):
        cli(*command, "--picture", "new/p.PNG")
        assert Path("new/p.PNG").read_bytes()[1:4] == b"PNG"
        Path("new/p.PNG").unlink()
    assert "possible (verified)" in prover.prove(prover.balanced_grid(4, 3))._repr_svg_()


@pytest.mark.parametrize("name", ["notes.txt", "problem.json", "claim.json", "1/notes.txt"])
def test_out_destroys_nothing_else(name, cli):
    (mine := Path("out", name)).parent.mkdir(parents=True)
    mine.write_text("{}")
    for out in ("out", mine, "."):
        assert cli("prove", "grid:4,2", "--out", out).status == 2
    assert [path.read_text() for path in Path().rglob("*") if path.is_file()] == ["{}"]


def test_out_replaces_a_certificate_of_another_problem_whole(cli):
    for problem in ("grid:4,2", "grid:4,3"):
        assert cli("prove", problem, "--out", "c").status == cli("check", "c", "--problem", problem).status == 0
    assert sorted(map(str, Path().rglob("*"))) == ["c", "c/claim.json", "c/problem.json"]


def test_a_table_resumes_from_what_still_checks(cli):
    assert "  4 Y - - Y Y\n" in cli("table", "--max-n", 4, "--out", "t", "--picture", "t.svg").out
    Path("t/4-2/proof.lrat").write_text("")
    Path("t/4-1/problem.json").write_text(Path("t/4-3/problem.json").read_text())
    entries = cli("table", "--max-n", 5, "--out", "t", "--json").objects
    assert [(e["n"], e["k"]) for e in entries if not e["resumed"]] == [(4, 1), (4, 2), *((5, k) for k in range(6))]
    assert cli("check", "t").out.count("verified") == len(entries) == 20


def fake_solver(body):
    Path("solver.py").write_text(body)
    return f"{sys.executable} {Path('solver.py').absolute()}"


def test_an_outside_solver(cli):
    command = fake_solver(
        "import sys, pysat.formula, pysat.solvers\n"
        "solver = pysat.solvers.Solver('minisat22', pysat.formula.CNF(sys.argv[1]).clauses)\n"
        "print(*(['s SATISFIABLE\\nv', *solver.get_model(), 0] if solver.solve() else ['s UNSATISFIABLE']))"
    )
    assert cli("prove", "grid:4,3", "--no-construction", "--solver", command, "--json").json["certified"]
    assert "impossible\nnot certified" in cli("prove", "grid:4,2", "--solver", command).out
