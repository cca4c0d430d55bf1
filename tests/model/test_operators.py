"""Python's operators and functions on facts mean what they do on 0 and 1, or else are refused."""

import functools
import math
import operator
from itertools import product

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from prover import Board, InputError, Model
from prover.model.facts import Expression
from prover.solve.search import probe

FACTS = 3


def row(length=FACTS):
    board = Board(1, length)
    return board, [board.has(cell, "black") for cell in board.cells]


def solutions(model):
    problem = model.problem()
    return sorted(each[: problem.visible] for each in probe(problem, all_solutions=True).solutions())


def negation(value):
    """Python's ~ on a plain 0 or 1 is not the mathematician's."""
    return ~value if isinstance(value, Expression) else 1 - value


def array(*values):
    return numpy.array(values, dtype=object)


COMPARISONS = [operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt]
LINEAR = [
    *COMPARISONS,
    operator.add,
    operator.sub,
    operator.iadd,
    numpy.add,
    numpy.subtract,
    numpy.not_equal,
    lambda a, b: sum([a, b, True]),
    lambda a, b: 3 * a - b * numpy.int64(2),
    lambda a, b: numpy.int64(1) - a + numpy.True_ * b,
    lambda a, b: numpy.int64(1) <= a + b,
    lambda a, b: -a + +b,
    lambda a, b: numpy.sum(array(a, b)),
    lambda a, b: numpy.dot([2, -1], array(a, b)),
    lambda a, b: array(a, b) @ numpy.array([1, 3]),
    lambda a, b: numpy.cumsum(array(a, b))[-1] + numpy.diff(array(a, b))[0],
    lambda a, b: negation(a <= b),
]
ON_INTEGERS = [
    *[operator.mul, operator.floordiv, operator.mod],
    lambda a, b: divmod(a, b)[0],
    lambda a, b: math.prod([a, b]),
    lambda a, b: numpy.prod([a, b]),
    lambda a, b: abs(a - 1) + b,
]
OTHERS = [
    *[operator.truediv, operator.pow, operator.lshift, operator.rshift],
    *[
        operator.and_,
        operator.or_,
        operator.xor,
        max,
        min,
        math.gcd,
        numpy.maximum,
        numpy.logical_and,
        numpy.logical_xor,
    ],
    lambda a, b: a if b else 0,
    lambda a, b: a and b,
    lambda a, b: a or b,
    lambda a, b: a <= b <= 1,
    lambda a, b: a in [b, 1],
    lambda a, b: [a, b] == [b, a],
    lambda a, b: (a, b) < (b, a),
    lambda a, b: sorted([a, b])[0],
    lambda a, b: [a, b].count(1),
    lambda a, b: math.fsum([a, b]),
    *[lambda a, b, f=f: f([a, b]) for f in (any, all)],
    *[
        lambda a, b, f=f: f([a, b])
        for f in (numpy.any, numpy.all, numpy.max, numpy.min, numpy.mean, numpy.count_nonzero)
    ],
    *[lambda a, b, f=f: f(a) + b for f in (int, float, bool, round, math.floor, math.ceil, operator.not_)],
]
LEAVES = st.sampled_from(
    [
        *[operator.itemgetter(i) for i in range(FACTS)] * 2,
        *[lambda x, i=i: negation(x[i]) for i in range(FACTS)],
        *[lambda x, value=value: value for value in (0, 1, 2, -1, True, False)],
    ]
)


def applied(operation, first, second):
    """A plain operand is made an integer, as NumPy does not take two Booleans for numbers."""
    return lambda x: operation(*(each if isinstance(each, Expression) else int(each) for each in (first(x), second(x))))


def expressions(operations):
    return st.recursive(
        LEAVES, lambda inner: st.builds(applied, st.sampled_from(operations), inner, inner), max_leaves=7
    )


