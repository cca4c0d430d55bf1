"""Sums, conditions, parity and objectives, against plain predicates on whole solution sets."""

import json
import operator
from itertools import product
from pathlib import Path
from random import Random

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from forging import edit_json
from prover import Board, InputError, Model

RELATIONS = [operator.le, operator.lt, operator.eq, operator.ne, operator.ge, operator.gt]
WEIGHT = st.integers(-4, 4) | st.integers(-(10**9), 10**9)
TERMS = st.lists(st.tuples(WEIGHT, st.integers(0, 3), st.integers(0, 2), st.booleans()), max_size=7)
COLOURINGS = list(product(range(3), repeat=4))


def stated(model, terms):
    return model.sum([w * (model.has(v, c) if yes else ~model.has(v, c)) for w, v, c, yes in terms])


def total(colouring, terms):
    return sum(w for w, v, c, yes in terms if (colouring[v] == c) == yes)


def assert_solutions(model, predicate, **options):
    listing = prover.solutions(model, out="c", **options)
    assert sorted(listing) == [list(each) for each in COLOURINGS if predicate(each)]
    assert options or listing.answer.statement.startswith(("Exactly", "No solution"))


@pytest.mark.parametrize("options", [{}, {"backend": "cpsat"}, {"backend": "search"}], ids=str)
@given(TERMS, TERMS, st.sampled_from(RELATIONS), st.sampled_from(COLOURINGS), st.sampled_from([0, 1, 2]))
def test_comparisons(options, left, right, relation, planted, conditions):
    model, gap = Model(range(4), colours=3), total(planted, left) - total(planted, right)
    only_if = [model.has(v, 0) for v in range(conditions)]
    model.require(relation(stated(model, left), stated(model, right) + gap), only_if=only_if)
    assert_solutions(model, lambda x: any(x[:conditions]) or relation(total(x, left), total(x, right) + gap), **options)


@pytest.mark.slow
@settings(max_examples=60)
@given(TERMS, st.sampled_from(RELATIONS), st.sampled_from(COLOURINGS))
def test_the_watchdog(monkeypatch, forked, terms, relation, planted):
    monkeypatch.setattr("prover_encodings.weighted.LARGE_SUM", 0)  # so that the totalizer is always over budget
    model = Model(range(4), colours=3)
    model.require(relation(stated(model, terms), total(planted, terms)))
    assert_solutions(model, lambda x: relation(total(x, terms), total(planted, terms)))


