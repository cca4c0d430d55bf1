"""Connectivity as flow, complete in itself: each coloured vertex drains to a neighbour nearer the root.

The root is the first vertex that has the colour. Every vertex has a height, in binary, and every
other coloured vertex picks a coloured neighbour that is strictly lower. Following the picks must
end, and can end only at the root. A connected colouring takes its distances from the root as
heights, so none is lost. This takes O(edges × log vertices) clauses. The heights have no fixed
meaning, so the clauses have no reasons, and a refutation takes this encoding on trust.
"""

from collections.abc import Sequence

from .cuts import ColourGraph
from .formula import Formula


def add_flow(graph: ColourGraph) -> None:
    formula = graph.formula
    bits = max(1, (len(graph.literals) - 1).bit_length())
    formula.expect(3 * bits * sum(map(len, graph.edges.values())))
    heights = {vertex: formula.fresh(bits) for vertex in graph.literals}
    drains = {(u, v): formula.fresh(1)[0] for u in graph.literals for v in graph.edges[u]}
    earlier = -formula.true  # "some earlier vertex has the colour"
    for u, coloured in graph.literals.items():
        formula.add((-coloured, -earlier, *(drains[u, v] for v in graph.edges[u])), None)
        for v, edge in graph.edges[u].items():
            formula.add((-drains[u, v], edge), None)
            _lower(formula, drains[u, v], heights[v], heights[u])
            if u < v:
                formula.add((-drains[u, v], -drains[v, u]), None)
        (so_far,) = formula.fresh(1)
        formula.add((-coloured, so_far), None)
        formula.add((-earlier, so_far), None)
        earlier = so_far


def _lower(formula: Formula, condition: int, low: Sequence[int], high: Sequence[int]) -> None:
    """If the condition holds, `low` is less than `high`. The most significant bit comes first."""
    for a, b, rest in zip(low, high, [*formula.fresh(len(low) - 1), -formula.true], strict=True):
        for clause in ((-a, b), (-a, rest), (b, rest)):
            formula.add((-condition, *clause), None)
        condition = rest
