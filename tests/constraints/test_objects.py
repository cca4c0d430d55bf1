"""Edges, tiles and regions, against direct enumeration of whole solution sets."""

import json
from collections import Counter
from itertools import combinations, permutations, product
from pathlib import Path

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from forging import edit_json
from prover import Board, InputError, Model


@st.composite
def graphs(draw):
    size = draw(st.sampled_from([4, 5, 5, 3, 2, 1]))
    pairs = list(combinations(range(size), 2))
    return size, [pair for pair in pairs if draw(st.sampled_from([True, True, False]))][:8]


def listed(model, **options):
    """The solutions, once their number is certified and a saved copy of the problem has given the same."""
    Path("saved.json").write_text(json.dumps(model.problem().to_json()))
    listing = prover.solutions("saved.json", out="c", **options)
    found = list(listing)
    assert options or (listing.answer.statement.startswith(("Exactly", "No solution")) and prover.check("c", model))
    assert not found or prover.verify(model, json.loads(json.dumps(found[0]))).verdict == "valid"
    return found


def is_one_piece(graph):
    return len(graph) > 0 and networkx.is_connected(graph)


def is_path(graph, start, end, through):
    if start == end:
        return len(graph) == 0 and through <= {start}
    degrees = {v: 1 if v in (start, end) else 2 for v in {*graph, *through, start, end}}
    return is_one_piece(graph) and dict(graph.degree) == degrees


EDGE_RULES = {
    "loop": (
        lambda edges, a, b, through: edges.loop(through),
        lambda g, n, a, b, through: is_one_piece(g) and all(d == 2 for _, d in g.degree) and through <= set(g),
    ),
    "path": (lambda edges, a, b, through: edges.path(a, b, through), lambda g, n, a, b, t: is_path(g, a, b, t)),
    "tree": (
        lambda edges, a, b, through: edges.tree(through),
        lambda g, n, a, b, through: networkx.is_tree(g) and through <= set(g) if g else len(through) == 1,
    ),
    "no cycle": (lambda edges, *_: edges.no_cycle(), lambda g, *_: not networkx.cycle_basis(g)),
    "matching": (lambda edges, *_: edges.perfect_matching(), lambda g, n, *_: len(g) == n == 2 * g.size()),
    "connected": (lambda edges, *_: edges.connected(), lambda g, *_: not g or is_one_piece(g)),
    "degrees": (lambda edges, *_: None, lambda *_: True),
}


@pytest.mark.parametrize("name", EDGE_RULES)
def test_edges(name):
    rule, predicate = EDGE_RULES[name]
    seen = Counter()

    @settings(max_examples=30)
    @given(graphs(), st.data(), st.sampled_from([{}, {}, {"backend": "search"}]))
    def attempt(graph, data, options):
        size, pairs = graph
        vertex = st.integers(0, size - 1)
        a, b, through = data.draw(vertex), data.draw(vertex), data.draw(st.sets(vertex, max_size=3))
        model = Model(range(size), [*pairs, *((v, u) for u, v in pairs[:1]), (0, 0)])
        model.flag()  # a helper that is made before the edges has to be numbered after them
        edges = model.choose_edges()
        rule(edges, a, b, through)
        if name == "degrees":
            model.require(edges.degree(a) + edges.visits(b) == 2)
        expected = []
        for chosen in (list(each) for k in range(len(pairs) + 1) for each in combinations(pairs, k)):
            g = networkx.Graph(chosen)
            if predicate(g, size, a, b, through) and (name != "degrees" or dict(g.degree).get(a, 0) + (b in g) == 2):
                expected.append(chosen)
        assert sorted(each["edges"] for each in listed(model, **options)) == sorted(expected)
        assert prover.maximise(model, edges.number, out="c").value == max(map(len, expected), default=None)
        seen[bool(expected)] += 1

    attempt()
    assert seen[True] >= 4


def partitions(things):
    if not things:
        yield []
        return
    for rest in partitions(things[1:]):
        yield [[things[0]], *rest]
        for i in range(len(rest)):
            yield [[things[0], *rest[i]], *rest[:i], *rest[i + 1 :]]


