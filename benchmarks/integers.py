"""Integer models for CPMpy, beside the solvers that CPMpy has, each on one worker.

The argument is a Python file whose dictionary CASES has, for each name, a function that builds the model and then its
optimum, or "impossible".
"""

import os
import runpy
import sys
import tempfile
from typing import Any

import cpmpy

from prover.cpmpy import CPM_prover

PEERS = {"ortools": {"num_workers": 1}, "pumpkin": {}, "exact": {}}
TIME_LIMIT = 15


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def timed(name: str, model: cpmpy.Model, right: int | str) -> str:
    """A dash stands for no answer in time."""
    before = cpu_seconds()
    with tempfile.TemporaryDirectory() as scratch:
        solver: Any = CPM_prover(model) if name == "prover" else cpmpy.SolverLookup.get(name, model)
        options = PEERS.get(name, {"out": f"{scratch}/certificate"})
        solver.solve(time_limit=TIME_LIMIT, **options)
    status = solver.status().exitstatus.name
    if status not in ("OPTIMAL", "UNSATISFIABLE"):
        return "–"
    found = solver.objective_value() if status == "OPTIMAL" else "impossible"
    if found != right or (name == "prover" and not solver.answer.certified):
        raise SystemExit(f"{name} gave {found}, and not a certified {right}")
    return f"{cpu_seconds() - before:.1f}"


def main() -> None:
    solvers = ["prover", *(name for name in PEERS if cpmpy.SolverLookup.lookup(name).supported())]
    print(f"| Model | Answer | {' | '.join(solvers)} |")
    print("|---|--:|" + "--:|" * len(solvers))
    for case, (build, right, *_) in runpy.run_path(sys.argv[1])["CASES"].items():
        print(f"| {case} | {right} | {' | '.join(timed(name, build(), right) for name in solvers)} |", flush=True)


if __name__ == "__main__":
    main()
