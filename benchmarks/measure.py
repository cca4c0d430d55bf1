"""Whole-process measurement, as every benchmark uses it."""

import json
import sys
import tempfile
from typing import Any

from prover.run.measuring import Measurement, measured

__all__ = ["Measurement", "measured", "run_prover"]


def run_prover(*arguments: str, time_limit: float = 600) -> tuple[list[dict[str, Any]], Measurement]:
    """Ask a question, with its certificate in a scratch folder. Returns the answers, and what they cost.

    No grid is constructed, so that it is the search that is timed.
    """
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--no-construction", "--json", "--out", f"{scratch}/certificate", "--time-limit", str(time_limit)]
        cost = measured([sys.executable, "-m", "prover", *arguments, *options], None)
    if cost.status not in (0, 3):
        raise SystemExit(f"prover {' '.join(arguments)} failed: {cost.stderr}")
    return [json.loads(line) for line in cost.stdout.splitlines()], cost
