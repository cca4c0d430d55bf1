"""Formulas against the answers for single lengths, well past their first terms."""

from itertools import islice, pairwise
from random import Random

import networkx
import pytest

import prover
from prover import Board, Model, family
from prover.checker.claim import SweepTask, costs_in
from prover.checker.problem_file import read_problem
from prover.checker.sequences import Periodic
from prover.families import periods
from prover.families.closed_forms import closed_form
from prover.proof.sweeping import Sweeping
from strips import dominating, independent, random_rules, strip

ASK = {"count": prover.count, "possible": prover.prove, "minimum": prover.minimise, "maximum": prover.maximise}


def directly(kind, board):
    """By one sweep of the board's own problem, a column at a time, with each helper after its first constraint."""
    problem = board.problem()
    as_checked = read_problem(problem.to_json())
    keys = {cell: (cell % board.width, cell) for cell in range(problem.visible)}
    for scope in (each.scope for each in problem.constraints):
        last = max((keys[vertex] for vertex in scope if vertex in keys), default=(0, 0))
        keys = {vertex: (*last, vertex) for vertex in scope} | keys
    costs, at_no_cost = costs_in({"claim": kind}, as_checked) if kind.endswith("mum") else ((), 0)
    order = tuple(sorted(range(problem.vertices), key=lambda vertex: keys.get(vertex, ())))
    result = Sweeping().result_of(SweepTask(as_checked, order, None if kind == "count" else costs))
    if kind in ("count", "possible"):
        return result or 0 if kind == "count" else result is not None
    return None if result is None else at_no_cost + (result if kind == "minimum" else -result)


@pytest.mark.parametrize("seed", [*range(8), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 48))])
def test_random_rules(seed, few_lengths):
    kind, board_for = list(ASK)[seed % 4], random_rules(Random(seed))
    formula = ASK[kind](family(board_for))
    lengths = [*range(1, 8), len(formula.terms) + 1, *range(len(formula.terms) + 50, len(formula.terms) + 53)]
    assert formula.certified
    assert [formula.term(n) for n in lengths] == [directly(kind, board_for(n)) for n in lengths]


def by_rows(n):
    board = Board(n, 2)
    independent(board)
    return board


def two_columns_a_step(n):
    board = Board(3, 2 * n)
    board.tile("##")
    return board


def with_holes(n):
    board = Board(3, n, holes=[(1, column) for column in range(1, n, 2)])
    board.connected("black")
    return board


def ladder(n):
    rails = [[(side, rung) for rung in range(n)] for side in ("left", "right")]
    model = Model(rails[0] + rails[1], [*zip(*rails, strict=True), *pairwise(rails[0]), *pairwise(rails[1])])
    model.connected("black")
    return model


def coloured_cycle(n):
    return prover.graph_colouring(networkx.cycle_graph(n + 2), 3)


def two_paths(n):
    board = Board(3, n + 1)
    board.choose_edges().paths({(0, 0): "a", (0, n): "a", (2, 0): "b", (2, n): "b"})
    return board


def two_regions(n):
    board = Board(2, n)
    board.divide(holding=[(0, 0), (1, n - 1)])
    return board


def hub_on_top(board):
    board.hub("black", board.rows[0])
    board.connected("black")


def either_colour_apart(board):
    is_black = board.flag()
    for edge in board.edges:
        board.forbid(edge, "black", only_if=is_black)
        board.forbid(edge, "white", only_if=~is_black)


def in_no_order(board):
    for cell in set(board.cells):
        for other in set(board.neighbours(cell)):
            board.require([board.all_of([cell, other], "white"), board.has(other, "black")])


def lights_out(board):
    for cell in board.cells:
        board.odd([cell, *board.neighbours(cell)], "black")


