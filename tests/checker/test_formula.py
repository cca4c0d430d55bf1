"""The checker's families against trying everything, and certificates of formulas that are forged."""

import copy
import json
import shutil
import subprocess
import sys
import tracemalloc
from contextlib import suppress
from itertools import islice
from math import inf
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paths import FAMILIES, ROOT
from prover import checker
from prover.checker.certificate import OneCore
from prover.checker.family_file import read_family
from prover.checker.formula import Question
from prover.checker.formula_words import when_possible
from prover.checker.memory import TooWide
from prover.checker.pumping import costs_of, counts_of
from prover.checker.sequences import Periodic, Recurrent
from prover.checker.strict import Rejected
from strips import colourings_by_the_format, random_family

QUESTIONS = [Question("count"), Question("possible"), Question("minimum"), Question("maximum", (0, 2))]


def by_trying_everything(data, numbers, constant, question):
    found = list(colourings_by_the_format(data, numbers))
    return {
        "count": len({shown for shown, _ in found}),
        "possible": 0 if found else None,
        "minimum": min((constant + value for _, value in found), default=None),
        "maximum": max((len(shown) - shown.count(1) for shown, _ in found), default=None),
    }[question.kind]


def values_of(transfer, blocks):
    return [None if each == inf else each for each in map(transfer.value, islice(transfer.vectors(), blocks))]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.kind)
def test_a_strip_means_what_the_format_says(question):
    answers = []
    for seed in range(40):
        data = random_family(Random(seed))
        family, own = read_family(data), data["strands"][0]
        numbers = own["start"] + own["block"] * own["repeats"] + own["ending"]
        answers.append(question.answer_for(family.strip(family.first_long), 3, OneCore()))
        assert answers[-1] == by_trying_everything(data, numbers, own["constant"], question), seed
    assert len(set(answers)) > 1


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.kind)
def test_the_vectors_give_the_answer_for_each_strip(question):
    solved = 0
    for seed in range(60):
        strand = read_family(random_family(Random(seed))).strands[0]
        values = values_of(OneCore().transfer(strand, question), 7)
        found = (
            values[strand.repeats :] if question.kind == "count" else question.optima_of(strand, Periodic(values, [0]))
        )
        assert list(islice(found, 5)) == [question.answer_for(strand.strip(t), 3, OneCore()) for t in range(5)], seed
        solved += values[-1] not in (None, 0) or (question.kind == "possible" and values[-1] == 0)
    assert solved > 15


def test_whatever_evidence_is_accepted_gives_the_true_sequence():
    accepted = rejected = 0
    for seed in range(40):
        rng = Random(seed)
        strand = read_family(random_family(rng)).strands[0]
        counting, minimising = (OneCore().transfer(strand, Question(kind)) for kind in ("count", "minimum"))
        counts, costs = values_of(counting, 25), values_of(minimising, 25)
        for _ in range(25):
            start, period = rng.randrange(4), rng.randint(1, 3)
            rejected += 2
            with suppress(Rejected):
                found = costs_of(minimising, start, period, (costs[start + period] or 0) - (costs[start] or 0))
                assert list(map(found.value, range(25))) == costs
                accepted, rejected = accepted + (costs[-1] is not None), rejected - 1
            with suppress(Rejected):
                found = counts_of(counting, start, [*(rng.randint(-3, 1) for _ in range(period - 1)), 1])
                assert list(islice(found.values(), 25)) == counts
                accepted, rejected = accepted + (counts[-1] > 0), rejected - 1
    assert accepted > 100 and rejected > 100


SMALL = st.lists(st.integers(-2, 2), max_size=3)


@settings(max_examples=100)
@given(SMALL, SMALL, st.lists(st.integers(-2, 2), min_size=4, max_size=6))
def test_a_guess_fails_where_it_is_said_to(earlier, guess, terms):
    counts = Recurrent(terms, [*earlier, -1])
    for coefficients in (guess, [*earlier, -1, 0]):
        values = list(islice(counts.values(), 60))
        wrong = [
            n
            for n in range(len(coefficients), 60)
            if values[n] != sum(each * values[n - back] for back, each in enumerate(coefficients, 1))
        ]
        failures, are_all = counts.failures_of(coefficients)
        assert failures == (wrong if are_all else wrong[: len(failures)])
        assert are_all == (max(wrong, default=0) < 50)


