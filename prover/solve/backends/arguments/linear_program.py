"""A linear program, solved by HiGHS. Every use of that library is here.

It works in floats, so what it finds proves nothing. `whole_multiples` turns its multipliers into integers, for the
caller to test exactly.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import highspy
import numpy as np
from numpy.typing import ArrayLike, NDArray

INFINITY = highspy.kHighsInf
Status = highspy.HighsModelStatus
Floats = NDArray[np.float64]

DEVEX = 1
PIVOT_SECONDS, SIDE_SECONDS, TERM_SECONDS = 5e-6, 2e-8, 2e-9  # a pivot's work, and that for each row, column and term
MOST_INTERIOR_STEPS = 100


class LinearProgram:
    """Minimise a cost, with each column between two bounds and each row at least a number."""

    def __init__(self, lowest: Sequence[float], highest: Sequence[float], *, presolve: bool) -> None:
        """Presolving loses the basis, so it does not suit a program that is solved again after small changes."""
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._set(output_flag=False, threads=1, presolve="choose" if presolve else "off")
        self._highs.addVars(len(lowest), _floats(lowest), _floats(highest))
        self.terms = 0
        self.work = 0.0
        """Of the simplex method so far, in nominal seconds."""

    def add_rows(self, rows: Sequence[Mapping[int, float]], least: Sequence[float]) -> None:
        """A row has a coefficient for each of some columns."""
        starts = list(accumulate(map(len, rows), initial=0))
        columns = _indices([column for row in rows for column in row])
        coefficients = _floats([each for row in rows for each in row.values()])
        self.terms += starts[-1]
        most = np.full(len(rows), INFINITY)
        self._highs.addRows(len(rows), _floats(least), most, starts[-1], _indices(starts[:-1]), columns, coefficients)

    def set_costs(self, costs: Mapping[int, float]) -> None:
        self._highs.changeColsCost(len(costs), _indices(list(costs)), _floats(list(costs.values())))

    def set_bounds(self, column: int, lowest: float, highest: float) -> None:
        self._highs.changeColBounds(column, lowest, highest)

    def allow_violations(self) -> None:
        """Minimise the total by which the rows fall short. It is above 0 if they have no fractional solution."""
        size = self._highs.getNumRow()
        each, ones = _indices(range(size)), np.ones(size)
        self._highs.addCols(size, ones, np.zeros(size), np.full(size, INFINITY), size, each, each, ones)

    def require_integers(self, columns: Sequence[int], most_nodes: int) -> None:
        """From now on it is solved by HiGHS's own branch and cut."""
        self._highs.changeColsIntegrality(len(columns), _indices(columns), np.ones(len(columns), np.uint8))
        self._set(presolve="on", mip_max_nodes=most_nodes)

    def tune_for_branching(self, good_enough: float) -> None:
        """Each node takes few pivots, so they should be cheap. A node is left once its value is known to pass this."""
        self._set(
            simplex_dual_edge_weight_strategy=DEVEX,
            simplex_scale_strategy=0,
            dual_simplex_cost_perturbation_multiplier=0.0,
            objective_bound=good_enough,
        )

    def solve(self, most_iterations: int = highspy.kHighsIInf) -> Status:
        self._highs.setOptionValue("simplex_iteration_limit", most_iterations)
        self._highs.run()
        sides = self._highs.getNumRow() + self._highs.getNumCol()
        _, pivots = self._highs.getInfoValue("simplex_iteration_count")
        self.work += max(pivots, 0) * (PIVOT_SECONDS + SIDE_SECONDS * sides + TERM_SECONDS * self.terms)
        return self._highs.getModelStatus()

    def solve_by_interior_point(self) -> Status:
        """It is far quicker on a large program, but cannot be paused, and leaves no basis to go on from."""
        self._highs.clearSolver()
        self._set(solver="ipm", run_crossover="off", ipm_iteration_limit=MOST_INTERIOR_STEPS)
        return self.solve()

    def value(self) -> float:
        return self._highs.getObjectiveValue()

    def feasible_point(self) -> list[float] | None:
        is_feasible = self._highs.getInfo().primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible
        return self._highs.getSolution().col_value if is_feasible else None

    def point_and_duals(self) -> tuple[list[float], Floats]:
        solution = self._highs.getSolution()
        return solution.col_value, _floats(solution.row_dual)

    def ray(self) -> Floats:
        """After a solve that found no point at all: multipliers that show it."""
        _, _, ray = self._highs.getDualRay()  # type: ignore[attr-defined]
        return _floats(np.abs(ray))

    def _set(self, **options: bool | int | float | str) -> None:
        for name, value in options.items():
            self._highs.setOptionValue(name, value)


def whole_multiples(multipliers: ArrayLike, scale: float) -> dict[int, int]:
    """The multipliers times the scale, rounded, and without a common factor. Those that become 0 are left out."""
    rounded = np.rint(_floats(multipliers) * scale).astype(np.int64)
    (used,) = np.nonzero(rounded)
    return dict(zip(used.tolist(), (rounded[used] // np.gcd.reduce(rounded[used])).tolist(), strict=True))


def _floats(numbers: ArrayLike) -> Floats:
    return np.asarray(numbers, np.float64)


def _indices(numbers: Sequence[int]) -> NDArray[np.int32]:
    return np.array(numbers, np.int32)
