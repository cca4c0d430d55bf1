"""The checker's rules for lemmas, and for the bounds that adders are derived from."""

import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prover
from forging import by_sum, define, edit_json, objection
from prover import Count, Model, Problem
from prover.checker.lemmas import problems_to_refute, read_lemmas, with_lemmas
from prover.checker.problem_file import read_problem
from prover.checker.strict import Rejected

pytestmark = pytest.mark.usefixtures("solver_alone")


def model():
    """Its minimum is 2, and the lemmas need a flag, and the proof of several counts together."""
    model = Model(range(5))
    for vertex in range(4):
        model.require([vertex, vertex + 1], "black")
    with model.implied():
        model.require([model.all_of([0, 2], "black"), model.has(1, "black")])
    with model.implied():
        for vertex in range(4):
            model.at_least(1, [vertex, vertex + 1, 0], "black")
        model.at_least(2, model.vertices, "black")
    return model


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lemmas") / "c"
    assert prover.minimise(model(), "black", out=folder, backend="cadical").value == 2
    return folder


def in_the_claim(change):
    return lambda folder: edit_json(folder / "claim.json", change)


def in_a_lemma(number, key, **changes):
    return in_the_claim(lambda claim: claim["lemmas"][number][key][-1].update(changes))


def exchanged(folder):
    for old, new in ("1x", "21", "x2"):
        (folder / "lemmas" / old).rename(folder / "lemmas" / new)


FORGERIES = {
    "a stronger lemma": (in_a_lemma(0, "counts", min=2), "lemma 1"),
    "a stronger count among several": (in_a_lemma(1, "counts", min=3), "lemma 2"),
    "a flag that means something else": (in_a_lemma(0, "flags", min=3), "lemma 1"),
    "an upper bound": (in_a_lemma(0, "counts", max=0), "unknown key"),
    "a flag that speaks of itself": (in_a_lemma(0, "flags", **{"is": [[5, 1]]}), "vertex"),
    "a flag's colour before there is one": (in_a_lemma(0, "flags", **{"is": [[0, 2]]}), "colour"),
    "a lemma with no proof": (lambda folder: shutil.rmtree(folder / "lemmas" / "2"), "2 lemmas"),
    "no proofs at all": (lambda folder: shutil.rmtree(folder / "lemmas"), "cannot read"),
    "an empty proof": (lambda folder: (folder / "lemmas/2/proof.lrat").write_text(""), "lemma 2"),
    "each other's proofs": (exchanged, "lemma 1"),
    "a further lemma": (in_the_claim(lambda claim: claim["lemmas"].append({"counts": [{"min": 1}]})), ""),
    "an empty list": (in_the_claim(lambda claim: claim.update(lemmas=[])), "empty"),
    "an earlier format": (in_the_claim(lambda claim: claim.update(format=2)), "format 2 has no lemmas"),
    "beside a sweep": (in_the_claim(lambda claim: claim.update(sweep=[0, 1, 2, 3, 4])), "only a refutation"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_forgeries(honest, name):
    forge, reason = FORGERIES[name]
    forge(Path(shutil.copytree(honest, "c")))
    result = prover.check("c")
    assert not result.verified
    assert reason in result.reason


def test_a_lemma_may_not_excuse_a_solution():
    """In a count, the main refutation blocks the listed solutions. That must not make a false lemma true."""
    lemma = Model(range(1))
    with lemma.implied():
        lemma.require([lemma.has(0, 0), lemma.all_of([0, 0], 1)])
    prover.count(lemma, out="c", backend="cadical")
    prover.count(Model(range(1)), out="plain", backend="cadical")
    for name in ("formula.cnf", "reasons.jsonl", "proof.lrat", "proof.drat"):
        Path("c/lemmas/1", name).unlink()
        shutil.copy(Path("plain", name), "c/lemmas/1")
    assert "there is no rule" in prover.check("c").reason


def test_the_digest_is_what_the_documented_command_prints(honest):
    files = "problem.json claim.json formula.cnf reasons.jsonl proof.lrat proof.drat lemmas/*/*"
    printed = subprocess.check_output(f"LC_ALL=C sha256sum {files} | sha256sum", shell=True, cwd=honest, text=True)
    assert printed.split()[0] == prover.check(honest).sha256


def every_solution(problem):
    def holds(colouring):
        try:
            problem.require_solution(list(colouring))
        except Rejected:
            return False
        return True

    return list(filter(holds, product(*problem.domains)))


def thresholds(vertices, colours):
    statements = st.lists(st.tuples(st.integers(0, vertices - 1), st.integers(0, colours - 1)).map(list), max_size=3)
    return st.fixed_dictionaries({"is": statements, "is_not": statements, "min": st.integers(-1, 4)})


@given(thresholds(3, 2), thresholds(4, 4), st.lists(thresholds(5, 4), max_size=3))
def test_flags_add_no_solution_and_the_denial_has_just_those_that_the_lemma_loses(first, second, counts):
    problem = read_problem(Problem(3, 2, [(0, 1), (1, 2)], [prover.Connected(1)]).to_json())
    lemmas = read_lemmas([{"flags": [first, second], "counts": counts}], problem)
    (denied,) = problems_to_refute(lemmas, problem)
    kept, lost = ([x[:3] for x in every_solution(each)] for each in (with_lemmas(lemmas, problem, problem), denied))
    assert sorted(kept + lost) == every_solution(problem)


# The bound "if"

FREE = Problem(3, 2, (), [Count()])
AT_LEAST_TWO = define(5, 2, [1, 2, 3])


@pytest.mark.parametrize(
    ("clause", "literal", "holds"),
    [
        ([-5, 1, 2], 5, True),
        ([-5, 1], 5, False),
        ([1, 2], 5, False),
        ([5, -1, -2], -5, True),
        ([5, -1], -5, False),
        ([-1, -2, -3], -5, False),
        ([-5, 1, 2], -5, False),
        ([1, 2], 1, False),
    ],
)
def test_a_definition_is_cited_on_its_condition(clause, literal, holds):
    assert (objection(FREE, AT_LEAST_TWO, (clause, by_sum(["if", literal]))) is None) == holds


@pytest.mark.parametrize(("at_least", "literal"), [(-2, 5), (0, 5), (4, -5), (7, -5)])
def test_a_definition_that_always_holds_or_never_does_says_nothing(at_least, literal):
    for clause in ([5], [-5], [1]):
        assert objection(FREE, define(5, at_least, [1, 2, 3]), (clause, by_sum(["if", literal]))) is not None
