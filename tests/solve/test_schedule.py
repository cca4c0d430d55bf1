"""How methods share the time, what each of them finds, and optima that are useful at any moment."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations, islice, pairwise, product
from pathlib import Path
from random import Random
from subprocess import PIPE

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prover
from oracle import all_colourings, problems
from prover import Board, Count, Model, Problem
from prover.flat.analysis.automorphisms import symmetries_of
from prover.flat.objective import Objective
from prover.solve.backends import schedule, walk
from prover.solve.backends.arguments.floor import relax
from prover.solve.backends.cdcl import methods
from prover.solve.backends.interface import Task
from prover.solve.backends.schedule import Method, Schedule
from prover.solve.meter import Meter
from prover.solve.options import Options

pytestmark = pytest.mark.usefixtures("solver_alone")
needs_a_compiler = pytest.mark.skipif(not walk.IS_BUILT, reason="the local search is not built")


def work_of(methods, turns=3000, finding=()):
    meter = Meter()
    shared = Schedule(meter)

    def steps(method):
        while True:
            meter.spend(0.1)
            yield from ["something", None] if method in finding else [None]

    for method in methods:
        shared.add(method, steps(method))
    list(islice(shared, turns))
    return meter.statistics()["work"]


def test_work_goes_by_shares():
    work = work_of([Method("one"), Method("a quarter", share=0.25), Method("late", waits=1000)])
    assert work == {"one": pytest.approx(240, abs=0.2), "a quarter": pytest.approx(60, abs=0.2)}


def test_a_share_shrinks_without_progress_but_never_to_nothing():
    idle, busy = (Method(name, patience=0.1, least_share=0.05) for name in ("idle", "busy"))
    work = work_of([Method("steady"), idle, busy], finding=[busy])
    assert work["busy"] == pytest.approx(work["steady"], abs=0.2)
    assert 0.05 < work["idle"] / work["steady"] < 0.07


def test_a_long_step_waits_for_the_others_even_from_within_another_schedule():
    meter, order = Meter(), []

    def long_step():
        yield from meter.waiting_to_spend(1)
        order.append("long")

    def short_steps():
        for _ in range(15):
            meter.spend(0.125)
            order.append("short")
            yield None

    inner, outer = Schedule(meter), Schedule(meter)
    inner.add(Method("long"), long_step())
    outer.add(Method("inner"), (None for _ in inner))
    outer.add(Method("short"), short_steps())
    list(outer)
    assert order.index("long") in (8, 9)


def covering_code(length):
    model = Model(range(2**length))
    for word in model.vertices:
        model.require([word, *(word ^ 1 << bit for bit in range(length))], "black")
    return model


def test_a_seed_gives_the_same_run():
    first, second = (prover.minimise(covering_code(7), "black", seed=3, out="c") for _ in range(2))
    assert (first.value, first.certified, len(first.statistics["work"]) > 1) == (16, True, True)
    assert (first.statistics["work"], first.sha256) == (second.statistics["work"], second.sha256)


def test_branch_and_bound_cannot_starve_clause_learning(monkeypatch, forked):
    def without_end(self):
        while True:
            self.nodes += 1
            yield

    for name in ("refute", "refute_with"):
        monkeypatch.setattr(
            f"prover.solve.backends.arguments.branching.BranchAndBound.{name}", lambda *a: without_end(a[0])
        )
    monkeypatch.setattr(schedule, "BRANCHING", Method("branch and bound", share=6, patience=0.1, least_share=0.3))
    monkeypatch.setattr("prover.solve.backends.cdcl.methods.FIRST_SLICE", 5)
    answer = prover.minimise(covering_code(5), "black")
    assert (answer.value, answer.statistics["work"]["branch and bound"] > 0) == (7, True)


# Finding solutions


@needs_a_compiler
@given(problems(), st.lists(st.integers(-4, 4), min_size=8, max_size=8), st.integers(0, 9))
def test_local_search_reaches_the_cheapest_solution_of_a_small_problem(problem, weights, seed):
    constraints = [each for each in problem.constraints if not isinstance(each, prover.Connected)]
    problem = Problem(problem.vertices, problem.colours, (), constraints, domains=problem.domains)
    cost = Objective(tuple((v, v % problem.colours, w) for v, w in enumerate(weights[: problem.vertices]) if w), 3)
    solutions = all_colourings(problem)
    if walk.can_walk(problem, cost):
        assert walk.Walk(problem, seed).run(200_000) in (solutions or [None])
        cheapest = walk.Walk(problem, seed, cost).run(200_000)
        assert cheapest in ([x for x in solutions if cost.value(x) == min(map(cost.value, solutions))] or [None])


def test_sums_that_would_overflow_are_not_walked():
    assert not walk.can_walk(Problem(2, 2, (), [Count([(0, 1), (1, 1)], max=1, weights=[2**59, 2**59])]))


def half_black(n):
    board = Board(n, n)
    board.exactly(n * n // 2, board.cells, "black")
    return board


@needs_a_compiler
def test_a_large_sum_that_is_easy_to_meet_is_never_encoded():
    answer = prover.prove(half_black(60))
    assert (answer.verdict, answer.certified, answer.statistics["encoding_seconds"]) == ("possible", True, 0)


def test_a_count_that_nothing_can_meet_is_all_that_is_encoded():
    problem = prover.balanced_grid(12, 6)
    impossible = replace(problem, constraints=[Count([(0, 1)], max=-1), *problem.counts.values()])
    answer = prover.prove(impossible, symmetry=False, out="c")
    assert (answer.verdict, answer.certified) == ("impossible", True)
    assert answer.statistics["clauses"] < 10


def test_clause_learning_goes_on_if_the_symmetries_rule_nothing_out(monkeypatch, forked):
    """A model of integers alone has two colours that nothing takes, and that can be swapped."""
    model = Model()
    marks = [model.integer(f"mark {i}", 0, 16) for i in range(6)]
    for a, b in pairwise(marks):
        model.require(a < b)
    model.differ([b - a for a, b in combinations(marks, 2)])
    assert symmetries_of(model.problem())

    class LoggedLoop(methods.Loop):
        def __init__(self, *arguments, **keywords):
            super().__init__(*arguments, **keywords)
            with Path("loops").open("a") as log:
                log.write("started\n")

    monkeypatch.setattr(methods, "Loop", LoggedLoop)
    monkeypatch.setattr(methods, "FIRST_SLICE", 1)
    answer = prover.prove(model, out="c")
    assert (answer.verdict, answer.certified, Path("loops").read_text()) == ("impossible", True, "started\n")


def no_rectangle(n, colours):
    board = Board(n, n, colours=colours)
    for rows, columns, colour in product(combinations(range(n), 2), combinations(range(n), 2), range(colours)):
        board.forbid(product(rows, columns), colour)
    return board


@pytest.mark.parametrize("method", ["LOCAL_SEARCH", "UNBROKEN", "CP_SAT", "SPARE_WORKER"])
def test_each_finder_can_settle_it_alone(monkeypatch, forked, method):
    if method == "LOCAL_SEARCH" and not walk.IS_BUILT:
        pytest.skip("the local search is not built")
    for name in ("LOCAL_SEARCH", "UNBROKEN", "CP_SAT", "SPARE_WORKER", "ARGUMENTS"):
        when = {"share": 1e9} if name == method else {"waits": 1e9}
        monkeypatch.setattr(schedule, name, Method(name, **when))
    monkeypatch.setattr("prover.solve.backends.cdcl.methods.FIRST_SLICE", 2)
    board = no_rectangle(6, 3)
    board.exactly(12, board.cells, 0)
    answer = prover.prove(board, workers=1 + (method == "SPARE_WORKER"), time_limit=60)
    assert (answer.verdict, answer.certified) == ("possible", True)
    work = Counter(answer.statistics["work"])
    assert work[method] > 0 or (method == "SPARE_WORKER" and not work["clause learning"])


# The relaxation


def finished(steps):
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


@pytest.mark.parametrize("seed", range(30))
def test_no_solution_is_below_the_floor_and_all_that_meet_it_are_on_the_face(seed):
    random = Random(seed)
    statements = list(product(range(6), range(colours := random.choice([2, 3]))))
    counts = [
        Count(random.sample(statements, 4), random.sample(statements, 1), random.randint(1, 2), random.randint(3, 5))
        for _ in range(7)
    ]
    problem = Problem(6, colours, (), counts)
    cost = Objective(tuple((v, c, random.choice([-1, 1, 2, 3 * 10 ** (seed % 12)])) for v, c in statements[::2]), 5)
    relaxed = finished(relax(Task(problem, Options(), Meter()), lambda most: cost.between(None, most), -20))
    solutions = all_colourings(problem)
    assert relaxed is not None or not solutions
    if solutions:
        assert -20 < relaxed.floor <= min(map(cost.value, solutions))
        on_the_face = set(all_colourings(relaxed.face or problem))
        assert {x for x in solutions if cost.value(x) == relaxed.floor} <= on_the_face <= set(solutions)


@pytest.mark.parametrize("pivots", [1_500, 1])
def test_the_face_has_the_solution_that_meets_the_bound(monkeypatch, forked, pivots):
    monkeypatch.setattr("prover.solve.backends.arguments.floor.PIVOTS", pivots)
    monkeypatch.setattr("prover.solve.backends.walk.IS_BUILT", False)
    monkeypatch.setattr(schedule, "FROM_THE_BEST", Method("from the best", waits=1e9))
    board = Board(14, 14)
    for cell in board.cells:
        board.require(board.neighbours(cell), "black")
    answer = prover.minimise(board, "black", time_limit=60)
    assert (answer.value, answer.certified, answer.extra["argument"]) == (14 * 16 // 4, True, "counting")


# Bounds at any moment

SCRIPT = """
import prover

