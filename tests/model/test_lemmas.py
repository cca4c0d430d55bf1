"""What a user marks as implied is proved before it is used, is refused if it is false, and never changes an answer."""

import json
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prover
from prover import Board, FalseLemma, InputError, Model
from prover.solve.backends import schedule
from prover.solve.search import probe

pytestmark = pytest.mark.usefixtures("solver_alone")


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
    in_a_named_rule,
]
OF_OTHER_KINDS = [
    lambda board, edges: (board.hub("black", board.cells[:1]), board.connected("black")),
    lambda board, edges: board.require([flag := board.flag(), ~flag]),
    lambda board, edges: edges.connected(),
    lambda board, edges: edges.loop(),
    lambda board, edges: edges.no_cycle(),
]


@pytest.mark.parametrize("coloured", [False, True])
@pytest.mark.parametrize("lemma", FALSE_LEMMAS + OF_OTHER_KINDS)
def test_a_lemma_is_no_part_of_the_problem(lemma, coloured):
    (board, edges), (plain, _) = with_a_choice_of_edges(), with_a_choice_of_edges()
    with board.implied():
        lemma(board, edges)
    for each in (board, plain) if coloured else ():
        each.exactly(1, each.cells, "black")
    assert board.problem().to_json() == plain.problem().to_json()
    assert listed(board) == listed(plain)


@pytest.mark.parametrize("lemma", FALSE_LEMMAS)
def test_a_false_lemma_is_refused_with_a_solution(lemma):
    board, edges = with_a_choice_of_edges()
    with board.implied():
        lemma(board, edges)
    with pytest.raises(FalseLemma, match=r"lemma 1 (\(a clue\) )?is false") as refusal:
        prover.prove(board)
    assert prover.verify(board, refusal.value.solution).verdict == "valid"


@pytest.mark.parametrize("lemma", OF_OTHER_KINDS)
def test_a_kind_that_has_no_negation_is_left_out(lemma):
    board, edges = with_a_choice_of_edges()
    with board.implied():
        lemma(board, edges)
    answer = prover.count(board)
    assert (answer.count, answer.extra["lemmas"]) == (21 + 35, {"proved": [], "left_out": ["lemma 1"]})
    assert "lemma 1 is left out, as it is of a kind that cannot be proved" in answer.notes


def one_black_and_it_is_the_first():
    board = Board(1, 4)
    board.exactly(1, board.cells, "black")
    with board.implied():
        board.given((0, 0), "black")
    return board


@pytest.mark.parametrize("question", ["prove", "unique", "count", "chromatic", "minimise"])
def test_every_question_refuses_it(question):
    with pytest.raises(FalseLemma) as refusal:
        getattr(prover, question)(one_black_and_it_is_the_first(), *(["black"] if question == "minimise" else []))
    assert refusal.value.solution[0][0] == 0
    with pytest.raises(FalseLemma):
        next(prover.solutions(one_black_and_it_is_the_first()))
    assert not list(Path().rglob("claim.json"))


def test_the_command_line_draws_the_solution(cli):
    Path("script.py").write_text(
        "import prover\n\ndef problem():\n    board = prover.Board(1, 2)\n"
        "    board.exactly(1, board.cells, 'black')\n    with board.implied():\n"
        "        board.given((0, 0), 'black')\n    return board\n"
    )
    result = cli("prove", "script.py")
    assert result.status == 2
    assert result.err.startswith("error: lemma 1 is false: this solution of the rules breaks it\n")
    assert result.err.split()[-2:] == [".", "#"]


def test_where_it_has_no_use_it_is_left_out():
    model = Model(range(3))
    for pair in combinations(range(3), 2):
        model.differ(pair)
    with model.implied():
        model.require([])  # which is true of two colours, and not of three
    answer = prover.chromatic(model)
    assert answer.colours == 3
    assert "lemma 1 is left out, as chromatic adds colours to a graph" in answer.notes
    assert prover.count(one_black_and_it_is_the_first(), backend="sweep").count == 4
    assert prover.verify(one_black_and_it_is_the_first(), [[0, 1, 0, 0]]).verdict == "valid"