def test_regions():
    seen = Counter()

    @settings(max_examples=70)
    @given(graphs(), st.data())
    def attempt(graph, data):
        n, pairs = graph
        vertex, amount = st.integers(0, n - 1), st.sampled_from([None, None, 1, 2, (1, 2), (2, None), range(2, 4), 0])
        size, number = data.draw(amount), data.draw(amount)
        holding = data.draw(st.none() | st.dictionaries(vertex, amount, max_size=3))
        apart = data.draw(st.none() | st.tuples(vertex, vertex))
        model, whole = Model(range(n), pairs), networkx.Graph(pairs)
        whole.add_nodes_from(range(n))
        regions = model.divide(size=size, number=number, holding=holding)
        if apart:
            model.forbid([regions.together(*apart)])

        def fits(found, wanted):
            if isinstance(wanted, tuple):
                return wanted[0] <= found <= (wanted[1] or found)
            return wanted is None or found == wanted or (isinstance(wanted, range) and found in wanted)

        def is_allowed(region):
            held = [holding[v] for v in region if v in holding] if holding is not None else [None]
            if len(held) != 1 or (apart and set(apart) <= set(region)):
                return False
            return fits(len(region), size if held[0] is None else held[0]) and is_one_piece(whole.subgraph(region))

        expected = [sorted(p) for p in partitions(range(n)) if all(map(is_allowed, p)) and fits(len(p), number)]
        assert sorted(each["regions"] for each in listed(model)) == sorted(expected)
        seen[bool(expected)] += 1

    attempt()
    assert seen[True] >= 15


def test_a_rule_for_each_region():
    board = Board(2, 2)
    board.givens("#o/o#")
    for region in board.divide():
        black = [board.all_of([member, board.has(cell, "black")]) for cell, member in region.members.items()]
        board.exactly(1, black, only_if=region.exists)
    found = listed(board)
    assert (len(found), found[0]["cells"]) == (4, [[1, 0], [0, 1]])


def placements(drawing, shape, turns, flips, wraps):
    import numpy

    piece = numpy.array([[mark == "#" for mark in row] for row in drawing.split("/")])
    images = [numpy.rot90(each, k) for each in (piece, piece[:, ::-1])[: 1 + flips] for k in range(4 if turns else 1)]
    for image, top, left in product(images, range(-3, 4), range(-3, 4)):
        cells = [(top + r, left + c) for r, c in numpy.argwhere(image).tolist()]
        cells = {(r % shape[0], c % shape[1]) for r, c in cells} if wraps else set(cells)
        if len(cells) == piece.sum():
            yield tuple(sorted(cells))


def test_tiles():
    seen = Counter()
    piece = st.sampled_from(["##", "##/#.", "#", ".#/##", "###", "##./.##", "#.#", "#####"])

    @settings(max_examples=60)
    @given(st.sampled_from([(2, 3), (2, 2), (3, 2), (1, 4)]), st.lists(piece, min_size=1, max_size=2), st.data())
    def attempt(shape, drawings, data):
        turns, flips, cover = (data.draw(st.sampled_from([True, False])) for _ in range(3))
        wraps, holes = data.draw(st.sampled_from([False, False, True])), data.draw(st.sampled_from([[], [(0, 1)]]))
        pieces = dict(zip("AB", drawings, strict=False))
        copies = data.draw(st.dictionaries(st.sampled_from(sorted(pieces)), st.integers(0, 2), max_size=1))
        board = Board(*shape, holes=holes, adjacency="torus" if wraps else "orthogonal")
        (board.tile if cover else board.pack)(pieces, copies=copies, turns=turns, flips=flips)
        tiles = {(name, each) for name in pieces for each in placements(pieces[name], shape, turns, flips, wraps)}
        packings = [[]]
        for tile in sorted(tile for tile in tiles if set(tile[1]) <= set(board.cells)):
            packings += [[*each, tile] for each in packings if all(set(tile[1]).isdisjoint(t[1]) for t in each)]
        expected = [
            each
            for each in packings
            if all(sum(name == wanted for name, _ in each) == number for wanted, number in copies.items())
            and (not cover or sum(len(cells) for _, cells in each) == len(board.cells))
        ]
        found = [sorted((tile["piece"], tuple(tile["cells"])) for tile in each["tiles"]) for each in listed(board)]
        assert sorted(found) == sorted(expected)
        seen[bool(expected)] += 1

    attempt()
    assert min(seen[True], seen[False]) >= 5


