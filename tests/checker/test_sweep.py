"""The checker's sweep against trying everything, and certificates of sweeps that are forged."""

import json
import shutil
import subprocess
import sys
import tracemalloc
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from oracle import all_colourings, all_solutions, problems
from prover import Connected, Count, Differ, Problem, checker
from prover.checker.certificate import OneCore
from prover.checker.claim import SweepTask
from prover.checker.memory import TooWide
from prover.checker.problem_file import read_problem
from prover.flat.grid import grid_edges
from prover.flat.objective import Objective
from prover.proof.sweeping import Sweeping

BOTH_SWEEPS = pytest.mark.parametrize("sweep", [OneCore().sweep, Sweeping().result_of], ids=["plain", "quickest"])


@BOTH_SWEEPS
@settings(max_examples=150)
@given(problems(), st.data())
def test_any_order_gives_the_count_and_the_least_cost(sweep, problem, data):
    order = tuple(data.draw(st.permutations(range(problem.vertices))))
    statement = st.tuples(st.integers(0, problem.colours - 1), st.booleans(), st.integers(1, 9))
    costs = tuple((vertex, *data.draw(statement)) for vertex in order[::2] + order[:2])
    totals = [sum(w for v, c, affirmed, w in costs if (each[v] == c) == affirmed) for each in all_colourings(problem)]
    as_checked = read_problem(problem.to_json())
    assert sweep(SweepTask(as_checked, order, None)) == len(all_solutions(problem))
    assert sweep(SweepTask(as_checked, order, costs)) == min(totals, default=None)


@BOTH_SWEEPS
@settings(max_examples=40)
@given(st.data())
def test_connected_colours_on_any_graph_with_any_helpers(sweep, data):
    edges = data.draw(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=4, max_size=12))
    colours = data.draw(st.sampled_from([[1], [1, 2], [0, 1, 2]]))
    order = tuple(data.draw(st.permutations(range(7))))
    turn = data.draw(st.none() | st.integers(1, 6))  # from there on, colour 2 can have the frontier of colour 1
    domains = {} if turn is None else {vertex: [0, 1 if step < turn else 2] for step, vertex in enumerate(order)}
    problem = Problem(7, 3, edges, list(map(Connected, colours)), domains=domains, helpers=data.draw(st.integers(0, 4)))
    assert sweep(SweepTask(read_problem(problem.to_json()), order, None)) == len(all_solutions(problem))


@BOTH_SWEEPS
@pytest.mark.parametrize("weight", [2**61 - 1, 2**61, 2**64, 10**40])
def test_weights_of_any_size(sweep, weight):
    count = Count([(0, 1), (1, 1), (2, 1)], min=weight + 1, max=2 * weight, weights=[weight, weight, 1])
    problem = read_problem(Problem(3, 2, (), [count]).to_json())
    assert sweep(SweepTask(problem, (2, 0, 1), None)) == 3
    assert sweep(SweepTask(problem, (2, 0, 1), ((0, 1, True, weight), (1, 1, True, weight + 1)))) == weight


# Forgeries

PATH = Problem(4, 2, [(0, 1), (1, 2), (2, 3)], [Connected(1), Count([(0, 1), (3, 1)], min=1)])
SOLUTIONS = [list(each) for each in all_colourings(PATH)]
ONLY = PATH.narrowed({0: [1], 3: [1]})
NONE = ONLY.narrowed({1: [0]})
TRIANGLE = Problem(3, 3, (), [Differ([0, 1]), Differ([1, 2]), Differ([0, 2])])
WEIGHED = Problem(4, 2, PATH.edges, PATH.constraints, objective=Objective(((0, 1, -3), (1, 1, 5), (3, 1, 1)), 10))
SQUARE = Problem(4, 2, grid_edges(2, 2, "orthogonal"), [Count([(v, 1) for v in range(4)], min=2, max=2)], (2, 2))
PAIRS = [list(each) for each in all_colourings(SQUARE)]


def written(problem, claim, solutions=(), **more):
    folder = Path("forged")
    folder.mkdir(exist_ok=True)
    data = {"format": 3, "claim": claim, "solutions": solutions, "sweep": list(range(problem.vertices))} | more
    (folder / "problem.json").write_text(json.dumps(problem.to_json()))
    (folder / "claim.json").write_text(json.dumps(data))
    return folder


