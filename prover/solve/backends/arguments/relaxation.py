"""The linear relaxation, in which each variable may lie anywhere from 0 to 1, solved by HiGHS.

Its duals are floats, and prove nothing. `whole_multiples` turns them into integers, for the caller to test exactly.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import gcd

import highspy
import numpy as np
from numpy.typing import NDArray

from .inequalities import Inequality, Multiples

INFINITY = highspy.kHighsInf
Status = highspy.HighsModelStatus
Floats = NDArray[np.float64]

DEVEX = 1
SMALL_SCALES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 20, 24, 30, 60, 120, 840)
FINE_SCALES = (2**12, 2**20, 2**40)


class Relaxation:
    """Column j is variable j + 1. Each row is scaled so that its largest coefficient is 1."""

    def __init__(self, variables: int, rows: Sequence[Inequality]) -> None:
        self.variables = variables
        self.rows: list[Inequality] = []
        self.highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("threads", 1)
        self.highs.setOptionValue("presolve", "off")  # it would lose the basis from one node to the next
        self.highs.addVars(variables, np.zeros(variables), np.ones(variables))
        self._scales = np.zeros(0)
        self.add_rows(rows)

    def add_rows(self, rows: Sequence[Inequality]) -> None:
        scales = [scale_of(row) for row in rows]
        starts = list(accumulate((len(row.coefficients) for row in rows), initial=0))
        columns = [variable - 1 for row in rows for variable in row.coefficients]
        values = [each / scale for row, scale in zip(rows, scales, strict=True) for each in row.coefficients.values()]
        lower = [row.least / scale for row, scale in zip(rows, scales, strict=True)]
        self.highs.addRows(
            len(rows),
            np.array(lower, float),
            np.full(len(rows), INFINITY),
            len(values),
            np.array(starts[:-1], np.int32),
            np.array(columns, np.int32),
            np.array(values, float),
        )
        self.rows += rows
        self._scales = np.concatenate([self._scales, np.array(scales, float)])

    def allow_violations(self) -> None:
        """Minimise the total by which the rows fall short. It is above 0 if they have no fractional solution."""
        size = len(self.rows)
        each, ones = np.arange(size, dtype=np.int32), np.ones(size)
        self.highs.addCols(size, ones, np.zeros(size), np.full(size, INFINITY), size, each, each, ones)

    def maximise_left_side_of(self, inequality: Inequality) -> None:
        """As a minimum of its negation, scaled as a row would be."""
        columns = np.array([variable - 1 for variable in inequality.coefficients], np.int32)
        costs = np.array([-each / scale_of(inequality) for each in inequality.coefficients.values()])
        self.highs.changeColsCost(len(columns), columns, costs)

    def tune_for_branching(self, good_enough: float) -> None:
        """Each node takes few pivots, so they should be cheap. A node is left once its value is known to pass this."""
        self.highs.setOptionValue("simplex_dual_edge_weight_strategy", DEVEX)
        self.highs.setOptionValue("simplex_scale_strategy", 0)
        self.highs.setOptionValue("dual_simplex_cost_perturbation_multiplier", 0.0)
        self.highs.setOptionValue("objective_bound", good_enough)

    def limit(self, variable: int, lowest: int, highest: int) -> None:
        self.highs.changeColBounds(variable - 1, lowest, highest)

    def solve(self, most_iterations: int) -> Status:
        self.highs.setOptionValue("simplex_iteration_limit", most_iterations)
        self.highs.run()
        return self.highs.getModelStatus()

    def value(self) -> float:
        return self.highs.getObjectiveValue()

    def point_and_duals(self) -> tuple[list[float], Floats]:
        """The duals are multipliers for the rows as they were given, before scaling."""
        solution = self.highs.getSolution()
        return solution.col_value, np.array(solution.row_dual) / self._scales

    def ray(self) -> Floats:
        """After a solve that found no point at all: multipliers that show it."""
        _, _, ray = self.highs.getDualRay()  # type: ignore[attr-defined]
        multipliers: Floats = np.abs(ray) / self._scales
        return multipliers


def scale_of(row: Inequality) -> int:
    return max(map(abs, row.coefficients.values()), default=1)


def whole_multiples(rows: Sequence[Inequality], duals: Floats, scales: Sequence[int]) -> Iterator[Multiples]:
    """For each scale, the duals rounded so that the largest is that scale."""
    largest = duals.max(initial=0)
    if not 0 < largest < INFINITY:
        return
    for scale in scales:
        rounded = np.rint(duals * (scale / largest))
        (used,) = np.nonzero(rounded > 0)
        times = rounded[used].astype(np.int64).tolist()
        factor = gcd(*times)
        yield [(rows[row], each // factor) for row, each in zip(used.tolist(), times, strict=True)]