def require_same_values(expression, board, stated):
    """In every colouring, the expression on facts has the value that it has on the colouring's own numbers."""
    for colouring in product((0, 1), repeat=FACTS):
        try:
            value = expression(colouring)
        except ZeroDivisionError:
            continue
        assert value == int(value)
        board.require(board.sum([]) + stated == int(value), only_if=[
            board.has(cell, colour) for cell, colour in zip(board.cells, colouring, strict=True)
        ])  # fmt: skip
    assert len(solutions(board)) == 2**FACTS


@settings(max_examples=150)
@given(expressions(LINEAR))
def test_sums_and_comparisons_mean_what_they_do_on_numbers(expression):
    board, facts = row()
    require_same_values(expression, board, expression(facts))


@settings(max_examples=100)
@given(expressions(LINEAR), st.sampled_from(COMPARISONS), expressions(LINEAR))
def test_a_comparison_keeps_just_the_colourings_that_meet_it(left, relation, right):
    board, facts = row()
    board.require(relation(board.sum([]) + left(facts), right(facts)))
    assert solutions(board) == [x for x in product((0, 1), repeat=FACTS) if relation(left(x), right(x))]


@pytest.mark.parametrize("operation", ON_INTEGERS + OTHERS)
def test_any_other_operation_is_refused_or_right(operation):
    operands = [lambda x: x[0], lambda x: negation(x[1]), lambda x: x[0] + x[2], lambda x: x[1] <= x[2], lambda x: 1]
    refused = 0
    for first, second in list(product(operands, repeat=2))[:-1]:  # the last pair has no fact
        board, facts = row()
        expression = applied(operation, first, second)
        try:
            stated = expression(facts)
        except InputError:
            refused += 1
        else:
            require_same_values(expression, board, stated)
    assert refused == 0 if operation in ON_INTEGERS else refused >= 12


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (max, "maximum or minimum"),
        (any, "any_of for `or` or `any`"),
        (lambda x: x[1] in x, "with `is`"),
        (lambda x: x[0] ^ x[1], "a != b"),
        (lambda x: sum(x) / 2, "//"),
        (lambda x: ~sum(x), "not a sum"),
        (lambda x: sum(x[0]), "not a list"),
        (lambda x: len(x[0]), "not a list"),
        (lambda x: {x[0] + 1, x[1] + 1}, "differ"),
        (lambda x: "ab"[x[0]], "no number"),
        (lambda x: x[0] == "black", "whole number"),
        (lambda x: numpy.array(x) == 1, "not yet true or false"),
        (lambda x: numpy.array(x, dtype=int), "no number"),
        (lambda x: numpy.sqrt(x), "sums and facts take"),
        (lambda x: numpy.where(x, 1, 0), "not yet true or false"),
    ],
)
def test_a_refusal_says_what_to_write(misuse, advice):
    with pytest.raises(InputError, match=advice):
        misuse(row()[1])


def test_facts_are_keys_however_they_are_made_again():
    board, x = row(2)
    weights = {board.has((0, 0), 1): 1, ~board.has((0, 1), "black"): 2}
    assert board.has((0, 0), "black") is ~~x[0]
    board.require(board.sum([x[0], ~x[1]], weights=weights) == 2)
    assert solutions(board) == [(0, 0)]


def test_booleans_count_in_sums_and_weights():
    board, (a, b) = row(2)
    board.require(board.sum([a, True, b], weights=numpy.array([True, True, False])) == 2)
    assert solutions(board) == [(1, 0), (1, 1)]


def test_a_long_chain_of_comparisons_is_not_too_deep():
    board, x = row(2000)
    board.require(functools.reduce(operator.ne, x))
    assert board.problem().visible == 2000


def test_a_sum_of_comparisons_is_an_objective():
    model = Model(range(3), [(0, 1), (1, 2), (0, 2)])
    alike = sum(model.has(u, 1) == model.has(v, 1) for u, v in model.edges)
    assert prover.minimise(model, alike).value == 1
    assert prover.maximise(model, model.has(0, 1) != model.has(1, 1)).value == 1


@pytest.mark.parametrize("number", [sum([]), 1 + sum([]), True, numpy.sum([], dtype=int)])
def test_a_sum_that_came_to_a_plain_number_is_no_colour(number):
    board, _ = row()
    for subject in (board, board.problem()):
        with pytest.raises(InputError, match="for a colour write colour="):
            prover.maximise(subject, number)


