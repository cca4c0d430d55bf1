"""Count balanced grids without listing them: sweep row by row, merging equal states.

A row is a bit mask of its black cells. A state is a *frontier*, which says how the cells of the last row
are joined as one mask for each component, and a *tally* of what each column still wants. The top and
the bottom are swept separately and meet in a shared middle row, so only the ways to join up that one
row have to be matched.

The general sweep, in `backends/sweep`, has not replaced this one. It goes a cell at a time and from one end, and its
checker knows nothing of mirror images or of equal columns. So it is over ten times slower on `grid:9,4`, and has no
room for `grid:12,6 --connect none`. This one also shares no code with it, which makes it a second opinion.

A tally is packed into an integer, with a field for each column under a guard bit. Each frontier keeps
its tallies in a sorted array, beside the number of ways to reach each.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....errors import Stopped
from ....flat.analysis.grid import LineSums, adjacency_of, line_sums
from ....flat.problem import Problem
from ...meter import Meter
from .unconnected import count_unconnected

MOST_ROW_PATTERNS, MOST_STATES = 5_000, 150_000_000

Frontier = tuple[int, ...]


class Table(NamedTuple):
    tallies: NDArray[Any]
    ways: NDArray[Any]


Level = dict[Frontier, Table]
"""All the states after some number of rows."""


def sweep(problem: Problem, meter: Meter) -> int | None:
    """The number of solutions, or None if the problem is not one that can be swept."""
    sums = line_sums(problem)
    if sums is None:
        return None
    height, width = len(sums.rows), len(sums.columns)
    if sum(sums.rows) != sum(sums.columns) or min(*sums.rows, *sums.columns) < 0 or max(sums.columns) > height:
        return 0
    if not sums.connected:
        return count_unconnected(sums)
    adjacency = adjacency_of(problem, (height, width))
    if sums.connected != {1} or adjacency not in ("orthogonal", "king") or 0 in sums.rows:
        return None
    if max(comb(width, black) for black in sums.rows) > MOST_ROW_PATTERNS:
        raise Stopped(f"a row has over {MOST_ROW_PATTERNS:,} patterns, too many to sweep")
    return _Sweep(sums, adjacency == "king", meter).count()


def _joined(components: Iterable[int], links: Iterable[int]) -> Frontier | None:
    """Merge the components that each link touches. None if a link touches none, and so is cut off for good."""
    for link in links:
        merged = sum([component for component in components if component & link])
        if merged == 0:
            return None
        components = [*[component for component in components if not component & link], merged]
    return tuple(sorted(components))


@cache
def _runs(row: int) -> Frontier:
    """The row's runs of black cells."""
    if row == 0:
        return ()
    lowest_bit = row & -row
    rest = row & (row + lowest_bit)  # adding it carries through the lowest run, and clears it
    return (row ^ rest, *_runs(rest))


class _Sweep:
    def __init__(self, sums: LineSums, king: bool, meter: Meter) -> None:
        self.sums = sums
        self.king = king
        self.meter = meter
        self.height, self.width = len(sums.rows), len(sums.columns)
        self.field_bits = self.height.bit_length() + 1
        self.ones = self._packed([1] * self.width)
        self.guards = self.ones << (self.field_bits - 1)
        middle = self.height // 2
        halves = sums.rows[:middle], sums.rows[middle + 1 :]
        most_ways = max(prod(comb(self.width, black) for black in half) for half in halves)
        self.tally_type = np.int64 if self.field_bits * self.width < 63 else object
        self.ways_type = np.int64 if most_ways < 2**63 else object

    def count(self) -> int:
        rows, columns = self.sums.rows, self.sums.columns
        middle = self.height // 2
        above, below = rows[:middle], rows[:middle:-1]
        from_top = self._levels(above)
        top = from_top[-1]
        bottom = from_top[len(below)] if above[: len(below)] == below else self._levels(below)[-1]
        total = 0
        for row in self._patterns(rows[middle]):
            mirrored = int(f"{row:0{self.width}b}"[::-1], 2) if columns == columns[::-1] else row
            if row > mirrored:  # it is counted with its mirror image
                continue
            self.meter.report(f"meeting in the middle: {total:,} so far")
            upper = self._add_row(top, row, rows_left=len(below))
            lower = upper if bottom is top else self._add_row(bottom, row, rows_left=len(above))
            ways = self._ways_to_meet(upper, lower, row)
            total += ways if row == mirrored else 2 * ways
        return total

    def _packed(self, numbers: Iterable[int]) -> int:
        return sum(number << (column * self.field_bits) for column, number in enumerate(numbers))

    def _tally_of(self, row: int) -> int:
        return self._packed((row >> column) & 1 for column in range(self.width))

    def _patterns(self, black: int) -> Iterator[int]:
        return (sum(1 << column for column in chosen) for chosen in combinations(range(self.width), black))

    def _levels(self, rows: Sequence[int]) -> list[Level]:
        """The states before these rows, and after each."""
        start = Table(np.array([self._packed(self.sums.columns)], self.tally_type), np.array([1], self.ways_type))
        levels: list[Level] = [{(): start}]
        for done, black in enumerate(rows, 1):
            level: Level = {}
            states = 0
            for row in self._patterns(black):
                added = self._add_row(levels[-1], row, rows_left=self.height - done)
                level |= added
                states += sum(len(table.tallies) for table in added.values())
                if states > MOST_STATES:
                    raise Stopped(f"the sweep passed its limit of {MOST_STATES:,} states")
                self.meter.report(f"sweeping row {done}: {states:,} states")
            levels.append(level)
        return levels

    def _add_row(self, level: Level, row: int, rows_left: int) -> Level:
        sources = defaultdict(list)
        for frontier, table in level.items():
            links = [each | (each << 1) | (each >> 1) for each in frontier] if self.king else frontier
            following = _joined(_runs(row), links)
            if following:
                sources[following].append(table)
        taken = self._tally_of(row)
        headroom = self.guards - (rows_left + 1) * self.ones
        result = {}
        for frontier, tables in sources.items():
            tallies = np.concatenate([table.tallies for table in tables]) - taken
            ways = np.concatenate([table.ways for table in tables])
            # An overfull column has borrowed into its guard bit. With the headroom, a starved one carries into it.
            fitting = np.flatnonzero(((tallies | (tallies + headroom)) & self.guards) == 0)
            if fitting.size:
                fitting = fitting[np.argsort(tallies[fitting], kind="stable")]
                tallies = tallies[fitting]
                first_of_each = np.flatnonzero(np.concatenate(([True], tallies[1:] != tallies[:-1])))
                result[frontier] = Table(tallies[first_of_each], np.add.reduceat(ways[fitting], first_of_each))
        return result

    def _ways_to_meet(self, upper: Level, lower: Level, row: int) -> int:
        """Both halves end in this middle row. They fit if they join it into one component and fill the columns."""
        together = self._packed(self.sums.columns) - self._tally_of(row)  # what two halves that fit want, added up
        total = 0
        for components, above in upper.items():
            for links, below in lower.items():
                joined = _joined(components, links)
                if joined is not None and len(joined) == 1:
                    wanted = together - below.tallies
                    places = np.minimum(np.searchsorted(above.tallies, wanted), len(above.tallies) - 1)
                    met = above.tallies[places] == wanted
                    total += int(above.ways[places[met]].astype(object) @ below.ways[met].astype(object))
        return total
