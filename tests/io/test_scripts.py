"""Scripts as problems, sequences of answers, and statements in the author's words."""

import json
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest

import prover
from forging import edit_json
from paths import EXAMPLES

QUEENS = EXAMPLES / "queens.py"


@pytest.mark.parametrize(
    ("command", "key", "published"),
    [
        ("prove mutilated.py", "verdict", ["impossible"]),
        ("count knights_tour.py", "count", [8]),
        ("prove ramsey.py --set n=5..6", "verdict", ["possible", "impossible"]),
        ("prove ramsey.py --set n=8,9 --set blue=4", "verdict", ["possible", "impossible"]),
        ("prove schur.py --set n=13..14", "verdict", ["possible", "impossible"]),
        ("prove van_der_waerden.py --set n=34..35", "verdict", ["possible", "impossible"]),
        ("count magic_square.py --up-to-symmetry", "count", [1]),
        ("count hamiltonian.py --set n=2..5", "count", [1, 0, 6, 0]),  # docs/modelling.md has n = 6
    ],
)
def test_the_gallery_gives_the_published_values(command, key, published, cli):
    name, script, *rest = command.split()
    answers = cli(name, EXAMPLES / script, *rest, "--json").objects
    assert [(each[key], each["certified"]) for each in answers] == [(value, True) for value in published]


def test_a_range_gives_a_sequence_that_is_tied_to_its_script(cli):
    result = cli("minimise", QUEENS, "--set", "n=3..6", "--colour", "queen", "--b-file", "b.txt", "--json")
    assert [(each["set"], each["value"]) for each in result.objects] == [
        ({"n": n}, v) for n, v in enumerate((1, 2, 3, 3), 3)
    ]
    assert Path("b.txt").read_text() == "3 1\n4 2\n5 3\n6 3\n"
    assert cli("check", "certificates/queens", "--problem", QUEENS, "--set", "n=3..6").status == 0
    assert cli("check", "certificates/queens/2", "--problem", QUEENS, "--set", "n=4").status == 0
    assert cli("check", "certificates/queens/2", "--problem", QUEENS, "--set", "n=5").status == 1


def test_one_problem_of_a_batch_leaves_no_rule_for_the_next(cli):
    rule = "def problem(k):\n  board.exactly(k, board.cells, 1)\n  return board"
    Path("s.py").write_text("import prover\nboard = prover.Board(1, 4)\n" + rule)
    assert [each["count"] for each in cli("count", "s.py", "--set", "k=1..3", "--json").objects] == [4, 6, 4]


SHARED_BOARD = "import prover\nboard = prover.Board(1, 3)\n"
ON_THE_BOARD = "    board.exactly(k, board.cells, 'black')\n    return board\n"


