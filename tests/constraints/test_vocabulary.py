"""The words that puzzles are stated in, against direct enumeration. The genres' own tests cover their usual cases."""

from itertools import groupby, product
from pathlib import Path

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prover
import puzzle_rules
from paths import EXAMPLES
from prover import Board, InputError, Model
from prover.solve.backends.cdcl import methods, probing


def listed(model):
    return sorted(prover.solutions(model))


@given(st.integers(1, 7), st.lists(st.none() | st.integers(1, 3), max_size=3))
def test_runs(length, wanted):
    def has_the_runs(line):
        runs = [len(list(run)) for on, run in groupby(line) if on]
        return len(runs) == len(wanted) and all(each in (None, run) for each, run in zip(wanted, runs, strict=True))

    model = Model(range(length))
    model.runs(wanted, range(length), 1)
    assert listed(model) == [list(line) for line in product((0, 1), repeat=length) if has_the_runs(line)]


@given(st.lists(st.integers(-2, 6), min_size=1, max_size=5, unique=True), st.integers(1, 3), st.integers(-1, 9))
def test_distinct_sum(values, size, total):
    model = Model(range(size), colours=list(map(str, values)))
    model.distinct_sum(total, range(size))
    choices = (list(each) for each in product(range(len(values)), repeat=size) if len(set(each)) == size)
    assert listed(model) == [each for each in choices if sum(values[colour] for colour in each) == total]


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcd")), min_size=1, max_size=6))
def test_network(links):
    def is_one_piece(chosen):
        graph = networkx.Graph([link for link, is_on in zip(links, chosen, strict=True) if is_on])
        graph.add_nodes_from(point for link in links for point in link)
        return networkx.is_connected(graph)

    model = Model(range(len(links)))
    model.network([(a, b, model.has(number, 1)) for number, (a, b) in enumerate(links)])
    assert listed(model) == [list(each) for each in product((0, 1), repeat=len(links)) if is_one_piece(each)]


def test_a_hope_loses_no_solution():
    board = Board(2, 3)
    board.exactly(2, board.cells, "black")
    expected = listed(board)
    with board.implied():
        board.at_most(2, board.rows[0], "black")
    board.try_first([board.has(cell, "black") for cell in board.rows[0]])
    assert listed(board) == expected


def test_a_region_stays_within_its_bounds():
    board = Board(2, 3)
    board.divide(holding=[(0, 0), (1, 2)], within={(0, 0): board.rows[0]})
    found = [len(each["regions"][0]) for each in prover.solutions(board)]
    assert sorted(found) == [1, 2, 3]


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda board: board.runs([0], board.cells, "black"), "at least 1"),
        (lambda board: board.rectangles([(0, 0)]), "a dictionary"),
        (lambda board: board.divide_by_size({(0, 0): 0}), "at least 1"),
        (lambda board: board.divide(within={(0, 0): []}), "goes with `holding`"),
        (lambda board: board.choose_edges().paths([(0, 0)]), "a dictionary"),
    ],
)
def test_misuse(call, why):
    with pytest.raises(InputError, match=why):
        call(Board(2, 2))


@pytest.mark.parametrize("url", ["nurikabe/5/5/g5k2o1k3g", "nurikabe/5/5/g5k2o1k9g", "nurikabe/5/5/i4l9t2"])
def test_probing_changes_no_answer(forked, monkeypatch, url):
    def noted(loop):
        Path("probed").touch()
        return probe(loop)

    expected, probe = prover.count(url).count, probing.probe
    monkeypatch.setattr(methods, "FIRST_TRY", 0)
    monkeypatch.setattr(probing, "WORTH_FOLLOWING", 0)
    monkeypatch.setattr(probing, "probe", noted)
    answer = prover.unique(url)
    assert (len(answer.solutions), answer.certified, Path("probed").exists()) == (min(expected, 2), True, True)


# Killer and Jigsaw Sudoku

SUDOKU = 'colours = ["1", "2", "3", "4"]\nboxes = 2\ndiffer = ["rows", "columns", "boxes", "cages"]\n'
LISTED = (
    'cages = [{ sum = 7, cells = "r1c2, R1C3 r2c3" }, { cells = ["r2c2", "r3c3"] }, { sum = 5, cells = "r4c1 r4c2" }]'
)
DRAWN = 'cages = ".AA./.BA./..B./CC.."\n[sum]\n'


def stated(text):
    Path("p.toml").write_text(text)
    return prover.load("p.toml")


@pytest.mark.parametrize(
    "cages", ["rows = 4\ncolumns = 4\n" + LISTED, DRAWN + 'cages = [7, "?", 5]', DRAWN + "cages = { A = 7, C = 5 }"]
)
def test_killer_sudoku(cages):
    expected = [
        [[digit - 1 for digit in row] for row in grid]
        for grid in puzzle_rules.sudokus()
        if {grid[0][1], grid[0][2], grid[1][2]} == {1, 2, 4} and grid[1][1] != grid[2][2] and sum(grid[3][:2]) == 5
    ]
    assert listed(stated(SUDOKU + cages)) == expected != []


def test_a_cage_may_repeat_a_digit_unless_it_is_told_to_differ():
    text = 'colours = ["1", "2", "3"]\ncages = "AA"\nsum.cages = 4\n'
    assert [len(listed(stated(text + more))) for more in ("", 'differ = "cages"')] == [3, 2]


@pytest.mark.parametrize("name", ["killer", "jigsaw"])
def test_the_examples_are_sudokus(name):
    answer = prover.unique(EXAMPLES / f"{name}.toml")
    (rows,) = answer.solutions
    assert answer.certified and all(len(set(line)) == len(rows) for line in [*rows, *zip(*rows, strict=True)])
    assert ("stroke-dasharray" in answer._repr_svg_()) == (name == "killer")


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("boxes = 3", "cannot be cut into boxes of 3×3"),
        ("boxes = [2]", "rows and columns"),
        ('differ = "boxes"', "sets out no boxes"),
        ('cages = "AB"', "the drawing has 1 rows of 2"),
        ('cages = [{ cells = "r9c9" }]', "cage 1: 'r9c9' is a hole or no cell"),
        ('cages = [{ cells = "r1c1 r1c1" }]', "has r1c1 twice"),
        ("cages = [{ sum = 3 }]", "has no cells"),
        ('cages = [{ total = 3, cells = "r1c1" }]', "unknown key 'total'"),
        ('cages = [{ sum = 3, cells = "r1c1" }]\nsum.cages = 3', "not in both"),
        ('cages = [{ sum = 1.5, cells = "r1c1" }]', "whole number"),
    ],
)
def test_boxes_and_cages_that_make_no_sense(lines, why):
    with pytest.raises(InputError, match=why):
        stated(f'rows = 4\ncolumns = 4\ncolours = ["1", "2"]\n{lines}')