# Against trying everything

CELLS = st.lists(st.sampled_from(range(4)), min_size=1, max_size=4)
SUMS = st.tuples(CELLS, st.sampled_from([0, 1, 2]), st.lists(st.integers(-3, 3), min_size=4, max_size=4))
COMPARISONS = st.tuples(SUMS, st.sampled_from(["__le__", "__ge__", "__eq__", "__ne__"]), st.integers(-2, 4))
STATEMENTS = st.tuples(
    st.sampled_from(["require", "either", "both", "only_if", "odd", "even", "differ", "restrict"]),
    COMPARISONS,
    COMPARISONS,
)


def state(model, kind, first, second):
    def total(cells, colour, weights):
        return model.sum(cells, colour, weights=weights[: len(cells)])

    one, other = (getattr(total(*summed), relation)(bound) for summed, relation, bound in (first, second))
    cells = first[0][0]
    {
        "require": lambda: model.require(one),
        "either": lambda: model.require([one, other]),
        "both": lambda: model.require(~model.all_of([one, other])),
        "only_if": lambda: model.at_most(1, cells, 1, only_if=other),
        "odd": lambda: model.odd(total(*first[0])),
        "even": lambda: model.even(total(*first[0]), only_if=other),
        "differ": lambda: model.differ(cells),
        "restrict": lambda: model.restrict(cells[0], [0, second[0][1]]),
    }[kind]()


def model_of(rules, *lemmas):
    model = Model(range(4), colours=3)
    for each in rules:
        state(model, *each)
    for lemma in lemmas:
        with model.implied():
            for each in lemma:
                state(model, *each)
    return model


@given(st.lists(STATEMENTS, min_size=1, max_size=3), st.lists(STATEMENTS, max_size=1), st.data())
def test_a_lemma_is_proved_just_if_it_is_true(rules, others, data):
    lemmas = [data.draw(st.lists(st.sampled_from(rules + others), min_size=1, max_size=4)) for _ in range(2)]
    solutions, obeying = listed(model_of(rules)), listed(model_of(rules + lemmas[0] + lemmas[1]))
    try:
        answer = prover.count(model_of(rules, *lemmas), out="c")
    except FalseLemma as refusal:
        assert tuple(refusal.solution) in set(solutions) - set(obeying)
    else:
        assert obeying == solutions
        assert (answer.count, answer.certified) == (len(solutions), True)
        assert answer.extra["lemmas"]["proved"] == ["lemma 1", "lemma 2"]
        assert prover.check("c", model_of(rules).problem()).verified


# What they are for