@pytest.mark.parametrize(
    ("terms", "period", "words"),
    [
        ("1", 1, "for every n"),
        ("0", 1, "for no n"),
        ("0001", 1, "just when n is at least 4"),
        ("01100", 1, "just when n is 2 or 3"),
        ("111110", 1, "just when n is from 1 to 5"),
        ("10", 2, "just when n is odd"),
        ("0000000001", 2, "just when n is even and at least 10"),
        ("10101101", 2, "just when n is even and at least 6, and also when n is 1, 3 or 5"),
        ("11011", 1, "for every n, except when n is 3"),
        ("110", 3, "just when n is no multiple of 3"),
        ("000001", 3, "just when n is a multiple of 3 and at least 6"),
        ("10010", 5, "just when n is 1 or 4 modulo 5"),
    ],
)
def test_the_n_that_have_a_solution_in_words(terms, period, words):
    assert when_possible(Periodic([0 if each == "1" else None for each in terms], [0] * period), 1) == words


# Forgeries. The family is a row of n cells, no two of them black and side by side.

BLACK = {"is": [[0, 1]], "max": 1}
CELL = {"domains": [[0, 1]], "objective": [[0, 1, 1]]}
ROW = {
    "format": 3,
    "first": 1,
    "colours": 2,
    "columns": [
        CELL,
        CELL | {"counts": [BLACK | {"open": True}]},
        CELL | {"counts": [BLACK, BLACK | {"open": True}], "continued": 1},
        CELL | {"counts": [BLACK], "continued": 1},
    ],
    "short": [{"columns": [0]}],
    "strands": [{"start": [1], "block": [2], "ending": [3], "repeats": 0}],
}
FORMULA = {"format": 3, "claim": "formula", "solutions": []}
FIBONACCI = {"start": 0, "polynomial": [-1, -1, 1]}
COUNT = FORMULA | {"question": "count", "terms": [2, 3], "recurrence": [1, 1], "evidence": FIBONACCI}
HALF = {"start": 0, "period": 2, "step": -1}
MOST = FORMULA | {"question": "maximum", "terms": [1, 1], "period": 2, "step": 1, "evidence": [HALF]}
ALWAYS = FORMULA | {"question": "possible", "terms": [True], "period": 1}
ALWAYS |= {"evidence": [{"start": 0, "period": 1, "step": 0}]}


def report(family, claim, **more):
    Path("c").mkdir(exist_ok=True)
    Path("c/problem.json").write_text(json.dumps(family))
    Path("c/claim.json").write_text(json.dumps(claim))
    return checker.check(Path("c"), **more)


@pytest.mark.parametrize(
    ("claim", "statement"),
    [
        (COUNT, "the number of solutions a(n) begins 2, 3, and satisfies a(n) = a(n-1) + a(n-2) for n ≥ 3: the family"),
        (COUNT | {"terms": ["2", 3, 5], "recurrence": [2, 0, -1]}, "a(n) = 2*a(n-1) - a(n-3) for n ≥ 4"),
        (COUNT | {"guess": [2]}, "of order 1, first fails at n = 2, and at infinitely many more."),
        (MOST, "the maximum of the objective a(n) begins 1, 1, and a(n) = a(n - 2) + 1 for n ≥ 3"),
        (MOST | {"colours": [1]}, "the maximum number of non-helper vertices of colour 1 a(n) begins 1, 1"),
        (ALWAYS, "For n ≥ 1, a solution exists for every n: the family in problem.json."),
    ],
)
def test_a_true_formula_is_stated(claim, statement):
    assert statement in report(ROW, claim).statement