def test_a_tilings_symmetry_moves_tiles():
    tiled, matched, divided, looped = (Board(4, 4) for _ in range(4))
    tiled.tile("##")
    matched.choose_edges().perfect_matching()
    divided.divide(size=2)
    looped.choose_edges().loop(looped.cells)
    for board, expected in ((tiled, (36, 9)), (matched, (36, 9)), (divided, (36, 9)), (looped, (6, 2))):
        answer = prover.count(board, up_to_symmetry=True, out="c")
        assert (answer.extra["total"], answer.count, answer.certified) == (*expected, True)
    edit_json("c/claim.json", lambda data: data.update(classes=1))
    assert "classes is wrong" in prover.check("c").reason


@pytest.mark.parametrize("up_to_symmetry", [False, True])
def test_counting_up_to_renaming(up_to_symmetry):
    board = Board(2, 3, colours=3, holes=[(0, 1)])
    board.differ([(1, 0), (1, 1)])
    grids = list(prover.solutions(board))

    def images(grid):
        sides = [grid, grid[::-1], [row[::-1] for row in grid], [row[::-1] for row in grid[::-1]]]
        for side, names in product(sides if up_to_symmetry else [grid], permutations(range(3))):
            yield str([[(*names, 3)[value] for value in row] for row in side])

    answer = prover.count(board, up_to_renaming=True, up_to_symmetry=up_to_symmetry, out="c")
    assert answer.count == len({min(images(grid)) for grid in grids}) < len(grids)
    assert "renaming of colours" in answer.statement
    for change, why in (
        ({"up_to": ["symmetry"]}, "classes is wrong"),
        ({"up_to": []}, "up_to is"),
        ({"format": 1}, "no up"),
    ):
        edit_json("c/claim.json", lambda data, change=change: data.update(change))
        assert why in prover.check("c").reason


def test_colours_and_objects_together():
    board = Board(2, 3)
    loop = board.choose_edges(name="loop")
    loop.loop()
    for cell in board.cells:
        board.equivalent(board.has(cell, "black"), ~loop.visits(cell))
    assert sorted(each["cells"] for each in listed(board)) == [[[0, 0, 0]] * 2, [[0, 0, 1]] * 2, [[1, 0, 0]] * 2]
    assert (prover.maximise(board, "black").value, prover.minimise(board, "loop").value) == (2, 4)
    wrong = prover.verify(board, {"cells": [[0, 0, 0]] * 2, "loop": [[(0, 0), (0, 1)]]})
    assert wrong.verdict == "invalid"


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda scene: scene["groups"][0]["members"].pop(), "list of"),
        (lambda scene: scene.update(shape=[1, 5]), "exactly the non-helper"),
        (lambda scene: scene["groups"][0].update(colour=1), "chosen or not"),
        (lambda scene: scene["groups"][0]["members"][0].append(9), "out of range"),
        (lambda scene: scene.update(places=[]), "either a shape or places"),
        (lambda scene: scene["groups"][0]["members"][0].clear(), "distinct places"),
    ],
)
def test_a_forged_scene_is_rejected(change, why):
    board = Board(2, 2)
    board.tile("##")
    edit_json(prover.count(board, out="c").certificate / "problem.json", lambda data: change(data["scene"]))
    assert why in prover.check("c").reason


def test_a_certificate_that_has_lost_its_scene_is_of_another_problem():
    board = Board(2, 2)
    board.tile("##")
    edit_json(prover.count(board, out="c").certificate / "problem.json", lambda data: data.pop("scene"))
    assert "another problem" in prover.check("c", board).reason


def test_values_may_be_given_by_colour():
    model = Model(["a", "b"])
    model.require(model.value("a", {1: 7, 0: 5}) + model.value("b", {"black": 1, "white": 0}) == 7)
    assert list(prover.solutions(model)) == [[1, 0]]


def test_one_fact_may_be_required_or_forbidden():
    model = Model([0, 1])
    model.require(model.has(0, 1))
    model.forbid(model.has(1, 1))
    assert list(prover.solutions(model)) == [[1, 0]]


def test_a_sum_may_use_a_part_many_times():
    model = Model([0, 1])
    previous, total = model.sum([0], 1), model.sum([~model.has(1, 1)])
    for _ in range(55):
        previous, total = total, total + previous
    assert total.collected()[:2] == (((1, 1, -225851433717), (0, 1, 139583862445)), 225851433717)


