"""Outside solvers' proofs: RAT steps in the checker, hints for DRAT, and every form in which a proof can come."""

import gzip
import io
import shutil
import sys
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pysat.formula import CNF
from pysat.solvers import Solver

import prover
from forging import satisfiable
from prover import balanced_grid
from prover.checker.replay import replay
from prover.checker.strict import Rejected
from prover.proof.hints import with_hints
from prover.proof.solver_files import BadProof, Step
from prover.proof.solver_models import model_in
from prover.proof.text_forms import write_proof
from prover.solve.encode.dimacs import clause_line

# RAT steps in the checker

BOTH_WAYS = [(1, 2), (-1, 2), (1, -2), (-1, -2)]
SATISFIABLE = [(1, 2), (-1, 2), (1, -2)]


def replayed(formula, lrat, version=2):
    lines = [line.strip().encode() for line in lrat.split(";")]
    drat = [b" ".join(words[1 : words.index(b"0") + 1]) for words in map(bytes.split, lines) if words[1] != b"d"]
    try:
        replay(9, formula, lines, drat, version)
    except Rejected as fault:
        return str(fault)
    return None


def test_rat_steps_define_a_new_variable():
    proof = "5 3 -2 0 0; 6 -3 2 0 -5 0; 7 3 0 5 1 2 0; 8 0 7 6 3 4 0"
    assert replayed(BOTH_WAYS, proof) is None
    assert "line 1 end without a conflict" in replayed(BOTH_WAYS, proof, version=1)


def test_a_rat_step_with_hints_for_each_resolvent():
    assert "ends before the empty clause" in replayed([(-1, 2), (2, 3), (2, -3)], "4 1 0 -1 2 3 0")


@pytest.mark.parametrize(
    ("formula", "proof"),
    [
        (SATISFIABLE, "4 -2 0 0"),  # no resolvent at all
        (SATISFIABLE, "4 -2 0 -1 3 0"),  # one of two
        (SATISFIABLE, "4 -2 0 -1 3 -2 0"),  # one with no conflict
        (SATISFIABLE, "4 0 0"),  # the empty clause has no pivot
        (SATISFIABLE, "4 3 0 0; 5 -3 0 0"),  # a lemma counts as a clause
        (SATISFIABLE, "4 3 0 0; 5 4 0 0; 6 -4 0 0"),  # also one that came after the first RAT step
        (SATISFIABLE, "4 3 0 0; 4 4 0 0; 6 -4 0 0"),  # also one whose id is used again
        ([(-1, 2), (-1, 3), (2, 4), (2, -4)], "5 1 0 -1 3 4 -2 0"),  # one resolvent's work is not another's
        ([(-1, 2, 3), (-1, 4)], "3 1 0 -1 -2 0"),
        ([(1,), (-2,)], "3 2 3 0 0"),  # only the first literal is the pivot
    ],
)
def test_forged_rat_steps(formula, proof):
    assert "end without a conflict" in replayed(formula, proof)


LITERALS = st.sampled_from([-4, -3, -2, -1, 1, 2, 3, 4])
CLAUSES = st.lists(LITERALS, min_size=1, max_size=3).map(tuple)


@settings(max_examples=120)
@given(st.lists(CLAUSES, min_size=1, max_size=6), CLAUSES, st.lists(st.integers(-6, 6).filter(bool), max_size=5))
def test_whatever_step_is_accepted_keeps_the_formula_satisfiable(formula, lemma, hints):
    verdict = replayed(formula, " ".join(map(str, [9, *lemma, 0, *hints, 0])))
    assume("ends before" in verdict)
    assert satisfiable(formula) == satisfiable([*formula, lemma])


# Hints for DRAT


def elaborated(variables, formula, steps):
    """The LRAT that comes of a DRAT proof, once the checker has accepted it."""
    proof = with_hints(variables, formula, steps)
    lrat, drat = io.BytesIO(), io.BytesIO()
    core = [tuple(formula[position]) for position in proof.positions]
    write_proof(proof, [clause_line(clause).strip().encode() for clause in core], lrat, drat)
    replay(proof.variables, core, lrat.getvalue().splitlines(), drat.getvalue().splitlines(), 2)
    return lrat.getvalue()


