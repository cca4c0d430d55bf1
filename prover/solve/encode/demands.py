"""Where a connected colour has to occur, whatever else holds. A cut or a wall can then do without naming a vertex."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from prover_encodings.subgraph import Demand

from ...flat.constraints import Statement
from .variables import Variables


def demands_by_colour(variables: Variables) -> dict[int, list[Demand]]:
    """For each connected colour, the given vertices and the counts that call for it."""
    demands: dict[int, list[Demand]] = {colour: [] for colour in sorted(variables.problem.connected_colours)}
    if not demands:
        return demands
    statements: dict[int, Statement] = {}  # of each literal that gives an open vertex a connected colour
    for vertex, row in enumerate(variables.table):
        for colour, literal in row.items():
            if colour in demands and len(row) == 1:
                demands[colour].append(Demand(("vertex", vertex), (vertex,), 0))
            elif colour in demands:
                statements[literal] = vertex, colour
    false = -variables.true
    for position, (literals, least, most, _, _) in variables.cardinalities.items():
        # A lower bound can spare only so many of its literals, and an upper bound only so many of their negations.
        size, sides = len(literals), []
        if least > 0:
            sides.append((literals, size - least))
        if most < size:
            sides.append(([-literal for literal in literals], most))
        for wanted, may_fail in sides:
            if statements.keys().isdisjoint(wanted):
                continue
            spare = may_fail - wanted.count(false)
            if 0 <= spare < sum(map(statements.__contains__, wanted)):
                for colour, vertices in _called_for(wanted, spare, statements):
                    demands[colour].append(Demand(("count", position), vertices, spare))
    return demands


def _called_for(
    wanted: Sequence[int], spare: int, statements: Mapping[int, Statement]
) -> Iterator[tuple[int, list[int]]]:
    """Each colour that more of the literals ask for than can be spared, with the vertices on which they do."""
    wanting = defaultdict(list)
    for vertex, colour in filter(None, map(statements.get, wanted)):
        wanting[colour].append(vertex)
    return ((colour, vertices) for colour, vertices in wanting.items() if len(vertices) > spare)
