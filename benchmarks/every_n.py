"""Formulas for k×n boards, for every n."""

from . import boards
from .measure import run_prover

CASES = (
    ("prove", "knights_tours", 3),
    ("prove", "knights_tours", 4),
    ("count", "knights_tours", 3),
    ("count", "domino_tilings", 12),
    ("count", "connected_sets", 8),
    ("count", "tours", 8),
    ("count", "tours", 10),
    ("minimise", "dominating_sets", 10),
    ("minimise", "dominating_sets", 12),
)


def main() -> None:
    print("| Question | k | Order or period | Most states | CPU s | Of which comparing | MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for question, rules, k in CASES:
        options = ["--set", f"rules={rules}", "--set", f"k={k}", "--set", "n=1.."]
        options += ["--colour", "black"] if question == "minimise" else []
        (answer,), cost = run_prover(question, boards.__file__, *options)
        if not answer["certified"]:
            raise SystemExit(f"{rules} is not certified: {answer}")
        size, statistics = answer.get("period") or len(answer["recurrence"]), answer["statistics"]
        times = f"{cost.cpu_seconds:.1f} | {statistics['encoding_seconds']:.1f} | {cost.megabytes:.0f}"
        print(
            f"| `{question}` {rules.replace('_', ' ')} | {k} | {size} | {statistics['states']:,} | {times} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
