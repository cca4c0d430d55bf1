"""Time `prover unique URL`, certificate and check included, on a folder of puzzles.

    python -m benchmarks.puzzles FOLDER                   every board
    python -m benchmarks.puzzles FOLDER --drafts 6        six boards of each genre, with a clue changed or removed
    python -m benchmarks.puzzles FOLDER --peer PYTHON     beside puzzlekit, which that interpreter has installed

Each GENRE.jsonl has a line for each board: url, width, height and, if they are known, unique and either
solution_sha256 or solution_pzprv3.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from statistics import median

import prover
from prover.puzzles.catalogue import genre_called, is_a_genre, known_genres
from prover.puzzles.formats.puzzlink import genre_name
from prover.puzzles.solved import solution_in

from .drafts import draft, printed_clues
from .measure import measured, run_prover

# The targets: one for small boards, and one for all.
SMALL_CELLS = 400
SMALL_SECONDS = 3
ALL_SECONDS = 60
ALL_MEGABYTES = 2000

PEER_NAMES = {"hitori": "hitori", "kurodoko": "kuromasu", "nurikabe": "nurikabe"}
"""For each genre that is compared, this is what puzzlekit calls it."""
PEER_SCRIPT = """
import json, sys, puzzlekit
result = puzzlekit.solve(sys.argv[2], sys.argv[1], {"time_limit_sec": float(sys.argv[3]), "num_search_workers": 1})
print(json.dumps([[int(cell == "x") for cell in row] for row in result.sol_grid.matrix] if result.is_solved else []))
"""


@dataclass(frozen=True)
class Puzzle:
    group: str
    """The name of the file that lists it, without the extension."""
    url: str
    width: int
    height: int
    answer: str | None
    """The digest of its published solution. A draft has none."""
    unique: bool
    """Is it known to have no other solution?"""
    solved_file: str | None = None
    """Its published solution as a pzprv3 file."""

    @property
    def cells(self) -> int:
        return self.width * self.height


@dataclass(frozen=True)
class Outcome:
    puzzle: Puzzle
    verdict: str
    settled: bool
    seconds: float
    megabytes: float
    wrong: bool = False


def read_puzzles(folder: Path) -> list[Puzzle]:
    """The boards in the folder's files that are named after a genre."""
    puzzles = []
    for file in sorted(folder.glob("*.jsonl")):
        if is_a_genre(file.stem.partition("_")[0]):
            for record in (json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()):
                puzzle = Puzzle(
                    group=file.stem,
                    url=record["url"],
                    width=record["width"],
                    height=record["height"],
                    answer=record.get("solution_sha256"),
                    unique=record.get("unique", False),
                    solved_file=record.get("solution_pzprv3"),
                )
                puzzles.append(puzzle)
    return puzzles


def digest(rows: Sequence[Sequence[int]]) -> str:
    """Hash a solution as the folder's files do: as lines of . for white and # for black."""
    lines = ["".join("#" if value else "." for value in row) for row in rows]
    return sha256("\n".join(lines).encode()).hexdigest()


def with_prover(puzzle: Puzzle, time_limit: float) -> Outcome:
    """Decide whether the solution is unique, and hold the result against the published answer if there is one."""
    (answer,), cost = run_prover("unique", puzzle.url, time_limit=time_limit)
    verdict = answer["verdict"]
    wrong = puzzle.unique and verdict not in ("unique", "unknown")
    if puzzle.solved_file and verdict != "unknown":
        wrong |= not _admits(puzzle.url, puzzle.solved_file)
    if puzzle.answer and verdict != "unknown":
        solutions = answer["solutions"]
        if verdict == "multiple" and not puzzle.unique:  # the published answer need not be among the first two
            (listing,), _ = run_prover("solutions", puzzle.url, "--limit", "1000", time_limit=time_limit)
            solutions = listing["solutions"]
        wrong |= puzzle.answer not in map(digest, solutions)
    return Outcome(puzzle, verdict, answer["certified"], cost.cpu_seconds, cost.megabytes, wrong)


def _admits(url: str, solved_file: str) -> bool:
    problem = prover.puzzle(url)
    return prover.verify(problem, solution_in(solved_file, problem)).verdict == "valid"


def peer_can_state(puzzle: Puzzle) -> bool:
    """Boards with a ? clue, and Hitori with empty cells, are left out of the comparison."""
    numbers = printed_clues(puzzle.url).numbers
    if None in numbers.values():
        return False
    return genre_name(puzzle.url) != "hitori" or len(numbers) == puzzle.cells


def peer_text(puzzle: Puzzle) -> str:
    """The board as puzzlekit reads it: its size, and then its rows with - for an empty cell."""
    numbers = printed_clues(puzzle.url).numbers
    lines = [f"{puzzle.height} {puzzle.width}"]
    for row in range(puzzle.height):
        lines.append(" ".join(str(numbers.get((row, column), "-")) for column in range(puzzle.width)))
    return "\n".join(lines)