VOCABULARY = {
    "rows": by_rows,
    "two columns a step": two_columns_a_step,
    "holes": with_holes,
    "a graph of tuples": ladder,
    "a graph of numbers": coloured_cycle,
    "a torus": strip(lambda board: board.connected("black"), 2, adjacency="torus"),
    "a loop": strip(lambda board: board.choose_edges().loop()),
    "a path": strip(lambda board: board.choose_edges().path(board.cells[0], board.cells[-1])),
    "copies of a tile": strip(lambda board: board.tile({"one": "#", "two": "##"}, copies={"one": 2})),
    "a long differ": strip(lambda board: [board.differ(line) for line in board.rows + board.columns], colours=4),
    "no growth": lambda n: Board(2, 2),
}
WITH_LATE_STARTS = {
    "a parity": strip(lambda board: board.even(board.rows[0], "black", only_if=board.has((0, 0), "white")), 1),
    "a count on a condition": strip(lambda board: board.require(board.sum(board.cells, "black") != 3), 1),
    "all but three": strip(lambda board: board.at_least(len(board.cells) - 3, board.cells, "white"), 1),
}
SLOW = {
    "paths": two_paths,
    "regions": two_regions,
    "a hub": strip(hub_on_top),
    "a tree": strip(lambda board: board.choose_edges().tree(through=board.cells[-1:])),
    "a forest": strip(lambda board: board.choose_edges().no_cycle()),
    "a matching": strip(lambda board: board.choose_edges(moves="king").perfect_matching()),
    "a flag for the whole strip": strip(either_colour_apart),
    "helpers in no order": strip(in_no_order, 1),
    "local parities": strip(lights_out),
    "runs": strip(lambda board: board.runs([2, None], board.cells, "black"), 1),
    "a condition at the far end": strip(
        lambda board: board.exactly(2, board.rows[0], "black", only_if=board.has(board.cells[-1], "black"))
    ),
}


def require_right_counts(function):
    formula = prover.count(family(function))
    lengths = [1, 2, 3, len(formula.terms) + 1, 37]
    assert formula.certified
    assert [formula.term(n) for n in lengths] == [
        prover.count(function(n), backend="sweep", certificate=False).count for n in lengths
    ]


@pytest.mark.parametrize("name", VOCABULARY)
def test_the_vocabulary(name, few_lengths):
    require_right_counts(VOCABULARY[name])


@pytest.mark.parametrize("name", [*WITH_LATE_STARTS, *(pytest.param(name, marks=pytest.mark.slow) for name in SLOW)])
def test_rules_that_take_longer_to_settle_down(name):
    require_right_counts((WITH_LATE_STARTS | SLOW)[name])


def test_the_recurrence_is_the_shortest_and_gives_any_term(few_lengths):
    formula = prover.count(family(strip(lambda board: board.tile("##"))))
    assert (formula.verdict, formula.first, formula.terms, formula.recurrence) == ("formula", 1, [1, 2], [1, 1])
    assert formula.generating_function == "x*(1 + x)/(1 - x - x^2)"
    assert formula.oeis == "a(n) = a(n-1) + a(n-2) for n > 2. G.f.: x*(1 + x)/(1 - x - x^2)."
    assert formula.latex.endswith(r"\sum_{n \ge 1} a(n)\,x^n = \frac{x (1 + x)}{1 - x - x^{2}}$.")
    assert list(islice(formula.sequence(), 300)) == [formula.term(n) for n in range(1, 301)]
    before, last = 1, 1
    for _ in range(10**6 - 1):
        before, last = last, (before + last) % 10**9
    assert formula.term(10**6) % 10**9 == last
    with pytest.raises(prover.InputError, match="from 1 on"):
        formula.term(0)


def test_a_recurrence_that_starts_late(few_lengths):
    def rules(board):
        if board.width < 4:
            board.forbid(board.cells, "black")

    formula = prover.count(family(strip(rules, 1), first=2), guess=[2])
    assert (formula.terms, formula.recurrence, formula.fails_at, formula.holds_from) == ([3, 7, 16], [2], 3, 5)
    assert "first fails at n = 3, but holds for every n ≥ 5" in formula.statement