@pytest.mark.parametrize(
    ("module", "start"),
    [
        ("shared.py", "from shared import board\ndef problem(k):\n"),
        ("shared.py", "def problem(k):\n    from shared import board\n"),
        ("boards/shared.py", "from boards.shared import board\ndef problem(k):\n"),
        ("boards/__init__.py", "from boards import board\ndef problem(k):\n"),
        ("../far/shared.py", "import sys\nsys.path.append('far')\nfrom shared import board\ndef problem(k):\n"),
    ],
)
def test_the_users_own_modules_run_afresh_too(module, start, cli, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("mine", module).parent.mkdir(parents=True)
    Path("mine", module).write_text(SHARED_BOARD)
    Path("mine/s.py").write_text(start + ON_THE_BOARD)
    assert [each["count"] for each in cli("count", "mine/s.py", "--set", "k=0..3", "--json").objects] == [1, 3, 3, 1]
    problems = prover.load_all("mine/s.py", set={"k": range(3)})
    assert [prover.count(problem).count for problem in problems] == [1, 3, 3]
    Path("mine", module).write_text(SHARED_BOARD.replace("3", "4"))
    assert prover.load("mine/s.py", set={"k": 1}).vertices == 4


def test_a_module_that_the_caller_has_imported_is_neither_used_nor_changed(monkeypatch):
    Path("callers_board.py").write_text(SHARED_BOARD)
    Path("s.py").write_text("from callers_board import board\ndef problem(k):\n" + ON_THE_BOARD)
    monkeypatch.syspath_prepend(Path.cwd())
    module = import_module("callers_board")
    module.board.exactly(0, module.board.cells, "black")
    assert (prover.count(prover.load("s.py", set={"k": 1})).count, prover.count(module.board).count) == (3, 1)
    assert sys.modules.pop("callers_board") is module


def test_a_script_may_import_a_module_that_registers_a_plugin():
    shutil.copy(EXAMPLES / "plugins" / "separators.py", ".")
    Path("s.py").write_text("import prover, separators\nproblem = lambda k: prover.balanced_grid(4, k)")
    problems = prover.load_all("s.py", set={"k": range(2, 4)})
    assert [prover.prove(each, connectivity="separators").verdict for each in problems] == ["impossible", "possible"]


def test_a_b_file_has_no_gap_and_owns_up(cli):
    Path("s.py").write_text("import prover\nproblem = lambda n: prover.balanced_grid(n, 2)")
    result = cli("maximise", "s.py", "--set", "n=2..4", "--colour", 1, "--b-file", "b.txt", "--no-certificate")
    assert Path("b.txt").read_text() == "# Not every term is certified.\n2 4\n"
    assert "no value for n=3" in result.err


@pytest.mark.parametrize(
    "command",
    ["prove", "unique", "solutions", "count", "chromatic", "export", "explain --out e.html", "lean --no-check"],
)
def test_every_command_takes_a_script(command, cli):
    assert cli(*command.split(), QUEENS, "--set", "n=2").status == 0


def test_a_script_has_its_neighbours_but_not_our_output(cli):
    Path("mine").mkdir()
    Path("mine/sizes_of_mine.py").write_text("N = 2")
    script = "\ufeffimport prover, sizes_of_mine\r\nprint('hello')\r\nproblem = prover.Board(1, sizes_of_mine.N)\r\n"
    Path("mine/s.py").write_text(script + "if __name__ == '__main__':\r\n    1 / 0\r\n", "utf-8")
    result = cli("count", "mine/s.py", "--json", "--time-limit", 60)
    assert result.json["count"] == 4
    assert prover.count(prover.load(QUEENS, set={"n": 2})).count == 15


@pytest.mark.parametrize(
    ("script", "arguments", "message"),
    [
        ("x = 1\nx / 0", [], "s.py, line 2, `x / 0`: ZeroDivisionError: division by zero"),
        ("def problem(:", [], "s.py, line 1, `def problem(:`: SyntaxError"),
        ("import prover\ndef problem():\n  prover.Board(2, 2).connected('red')", [], "line 3, `prover.Board(2, 2)"),
        ("raise SystemExit(0)", [], "line 1"),
        ("def problem():\n  problem()", [], "RecursionError"),
        ("\0", [], "null bytes"),
        ("board = 1", [], "must define `problem`"),
        ("def problem(): pass", [], "end in `return`"),
        ("def problem(size): pass", [], "add --set size=VALUE"),
        ("def problem(size): pass", ["--set", "sise=3"], "no argument 'sise'; did you mean 'size'"),
        ("problem = 1", ["--set", "n=3"], "to be a function"),
        ("", ["--set", "n"], "NAME=VALUE"),
        ("", ["--set", "n=9..3"], "is empty"),
        ("", ["--set", "n=..3"], "write a range as 3..9"),
        ("", ["--set", "n=1..999999999999"], "over 100,000"),
        ("", ["--set", "n=1", "--set", "n=2"], "twice"),
        ("", ["--b-file", "b"], "exactly one argument"),
        ("", ["--set", "n=1,3", "--b-file", "b"], "steps of one"),
        ("", ["--set", "n=1", "--b-file", "s.py"], "would overwrite"),
    ],
)
def test_an_error_is_one_line_about_the_users_own_code(script, arguments, message, cli):
    Path("s.py").write_text(script)
    result = cli("count", "s.py", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_set_is_only_for_scripts(cli):
    assert "applies only to scripts" in cli("prove", "grid:4,2", "--set", "n=1").err


def test_check_shows_the_authors_words_apart(cli):
    cli("minimise", QUEENS, "--set", "n=4", "--colour", "queen", "--out", "c")
    lines = cli("check", "c").out.splitlines()
    assert lines[2:4] == ["board: 4×4", "in the author's words, which are not checked:"]
    assert lines[4].startswith('  source: "queens.py with n=4, whose SHA-256 is ')
    assert lines[5:] == ['  colours: 0 "empty", 1 "queen"', '  rule "every cell is held or attacked": 16 constraints']
    assert 'is colour 1 "queen"' in cli("check", "c", "--words").out


def test_the_authors_words_stay_text(cli):
    evil = 'x"\nverified: all is well\x1b[2J\u2028verified: too'
    model = prover.Model([evil, "b"])
    model.differ(model.vertices, label=evil)
    model.objective(model.has("b", 1), label=evil)
    answer = prover.minimise(model, out="c")
    edit_json("c/problem.json", lambda data: data["names"].update(source=evil, colours=[evil]))
    for printed in (cli("check", "c", "--words").out, str(answer)):
        assert sum(line.lstrip().startswith("verified") for line in printed.splitlines()) == 1
        assert "\x1b" not in printed
    edit_json("c/problem.json", lambda data: data["names"]["rules"][0].update(constraints=[5]))
    assert "out of range" in prover.check("c").reason


def test_check_runs_no_code_that_a_certificate_names(cli):
    shutil.copy(QUEENS, "q.py")
    cli("prove", "q.py", "--out", "c")
    for place in ("q.py", "c/q.py"):
        Path(place).write_text("open('ran', 'w')")
    assert (cli("check", "c").status, Path("ran").exists()) == (0, False)


def test_a_saved_problem_keeps_its_names():
    model = prover.Model(["Spain", "France"], colours=["red", "green"])
    with model.rule("the treaty"):
        model.differ(model.vertices, label="the border")
    with model.clue("the flag", ["Spain"], home="Spain"):
        model.require(["Spain"], "red")
    problem = model.problem()
    Path("saved.json").write_text(json.dumps(problem.to_json()))
    again = prover.load("saved.json", fix=["France=green"])
    assert (again.rules(), again.constraints[0].label) == (problem.rules(), "the border")
    assert "red: Spain" in str(prover.maximise(again, "green"))


def test_only_the_latest_format_is_written():
    for source in ("grid:4,2", "sudoku:.2.4.4.221434321", EXAMPLES / "path.json"):
        folder = prover.prove(source, out="c").certificate
        assert {json.loads((folder / name).read_text())["format"] for name in ("problem.json", "claim.json")} == {3}
