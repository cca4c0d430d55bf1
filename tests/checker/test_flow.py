"""Certified flow: the encoding on awkward graphs, and forgeries of the rules that it rests on."""

import json
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import prover
from forging import define, objection
from oracle import all_colourings, all_solutions
from prover import Connected, Count, Problem, balanced_grid
from prover.checker.problem_file import read_problem
from prover.checker.rules import Rules
from prover.solve.encode.pipeline import encode
from prover.solve.encode.strategies import Recipe
from prover.solve.encode.variables import Variables
from prover_encodings.formula import sum_line

NO_SPEED_UPS = {"walls": False, "symmetry": False, "witness_first": False, "planarity": False}


@pytest.mark.parametrize("backend", ["cadical", "glucose"])
@pytest.mark.parametrize("speed_ups", [{}, NO_SPEED_UPS])
def test_a_grid(backend, speed_ups):
    answer = prover.prove(balanced_grid(5, 3), backend=backend, connectivity="flow", **speed_ups)
    assert (answer.verdict, answer.certified, answer.statistics["cuts"]) == ("impossible", True, 0)
    assert prover.check(answer.certificate, balanced_grid(5, 3)).verified


@st.composite
def graphs(draw):
    """With several connected colours, of which some may be given, absent, or open to one vertex only."""
    vertices, colours = draw(st.integers(1, 5)), draw(st.integers(1, 3))
    vertex, colour = st.integers(0, vertices - 1), st.integers(0, colours - 1)
    edges = draw(st.lists(st.tuples(vertex, vertex), max_size=7))
    domains = draw(st.dictionaries(vertex, st.lists(colour, min_size=1), max_size=3))
    connected = draw(st.lists(colour, min_size=1, max_size=3))
    return Problem(vertices, colours, edges, list(map(Connected, connected)), domains=domains)


@given(graphs())
def test_any_graph(problem):
    answer = prover.count(problem, connectivity="flow", out="c")
    assert (answer.count, answer.certified) == (len(all_solutions(problem)), True)


@settings(max_examples=60)
@given(graphs())
def test_every_clause_has_its_reason_and_holds_under_the_stated_meanings(problem):
    solutions = all_colourings(problem)
    assume(solutions)
    formula = encode(problem, Recipe("totalizer", "flow")).formula
    lines = json.loads(
        json.dumps(
            [
                sum_line(each) if isinstance(each, tuple) else each
                for each in formula.justify(range(len(formula.clauses)))
            ],
            default=list,
        )
    )
    rules, clauses = Rules(read_problem(problem.to_json()), None), iter(formula.clauses)
    for line in lines:
        rules.read(line, clauses)
    for colouring in solutions:
        true = meant(problem, colouring, lines)
        assert all(true.intersection(clause) for clause in formula.clauses)


def meant(problem, colouring, lines):
    """The true literals, straight from what docs/certificate.md says that the variables mean."""
    variables = Variables(problem)
    true = {variables.true}
    for row, colour in zip(variables.table, colouring, strict=True):
        true.update(literal if each == colour else -literal for each, literal in row.items())
    for line in lines:
        if line["rule"] == "define":
            weights = line.get("weights", [1] * len(line["of"]))
            total = sum(weight for literal, weight in zip(line["of"], weights, strict=True) if literal in true)
            true.update(
                v if total >= least else -v for v, least in zip(line["variables"], line["at_least"], strict=True)
            )
        elif line["rule"] == "depths":
            colour = problem.constraints[line["constraint"]].colour
            queue = [v for v, c in enumerate(colouring) if c == colour][:1]
            depth = dict.fromkeys(queue, 0)
            for u in queue:
                for v in problem.neighbours[u]:
                    if colouring[v] == colour and v not in depth:
                        depth[v] = depth[u] + 1
                        queue.append(v)
            open_to_it = [v for v in range(problem.vertices) if colour in problem.domain(v)]
            for vertex, digits in zip(open_to_it, line["digits"], strict=True):
                bits = format(depth.get(vertex, 0), f"0{len(digits)}b")
                true.update(digit if bit == "1" else -digit for digit, bit in zip(digits, bits, strict=True))
    return true


