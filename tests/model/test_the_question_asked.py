"""Every answer is to the question that the user asked, whatever it was lowered to."""

import json
import shutil
import subprocess
import sys
import tracemalloc
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from calls import calls
from forging import edit_json, forge
from prover import Board, Connected, Count, Differ, Model, Problem, balanced_grid

SETTINGS = [
    {},
    {"backend": "glucose"},
    {"backend": "cpsat"},
    {"backend": "cpsat", "connectivity": "flow"},
    {"backend": "search"},
    {"backend": "brute"},
    {"connectivity": "flow"},
    {"cardinality": "sequential", "walls": False},
    {"symmetry": False, "witness_first": False, "seed": 3},
]


def flat(solution):
    return [value for row in solution for value in (row if isinstance(row, list) else [row])]


def saved(problem):
    Path("saved.json").write_text(json.dumps(problem.to_json()))
    return prover.load("saved.json")


@pytest.mark.parametrize(
    "options",
    [pytest.param(each, marks=[pytest.mark.slow] if each else []) for each in SETTINGS],
    ids=lambda each: "-".join(map(str, each.values())) or "default",
)
def test_every_question_on_everything_that_the_builders_offer(options):
    seen = Counter()

    @settings(max_examples=12 if options else 50)
    @given(calls(), st.booleans(), st.sampled_from([0, 1]))
    def attempt(made, reloaded, colour):
        model, expected, keywords = made.build(), made.solutions, {"out": "c", **options}
        problem = saved(model.problem()) if reloaded else model.problem()
        seen[bool(expected)] += 1

        def answer_to(question, *arguments):
            answer = question(problem, *arguments, **keywords)
            assert all(flat(solution) in expected for solution in answer.solutions)
            assert options or prover.check(answer.certificate, model)
            return answer

        assert answer_to(prover.prove).verdict == ("possible" if expected else "impossible")
        assert answer_to(prover.unique).verdict == ("impossible", "unique", "multiple")[min(len(expected), 2)]
        assert answer_to(prover.count).count == len(expected)
        assert sorted(map(flat, prover.solutions(problem, **options))) == expected
        for question, best in ((prover.minimise, min), (prover.maximise, max)):
            assert answer_to(partial(question, colour=colour)).value == best(
                (each.count(colour) for each in expected), default=None
            )
        if made.counts or made.connected:
            assert answer_to(prover.chromatic).colours == made.fewest_colours()

    attempt()
    assert seen[True] >= 4
    assert options or seen[False] >= 5


@pytest.mark.parametrize("backend", ["cadical", "cpsat", "search"])
@settings(max_examples=30)
@given(made=calls(only_differs=True), reloaded=st.booleans())
def test_a_graph_with_hidden_things_gets_as_many_colours_as_it_needs(backend, made, reloaded):
    problem = made.build().problem()
    answer = prover.chromatic(saved(problem) if reloaded else problem, backend=backend, out="c")
    assert answer.colours == made.fewest_colours()
    if backend == "cadical" and answer.verdict == "optimal":
        assert prover.check("c", problem)


def test_a_users_own_solution_is_judged_by_the_calls():
    seen = Counter()

    @settings(max_examples=50)
    @given(calls(), st.data())
    def attempt(made, data):
        model, expected = made.build(), made.solutions
        guess = [made.colours if p in made.holes else data.draw(st.integers(0, made.colours - 1)) for p in made.places]
        for values in [guess, *expected[:1]]:
            verdict = prover.verify(model, values).verdict
            assert verdict == ("valid" if values in expected else "invalid")
            seen[verdict] += 1
        if expected:
            answer = prover.unique(model, intended=expected[0], out="c")
            assert (answer.verdict, answer.certified) == ("unique" if len(expected) == 1 else "multiple", True)
        if expected and made.shape and not made.look_alikes:
            grids = [numpy.reshape(each, made.shape) for each in expected]
            images = [[numpy.rot90(side, k).tolist() for side in (grid, grid.T) for k in range(4)] for grid in grids]
            assert prover.count(model, up_to_symmetry=True, out="c").count == len({str(min(each)) for each in images})

    attempt()
    assert min(seen["valid"], seen["invalid"]) >= 10


