"""Look for a small tree of cases. The search is deterministic, and bounded by work rather than by time.

Each split is on one cell. Cells are ranked by how few ways are left to fill their lines and by nearness to one
corner, and the best few by how much they decide at once. Always taking the first gives a greedy tree. Each later
pass walks down the tree, and takes whichever of the best few splits has the smallest greedy trees below it.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import comb

from ..flat.analysis.symmetry import board_symmetries
from ..flat.problem import Problem
from ..frozen import frozen
from .bits import EMPTY, Bits, Literals, mask_of, members, singleton
from .board import board_shape
from .bounds import bounds_of
from .inference import Budget, OutOfWork
from .propagation import Propagator
from .tree import other_colour

WORK = 25_000_000
WIDTHS = (6, 10)
"""How many splits each pass compares."""
LOOKAHEAD = 6
"""How many of the best splits are ranked again, by how much they decide."""
MOST_DEPTH = 150
FEWEST_LEAVES = 2
"""No tree that starts with a split has fewer."""
CORNER_PULL = 0.02
"""What each step away from the top left corner adds to a cell's score. The lowest score ranks first."""
PATTERN_PULL = 2
"""What a pattern takes off the scores of its undecided cells, in all."""
MOST_WAYS = 10**9
"""A bound that can be filled in more ways than this is scored as if it had this many."""
GROWTH_PER_CELL = 2**0.25
"""An estimate of the factor by which one more undecided cell makes a tree larger."""
SCORE_DIGITS = 9
"""Scores are rounded to this many places, so that rounding errors break no ties."""


@frozen(slots=True)
class Move:
    """A split, as the literals that each of its two cases assumes."""

    first: Literals
    second: Literals

    @property
    def cases(self) -> tuple[Literals, Literals]:
        return self.first, self.second


@frozen(slots=True)
class _Subtree:
    """The first split of a tree, and the size of the whole."""

    move: Move
    leaves: int


class NoPlan(Exception):
    """The cases run too deep, or one ends with nothing left to split on."""


