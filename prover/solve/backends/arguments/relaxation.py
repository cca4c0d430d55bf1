"""The linear relaxation of some inequalities, in which each variable may lie anywhere from 0 to 1."""

from collections.abc import Iterator, Sequence

import numpy as np

from .inequalities import Inequality, Multiples
from .linear_program import INFINITY, Floats, LinearProgram, whole_multiples

SMALL_SCALES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 20, 24, 30, 60, 120, 840)
FINE_SCALES = (2**12, 2**20, 2**40)


class Relaxation(LinearProgram):
    """Column j is variable j + 1. Each row is scaled so that its largest coefficient is 1.

    Its duals and rays are multipliers for the rows as they were given, before scaling.
    """

    def __init__(self, variables: int, rows: Sequence[Inequality]) -> None:
        super().__init__([0] * variables, [1] * variables, presolve=False)
        self.rows: list[Inequality] = []
        self._scales = np.zeros(0)
        self.add_inequalities(rows)

    def add_inequalities(self, rows: Sequence[Inequality]) -> None:
        scales = [scale_of(row) for row in rows]
        scaled = list(zip(rows, scales, strict=True))
        self.add_rows([_columns(row, scale) for row, scale in scaled], [row.least / scale for row, scale in scaled])
        self.rows += rows
        self._scales = np.concatenate([self._scales, np.array(scales, float)])

    def maximise_left_side_of(self, inequality: Inequality) -> None:
        """As a minimum of its negation, scaled as a row would be."""
        self.set_costs(_columns(inequality, -scale_of(inequality)))

    def limit(self, variable: int, lowest: int, highest: int) -> None:
        self.set_bounds(variable - 1, lowest, highest)

    def point_and_duals(self) -> tuple[list[float], Floats]:
        point, duals = super().point_and_duals()
        return point, duals / self._scales

    def ray(self) -> Floats:
        return super().ray() / self._scales


def scale_of(row: Inequality) -> int:
    return max(map(abs, row.coefficients.values()), default=1)


def _columns(row: Inequality, scale: int) -> dict[int, float]:
    return {variable - 1: each / scale for variable, each in row.coefficients.items()}


def rounded_duals(rows: Sequence[Inequality], duals: Floats, scales: Sequence[int]) -> Iterator[Multiples]:
    """For each scale, the duals rounded so that the largest is that scale."""
    largest = duals.max(initial=0)
    if not 0 < largest < INFINITY:
        return
    for scale in scales:
        yield [(rows[row], times) for row, times in whole_multiples(duals.clip(min=0), scale / largest).items()]
