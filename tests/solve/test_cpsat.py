"""CP-SAT's native forms against trying everything: whole solution sets and optima."""

import itertools
import random
import threading
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations, product

import pytest

import prover
from oracle import all_colourings
from prover import Board, Connected, Count, Differ, Model, Problem
from prover.errors import CertificationError, InputError
from prover.flat.objective import Objective
from prover.solve.backends import cpsat
from prover.solve.backends.cpsat.model import CpModel
from prover.solve.backends.cpsat.running import new_solver, run
from prover.solve.backends.interface import Floor, Task
from prover.solve.context import Context
from prover.solve.events import Bounds, Result
from prover.solve.meter import Meter
from prover.solve.options import Options
from prover.solve.questions.chromatic import chromatic
from prover.solve.questions.optimise import optimise

FORMS = ["cuts", "flow"]


def few_and_many(few, many):
    slow = pytest.param(range(few, many), marks=pytest.mark.slow)
    return pytest.mark.parametrize("seeds", [range(few), slow], ids=["few", "many"])


def task_for(problem, connectivity="flow", all_solutions=False, **options):
    return Task(problem, Options(backend="cpsat", connectivity=connectivity, **options), Meter(), all_solutions)


def answers(query, problem, **options):
    """Every answer that the query gives on its way, in this process."""
    events = query(problem, Context(Options(backend="cpsat", **options), Meter(), None))
    return [event.answer for event in events if isinstance(event, Bounds | Result)]


def colourings(problem):
    """By trying everything, but giving up on a start as soon as it breaks a count."""
    ending_at = {}
    for count in problem.counts.values():
        ending_at.setdefault(max(count.scope, default=0), []).append(count)
    starts = [()]
    for vertex in range(problem.vertices):
        longer = ((*start, colour) for start in starts for colour in problem.domain(vertex))
        starts = [each for each in longer if all(count.holds(each, ()) for count in ending_at.get(vertex, ()))]
    return list(filter(problem.is_solution, starts))


def assert_lists(problem, expected, connectivity="flow"):
    listed = list(cpsat.solve(task_for(problem, connectivity, all_solutions=True)))
    assert set(listed) <= set(expected)
    assert sorted(each[: problem.visible] for each in listed) == sorted({each[: problem.visible] for each in expected})
    assert next(cpsat.solve(task_for(problem, connectivity)), None) in (expected or [None])


def assert_optimises(problem, expected, rng, **options):
    terms = [(v, c, rng.randint(-9, 9)) for v in range(problem.vertices) for c in problem.domain(v)[-2:]]
    objective = Objective(tuple(terms), rng.randint(-20, 20))
    sense, best = rng.choice([("minimum", min), ("maximum", max)])
    *bounds, last = answers(
        partial(optimise, sense=sense, colour=None), replace(problem, objective=objective), **options
    )
    value = best(map(objective.value, expected), default=None)
    assert (last.verdict, last.value, last.certified) == ("optimal" if expected else "impossible", value, False)
    assert not expected or all(each.lower <= value <= each.upper for each in bounds)


# Loops and paths, whether stated as such or not


def small_graph(rng):
    """Two triangles, so that a loop can fall apart, and some edges between them."""
    return [
        *combinations(range(3), 2),
        *combinations(range(3, 6), 2),
        *rng.sample([*product(range(3), range(3, 6))], 3),
    ]


def chosen_edges(rng):
    model = Model(range(6), small_graph(rng))
    edges, through = model.choose_edges(), rng.sample(range(6), rng.choice([0, 0, 2, 6]))
    match rng.randrange(4):
        case 0:
            edges.path(rng.randrange(6), rng.randrange(6), through)
        case 1:
            edges.connected()
            for vertex in range(6):
                model.require(edges.degree(vertex) <= 2)
        case _:
            edges.loop(through)
    if rng.random() < 0.2:
        model.choose_edges(combinations(range(3), 2), name="other").loop()
    return model.problem()