def bounds(lower, upper=None, **more):
    return {"lower": lower, "upper": lower if upper is None else upper, **more}


@pytest.mark.parametrize(
    ("problem", "claim", "solutions", "more", "statement"),
    [
        (PATH, "count", [], {"count": 7}, "Exactly 7 solutions"),
        (PATH, "count", [], {"count": "7", "sweep": [2, 0, 3, 1]}, "Exactly 7 solutions"),
        (PATH, "count", SOLUTIONS, {"count": 7}, "Exactly 7 solutions"),
        (NONE, "count", [], {"count": 0}, "Exactly 0 solutions"),
        (SQUARE, "count", PAIRS, {"count": 6, "classes": 2}, "Exactly 6 solutions, 2 up to"),
        (ONLY, "unique", [[1, 1, 1, 1]], {}, "Exactly one solution"),
        (NONE, "impossible", [], {}, "No solution exists"),
        (PATH, "minimum", [[1, 0, 0, 0]], bounds(1, colours=[1]), "The minimum number of vertices of colour 1 is 1"),
        (
            PATH,
            "maximum",
            [[1, 1, 0, 0]],
            bounds(2, 3, colours=[0]),
            "The maximum number of vertices of colour 0 is bet",
        ),
        (WEIGHED, "minimum", [[1, 0, 0, 0]], bounds(7), "The minimum of the objective"),
        (WEIGHED, "maximum", [[0, 1, 1, 1]], bounds(16), "The maximum of the objective"),
        (TRIANGLE, "chromatic", [[0, 1, 2]], bounds(3), "The chromatic number is 3"),
    ],
)
def test_each_kind_of_claim_can_rest_on_a_sweep(problem, claim, solutions, more, statement):
    folder = written(problem, claim, solutions, **more)
    report = checker.check(folder)
    assert report.verified and report.statement.startswith(statement), report
    assert prover.check(folder, problem).sha256 == report.sha256


@pytest.mark.parametrize(
    ("problem", "claim", "solutions", "more", "reason"),
    [
        (PATH, "count", [], {"count": 8}, "another number"),
        (PATH, "count", [], {"count": 6}, "another number"),
        (PATH, "count", [], {"count": 0}, "another number"),
        (PATH, "count", [], {"count": 7 + 2**64}, "another number"),
        (PATH, "count", [], {"count": "07"}, "another number"),
        (PATH, "count", [], {"count": "7 or 8"}, "another number"),
        (PATH, "count", [], {"count": 7.0}, "must be an integer"),
        (ONLY, "count", [], {"count": True}, "must be an integer"),
        (PATH, "count", SOLUTIONS[1:], {"count": 6}, "another number"),
        (PATH, "count", SOLUTIONS[1:], {"count": 7}, "not the number of listed"),
        (SQUARE, "count", [], {"count": 6, "classes": 0}, "not the number of listed"),
        (SQUARE, "count", [], {"count": 6, "up_to": ["symmetry"]}, "unknown key"),
        (SQUARE, "count", PAIRS, {"count": 6, "classes": 3}, "number of classes is wrong"),
        (PATH, "unique", [[1, 1, 1, 1]], {}, "another number"),
        (ONLY, "unique", [[1, 0, 1, 1]], {}, "is no solution"),
        (ONLY, "impossible", [], {}, "finds a solution"),
        (PATH, "possible", [[1, 1, 1, 1]], {}, "has no sweep"),
        (PATH, "minimum", [[1, 1, 0, 0]], bounds(2, colours=[1]), "beyond the bound"),
        (PATH, "minimum", [[1, 1, 0, 0]], bounds(1, colours=[1]), "not the witness's"),
        (PATH, "maximum", [[1, 1, 0, 0]], bounds(2, colours=[0]), "beyond the bound"),
        (WEIGHED, "minimum", [[0, 0, 0, 1]], bounds(8, 11), "beyond the bound"),
        (WEIGHED, "maximum", [[1, 1, 1, 1]], bounds(13, 15), "beyond the bound"),
        (Problem(3, 3, (), [Differ([0, 1])]), "chromatic", [[0, 1, 2]], bounds(3), "finds a solution"),
        # An order that skipped a vertex, or took one twice, would give these counts.
        (Problem(2, 2), "count", [], {"count": 2, "sweep": [0]}, "each vertex once"),
        (Problem(2, 2), "count", [], {"count": 8, "sweep": [0, 1, 1]}, "each vertex once"),
        (Problem(2, 2, domains={1: [0]}), "count", [], {"count": 4, "sweep": [0, 0]}, "each vertex once"),
        (PATH, "count", [], {"count": 7, "sweep": [0, 1, 2, -1]}, "out of range"),
        (PATH, "count", [], {"count": 7, "sweep": [False, True, 2, 3]}, "must be an integer"),
        (PATH, "count", [], {"count": 7, "sweep": None}, "expected a list"),
        (PATH, "count", [], {"count": 7, "parts": 1}, "has no parts"),
        (PATH, "count", [], {"count": 7, "format": 2}, "format 2 has no sweep"),
        # Each of two colourings of the helper would count, were helpers to tell solutions apart.
        (Problem(2, 2, helpers=1), "count", [], {"count": 4, "sweep": [1, 0]}, "another number"),
    ],
)
def test_forged_claims(problem, claim, solutions, more, reason):
    folder = written(problem, claim, solutions, **more)
    assert reason in checker.check(folder).reason
    assert reason in prover.check(folder).reason


