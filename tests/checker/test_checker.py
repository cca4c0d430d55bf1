"""Whole certificates: honest ones, damaged ones, and ones from earlier releases."""

import ast
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import dratify
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from forging import by_sum, edit_json, forge, read_lines, write_lines
from paths import FROZEN
from prover import Count, Problem, balanced_grid

CHECKER = Path(prover.__file__).parent / "checker"


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    prover.prove(balanced_grid(6, 3), out=folder / "six")
    prover.prove(balanced_grid(4, 3), out=folder / "witness")
    prover.count(balanced_grid(4, 3), up_to_symmetry=True, out=folder / "count")
    prover.minimise(
        prover.Problem(3, 2, constraints=[Count([(0, 1), (1, 1), (2, 1)], min=2)]), 1, out=folder / "minimum"
    )
    prover.chromatic(prover.graph_colouring([(i, (i + 1) % 5) for i in range(5)]), out=folder / "chromatic")
    return folder


@pytest.fixture
def copy(originals):
    def make(name):
        shutil.rmtree("copy", ignore_errors=True)
        return Path(shutil.copytree(originals / name, "copy"))

    return make


def rewrite(name, change):
    return lambda folder: (folder / name).write_text(change((folder / name).read_text()))


def changed(name, **keys):
    return lambda folder: edit_json(folder / name, lambda data: data.update(keys))


def listed(change):
    return lambda folder: edit_json(folder / "claim.json", change)


def beside(problem):
    return lambda folder: (folder / "problem.json").write_text(json.dumps(problem.to_json()))


def extra_clause(reason):
    def add(folder):
        text = re.sub(r"(p cnf \d+) (\d+)", lambda m: f"{m[1]} {int(m[2]) + 1}", (folder / "formula.cnf").read_text())
        (folder / "formula.cnf").write_text(text + "1 0\n")
        write_lines(folder / "reasons.jsonl", read_lines(folder / "reasons.jsonl") + reason)

    return add


def proof(lrat, drat):
    return lambda folder: ((folder / "proof.lrat").write_text(lrat), (folder / "proof.drat").write_text(drat))