def test_large_weights_cost_only_their_digits():
    chance, model = Random(1), Model(range(40))
    weights = [chance.randint(1, 10**9) for _ in range(40)]
    model.require(model.sum(range(40), "black", weights=weights) == sum(weights) // 2)
    assert prover.export(model, "f.cnf")["clauses"] < 2 * 30 * 40**2


@given(TERMS, st.booleans(), st.booleans())
def test_parity(terms, odd, conditional):
    model = Model(range(4), colours=3)
    (model.odd if odd else model.even)(stated(model, terms) + 1, only_if=model.has(0, 0) if conditional else ())
    assert_solutions(model, lambda x: (conditional and x[0] != 0) or (total(x, terms) + 1) % 2 == odd)


@pytest.mark.parametrize(
    ("rule", "predicate"),
    [
        (lambda m: m.exactly(2, [1, 2, 3], 1, only_if=m.has(0, 2)), lambda x: x[0] != 2 or x[1:].count(1) == 2),
        (lambda m: m.at_least(5, [1, 2], 1, only_if=m.has(0, 2)), lambda x: x[0] != 2),
        (lambda m: m.at_most(-1, [], only_if=[m.has(0, 2), m.has(1, 2)]), lambda x: x[:2] != (2, 2)),
        (lambda m: m.forbid([0, 1], 0, only_if=m.value(2) > 0), lambda x: x[:2] != (0, 0) or x[2] == 0),
        (lambda m: m.forbid(m.value(0) <= m.value(1)), lambda x: x[0] > x[1]),
        (lambda m: m.implies(m.has(0, 1), [m.has(1, 1), m.value(2) == 2]), lambda x: x[0] != 1 or x[1:3] == (1, 2)),
        (lambda m: m.implies([], m.has(0, 1)), lambda x: x[0] == 1),
        (lambda m: m.equivalent(m.has(0, 1), m.value(1) != m.value(2)), lambda x: (x[0] == 1) == (x[1] != x[2])),
        (lambda m: m.require([m.value(0) > 1, m.value(1) < 1]), lambda x: x[0] > 1 or x[1] < 1),
        (lambda m: m.exactly(1, [m.all_of([0, 1], 0), m.any_of([2, 3], 0)]), lambda x: any(x[:2]) != all(x[2:])),
        (lambda m: m.require([m.any_of([]), ~m.all_of([])]), lambda x: False),
        (lambda m: m.between(3, 4, sum(map(m.value, range(4)))), lambda x: sum(x) in (3, 4)),
        (
            lambda m: m.require(m.value(0, [5, -5, 7]) + 2 * m.has(1, 0) == 7),
            lambda x: (x[0], x[1] > 0) in [(0, 0), (2, 1)],
        ),
        (lambda m: m.require(m.sum([0, 1], 2, weights={0: 4, 1: 6}) == 5), lambda x: False),
        (lambda m: m.require(numpy.int64(3) * m.has(0, 0) - m.has(1, 0) >= numpy.int8(3)), lambda x: x[0] == 0 < x[1]),
        (lambda m: m.require(m.sum([]) == 0), lambda x: True),
        (lambda m: m.odd([], 1), lambda x: False),
        (lambda m: m.odd(range(4), 1), lambda x: x.count(1) % 2 == 1),
    ],
)
def test_logic(rule, predicate):
    model = Model(range(4), colours=3)
    rule(model)
    assert_solutions(model, predicate)


@pytest.mark.parametrize("backend", ["cadical", "cpsat"])
@settings(max_examples=20)
@given(TERMS, st.integers(-5, 5))
def test_any_sum_is_an_objective(backend, terms, constant):
    model = Model(range(4), colours=3)
    model.differ([0, 1])
    values = [total(x, terms) + constant for x in COLOURINGS if x[0] != x[1]]
    assert prover.minimise(model, stated(model, terms) + constant, backend=backend, out="c").value == min(values)
    model.objective(stated(model, terms) + constant)
    Path("saved.json").write_text(json.dumps(model.problem().to_json()))
    answer = prover.maximise("saved.json", backend=backend, out="c")
    assert (answer.value, answer.certified) == (max(values), backend == "cadical")


def knapsack(values=(4, 5, 6)):
    model = Model("abc"[i] for i in range(3))
    model.require(model.sum([*"abc"], "black", weights=[3, 4, 5]) <= 8, label="it fits")
    model.objective(model.sum([*"abc"], "black", weights=values), label="the worth")
    return model


@pytest.mark.parametrize(
    ("file", "change", "why"),
    [
        ("claim.json", lambda data: data.update(lower=11, upper=11), "not the witness's"),
        ("claim.json", lambda data: data.update(lower=9, upper=9, solutions=[[1, 1, 0]]), "do not imply"),
        ("problem.json", lambda data: data.pop("objective"), "no objective"),
        ("problem.json", lambda data: data["objective"].update(constant=1), "not the witness's"),
        ("problem.json", lambda data: data["objective"]["terms"][1].__setitem__(2, 50), "do not imply"),
        ("problem.json", lambda data: data["constraints"][0].update(weights=[3, 0, 5]), "not positive"),
        ("problem.json", lambda data: data["constraints"][0].update(weights=[3, 1, 5]), "do not imply"),
        ("problem.json", lambda data: data["constraints"][0].update(weights=[3, 4.0, 5]), "must be an integer"),
    ],
)
def test_a_forged_optimum_is_rejected(file, change, why):
    answer = prover.maximise(knapsack(), out="c")
    assert (answer.value, bool(prover.check("c", knapsack()))) == (10, True)
    assert "another problem" in prover.check("c", knapsack((4, 5, 7))).reason
    edit_json(Path("c", file), change)
    assert why in prover.check("c").reason


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda b: 0.5 * b.has((0, 0), 1), "whole number.*fractions"),
        (lambda b: b.sum(b.cells, 1, weights=[1, 2.0]), "whole number"),
        (lambda b: b.sum(b.cells, 1, weights=[1]), "2 things to add up, but 1 weights"),
        (lambda b: b.sum(b.cells, 1, weights={(0, 0): 1}), r"no weight for \(0, 1\)"),
        (lambda b: b.require(10**13 * b.flag() >= 1), "over the limit"),
        (lambda b: b.require(b.sum(b.cells, 1) <= 1.5), "whole number"),
        (lambda b: b.require(0 <= b.sum(b.cells, 1) <= 1), "as two"),
        (lambda b: b.require(b.flag() is b.flag()), "already made this False"),
        (lambda b: b.require([b.sum(b.cells, 1)]), "neither true nor false"),
        (lambda b: b.exactly(1, b.cells, 1, only_if=True), "a condition is"),
        (lambda b: b.value((0, 0), [1]), "2 colours, but 1 values"),
        (lambda b: b.objective("black"), "an objective is a sum"),
        (lambda b: prover.minimise(b), "which colour to count"),
    ],
)
def test_misuse(misuse, message):
    with pytest.raises(InputError, match=message):
        misuse(Board(1, 2))


def test_a_long_sum_is_not_too_deep():
    board = Board(100, 100)
    board.require(sum(board.has(cell, 1) for cell in board.cells) >= 1)
    assert board.problem().counts[0].size == 10_000
