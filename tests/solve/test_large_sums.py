"""A sum that is too large for a unary counter gets adders, whose clauses have reasons like any others."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prover
from forging import read_lines, satisfiable
from oracle import all_solutions, problems
from prover import Count, Model, Problem
from prover.solve.encode.pipeline import encode
from prover.solve.encode.strategies import Recipe
from prover_encodings.adders import Network
from prover_encodings.formula import Formula

pytestmark = pytest.mark.usefixtures("solver_alone")


@pytest.fixture
def all_are_large(monkeypatch, forked):
    for module in ("weighted", "unary_counter"):
        monkeypatch.setattr(f"prover_encodings.{module}.is_too_large", lambda *sizes: True)
    monkeypatch.setattr("prover_encodings.weighted.LARGE_SUM", 0)


@given(
    st.lists(st.tuples(st.sampled_from([1, 2, 3, 4, -1, -2]), st.integers(1, 40)), min_size=1, max_size=7), st.data()
)
def test_the_clauses_allow_just_the_sums_within_the_bounds(terms, data):
    least, most = (data.draw(st.integers(0, sum(weight for _, weight in terms))) for _ in range(2))
    formula = Formula(5)
    network = Network(formula, terms)
    network.require_at_most(most, [])
    network.require_at_least(least, [])
    for true in product(*((v, -v) for v in range(1, 5))):
        total = sum(weight for literal, weight in terms if literal in true)
        assert satisfiable(formula.clauses, true) == (least <= total <= most)


@given(problems())
def test_counts_by_adders_are_right_and_certified(all_are_large, problem):
    answer = prover.count(problem)
    assert (answer.count, answer.certified) == (len(all_solutions(problem)), True)


def test_a_condition_on_integers(all_are_large):
    model = Model([0])
    x, y = (model.integer(name, 0, 10**6) for name in "xy")
    model.require(3 * x + 5 * y <= 7, only_if=model.has(0, "black"))
    model.require(3 * x + 5 * y <= 2, only_if=model.has(0, "white"))
    answer = prover.count(model)
    assert (answer.count, answer.certified) == (4 + 1, True)


@pytest.mark.parametrize(("size", "weight"), [(2_000, 1), (8_000, 1), (300, 2**30 - 1)])
def test_the_clauses_grow_in_step_with_the_sum(size, weight):
    weights = [weight - vertex % weight for vertex in range(size)]
    count = Count([(v, 1) for v in range(size)], min=sum(weights) // 3, max=sum(weights) // 2, weights=weights)
    formula = encode(Problem(size, 2, (), [count]), Recipe("totalizer", "cuts")).formula
    assert len(formula.clauses) < 30 * sum(map(int.bit_count, weights))


def test_a_certificate_has_no_derivation_that_it_does_not_use():
    pairs = [Count([(0, a), (1, b)], max=1) for a, b in product(range(2), repeat=2)]
    problem = Problem(30, 2, (), [Count([(v, 1) for v in range(30)], min=15, max=15), *pairs])
    assert prover.prove(problem, cardinality="adders", out="c").certified
    assert {line["rule"] for line in read_lines("c/reasons.jsonl")} == {"sum"}
