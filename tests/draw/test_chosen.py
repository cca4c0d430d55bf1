"""Solutions of edges, tiles and regions: how they are drawn, and every command on them."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from forging import edit_json
from paths import EXAMPLES
from prover import Board, InputError, Model
from prover.draw import figures, terminal
from prover.io.solution_text import solution_from

TOUR = EXAMPLES / "hamiltonian.py", "--set", "n=4"


def drawn(model, *solutions):
    problem = model.problem()
    return "\n".join(line[2:] for line in terminal.draw(problem, solutions or [next(prover.solutions(problem))]))


def texts_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_a_loop_is_a_line_through_the_cells():
    board = Board(3, 3, holes=[(0, 0)])
    board.choose_edges().loop(board.cells)
    assert drawn(board).split("\n")[1:-1] == ["░   ┌───┐", "    │   │", "┌───┘   │", "│       │", "└───────┘"]


def test_an_edge_round_a_torus_leaves_the_board():
    board = Board(1, 3, adjacency="torus")
    board.choose_edges()
    assert drawn(board, {"edges": [((0, 0), (0, 2))]}) == "\n───╴   ·   ╶───\n"


def test_long_moves_are_numbered_or_else_listed():
    board = Board(2, 5)
    board.choose_edges(moves="knight")
    first, second, other = ((0, 0), (1, 2)), ((0, 4), (1, 2)), ((0, 1), (1, 3))
    assert drawn(board, {"edges": [first, second]}) == "\n 1  ·  ·  ·  3\n ·  ·  2  ·  ·\n"
    assert drawn(board, {"edges": [first, other]}) == "\nedges: r1c1-r2c3, r1c2-r2c4\n"


def test_tiles_are_outlined_over_the_colours_and_differences_are_marked():
    board = Board(1, 3)
    board.at_most(1, board.cells, "black")
    board.pack({"I": "##"})
    left, right = ([{"piece": "I", "cells": [(0, c), (0, c + 1)]}] for c in (0, 1))
    assert drawn(board, {"cells": [[0, 0, 1]], "tiles": left}).split("\n")[2] == "│ I .   I . │   # │"
    lines = drawn(board, {"cells": [[0, 0, 0]], "tiles": left}, {"cells": [[0, 0, 0]], "tiles": right}).split("\n")
    assert (lines[2], lines[6]) == ("│[I .] [I .]│   . │", "│   . │[I .] [I .]│")


def test_tiles_in_several_pieces_are_numbered():
    board = Board(1, 4)
    board.tile("#.#")
    assert drawn(board).split("\n")[2] == "│ 1 │ 2 │ 1 │ 2 │"


def test_a_graphs_objects_are_listed():
    model = Model(["a", "b", "c"], [("a", "b"), ("b", "c")])
    model.choose_edges(name="route").path("c", "a")
    model.divide(holding={"a": 2, "c": 1})
    assert drawn(model) == "\nroute: a - b - c\nregions 1: a, b\nregions 2: c\n"


def test_named_colours_have_a_key_and_can_be_pasted_back():
    problem = prover.load(EXAMPLES / "queens.py", set={"n": 3})
    answer = prover.minimise(problem, "queen")
    assert "key: . is empty, # is queen" in str(answer)
    assert solution_from(str(answer), problem) == answer.solutions[0]
    assert texts_in(answer._repr_svg_()).count("Q") == 1


@pytest.mark.parametrize("on_a_board", [True, False])
def test_names_stay_text(on_a_board):
    name = "_$\\oops$ <b>"
    model = Board(2, 2, colours=[name, "&"]) if on_a_board else Model([name, "x\nverified"], colours=[name, "&"])
    model.given(model.vertices[0], name)
    model.choose_edges([model.vertices[:2]], name=name + "1").connected()
    model.tile({name: "#", "<": "##"}) if on_a_board else model.divide()
    answer = prover.unique(model)
    assert name + "1" in texts_in(answer._repr_svg_())
    assert sum(line.lstrip().startswith("verified") for line in str(answer).splitlines()) == 1


@settings(max_examples=12)
@given(st.data())
def test_any_mixture_can_be_drawn(data):
    rows, columns = data.draw(st.sampled_from([(1, 1), (1, 4), (3, 1), (3, 3), (2, 4)]))
    adjacency = data.draw(st.sampled_from(["orthogonal", "king", "torus"]))
    colours = data.draw(st.sampled_from([1, 3, ["white", "black"], ["empty", "star"], ["red", "blue"]]))
    board = Board(rows, columns, colours=colours, adjacency=adjacency, holes=data.draw(st.sampled_from([[], [(0, 0)]])))
    steps = [
        lambda: board.at_least(1, board.cells, 0),
        lambda: board.choose_edges(name="near").tree(board.cells),
        lambda: board.at_least(1, board.choose_edges(name="far", moves=[(1, 2), (0, 2), (1, 1)]).number),
        lambda: board.tile(["#", "#.#", "##/#."]),
        lambda: board.divide(size=(1, 3)),
    ]
    for number in sorted(data.draw(st.sets(st.integers(0, 4), min_size=2))):
        steps[number]()
    answer = prover.unique(board, certificate=False)
    assert answer.verdict in str(answer)
    assert answer.verdict in texts_in(answer._repr_svg_())


def test_nothing_at_all_can_be_drawn():
    graph, board = Model([]), Board(1, 1, holes=[(0, 0)])
    graph.choose_edges()
    board.tile("##")
    for model in (graph, board):
        model.divide()
        answer = prover.unique(model)
        assert str(answer).startswith("unique")
        assert answer._repr_svg_()


def test_a_large_board_of_objects_is_no_large_graph():
    board = Board(40, 40)
    board.tile("##")
    assert figures.can_draw(board.problem())


@pytest.mark.parametrize(
    "command",
    ["solutions --picture p.svg", "unique --picture p.png", "count --workers 2", "export", "lean --no-check"],
)
def test_commands(command, cli):
    assert cli(*command.split(), *TOUR).status == 0


def test_verify_takes_what_json_prints(cli):
    printed = cli("prove", *TOUR, "--json")
    (solution,) = printed.json["solutions"]
    turned_round = json.dumps({"cycle": [edge[::-1] for edge in reversed(solution["cycle"])]})
    for text in (printed.out, turned_round):
        assert cli("verify", *TOUR, text, "--picture", "p.svg").status == 0
    broken = cli("verify", *TOUR, json.dumps({"cycle": solution["cycle"][1:]}), "--json").json["reason"]
    assert broken == 'it breaks "cycle: two edges at each vertex on the way", at r1c1-r1c2, r1c1-r2c1'
    answer = cli("unique", *TOUR, "--intended", turned_round, "--json").json
    assert (answer["verdict"], answer["solutions"][0]) == ("multiple", solution)
    assert "=cycle" in answer["notes"][1]


@pytest.mark.parametrize(
    "text",
    [
        "01/10",
        "[]",
        '{"cycle": 1}',
        '{"cycle": ""}',
        '{"cycle": [], "cycle": []}',
        '{"cycle": [[[0, 0], [3, 3]]]}',
        '{"cycle": [[[0, 0], [0, 1], [0, 1]]]}',
        '{"cycle": [[[0, 0], [0, true]]]}',
        '{"verdict": "impossible", "solutions": []}',
        '{"cycle": ' + "[" * 900 + "]" * 900 + "}",
    ],
    ids=lambda text: text[:40],
)
def test_a_malformed_solution_gets_one_line(text, cli):
    result = cli("verify", *TOUR, text)
    assert (result.status, result.err.count("\n")) == (2, 1)


@pytest.fixture
def saved():
    board = Board(2, 2, holes=[(1, 1)])
    board.choose_edges(name="one")
    board.choose_edges(name="two")
    Path("p.json").write_text(json.dumps(board.problem().to_json()))
    return "p.json"


def test_fix_finds_the_group_that_is_meant(saved):
    problem = prover.load(saved, fix=["R1C1-R1C2=one", "r1c1-r2c1=not one", "r1c1-r1c2=not two", "r1c1-r2c1=two"])
    assert list(prover.solutions(problem)) == [{"one": [((0, 0), (0, 1))], "two": [((0, 0), (1, 0))]}]


@pytest.mark.parametrize("fix", ["r1c1=black", "r1c1=one", "r1c1-r1c2=1", "r1c1-r1c2=black"])
def test_fix_refuses_a_colour_that_could_never_hold(fix, saved):
    with pytest.raises(InputError, match=r"takes|no rule speaks"):
        prover.load(saved, fix=[fix])


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda data: data["scene"]["groups"][0].update(name="two"), "a name of its own"),
        (lambda data: data["scene"]["groups"][0].update(name="cells"), "a name of its own"),
        (lambda data: data["scene"]["groups"][0].update(members=[[0, 1], [1, 0]]), "twice"),
        (lambda data: data["scene"]["groups"][0].update(members=[[0, 1], [1, 3]]), "on a hole"),
        (lambda data: (data["scene"].pop("shape"), data["scene"].update(places=[1, 1, 2, 3])), "a place twice"),
        (lambda data: data["domains"].pop(0), "choice of colours"),
        (lambda data: data.update(values=[0, 1, 2, 3, 3, 5, 6]), "values of their own"),
    ],
)
def test_a_scene_that_would_misreport_solutions_is_refused(change, why, saved):
    edit_json(saved, change)
    with pytest.raises(InputError, match=why):
        prover.load(saved)


@pytest.mark.parametrize("shape", [{}, {"shape": [1, 3]}])
@pytest.mark.parametrize(
    "extras",
    [
        {"names": {"style": "pearls"}},
        {"values": [-20, 10**400, 3], "names": {"colours": ["a"], "vertices": ["\ud800"]}},
        {"names": {"colours": ["", "x\nverified: yes", "", "", ""], "vertices": ["a"] * 9}},
    ],
)
def test_odd_names_and_values_can_be_shown(shape, extras, cli):
    constraints = [{"kind": "differ", "vertices": [0, 1, 2]}]
    data = {"format": 2, "vertices": 3, "colours": 3, "constraints": constraints, **shape, **extras}
    Path("p.json").write_text(json.dumps(data))
    result = cli("prove", "p.json", "--picture", "p.svg")
    assert (result.status, sum(line.lstrip().startswith("verified") for line in result.out.splitlines())) == (0, 1)