def two_counts_of_a_board(n=12):
    """Rows and columns that add up differently, but only once it is seen that each flag holds."""
    board = Board(n, n)
    flag = board.flag()
    board.require([flag, board.has((0, 0), "black")])
    board.require([flag, board.has((0, 0), "white")])
    for row, column in zip(board.rows, board.columns, strict=True):
        board.at_least(n // 2, row, "black", only_if=flag)
        board.at_most(n // 2 - (column is board.columns[0]), column, "black")
    return board


def test_a_later_lemma_rests_on_an_earlier_one_and_the_certificate_has_both():
    board = two_counts_of_a_board()
    with board.implied(), board.rule("rows are half black"):
        for row in board.rows:
            board.at_least(6, row, "black")
    with board.implied():
        board.at_least(72, board.cells, "black")
    answer = prover.prove(board, out="c")
    assert (answer.verdict, answer.certified) == ("impossible", True)
    assert "proved from the rules: lemma 1 (rows are half black), lemma 2" in answer.notes
    assert len(json.loads(Path("c/claim.json").read_text())["lemmas"]) == len(list(Path("c/lemmas").iterdir())) > 1
    assert prover.check("c", two_counts_of_a_board().problem()).sha256 == answer.sha256
    assert prover.prove(two_counts_of_a_board(4), out="c").certified  # the folder is known as prover's own


def hard_to_prove(board):
    """No two of the first cells of the rows can be black, as there are more pigeons than holes."""
    pigeons = [[board.flag() for _ in range(13)] for _ in range(14)]
    for holes in pigeons:
        board.require(holes, only_if=board.has((0, 0), "black"))
    for hole, (one, other) in product(range(13), combinations(pigeons, 2)):
        board.forbid([one[hole], other[hole]])
    with board.implied():
        board.given((0, 0), "white")


def test_one_that_is_not_proved_in_its_share_is_left_out(monkeypatch, forked):
    monkeypatch.setattr("prover.solve.backends.schedule.HEAD_START_OF_LEMMAS", 0.1)
    monkeypatch.setattr("prover.solve.lemmas.FIRST_BUDGET", 0.02)
    monkeypatch.setattr("prover.solve.backends.cdcl.methods.FIRST_SLICE", 500)
    board = Board(1, 2)
    hard_to_prove(board)
    with board.implied():
        board.require(board.cells, "white", only_if=board.has((0, 0), "white"))
        board.at_most(1, [(0, 1)] * 2, "black", only_if=board.has((0, 1), "white"))
    answer = prover.prove(board, symmetry=False, counting=False, parity=False)
    assert (answer.verdict, answer.certified) == ("possible", True)
    assert answer.extra["lemmas"] == {"proved": ["lemma 2"], "left_out": ["lemma 1"]}
    assert "lemma 1 is left out, as it was not proved in its share of the time" in answer.notes


@pytest.mark.parametrize("question", ["count", "minimise", "maximise", "chromatic"])
def test_a_search_starts_again_with_each_lemma_that_is_proved_meanwhile(monkeypatch, forked, question):
    monkeypatch.setattr("prover.solve.backends.schedule.HEAD_START_OF_LEMMAS", 0)
    monkeypatch.setattr("prover.solve.backends.cdcl.methods.FIRST_SLICE", 3)
    monkeypatch.setattr(schedule, "LEMMAS", schedule.Method("lemmas", share=20))
    board, plain = Board(3, 3, colours=3), Board(3, 3, colours=3)
    for each in (board, plain):
        for line in each.rows + each.columns:
            each.differ(line)
        each.at_least(1, each.cells[::4], 0)
    for line in board.rows:
        with board.implied():
            board.require(board.sum(line, 1) != 2)
    options = {"witness_first": False} | ({"colour": 2} if question.endswith("ise") else {})
    answer, expected = (getattr(prover, question)(each, **options) for each in (board, plain))
    assert (answer.headline(), answer.statement, answer.certified) == (expected.headline(), expected.statement, True)
    assert answer.extra["lemmas"]["proved"]


def test_lemmas_on_integers():
    model = Model([])
    x, y = model.integer("x", 0, 40), model.integer("y", -5, 40)
    model.require(2 * x + 2 * y <= 31)
    model.objective(x + y)
    with model.implied():
        model.require(x + y <= 15)
        model.require([x <= 7, y <= 7])
        model.differ([x + y, 16, 17])
    answer = prover.maximise(model)
    assert (answer.value, answer.certified, answer.extra["lemmas"]["proved"]) == (15, True, ["lemma 1"])
    with model.implied():
        model.require(x <= 19)
    with pytest.raises(FalseLemma, match="lemma 2") as refusal:
        prover.maximise(model)
    assert refusal.value.solution == {"x": 20, "y": -5}


def test_what_a_lemma_made_can_serve_a_rule():
    (board, edges), (plain, plain_edges) = with_a_choice_of_edges(), with_a_choice_of_edges()
    with board.implied():
        edges.connected()
        corners = board.all_of([edges.visits((0, 0)), edges.visits((1, 2))])
    board.require(corners)
    edges.connected()
    plain_edges.path((0, 0), (1, 2))
    assert listed(board) == listed(plain) != []


def test_assumptions_guide_the_first_solution():
    board = Board(4, 4)
    board.exactly(3, board.cells, "black")
    with board.implied():
        board.require(board.sum(board.cells, "black") != 4)
    board.try_first([board.has(cell, "black") for cell in [(0, 3), (2, 2), (3, 0)]])
    assert prover.prove(board).solutions == [[[0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0]]]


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