def test_a_colour_goes_by_its_number_where_no_sum_could_be_meant():
    assert prover.maximise(row()[0], colour=1).value == 3
    assert prover.maximise("grid:4,3", 0).value == 4


@pytest.mark.parametrize(
    "misuse",
    [
        lambda board, theirs: board.require(theirs),
        lambda board, theirs: board.require(theirs + 1 <= 1),
        lambda board, theirs: board.require([theirs == 1]),
        lambda board, theirs: board.exactly(1, board.cells, "black", only_if=~theirs),
        lambda board, theirs: board.between(0, 1, 2 * theirs),
        lambda board, theirs: board.odd([theirs]),
        lambda board, theirs: board.implies([], theirs >= 1),
        lambda board, theirs: board.any_of([theirs]),
        lambda board, theirs: board.runs([1], [theirs]),
        lambda board, theirs: board.network([(1, 2, theirs)]),
        lambda board, theirs: board.try_first([theirs]),
        lambda board, theirs: board.objective(theirs),
        lambda board, theirs: board.flag() + theirs,
        lambda board, theirs: prover.minimise(board, theirs),
        lambda board, theirs: prover.minimise("grid:2,1", theirs),
    ],
)
def test_a_fact_of_another_model_is_refused(misuse):
    with pytest.raises(InputError, match=r"another model|its own model"):
        misuse(Board(2, 2), Board(2, 2).has((1, 0), "black"))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda board: board.runs([2], set(board.cells), "black"),
        lambda board: board.runs({1, 2}, board.cells, "black"),
        lambda board: board.value((0, 0), {5, 3}),
        lambda board: board.sum(frozenset(board.cells), "black", weights=[1, 2, 3, 4]),
        lambda board: Model({"a", "b"}),
        lambda board: Model(["ab"], colours={"red", "green"}),
        lambda board: prover.Count({(0, 1), (1, 1)}, weights=[1, 2]),
        lambda board: prover.Count([(0, 1), (1, 1)], weights={1, 2}),
        lambda board: prover.verify(Model(range(2)), {1, 0}),
    ],
)
def test_a_set_is_refused_where_order_matters(misuse):
    with pytest.raises(InputError, match="a set has no order"):
        misuse(Board(1, 4))


def test_a_move_is_no_set():
    with pytest.raises(InputError, match="a move is a pair"):
        Board(3, 3).neighbours((0, 0), [{2, 1}])


def test_a_rule_takes_no_plain_booleans():
    """They come of a slip, such as comparing a cell with a colour."""
    model = Model(range(2))
    for misuse in (lambda: model.forbid([v == "black" for v in model.vertices]), lambda: model.require([True], 1)):
        with pytest.raises(InputError, match=r"already made this False|facts and no colour"):
            misuse()


def test_a_region_must_be_allowed_its_own_vertex():
    with pytest.raises(InputError, match="holds r1c1 itself"):
        Board(1, 2).divide(holding=[(0, 0)], within={(0, 0): [(0, 1)]})


@pytest.mark.parametrize(
    "rule",
    [
        lambda board, black, used: board.at_most(4, board.cells, "black", only_if=used),
        lambda board, black, used: board.at_least(0, [used], only_if=black),
        lambda board, black, used: board.require(black - black == 0),
        lambda board, black, used: board.even(2 * black),
        lambda board, black, used: board.implies(black, []),
        lambda board, black, used: board.require(board.any_of([black, ~black])),
        lambda board, black, used: board.objective(0 * black),
    ],
)
def test_a_rule_that_speaks_of_a_colour_brings_in_every_colouring(rule):
    board = Board(2, 2)
    tile = next(iter(board.tile("##")))
    black = board.has((0, 0), "black")
    board.all_of([black, tile.used])
    assert len(solutions(board)) == 2
    rule(board, black, tile.used)
    assert len(solutions(board)) == 2 * 16
