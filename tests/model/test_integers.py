"""Integers, from a user's expressions to a checked certificate, against Python's own arithmetic."""

import json
import operator
from itertools import pairwise, permutations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from paths import EXAMPLES
from prover import Board, InputError, Model
from prover.solve.encode import integers as encoder

RANGES = {"x": (-3, 2), "y": (0, 4), "z": (1, 3)}
POINTS = [dict(zip(RANGES, values, strict=True)) for values in product(*(range(a, b + 1) for a, b in RANGES.values()))]
OPERATORS = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod, min, max]
RELATIONS = [operator.le, operator.lt, operator.eq, operator.ne, operator.ge]
EXPRESSIONS = st.recursive(
    st.sampled_from(list(RANGES)),
    lambda inner: (
        st.tuples(st.sampled_from(OPERATORS), inner, inner | st.sampled_from([-2, 3]))
        | st.tuples(st.sampled_from([abs, operator.neg]), inner)
    ),
    max_leaves=4,
)
COMPARISONS = st.tuples(st.sampled_from(RELATIONS), EXPRESSIONS, EXPRESSIONS | st.integers(-2, 4))


def evaluated(expression, values, model=None):
    if not isinstance(expression, tuple):
        return values.get(expression, expression)
    function, *operands = expression
    operands = [evaluated(each, values, model) for each in operands]
    if model is not None and function in (min, max):
        return (model.minimum if function is min else model.maximum)(operands)
    return function(*operands)


def holds(comparison, point):
    try:
        return evaluated(comparison, point)
    except ZeroDivisionError:
        return False


def unknowns(model):
    return {name: model.integer(name, *bounds) for name, bounds in RANGES.items()}


def in_order(solutions):
    return sorted(tuple(each.values()) for each in solutions)


@settings(max_examples=40)
@given(COMPARISONS, COMPARISONS, st.booleans())
def test_expressions_mean_what_they_do_in_python(first, second, is_denied):
    """A comparison is false where it divides by 0, so its negation is true there."""
    model = Model()
    values = unknowns(model)
    try:
        stated = [evaluated(each, values, model) for each in (first, second)]
    except InputError as error:
        assert "0" in str(error) and not any(holds(first, each) and holds(second, each) for each in POINTS)
        return
    model.require([stated[0], ~stated[1] if is_denied else stated[1]])
    expected = [each for each in POINTS if holds(first, each) or holds(second, each) != is_denied]
    listing = prover.solutions(model, certificate=True)
    assert in_order(listing) == in_order(expected)
    assert listing.answer.certified


@pytest.mark.parametrize("most_values", [encoder.MOST_VALUES, 4, 0], ids=["in order", "mixed", "in binary"])
@settings(max_examples=15)
@given(st.lists(st.tuples(st.lists(st.integers(-5, 5), min_size=5, max_size=5), st.integers(-6, 6)), max_size=3))
def test_each_encoding_of_an_inequality_loses_nothing_and_is_certified(most_values, rows):
    model = Model(["v"], colours=3)
    x, y, z = unknowns(model).values()
    model.restrict("v", [0, 1, 2])
    for (a, b, c, d, e), bound in rows:
        total = a * x + b * y + c * z + d * model.value("v")
        model.require(total == bound if e > 2 else total <= bound, only_if=[y >= e] if 0 < e < 4 else [])

    def allows(x, y, z, v):
        totals = [(a * x + b * y + c * z + d * v - bound, e) for (a, b, c, d, e), bound in rows]
        return all((total == 0 if e > 2 else total <= 0) or y < e < 4 for total, e in totals)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROVER_START_METHOD", "fork")
        patch.setattr(encoder, "MOST_VALUES", most_values)
        answer = prover.count(model, backend="cadical")
    assert answer.certified
    assert answer.count == sum(allows(*each.values(), v) for each in POINTS for v in range(3))


def send_more_money():
    model = Model()
    s, e, n, d, m, o, r, y = letters = [model.integer(name, 0, 9) for name in "SENDMORY"]
    model.differ(letters, label="different digits")
    model.require(s * m != 0, label="no leading zero")
    total = 1000 * (s + m) + 100 * (e + o) + 10 * (n + r) + d + e
    model.require(total == 10000 * m + 1000 * o + 100 * n + 10 * e + y, label="the sum")
    return model


MONEY = dict(zip("SENDMORY", [9, 5, 6, 7, 1, 0, 8, 2], strict=True))


def small():
    model = Model()
    x, y, z = unknowns(model).values()
    model.differ([x + 3, y, z], label="different")
    model.require(x * z + y >= 2, label="large")
    model.objective(3 * x - abs(y - 2) + z)
    return model, [p for p in POINTS if len({p["x"] + 3, p["y"], p["z"]}) == 3 and p["x"] * p["z"] + p["y"] >= 2]


@pytest.mark.parametrize("backend", ["auto", "cadical", "glucose", "cpsat", "sweep", "search"])
def test_every_back_end_answers_every_question(backend):
    model, expected = small()
    values = [3 * each["x"] - abs(each["y"] - 2) + each["z"] for each in expected]
    assert prover.prove(model, backend=backend).solutions[0] in expected
    assert in_order(prover.solutions(model, backend=backend)) == in_order(expected)
    assert prover.unique(model, backend=backend).verdict == "multiple"
    answers = [question(model, backend=backend) for question in (prover.count, prover.minimise, prover.maximise)]
    assert (answers[0].count, answers[1].value, answers[2].value) == (len(expected), min(values), max(values))
    assert [each.certified for each in answers] == [backend not in ("cpsat", "search")] * 3


