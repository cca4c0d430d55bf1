"""Comparisons: real runs, and then summaries, plots and files from rows that are made up, so that they are exact."""

import csv
import json
import runpy
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

import prover
from paths import EXAMPLES
from processes import all_ended, descendants, start, until
from prover import InputError
from prover.compare import study
from prover.compare.provenance import versions
from prover.plugins import register_cardinality
from prover.solve.questions import decide

CUTS = {"backend": "cadical", "connectivity": "cuts"}
WITHOUT_LIMITS = (
    "problem,vertices,backend,connectivity,cardinality,walls,symmetry,witness_first,counting,parity,branching,"
    "automorphisms,planarity,seed,repeat,verdict,certified,megabytes,variables,clauses,cuts,conflicts,proof_bytes,"
    "import_seconds,encoding_seconds,solving_seconds,writing_seconds,checking_seconds,cpu_seconds,wall_seconds,"
    "reason,argument,prover,python,python-sat,ortools\n"
    '"grid:4,2",16,search,,,,,,,,,,,0,1,impossible,False,20.0,,,,,,0.2,0,0.1,0,0,1.0,1.1,,,0.1.0,3.11.7,1.9,9.15\n'
    '"grid:9,4",81,search,,,,,,,,,,,0,1,unknown,False,20.0,,,,,,,,,,,5.2,5.3,'
    "the time limit was reached,,0.1.0,3.11.7,,\n"
)


def fake_solver(body):
    Path("solver.py").write_text(body)
    return f"{sys.executable} {Path('solver.py').absolute()}"


