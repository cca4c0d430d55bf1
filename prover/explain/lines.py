"""Counts of a board's rows and columns, and the sums that they give with no search."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ..flat.analysis.grid import shape_of
from ..flat.grid import lines
from ..flat.problem import Problem
from .sums import RuleSum, Tally
from .tallies import rule_sum, tally_of


class Line(NamedTuple):
    direction: str
    """Either "row" or "column"."""
    number: int


def line_cells(problem: Problem) -> dict[tuple[int, ...], Line]:
    """Each line of the board, by its cells that are not holes."""
    shape = shape_of(problem)
    found: dict[tuple[int, ...], Line] = {}
    for direction, parallel in zip(("row", "column"), lines(shape), strict=True) if shape else ():
        for number, line in enumerate(parallel):
            cells = tuple(cell for cell in line if cell not in problem.legend.holes)
            if cells:
                found.setdefault(cells, Line(direction, number))
    return found


def scope_of(tally: Tally) -> tuple[int, ...]:
    return tuple(sorted(term[0] for term in tally.terms))


def totals_differ(problem: Problem) -> RuleSum | None:
    """The rows and the columns disagree on how many cells of a colour there are."""
    for rows, columns in _families(problem):
        if sum(len(each.terms) for each in rows) == sum(len(each.terms) for each in columns):
            found = rule_sum(problem, dict.fromkeys(rows, 1) | dict.fromkeys(columns, -1))
            if found is not None and all(not any(share.values()) for share in found.shares.values()):
                return found
    return None


def fullest_lines_fail(problem: Problem) -> RuleSum | None:
    """The k fullest lines need more than those across them can give: the Gale–Ryser condition."""
    for rows, columns in _families(problem):
        for these, across in ((rows, columns), (columns, rows)):
            fullest = sorted(these, key=lambda tally: -tally.least)
            for k, needed in enumerate(accumulate(tally.least for tally in fullest), 1):
                scarce = [tally for tally in across if tally.most < k]
                if needed > sum(min(tally.most, k) for tally in across):
                    found = rule_sum(problem, dict.fromkeys(fullest[:k], 1) | dict.fromkeys(scarce, -1))
                    if found is not None:
                        return found
    return None


def _families(problem: Problem) -> Iterator[tuple[list[Tally], list[Tally]]]:
    """For each colour, the rows and the columns that count it."""
    if not all(problem.domains.values()):
        return
    known = line_cells(problem)
    lengths = set(map(len, known))
    families: dict[int, dict[Line, Tally]] = defaultdict(dict)
    for position, count in problem.counts.items():
        if count.size in lengths and not count.is_not and not count.weights and len(set(count.colours)) == 1:
            line = known.get(tuple(sorted(count.scope)))
            if line is not None:
                families[count.colours[0]].setdefault(line, tally_of(position, count))
    for family in families.values():
        rows = [tally for line, tally in sorted(family.items()) if line.direction == "row"]
        columns = [tally for line, tally in sorted(family.items()) if line.direction == "column"]
        if rows and columns:
            yield rows, columns
