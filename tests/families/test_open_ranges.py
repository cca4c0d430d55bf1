"""An open range on the command line, scripts that are no family, and tying a certificate to its script."""

import shutil
from pathlib import Path

import pytest

import prover
from paths import FAMILIES
from prover import Board, family
from prover.families import finding
from strips import independent, strip

SCRIPT = """
import prover

def problem(n, k=1, apart=1):
    board = prover.Board(k, n)
    for row in board.rows:
        for pair in zip(row, row[apart:]):
            board.forbid(pair, "black", label="apart")
    return board
"""
EVERY_N = ["row.py", "--set", "n=1.."]


@pytest.fixture(autouse=True)
def script():
    Path("row.py").write_text(SCRIPT)


def test_the_keys_of_each_question(cli, few_lengths):
    def keys(*arguments):
        data = cli(*arguments, *EVERY_N, "--json").json
        assert (data["verdict"], data["certified"], data["first"], data["set"]) == ("formula", True, 1, {"n": "1.."})
        return {key: data[key] for key in ("terms", "recurrence", "period", "step", "fails_at") if key in data}

    assert keys("count") == {"terms": [2, 3], "recurrence": [1, 1]}
    assert keys("count", "--guess", "(2, 0, -1)")["fails_at"] is None
    assert keys("count", "--guess", "3,-2")["fails_at"] == 4
    assert repr(keys("prove")) == "{'terms': [True], 'period': 1}"
    assert keys("maximise", "--colour", "black") == {"terms": [1, 1], "period": 2, "step": 1}
    assert len(list(Path("certificates").iterdir())) == 5  # each is of another question, and so is kept


def test_a_b_file_has_the_terms_that_are_asked_for_and_joins_those_of_a_range(cli, few_lengths):
    assert cli("count", "row.py", "--set", "n=5..6", "--b-file", "b.txt").status == 0
    assert cli("count", *EVERY_N, "--b-file", "b.txt", "--terms", "4").err == ""
    assert Path("b.txt").read_text() == "1 2\n2 3\n3 5\n4 8\n5 13\n6 21\n"
    result = cli("maximise", *EVERY_N, "--colour", "black", "--b-file", "b.txt", "--picture", "most.svg")
    assert "is now b.1.txt" in result.err and Path("b.txt").read_text().endswith("\n999 500\n1000 500\n")
    assert "a(n) = floor((n + 1)/2) for n ≥ 1" in result.out and "n = 3, maximum 2" in Path("most.svg").read_text()


def test_a_batch_of_families_and_their_ties(cli, few_lengths):
    answers = cli("count", *EVERY_N, "--set", "k=1..2", "--out", "both", "--json").objects
    assert [each["terms"][:2] for each in answers] == [[2, 3], [4, 9]]
    results = cli("check", "both", "--problem", *EVERY_N, "--set", "k=2..3", "--json")
    assert [(each["verdict"], each["certificate"]) for each in results.objects] == [
        ("verified", "both/2"),
        ("rejected", None),
    ]
    assert (results.status, "passed over 1 certificate" in results.err) == (1, True)
    singly = cli("check", "both", "--problem", "row.py", "--set", "n=1..2")
    assert (singly.status, "verified" in singly.out) == (1, False)


def test_a_certificate_is_tied_to_its_own_script_alone(cli, few_lengths):
    assert cli("count", *EVERY_N, "--out", "c").status == 0

    def objection(*arguments):
        return cli("check", "c", "--json", "--problem", *arguments).json["reason"]

    assert objection(*EVERY_N) is None and objection("c/problem.json") is None
    assert "compared with its source at every n up to 20" in cli("check", "c", "--problem", *EVERY_N).out
    assert "differs at n = 2, in a missing rule" in objection(*EVERY_N, "--set", "apart=2")
    assert "differs at n = 1, in the choice of colours at r1c1" in objection(*EVERY_N, "--fix", "r1c1=white")
    assert "begins at n = 1" in objection("row.py", "--set", "n=2..")
    assert "which is a family" in objection("row.py", "--set", "n=1")
    assert "another problem" in objection(FAMILIES[0] / "problem.json")
    Path("row.py").write_text(SCRIPT.replace("in board.rows", "in board.rows[: n != 33]"))
    assert 'differs at n = 33, in the rule "apart"' in objection(*EVERY_N)
    assert "no family of strips" in prover.check("c", family(lambda n: Board(n, n))).reason
    assert "single one" in prover.check(prover.prove("grid:2,1").certificate, family(strip(independent))).reason


def test_the_objective_is_tied_too(few_lengths):
    def weighing(weight):
        return family(strip(lambda board: board.objective(weight * board.sum(board.cells, "black"))))

    folder = prover.maximise(weighing(2)).certificate
    assert prover.check(folder, weighing(2))
    assert "in the objective" in prover.check(folder, weighing(3)).reason


