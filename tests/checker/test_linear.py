"""The checker reads a linear constraint as its author meant it, and rejects integers that are not well formed."""

import json
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from forging import by_sum, edit_json, objection
from prover import Model

X, Y = {"min": -2, "max": 1, "vertex": 0, "colour": 1}, {"min": 5, "max": 7, "vertex": 2, "colour": 1}
RANGE = {"kind": "linear", "integers": [[1, 1]], "max": 7}


def claimed(colouring, constraints, /, **changes):
    """What the checker says of the claim that this is a solution. Vertex 4 is no digit."""
    problem = {"format": 3, "vertices": 5, "colours": 2, "integers": [X, Y], "constraints": [*constraints, RANGE]}
    problem |= changes
    Path("claim").mkdir(exist_ok=True)
    Path("claim/problem.json").write_text(json.dumps(problem))
    Path("claim/claim.json").write_text(json.dumps({"format": 3, "claim": "possible", "solutions": [colouring]}))
    return prover.check("claim")


FACTOR = st.integers(-3, 3).filter(bool)


@settings(max_examples=15)
@given(FACTOR, FACTOR, st.integers(-3, 3), st.none() | st.integers(0, 4), st.booleans())
def test_a_solution_is_accepted_just_when_the_inequality_holds(a, b, offset, width, has_a_condition):
    least = 6 * b + offset
    entry = {"kind": "linear", "integers": [[0, a], [1, b]], "min": least}
    if has_a_condition and min(-2 * a, a) + min(5 * b, 8 * b) < least:
        entry["if"] = {"is": [[4, 1]]}
    else:
        entry |= {"is_not": [[4, 1]], "weights": [2]} | ({} if width is None else {"max": least + width})
    for digits in product((0, 1), repeat=5):
        x, y = -2 + digits[0] + 2 * digits[1], 5 + digits[2] + 2 * digits[3]
        total = a * x + b * y + (0 if "if" in entry else 2 - 2 * digits[4])
        is_met = least <= total <= entry.get("max", total) or ("if" in entry and digits[4] == 0)
        assert bool(claimed(list(digits), [entry])) == (is_met and y <= 7), digits


LINEAR = {"kind": "linear", "integers": [[0, 1]], "min": -2}


@pytest.mark.parametrize(
    ("constraint", "changes", "words"),
    [
        (LINEAR, {"integers": [X | {"max": -3}]}, "no values"),
        (LINEAR, {"integers": [X | {"max": 2**300}]}, "too many"),
        (LINEAR, {"integers": [X | {"vertex": 4}]}, "out of range"),
        (LINEAR, {"integers": [X | {"vertex": -1}]}, "out of range"),
        (LINEAR, {"integers": [X, Y | {"vertex": 1}]}, "share a digit"),
        (LINEAR, {"integers": [X], "helpers": 4}, "only some"),
        (LINEAR, {"colours": 3}, "over two colours"),
        (LINEAR, {"constraints": [RANGE | {"max": 8}]}, "to its range"),
        (LINEAR, {"format": 2}, "integers"),
        (LINEAR | {"integers": [[2, 1]]}, {}, "an integer"),
        (LINEAR | {"integers": [[0, 0]]}, {}, "coefficient is 0"),
        (LINEAR | {"if": {"is": [[4, 1]]}}, {}, "a min that can fail"),
        (LINEAR | {"min": 0, "max": 1, "if": {"is": [[4, 1]]}}, {}, "no max"),
        (LINEAR | {"min": 0, "if": {"is": [[4, 1]], "weights": [2]}}, {}, "weights"),
    ],
)
def test_what_is_not_well_formed_is_rejected(constraint, changes, words):
    assert claimed([0] * 5, [LINEAR])
    assert words in claimed([0] * 5, [constraint], **changes).reason


def apart():
    """Variables 1 to 3 are the digits of x, 4 to 6 those of y, and 7 is true."""
    model = Model()
    model.require(model.integer("x", 0, 7) + 3 <= model.integer("y", 0, 7))
    return model.problem()


@pytest.mark.parametrize(("x_reaches", "y_reaches", "follows"), [(2, 5, True), (2, 4, True), (2, 6, False)])
def test_a_bound_on_one_integer_gives_just_the_right_one_on_another(x_reaches, y_reaches, follows):
    order = [
        {"rule": "define", "variables": [variable], "at_least": [value], "of": digits, "weights": [1, 2, 4]}
        for variable, value, digits in ((8, x_reaches, [1, 2, 3]), (9, y_reaches, [4, 5, 6]))
    ]
    side = "max" if "max" in apart().to_json()["constraints"][0] else "min"
    step = [-8, 9], by_sum(["define", 8], ["define", 9], [side, 0])
    assert (objection(apart(), *order, step, claim={"format": 3}) is None) == follows


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data["integers"][0].update(min=-1, max=6),
        lambda data: data["constraints"][0].update(integers=[[0, 1], [1, 1]]),
        lambda data: data["objective"].update(constant=1),
        lambda data: data["objective"].update(integers=[[0, 1]]),
        lambda data: data["scene"].update(integers=["x", "x"]),
        lambda data: data["scene"].update(integers=["x"]),
    ],
)
def test_an_optimum_is_not_one_of_another_problem(change):
    model = Model()
    x, y = model.integer("x", 0, 7), model.integer("y", 0, 7)
    model.require(x + 3 <= y)
    model.objective(y)
    folder = prover.minimise(model, backend="cadical").certificate
    assert "is 3" in prover.check(folder).statement
    edit_json(folder / "problem.json", change)
    assert not prover.check(folder)