def with_peer(python: str, puzzle: Puzzle, time_limit: float) -> Outcome:
    """puzzlekit finds one solution. It neither looks for a second nor writes a proof."""
    genre = PEER_NAMES[genre_name(puzzle.url)]
    cost = measured([python, "-c", PEER_SCRIPT, genre, peer_text(puzzle), str(time_limit)], time_limit)
    solution = json.loads(cost.stdout.splitlines()[-1]) if cost.status == 0 else []
    if solution:
        verdict = "solved"
    elif cost.status == 0 or cost.timed_out:
        verdict = "unknown"
    else:
        verdict = "failed"
    settled = verdict == "solved"
    wrong = settled and digest(solution) != puzzle.answer
    return Outcome(puzzle, verdict, settled, cost.cpu_seconds, cost.megabytes, wrong)


def run(title: str, puzzles: Sequence[Puzzle], solve: Callable[[Puzzle], Outcome]) -> list[Outcome]:
    """Solve each puzzle, with a line for each as it ends and then a summary."""
    print(f"\n{title}\n", flush=True)
    outcomes = []
    for puzzle in puzzles:
        outcome = solve(puzzle)
        outcomes.append(outcome)
        board = f"{puzzle.group:15} {puzzle.width:3}×{puzzle.height:<3}"
        line = f"{board} {outcome.verdict:10} {outcome.seconds:6.2f} s {outcome.megabytes:5.0f} MB"
        if outcome.wrong:
            line += f"  NOT THE PUBLISHED ANSWER: {puzzle.url}"
        print(line, flush=True)
    summarise(outcomes)
    return outcomes


def summarise(outcomes: Sequence[Outcome]) -> None:
    print("\n| Genre | Boards | Settled | Median CPU s | Slowest CPU s | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|")
    for group in dict.fromkeys(each.puzzle.group for each in outcomes):
        members = [each for each in outcomes if each.puzzle.group == group]
        settled = sum(each.settled for each in members)
        seconds = [each.seconds for each in members]
        peak = max(each.megabytes for each in members)
        print(f"| {group} | {len(members)} | {settled} | {median(seconds):.2f} | {max(seconds):.2f} | {peak:.0f} |")
    verdicts = Counter(each.verdict for each in outcomes)
    print("\n" + ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
    small = [each for each in outcomes if each.puzzle.cells <= SMALL_CELLS]
    report_target(f"up to {SMALL_CELLS} cells, within {SMALL_SECONDS} s", small, SMALL_SECONDS)
    report_target(f"all boards, within {ALL_SECONDS} s and {ALL_MEGABYTES} MB", outcomes, ALL_SECONDS)


def report_target(target: str, outcomes: Sequence[Outcome], seconds: float) -> None:
    """Say how many of these boards were settled rightly within this time and the limit on memory."""
    if not outcomes:
        return
    right = [each for each in outcomes if each.settled and not each.wrong]
    met = sum(each.seconds <= seconds and each.megabytes <= ALL_MEGABYTES for each in right)
    print(f"{target}: {met} of {len(outcomes)} ({met / len(outcomes):.1%})")


def drafts_of(puzzles: Sequence[Puzzle], number: int, seed: int) -> list[Puzzle]:
    """Pick this many boards of each group, and make two drafts of each: one with a clue changed, one without it."""
    chance = random.Random(seed)
    drafts = []
    for group in dict.fromkeys(each.group for each in puzzles):
        members = [each for each in puzzles if each.group == group]
        for puzzle in chance.sample(members, min(number, len(members))):
            for remove in (False, True):
                if url := draft(puzzle.url, chance, remove=remove):
                    drafts.append(replace(puzzle, url=url, answer=None, unique=False, solved_file=None))
    return drafts


def chosen_puzzles(options: argparse.Namespace) -> list[Puzzle]:
    """The boards in the folder that the options let through."""
    genres = set(options.genre or known_genres())
    if options.peer:
        genres &= set(PEER_NAMES)
    names = {name for genre in genres for name in (genre, *genre_called(genre).aliases)}
    puzzles = [each for each in read_puzzles(options.folder) if genre_name(each.url) in names]
    if options.max_cells:
        puzzles = [each for each in puzzles if each.cells <= options.max_cells]
    if options.peer:
        puzzles = [each for each in puzzles if peer_can_state(each)]
    return puzzles


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--drafts", type=int, metavar="N", help="time two drafts of N boards of each genre")
    mode.add_argument("--peer", metavar="PYTHON", help=f"compare with puzzlekit on {', '.join(PEER_NAMES)}")
    parser.add_argument("--genre", action="append", choices=known_genres(), help="only this genre; may be repeated")
    parser.add_argument("--max-cells", type=int, help="leave out larger boards")
    parser.add_argument("--time-limit", type=float, default=ALL_SECONDS, help="seconds for each board")
    parser.add_argument("--seed", type=int, default=0, help="chooses the drafts")
    options = parser.parse_args()
    puzzles = chosen_puzzles(options)
    if not puzzles:
        parser.error(f"{options.folder} holds no such puzzles")
    if options.drafts:
        puzzles = drafts_of(puzzles, options.drafts, options.seed)
    ours = partial(with_prover, time_limit=options.time_limit)
    outcomes = run("prover: decided, certified and checked", puzzles, ours)
    if options.peer:
        theirs = partial(with_peer, options.peer, time_limit=options.time_limit)
        run("puzzlekit: one solution, no proof", puzzles, theirs)
    return 1 if any(each.wrong for each in outcomes) else 0


if __name__ == "__main__":
    raise SystemExit(main())
