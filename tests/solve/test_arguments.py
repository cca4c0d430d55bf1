"""Counting, parity, branch and bound, symmetry and planarity: each settles its kind of problem, and none misleads."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from oracle import all_colourings, problems
from prover import Board, Connected, Count, Model, Problem, balanced_grid
from prover.flat.analysis.automorphisms import symmetries_of
from prover.flat.grid import grid_edges
from prover.solve.backends import schedule

pytestmark = pytest.mark.usefixtures("solver_alone")


@pytest.fixture
def at_once(monkeypatch, forked):
    """Clause learning gets no first turn, so that small problems reach the arguments too."""
    import highspy  # noqa: F401 (so that each child need not import it)

    monkeypatch.setattr("prover.solve.backends.cdcl.methods.FIRST_SLICE", 0.9)
    monkeypatch.setattr("prover.solve.backends.schedule.LARGE_OBJECTIVE", 0)
    for name in ("ARGUMENTS", "BRANCHING", "BRANCHING_ON_WEIGHTS", "BRANCHING_WITH_CUTS", "RELAXATION"):
        monkeypatch.setattr(schedule, name, schedule.Method(getattr(schedule, name).name, share=1e9))
    monkeypatch.setattr("prover.solve.backends.arguments.plan.WIDEST_GAP", 100)


def shuffled(model):
    problem = model.problem()
    return replace(problem, constraints=Random(1).sample(problem.constraints, len(problem.constraints)))


def mutilated():
    board = Board(14, 14, holes=[(0, 0), (13, 13)])
    board.tile("##")
    return board


def pigeons(holes=14):
    board = Board(holes + 1, holes)
    for row in board.rows:
        board.require(row, "black")
    for pair in (pair for column in board.columns for pair in combinations(column, 2)):
        board.forbid(pair, "black")
    return board


def handshakes():
    board = Board(9, 9)
    edges = board.choose_edges(moves="king")
    for cell in board.cells:
        (board.odd if cell == (4, 4) else board.even)(edges.degree(cell))
    return board


def triples():
    """Sets of three cannot cover 10 points exactly, although thirds of them can."""
    model = Model(combinations(range(10), 3))
    for point in range(10):
        model.exactly(1, [each for each in model.vertices if point in each], "black")
    return model


def ramsey(red=3, blue=5, n=14):
    model = Model(combinations(range(n), 2))
    for size, colour in ((red, 0), (blue, 1)):
        for clique in combinations(range(n), size):
            model.forbid(list(combinations(clique, 2)), colour)
    return model


@pytest.mark.parametrize(
    ("build", "options", "argument"),
    [
        (mutilated, {"parity": False}, "counting"),
        (mutilated, {"counting": False, "backend": "glucose"}, "parity"),
        (pigeons, {}, "counting"),
        (handshakes, {}, "parity"),
        (triples, {}, "parity"),
        (ramsey, {}, "symmetry"),
    ],
)
def test_each_argument_settles_its_kind(build, options, argument, at_once):
    answer = prover.prove(shuffled(build()), time_limit=100, **options)
    assert (answer.verdict, answer.certified, answer.extra["argument"]) == ("impossible", True, argument)
    json.loads(
        f"[{','.join((answer.certificate / 'reasons.jsonl').read_text().splitlines())}]", parse_float=pytest.fail
    )


def test_a_switch_switches_off(at_once):
    off = {"counting": False, "parity": False, "automorphisms": False}
    assert prover.prove(pigeons(4), **off).extra["argument"] == "clause learning"
    both = balanced_grid(8, 4, connect="both")
    assert [prover.prove(both, planarity=on).extra["argument"] for on in (True, False)] == [
        "planarity",
        "clause learning",
    ]


def test_a_large_optimum_is_bounded_by_branching(at_once):
    board = Board(9, 9)
    for cell in board.cells:
        board.require([cell, *board.neighbours(cell)], "black")
    answer = prover.minimise(shuffled(board), "black")
    assert (answer.value, answer.certified, answer.extra["argument"]) == (20, True, "branch and bound")


@st.composite
def equations(draw):
    """Exact counts and forbidden pairs, which are often impossible for one of the reasons that we look for."""
    vertex = st.integers(0, 6)
    constraints = []
    for scope in draw(st.lists(st.lists(vertex, min_size=2, max_size=5), min_size=2, max_size=6)):
        least = draw(st.integers(1, 2))
        constraints.append(Count([(v, 1) for v in scope], min=least, max=draw(st.sampled_from([least, least, None]))))
    pairs = draw(st.lists(st.sampled_from(list(combinations(range(7), 2))), max_size=9))
    return Problem(7, 2, constraints=constraints + [Count([(u, 1), (v, 1)], max=1) for u, v in pairs])


@st.composite
def symmetric(draw):
    """Each constraint comes with its images under turning a cycle of five."""
    colours = draw(st.sampled_from([2, 3]))
    statements = st.lists(st.tuples(st.integers(0, 4), st.integers(0, colours - 1)), min_size=2, max_size=4)
    constraints = []
    for listed in draw(st.lists(statements, min_size=1, max_size=3)):
        least = draw(st.integers(0, 2))
        for turn in range(5):
            constraints.append(Count([((v + turn) % 5, c) for v, c in listed], min=least, max=max(least, 1)))
    connected = draw(st.sampled_from([[], [], [Connected(0)]]))
    return Problem(5, colours, [(v, (v + 1) % 5) for v in range(5)], constraints + connected)


def test_no_argument_changes_an_answer(at_once):
    used = Counter()

    @settings(max_examples=100)
    @given(equations() | symmetric() | problems(), st.sampled_from([{}, {"parity": False}, {"counting": False}]))
    def attempt(problem, options):
        solutions = {colouring[: problem.visible] for colouring in all_colourings(problem)}
        answer = prover.prove(problem, out="c", **options)
        assert (answer.verdict, answer.certified) == ("possible" if solutions else "impossible", True)
        assert prover.count(problem, out="c", **options).count == len(solutions)
        used[answer.extra.get("argument")] += 1

    attempt()
    assert min(used["counting"], used["parity"], used[None]) >= 5


def test_branch_and_bound_agrees_with_trying_everything(at_once):
    used = Counter()

    @settings(max_examples=50)
    @given(st.integers().map(Random), st.sampled_from([(3, 3), (3, 4), (2, 5)]), st.booleans(), st.booleans())
    def attempt(chance, shape, is_symmetric, is_connected):
        board = Board(*shape)
        moves = chance.choice(["orthogonal", "diagonal", "knight"])
        for cell in board.cells:
            others = board.neighbours(cell, moves) if is_symmetric else chance.sample(board.cells, 2)
            board.require([cell, *others], "black")
        if is_connected:
            board.connected("black")
        weights = [3 if is_symmetric else chance.randint(1, 9) for _ in board.cells]
        best = min(sum(w * x for w, x in zip(weights, each, strict=True)) for each in all_colourings(board.problem()))
        answer = prover.minimise(board, board.sum(board.cells, "black", weights=weights), out="c")
        assert (answer.value, answer.certified) == (best, True)
        used[answer.extra["argument"], is_connected] += 1

    attempt()
    assert min(used["branch and bound", True], used["branch and bound", False]) >= 3


def test_every_symmetry_that_is_found_is_one():
    seen = Counter()

    @settings(max_examples=80)
    @given(symmetric() | problems())
    def attempt(problem):
        solutions, size = set(all_colourings(problem)), problem.vertices
        for images in symmetries_of(problem)[:10]:
            moved = {
                tuple(c for _, c in sorted((images[v], images[size + s[v]] - size) for v in range(size)))
                for s in solutions
            }
            assert moved == solutions
            seen[bool(solutions)] += 1

    attempt()
    assert seen[True] >= 30


def test_every_exchange_of_two_rows_is_found():
    found = {images[:12] for images in symmetries_of(shuffled(pigeons(3)))}
    for a, b in combinations(range(4), 2):
        assert tuple({a: b, b: a}.get(r, r) * 3 + c for r, c in product(range(4), range(3))) in found


@pytest.mark.parametrize(
    ("shape", "colours", "missing"), [((3, 4), 2, 0), ((3, 3), 2, 2), ((2, 3), 3, 0), ((2, 2), 2, 0)]
)
def test_planarity_loses_no_solution(shape, colours, missing):
    edges = grid_edges(*shape)[missing:]
    problem = Problem(shape[0] * shape[1], colours, edges, list(map(Connected, range(colours))), shape)
    answer = prover.count(problem, certificate=False)
    assert prover.count(problem).certified
    assert (answer.count, answer.extra["argument"]) == (
        len(all_colourings(problem)),
        "planarity",
    )


def test_an_easy_problem_loads_no_library_for_these():
    script = (
        "import sys, prover.cli.main, prover.solve.backends.cadical as b, prover.solve.search as s;"
        "assert s.probe(prover.balanced_grid(6, 3)).next_solution() is None;"
        "print({'highspy', 'pybliss', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("order", ["highspy, ortools.sat.python.cp_model", "ortools.sat.python.cp_model, highspy"])
def test_highs_and_ortools_load_in_either_order(order):
    assert subprocess.run([sys.executable, "-c", f"import {order}"]).returncode == 0
