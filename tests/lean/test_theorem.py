"""The Lean project in prover/theorem, and the grids that `prover lean` states as instances of it."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

import prover
from prover import Problem, balanced_grid, to_lean
from prover.lean.cache import cache_for, cache_home
from prover.lean.instances import BOTH, CONNECTED, UNCONNECTED, instance_of
from prover.lean.project import THEOREM, read_project
from prover.lean.statements.grid import GridStatement
from prover.theorem.scripts import invariant, tables
from prover.theorem.scripts.words import parse

AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
ADJACENCIES = ("orthogonal", "king", "torus")
BUILT = THEOREM / ".lake" / "build" / "lib" / "lean"


def text_of(module):
    return (THEOREM / f"{module.replace('.', '/')}.lean").read_text(encoding="utf-8")


def written(*arguments, cli):
    result = cli("lean", *arguments, "--no-check", "--json")
    assert (result.status, result.json["certified"]) == (0, False)
    return result.json, Path(result.json["file"]).read_text(encoding="utf-8")


# Without Lean


def with_variables(printed):
    """A file's definitions, with N and K as variables."""
    for old, new in (
        (r"abbrev [NK] : Nat := \d+\n", ""),
        (r"Cell\b(?! :=)", "Cell N"),
        ("Cell :=", "Cell (N : Nat) :="),
        ("def Balanced", "def Balanced {N : Nat} (K : Nat)"),
        ("def (Next|Neighbours)", r"def \1 {N : Nat}"),
        ("Balanced black", "Balanced K black"),
    ):
        printed = re.sub(old, new, printed)
    return printed


def test_the_first_file_has_the_definitions_that_a_small_grid_gets(cli):
    _, small = written("grid:6,3", cli=cli)
    first = text_of("BalancedGrids")
    printed = with_variables(small[small.index("abbrev N") : small.index("namespace Prover\n")])
    assert first[first.index("abbrev Cell") : first.index("theorem exists_iff")] == printed
    assert f"({with_variables(re.search('^theorem impossible : ¬ (.*) :=', small, re.MULTILINE)[1])}) ↔" in first
    assert len(first.splitlines()) <= 40
    assert len(re.findall("^theorem", first, re.MULTILINE)) == 1


def test_the_proof_takes_no_shortcut():
    for module in read_project(THEOREM).modules:
        text = text_of(module.name)
        assert not re.search(r"sorry|native|^axiom|unsafe|implemented_by|debug\.", text, re.MULTILINE), module.name
    both = text_of("BalancedGrids") + text_of("BalancedGrids.Variants")
    for theorem, condition in (*CONNECTED.values(), BOTH, UNCONNECTED):
        assert f"{condition} :=" in both
        assert f"[propext, Classical.choice, Quot.sound] -/\n#guard_msgs in #print axioms {theorem}\n" in both


@pytest.mark.parametrize("adjacency", ADJACENCIES)
def test_the_claims_agree_with_the_solver(adjacency):
    for n, k, connect in product(range(1, 6), range(7), ("black", "both", "none")):
        instance = instance_of(GridStatement(n, k, connect, adjacency))
        assert instance or (connect == "both" and adjacency != "orthogonal")
        if instance and (connect == "black" or n == 5):
            grid = balanced_grid(n, k, connect=connect, adjacency=adjacency)
            assert prover.prove(grid, certificate=False).verdict == instance.verdict


@pytest.mark.parametrize(
    ("arguments", "verdict", "name"),
    [
        ("grid:9,3", "impossible", "grid-9-3"),
        ("grid:1000000,3", "impossible", "grid-1000000-3"),
        ("grid:1000000,3 --adjacency KING", "possible", "grid-1000000-3-king"),
        ("grid:201,1 --adjacency torus --connect both", "impossible", "grid-201-1-connect-both-torus"),
        ("grid:0,7", "possible", "grid-0-7"),
    ],
)
def test_a_large_grid_is_an_instance(cli, arguments, verdict, name):
    answer, text = written(*arguments.split(), cli=cli)
    assert (answer["verdict"], answer["file"], answer["lean_path"]) == (verdict, f"results/{name}.lean", None)
    assert "\nimport BalancedGrids.Variants\n" in text and text.endswith(f"#print axioms {verdict}\n")
    assert str(THEOREM) not in text


@pytest.mark.parametrize("arguments", ["grid:8,2", "grid:20,10", "grid:10,3 --adjacency king"])
def test_a_small_grid_stands_alone(cli, arguments):
    answer, text = written(*arguments.split(), cli=cli)
    assert "lean_path" not in answer and "\nimport" not in text


def test_a_small_grid_that_is_too_hard_is_an_instance_too(cli, forked, monkeypatch):
    monkeypatch.setattr("prover.lean.limits.MAX_WORK", 10)
    answer, text = written("grid:5,3", cli=cli)
    assert answer["verdict"] == "impossible" and "\nimport" in text


@pytest.mark.parametrize("adjacency", ADJACENCIES)
def test_an_instance_is_known_by_its_data(cli, adjacency):
    grid = balanced_grid(72, 3, adjacency=adjacency)
    to_lean(Problem(72**2, 2, [edge[::-1] for edge in grid.edges], grid.constraints[::-1]), "Bare.lean", check=False)
    assert Path("Bare.lean").read_text(encoding="utf-8") == written("grid:72,3", "--adjacency", adjacency, cli=cli)[1]
    for near_miss in (grid.narrowed({0: [1]}), replace(grid, edges=grid.edges[1:])):
        with pytest.raises(prover.InputError, match="too large for Lean"):
            to_lean(near_miss, "Near.lean", check=False)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("grid:1000,3 --fix r1c1=black", "from 1 to 200"),
        ("grid:1000,4 --connect both --adjacency king", "from 1 to 200"),
        ("grid:100,3 --colours 3", "--colours applies"),
        ("grid:1000,3 --drop-loops", "applies only to"),
        ("grid:1000,-3", "whole number"),
        ("grid:1000", "write a grid as"),
        ("grid:1000,3 --out notes.txt", "must end in .lean"),
    ],
)
def test_what_is_no_instance_is_refused(cli, arguments, words):
    result = cli("lean", *arguments.split())
    assert (result.status, os.listdir()) == (2, []) and words in result.err