def records(name):
    with open(name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


# Real runs


def test_one_thing_changes_at_a_time(cli):
    Path("=cmd.json").write_text(json.dumps(prover.balanced_grid(4, 2).to_json()))
    axes = ["--backend", "cadical,search", "--connectivity", "flow", "--walls", "on,off"]
    result = cli("compare", "=cmd.json", *axes, "--out", "runs.csv")
    rows = records("runs.csv")
    assert [(row["backend"], row["walls"], row["certified"]) for row in rows] == [
        ("cadical", "True", "True"),
        ("cadical", "False", "True"),
        ("search", "", "False"),
    ]
    assert (result.status, result.out.count("impossible"), rows[0]["problem"]) == (0, 3, "'=cmd.json")
    assert int(rows[0]["clauses"]) > int(rows[1]["clauses"])
    assert set(records(Path(__file__).with_name("released.csv"))[0]) <= set(rows[0])
    assert (rows[0]["python-sat"], int(rows[0]["machine_cores"]) > 0) == (versions()["python-sat"], True)
    assert rows[0]["command"].startswith("prover compare =cmd.json --backend cadical,search")


@pytest.mark.parametrize("first", ["prover.load_runs", "import prover.compare.rows"])
def test_the_package_does_not_hide_the_function(first):
    subprocess.run([sys.executable, "-c", f"import prover; {first}; assert callable(prover.compare)"], check=True)


def test_a_plugin_from_python_reaches_its_run():
    def binomial(formula, count):
        for side in (count, count.negated()):
            for chosen in combinations(side.literals, max(side.most + 1, 0)):
                formula.add([-literal for literal in chosen], reason=None)

    register_cardinality("binomial", binomial)
    (row,) = prover.compare("grid:4,3", question="count", cardinality="binomial", **CUTS)
    assert (row["cardinality"], row["count"], row["certified"]) == ("binomial", 12, False)


def prove_and_note_the_form(problem, context):
    yield from decide.prove(problem, context)
    Path("form").write_text(context.meter.statistics()["connectivity_form"])


@pytest.mark.parametrize("is_in_a_file", [False, True])
def test_cpsat_gets_a_circuit_for_a_stated_loop(is_in_a_file, monkeypatch):
    monkeypatch.setattr(study.Question, "query", lambda self: prove_and_note_the_form)
    Path("tour.py").write_text(
        "import prover\nproblem = prover.Board(3, 4)\nproblem.choose_edges().loop(problem.cells)"
    )
    source = "tour.py" if is_in_a_file else runpy.run_path("tour.py")["problem"]
    (row,) = prover.compare(source, backend="cpsat", connectivity="flow")
    assert (row["verdict"], Path("form").read_text()) == ("possible", "circuit")


@pytest.mark.slow
def test_a_plugin_from_a_file_is_recorded_and_may_not_change(cli):
    plugin = Path(shutil.copy(EXAMPLES / "plugins" / "separators.py", "."))
    command = ["compare", "grid:5,3", "--backend=cadical", "--connectivity=separators", "--walls=off"]
    command += ["--plugin", plugin, "--out=runs.csv", "--resume", "--json"]
    row = cli(*command).json
    assert (row["connectivity"], row["verdict"], row["certified"]) == ("separators", "impossible", True)
    assert cli(*command).json == row
    plugin.write_text(plugin.read_text("utf-8") + "\n# changed\n", "utf-8")
    assert "cannot resume runs.csv, whose times are from separators.py sha256:" in start(*command).communicate()[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("problem", "asked", "answer"),
    [
        ("grid:4,3", {"question": "count", "up_to_symmetry": True}, {"count": 3, "total": 12}),
        ("grid:4,3", {"question": "unique"}, {"verdict": "multiple"}),
        ("grid:4,3", {"question": "maximize", "colour": "white"}, {"value": 4}),
        (prover.sudoku("1...........2..."), {"question": "minimise", "colour": 1}, {"value": 4}),
        (EXAMPLES / "petersen.col", {"question": "chromatic"}, {"value": 3, "lower": 3, "upper": 3}),
        (EXAMPLES / "cheapest_cover.toml", {"question": "minimise"}, {"value": 5}),
    ],
)
def test_every_question(problem, asked, answer):
    (row,) = prover.compare(problem, **asked, **CUTS)
    assert row.items() >= (answer | {"solved": True, "certified": True}).items()


@pytest.mark.slow
def test_an_outside_solver_is_certified_if_it_writes_a_proof():
    command = fake_solver(
        "import sys, pysat.formula, pysat.solvers\n"
        "solver = pysat.solvers.Solver('glucose4', pysat.formula.CNF(sys.argv[1]).clauses, with_proof=True)\n"
        "assert not solver.solve()\n"
        "for name in sys.argv[2:]:\n"
        "    open(name, 'w').write('\\n'.join([*solver.get_proof(), '0\\n']))\n"
        "print('s UNSATISFIABLE')"
    )
    rows = prover.compare("grid:4,2", backend="none", solver=[command, command + " {formula} {proof}"])
    assert [(row["verdict"], row["certified"]) for row in rows] == [("impossible", False), ("impossible", True)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "verdict", "status"),
    [
        ("print('s UNSATISFIABLE')", "impossible", 1),
        ("1 / 0", "error", 0),
        ("import time; time.sleep(60)", "unknown", 0),
    ],
)
def test_a_lie_is_loud_and_a_crash_or_time_out_is_a_row(body, verdict, status, cli):
    result = cli("compare", "grid:4,3", "--backend=search", "--solver", fake_solver(body), "--time-limit=2", "--json")
    assert [row["verdict"] for row in result.objects] == ["possible", verdict]
    assert (result.status, "DISAGREEMENT" in result.err) == (status, bool(status))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "limit", "reached"),
    [
        ("while True: pass", {"cpu_limit": 3}, "cpu"),
        ("import time; held = b'x' * 300_000_000; time.sleep(50)", {"memory_limit": 200}, "memory"),
    ],
)
def test_a_limit_covers_the_solvers_own_process(body, limit, reached):
    solver = fake_solver(
        f"import os, pathlib; pathlib.Path({str(Path('pid').absolute())!r}).write_text(str(os.getpid()))\n{body}"
    )
    (row,) = prover.compare("grid:4,2", backend="none", solver=solver, **limit)
    assert (row["verdict"], row["limit_reached"]) == ("unknown", reached)
    assert not psutil.pid_exists(int(Path("pid").read_text()))