def test_a_result_is_remembered_only_for_the_same_sweep():
    problem, other = (read_problem(each.to_json()) for each in (PATH, ONLY))
    order, costs = (0, 1, 2, 3), ((0, 1, True, 1),)
    sweeping = Sweeping(results=[(SweepTask(problem, order, None), 99), (SweepTask(problem, order, costs), 98)])
    assert sweeping.result_of(SweepTask(problem, order, None)) == 99
    assert sweeping.result_of(SweepTask(other, order, None)) == 1
    assert sweeping.result_of(SweepTask(problem, order[::-1], None)) == 7
    assert sweeping.result_of(SweepTask(problem, order, ())) == 0


# Hostile certificates


def far_apart(pairs, weight=1, colours=2):
    """In the order of their numbers, the first half of the vertices must all be remembered."""
    counts = [Count([(v, 1), (v + pairs, 1)], min=weight, max=weight, weights=[weight] * 2) for v in range(pairs)]
    return Problem(2 * pairs, colours, (), counts)


HOSTILE = {
    "many states": far_apart(60),
    "long states": far_apart(300, weight=10**300),
    "many colours": far_apart(30, colours=2000),
    "many differs": Problem(40, 1000, (), [Differ(range(40))] * 5),
    "many pieces": Problem(200, 2, [(v, v + 100) for v in range(100)], [Connected(0), Connected(1)]),
    "many frontiers": Problem(6, 300, list(product(range(6), repeat=2)), list(map(Connected, range(300)))),
    "many sets": Problem(
        48, 2, (), [Count([(v, 1), (v + 12, 1), (v + 36, 1)], min=1, max=2) for v in range(12)], helpers=36
    ),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_sweep_keeps_to_its_memory_limit(name):
    problem = read_problem(HOSTILE[name].to_json())
    order = (*range(12, 24), *range(12), *range(24, 48)) if name == "many sets" else tuple(range(problem.vertices))
    tracemalloc.start()
    try:
        with pytest.raises(TooWide):
            OneCore(4).sweep(SweepTask(problem, order, None))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 4 * 2**20
    with pytest.raises(prover.Stopped, match="limit of 4 MB"):
        Sweeping(4).result_of(SweepTask(problem, order, None))


def test_a_sweep_that_is_too_wide_is_neither_verified_nor_rejected(cli):
    folder = written(far_apart(14), "count", count=2**14)
    shutil.copytree(Path(checker.__file__).parent, "checker")
    alone = [sys.executable, "-S", "-m", "checker", folder]
    stopped = subprocess.run([*alone, "--memory-limit", "1"], capture_output=True, text=True)
    assert (stopped.returncode, stopped.stdout) == (3, "") and "--memory-limit raises" in stopped.stderr
    assert subprocess.run(alone, capture_output=True, text=True).stdout.startswith("verified: Exactly 16384 solutions")
    stopped = cli("check", folder, "--memory-limit", "0.1")
    assert (stopped.status, stopped.out) == (3, "") and "nothing is verified or rejected" in stopped.err
    assert cli("check", folder, "--memory-limit", "1G").status == 0