class Search:
    """Each assignment here is fully propagated. None stands for one that ended in a contradiction."""

    def __init__(self, problem: Problem) -> None:
        self.bits = Bits(problem)
        self.bounds = bounds_of(self.bits)
        self._budget = Budget(WORK)
        self._propagator = Propagator(self.bits, self.bounds, self._budget)
        _, self._columns = board_shape(problem)
        self._symmetries = board_symmetries(problem)
        self._propagated: dict[Literals, Literals | None] = {}
        self._ranked: dict[Literals, list[Move]] = {}
        self._best: dict[Literals, _Subtree] = {}

    def plan(self) -> dict[Literals, Move] | None:
        """The split to make at each assignment, or None if no tree was found."""
        try:
            start = self._propagator.propagate(self.bits.given)
            self._greedy(start, depth=0)
        except (OutOfWork, NoPlan):
            return None
        with suppress(OutOfWork, NoPlan):  # what has been recorded is a whole tree at every moment
            for width in WIDTHS:
                self._improve(start, width, depth=0)
        return {assignment: subtree.move for assignment, subtree in self._best.items()}

    def symmetries(self, assignment: Literals) -> list[list[int]]:
        """The problem's symmetries that keep the assignment."""
        return [image for image in self._symmetries if self.bits.is_symmetric(assignment, image)]

    def _after(self, assignment: Literals, assumed: Literals) -> Literals | None:
        """The assignment that an assumption leads to."""
        both = assignment | assumed
        if both not in self._propagated:
            self._propagated[both] = self._propagator.propagate(both, fresh=assumed)
        return self._propagated[both]

    def _greedy(self, assignment: Literals | None, depth: int) -> int:
        """The leaves of the best tree known for the assignment. If none is known yet, a greedy one is recorded."""
        if assignment is None:
            return 1
        if assignment not in self._best:
            if depth > MOST_DEPTH or not self.bits.undecided(assignment):
                raise NoPlan
            move = self._moves(assignment)[0]
            self._best[assignment] = _Subtree(move, self._leaves(assignment, move, depth))
        return self._best[assignment].leaves

    def _leaves(self, assignment: Literals, move: Move, depth: int) -> int:
        """The leaves of the best trees known for the two cases of a move."""
        first = self._greedy(self._after(assignment, move.first), depth + 1)
        second = self._greedy(self._after(assignment, move.second), depth + 1)
        return first + second

    def _improve(self, assignment: Literals | None, width: int, depth: int) -> int:
        """Choose the best of `width` splits here and in each case below, and return the leaves of that tree."""
        if assignment is None:
            return 1
        incumbent = self._best[assignment]
        if incumbent.leaves == FEWEST_LEAVES:
            return incumbent.leaves
        rivals = [incumbent.move, *self._moves(assignment)[:width]]
        move = min(rivals, key=lambda rival: self._leaves(assignment, rival, depth))
        # The choice is recorded at once, in case the budget runs out further down.
        self._best[assignment] = _Subtree(move, self._leaves(assignment, move, depth))
        leaves = sum(self._improve(self._after(assignment, assumed), width, depth + 1) for assumed in move.cases)
        self._best[assignment] = _Subtree(move, leaves)
        return leaves

    def _moves(self, assignment: Literals) -> Sequence[Move]:
        """The most promising splits, best first."""
        if assignment not in self._ranked:
            moves = self._moves_on_the_tightest_cells(assignment)
            leaders = sorted(moves[:LOOKAHEAD], key=lambda move: self._left_to_do(assignment, move))
            self._ranked[assignment] = leaders + moves[LOOKAHEAD:]
        return self._ranked[assignment]

    def _moves_on_the_tightest_cells(self, assignment: Literals) -> list[Move]:
        """Of the cells that the symmetries map to each other, which are an orbit, only one is split on."""
        bits = self.bits
        symmetries = self.symmetries(assignment)
        moves: list[Move] = []
        covered = EMPTY
        for cell in self._tightest_first(assignment):
            if len(moves) >= max(WIDTHS):
                break
            alone = singleton(cell)
            if alone & covered:
                continue
            orbit = alone | mask_of(image[cell] for image in symmetries)
            covered |= orbit
            # For a cell with no other image, either colour gives the same two cases.
            colours = (1,) if orbit == alone else (1, 0)
            for colour in colours:
                moves.append(Move(bits.painted(alone, colour), bits.painted(orbit, other_colour(colour))))
        return moves

    def _left_to_do(self, assignment: Literals, move: Move) -> float:
        """An estimate of the size of the trees below a move, as a share of the size of the tree here."""
        share = 0.0
        for assumed in move.cases:
            after = self._after(assignment, assumed)
            if after is not None:
                decided = after.bit_count() - assignment.bit_count()
                share += GROWTH_PER_CELL**-decided
        return share

    def _tightest_first(self, assignment: Literals) -> list[int]:
        """The undecided cells, starting with those that their bounds and patterns leave the least freedom."""
        bits = self.bits
        undecided = bits.undecided(assignment)
        self._budget.spend(len(self.bounds.single) + undecided.bit_count())
        scores = {}
        for cell in members(undecided):
            row, column = divmod(cell, self._columns)
            scores[cell] = CORNER_PULL * (row + column)
        for bound in self.bounds.single:
            cells = bits.scope(bound.literals) & undecided
            slack = bound.slack(assignment)
            if slack < cells.bit_count():
                ways_to_fill = min(comb(cells.bit_count(), slack), MOST_WAYS)
                tightness = ways_to_fill**-0.5
                for cell in members(cells):
                    scores[cell] -= tightness
        for pattern in self.bounds.patterns:
            cells = pattern.cells & undecided
            for cell in members(cells):
                scores[cell] -= PATTERN_PULL / cells.bit_count()
        return sorted(scores, key=lambda cell: round(scores[cell], SCORE_DIGITS))