@pytest.mark.slow
def test_an_interruption_keeps_the_finished_runs_and_no_other():
    solver = fake_solver(
        "import sys, time\n"
        f"if '--version' not in sys.argv: open({str(Path('begun').absolute())!r}, 'w'); time.sleep(60)"
    )
    run = start("compare", "grid:4,2", "--backend=search", "--solver", solver, "--out=runs.json")
    until(Path("begun").exists)
    processes = descendants(run)
    run.terminate()
    run.communicate()
    until(lambda: all_ended(processes))
    assert [row["backend"] for row in prover.load_runs("runs.json")] == ["search"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "name a PROBLEM"),
        ("grid:4,2 --backend nonesuch", "'nonesuch' is not one of"),
        ("grid:4,2 --backend none", "nothing to compare"),
        ("grid:4,2 --cpu-limit 0", "above 0"),
        ("grid:4,2 --time-limit nan", "above 0"),
        ("grid:4,2 --memory-limit lots", "write megabytes"),
        ("grid:4,2 --resume", "needs --out"),
        ("grid:4,2 --out runs.txt", ".csv or .json"),
        ("grid:4,2 --question minimise", "which colour"),
        ("grid:4,2 --up-to-symmetry", "only to --question count"),
        ("grid:4,2 --chart scatter --picture p.svg", "two configurations"),
        ("grid:4,2 --from runs.csv", "solves nothing"),
        ("--from missing.csv", "missing.csv"),
    ],
)
def test_a_mistake_is_refused_before_any_run(arguments, words, cli, carried_out):
    result = cli("compare", *arguments.split())
    assert (result.status, words in result.err, carried_out) == (2, True, [])


# Resuming


@pytest.fixture
def carried_out(monkeypatch):
    """The runs that were asked for. Each is answered at once."""
    runs = []

    def carry_out(run, query, problem):
        runs.append((run["problem"], run["seed"]))
        return {"verdict": "impossible", "cpu_seconds": len(runs) / 2}

    monkeypatch.setattr(study, "carry_out", carry_out)
    return runs


@pytest.mark.parametrize("out", ["runs.csv", "runs.json"])
def test_resuming_does_only_what_is_missing(out, carried_out):
    small, large = prover.balanced_grid(4, 2), prover.balanced_grid(6, 3)
    first = prover.compare({"-a": small}, out=out, resume=True, **CUTS)
    renamed = prover.compare({"b": small}, seed=[0, 1], out=out, resume=True, **CUTS)
    edited = prover.compare({"-a": large}, out=out, resume=True, **CUTS)
    longer = prover.compare({"-a": small}, time_limit=99, out=out, resume=True, **CUTS)
    assert carried_out == [("-a", 0), ("-a", 1), ("-a", 0), ("-a", 0)]
    assert renamed[:1] == first
    assert prover.load_runs(out) == renamed + edited + longer


def test_a_run_whose_row_is_deleted_is_done_again(carried_out):
    prover.compare("grid:4,2", out="runs.csv", **CUTS)
    Path("runs.csv").write_text(Path("runs.csv").read_text().splitlines()[0])
    prover.compare("grid:4,2", out="runs.csv", resume=True, **CUTS)
    assert (len(carried_out), [row["build"] for row in records("runs.csv")]) == (2, [versions()["build"]])


def test_earlier_results_are_never_lost(carried_out):
    first = prover.compare("grid:4,2", out="runs.json", **CUTS)
    with pytest.warns(UserWarning, match="now in runs.1.json"):
        prover.compare("grid:6,3", out="runs.json", **CUTS)
    assert prover.load_runs("runs.1.json") == first


def test_times_from_another_version_are_not_resumed(carried_out):
    prover.compare("grid:4,2", out="runs.json", **CUTS)
    saved = json.loads(Path("runs.json").read_text())
    assert saved["command"].startswith("prover.compare(['grid:4,2']")
    saved["versions"]["python-sat"] = "0.1"
    Path("runs.json").write_text(json.dumps(saved))
    with pytest.raises(InputError, match=r"whose times are from python-sat 0\.1"):
        prover.compare("grid:4,2", out="runs.json", resume=True, **CUTS)


# Summaries, plots and tables


