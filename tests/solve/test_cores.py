"""`core` names rules that clash, none of which can go."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from paths import EXAMPLES
from prover import Board, InputError
from prover.solve.cores import switched
from prover.solve.search import probe

CELLS = [(row, column) for row in range(2) for column in range(3)]
SOME_CELLS = st.lists(st.sampled_from(CELLS), min_size=2, max_size=4, unique=True)
RULES = st.one_of(
    st.tuples(st.just("exactly"), st.integers(0, 2), SOME_CELLS, st.integers(0, 2)),
    st.tuples(st.just("differ"), SOME_CELLS),
    st.tuples(st.just("given"), st.sampled_from(CELLS), st.integers(0, 2)),
    st.tuples(st.just("restrict"), st.sampled_from(CELLS), st.sampled_from([[0, 1], [1, 2]])),
    st.tuples(st.just("connected"), st.integers(0, 2)),
    st.tuples(st.just("size"), st.sampled_from(CELLS), st.integers(0, 5)),
)


def board_with(rules):
    """The rule with no name always stays."""
    board = Board(2, 3, colours=3)
    size = board.integer("size", 0, 5)
    board.require(board.sum(CELLS, 1) == size)
    for name, (kind, *arguments) in rules.items():
        with board.rule(name):
            if kind == "size":
                board.require(abs(size - arguments[1]) <= board.value(arguments[0]))
            else:
                getattr(board, kind)(*arguments)
    return board


def is_possible(rules):
    return probe(board_with(rules).problem()).next_solution() is not None


@pytest.mark.parametrize("conflicts", [switched.SLICE, 1], ids=["by one solver", "afresh"])
@settings(max_examples=20)
@given(st.lists(RULES, min_size=6, max_size=10))
def test_the_rules_of_a_core_clash_and_none_can_go(conflicts, drawn):
    rules = {f"rule {number}": rule for number, rule in enumerate(drawn)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROVER_START_METHOD", "fork")
        patch.setattr(switched, "SLICE", conflicts)
        answer = prover.core(board_with(rules))
    assert answer.certified and (answer.verdict == "possible") == is_possible(rules)
    if answer.verdict == "impossible":
        core = answer.extra["core"]
        assert not is_possible({name: rules[name] for name in core})
        assert all(is_possible({name: rules[name] for name in core if name != gone}) for gone in core)


def test_the_certificate_is_of_the_rules_that_clash(cli):
    board = Board(2, 2)
    board.at_least(3, board.cells, "black", label="mostly black")
    board.exactly(1, board.columns[0], "black", label="left")
    board.connected("black", label="one piece")
    board.exactly(0, board.rows[0], "black", label="top")
    answer = prover.core(board)
    assert answer.extra["core"] == ["mostly black", "top"]
    assert "2 of 4 rules cannot all hold: mostly black; top" in str(answer)
    words = cli("check", answer.certificate, "--words").out
    assert "top" in words and "left" not in words


def test_an_integer_keeps_its_range_in_a_saved_problem():
    saved = prover.prove(board_with({"a": ("given", (0, 0), 1), "b": ("given", (0, 0), 2)})).certificate
    answer = prover.core(saved / "problem.json")
    assert (answer.extra["core"], answer.certified) == (["r1c1=nothing"], True)


def test_only_the_rules_that_are_chosen_may_go():
    rules = {"a": ("given", (0, 0), 1), "b": ("given", (0, 0), 2), "c": ("differ", CELLS[:2])}
    assert prover.core(board_with(rules), among=["b", "c"]).extra["core"] == ["b"]
    answer = prover.core(board_with(rules), among="c")
    assert (answer.extra["core"], answer.reason) == ([], "the rules that were not chosen clash by themselves")
    with pytest.raises(InputError, match="there is no rule 'd'"):
        prover.core(board_with(rules), among=["d"])


def test_a_problem_from_a_file_has_names_for_all_its_parts(cli):
    def core(*arguments):
        answer = cli("core", *arguments, "--json").json
        assert answer["certified"]
        return answer["core"]

    Path("a.cnf").write_text("p cnf 3 4\n1 2 0\n3 0\n-1 0\n-2 1 0\n")
    Path("a.opb").write_text("+1 x3 >= 0;\n+1 x1 x2 >= 1;\n-1 x2 >= 0;\n")
    Path("a.edges").write_text("a b\nb c\nc a\nc d\n")
    assert core("a.cnf") == ["clause 1", "clause 3", "clause 4"]
    assert core("a.opb") == ["constraint 2", "constraint 3"]
    assert sorted(core("a.edges", "--colours", "2")) == ["a ≠ b", "a ≠ c", "b ≠ c"]
    assert core("sudoku:1..1........4...") == ["row 1", "r1c1=1", "r1c4=1"]
    assert len(core(EXAMPLES / "path.json")) == 3
