"""Listing and counting balanced grids, beside Graphillion."""

import sys

from .measure import measured, run_prover

COMMANDS = (
    "solutions grid:6,3 --connect none --backend search --limit 2",
    "prove grid:6,3 --backend search",
    "count grid:6,4 --backend cadical",
    "count grid:8,4",
    "count grid:8,4 --backend search",
    "count grid:9,4 --backend search",
    "count grid:12,6 --connect none --backend search",
)


def main() -> None:
    print("| Command | Result | CPU s | MB |")
    print("|---|---|---|---|")
    for command in COMMANDS:
        (answer,), cost = run_prover(*command.split())
        result = f"{answer['count']:,}" if "count" in answer else answer["verdict"]
        print(f"| `{command}` | {result} | {cost.cpu_seconds:.2f} | {cost.megabytes:.0f} |", flush=True)
    peer = measured([sys.executable, "-m", "benchmarks.peers", "graphillion", "8", "4"], None)
    print(f"| Graphillion, 8,4 | {int(peer.stdout):,} | {peer.cpu_seconds:.2f} | {peer.megabytes:.0f} |")


if __name__ == "__main__":
    main()
