"""Where the project's own files are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
FROZEN = ROOT / "tests" / "frozen"
FAMILIES = sorted(FROZEN.glob("*-for-every-n"))
