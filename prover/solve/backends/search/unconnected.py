"""Count the black-and-white grids with given line sums, when nothing has to be connected.

Columns are then alike, so a *profile* is all that matters of the rows so far: how many columns still want 0, 1, 2, …
black cells.
"""

from collections import Counter
from math import comb

from ....errors import Stopped
from ....flat.analysis.grid import LineSums

MOST_TALLIES = 2_000_000

Profile = tuple[int, ...]


def count_unconnected(sums: LineSums) -> int:
    start = tuple(sums.columns.count(wanted) for wanted in range(max(sums.columns) + 1))
    ways_to = Counter({start: 1})
    for done, black in enumerate(sums.rows):
        ways_to = _after_a_row(ways_to, black, rows_left=len(sums.rows) - done, most_wanted=len(start) - 1)
    return ways_to.total()


def _after_a_row(ways_to: Counter[Profile], black: int, rows_left: int, most_wanted: int) -> Counter[Profile]:
    """Share out the row's black cells among the columns that want 1, then 2, and so on, so that none moves twice."""
    partial = Counter({(profile, black): ways for profile, ways in ways_to.items()})
    for wanted in range(1, most_wanted + 1):
        before, partial = partial, Counter()
        for (profile, to_place), ways in before.items():
            columns = profile[wanted]
            cannot_wait = columns if wanted >= rows_left else 0
            no_room_later = to_place - sum(profile[wanted + 1 :])
            for taken in range(max(cannot_wait, no_room_later), min(to_place, columns) + 1):
                moved = list(profile)
                moved[wanted] -= taken
                moved[wanted - 1] += taken
                partial[tuple(moved), to_place - taken] += ways * comb(columns, taken)
            if len(partial) > MOST_TALLIES:
                raise Stopped(f"the sweep passed its limit of {MOST_TALLIES:,} tallies")
    return Counter({profile: ways for (profile, to_place), ways in partial.items() if to_place == 0})
