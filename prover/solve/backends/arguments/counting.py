"""A counting argument: multiples of the constraints that add up to something false.

By Farkas's lemma there is one exactly when the linear relaxation has no solution. The chessboard colouring that shows
that dominoes cannot cover a mutilated board is such a list of multipliers.
"""

from collections.abc import Generator, Sequence

from .inequalities import Inequality, Multiples, combined

FIRST_TURN, TURNS = 2_000, 7  # iterations, doubled each turn
TOLERANCE = 1e-7


def counting_in_turns(variables: int, rows: Sequence[Inequality]) -> Generator[None, None, Multiples | None]:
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
    for turn in range(TURNS):
        status = relaxation.solve(FIRST_TURN * 2**turn)
        if status != Status.kIterationLimit:
            break
        yield
    if status != Status.kOptimal or relaxation.value() < TOLERANCE:
        return None
    _, duals = relaxation.point_and_duals()
    candidates = rounded_duals(rows, duals, (*SMALL_SCALES, *FINE_SCALES))
    return next((multiples for multiples in candidates if combined(multiples).slack < 0), None)