FIRST_THIRTY = list(islice(Recurrent([2, 3], [1, 1]).values(), 30))


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        (COUNT | {"terms": [1, 3]}, "wrong at n = 1"),
        (COUNT | {"terms": [2, 3, 5], "recurrence": [1, 0, 1]}, "wrong at n = 4"),
        (COUNT | {"terms": [2, 3], "recurrence": [3, -2]}, "wrong at n = 4"),
        (COUNT | {"terms": FIRST_THIRTY, "recurrence": [2]}, "wrong at n = 31"),
        (COUNT | {"terms": FIRST_THIRTY, "recurrence": []}, "wrong at n = 31"),
        (COUNT | {"terms": [2]}, "too few terms"),
        (COUNT | {"terms": [], "recurrence": []}, "too few terms"),
        (COUNT | {"terms": [2, 3, 5], "recurrence": [1, 1, 0]}, "last coefficient is 0"),
        (COUNT | {"terms": [2, "3.0"]}, "must be an integer"),
        (COUNT | {"evidence": FIBONACCI | {"polynomial": [-2, 1]}}, "does not take the vectors to 0"),
        (COUNT | {"evidence": FIBONACCI | {"polynomial": [1]}}, "does not take the vectors to 0"),
        (COUNT | {"evidence": FIBONACCI | {"polynomial": [0, 0]}}, "last coefficient is not 1"),
        (COUNT | {"evidence": FIBONACCI | {"polynomial": []}}, "last coefficient is not 1"),
        (COUNT | {"evidence": FIBONACCI | {"start": -1}}, "out of range"),
        (COUNT | {"evidence": [HALF]}, "expected an object"),
        (COUNT | {"period": 2}, "unknown key 'period'"),
        (COUNT | {"colours": [1]}, "unknown key 'colours'"),
        (COUNT | {"solutions": [[0]]}, "a list of 0"),
        (COUNT | {"format": 2}, "format 2 has no formulas"),
        (COUNT | {"question": "unique"}, "unknown question"),
        (COUNT | {"claim": "impossible"}, "is a formula"),
        (MOST | {"terms": [1, 2]}, "wrong at n = 2"),
        (MOST | {"terms": [1, None]}, "wrong at n = 2"),
        (MOST | {"step": 2}, "wrong at n = 3"),
        (MOST | {"step": [1, 2]}, "wrong at n = 4"),
        (MOST | {"terms": [1, 1, 2, 2, 3, 3, 4], "period": 7, "step": 3}, "wrong at n = 9"),
        (MOST | {"question": "minimum"}, "claim.json: the states that gain the step"),
        (MOST | {"colours": [0]}, "a state gains less"),
        (MOST | {"colours": [2]}, "out of range"),
        (MOST | {"period": 3}, "period is not from 1"),
        (MOST | {"period": 0}, "period is not from 1"),
        (MOST | {"step": [1]}, "a list of 2"),
        (MOST | {"evidence": []}, "a list of 1"),
        (MOST | {"evidence": [HALF | {"period": 0}]}, "period is not positive"),
        (MOST | {"evidence": [HALF | {"step": 0}]}, "a state gains less than the step"),
        (MOST | {"evidence": [HALF | {"step": -2}]}, "do not give the optimum"),
        (MOST | {"evidence": [HALF | {"step": 10**400}]}, "the step is too large"),
        (MOST | {"evidence": [HALF | {"period": 1}]}, "the states that gain the step"),
        (ALWAYS | {"terms": [False]}, "wrong at n = 1"),
        (ALWAYS | {"terms": [True] * 40 + [False]}, "wrong at n = 41"),
        (ALWAYS | {"terms": [1]}, "neither true nor false"),
        (ALWAYS | {"step": 0}, "unknown key 'step'"),
    ],
)
def test_a_forged_formula_is_rejected(claim, reason):
    assert reason in report(ROW, claim).reason


def along_the_row(bounds):
    """A row of cells with one count of all the black ones. The objective counts the white."""
    count, cell = {"is": [[0, 1]], **bounds}, {"domains": [[0, 1]], "objective": [[0, 0, 1]]}
    columns = [cell | {"counts": [count | {"open": True}]}, cell | {"counts": [count | {"open": True}], "continued": 1}]
    strands = [{"start": [0], "block": [1], "ending": [2], "repeats": 0}]
    return ROW | {
        "first": 2,
        "columns": [*columns, cell | {"counts": [count], "continued": 1}],
        "short": [],
        "strands": strands,
    }


def test_a_pattern_that_holds_only_for_a_long_time_is_rejected():
    at_most_fifty, at_least_fifty = along_the_row({"max": 50}), along_the_row({"min": 50})
    doubling = {"terms": [4], "recurrence": [2], "evidence": {"start": 3, "polynomial": [-2, 1]}}
    assert "vectors to 0" in report(at_most_fifty, COUNT | doubling).reason
    flat = {"terms": [0], "period": 1, "step": 0, "evidence": [{"start": 3, "period": 1, "step": 0}]}
    assert "do not go on doing so" in report(at_most_fifty, MOST | {"question": "minimum"} | flat).reason
    never = {"terms": [False], "evidence": [{"start": 3, "period": 1, "step": 0}]}
    assert "gains less" in report(at_least_fifty, ALWAYS | never).reason
    at_last = {"terms": [False] * 48 + [True], "evidence": [{"start": 50, "period": 1, "step": 0}]}
    assert "just when n is at least 50" in report(at_least_fifty, ALWAYS | at_last).statement


def test_every_strand_is_held_to_the_formula():
    two = ROW | {"strands": [{"start": [1], "block": [2, 2], "ending": [3], "repeats": 0}] * 2}
    evidence = {"start": 0, "polynomial": [1, -3, 1]}
    assert "wrong at n = 3" in report(two, COUNT | {"evidence": evidence}).reason
    two["strands"][1] = two["strands"][0] | {"start": [1, 2]}
    assert report(two, COUNT | {"evidence": evidence}).verified


