"""Counting up to symmetry, where colours turn with the board and pieces have names."""

import json
from itertools import product
from pathlib import Path

import pytest

import prover
from forging import edit_json
from paths import FROZEN
from prover import Board, InputError

pytestmark = pytest.mark.usefixtures("solver_alone")

ARROWS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def classes(problem, **options):
    answer = prover.count(problem, up_to_symmetry=True, out="c", **options)
    assert answer.certified
    return answer.count


def arrows(rows, columns):
    board = Board(rows, columns, colours=list(ARROWS))
    board.reflect_colours(left_right=[("left", "right")], diagonal=[("up", "left"), ("right", "down")])
    return board


def dominoes(pieces, **copies):
    board = Board(2, 2)
    board.tile(pieces, turns=False, flips=False, copies=copies)
    return board


@pytest.mark.parametrize(("url", "number"), [("shakashaka/4/4/v", 8), ("gokigen/3/3/v", 61), ("gokigen/2/1/l", 2)])
def test_triangles_and_diagonals_turn_with_the_board(url, number):
    assert classes(url) == number


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 3), (2, 1), (2, 2)])
def test_arrows_turn_as_they_do_in_the_plane(rows, columns):
    """An arrow is its cell's centre and its step, and a symmetry is a matrix that acts on both."""
    centres = [(2 * r - rows + 1, 2 * c - columns + 1) for r in range(rows) for c in range(columns)]
    maps = [
        lambda v, a=a, b=b, swap=swap: (a * v[swap], b * v[1 - swap])
        for a, b, swap in product((1, -1), (1, -1), (0, 1))
    ]
    maps = [each for each in maps if set(map(each, centres)) == set(centres)]
    orbits = {
        frozenset(frozenset(zip(map(each, centres), map(each, steps), strict=True)) for each in maps)
        for steps in product(ARROWS.values(), repeat=rows * columns)
    }
    assert classes(arrows(rows, columns)) == len(orbits)


@pytest.mark.parametrize("order", ["BAV", "ABV", "VAB"])
def test_pieces_are_told_apart_by_name_in_any_order(order):
    drawings = {"A": "##", "B": "##", "V": "#/#"}
    pieces = {name: drawings[name] for name in order}
    assert (classes(dominoes(pieces, A=0)), classes(dominoes(pieces))) == (2, 4)


def test_pieces_with_no_name_are_told_apart_by_shape():
    assert classes(dominoes(["##", "#/#"])) == 1
    assert classes("shikaku/2/2/2h2") == 1


def test_a_saved_problem_keeps_its_symmetries():
    for model, number in ((arrows(1, 2), 7), (dominoes({"H": "##", "V": "#/#"}), 2), (dominoes(["##", "#/#"]), 1)):
        Path("saved.json").write_text(json.dumps(model.problem().to_json()))
        assert classes("saved.json") == classes(model) == number


@pytest.mark.parametrize(
    ("name", "model", "stored", "proviso", "right"),
    [
        ("2-count-with-no-colour-turned", "gokigen/2/1/l", 3, "(with no colour turned)", 2),
        ("2-count-with-pieces-by-order", dominoes({"B": "##", "A": "##", "V": "#/#"}, A=0), 1, "by their order", 2),
    ],
)
def test_a_count_of_format_2_says_what_it_shows(name, model, stored, proviso, right):
    statement = prover.check(FROZEN / name, model).statement
    assert f"{stored} up to rotation and reflection (with" in statement and proviso in statement
    assert classes(FROZEN / name / "problem.json") == right


def reflected(**swaps):
    return lambda data: data["reflections"].update(swaps)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (reflected(left_right=[]), "number of classes is wrong"),
        (reflected(left_right=[[1, 3], [3, 0]]), "two images"),
        (reflected(left_right=[[1, 1]]), "two images"),
        (reflected(left_right=[[0, 1]], diagonal=[[1, 2]]), "four quarter turns"),
        (reflected(left_right=[[1, 4]]), "colour of a hole"),
        (reflected(left_right=[[1, 5]]), "out of range"),
        (reflected(top_bottom=[]), "unknown key"),
        (lambda data: data["reflections"].pop("diagonal"), "missing key"),
        (lambda data: data.pop("reflections"), "number of classes is wrong"),
        (lambda data: data.update(format=2), "unknown key 'reflections'"),
    ],
)
def test_forged_reflections_are_rejected(change, why):
    board = Board(1, 3, colours=list(ARROWS), holes=[(0, 1)])
    board.reflect_colours(left_right=[("left", "right")], diagonal=[("up", "left"), ("right", "down")])
    board.restrict((0, 0), ["right", "up"])
    board.restrict((0, 2), ["left", "up"])
    assert classes(board) == 3
    edit_json("c/problem.json", change)
    assert why in prover.check("c").reason


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda data: data["scene"]["groups"][0].pop("named"), "number of classes is wrong"),
        (lambda data: data["scene"]["groups"][0].update(pieces=["H"] * 4), "number of classes is wrong"),
        (lambda data: data["scene"]["groups"][0].update(named=False), "named is true"),
        (lambda data: data["scene"]["groups"][0].update(kind="edges", pieces=[]), "only for tiles"),
        (lambda data: data.update(format=2), "unknown key 'named'"),
    ],
)
def test_forged_names_of_pieces_are_rejected(change, why):
    assert classes(dominoes({"H": "##", "V": "#/#"})) == 2
    edit_json("c/problem.json", change)
    assert why in prover.check("c").reason


def test_a_certificate_with_other_symmetries_is_of_another_problem():
    plain = Board(1, 2, colours=list(ARROWS))
    for mine, other in ((arrows(1, 2), plain), (dominoes({"H": "##", "V": "#/#"}), dominoes(["##", "#/#"]))):
        classes(mine)
        assert prover.check("c", mine) and "another problem" in prover.check("c", other).reason


def test_reflections_that_no_board_has_are_refused():
    board = Board(2, 2, colours=3)
    board.reflect_colours(left_right=[(0, 1)], diagonal=[(1, 2)])
    with pytest.raises(InputError, match="four quarter turns"):
        board.problem()