def cells(rng):
    graph, colours = [*small_graph(rng), (0, 6), (6, 7), (7, rng.randrange(6))], rng.choice([2, 2, 3])
    model = Model(range(8), graph, colours=colours)
    least = rng.choice([0, 1, 2, 2])
    for vertex in range(8):
        neighbours = [u + v - vertex for u, v in graph if vertex in (u, v)]
        model.between(least, 2, neighbours, 1, only_if=model.has(vertex, 1))
        model.restrict(vertex, range(colours if vertex < 2 else 2))
    model.connected(1)
    return model.problem()


def line_graph(rng):
    edges = small_graph(rng)
    edges += rng.sample(edges, rng.choice([0, 0, 0, 1]))  # a second edge between two places makes a cycle of two
    at = [[number for number, edge in enumerate(edges) if place in edge] for place in range(6)]
    counts = [Count([(number, 1) for number in each], min=2, max=2) for each in at]
    return Problem(len(edges), 2, [pair for each in at for pair in combinations(each, 2)], [*counts, Connected(1)])


def narrowed(problem, rng):
    """With a given or a further count, after which a stated loop is still one."""
    colour = min(problem.connected_colours)
    vertices = [vertex for vertex in range(problem.vertices) if colour in problem.domain(vertex)]
    if rng.random() < 0.5:
        return problem.with_constraint(Count([(vertex, colour) for vertex in rng.sample(vertices, 2)], min=1, max=1))
    vertex = rng.choice(vertices)
    return problem.narrowed({vertex: [rng.choice(problem.domain(vertex))]})


SHAPES = [chosen_edges, cells, line_graph]


