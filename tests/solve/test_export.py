"""Exports in each format, read back by parsers as strict as the competitions', and what `certify` makes of results."""

import json
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.examples.rc2 import RC2
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

import prover
from oracle import all_colourings, problems
from prover import Board, Model, balanced_grid
from prover.flat.objective import Objective
from prover.solve.encode.variables import Variables

TERMS = r"(?:[+-]\d+ x[1-9]\d* )+"


def read_opb(path):
    """The objective, if there is one, and each constraint as its terms, relation and bound."""
    first, *lines = Path(path).read_text("ascii").splitlines()
    variables, size = map(int, re.fullmatch(r"\* #variable= (\d+) #constraint= (\d+)", first).groups())
    lines = [line for line in lines if not line.startswith("*")]

    def terms(text):
        pairs = [(int(variable), int(weight)) for weight, variable in re.findall(r"(\S+) x(\d+)", text)]
        assert len(dict(pairs)) == len(pairs)
        return dict(pairs)

    objective = terms(re.fullmatch(f"min: ({TERMS});", lines.pop(0))[1]) if lines[0].startswith("min") else None
    parts = [re.fullmatch(rf"({TERMS})(>=|=) (-?\d+) ;", line).groups() for line in lines]
    constraints = [(terms(left), relation, int(bound)) for left, relation, bound in parts]
    assert len(constraints) == size
    assert {variable for left, _, _ in constraints for variable in left} == set(range(1, variables + 1))
    return objective, constraints


def clauses_of(constraint):
    """Every assignment that breaks it, ruled out."""
    terms, relation, bound = constraint
    for bits in product((0, 1), repeat=len(terms)):
        total = sum(bit * weight for bit, weight in zip(bits, terms.values(), strict=True))
        if total < bound or (relation == "=" and total > bound):
            yield [-variable if bit else variable for variable, bit in zip(terms, bits, strict=True)]


def colourings_of(problem, clauses):
    variables = Variables(problem)
    with Solver("glucose4", clauses) as solver:
        every = product(*map(problem.domain, range(problem.vertices)))
        return {each for each in every if solver.solve([variables.literal(*pair) for pair in enumerate(each)])}


def value_of(path, cost):
    offset, sign = re.search(r"the objective is (-?\d+) ([+-]) cost", Path(path).read_text()).groups()
    return int(offset) + (cost if sign == "+" else -cost)


@st.composite
def with_objectives(draw):
    problem = draw(problems().filter(lambda each: each.vertices and each.colours))
    term = st.tuples(st.integers(0, problem.vertices - 1), st.integers(0, problem.colours - 1), st.integers(-4, 4))
    objective = Objective(tuple(each for each in draw(st.lists(term, max_size=6)) if each[2]), draw(st.integers(-3, 3)))
    return replace(problem, objective=objective), draw(st.sampled_from(["minimise", "maximise"]))


@given(with_objectives())
def test_opb_has_exactly_the_solutions_and_their_values(case):
    problem, sense = case
    prover.export(problem, "p.opb", sense=sense)
    objective, constraints = read_opb("p.opb")
    expected, variables = set(all_colourings(problem)), Variables(problem)
    assert colourings_of(problem, [clause for each in constraints for clause in clauses_of(each)]) == expected
    for colouring in expected:
        true = {variables.true, *(variables.literal(*pair) for pair in enumerate(colouring))}
        cost = sum(weight for variable, weight in objective.items() if variable in true)
        assert value_of("p.opb", cost) == problem.objective.value(colouring)


@given(with_objectives(), st.booleans())
def test_wcnf_has_exactly_the_solutions_and_the_optimum(case, speed_ups):
    problem, sense = case
    prover.export(problem, "p.wcnf", sense=sense, speed_ups=speed_ups)
    assert all(
        re.fullmatch(r"c .*|(h|[1-9]\d*)( -?[1-9]\d*)+ 0", line) for line in Path("p.wcnf").read_text().splitlines()
    )
    wcnf, expected = WCNF("p.wcnf"), set(all_colourings(problem))
    assert colourings_of(problem, wcnf.hard) == expected
    if expected:
        with RC2(wcnf) as solver:
            solver.compute()
            best = (min if sense == "minimise" else max)(map(problem.objective.value, expected))
            assert value_of("p.wcnf", solver.cost) == best


def bring_back(path):
    """Solve it as another machine would."""
    with Solver("glucose4", CNF(path).clauses, with_proof=True) as solver:
        if solver.solve():
            Path("result").write_text(f"c done\ns SATISFIABLE\nv {' '.join(map(str, solver.get_model()))} 0\n")
        else:
            Path("result").write_text("\n".join([*solver.get_proof(), "0\n"]))


