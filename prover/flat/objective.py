"""A weighted sum to make as small, or as large, as can be."""

from collections.abc import Sequence
from dataclasses import field

from ..frozen import frozen
from .constraints import Count


@frozen
class Objective:
    terms: tuple[tuple[int, int, int], ...]
    """(vertex, colour, weight): the weight, which may be negative, is added if the vertex has the colour."""
    constant: int = 0
    words: str = field(default="", compare=False)

    def value(self, colouring: Sequence[int]) -> int:
        return self.constant + sum(weight for vertex, colour, weight in self.terms if colouring[vertex] == colour)

    def negated(self) -> "Objective":
        """Minimising it maximises this one."""
        return Objective(tuple((vertex, colour, -weight) for vertex, colour, weight in self.terms), -self.constant)

    def between(self, least: int | None, most: int | None) -> Count:
        """The constraint that bounds it. A count's weights are positive, so −w·x becomes w·(not x) − w."""
        terms = [(vertex, colour, weight > 0, abs(weight)) for vertex, colour, weight in self.terms if weight != 0]
        lowest = self.constant + sum(weight for _, _, weight in self.terms if weight < 0)
        return Count.of_terms(terms, None if least is None else least - lowest, None if most is None else most - lowest)