@few_and_many(6, 120)
@pytest.mark.parametrize("shape", SHAPES)
def test_loops_and_paths(shape, seeds):
    kinds = Counter()
    for seed in seeds:
        rng = random.Random(seed)
        problem = shape(rng)
        for _ in range(rng.choice([0, 1, 1, 2])):
            problem = narrowed(problem, rng)
        expected = colourings(problem)
        assert_lists(problem, expected, FORMS[seed % 2])
        if seed % 4 == 0:
            assert_optimises(problem, expected, rng, connectivity=rng.choice(FORMS))
        kinds[CpModel(problem, lazy=True).figures().get("connectivity_form") == "circuit", bool(expected)] += 1
    assert (kinds[True, True] > len(seeds) // 10) == (shape is chosen_edges)
    assert kinds[False, True] >= len(seeds) // 20


def test_a_problem_that_has_lost_a_constraint_is_no_longer_a_stated_loop():
    board = Board(3, 3)
    board.choose_edges().loop()
    problem = board.problem()
    optional = replace(problem, constraints=problem.constraints[:-1])
    assert [len(list(cpsat.solve(task_for(each, all_solutions=True)))) for each in (problem, optional)] == [13, 14]


def models(problem, fix_flows=False):
    """How many models CP-SAT has, before any repeats are dropped."""
    task, model = task_for(problem), CpModel(problem, lazy=False, listing=True)
    if fix_flows:
        model.fix_flows()
    return sum(isinstance(each, tuple) for each in run(task, model, new_solver(task, model, enumerating=True)))


@pytest.mark.parametrize(("shape", "seed"), list(product(SHAPES, range(4))))
def test_directions_and_fixed_flows_leave_one_model_for_each_solution(shape, seed):
    rng = random.Random(seed)
    problem = shape(rng)
    for each in (problem, narrowed(problem, rng)):
        assert models(each, fix_flows=True) == len(colourings(each))


def test_flows_do_not_multiply_a_count():
    board = Board(3, 3)
    board.connected("black")
    expected = all_colourings(board.problem())
    assert models(board.problem()) > models(board.problem(), fix_flows=True) == len(expected)
    for connectivity in FORMS:
        assert_lists(board.problem(), expected, connectivity)


@pytest.mark.parametrize(
    ("connectivity", "rule", "form"),
    [("flow", "loop", "circuit"), ("cuts", "loop", "circuit"), ("flow", "tree", "flow"), ("cuts", "tree", "cuts")],
)
def test_the_statistics_say_which_form_was_used(connectivity, rule, form):
    board = Board(3, 4)
    getattr(board.choose_edges(), rule)(board.cells)
    answer = prover.prove(board, backend="cpsat", connectivity=connectivity)
    assert (answer.certified, answer.statistics["connectivity_form"]) == (True, form)


def test_impossible_is_not_certified_and_says_what_would_be():
    board = Board(3, 3)
    board.choose_edges().loop(board.cells)
    answer = prover.prove(board, backend="cpsat")
    assert (answer.verdict, answer.certified) == ("impossible", False)
    assert any(note.startswith("not certified") and "--backend cadical" in note for note in answer.notes)


# Counts and objectives


def random_count(rng, size, colours):
    statements = [(rng.randrange(size), rng.randrange(colours)) for _ in range(rng.randint(1, 5))]
    weights = [rng.choice([1, 1, 2, 3]) if rng.random() < 0.3 else 1 for _ in statements]
    split, total = rng.randint(0, len(statements)), sum(weights)
    number = rng.choice([1, total - 1, rng.randint(0, total)])
    least, most = rng.choice([(number, None), (None, number), (number, number)])
    return Count(statements[:split], statements[split:], least, most, weights=weights)


@few_and_many(60, 500)
def test_every_form_of_count_and_differ(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        constraints = [random_count(rng, 4, 3), Differ(rng.choices(range(4), k=rng.choice([0, 2, 3])))]
        problem = Problem(4, 3, (), constraints, domains={0: rng.sample(range(3), rng.randint(1, 3))})
        assert_lists(problem, all_colourings(problem))


@pytest.mark.parametrize(("connectivity", "workers"), [("cuts", 1), ("flow", 1), ("cuts", 2), ("flow", 4)])
@few_and_many(5, 100)
def test_optima_with_connected_colours(connectivity, workers, seeds):
    for seed in seeds:
        rng = random.Random(seed)
        constraints = [random_count(rng, 8, 2), *map(Connected, rng.choice([[1], [1], [0, 1]]))]
        problem = Problem(8, 2, rng.sample([*combinations(range(8), 2)], 9), constraints, helpers=rng.randrange(2))
        assert_optimises(problem, all_colourings(problem), rng, connectivity=connectivity, workers=workers)


def test_costs_that_floats_cannot_tell_apart():
    weights = [2**55 + each for each in (3, 1, 2, 7, 5)]
    cover = [Count([(v, 1), ((v + 1) % 5, 1)], min=1) for v in range(5)]
    problem = Problem(5, 2, (), cover, objective=Objective(tuple((v, 1, w) for v, w in enumerate(weights)), 10**30))
    least = partial(optimise, sense="minimum", colour=None)
    assert answers(least, problem)[-1].value == min(map(problem.objective.value, all_colourings(problem)))
    with pytest.raises(InputError, match="too large for CP-SAT"):
        answers(least, replace(problem, objective=Objective(((0, 1, 2**70),))))


@pytest.mark.parametrize("connectivity", [pytest.param("cuts", marks=pytest.mark.slow), "flow"])
def test_a_witness_and_bounds_come_before_the_end(connectivity):
    """That is what a time limit leaves. This optimum is out of reach, and closing the query has to end CP-SAT."""
    board = Board(9, 9)
    for cell in board.cells:
        board.require([cell, *board.neighbours(cell, "king")], "black")
    board.connected("black")
    threads = threading.active_count()
    context = Context(Options(backend="cpsat", connectivity=connectivity), Meter(), None)
    events = optimise(board.problem(), context, sense="minimum", colour="black")
    answer = next(e.answer for e in events if isinstance(e, Bounds) and e.answer.solutions and e.answer.lower > 0)
    events.close()
    assert answer.lower < answer.upper == sum(map(sum, answer.solutions[0]))
    assert threading.active_count() == threads


@pytest.mark.parametrize("reports", [[(0, 0)], [Floor(2), (1, 0)]], ids=["no solution", "beyond its floor"])
def test_an_optimiser_is_not_believed(reports, monkeypatch):
    monkeypatch.setattr(cpsat, "minimise", lambda task, cost: iter(reports))
    with pytest.raises(CertificationError):
        answers(partial(optimise, sense="minimum", colour=1), Problem(2, 2, (), [Count([(0, 1)], min=1)]))


@pytest.mark.parametrize("symmetry", [True, False])
@few_and_many(8, 100)
def test_chromatic_numbers(symmetry, seeds, monkeypatch):
    monkeypatch.setattr("prover.solve.questions.chromatic.FIRST_MOVES", 0)  # so that CP-SAT has all the work
    for seed in seeds:
        rng = random.Random(seed)
        pentagon = [(v, (v + 1) % 5) for v in range(5)]
        edges = [*pentagon, *((v, 5) for v in rng.sample(range(5), rng.choice([2, 5])))]
        domains = {rng.randrange(6): rng.sample(range(4), rng.randint(1, 3)) for _ in range(rng.choice([0, 0, 1, 2]))}
        problem = Problem(6, 4, (), list(map(Differ, edges)), domains=domains)
        expected = all_colourings(problem)
        assert next(cpsat.solve(task_for(problem, symmetry=symmetry)), None) in (expected or [None])
        if expected:
            *bounds, last = answers(chromatic, problem, symmetry=symmetry)
            assert (last.colours, last.certified) == (min(map(max, expected)) + 1, False)
            assert all(each.lower <= last.colours <= (each.upper or last.colours) for each in bounds)


def test_the_objective_finds_fewer_colours_than_the_first_colouring_has(monkeypatch):
    monkeypatch.setattr("prover.solve.questions.chromatic.FIRST_MOVES", 0)
    monkeypatch.setattr("prover.solve.questions.chromatic.dsatur", lambda problem, graph: [0, 1, 2, 3, 4, 5])
    wheel = [*((v, (v + 1) % 5) for v in range(5)), *((v, 5) for v in range(5))]
    found = answers(chromatic, Problem(6, 6, (), list(map(Differ, wheel))))
    assert (found[1].lower, found[1].upper, found[-1].colours) == (3, 6, 4)


def test_presolve_loses_no_solution_at_large_weights():
    g, model = 10**10, prover.Model(range(5))
    model.require(model.sum(model.vertices, 1, weights=[g + 1, 5 * g, 2 * g + 1, 2 * g, 4 * g]) >= 5 * g + 3)
    model.between(5 * g, 7 * g, model.sum(model.vertices, 1, weights=[5 * g, g, 2 * g + 1, -2 * g, g]))
    assert prover.count(model, backend="cpsat").count == 5


def assert_large_weights_agree_with_brute_force(seed):
    """Weights that are nearly multiples of one large number, and bounds near sums of them, mislead the presolve."""
    chance = random.Random(seed)
    unit, size = 10 ** chance.choice([4, 7, 9, 10, 10, 11, 11]), chance.randint(4, 7)
    model = prover.Model(range(size))

    def weights():
        return [chance.choice([1, 2, 3, 5, -2]) * unit + chance.choice([0, 0, 1, 2]) for _ in range(size)]

    def total(weights, chosen):
        return sum(itertools.compress(weights, chosen))

    solutions = list(itertools.product((0, 1), repeat=size))
    subsets = solutions
    for row in (weights() for _ in range(chance.randint(2, 3))):
        least, most = sorted(total(row, chance.choice(subsets)) + chance.randint(-1, 2) for _ in range(2))
        most = chance.choice([most, sum(map(abs, row))])
        model.between(least, most, model.sum(model.vertices, 1, weights=row))
        solutions = [each for each in solutions if least <= total(row, each) <= most]
    costs, options = weights(), {"backend": "cpsat", "certificate": False}
    cheapest = prover.minimise(model, model.sum(model.vertices, 1, weights=costs), **options)
    assert cheapest.value == min((total(costs, each) for each in solutions), default=None)
    assert prover.count(model, **options).count == len(solutions)
    assert prover.prove(model, **options).verdict == ("possible" if solutions else "impossible")


MISLEADING_SEEDS = (168, 244, 333, 554, 689)  # with its presolve, OR-Tools 9.15 gets these wrong


@pytest.mark.parametrize("seeds", [MISLEADING_SEEDS, pytest.param(range(150), marks=pytest.mark.slow)])
def test_large_weights_agree_with_brute_force(seeds):
    for seed in seeds:
        assert_large_weights_agree_with_brute_force(seed)
