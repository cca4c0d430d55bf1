"""Certificates in parts: what the checker accepts, and each way to forge one."""

import hashlib
import json
import shlex
import shutil
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import prover
from forging import by_sum, define, edit_json, write_lines
from paths import FROZEN
from prover import Count, Problem, checker
from prover.checker.parts import check_part, require_cover
from prover.checker.problem_file import read_problem
from prover.checker.strict import Rejected
from prover.proof.side_by_side import Cores

SAMPLE = FROZEN / "2-impossible-in-parts"
CUBE = {"rule": "cube"}
# Variables 1 and 2 say that a vertex has colour 1, and 3 is always true.
ONE_OF_TWO = Problem(2, 2, constraints=[Count([(0, 1), (1, 1)], min=1, max=1)])
AT_LEAST, AT_MOST = by_sum(["min", 0]), by_sum(["max", 0])


def part(cube, *steps, solutions=None):
    """Its clauses must reach a conflict by propagation, in the order given."""
    return {"cube": cube} | ({} if solutions is None else {"solutions": solutions}), steps


def forged(problem, *parts, **claim):
    folder = Path("forged")
    shutil.rmtree(folder, ignore_errors=True)
    for number, (data, steps) in enumerate(parts, 1):
        place = folder / "parts" / str(number)
        place.mkdir(parents=True)
        clauses = [step[0] for step in steps if isinstance(step, tuple)]
        text = "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)
        (place / "part.json").write_text(json.dumps(data))
        (place / "formula.cnf").write_text(f"p cnf 9 {len(clauses)}\n{text}")
        write_lines(place / "reasons.jsonl", [step[1] if isinstance(step, tuple) else step for step in steps])
        (place / "proof.lrat").write_text(f"99 0 {' '.join(map(str, range(1, len(clauses) + 1)))} 0\n")
        (place / "proof.drat").write_text("0\n")
    (folder / "problem.json").write_text(json.dumps(problem.to_json()))
    usual = {"format": 2, "claim": "impossible", "solutions": [], "parts": len(parts)}
    (folder / "claim.json").write_text(json.dumps(usual | claim))
    return folder


def excusing(solution):
    """The part in which vertex 0 has its colour in this solution, which is the only one there."""
    first, second = (variable if colour else -variable for variable, colour in enumerate(solution, 1))
    forced = [-first, second], AT_MOST if solution[0] else AT_LEAST
    block = [-first, -second], {"rule": "block", "solution": 0}
    return part([first], ([first], CUBE), forced, block, solutions=[solution])


def by_symmetry(order):
    """The first vertex of the order has colour 1, so the cube in which it has not is empty."""
    x, y = order[0] + 1, order[1] + 1
    return [
        {"rule": "order", "statements": [[vertex, 1] for vertex in order]},
        {"rule": "mapping", "vertices": [1, 0], "equal": []},
    ], ([x, -y], {"rule": "symmetry", "mapping": 0, "step": 0})


def test_a_count_in_parts():
    parts = excusing([0, 1]), excusing([1, 0])
    result = prover.check(forged(ONE_OF_TWO, *parts, claim="count", count=2, solutions=[[0, 1], [1, 0]]))
    assert result.statement.startswith("Exactly 2 solutions")


@pytest.mark.parametrize("claim", [{}, {"claim": "unique", "solutions": [[0, 1]]}])
def test_a_part_cannot_excuse_what_the_claim_does_not_list(claim):
    result = prover.check(forged(ONE_OF_TWO, excusing([0, 1]), excusing([1, 0]), **claim))
    assert "excuses a solution that the claim does not list" in result.reason


def without_first_black():
    declarations, clause = by_symmetry([0, 1])
    return part([-1], *declarations, ([-1], CUBE), ([1, 2], AT_LEAST), clause)


def test_two_orders_of_symmetry_would_lose_every_solution():
    declarations, clause = by_symmetry([1, 0])
    with_first_black = part([1], *declarations, ([1], CUBE), ([-1, -2], AT_MOST), clause)
    assert prover.check(forged(ONE_OF_TWO, without_first_black(), with_first_black)).reason == (
        "the parts have two orders of symmetry"
    )