def changed(path, value):
    family = copy.deepcopy(ROW)
    *outer, last = path
    place = family
    for key in outer:
        place[key] = copy.copy(place[key])
        place = place[key]
    place[last] = value
    return family


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (["format"], 2, "format 2 has no families"),
        (["strands"], [], "no strand"),
        (["first"], 10**19, "the first n is beyond"),
        (["vertices"], 1, "unknown key"),
        (["names"], {"source": 1}, "expected text"),
        (["short", 0, "columns"], [], "has no column"),
        (["short", 0, "columns"], [4], "out of range"),
        (["short", 0, "columns"], [3], "first column goes on with something"),
        (["short", 0, "columns"], [1], "last column leaves something open"),
        (["strands", 0, "block"], [3, 0, 1, 0], "do not fit together"),
        (["strands", 0, "block"], [3], "do not fit together"),
        (["strands", 0, "repeats"], -1, "out of range"),
        (["strands", 0, "repeats"], 10**7, "out of range"),
        (["columns", 3, "counts", 0, "max"], 2, "do not fit together"),
        (["columns", 3, "connected"], [1], "do not fit together"),
        (["columns", 3, "inherited"], 1, "do not fit together"),
        (["columns", 3, "continued"], 2, "out of range"),
        (["columns", 3, "counts", 0, "open"], False, "is true, or is left out"),
        (["columns", 0, "counts"], [{"min": -1}], "min is negative"),
        (["columns", 0, "counts"], [{"is": [[1, 1]]}], "out of range"),
        (["columns", 0, "edges"], [[0, 0]], "is a loop"),
        (["columns", 0], CELL | {"inherited": 2, "edges": [[1, 2]]}, "joins two inherited"),
        (["columns", 0, "passed_on"], [0, 0], "passed on twice"),
        (["columns", 0, "objective"], [[0, 1, 10**400]], "a weight is beyond"),
        (["columns", 0, "domains"], [[2]], "out of range"),
        (["columns", 0, "domains"], [[0]], "wrong at n = 1"),
        (["columns", 2, "helpers"], [0], "vectors to 0"),
        (["strands", 0, "repeats"], 1, "wrong at n = 2"),
    ],
)
def test_a_malformed_or_altered_family_is_rejected(path, value, reason):
    assert reason in report(changed(path, value), COUNT).reason


def test_the_objectives_constants_are_part_of_the_claim():
    assert "wrong at n = 1" in report(changed(["short", 0, "constant"], 1), MOST).reason
    assert "wrong at n = 3" in report(changed(["strands", 0, "constant_step"], 1), MOST).reason
    assert report(changed(["strands", 0, "constant_step"], 1), MOST | {"colours": [1]}).verified


def test_a_family_and_a_single_problem_are_never_taken_for_each_other():
    single = {"format": 3, "vertices": 1, "colours": 2}
    assert "another problem" in report(ROW, COUNT, expected=single).reason
    assert "another problem" in report(ROW, COUNT, expected=changed(["first"], 0)).reason
    assert "another problem" in report(single, FORMULA | {"claim": "possible", "solutions": [[0]]}, expected=ROW).reason
    assert not report(single, COUNT).verified
    assert report(ROW, COUNT, expected=ROW).verified


def test_a_small_file_cannot_make_a_huge_strip():
    wide = changed(["columns", 0, "counts"], [{"is": [[0, 1]] * 5000}])
    assert "too large" in report(wide | {"short": [{"columns": [0] * 5000}]}, COUNT).reason


def remembering(cells):
    """Each cell equals the one in the next column, so a junction has two to the power of so many states."""
    same = [{"min": 1, "max": 1, "is": [[cell, 1]], "open": True} for cell in range(cells)]
    closing = [{"min": 1, "max": 1, "is_not": [[cell, 1]]} for cell in range(cells)]
    column = {"domains": [[0, 1]] * cells}
    columns = [column | {"counts": same}, column | {"counts": closing, "continued": cells}]
    return ROW | {
        "columns": columns,
        "short": [],
        "strands": [{"start": [0], "block": [], "ending": [1], "repeats": 0}],
    }


@pytest.mark.parametrize(
    ("family", "evidence"), [(remembering(40), FIBONACCI), (ROW, FIBONACCI | {"start": 10**15})], ids=["wide", "late"]
)
def test_a_hostile_family_meets_the_memory_limit(family, evidence):
    tracemalloc.start()
    try:
        with pytest.raises(TooWide):
            report(family, COUNT | {"evidence": evidence}, cores=OneCore(megabytes=2))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * 2**20


def test_a_copy_of_the_checker_verifies_the_samples_alone():
    shutil.copytree(ROOT / "prover" / "checker", "checker")
    for sample in FAMILIES:
        shutil.copytree(sample, Path("samples", sample.name))
    done = subprocess.run([sys.executable, "-S", "-m", "checker", "samples"], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout.count("verified: For n ≥ 1")) == (0, len(FAMILIES))