def test_vertices_that_json_cannot_hold_go_by_their_names():
    ends = (frozenset([1]), 0.5)
    model = Model(ends, [ends])
    model.choose_edges().perfect_matching()
    assert listed(model) == [{"edges": [("frozenset({1})", "0.5")]}]
    assert prover.verify(model, {"edges": [ends]}).verdict == "valid"
    model = Model([0.5, "0.5"])
    model.choose_edges()
    with pytest.raises(InputError, match="would both appear as"):
        model.problem()


def test_moves_and_diagonals():
    board = Board(3, 3, holes=[(1, 1)])
    assert board.neighbours((0, 0), "knight") == [(1, 2), (2, 1)]
    assert board.neighbours((0, 0), [(0, 2), (0, 2), (0, 0), (5, 5)]) == [(0, 2)]
    assert board.sees((0, 0), "king") == [(0, 1), (0, 2), (1, 0), (2, 0)]
    assert board.main_diagonals == [[(0, 0), (2, 2)], [(0, 2), (2, 0)]]
    assert sorted(map(len, Board(2, 3).diagonals)) == [1] * 4 + [2] * 4
    torus = Board(3, 3, adjacency="torus")
    assert (list(map(len, torus.diagonals)), len(torus.sees((0, 0), "king"))) == ([3] * 6, 8)
    assert len(list(board.choose_edges(moves="knight"))) == 8


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda b: b.tile("xx"), "drawn with #"),
        (lambda b: b.tile(".."), "at least one cell"),
        (lambda b: b.tile(["##", "##"]), "listed twice"),
        (lambda b: b.tile({"domino": "##"}, copies={"domnio": 1}), "did you mean 'domino'"),
        (lambda b: b.tile("##", copies=1.5), "whole number"),
        (lambda b: b.tile(["##", "#/#"]), "are the same piece"),
        (lambda b: b.tile(["##", "#."]), "write '##/#.'"),
        (lambda b: b.tile(" ##\n## "), "write . for a gap"),
        (lambda b: b.tile("##", turns="no"), "True or False"),
        (lambda b: (b.tile("##"), prover.maximise(b, "black")), "no rule speaks of colours"),
        (lambda b: (b.divide(), prover.minimise(b, "regions")), "make their `number` the objective"),
        (lambda b: (b.tile("##"), prover.count(b, up_to_renaming=True)), "no rule speaks"),
        (lambda b: (b.tile("##"), b.choose_edges(name="not tiles"), b.problem()), "two things"),
        (lambda b: b.has((0, 0), 1) | b.has((0, 1), 1), "any_of"),
        (lambda b: (b.value((0, 0)) > 0) & (b.value((0, 1)) > 0), "all_of"),
        (lambda _: Model([1, 2], [(1, 2)], colours=0).choose_edges(), "leave `colours` out"),
        (lambda _: Model([1], colours=["1", "2", "blank"]).value(1), "with `values`"),
        (lambda _: Model([1], colours=["0.5", "1.5"]).value(1), "with `values`"),
        (lambda _: Model([1]).value(1, {"black": 5}), "2 colours, but 1 values"),
        (lambda b: b.sum(set(b.cells), 1, weights=range(6)), "no order"),
        (lambda b: b.require(Board(3, 3).choose_edges().number > 1), "another model"),
        (lambda b: b.tile(5), "the pieces are"),
        (lambda b: (b.tile("##"), b.tile("#")), "is taken"),
        (lambda b: b.choose_edges(name="Black"), "taken by a colour"),
        (lambda b: b.choose_edges(moves="bishop"), "moves are"),
        (lambda b: b.choose_edges(moves=(1, 2)), "a move is a pair"),
        (lambda b: b.choose_edges().has((0, 0), (1, 1)), "no edge between"),
        (lambda b: b.choose_edges().path((0, 0), (9, 9)), "no cell"),
        (lambda b: b.divide(size=-1), "negative"),
        (lambda b: b.divide(holding=[(0, 0), (0, 0)]), "listed twice"),
        (lambda b: b.main_diagonals, "square"),
        (lambda b: (b.tile("#"), prover.chromatic(b)), "try minimise"),
        (lambda b: (b.divide(), prover.verify(b, {"regions": [[(0, 0)]]})), "exactly one region"),
        (lambda b: (b.tile("##"), prover.verify(b, [[0] * 3] * 2)), "dictionary with the keys tiles"),
        (lambda _: Board(200, 200).divide(size=4), "possible regions"),
    ],
)
def test_misuse(misuse, message):
    with pytest.raises(InputError, match=message):
        misuse(Board(2, 3))