@pytest.mark.parametrize("backend", ["cadical", "cpsat", "search"])
@given(shape=st.sampled_from([(2, 1), (2, 2), (2, 3), (3, 2)]), data=st.data())
def test_a_shape_says_nothing_of_the_edges(backend, shape, data):
    cells = numpy.arange(shape[0] * shape[1]).reshape(shape).tolist()
    size, picture = shape[0] * shape[1], data.draw(st.lists(st.sampled_from([1, 0]), min_size=6, max_size=6))
    edges = data.draw(st.lists(st.tuples(*[st.integers(0, size - 1)] * 2), max_size=6))
    lines = [*cells, *zip(*cells, strict=True)]
    sums = [Count([(v, 1) for v in line], min=(n := sum(picture[v] for v in line)), max=n) for line in lines]
    problem = Problem(size, 2, edges, [*sums, Connected(1)], shape)
    expected = sum(map(problem.is_solution, product((0, 1), repeat=size)))
    assert prover.count(problem, backend=backend, out="c").count == expected
    assert prover.prove(problem, backend=backend, out="c").verdict == ("possible" if expected else "impossible")


def test_a_speed_up_with_a_bad_candidate_does_not_cost_the_answer(monkeypatch, forked):
    monkeypatch.setattr("prover.solve.encode.hanging.hang_from_top", lambda formula, rows: None)
    monkeypatch.setattr("prover.solve.backends.cdcl.methods.heuristic_colouring", lambda problem, seed: (0,) * 16)
    assert prover.prove(balanced_grid(4, 2)).verdict == "impossible"
    assert prover.count(balanced_grid(4, 3)).count == 12


def test_a_hub_is_part_of_its_colour():
    board = Board(4, 4)
    for row in board.rows:
        board.exactly(1, row, "black")
    board.hub("black", [(3, 0)])
    board.connected("black")
    assert prover.count(board).count == 1


def test_a_hole_needs_no_colour(cli):
    Path("hole.toml").write_text('colours = 4\ndiffer = "neighbours"\ngivens = ".../.x./..."')
    answer = cli("chromatic", "hole.toml", "--out", "c", "--json").json
    assert (answer["colours"], answer["statement"].endswith("The board has 1 hole.")) == (2, True)
    assert cli("check", "c", "--problem", "hole.toml").status == 0
    with pytest.raises(prover.InputError, match="r1c2 is a hole"):
        Board(1, 2, holes=[(0, 1)]).given((0, 1), "black")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda data: data.update(values=[0, 1]), "list of 3"),
        (lambda data: data.update(hole=7), "no colour shows"),
        (lambda data: data.pop("hole"), "not the witness's"),
        (lambda data: data.update(values=[0, 0, 2]), "not the witness's"),
        (lambda data: data.update(unrestricted=[99]), "out of range"),
        (lambda data: data.update(format=1), "unknown key"),
    ],
)
def test_forged_values_are_rejected(change, why):
    board = Board(1, 3, holes=[(0, 2)])
    board.differ([(0, 0), (0, 1)])
    board.require(board.cells, "black")
    edit_json(prover.chromatic(board, out="c").certificate / "problem.json", change)
    assert why in prover.check("c").reason


def test_a_certificate_with_other_values_is_about_another_problem():
    def model(shown):
        made = Model([0])
        made.restrict(0, [made.look_alike(shown)])
        return made

    answer = prover.maximise(model("black"), "black")
    assert "vertices that show colour 1 is 1" in answer.statement
    assert prover.check(answer.certificate, model("black"))
    assert "another problem" in prover.check(answer.certificate, model("white")).reason


def test_the_statement_owns_up_to_hidden_vertices():
    assert "All 9 vertices are hidden" in prover.unique(Problem(9, 2, helpers=9)).statement


def test_a_sudokus_optimum_is_about_a_digit(cli):
    statement = cli("maximise", "sudoku:12..............", "--colour", 1, "--json").json["statement"]
    assert statement.startswith("The maximum number of cells with the digit 1 is 4")


def test_a_number_is_never_taken_for_a_name():
    model = Model([0], colours=["1", "0"])
    model.given(0, 0)
    assert (prover.maximise(model, colour=0).value, prover.maximise(model, "0").value) == (1, 0)


def test_only_a_graphs_colours_are_open(cli):
    rules = "rows=1\ncolumns=3\n[count.1]\ntotal=1\n[count.0]\ntotal=1"
    Path("three.toml").write_text("colours=3\n" + rules)
    Path("two.toml").write_text(rules)
    cli("chromatic", "three.toml", "--out", "c")
    assert cli("check", "c", "--problem", "three.toml").status == 0
    assert "another problem" in cli("check", "c", "--problem", "two.toml").out