def solved(clauses):
    """Glucose's proof, or None."""
    with Solver("glucose4", clauses, with_proof=True) as solver:
        if solver.solve():
            return None
        lines = [line.split() for line in solver.get_proof()]
    return [Step(words[0] == "d", [int(word) for word in words[:-1] if word != "d"]) for words in lines]


def definition(new, first, second):
    return [[new, -first, -second], [-new, first], [-new, second]]


def test_pigeons_by_extended_resolution():
    holes = 4
    sits = {pair: number for number, pair in enumerate(product(range(holes + 1), range(holes)), 1)}
    formula = [[sits[p, h] for h in range(holes)] for p in range(holes + 1)]
    formula += [[-sits[p, h], -sits[q, h]] for h in range(holes) for p, q in combinations(range(holes + 1), 2)]
    added, replaced = [], []
    for hole in range(holes):  # as bounded variable addition does: a new variable stands between two pairs of pigeons
        new = len(sits) + 1 + hole
        added += [[new, -sits[p, hole]] for p in (0, 1)] + [[-new, -sits[q, hole]] for q in (2, 3)]
        replaced += [[-sits[p, hole], -sits[q, hole]] for p in (0, 1) for q in (2, 3)]
    steps = [*(Step(False, each) for each in added), *(Step(True, each) for each in replaced)]
    steps += solved([each for each in formula if each not in replaced] + added)
    assert b" 0 -" in elaborated(len(sits), formula, steps)


@settings(max_examples=150)
@given(st.randoms(use_true_random=False), st.booleans())
def test_random_proofs_are_accepted_only_of_unsatisfiable_formulas(random, sabotage):
    def literals(number):
        return [random.choice([-1, 1]) * random.randint(1, 7) for _ in range(number)]

    formula = [literals(random.choice([2, 3, 3, 3])) for _ in range(random.randint(15, 40))]
    added = [clause for new in (8, 9) for clause in definition(new, *literals(2))]
    false_lemmas = [literals(random.randint(1, 2)) for _ in range(3)] if sabotage else []
    rest = solved(added + formula + false_lemmas)
    if rest is None:
        return
    steps = [*(Step(False, each) for each in added + false_lemmas), *rest]
    try:
        elaborated(7, formula, steps)
    except BadProof:
        assert sabotage
    else:
        assert not satisfiable(formula)


# The forms of a proof

FOUR = balanced_grid(4, 2)


@pytest.fixture(scope="module")
def proofs(tmp_path_factory):
    """A proof of the plain export of FOUR, as DRAT and as LRAT: a list of steps, each a letter and its numbers."""
    formula = tmp_path_factory.mktemp("proofs") / "four.cnf"
    prover.export(FOUR, formula)
    cnf = CNF(str(formula))
    steps = solved(cnf.clauses)
    drat = [("d" if step.deletes else "a", [*step.numbers, 0]) for step in steps if step.numbers] + [("a", [0])]
    lemmas = with_hints(cnf.nv, cnf.clauses, steps).lemmas
    lrat = [("a", [int(each.name), *each.literals(), 0, *map(int, each.hints.split()), 0]) for each in lemmas]
    return {"drat": drat, "lrat": lrat}


def as_text(steps):
    return "".join(
        ("d " if kind == "d" else "") + " ".join(map(str, numbers)) + "\n" for kind, numbers in steps
    ).encode()


def in_binary(steps):
    content = bytearray()
    for kind, numbers in steps:
        content += kind.encode()
        for number in numbers:
            value = 2 * abs(number) + (number < 0)
            while value > 127:
                content.append(128 + value % 128)
                value //= 128
            content.append(value)
    return bytes(content)


def from_windows(steps):
    return b"\xef\xbb\xbfc a comment\r\n\r\n" + as_text(steps).replace(b"\n", b" \r\n")


def copying(content):
    """A solver that says that there is no model, and writes this as its proof."""
    if content is not None:
        Path("prepared").write_bytes(content)
    copy = "" if content is None else f"shutil.copy({str(Path('prepared').absolute())!r}, sys.argv[2])"
    Path("solver.py").write_text(f"import shutil, sys\n{copy}\nprint('s UNSATISFIABLE')\nsys.exit(20)")
    return f"{sys.executable} -S {Path('solver.py').absolute()} {{formula}} {{proof}}"


PLAIN = ("--no-walls", "--no-symmetry")