def test_symmetry_in_one_part_cannot_go_with_a_solution_in_another():
    folder = forged(ONE_OF_TWO, without_first_black(), excusing([1, 0]), claim="unique", solutions=[[1, 0]])
    assert prover.check(folder).reason == "part 1: symmetry does not go with this kind of claim"


def test_a_cube_on_a_defined_variable_could_mean_two_things():
    never, always = define(4, 2, [1]), define(4, 0, [1])
    why = by_sum(["define", 4])
    parts = part([4], never, ([4], CUBE), ([-4], why)), part([-4], always, ([-4], CUBE), ([4], why))
    assert "a cube may have only colour variables" in prover.check(forged(ONE_OF_TWO, *parts)).reason


@pytest.mark.parametrize("cube", [[0], [3], [True], ["1"], [1.0], 1])
def test_a_cube_has_only_literals_of_colours(cube):
    assert "part 1: part.json" in prover.check(forged(ONE_OF_TWO, part(cube, ([1], CUBE), ([-1], CUBE)))).reason


def test_a_part_cannot_assume_the_cube_of_another():
    parts = (part([literal], ([1], CUBE), ([-1], CUBE)) for literal in (1, -1))
    assert "no literal of this part's cube" in prover.check(forged(ONE_OF_TWO, *parts)).reason


def test_a_whole_certificate_has_no_cube_rule():
    folder = forged(ONE_OF_TWO, part([1], ([1], CUBE), ([-1], CUBE)))
    shutil.copytree(folder / "parts" / "1", folder, dirs_exist_ok=True)
    edit_json(folder / "claim.json", lambda claim: claim.pop("parts"))
    assert "there is no rule 'cube'" in prover.check(folder).reason


def set_parts(number):
    return lambda folder: edit_json(folder / "claim.json", lambda claim: claim.update(parts=number))


def last_part(folder):
    return max((folder / "parts").iterdir())


def without_the_last_part(folder):
    shutil.rmtree(last_part(folder))
    set_parts(len(list((folder / "parts").iterdir())))(folder)


def with_a_foreign_part(folder):
    other = prover.prove(prover.balanced_grid(4, 2)).certificate
    for name in ("formula.cnf", "reasons.jsonl", "proof.lrat", "proof.drat"):
        shutil.copy(other / name, last_part(folder))


FORGERIES = {
    "a missing part": (lambda folder: shutil.rmtree(last_part(folder)), "but the folder of parts has"),
    "a gap in the cover": (without_the_last_part, "the cubes leave a gap"),
    "a repeated part": (
        lambda folder: shutil.copytree(folder / "parts" / "1", last_part(folder), dirs_exist_ok=True),
        "two parts have the same cube",
    ),
    "a foreign part": (with_a_foreign_part, "reasons.jsonl"),
    "a stray part": (lambda folder: (folder / "parts" / "extra").mkdir(), "but the folder of parts has"),
    "a renamed part": (lambda folder: last_part(folder).rename(folder / "parts" / "x"), "cannot read"),
    "no parts": (
        lambda folder: (shutil.rmtree(folder / "parts"), (folder / "parts").mkdir(), set_parts(0)(folder)),
        "too few",
    ),
    "a wider cube": (
        lambda folder: edit_json(last_part(folder) / "part.json", lambda data: data["cube"].pop()),
        "cube",
    ),
    "a proof cut short": (lambda folder: (last_part(folder) / "proof.lrat").write_text(""), "ends before the empty"),
    "a stray formula": (lambda folder: (folder / "formula.cnf").write_text(""), "has no place"),
    "format 1": (
        lambda folder: edit_json(folder / "claim.json", lambda claim: claim.update(format=1)),
        "format 1 has no parts",
    ),
}


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_rejected(name, workers):
    alter, reason = FORGERIES[name]
    alter(Path(shutil.copytree(SAMPLE, "c")))
    assert reason in prover.check("c", workers=workers).reason


