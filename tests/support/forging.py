"""Certificates written or altered by hand."""

import json
from pathlib import Path

from pysat.solvers import Solver

import prover


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def write_lines(path, lines):
    Path(path).write_text("".join(json.dumps(line) + "\n" for line in lines))


def edit_json(path, change):
    data = json.loads(Path(path).read_text())
    change(data)
    Path(path).write_text(json.dumps(data))


def forge(problem, steps, claim=None):
    """A certificate with an empty proof. A step is a declaration, or a clause with its reason."""
    folder = Path("forged")
    folder.mkdir(exist_ok=True)
    clauses = [step[0] for step in steps if isinstance(step, tuple)]
    (folder / "problem.json").write_text(json.dumps(problem.to_json()))
    (folder / "claim.json").write_text(
        json.dumps({"format": 2, "claim": "impossible", "solutions": []} | (claim or {}))
    )
    text = "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)
    (folder / "formula.cnf").write_text(f"p cnf 1000 {len(clauses)}\n{text}")
    write_lines(folder / "reasons.jsonl", [step[1] if isinstance(step, tuple) else step for step in steps])
    (folder / "proof.lrat").write_text("")
    (folder / "proof.drat").write_text("")
    return folder


def objection(problem, *steps, claim=None):
    """Why the checker rejects these steps. None if it accepts them all, and misses only the refutation."""
    reason = prover.check(forge(problem, steps, claim)).reason
    return None if "ends before the empty clause" in reason else reason


def satisfiable(clauses, assumptions=()):
    with Solver("glucose4", clauses) as solver:
        return solver.solve(assumptions)


def define(variable, at_least, of):
    return {"rule": "define", "variables": [variable], "at_least": [at_least], "of": of}


def by_sum(*bounds, **more):
    return {"rule": "sum", "bounds": list(bounds), **more}