def made_up(backend, problem, seed, seconds, **columns):
    """A run of None seconds timed out."""
    row = {"problem": problem, "vertices": 10 * len(problem), "backend": backend, "seed": seed, "time_limit": 10}
    if seconds is None:
        return row | {"verdict": "unknown", "limit_reached": "time", "cpu_seconds": 10.1} | columns
    return row | {"verdict": "impossible", "cpu_seconds": seconds} | columns


ROWS = [
    *(made_up("hare", "p", 0, 1), made_up("hare", "p", 1, 3)),
    *(made_up("hare", "qq", 0, None), made_up("hare", "qq", 1, 5)),
    *(made_up("snail", "p", 0, 2), made_up("snail", "p", 1, 2)),
    *(made_up("snail", "qq", 0, 8), made_up("snail", "qq", 1, 8)),
]  # fmt: skip


def saved(rows, name="runs.json"):
    Path(name).write_text(json.dumps({"rows": rows}))
    return name


def test_the_summary():
    figures = ("configuration", "solved", "timed_out", "par2", "solved_min", "solved_max", "par2_min", "par2_max")
    assert [[line[figure] for figure in figures] for line in prover.summarise_runs(ROWS)] == [
        ["hare", 3, 1, (1 + 3 + 20 + 5) / 4, 1, 2, 4, 10.5],
        ["snail", 4, 0, 5, 2, 2, 5, 5],
        ["virtual best", 4, 0, (1 + 2 + 8 + 5) / 4, 2, 2, 3.5, 4.5],
    ]
    with pytest.warns(UserWarning, match="did not all run the same problems"):
        prover.summarise_runs(ROWS[1:])


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ({"verdict": "counted", "count": 3}, {"verdict": "counted", "count": 4}, 1),
        ({"verdict": "unique"}, {"verdict": "multiple"}, 1),
        ({"verdict": "optimal", "value": 3, "lower": 3, "upper": 3}, {"verdict": "unknown", "lower": 4}, 1),
        ({"verdict": "optimal", "value": 3, "lower": 3, "upper": 3}, {"verdict": "unknown", "lower": 2}, 0),
        ({"verdict": "impossible"}, {"verdict": "unknown", "solution_found": True}, 1),
    ],
)
def test_runs_that_cannot_both_be_right(first, second, status, cli):
    result = cli("compare", "--from", saved([made_up("a", "p", 0, 1, **first), made_up("b", "p", 0, 1, **second)]))
    assert (result.status, "DISAGREEMENT" in result.err) == (status, bool(status))


@pytest.mark.parametrize("chart", ["scaling", "cactus", "scatter"])
def test_every_chart_marks_a_time_out(chart):
    figure = prover.plot_runs(ROWS, chart=chart)
    lines = [line for axes in figure.axes for line in axes.lines]
    assert sum(len(line.get_xdata()) for line in lines if line.get_markerfacecolor() != line.get_color()) == 1
    assert "timed out" in [text.get_text() for text in figure.legends[0].get_texts()]


@pytest.mark.slow
def test_saved_results_are_drawn_again(cli):
    rows = [row | {"backend": "$\\frac$ <b>"} if row["backend"] == "hare" else row for row in ROWS]
    pictures = ["--picture=p.svg", "--picture=p.pdf", "--picture=p.png"]
    assert cli("compare", "--from", saved(rows), *pictures, "--latex=t.tex").status == 0
    assert "$\\frac$ <b>" in ElementTree.parse("p.svg").getroot().itertext()
    assert (Path("p.pdf").read_bytes()[:4], Path("p.png").read_bytes()[1:4]) == (b"%PDF", b"PNG")
    assert Path("t.tex").read_text() == prover.tabulate_runs(rows)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["prove grid:4,3", "show [[1,0],[0,1]]", "table --max-n 2"])
def test_other_commands_draw_a_pdf_too(command, cli):
    cli(*command.split(), "--picture=p.pdf")
    assert Path("p.pdf").read_bytes().startswith(b"%PDF")


def test_latex_tables():
    assert r"hare & 4 & 3 & 0 & 1 & 7.25 & 1--2 & 4.00--10.50 \\" in prover.tabulate_runs(ROWS)
    assert r"qq & impossible & TO (1/2) & \textbf{8.00} \\" in prover.tabulate_runs(ROWS, by_problem=True)
    assert r"\textbackslash{}input\{a\_b\}\% &" in prover.tabulate_runs([made_up(r"\input{a_b}%", "p", 0, 1)])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="it needs pdflatex")
