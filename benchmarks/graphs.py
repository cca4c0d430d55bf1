"""Certified chromatic numbers for a folder of .col files, beside a plain CP-SAT model.

If the folder has an expected.csv with the columns file and chromatic_number, the bounds are held against it.
"""

import csv
import sys
from pathlib import Path

import click

from .measure import measured, run_prover


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.argument("names", nargs=-1)
@click.option("--time-limit", default=60.0, help="Seconds for each graph.")
@click.option("--cpsat-limit", default=10.0, help="Seconds; 0 leaves CP-SAT out.")
def main(folder: Path, names: tuple[str, ...], time_limit: float, cpsat_limit: float) -> None:
    table = folder / "expected.csv"
    rows = csv.DictReader(table.read_text("utf-8").splitlines()) if table.exists() else ()
    expected = {row["file"]: int(row["chromatic_number"]) for row in rows if row["chromatic_number"]}
    ours, theirs = [], []
    print("| Graph | Certified bounds | CPU s | MB | CP-SAT, CPU s |\n" + "|---" * 5 + "|")
    for path in [folder / name for name in names] or sorted(folder.glob("*.col")):
        (answer,), cost = run_prover("chromatic", str(path), "--drop-loops", time_limit=time_limit)
        lower, upper = answer["lower"], answer["upper"]
        if not lower <= expected.get(path.name, lower) <= upper:
            raise SystemExit(f"{path.name}: {lower} to {upper}, but {expected[path.name]} is expected")
        if answer["verdict"] == "optimal" and answer["certified"]:
            ours.append(cost.cpu_seconds)
        peer = ""
        if cpsat_limit:
            run = measured([sys.executable, "-m", "benchmarks.peers", "cpsat", str(path)], cpsat_limit)
            peer = f"over {cpsat_limit:.0f}" if run.timed_out else f"{run.cpu_seconds:.1f}"
            if not run.timed_out and not lower <= int(run.stdout) <= upper:
                raise SystemExit(f"{path.name}: CP-SAT says {run.stdout}")
            theirs += [] if run.timed_out else [run.cpu_seconds]
        bounds = f"{lower}" if lower == upper else f"{lower} to {upper}"
        bounds += "" if answer["certified"] else " (not certified)"
        print(f"| {path.stem} | {bounds} | {cost.cpu_seconds:.1f} | {cost.megabytes:.0f} | {peer} |", flush=True)
    for name, times in (("prover certified", ours), ("CP-SAT settled", theirs)):
        print(
            f"{name} {len(times)}: {sum(t <= 5 for t in times)} within 5 s, {sum(t <= 10 for t in times)} within 10 s"
        )


if __name__ == "__main__":
    main()
