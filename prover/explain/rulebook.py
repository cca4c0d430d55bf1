"""The sentences that state a problem's rules at the top of its page."""

from typing import assert_never

from ..checker.statement import plural
from ..flat.analysis.grid import line_sums
from ..flat.constraints import Connected, Count, Differ
from ..flat.grid import grid_edges
from .board import board_cells, palette
from .grammar import capital
from .names import Names, amount, counted_colour, has_helpers

TOUCHING = {
    "orthogonal": "Cells touch when they share a side; a corner is not enough.",
    "king": "Cells touch when they share a side or a corner.",
    "torus": "Cells touch when they share a side, and the board wraps round: opposite edges are joined.",
}


class Rulebook:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._problem = names.problem
        self._palette = set(palette(names.problem))

    def genre(self) -> list[str]:
        """The rules as a puzzle book has them, if the problem states a published puzzle."""
        source = self._problem.origin.puzzle
        return [] if source is None else [source.rules]

    def counts_and_differs(self) -> list[str]:
        """A sentence for each one, without repeats. One sentence covers all the lines of a balanced grid."""
        sums = line_sums(self._problem)
        if sums is not None and len({*sums.rows, *sums.columns}) == 1:
            return [f"Every row and every column has exactly {plural(sums.rows[0], self._names.coloured_cell(1))}."]
        sentences = []
        for position in range(len(self._problem.constraints)):
            predicate = self._predicate(position)
            if predicate is not None:
                sentences.append(f"{capital(self._names.constraint(position))} {predicate}.")
        return _without_repeats(sentences)

    def connectivity(self) -> list[str]:
        """A sentence for each connected colour that a reader can see, and then one on which cells touch."""
        problem = self._problem
        sentences = []
        for colour in problem.connected_colours:
            if problem.value(colour) != colour:  # it only looks like another colour
                continue
            hubs = [helper for helper in range(problem.visible, problem.vertices) if colour in problem.domain(helper)]
            together = f", together with {self._names.cells(hubs)}," if hubs else ""
            sentences.append(f"The {self._names.colour(colour)} cells{together} form one connected piece.")
        if not sentences:
            return []
        return [*_without_repeats(sentences), self._touching()]

    def _predicate(self, position: int) -> str | None:
        """What to say after the name of a count or a differ, or None if the constraint is not listed."""
        constraint = self._problem.constraints[position]
        is_named = bool(self._names.authors_name(position))
        match constraint:
            case Count():
                colour = counted_colour(self._problem, constraint)
                if colour is not None:
                    return f"has {amount(constraint, self._names.coloured_cell(colour))}"
            case Differ():
                if is_named:
                    return "has no repeats"
            case Connected():
                return None
            case _:
                assert_never(constraint)
        if is_named or self._is_in_plain_sight(constraint):
            return "must hold"
        return None

    def _is_in_plain_sight(self, constraint: Count | Differ) -> bool:
        """Does it speak only of cells, and of colours that a reader can tell apart?"""
        return not has_helpers(self._problem, constraint) and self._palette.issuperset(constraint.colours)

    def _touching(self) -> str:
        cells = set(board_cells(self._problem))
        edges = {(u, v) for u in cells for v in self._problem.neighbours[u] if u < v and v in cells}
        rows, columns = self._names.shape
        for adjacency, sentence in TOUCHING.items():
            if edges == {edge for edge in grid_edges(rows, columns, adjacency) if cells.issuperset(edge)}:
                return sentence
        if not edges:
            return "No two cells touch."
        pairs = "; ".join(self._names.cells(edge) for edge in sorted(edges))
        return f"Only these cells touch: {pairs}."


def _without_repeats(sentences: list[str]) -> list[str]:
    return list(dict.fromkeys(sentences))