def test_latex_compiles():
    odd = "[#$%&_{}~^\\ é 数"
    rows = [*ROWS, made_up(odd, odd, 0, 1)]
    with pytest.warns(UserWarning, match="did not all run"):
        tables = prover.tabulate_runs(rows) + prover.tabulate_runs(rows, by_problem=True)
    Path("paper.tex").write_text(r"\documentclass{article}\begin{document}" + f"\n{tables}" + r"\end{document}")
    assert subprocess.run(["pdflatex", "-interaction=batchmode", "paper.tex"], check=False).returncode == 0


# Reading saved results


def test_the_axes_pick_among_saved_runs(cli):
    picked = cli("compare", "--from", saved(ROWS), "--backend=snail", "--seeds=1", "--json").objects
    assert [row["cpu_seconds"] for row in picked] == [2, 8]


def test_files_are_joined_and_no_run_counts_twice():
    with pytest.warns(UserWarning, match="left out 2 of its runs"):
        assert len(prover.load_runs(saved(ROWS[:5], "a.json"), saved(ROWS[3:], "b.json"))) == len(ROWS)


@pytest.mark.parametrize("name", ["released.csv", "released.json"])
def test_a_file_of_the_last_release_is_summarised_and_plotted_but_not_resumed(name, carried_out):
    released = Path(__file__).with_name(name)
    rows = prover.load_runs(shutil.copy(released, name))
    (line,) = prover.summarise_runs(rows)
    assert (line["solved"], line["timed_out"], line["par2"]) == (
        1,
        1,
        pytest.approx((rows[0]["cpu_seconds"] + 0.6) / 2),
    )
    assert "timed out" in [text.get_text() for text in prover.plot_runs(rows).legends[0].get_texts()]
    with pytest.raises(InputError, match="whose times are from build unrecorded"):
        prover.compare("grid:4,2", out=name, resume=True, **CUTS)
    assert (carried_out, Path(name).read_bytes()) == ([], released.read_bytes())


def test_a_file_that_records_no_limit_opens(cli):
    Path("old.csv").write_text(WITHOUT_LIMITS)
    assert "PAR-2 needs the time limit" in cli("compare", "--from=old.csv").err
    line = cli("compare", "--from=old.csv", "--time-limit=5", "--summary", "--json").json
    assert (line["solved"], line["timed_out"], line["par2"]) == (1, 1, 5.5)


CLEAN = "problem,vertices,backend,verdict,cpu_seconds,cuts,certified\nNA,16,cadical,possible,1.5,,True\n"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n,,,,,,\r\n"),
        CLEAN.replace(",", ";").replace("1.5", "1,5").replace("True", "TRUE"),
        CLEAN.replace(",", "\t").replace("16", "16.0"),
        CLEAN.replace(",", ", ").replace("problem", "Problem "),
        CLEAN.replace(",,", ",NA,"),
        "A verdict on each problem; May\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
    ],
)
def test_a_file_that_was_saved_again_reads_the_same(text):
    Path("clean.csv").write_text(CLEAN)
    Path("again.csv").write_bytes(text.encode())
    (row,) = prover.load_runs("again.csv")
    assert ([row], row["problem"], row["cpu_seconds"]) == (prover.load_runs("clean.csv"), "NA", 1.5)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("runs.csv", "", "no file of results"),
        ("runs.csv", CLEAN.replace("1.5", "soon"), "cpu_seconds must be a number"),
        ("runs.csv", CLEAN[:-8], "row 1 has 5 cells"),
        ("runs.json", '{"rows": [', "cannot be read as JSON"),
        ("runs.json", '{"rows": [1]}', "row 1 is no run"),
        ("runs.json", '{"rows": []}', "there are no runs"),
    ],
)
def test_a_damaged_file_is_refused(name, text, words):
    Path(name).write_text(text)
    with pytest.raises(InputError, match=words):
        prover.load_runs(name)