def test_without_lean_the_answer_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = cli("lean", "grid:1000,3")
    assert result.status == 0 and "conda install" in result.out and "lake build" in result.out
    assert "verified" not in result.out


def test_four_empty_columns_let_a_grid_end():
    with pytest.raises(invariant.GridEnds):
        invariant.find_stairs(parse("W0000W"))


# With Lean, or slow


@pytest.mark.lean
@pytest.mark.parametrize(("script", "module"), [(invariant, "Three.Invariant"), (tables, "SmallGrids")])
def test_the_scripts_find_the_data_again(script, module):
    assert script.lean_source() == text_of(f"BalancedGrids.{module}")


@pytest.fixture(scope="session")
def built():
    """The project as Lake has built it. `make test-lean` builds it first, so that no test has to."""
    assert shutil.which("lake"), "Lean 4 is not on the path"
    done = subprocess.run(["lake", "build", "--no-build"], cwd=THEOREM, capture_output=True)
    assert done.returncode == 0, "run `make theorem` first"
    return read_project(THEOREM)


@pytest.fixture
def cache(built, tmp_path, monkeypatch):
    """A cache that has Lake's modules, but for those that hold the final statements."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a cache"))
    cache = cache_for(built, shutil.which("lean"), cache_home())
    seals = {}
    for module in built.modules:
        if module.name not in ("BalancedGrids", "BalancedGrids.Variants"):
            cache.compiled(module).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(BUILT / cache.compiled(module).relative_to(cache.folder), cache.compiled(module))
            seals[module.name] = cache.seal(module, seals)
            cache.seal_file(module).write_bytes(seals[module.name])
    return cache


def run_lean(text):
    Path("Test.lean").write_text(text, encoding="utf-8")
    environment = os.environ | {"LEAN_PATH": str(BUILT)}
    return subprocess.run(["lean", "Test.lean"], capture_output=True, encoding="utf-8", env=environment, timeout=600)


@pytest.mark.lean
def test_lean_verifies_instances(cli, cache):
    for arguments, verdict in (
        ("grid:1000000,3", "impossible"),
        ("grid:999999999999999999,4", "possible"),
        ("grid:0,5", "possible"),
        ("grid:30,31", "impossible"),
        ("grid:3000,1500 --connect both", "impossible"),
        ("grid:3000,3000 --connect both", "possible"),
        ("grid:300,1 --adjacency king", "possible"),
        ("grid:300,301 --adjacency king --connect both", "impossible"),
        ("grid:300,1 --adjacency torus", "impossible"),
        ("grid:300,2 --adjacency torus", "possible"),
        ("grid:300,1 --connect none", "possible"),
        ("grid:300,301 --connect none", "impossible"),
    ):
        result = cli("lean", *arguments.split(), "--out", "-a b/Grid.lean", "--json")
        assert (result.status, result.json["verdict"], result.json["certified"]) == (0, verdict, True), arguments
        assert set(result.json["axioms"]) <= AXIOMS and result.json["lean_path"] == str(cache.folder)
    assert to_lean(balanced_grid(9, 3), "Nine.lean").certified
    assert to_lean("grid:500,250", "Half.lean").certified


@pytest.mark.lean
def test_the_answer_says_how_to_check_it_again(cli, cache):
    command = re.search("^check it again: (.*)", cli("lean", "grid:1000,3").out, re.MULTILINE)[1]
    done = subprocess.run(["env", *shlex.split(command)], capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and done.stdout.startswith("'impossible' depends on axioms")


@pytest.mark.lean
def test_a_wrong_claim_is_not_verified(cli, cache, monkeypatch):
    monkeypatch.setattr("prover.lean.instances._black_can_connect", lambda grid: grid.k == 3)
    for grid in ("grid:1000,3", "grid:1000,4"):
        result = cli("lean", grid, "--json")
        assert (result.status, result.json["verdict"], result.json["certified"]) == (1, "unknown", False)


@pytest.mark.lean
@pytest.mark.parametrize(
    ("module", "old", "new"),
    [
        ("BalancedGrids.Three", "5 ≤ ", "4 ≤ "),
        ("BalancedGrids", " ∨ (N = 4 ∧ K = 3) :=", " :="),
        ("BalancedGrids", "(a.2 = b.2 ∧ Next a.1 b.1)", "Next a.1 b.1"),
        ("BalancedGrids", "(Proof.orthogonal N K)", "sorry"),
        ("BalancedGrids.SmallGrids", "[ 0,  5,  6,  7]]", "[ 0,  5,  6,  0]]"),
    ],
)
def test_a_false_variant_fails(built, module, old, new):
    assert old in text_of(module) and run_lean(text_of(module)).returncode == 0
    assert run_lean(text_of(module).replace(old, new)).returncode == 1


@pytest.mark.lean
def test_the_search_fails_for_three_to_a_line_from_four(built):
    done = run_lean(
        "import BalancedGrids.Three\nopen BalancedGrids.Proof.Three\n"
        'example : ¬ LeadsBack invariant (word% "W000ZW") := by decide +kernel\n'
    )
    assert (done.returncode, done.stdout) == (0, "")
