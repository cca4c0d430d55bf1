import random
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import pytest

from pages import HOSTILE, Elements, words_of
from prover import Board, CertificationError, Count, InputError, Model, Problem
from prover.explain import explain
from prover.explain.areas import equal_regions_fail
from prover.explain.audit import audit
from prover.explain.rule_page import rule_page
from prover.explain.sums import Span, Tally
from prover.explain.tallies import rule_sum
from prover.explain.weighing import any_sum, periodic_sum
from prover.solve.search import probe

TETROMINOES = {"I": "####", "O": "##/##", "T": "###/.#.", "S": ".##/##.", "L": "###/#.."}


def tiling(rows, columns, pieces, holes=(), **options):
    board = Board(rows, columns, holes=holes)
    board.tile(pieces, **options)
    return board.problem()


def mutilated(n):
    return tiling(n, n, {"domino": "##"}, [(0, 0), (n - 1, n - 1)])


def tour(rows, columns, moves=None):
    board = Board(rows, columns)
    board.choose_edges(moves=moves).loop(through=board.cells)
    return board.problem()


def line_sums(rows, columns):
    board = Board(len(rows), len(columns))
    for line, total in zip(board.rows + board.columns, rows + columns, strict=True):
        board.exactly(total, line, "black")
    return board.problem()