@given(st.lists(st.lists(st.sampled_from([1, -1, 2, -2, 3, -3]), max_size=3).map(tuple), max_size=6))
def test_cubes_that_pass_cover_every_assignment(cubes):
    tree = [(1,), (-1, 2), (-1, -2, 3), (-1, -2, -3)]
    require_cover(tree)
    for candidate in (cubes, *([*tree[:place], *tree[place + 1 :], *cubes[:2]] for place in range(4))):
        try:
            require_cover(candidate)
        except Rejected:
            continue
        assert all(any(set(cube) <= set(true) for cube in candidate) for true in product((1, -1), (2, -2), (3, -3)))


def test_a_receipt_counts_only_for_its_own_problem_and_files():
    folder = Path(shutil.copytree(SAMPLE, "c"))
    problem = read_problem(json.loads((folder / "problem.json").read_text()))
    receipts = [check_part(problem, each) for each in sorted((folder / "parts").iterdir())]
    assert checker.check(folder, cores=Cores(1, receipts)).verified
    (last_part(folder) / "proof.lrat").write_text("")
    assert "has changed since it was checked" in checker.check(folder, cores=Cores(1, receipts)).reason

    class Misled(checker.certificate.OneCore):
        def check_parts(self, problem, folders):
            return [replace(receipt, problem="another") for receipt in receipts]

    assert "checked against another problem" in checker.check(SAMPLE, cores=Misled()).reason


def test_the_digest_is_what_sha256sum_gives():
    paths = [SAMPLE / "problem.json", SAMPLE / "claim.json", *sorted(SAMPLE.glob("parts/*/*"))]
    lines = (
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(SAMPLE).as_posix()}\n" for path in paths
    )
    assert prover.check(SAMPLE).sha256 == hashlib.sha256("".join(lines).encode()).hexdigest()


def test_an_outside_checker_is_asked_about_each_part(cli):
    Path("judge.py").write_text(
        "import sys\nrefused = open(sys.argv[3]).read() == open(sys.argv[1]).read()\n"
        "print('s NOT VERIFIED' if refused else 's VERIFIED')\n"
    )
    judge = f"{shlex.quote(sys.executable)} judge.py"
    assert "of each of" in prover.check(SAMPLE, outside=f"{judge} judge.py").second_opinion
    refused = shlex.quote(str(last_part(SAMPLE) / "proof.drat"))
    result = cli("check", SAMPLE, "--workers", 2, "--with", f"{judge} {refused}")
    assert (result.status, f"the proof of part {last_part(SAMPLE).name}" in result.out) == (1, True)


def test_a_certificate_in_parts_is_replaced_unless_a_file_would_be_lost():
    shutil.copytree(SAMPLE, "c")
    Path("c/parts/1/mine.txt").write_text("")
    with pytest.raises(prover.InputError, match=r"mine\.txt is not part of a certificate"):
        prover.prove(prover.balanced_grid(4, 2), out="c")
    Path("c/parts/1/mine.txt").unlink()
    assert prover.prove(prover.balanced_grid(4, 2), out="c").certified
    assert not Path("c/parts").exists()


def test_every_share_of_a_whole_proof_is_replayed(monkeypatch):
    monkeypatch.setattr("prover.proof.side_by_side.WORTH_SHARING", 1)
    monkeypatch.setattr("prover.native.proofs.IS_BUILT", False)
    monkeypatch.setattr("prover.proof.side_by_side.COST_OF_REASONS", 0)
    folder = prover.prove(prover.balanced_grid(6, 3)).certificate
    assert prover.check(folder, workers=3).verified
    lines = (folder / "proof.lrat").read_text().splitlines(keepends=True)
    for place in range(3):
        name_and_literals, _ = lines[place].split(" 0 ")
        (folder / "proof.lrat").write_text("".join([*lines[:place], f"{name_and_literals} 0 0\n", *lines[place + 1 :]]))
        assert f"line {place + 1} end without a conflict" in prover.check(folder, workers=3).reason
    (folder / "proof.lrat").write_text("".join(lines))
    (folder / "reasons.jsonl").write_text("")
    assert "a clause has no reason" in prover.check(folder, workers=3).reason