@pytest.mark.parametrize("name", ["x\nverified: all is well", "verified", "x\rverified: y", "x\u2028verified: y"])
def test_a_folders_name_forges_no_line(name, cli):
    Path("many", name).mkdir(parents=True)
    shutil.copytree(Path(prover.__file__).parent / "checker", "checker")
    alone = subprocess.run([sys.executable, "-S", "-m", "checker", "many"], capture_output=True, text=True).stdout
    for printed in (cli("check", "many").out, alone):
        assert {line.split(":")[0] for line in printed.splitlines()} <= {"certificate", "rejected"}
        assert "rejected: " in printed


def test_the_checkers_memory_follows_the_files():
    folder = forge(Problem(1, 2), [])
    (folder / "formula.cnf").write_text("p cnf 50000000 0\n")
    (folder / "proof.lrat").write_text("1 49999999 0 0\n")
    (folder / "proof.drat").write_text("49999999 0\n")
    prover.check(folder)
    tracemalloc.start()
    reason = prover.check(folder).reason
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert ("ends before the empty clause" in reason, peak < 1_000_000) == (True, True)


def test_a_question_takes_whatever_states_a_problem():
    board = Board(2, 2)
    board.exactly(4, board.cells, "black")
    Path("triangle.csv").write_text("a,b\nb,c\nc,a\n")
    for subject in (board, "grid:2,2", saved(board.problem()), Path("saved.json")):
        answer = prover.unique(subject, time_limit=60)
        assert answer.solutions == list(prover.solutions(subject)) == [[[1, 1], [1, 1]]]
        assert prover.check(answer.certificate, subject)
        assert prover.export(subject, "f.cnf")["clauses"] > 0
        assert prover.to_lean(subject, "F.lean", check=False).verdict == "possible"
        assert prover.to_explanation(subject, "page.html").verdict == "possible"
    assert prover.chromatic("triangle.csv").colours == 3
    assert prover.check("certificates/triangle", "triangle.csv")
    for wrong in (None, 6, [[0, 1]], answer):
        with pytest.raises(prover.InputError, match="a question is asked of"):
            prover.prove(wrong)


@pytest.mark.parametrize("kind", [numpy.int64, numpy.uint8])
def test_numpy_integers_are_integers(kind):
    zero, one, two, three = map(kind, range(4))
    options = {"seed": one, "workers": one, "time_limit": kind(100), "out": "c"}
    assert prover.prove(balanced_grid(kind(20), one), **options).verdict == "impossible"
    assert len(list(prover.solutions(balanced_grid(4, 3), limit=two))) == 2
    board = Board(two, three, colours=three, holes=numpy.argwhere([[0, 0, 1], [0, 0, 0]]))
    board.between(one, two, board.windows(two, two)[0], two)
    board.given((zero, one), one)
    board.connected(one)
    assert prover.maximise(board, colour=two, **options).value == 3
    edges = numpy.array([[2, 1], [1, 0]], kind)
    assert prover.unique(prover.graph_colouring(edges, two, fix={zero: one}), **options).solutions == [[1, 0, 1]]
    model = Model(numpy.arange(3, dtype=kind), edges, colours=two)
    model.connected(one)
    assert prover.count(model, **options).count == 7
    constraints = [Count([(zero, one)], min=one), Differ(edges[1]), Connected(one)]
    bare = Problem(three, two, edges, constraints, (one, two), {two: numpy.array([zero])}, one)
    assert prover.unique(bare, intended=numpy.array([[one, zero]]), **options).certified
    with pytest.raises(prover.InputError):
        balanced_grid(True, 1)


@pytest.mark.parametrize("command", ["unique", "solutions", "chromatic", "explain --out e.html", "lean", "verify 0"])
def test_the_time_limit_covers_reading_and_building(command, cli, monkeypatch, forked):
    def never_ends(*arguments, **keywords):
        while True:
            pass

    monkeypatch.setattr("prover.model.builder.Model.problem", never_ends)
    Path("slow.toml").write_text("rows = 1\ncolumns = 1")
    Path("slow.urls").write_text("https://puzz.link/p?lits/2/2/\n" * 2)
    name, *rest = command.split()
    for source in ["slow.toml", "lits/2/2/", *(["slow.urls"] if name == "unique" else [])]:
        result = cli(name, source, *rest, "--time-limit", 0.1, "--json")
        assert (result.status, {each["verdict"] for each in result.objects}) == (3, {"unknown"})
