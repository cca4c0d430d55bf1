"""A restriction for finding witnesses: the colour hangs from the top row of a grid.

The top row is one run, and every run of a later row touches the colour above it. Such a colouring
is connected with no cuts at all, at one variable and three clauses a cell. Most connected
colourings are lost, so a refutation of these clauses proves nothing, and they have no reasons.
"""

from collections.abc import Sequence
from itertools import pairwise

from .formula import Formula


def hang_from_top(formula: Formula, rows: Sequence[Sequence[int]]) -> None:
    false = -formula.true
    ended = false  # "a run of the top row has ended by here"
    for before, cell in pairwise(rows[0]):
        (now,) = formula.fresh(1)
        for clause in ((-before, cell, now), (-ended, now), (-now, -cell)):
            formula.add(clause, None)
        ended = now
    for above, row in pairwise(rows):
        loose = [false, *formula.fresh(len(row))]  # "this run has touched nothing above so far"
        padded = [false, *row, false]
        for c, over in enumerate(above, 1):
            formula.add((-padded[c], over, padded[c - 1], loose[c]), None)
            formula.add((-loose[c - 1], over, loose[c]), None)
            formula.add((-loose[c], padded[c + 1]), None)