def first_half(text):
    return "".join(text.splitlines(True)[: text.count("\n") // 2])


def one_fewer(data):
    del data["solutions"][-1], data["classes"]
    data["count"] -= 1


DAMAGE = {
    "proof cut in half": ("six", rewrite("proof.lrat", first_half), "ends before the empty clause"),
    "proof cut in a line": ("six", rewrite("proof.lrat", lambda text: text[:-3]), "cut short"),
    "drat cut in half": ("six", rewrite("proof.drat", first_half), "not the next one in proof.drat"),
    "drat with more": ("six", rewrite("proof.drat", lambda text: text + "1 0\n"), "more lemmas"),
    "no hints": ("six", proof("9999 0 0\n", "0\n"), "without a conflict"),
    "a RAT hint": ("six", proof("9999 0 -1 0\n", "0\n"), "without a conflict"),
    "a lemma that cites itself": ("six", proof("9999 0 9999 0\n", "0\n"), "not there"),
    "a deleted hint": ("six", proof("9999 d 2 0\n9999 0 2 0\n", "0\n"), "not there"),
    "a hint that is not unit": ("six", proof("9999 0 2 2 0\n", "0\n"), "not unit"),
    "a literal past the header": ("six", proof("9999 -99999 0 1 0\n", "-99999 0\n"), "out of range"),
    "a clause with no reason": ("six", extra_clause([]), "has no reason"),
    "a clause with a false reason": ("six", extra_clause([by_sum(["min", 0])]), "do not imply"),
    "a reason with no clause": (
        "six",
        rewrite("reasons.jsonl", lambda text: text + json.dumps(by_sum())),
        "more reasons",
    ),
    "a huge header": ("six", rewrite("formula.cnf", lambda text: re.sub(r"cnf \d+", f"cnf {10**12}", text)), "limit"),
    "beside 6,4": ("six", beside(balanced_grid(6, 4)), "reasons.jsonl"),
    "beside the torus": ("six", beside(balanced_grid(6, 3, adjacency="torus")), "not that grid"),
    "beside no connectivity": ("six", beside(balanced_grid(6, 3, connect="none")), "cited constraint"),
    **{
        f"no {name}": ("six", lambda f, name=name: (f / name).unlink(), name)
        for name in prover.checker.certificate.FILES
    },
    "an unknown key": ("six", changed("claim.json", title="6×6"), "unknown key"),
    "an unknown problem key": ("six", changed("problem.json", title="6×6"), "unknown key"),
    "a repeated key": (
        "six",
        rewrite("claim.json", lambda text: text.replace("{", '{"claim": "possible", ', 1)),
        "repeated",
    ),
    "a later claim format": ("six", changed("claim.json", format=4), "unknown format version"),
    "a later problem format": ("six", changed("problem.json", format=4), "unknown format version"),
    "an unknown claim": ("six", changed("claim.json", claim="probable"), "unknown claim"),
    "possible with no witness": ("six", changed("claim.json", claim="possible"), "lists no solution"),
    "a bad witness": ("witness", changed("claim.json", solutions=[[1] * 16]), "is no solution"),
    "a short witness": ("witness", changed("claim.json", solutions=[[1] * 15]), "list of 16"),
    "a witness in pieces": (
        "witness",
        changed("claim.json", solutions=[[int(v % 5 > 0) for v in range(16)]]),
        "connected",
    ),
    "a solution removed": ("count", listed(one_fewer), "out of range"),
    "a solution repeated": ("count", listed(lambda d: d["solutions"].append(d["solutions"][0])), "listed twice"),
    "a solution spoiled": (
        "count",
        listed(lambda d: d["solutions"][3].reverse() or d["solutions"][3].sort()),
        "is no solution",
    ),
    "a wrong count": ("count", changed("claim.json", count=13), "not the number"),
    "wrong classes": ("count", changed("claim.json", classes=12), "classes is wrong"),
    "a count as impossible": (
        "count",
        rewrite("claim.json", lambda _: '{"format":1,"claim":"impossible","solutions":[]}'),
        "no rule",
    ),
    "a value not attained": ("minimum", changed("claim.json", lower=1, upper=1), "not the witness's"),
    "a worse minimum": ("minimum", changed("claim.json", lower=3, upper=3, solutions=[[1, 1, 1]]), "do not imply"),
    "a minimum as a maximum": ("minimum", changed("claim.json", claim="maximum"), "do not imply"),
    "too few colours": ("chromatic", changed("claim.json", lower=2, upper=2), "not the witness's"),
    "bounds out of order": ("chromatic", changed("claim.json", lower=4), "not in order"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_rejected_by_name(name, copy, cli):
    original, damage, why = DAMAGE[name]
    damage(copy(original))
    result = cli("check", "copy", "--json")
    assert (result.status, result.json["verdict"], result.json["statement"]) == (1, "rejected", None)
    assert why in result.json["reason"]


def test_a_satisfiable_clause_is_no_refutation():
    folder = forge(Problem(2, 2, constraints=[Count([(0, 1), (1, 1)], min=1)]), [([1, 2], by_sum(["min", 0]))])
    proof("2 0 1 0\n", "0\n")(folder)
    assert "not unit" in prover.check(folder).reason


def mutate(folder, chance):
    path = chance.choice(sorted(folder.iterdir()))
    words = re.findall(r'-?\d+|"\w+"|\n|.', path.read_text())
    place = chance.choice(
        [i for i, word in enumerate(words) if len(word) > 1 or word.isalnum() or chance.random() < 0.1]
    )
    odd = ["", "0", "1", "-1", "2", "99999999999", "true", "null", "[]", "{}", "1.5", '"impossible"', '"max"', "\n"]
    words[place] = chance.choice([chance.choice(odd), chance.choice(words), f"-{words[place]}"])
    path.write_text("".join(words))


def test_no_change_proves_a_possible_problem_impossible(copy):
    reached = Counter()

    @settings(max_examples=200)
    @given(st.sampled_from(["count", "minimum", "chromatic"]), st.integers().map(Random), st.booleans())
    def attempt(name, chance, relabel):
        folder = copy(name)
        problem, honest = prover.load(folder / "problem.json"), prover.check(folder).statement
        if relabel:
            (folder / "claim.json").write_text('{"format": 1, "claim": "impossible", "solutions": []}')
        for _ in range(chance.randint(1, 3)):
            mutate(folder, chance)
        result = prover.check(folder, problem)
        assert result.reason if relabel else result.statement in (None, honest) or "between" in result.statement
        reached[re.match(r"[\w.]+", result.reason or "verified")[0]] += 1

    attempt()
    for stage in ("problem.json", "claim.json", "formula.cnf", "reasons.jsonl", "proof.lrat", "verified"):
        assert reached[stage] >= 3, stage


def test_the_checker_runs_alone(originals):
    shutil.copytree(CHECKER, "checker")
    alone = subprocess.run([sys.executable, "-S", "-m", "checker", originals], capture_output=True, text=True, env={})
    assert (alone.returncode, alone.stdout.count("verified: ")) == (0, 5)
    Path("empty").mkdir()
    assert subprocess.run([sys.executable, "-SO", "-m", "checker", "empty"], capture_output=True).returncode == 1


def test_the_checker_imports_only_the_standard_library():
    imported = set()
    for node in (node for path in CHECKER.glob("*.py") for node in ast.walk(ast.parse(path.read_text()))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        if isinstance(node, ast.ImportFrom) and node.level != 1:
            imported.add("." * node.level or node.module.split(".")[0])
    assert {"json"} <= imported <= sys.stdlib_module_names


@pytest.mark.parametrize("backend", ["cadical", "glucose"])
@pytest.mark.parametrize("connectivity", ["cuts", "flow"])
def test_an_outside_checker_accepts_the_drat_proof(backend, connectivity):
    prover.prove(balanced_grid(6, 3), backend=backend, connectivity=connectivity, out="six")
    formula, text = dratify.parse_dimacs_file("six/formula.cnf"), Path("six/proof.drat").read_text()
    assert dratify.check_proof(formula, text).ok
    assert not dratify.check_proof(formula, "0\n").ok
    assert prover.check("six").verified


@pytest.mark.parametrize(("says", "status"), [("s VERIFIED", 0), ("s NOT VERIFIED", 1), ("", 1)])
def test_a_second_opinion_must_agree_in_words(says, status, originals, cli):
    Path("outside.py").write_text(f"import sys\nprint({says!r} * sys.argv[2].endswith('proof.drat'))")
    assert cli("check", originals / "six", "--with", f"{sys.executable} outside.py").status == status


def test_a_certificate_is_held_against_the_named_problem(originals, cli):
    assert cli("check", originals / "six", "--problem", "grid:6,3").status == 0
    for other in (["grid:6,2"], ["grid:6,3", "--adjacency", "torus"], ["grid:6,3", "--fix", "r1c1=1"]):
        assert "another problem" in cli("check", originals / "six", "--problem", *other).out


def test_the_statement_comes_from_the_data():
    def statement(problem):
        return prover.prove(problem, out="c").statement

    grid = balanced_grid(4, 2)
    assert statement(grid) == "No solution exists: 4×4 grid, 2 black in each row and column, orthogonally connected."
    assert "king's moves" in statement(balanced_grid(4, 2, adjacency="king"))
    assert "on a torus" in statement(balanced_grid(4, 2, adjacency="torus"))
    assert "black and white each" in statement(balanced_grid(4, 2, connect="both"))
    for edges, constraints, domains in (
        (grid.edges[1:], grid.constraints, {}),
        (grid.edges, grid.constraints[1:], {}),
        (grid.edges, [*grid.constraints, Count(min=1)], {}),
        (grid.edges, grid.constraints, {0: [1]}),
    ):
        assert "grid" not in statement(Problem(16, 2, edges, constraints, (4, 4), domains, legend=grid.legend))


def test_any_problem_can_be_listed_in_words(originals, cli):
    assert (
        "At least 2 and at most 3 of these hold: 0 is colour 1;" in cli("check", originals / "minimum", "--words").out
    )


@pytest.mark.parametrize(("name", "expected"), json.loads((FROZEN / "statements.json").read_text("utf-8")).items())
def test_released_certificates_still_check(name, expected):
    result = prover.check(FROZEN / name, FROZEN / name / "problem.json")
    assert [result.statement, result.sha256] == expected