# The path 0-1-2. Variables 1 to 3 are its colours, and 4 is true.
PATH = Problem(3, 2, [(0, 1), (1, 2)], [Connected(1), Count([(0, 1)])])
DIGITS = [[10, 11], [12, 13], [14, 15]]
EARLIER = [define(5, 1, [-4, 1]), define(6, 1, [5, 2])]


def depths(**changes):
    return {"rule": "depths", "constraint": 0, "digits": DIGITS, "earlier": [-4, 5, 6]} | changes


def step(variable, u, v, least=12, weights=(4, 4, 2, 1, 2, 1)):
    literals = [u + 1, v + 1, *DIGITS[u], *(-digit for digit in DIGITS[v])]
    return define(variable, least, literals) | {"weights": list(weights)}


def descent(vertex, **changes):
    return {"rule": "descent", "constraint": 0, "vertex": vertex} | changes


START = [*EARLIER, depths()]
STEPS = [step(20, 1, 0), step(21, 1, 2)]


def test_an_honest_descent():
    assert objection(PATH, *START, *STEPS, ([-2, -5, 20, 21], descent(1))) is None


FORGERIES = {
    "too few digits": ([*EARLIER, depths(digits=[[10], [12], [14]])], "a list of 2"),
    "a vertex left out": ([*EARLIER, depths(digits=DIGITS[:2])], "a list of 3"),
    "digits shared": ([*EARLIER, depths(digits=[[10, 11], [10, 11], [14, 15]])], "defined twice"),
    "a colour variable as a digit": ([*EARLIER, depths(digits=[[1, 11], *DIGITS[1:]])], "defined twice"),
    "declared twice": ([*START, depths(digits=[[30, 31], [32, 33], [34, 35]])], "has them already"),
    "not of a connected colour": ([*EARLIER, depths(constraint=1)], "not of kind connected"),
    "something before the first": ([*EARLIER, depths(earlier=[4, 5, 6])], "means something else"),
    "earlier includes itself": ([define(5, 1, [-4, 2]), define(6, 1, [5, 2]), depths()], "means something else"),
    "earlier always holds": ([define(5, 0, [-4, 1]), define(6, 1, [5, 2]), depths()], "means something else"),
    "no depths": ([([-2], descent(1))], "has no depth"),
    "not coloured": ([*START, *STEPS, ([-5, 20, 21], descent(1))], "need not have the colour"),
    "perhaps the root": ([*START, *STEPS, ([-2, 20, 21], descent(1))], "may be the first"),
    "another's earlier": ([*START, *STEPS, ([-2, -6, 20, 21], descent(1))], "may be the first"),
    "a neighbour left out": ([*START, *STEPS, ([-2, -5, 20], descent(1))], "may be nearer"),
    "a negated step": ([*START, *STEPS, ([-2, -5, 20, -21], descent(1))], "may be nearer"),
    "a step up": ([*START, step(20, 0, 1), STEPS[1], ([-2, -5, 20, 21], descent(1))], "may be nearer"),
    "two levels down": ([*START, step(20, 1, 0, 13), STEPS[1], ([-2, -5, 20, 21], descent(1))], "may be nearer"),
    "other place values": (
        [*START, step(20, 1, 0, weights=(4, 4, 1, 2, 1, 2)), STEPS[1], ([-2, -5, 20, 21], descent(1))],
        "may be nearer",
    ),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_forgeries(name):
    steps, complaint = FORGERIES[name]
    assert complaint in objection(PATH, *steps)


def test_format_1_has_no_depths():
    assert "no rule 'depths'" in objection(PATH, *START, claim={"format": 1})


@pytest.mark.parametrize("vertices", [2, 3, 4, 5, 8, 9])
def test_the_longest_path_still_has_room_in_the_digits(vertices):
    order = range(vertices)
    everything = Count([(v, 1) for v in order], min=vertices)
    problem = Problem(vertices, 2, list(pairwise(order)), [Connected(1), everything])
    assert prover.unique(problem, connectivity="flow").verdict == "unique"
