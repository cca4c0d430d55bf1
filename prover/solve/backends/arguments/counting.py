"""A counting argument: multiples of the constraints that add up to something false.

By Farkas's lemma there is one exactly when the linear relaxation has no solution. The chessboard colouring that shows
that dominoes cannot cover a mutilated board is such a list of multipliers.
"""

from collections.abc import Generator, Sequence

from ...meter import Meter
from .inequalities import Inequality, Multiples, combined

PIVOTS_IN_A_TURN, TURNS = 1_000, 250
TOLERANCE = 1e-7


def counting_in_turns(
    variables: int, rows: Sequence[Inequality], meter: Meter
) -> Generator[None, None, Multiples | None]:
    """Yields after each turn of the simplex method, which then goes on where it left off."""
    for row in rows:
        if row.slack < 0:
            return [(row, 1)]
    if all(sum(row.coefficients.values()) >= 2 * row.least for row in rows):  # all variables at ½ are a solution
        return None
    from .linear_program import Status
    from .relaxation import FINE_SCALES, SMALL_SCALES, Relaxation, rounded_duals

    relaxation = Relaxation(variables, rows)
    relaxation.allow_violations()
    for _ in range(TURNS):
        before = relaxation.work
        status = relaxation.solve(PIVOTS_IN_A_TURN)
        meter.spend(relaxation.work - before)
        if status != Status.kIterationLimit:
            break
        yield
    if status != Status.kOptimal or relaxation.value() < TOLERANCE:
        return None
    _, duals = relaxation.point_and_duals()
    candidates = rounded_duals(rows, duals, (*SMALL_SCALES, *FINE_SCALES))
    return next((multiples for multiples in candidates if combined(multiples).slack < 0), None)
