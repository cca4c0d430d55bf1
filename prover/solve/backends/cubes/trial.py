"""Does splitting pay? Cubes repeat some of each other's learning: on a random graph hardly any, on queens most of it.

No look at a problem tells which, so a trial takes a few cubes of middling size, and solves each in pieces and whole.
"""

from collections.abc import Callable
from math import log
from pathlib import Path
from statistics import median

from ....checker.parts import Cube
from ....frozen import frozen
from ....run.work import Send
from .splitting import Splitter
from .worker import CubeTask, bench_for

SAMPLES = (0.5, 0.25, 0.75, 0)  # places among the cubes, from the largest
HOPELESS = 1.5  # times the waste that is allowed. Short of this, a bad sample may be bad luck, so another is added
PIECES = 6
FEWEST_LEVELS = 2
FEWEST_CONFLICTS = 12_000  # of all the pieces. A smaller sample shows little but the cost of starting a solver
MOST_CONFLICTS = 12_000  # of one piece
LEAST_SHARE = 0.02  # of the conflicts, in a middling piece. With less, the split has shared nothing out
CONFLICTS_OF_A_PART = 100_000  # each part costs a solver and its own reasons, so much smaller ones are wasteful
MOST_CUBES = 400  # to begin with


@frozen
class Plan:
    cubes: list[Cube]
    """They cover the problem, and the largest come first."""
    pays: bool


@frozen
class _Sample:
    cube: Cube
    share: float
    """About how much of the problem it is."""
    conflicts: list[int]
    """Of each of its pieces."""


def make_plan(task: CubeTask, fewest_cubes: int, cores: float, folder: Path, send: Send) -> None:
    """Splitting pays if the cores outweigh the *waste*: the samples' conflicts in pieces, over theirs whole.

    A problem is split deeper than a sample is, and the waste is paid again at each level.
    """
    bench = bench_for(task.problem_and_recipe)

    def conflicts_of(cube: Cube, budget: int) -> int | None:
        """None if it takes more. A solution ends it too."""
        loop = bench.loop_within(task, cube, proof=False)
        is_settled = next(loop.run(task.known_solutions, budget), None) is not None or loop.exhausted
        return loop.engine.conflicts() if is_settled else None

    cubes = bench.splitter.split([()], fewest_cubes)
    whole, in_pieces, share, wanted, pays = 0, 0, 0.0, fewest_cubes, False
    for place in SAMPLES:
        sample = _fair_sample(bench.splitter, cubes[int(place * len(cubes))], 1 / len(cubes), conflicts_of)
        if sample is None or median(sample.conflicts) < LEAST_SHARE * sum(sample.conflicts):
            break
        in_pieces, share = in_pieces + sum(sample.conflicts), share + sample.share
        wanted = max(int(in_pieces / share / CONFLICTS_OF_A_PART), fewest_cubes)
        waste_allowed = cores ** (1 / max(log(wanted, PIECES), FEWEST_LEVELS))
        spent = conflicts_of(sample.cube, int(in_pieces / waste_allowed) - whole)
        if spent is None:
            pays = True
            break
        whole += spent
        if in_pieces > HOPELESS * waste_allowed * whole:
            break
    send(Plan(bench.splitter.split(cubes, min(wanted, MOST_CUBES)), pays))


def _fair_sample(
    splitter: Splitter, cube: Cube, share: float, conflicts_of: Callable[[Cube, int], int | None]
) -> _Sample | None:
    """Narrow or widen the cube until it is neither too hard nor too easy. None if there is no such cube."""
    may_widen = True
    while cube and len(pieces := splitter.split([cube], PIECES)) > 1:
        conflicts = []
        for piece in pieces:
            spent = conflicts_of(piece, MOST_CONFLICTS)
            if spent is None:
                cube, share, may_widen = piece, share / len(pieces), False
                break
            conflicts.append(spent)
        else:
            if sum(conflicts) >= FEWEST_CONFLICTS or not may_widen:
                return _Sample(cube, share, conflicts)
            cube, share = cube[:-1], 2 * share
    return None