def test_a_solution_shows_them_by_name(cli):
    answer = prover.unique(send_more_money())
    assert (answer.verdict, answer.solutions, answer.certified) == ("unique", [MONEY], True)
    assert "S = 9, E = 5" in str(answer)
    answer.picture("money.svg")
    assert "S = 9" in Path("money.svg").read_text("utf-8")
    saved = answer.certificate / "problem.json"
    assert prover.check(prover.unique(saved).certificate, send_more_money())
    assert cli("verify", saved, ", ".join(f"{name} = {value}" for name, value in MONEY.items())).status == 0
    assert cli("prove", saved, "--fix", "E=4", "--json").json["verdict"] == "impossible"
    assert "runs from 0 to 9" in prover.verify(saved, MONEY | {"S": 10}).reason
    assert prover.verify(saved, MONEY | {"Y": 3}).verdict == "invalid"


def test_the_words_of_a_certificate_read_like_the_model(cli):
    model = Model()
    start, end, is_late = model.integer("start", 2, 9), model.integer("end", 0, 20), model.boolean("late")
    model.require(end >= start + 3, label="it takes a while")
    model.require(end <= 7, only_if=~is_late)
    words = cli("check", prover.prove(model).certificate, "--words").out
    assert '"start" is an integer from 2 to 9.' in words
    assert '"start" ≤ "end" - 3' in words or '"end" ≥ "start" + 3' in words
    assert 'If "late" = 0, then "end" ≤ 7' in words


@pytest.mark.slow
def test_wide_integers_are_not_spelt_out():
    model = Model()
    x, y = model.integer("x", 0, 10**9), model.integer("y", -(10**9), 10**9)
    model.require(3 * x + 7 * y == 10**9 + 1)
    model.require(y >= 1000)
    answer = prover.maximise(model, x, witness_first=False)
    best = next(x for x in range((10**9 + 1 - 7000) // 3, 0, -1) if (10**9 + 1 - 3 * x) % 7 == 0)
    assert (answer.value, answer.certified) == (best, True)


def test_differences_that_differ():
    def rulers(length):
        model = Model()
        marks = model.integers("mark", 5, 0, length)
        model.require(marks[0] == 0)
        for left, right in pairwise(marks):
            model.require(left < right)
        model.differ([b - a for position, a in enumerate(marks) for b in marks[position + 1 :]])
        return prover.count(model, backend="cadical")

    assert [(each.count, each.certified) for each in map(rulers, (10, 11))] == [(0, True), (4, True)]


def test_a_circuit_is_one_cycle():
    distances = [[0, 7, 1, 9, 4], [2, 0, 8, 3, 6], [5, 1, 0, 7, 9], [8, 6, 2, 0, 1], [3, 9, 5, 4, 0]]
    model = Model()
    after = model.integers("after", 5, 0, 4)
    model.circuit(after)
    model.objective(model.sum([model.element(row, each) for row, each in zip(distances, after, strict=True)]))
    tours = [(0, *rest) for rest in permutations(range(1, 5))]
    longest = max(sum(distances[tour[i - 1]][tour[i]] for i in range(5)) for tour in tours)
    assert prover.count(model).count == len(tours)
    assert [prover.maximise(model, backend=backend).value for backend in ("cadical", "cpsat")] == [longest] * 2


def test_they_mix_with_a_board():
    board = Board(2, 3)
    black = board.integer("black", 2, 4)
    board.require(board.sum(board.cells, "black") == black)
    board.require(black % 2 == 0)
    board.connected("black")
    solutions = list(prover.solutions(board))
    assert len(solutions) == 7 + 10
    assert all(sum(map(sum, each["cells"])) == each["black"] for each in solutions)


def test_a_job_shop_borrows_a_solution_and_proves_it_the_best(cli):
    answer = cli("minimise", EXAMPLES / "job_shop.py", "--json").json
    assert (answer["value"], answer["certified"]) == (55, True)
    assert cli("verify", EXAMPLES / "job_shop.py", json.dumps(answer["solutions"][0])).status == 0


@pytest.mark.parametrize("name", ["small.cnf", "small.opb", "small.wcnf"])
def test_they_can_be_exported(name):
    model, _ = small()
    prover.export(model, name)
    assert prover.prove(name).verdict == "possible"
    model.require(model.maximum([model.integer("w", 0, 5), 3]) < 3)
    prover.export(model, name)
    assert prover.prove(name).verdict == "impossible"


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda model, x: model.integer("x", 0, 1), "x"),
        (lambda model, x: model.integer("y", 3, 2), "in order"),
        (lambda model, x: model.integer("y", 0, 2.5), "whole number"),
        (lambda model, x: x / 2, "//"),
        (lambda model, x: 2**x, "element"),
        (lambda model, x: [1, 2, 3][x], "element"),
        (lambda model, x: model.maximum([]), "empty"),
        (lambda model, x: model.table([x, x], [(1,)]), "needs 2 entries"),
        (lambda model, x: model.no_overlap([x, x], [1]), "2 starts, 1 durations"),
        (lambda model, x: model.circuit({0, 1}), "order"),
        (lambda model, x: Model().require(x > 1), "model"),
        (lambda model, x: prover.chromatic(model), "integers"),
        (lambda model, x: prover.count(model, up_to_renaming=True), "integers"),
        (lambda model, x: prover.to_explanation(model, "page.html"), "integers"),
    ],
)
def test_misuse_is_refused(misuse, words):
    model = Model()
    with pytest.raises(InputError, match=words):
        misuse(model, model.integer("x", 0, 5))