@pytest.mark.parametrize("kind", ["drat", "lrat"])
@pytest.mark.parametrize("written", [as_text, in_binary, from_windows])
def test_every_form_certifies(kind, written, proofs, cli):
    content = written(proofs[kind])
    assert cli("prove", "grid:4,2", *PLAIN, "--solver", copying(content), "--json", "--out", "a").json["certified"]
    Path("proof.gz").write_bytes(gzip.compress(content))
    assert cli("certify", "grid:4,2", "proof.gz", "--json", "--out", "b").json["verdict"] == "impossible"
    assert prover.check("a", FOUR).verified and prover.check("b", FOUR).verified


DAMAGE = {
    "missing": lambda steps: None,
    "empty": lambda steps: b"",
    "half the steps": lambda steps: as_text(steps[: len(steps) // 2]),
    "all but the last step": lambda steps: as_text(steps[:-1]),
    "cut within a line": lambda steps: as_text(steps)[:-2],
    "cut within a binary step": lambda steps: in_binary(steps)[:-1],
    "only the last step": lambda steps: as_text(steps[-1:]),
    "every other step": lambda steps: as_text(steps[::-2][::-1]),
    "negated": lambda steps: as_text([(kind, [each[0], *(-n for n in each[1:])]) for kind, each in steps]),
    "backwards": lambda steps: as_text(steps[-2::-1] + steps[-1:])[:200] + b"\n0\n",
    "words": lambda steps: b"out of memory 0\n",
    "a huge variable": lambda steps: b"99999999999999999999 0\n0\n",
    "noise": lambda steps: bytes(range(256)) * 4,
}


@pytest.mark.parametrize("kind", ["drat", "lrat"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_proof_never_certifies(kind, damage, proofs, cli):
    result = cli("prove", "grid:4,2", *PLAIN, "--solver", copying(DAMAGE[damage](proofs[kind])), "--out", "c")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert result.err.startswith("error: the outside solver's proof")
    assert not Path("c").exists()


@pytest.mark.parametrize("kind", ["drat", "lrat"])
def test_a_proof_of_another_formula_certifies_nothing(kind, proofs, cli):
    arguments = ["grid:4,3", "--no-construction", *PLAIN, "--solver", copying(as_text(proofs[kind]))]
    assert cli("prove", *arguments).status == 1


def test_a_solver_without_a_proof_is_told_how_to_give_one(cli):
    assert "add {proof}" in cli("prove", "grid:4,2", "--solver", copying(None).removesuffix("{proof}")).out


# The real programs

REAL = ["cadical", "cadical --no-binary", "cadical --lrat", "cadical --factor", "cadical --lrat --factor", "kissat"]


@pytest.mark.solvers
@pytest.mark.parametrize("command", REAL)
def test_real_solvers(command):
    if command == "kissat" and not shutil.which("kissat"):
        pytest.skip("Kissat is in neither Debian 12 nor conda-forge")
    options = {"solver": command + " {formula} {proof}", "out": "c"}
    assert prover.prove(balanced_grid(6, 3), walls=False, **options).certified
    counted = prover.count(balanced_grid(4, 3), **options)
    assert (counted.count, counted.certified) == (prover.count(balanced_grid(4, 3), backend="brute").count, True)

    pigeons = prover.graph_colouring(list(combinations(range(8), 2)), colours=7)
    assert prover.prove(pigeons, symmetry=False, **options).certified
    if "--factor" in command or command == "kissat":  # these add variables, by RAT steps
        assert b" 0 -" in Path("c/proof.lrat").read_bytes()
    assert prover.chromatic(pigeons, **options).certified


@pytest.mark.parametrize(
    "output",
    [
        "o 9\nv 1111111111\no 1\nv 0000100001\ns OPTIMUM FOUND\n",
        "s SATISFIABLE\nv x5 -x2 -x3 -x4\nv -x1 -x6 -x7 -x8 -x9 x10\n",
        "v x3 x2\nv x1 -x5\nv -x2 -x3 x5\nv -x1 x10\ns OPTIMUM FOUND\n",
        "s SATISFIABLE\nv 1 2 0\nv 10\nv 5\nv 0\n",
    ],
)
def test_the_last_model_is_read_whole(output):
    Path("solver.out").write_text(output)
    assert model_in(Path("solver.out"), true=11) == {5, 10}
