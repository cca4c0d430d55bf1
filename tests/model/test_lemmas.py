"""What a user marks as implied may guide the search for a solution, and never changes an answer."""

import pytest

import prover
from prover import Board, InputError, Model
from prover.solve.search import probe


def with_a_choice_of_edges():
    board = Board(2, 3)
    edges = board.choose_edges()
    board.between(2, 3, edges.number)
    return board, edges


def listed(model):
    problem = model.problem()
    return sorted(each[: problem.visible] for each in probe(problem, all_solutions=True).solutions())


def in_a_named_rule(board, edges):
    with board.rule("a rule"), board.clue("a clue", board.cells):
        board.require(edges.number == 7)


FALSE_LEMMAS = [
    lambda board, edges: board.require([]),
    lambda board, edges: board.require(edges.has((0, 0), (0, 1))),
    lambda board, edges: board.require(board.all_of([edges.visits((0, 0)), edges.degree((1, 1)) != 1])),
    lambda board, edges: board.odd(edges.number),
    lambda board, edges: board.given((0, 0), "black"),
    lambda board, edges: board.differ(board.cells),
    lambda board, edges: (board.hub("black", board.cells[:1]), board.connected("black")),
    lambda board, edges: board.try_first([board.flag(), ~edges.has((0, 0), (0, 1))]),
    lambda board, edges: edges.connected(),
    lambda board, edges: edges.loop(),
    lambda board, edges: edges.no_cycle(),
    in_a_named_rule,
]


@pytest.mark.parametrize("coloured", [False, True])
@pytest.mark.parametrize("lemma", FALSE_LEMMAS)
def test_a_lemma_is_no_part_of_the_problem(lemma, coloured):
    (board, edges), (plain, _) = with_a_choice_of_edges(), with_a_choice_of_edges()
    with board.implied():
        lemma(board, edges)
    for each in (board, plain) if coloured else ():
        each.exactly(1, each.cells, "black")
    assert board.problem().to_json() == plain.problem().to_json()
    assert listed(board) == listed(plain)


def test_a_false_lemma_changes_no_verdict():
    model = Model(range(3))
    for pair in [(0, 1), (1, 2), (0, 2)]:
        model.differ(pair)
    with model.implied():
        model.require(model.all_of([model.has(0, 0), model.has(0, 1)]))
    assert prover.chromatic(model).colours == 3

    board = Board(1, 4)
    board.exactly(1, board.cells, "black")
    with board.implied():
        board.given((0, 0), "black")
    assert (prover.count(board).count, prover.unique(board).verdict) == (4, "multiple")
    assert prover.maximise(board, board.has((0, 3), "black")).value == 1
    assert prover.verify(board, [[0, 1, 0, 0]]).verdict == "valid"


def test_what_a_lemma_made_can_serve_a_rule():
    (board, edges), (plain, plain_edges) = with_a_choice_of_edges(), with_a_choice_of_edges()
    with board.implied():
        edges.connected()
        corners = board.all_of([edges.visits((0, 0)), edges.visits((1, 2))])
    board.require(corners)
    edges.connected()
    plain_edges.path((0, 0), (1, 2))
    assert listed(board) == listed(plain) != []


def test_lemmas_and_assumptions_guide_the_first_solution():
    board = Board(4, 4)
    board.exactly(5, board.cells, "black")
    with board.implied():
        board.require(board.all_of(board.main_diagonals[1], "black"))
    board.try_first([board.has((2, 2), "black")])
    assert prover.prove(board).solutions == [[[0, 0, 0, 1], [0, 0, 1, 0], [0, 1, 1, 0], [1, 0, 0, 0]]]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda board: board.choose_edges(),
        lambda board: board.tile("##"),
        lambda board: board.divide(),
        lambda board: board.look_alike("black"),
        lambda board: board.objective(board.flag()),
        lambda board: board.reflect_colours(diagonal=[(0, 1)]),
    ],
)
def test_a_lemma_cannot_change_what_a_solution_is(misuse):
    board = Board(2, 2)
    with pytest.raises(InputError, match="before the `with` block"), board.implied():
        misuse(board)
