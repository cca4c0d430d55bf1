"""Counts and optima of square boards, beside Graphillion and the model counter Ganak, which give no proof."""

import sys

import click

from . import boards
from .measure import measured, run_prover

CASES = (
    ("count", "independent_sets", 16),
    ("count", "independent_sets", 22),
    ("count", "dominating_sets", 10),
    ("count", "dominating_sets", 12),
    ("count", "domino_tilings", 18),
    ("count", "three_colourings", 14),
    ("count", "latin_squares", 6),
    ("count", "connected_sets", 12),
    ("count", "corner_paths", 11),
    ("count", "tours", 14),
    ("count", "spanning_trees", 8),
    ("minimise", "dominating_sets", 15),
    ("minimise", "connected_dominating_sets", 11),
)
PEERS = {"independent_sets": "ganak", "dominating_sets": "ganak", "tours": "graphillion"}


def peer_cell(rules: str, n: int, count: int, time_limit: float) -> str:
    peer = PEERS[rules]
    run = measured([sys.executable, "-m", "benchmarks.peers", f"{peer}-{rules.replace('_', '-')}", str(n)], time_limit)
    if run.timed_out:
        return f"{peer.title()}, over {time_limit:.0f} s"
    if run.stdout.split()[-1:] != [str(count)]:
        raise SystemExit(f"{peer} does not agree on {rules}: {run.stdout[-200:]}{run.stderr[-200:]}")
    return f"{peer.title()}, {run.cpu_seconds:.1f} s and {run.megabytes:,.0f} MB"


@click.command(help=__doc__)
@click.option("--peer-limit", default=30.0, help="Seconds; 0 leaves the peers out.")
def main(peer_limit: float) -> None:
    print("| Question | n | Answer | States | CPU s | MB | Peer |")
    print("|---|--:|--:|--:|--:|--:|---|")
    for question, rules, n in CASES:
        options = [
            "--set",
            f"rules={rules}",
            "--set",
            f"n={n}",
            *([] if question == "count" else ["--colour", "black"]),
        ]
        (answer,), cost = run_prover(question, boards.__file__, *options)
        if not answer["certified"]:
            raise SystemExit(f"{rules} is not certified: {answer}")
        count = answer.get("count")
        peer = peer_cell(rules, n, count, peer_limit) if count and rules in PEERS and peer_limit else ""
        name = rules.replace("_", " ") if count else f"least of the {rules.replace('_', ' ')}"
        figures = f"{answer['statistics']['states']:,} | {cost.cpu_seconds:.1f} | {cost.megabytes:.0f}"
        print(f"| {name} | {n} | {count or answer['value']:.3g} | {figures} | {peer} |", flush=True)


if __name__ == "__main__":
    main()
