"""The modelling API, against plain predicates on whole solution sets."""

from dataclasses import replace
from itertools import product

import pytest

import prover
from oracle import all_solutions
from prover import InputError
from prover.flat.rule import Rule
from prover.model.board import Board
from prover.model.builder import Model, trusted_lemma


def where(length, colours, predicate):
    return [list(each) for each in product(range(colours), repeat=length) if predicate(*each)]


@pytest.mark.parametrize("adjacency", ["orthogonal", "king", "torus"])
def test_the_balanced_grid_in_five_lines(adjacency):
    board = Board(6, 6, adjacency=adjacency)
    for line in board.rows + board.columns:
        board.exactly(3, line, "black")
    board.connected("black")
    assert board.problem() == prover.balanced_grid(6, 3, adjacency=adjacency)


@pytest.mark.parametrize(
    ("rule", "predicate"),
    [
        (lambda m: m.exactly(2, [*"abc"], "red"), lambda *x: x.count(0) == 2),
        (lambda m: m.at_least(2, [*"aab"], "blue"), lambda a, b, c: a == 2),
        (lambda m: m.at_most(1, iter("abc"), 1), lambda *x: x.count(1) <= 1),
        (lambda m: m.between(1, 2, [*"abc"], 1), lambda *x: x.count(1) in (1, 2)),
        (lambda m: m.differ(m.neighbours("b")), lambda a, b, c: a != c),
        (lambda m: m.given("b", "green"), lambda a, b, c: b == 1),
        (lambda m: (m.restrict("a", [0, 1]), m.restrict("a", [1, 2])), lambda a, b, c: a == 1),
        (lambda m: (m.given("a", 0), m.given("a", 1)), lambda *x: False),
        (lambda m: m.forbid([m.has("a", 0), ~m.has("c", 1)]), lambda a, b, c: a != 0 or c == 1),
        (lambda m: m.require([~m.has("a", 0), m.has("c", 1)]), lambda a, b, c: a != 0 or c == 1),
        (lambda m: m.connected("red"), lambda a, b, c: not a == c == 0 != b),
        (
            lambda m: (m.hub("red", ["a"]), m.connected("red")),
            lambda *x: (0 in x) <= (x[0] == 0 and not x[2] == 0 != x[1]),
        ),
        (lambda m: (m.flag(), m.flag(), m.connected("red")), lambda a, b, c: not a == c == 0 != b),
        (lambda m: m.exactly(2, [m.flag(), m.has("a", 0), m.has("b", 0)]), lambda a, b, c: 0 in (a, b)),
        (lambda m: m.restrict("a", [m.look_alike("blue"), "red"]), lambda a, b, c: a != 1),
    ],
)
def test_rules_on_a_path(rule, predicate):
    model = Model([*"abc"], [("a", "b"), ("b", "c")], colours=["red", "green", "blue"])
    rule(model)
    assert all_solutions(model.problem()) == where(3, 3, predicate)


def test_a_problem_is_a_snapshot():
    board = Board(1, 2)
    before = board.problem()
    board.given((0, 0), "black")
    board.flag()
    assert before == Board(1, 2).problem() != board.problem()


def test_rules_are_data_that_survive_reordering():
    board = Board(1, 3)
    with board.clue("the 1", [(0, 1)], home=(0, 1)):
        board.at_least(1, [(0, 0), (0, 2)], "black")
        board.at_most(1, [(0, 0), (0, 2)], "black", label="its upper bound")
    board.connected("white", label="the clue rule")
    with trusted_lemma(board):
        board.require(board.cells, "black")
    problem = board.problem()
    clue, rule, implied = Rule("the 1", "clue", (1,), 1), Rule("the clue rule"), Rule("", "implied")
    assert problem.rules() == {clue: [0, 1], rule: [2], implied: [3]}
    changed = replace(problem, constraints=[*problem.constraints[:0:-1], prover.Differ([0, 1], "mine")])
    assert changed.rules() == {implied: [0], rule: [1], clue: [2], Rule("mine"): [3]}
    assert sorted(prover.solutions(changed)) == all_solutions(changed) == [[[0, 1, 1]], [[1, 0, 0]]]