def one_odd_vertex(n):
    board = Board(n, n, adjacency="king")
    model = Model(board.edges)
    for cell in board.cells:
        facts = [model.has(edge, "black") for edge in board.edges if cell in edge]
        halves = [model.flag() for _ in range(len(facts) // 2)]
        model.exactly(2 * len(halves) + (cell == (0, 0)), facts + 2 * halves, label="row 2")
    return model.problem()


def pigeons(names, pairwise=False):
    model = Model(names, colours=len(names) - 1)
    for group in combinations(names, 2) if pairwise else [names]:
        model.differ(group, label=names[0])
    return model.problem()


def regions(side, **options):
    board = Board(side, side)
    board.divide(**options)
    return board.problem()


SUMS = {
    "mutilated": (lambda: mutilated(8), "counting", "Each domino covers one of each", "32 dark cells and 30 light"),
    "bars": (lambda: tiling(10, 10, {"bar": "####"}), "counting", "2×2 blocks", "48 dark cells and 52 light"),
    "tees": (lambda: tiling(10, 10, {"T": "###/.#."}), "parity", "100 ÷ 4 = 25", "an even number and an odd"),
    "tetrominoes": (lambda: tiling(4, 5, TETROMINOES, copies=1), "parity", "Each T covers 1 dark", "copies of T"),
    "tour": (lambda: tour(7, 7, "knight"), "counting", "Each edge covers one of each", "exactly 2 edges"),
    "lines": (lambda: line_sums([5] * 8, [4] * 9 + [5]), "counting", "× 40", "× 41"),
    "handshakes": (lambda: one_odd_vertex(4), "parity", "r1c1 is covered by", "an odd number and an even"),
    "pigeons": (lambda: pigeons(list("abcde")), "counting", "a, b, c, d, e", "at most 4 and exactly 5"),
    "cliques": (lambda: pigeons(list("abcde"), True), "counting", "no two of these", "at most 4 and exactly 5"),
}


@pytest.mark.parametrize("name", SUMS)
def test_one_sum_is_put_into_words(name):
    build, kind, *phrases = SUMS[name]
    answer = explain(build(), "page.html")
    assert (answer.verdict, answer.extra["leaves"]) == ("impossible", None)
    assert kind in answer.notes[0]
    for phrase in phrases:
        assert phrase in words_of("page.html")


@pytest.mark.parametrize("name", SUMS)
def test_forged_sums_are_rejected(name):
    problem = SUMS[name][0]()
    argument = periodic_sum(problem) or any_sum(problem)
    audit(problem, argument)
    forgeries = [replace(argument, weights={**argument.weights, key: w + 1}) for key, w in argument.weights.items()]
    for field in {"by_cells", "by_pieces", "by_rules", "by_vertices"} & vars(argument).keys():
        forgeries.append(replace(argument, **{field: Span(999, 999)}))
    for lot in getattr(argument, "lots", ()):
        for forged in (replace(lot, number=Span(7, 7)), replace(lot, mixes=frozenset({(9,)}))):
            forgeries.append(replace(argument, lots=tuple(forged if each is lot else each for each in argument.lots)))
    assert len(forgeries) > len(argument.weights) > 0
    for forgery in [*forgeries[:8], *forgeries[-12:]]:
        with pytest.raises(CertificationError):
            audit(problem, forgery)
    with pytest.raises(CertificationError):
        audit(replace(problem, constraints=problem.constraints[2:]), argument)


def test_regions_of_one_size_must_divide_the_area():
    assert "modulo 4" in explain(regions(5, size=4), "page.html").notes[0]
    assert "Each region has exactly 4 cells" in words_of("page.html")
    explain(regions(3, holding={(0, 0): 4, (2, 2): 4}), "page.html")
    assert "at most 8 and exactly 9" in words_of("page.html")
    assert equal_regions_fail(regions(5, size=(3, 4))) is None
    with pytest.raises(CertificationError, match="not one of the problem's"):
        audit(regions(5, size=(3, 4)), equal_regions_fail(regions(5, size=4)))


def test_weights_need_not_be_periodic():
    problem = tiling(4, 7, "##", [(0, 1), (1, 1), (2, 1), (3, 1), (3, 0), (0, 2)])
    argument = any_sum(problem)
    audit(problem, argument)
    assert set(argument.weights.values()) <= {-1, 0, 1}


def test_a_rule_that_nobody_stated_is_rejected():
    problem = Problem(2, 2, constraints=[Count([(0, 1), (1, 1)], min=2)])
    terms = tuple(problem.counts[0].terms())
    for position in (0, None):
        forgery = rule_sum(problem, {Tally(terms, 2, 2, 0): 1, Tally(terms, 0, 1, position): -1})
        with pytest.raises(CertificationError, match="not one of the problem's"):
            audit(problem, forgery)


def test_only_impossible_problems_get_a_sum():
    chance, explained = random.Random(0), 0

    def some_statements():
        return chance.choices(list(product(range(4), range(3))), k=chance.randint(0, 4))

    for _ in range(40):
        lowest = [chance.randint(0, 3) for _ in range(chance.randint(1, 4))]
        counts = [Count(some_statements(), some_statements(), least, least + chance.randint(0, 1)) for least in lowest]
        problem = Problem(4, 3, constraints=counts)
        if (argument := any_sum(problem)) is not None:
            audit(problem, argument)
            assert not any(map(problem.is_solution, product(range(3), repeat=4)))
            assert "no solution" in rule_page(problem, argument)
            explained += 1
    assert 10 <= explained < 40


def test_sums_on_boards_with_holes_pass_their_audit():
    chance, cells, explained = random.Random(0), list(product(range(4), repeat=2)), 0
    for piece in ["##", "###", "##/#."] * 9:
        problem = tiling(4, 4, piece, chance.sample(cells, chance.randint(0, 6)))
        argument = periodic_sum(problem) or any_sum(problem)
        if argument is not None:
            audit(problem, argument)
            assert probe(problem).next_solution() is None
            explained += 1
    assert explained >= 10


def test_a_model_of_dominoes_is_drawn_on_their_board():
    board = Board(4, 4, holes=[(0, 0), (3, 3)])
    model = Model(board.edges)
    for cell in board.cells:
        model.exactly(1, [edge for edge in board.edges if cell in edge], "black")
    assert "weights on the cells" in explain(model, "page.html").notes[0]


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: tiling(4, 4, "##"), "8 tiles"),
        (lambda: tour(4, 4), "16 edges"),
        (lambda: regions(4, size=4), "4 regions"),
    ],
)
def test_a_solution_is_drawn(build, words):
    assert explain(build(), "page.html").verdict == "possible"
    assert words in words_of("page.html")


def test_what_no_sum_settles_is_refused():
    with pytest.raises(InputError, match="prover prove can certify"):
        explain(tour(3, 4, "knight"), "page.html")
    assert not Path("page.html").exists()


@pytest.mark.parametrize(
    "build",
    [
        lambda: pigeons([HOSTILE, "b", "c"]),
        lambda: tiling(3, 3, {HOSTILE: "##"}),
        lambda: tiling(2, 2, {HOSTILE: "##"}),
    ],
)
def test_users_text_stays_text(build):
    explain(build(), "page.html")
    assert not {"script", "img"} & dict(Elements("page.html").found).keys()
    assert HOSTILE in words_of("page.html")