def test_a_stored_family_in_words_and_for_the_other_checkers(cli):
    shutil.copytree(FAMILIES[0], "c")
    words = cli("check", "c", "--words").out
    assert "with t ≥ 0, the columns are" in words and "It is left open as count 0." in words
    result = cli("check", "c", "--with", "drat-trim")
    assert (result.status, "the sweep of a family" in result.err) == (2, True)
    assert cli("check", "c", "--memory-limit", "0.001").status == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["unique", *EVERY_N], "only prove, count, minimise and maximise"),
        (["export", *EVERY_N], "only prove, count, minimise and maximise"),
        (["count", *EVERY_N, "--set", "k=1.."], "only one range can be open"),
        (["count", "row.py", "--set", "n=0,5.."], "an open range stands alone"),
        (["count", "row.py", "--set", "n=0.."], "at n = 0: row.py, line 5"),
        (["count", "grid:4,2", "--set", "n=1.."], "only to scripts"),
        (["count", *EVERY_N, "--up-to-symmetry"], "one n at a time"),
        (["count", *EVERY_N, "--backend", "cpsat"], "only the sweep"),
        (["count", *EVERY_N, "--guess", "1,x"], "whole numbers with commas"),
        (["count", "row.py", "--set", "n=3", "--guess", "1"], "needs an open range"),
        (["count", *EVERY_N, "--terms", "5"], "--terms needs --b-file"),
        (["count", *EVERY_N, "--set", "k=1..2", "--b-file", "b"], "exactly one argument"),
        (["prove", "row.py", "--set", "n=1..3", "--b-file", "b"], "only for an open range"),
        (["minimise", *EVERY_N], "say which colour"),
        (["count", FAMILIES[0] / "problem.json"], "it states a family"),
    ],
)
def test_misuse_on_the_command_line(cli, arguments, message):
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "") and message in result.err


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: family(Board(2, 2)), "a function of n, or of a script"),
        (lambda: family(strip(independent), 1.5), "whole number"),
        (lambda: family(strip(independent), set={"k": 2}), "applies to a script"),
        (lambda: family("row.py", set={"n": 3}), "open range"),
        (lambda: family("row.py", set={"n": "1..", "k": range(1, 3)}), "2 families"),
        (lambda: prover.load("row.py", set=["n=1.."]), "prover.family"),
        (lambda: prover.unique(family(strip(independent))), "only prove, count"),
        (lambda: prover.count(Board(2, 2), guess=[1]), "needs a family"),
        (lambda: prover.count(family(strip(independent)), guess="1,1"), "a guess is a list"),
        (lambda: prover.count(family(strip(independent)), guess={1, 2}), "a guess is a list"),
        (lambda: prover.count(family(lambda n: None)), "at n = 1: a family is of Problems"),
        (lambda: prover.count(family(lambda n: Board(1, 1 // (13 - n) + n))), "at n = 13: ZeroDivisionError"),
    ],
)
def test_misuse_in_python(call, message):
    with pytest.raises(prover.InputError, match=message):
        call()


def test_a_script_or_a_lambda_reaches_a_fresh_interpreter(monkeypatch):
    monkeypatch.setenv("PROVER_START_METHOD", "spawn")
    assert prover.count(family("row.py", set={"n": "3.."})).terms == [5, 8]
    assert prover.count(family(lambda n: Board(1, n, colours=3))).recurrence == [3]


# What is no family


def late(board):
    if board.width >= 300:
        board.forbid(board.columns[0], "white", label="late")


def only_once(board):
    if board.width == 150:
        board.given((0, 5), "white")


def after_the_usual_lengths(board):
    if board.width > 1500:
        board.connected("white")


def at_squares(board):
    for root in range(1, board.width):
        for cell in board.within([(0, root * root)]):
            board.require([cell], "black", label="squares")


def palindrome(board):
    for pair in zip(board.cells, board.cells[::-1], strict=True):
        board.equivalent(*(board.has(cell, "black") for cell in pair), label="mirror")


def refusal(function, ask=prover.count):
    with pytest.raises(prover.InputError, match="there is no formula for every n") as caught:
        ask(family(function))
    assert not list(Path().rglob("claim.json"))
    return str(caught.value)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (late, 'the rule "late" does not repeat: at n = 300 '),
        (only_once, "the choice of colours at r1c6 does not repeat: at n = 150 "),
        (after_the_usual_lengths, "the rule that white is connected does not repeat: at n = 1501 "),
    ],
)
def test_a_rule_that_begins_late_is_named_with_its_length(rules, message, few_lengths):
    assert message in refusal(strip(rules, 1))


def test_a_late_rule_is_seen_even_if_its_length_is_not_written_down():
    assert "at n = 777 " in refusal(strip(lambda board: board.width < 776.5 or board.connected("black"), 1))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda n: Board(n, n), "more than one direction: it is 7×7 at n = 7, and 13×13 at n = 13"),
        (lambda n: Board(2, n, colours=n), "the number of colours grows"),
        (strip(lambda board: board.divide(size=2)), 'the rule "regions: their sizes" needs ever more hidden colours'),
        (strip(lambda board: board.exactly(board.width, board.cells, "black")), "exactly 10 of r1c1, r1c2, …, r2c10"),
        (strip(lambda board: board.given((0, board.width // 2), "black"), 1), "the choice of colours at r1c"),
        (strip(at_squares, 1), 'the rule "squares" does not repeat'),
        (strip(palindrome, 1), 'the rule "mirror" does not repeat'),
    ],
)
def test_a_script_that_is_not_periodic(function, message, few_lengths):
    assert message in refusal(function)


def test_an_objective_that_does_not_repeat_stops_only_its_own_question(few_lengths):
    function = strip(
        lambda board: board.objective(board.sum(board.cells, "black", weights=list(range(board.width)))), 1
    )
    assert "the objective does not repeat" in refusal(function, prover.maximise)
    assert prover.count(family(function)).recurrence == [2]


def test_a_number_that_is_too_large_to_try_is_mentioned(few_lengths):
    formula = prover.count(family(lambda n: Board(1, n if n < 10**7 else 1)))
    assert "the source also has the number 10000000" in formula.notes[-1]
    assert max(formula.extra["compared"]["further"]) == finding.FAR + 1


def test_a_family_that_is_too_wide_is_unknown(few_lengths):
    formula = prover.count(family(strip(lambda board: board.connected("black"), 20)), memory_limit=20)
    assert (formula.verdict, formula.certificate) == ("unknown", None) and "too wide" in formula.reason
