"""Using a board's turns and flips at the root of branch and bound.

Take a statement about one cell. If any of its images holds in a solution, then the statement itself holds in that
solution's image. So where it is false, we may take all its images to be false. Each of those clauses is the first step
of the checker's symmetry rule, with an order of just that statement.
"""

from collections.abc import Sequence
from typing import NamedTuple

from prover_encodings.formula import Line

from ....flat.analysis.symmetry import board_symmetries
from ...encode.variables import Variables
from .proofs import Stated


class Orbit(NamedTuple):
    literal: int
    images: dict[int, Stated]
    """For the literal of each image, the clause that says it implies the first."""
    declarations: list[Line]


def best_orbit(variables: Variables, point: Sequence[float]) -> Orbit | None:
    """The one whose statements have most weight at this point of the relaxation, though each is likelier false."""
    symmetries = board_symmetries(variables.problem)

    def weight(literal: int) -> float:
        return point[literal - 1] if literal > 0 else 1 - point[-literal - 1]

    best, best_weight = None, 0.0
    for cell, row in enumerate(variables.table if symmetries else ()):
        for colour in row if len(row) > 1 else ():
            literals = {variables.literal(image[cell], colour) for image in symmetries} | {row[colour]}
            total = sum(map(weight, literals))
            if len(literals) > 1 and best_weight < total <= len(literals) / 2:
                best, best_weight = (cell, colour), total
    if best is None:
        return None
    cell, colour = best
    orbit = Orbit(variables.literal(cell, colour), {}, [{"rule": "order", "statements": [best]}])
    for image in symmetries:
        other = variables.literal(image[cell], colour)
        if other != orbit.literal and other not in orbit.images:
            reason = {"rule": "symmetry", "mapping": len(orbit.images), "step": 0}
            orbit.images[other] = Stated(frozenset((orbit.literal, -other)), reason)
            orbit.declarations.append({"rule": "mapping", "equal": [], "vertices": image})
    return orbit
