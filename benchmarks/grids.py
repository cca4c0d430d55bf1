"""Balanced grids, beside clingo and the CP-SAT flow model. Our time includes writing and checking the certificate."""

import sys
from pathlib import Path
from statistics import median

import click

from .measure import measured, run_prover

GRIDS = ("6,3", "16,3", "20,3", "32,16", "40,20", "20,4", "20,5", "30,3")
MODEL = Path(__file__).with_name("balanced.lp")


def clingo(grid: str, model: Path, verdict: str, time_limit: float) -> str:
    n, k = grid.split(",")
    run = measured([sys.executable, "-m", "clingo", str(model), "-c", f"n={n}", "-c", f"k={k}", "-q"], time_limit)
    if run.timed_out:
        return f"over {time_limit:.0f}"
    if ("UNSATISFIABLE" if verdict == "impossible" else "SATISFIABLE") not in run.stdout.split():
        raise SystemExit(f"clingo does not agree that grid:{grid} is {verdict}: {run.stdout}{run.stderr}")
    return f"{run.cpu_seconds:.2f}"


@click.command(help=__doc__)
@click.argument("grids", nargs=-1, metavar="[N,K]...")
@click.option("--repeats", default=3, help="Runs of prover. The median is given.")
@click.option("--clingo-limit", default=150.0, help="Seconds; 0 leaves clingo out.")
@click.option("--cpsat-limit", default=20.0, help="Seconds; 0 leaves CP-SAT out.")
@click.option("--model", type=Path, default=MODEL, help="Another model for clingo.")
def main(grids: tuple[str, ...], repeats: int, clingo_limit: float, cpsat_limit: float, model: Path) -> None:
    print("| Grid | Verdict | prover, CPU s | of which solving | checking | MB | clingo | CP-SAT flow |")
    print("|---" * 8 + "|")
    for grid in grids or GRIDS:
        runs = [run_prover("prove", f"grid:{grid}") for _ in range(repeats)]
        (answer,), cost = sorted(runs, key=lambda run: run[1].cpu_seconds)[repeats // 2]
        if not answer["certified"]:
            raise SystemExit(f"grid:{grid} was not certified")
        phases = [
            f"{median(each['statistics'][f'{phase}_seconds'] for (each,), _ in runs):.2f}"
            for phase in ("solving", "checking")
        ]
        others = [clingo(grid, model, answer["verdict"], clingo_limit) if clingo_limit else "", ""]
        if cpsat_limit:
            (second,), spent = run_prover(
                "prove", f"grid:{grid}", "--backend=cpsat", "--connectivity=flow", time_limit=cpsat_limit
            )
            others[1] = f"over {cpsat_limit:.0f}" if second["verdict"] == "unknown" else f"{spent.cpu_seconds:.2f}"
        cells = [grid, answer["verdict"], f"{cost.cpu_seconds:.2f}", *phases, f"{cost.megabytes:.0f}", *others]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