def test_terms_of_over_4300_digits_are_saved_as_text(few_lengths, monkeypatch):
    monkeypatch.setattr("prover.families.files.LARGEST_PRINTED", 2)
    formula = prover.count(family(strip(independent)))
    assert '"terms": ["3","7"]' in (formula.certificate / "claim.json").read_text() and formula.certified


def test_an_optimum_has_a_closed_form_and_samples(few_lengths):
    board_for = strip(dominating, 4)
    formula = prover.minimise(family(board_for), "black")
    assert (formula.period, formula.step, formula.closed_form, formula.term(10**30)) == (1, 1, "n", 10**30)
    assert formula.oeis.startswith("a(n) = n for n >= 1, except that a(1) = 2, a(2) = 3, a(3) = 4, a(5) = 6, a(6) = 7")
    assert len(formula.solutions) == 3
    for n, solution in zip(formula.extra["sampled"], formula.solutions, strict=True):
        assert prover.verify(board_for(n), solution).verdict == "valid" and sum(map(sum, solution)) == formula.term(n)
    assert formula._repr_svg_().count("minimum") == 3


def test_an_optimum_that_some_lengths_lack(few_lengths):
    formula = prover.maximise(family(strip(lambda board: board.tile("###"), 1)), "tiles")
    assert (formula.terms, formula.period, formula.step, formula.term(100)) == ([None, None, 1], 3, 1, None)
    assert formula.oeis == "a(n) = n/3 for n >= 1; a solution exists just when n is a multiple of 3."


def test_an_optimum_that_grows_at_two_rates(few_lengths):
    def rules(board):
        top, bottom = board.rows
        board.given(top[0], "black")
        for pair in pairwise(top):
            board.differ(pair)
        for pair in pairwise([top[-1], *bottom[::-1]]):
            board.equivalent(*(board.has(cell, "black") for cell in pair))

    formula = prover.minimise(family(strip(rules)), "black")
    assert (formula.terms, formula.step, formula.term(101), formula.term(100)) == ([2, 1], [3, 1], 152, 50)
    assert formula.closed_form == "n/2 if n is even, and (3*n + 1)/2 if n is odd"
    assert prover.check(formula.certificate, family(strip(rules)))


def test_a_period_that_is_too_far_off_is_unknown(few_lengths, monkeypatch):
    def rules(board):
        for pair in board.edges:
            board.equivalent(*(board.has(cell, "black") for cell in pair))
        board.objective(board.sum(board.cells, "white") + 500 * board.has((0, 0), "black"))

    assert prover.minimise(family(strip(rules, 1))).oeis == "a(n) = 500 for n >= 500."
    monkeypatch.setattr(periods, "MOST_BLOCKS", 100)
    formula = prover.minimise(family(strip(rules, 1)))
    assert (formula.verdict, formula.reason) == ("unknown", "no period was found in the first 100 blocks")
    with pytest.raises(prover.Stopped, match="no formula"):
        formula.term(1)


def test_a_closed_form_gives_the_values_that_it_claims_to():
    for seed in range(300):
        rng = Random(seed)
        period, first = rng.randint(1, 6), rng.randint(-3, 3)
        terms = [rng.choice([None, *range(-2, 9)]) for _ in range(period + rng.randrange(12))]
        values = Periodic(terms, rng.choices(rng.sample(range(-6, 7), rng.choice([1, 1, 2])), k=period))
        cases, start, exceptions = closed_form(values, first)
        for n in range(start, start + 40):
            if (value := values.value(n - first)) is not None and exceptions.get(n) != value:
                (case,) = [each for each in cases if n % period in each.remainders]
                assert n not in exceptions and eval(case.plain(), {"n": n, "floor": lambda x: x // 1}) == value
