"""Lex-leader symmetry breaking: a solution must sort no later than its image under each symmetry.

This loses solutions, but never all of them: the one that sorts first survives every symmetry at
once, provided that all of them compare the same statements in the same order. Each compared
statement costs one variable, for "equal so far", and three clauses.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .formula import Formula

Statement = tuple[int, int]


@dataclass(frozen=True)
class Symmetry:
    """Images of the vertices and of the colours (None where nothing moves), and how far to compare."""

    vertices: Sequence[int] | None
    colours: Sequence[int] | None
    prefix: int

    def __call__(self, statement: Statement) -> Statement:
        v, c = statement
        return self.vertices[v] if self.vertices else v, self.colours[c] if self.colours else c


def break_symmetries(
    formula: Formula,
    order: Sequence[Statement],
    symmetries: Sequence[Symmetry],
    literal: Callable[[int, int], int],
) -> None:
    formula.declarations.append({"rule": "order", "statements": order})
    for number, symmetry in enumerate(symmetries):
        moved = [(each, image) for each in order[: symmetry.prefix] if (image := symmetry(each)) != each]
        chain = [formula.true]
        for step, (statement, image) in enumerate(moved):
            equal, x, y = chain[-1], literal(*statement), literal(*image)
            formula.add(tuple({-equal, x, -y}), {"rule": "symmetry", "mapping": number, "step": step})
            if step + 1 < len(moved):
                (still,) = formula.define((equal, equal, -x, y), (3,))
                formula.add((-equal, x, still), (still,))
                formula.add((-equal, -y, still), (still,))
                chain.append(still)
        images = {"vertices": symmetry.vertices, "colours": symmetry.colours}
        line = {"rule": "mapping", "equal": chain[1:]}
        formula.declarations.append(line | {key: value for key, value in images.items() if value})