@settings(max_examples=20)
@given(problems(), st.booleans())
def test_there_and_back(problem, speed_ups):
    prover.export(problem, "p.cnf", speed_ups=speed_ups, cardinality="sequential")
    bring_back("p.cnf")
    answer = prover.certify(problem, "result", formula="p.cnf", out="c")
    assert (answer.verdict, answer.certified) == ("possible" if all_colourings(problem) else "impossible", True)


def test_speed_ups_from_the_command_line(cli):
    plain = cli("export", "grid:5,3", "--out", "plain.cnf", "--json").json
    assert cli("export", "grid:5,3", "--out", "p.cnf", "--speed-ups", "--json").json["clauses"] > plain["clauses"]
    bring_back("p.cnf")
    assert "verified: No solution exists: 5×5" in cli("certify", "grid:5,3", "result", "--formula", "p.cnf").out
    wrong = cli("certify", "grid:5,2", "result", "--formula", "p.cnf")
    assert (wrong.status, "is not what this version of prover exports" in wrong.err) == (2, True)


GRID = [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    "text",
    [
        "s SATISFIABLE\nv 1 -2\nv -3 4 5 0\n",
        "\ufeffc hello\r\n\r\ns SATISFIABLE\r\nv 1 4 0\r\n",
        "SAT\n1 -2 -3 4 5 0\n",
        "o 3\nv -x1 x2 x3 -x4 x5\no 2\nv x1 -x2 -x3\nv x4 x5\ns OPTIMUM FOUND\n",
        "o 2\ns OPTIMUM FOUND\nv 10011\n",
    ],
)
def test_models_as_solvers_print_them(text):
    Path("result").write_text(text, "utf-8", newline="")
    answer = prover.certify(balanced_grid(2, 1, connect="none"), "result")
    assert (answer.solutions, answer.certified) == ([GRID], True)


@pytest.mark.parametrize(
    ("text", "status", "complaint"),
    [
        ("s SATISFIABLE\nv 1 -2 -3 4 5 0\n", 1, "2 pieces"),
        ("s SATISFIABLE\nv 1 2 0\n", 1, "no solution of this problem"),
        ("s SATISFIABLE\nv one 0\n", 2, "no literal"),
        ("s UNSATISFIABLE\n", 2, "has no proof"),
        ("s UNKNOWN\n", 2, "neither a model"),
        ("", 2, "neither a model"),
    ],
)
def test_results_that_certify_nothing(text, status, complaint, cli):
    Path("result").write_text(text)
    result = cli("certify", "grid:2,1", "result")
    assert (result.status, result.out, complaint in result.err) == (status, "", True)


def test_the_map_has_the_users_names():
    model = Model(["Kent", "a\np cnf 1 1", "Zoë"], colours=["red", "green"])
    model.flag()
    for name in ("p.cnf", "p.opb", "p.wcnf"):
        prover.export(model, name, map_file="map.json")
        assert '"a\\np cnf 1 1" is "green"' in Path(name).read_text("ascii")
    entries = json.loads(Path("map.json").read_text())
    assert entries[2:] == [{"variable": 3, "vertex": 2, "name": "Zoë", "if_true": "green", "if_false": "red"}]

    board = Board(1, 2)
    board.choose_edges(name="roads")
    prover.export(board, "p.cnf", map_file="map.json")
    (edge,) = json.loads(Path("map.json").read_text())
    assert (edge["name"], edge["if_true"]) == ("r1c1-r1c2", "roads")


@pytest.mark.parametrize(
    ("arguments", "start"),
    [("--out f.OPB", "* #variable="), ("--out f.cnf --to wcnf", "c prover"), ("--out f --to opb24", "* #variable=")],
)
def test_the_format_follows_the_name_or_the_flag(arguments, start, cli):
    assert cli("export", "grid:2,1", *arguments.split()).status == 0
    text = Path(arguments.split()[1]).read_text()
    assert (text.startswith(start), "p cnf" in text, "intsize= " in text) == (True, False, "opb24" in arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        "--minimise --colour 1",
        "--to opb --minimise",
        "--to opb --colour 1",
        "--to wcnf --minimise --maximise --colour 1",
        "--connectivity cuts",
        "--out f --map f",
    ],
)
def test_requests_that_cannot_be_met(arguments, cli):
    result = cli("export", "grid:2,1", *arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