def test_parts_of_a_board():
    board = Board(2, 3, holes=[(0, 2)])
    assert board.rows == [[(0, 0), (0, 1)], [(1, 0), (1, 1), (1, 2)]]
    assert board.columns[2] == [(1, 2)]
    assert board.windows(2, 2) == [[(0, 0), (0, 1), (1, 0), (1, 1)]]
    assert board.windows(3, 1) == []
    assert board.neighbours((0, 1)) == [(0, 0), (1, 1)]
    assert board.regions("B A A / B . A") == {"B": [(0, 0), (1, 0)], "A": [(0, 1), (1, 2)]}
    assert Board(1, 3, adjacency="torus").windows(1, 2)[-1] == [(0, 2), (0, 0)]
    assert (1, 1) not in Board(3, 3).border


def test_a_hole_has_a_value_of_its_own_and_parts_its_neighbours():
    board = Board(1, 3, holes=[(0, 1)])
    board.connected("black")
    assert all_solutions(board.problem()) == [[[0, 2, 0]], [[0, 2, 1]], [[1, 2, 0]]]
    assert board.problem().legend.hole == 2


def test_a_pattern_reaches_across_a_hole():
    board = Board(1, 3, holes=[(0, 1)])
    board.forbid_pattern("#.o")
    assert all_solutions(board.problem()) == [[[0, 2, 0]], [[0, 2, 1]], [[1, 2, 1]]]


def test_drawn_givens_and_patterns():
    board = Board(2, 2, colours=3)
    board.givens(["2 .", ". G"], {"G": 1})
    board.forbid_pattern(".o/#.")
    expected = where(4, 3, lambda a, b, c, d: (a, d) == (2, 1) and (b, c) != (0, 1))
    assert all_solutions(board.problem()) == [[each[:2], each[2:]] for each in expected]


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda b: b.exactly(1, b.rows[0], "blak"), "no colour 'blak'; the colours are white, black"),
        (lambda b: b.exactly(1, b.rows[0]), "say which colour"),
        (lambda b: b.exactly(1, b.rows, "black"), r"no cell \[\(0, 0\)"),
        (lambda b: b.exactly(b.rows[0], 1, "black"), "whole number"),
        (lambda b: b.exactly(1.5, b.cells, "black"), "whole number"),
        (lambda b: b.exactly(1, [b.flag()], "black"), "facts and no colour"),
        (lambda b: b.at_least(1, b.flag()), "must be a list"),
        (lambda b: b.require([not b.flag()]), "~fact"),
        (lambda b: b.given((2, 0), "black"), r"from \(0, 0\) to \(1, 2\)"),
        (lambda b: b.given((-1, 0), "black"), "no cell"),
        (lambda b: b.connected(2), "no colour 2"),
        (lambda b: b.windows(0, 2), "1 or more"),
        (lambda b: b.givens("../.."), "2 rows of 2, but the board has 2 of 3"),
        (lambda b: b.givens(".../.."), "row 2 of the drawing"),
        (lambda b: b.givens("..R/..."), "'R' stands for no colour"),
        (lambda b: b.forbid_pattern(".."), "colours no cell"),
        (lambda _: Board(10**6, 10**6), "over the limit"),
        (lambda _: Board(2, 2, adjacency="hex"), "unknown adjacency"),
        (lambda _: Board(2, 2, holes=[(5, 5)]), "no cell"),
        (lambda _: Board(2, 2, holes=[[0, 0]]), "no cell"),
        (lambda _: Board(2, 2, colours="red"), "must be a list"),
        (lambda _: Board(2, 2, colours=["red", "Red"]), "same name"),
        (lambda _: Board(2, 2, colours=10**12), "number of colours"),
        (lambda _: Model(range(10**12)), "number of vertices"),
        (lambda _: Model([1, 1]), "listed twice"),
        (lambda _: Model([1, 2], [(1, 2, 3)]), "a pair"),
        (lambda _: Model(["Spain"], [("Spain", "Spian")]), "did you mean 'Spain'"),
    ],
)
def test_misuse(misuse, message):
    with pytest.raises(InputError, match=message):
        misuse(Board(2, 3))