def problem():
    model = prover.Model(range(256))
    for word in model.vertices:
        model.require([word, *(word ^ 1 << bit for bit in range(8))], "black")
    return model
"""


def test_the_bounds_are_shown_as_they_move_and_certified_at_the_time_limit():
    lines = []
    answer = prover.minimise(covering_code(8), "black", time_limit=3, progress=lines.append, out="c")
    assert (answer.verdict, answer.certified, answer.lower >= 29) == ("unknown", True, True)
    assert f"is between {answer.lower} and {answer.upper}:" in prover.check("c").statement
    assert any(line.startswith("between 29 and ") for line in lines)


def test_ctrl_c_keeps_the_certified_bounds():
    def interrupt(line):
        if list(Path().glob(".c.*/*/claim.json")):
            lines.append(line)
        if len(lines) > 5 and "writing" not in lines[-2] + line and "checking" not in lines[-2] + line:
            raise KeyboardInterrupt

    lines = []
    with pytest.raises(prover.Interrupted) as stop:
        prover.minimise(covering_code(8), "black", progress=interrupt, out="c")
    answer = stop.value.answer
    assert (answer.verdict, answer.reason, answer.certified) == ("unknown", "it was interrupted", True)
    assert prover.check("c").statement == answer.statement
    assert os.listdir() == ["c"]


@pytest.mark.slow
def test_the_command_prints_them_and_ends_as_interrupted():
    Path("covering.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "prover", "minimise", "covering.py", "--colour", "black", "--json", "--out", "c"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job starts out ignoring it
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True, preexec_fn=heed) as process:
        while not list(Path().glob(".c.*/*/claim.json")):
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.2)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(3)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    answer = json.loads(out)
    assert (process.returncode, err, answer["certified"], answer["lower"] >= 29) == (130, "interrupted\n", True, True)
    assert prover.check("c").verified
