"""What follows from some facts without trying cases.

- A count or a differ with no room to spare decides its other cells, and one with too little is a contradiction.
- A clue decides the cells that are alike in all the ways to meet it, and one with no way is a contradiction.
- Cells walled off from a place that needs a connected colour have the other colour.
- A cell has the connected colour if it would otherwise complete a wall with that colour needed on both sides.
  This covers a piece's only exit, and the only place where two neighbouring lines can meet.
- A complete wall of that kind is a contradiction.

A wall is found as a separator in the problem's own graph, so nothing here depends on the kind of adjacency.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from .bits import Bits, Clue, Limit, members

MOST_PIECES_TO_GROUP = 5


class OutOfWork(Exception):
    """The reasoner has used its allowance."""


class Parting(NamedTuple):
    """Two sets of cells that no path of the colour joins, unless through the cell in `gap`.

    The colour is needed on the `far` side, and on the `near` side too unless that is being cut off.
    """

    colour: int
    near: int
    far: int
    gap: int = 0


class Inference(NamedTuple):
    before: int
    reason: Limit | Clue | Parting
    found: int
    """The new facts, or none for a contradiction."""


Demand = tuple[Limit, int, int]
"""A limit, its undecided cells that would use up room by not taking a colour, and how many of them can."""


class Reasoner:
    def __init__(self, bits: Bits, allowance: float = math.inf) -> None:
        """Work is counted, not timed, so that the outcome is the same on every machine."""
        self.bits, self.allowance = bits, allowance
        self._deduced: dict[tuple[int, int], int | None] = {}
        self._flood_cost = bits.cells.bit_count()
        self._nearby = [bits.around(each) & ~(1 << cell) for cell, each in enumerate(bits.neighbours)]
        self._bypassed: list[dict[int, bool]] = [{} for _ in range(bits.size)]

    def settle(self, facts: int, fresh: int = -1, log: list[Inference] | None = None) -> int | None:
        """All that follows, or None for a contradiction. Nothing followed before the `fresh` facts were added."""
        while True:
            counted = self._count(facts, fresh, log)
            if counted is None:
                return None
            facts = counted
            walls = (self._connect(facts, colour) for colour in self.bits.connected)
            inference = self._use_clues(facts) or next(filter(None, walls), None)
            if inference is None:
                return facts
            if log is not None:
                log.append(inference)
            if not (fresh := inference.found):
                return None
            facts |= fresh

    def spend(self, work: int) -> None:
        self.allowance -= work
        if self.allowance < 0:
            raise OutOfWork

    def _count(self, facts: int, fresh: int, log: list[Inference] | None) -> int | None:
        bits = self.bits
        while fresh:
            self.spend(len(bits.limits))
            touched = bits.limits if fresh < 0 else [limit for limit in bits.limits if limit.facts & fresh]
            fresh = 0
            if log is not None:  # a reader should be shown a contradiction as soon as there is one
                touched = sorted(touched, key=lambda limit: spare(limit, facts) >= 0)
            for limit in touched:
                left = spare(limit, facts)
                if left > len(limit.repeats):
                    continue
                if left < 0:
                    if log is not None:
                        log.append(Inference(facts, limit, 0))
                    return None
                found = bits.opposite((limit.repeats[left - 1] if left else limit.facts) & ~facts) & ~facts
                if found:
                    if log is not None:
                        log.append(Inference(facts, limit, found))
                    facts |= found
                    fresh |= found
        return facts

    def _use_clues(self, facts: int) -> Inference | None:
        self.spend(len(self.bits.clues))
        first = None
        for number, clue in enumerate(self.bits.clues):
            key = number, facts & (clue.cells | self.bits.painted(clue.cells, 1))
            if key not in self._deduced:
                self._deduced[key] = self._deduce(clue, key[1])
            if (found := self._deduced[key]) is None:
                return Inference(facts, clue, 0)
            if found and not first:
                first = Inference(facts, clue, found)
        return first

    def _deduce(self, clue: Clue, facts: int) -> int | None:
        """The new facts that all ways to meet the clue share, or None if there is no way."""
        if (shared := self._meet(clue, facts)) is None:
            return None
        shared &= (clue.cells | self.bits.painted(clue.cells, 1)) & ~facts
        for place in members(shared):
            if shared >> place & 1 and (other := self._meet(clue, facts | self.bits.opposite(1 << place))):
                shared &= other
        return shared

    def _meet(self, clue: Clue, facts: int) -> int | None:
        """One way to meet the clue: start with colour 0 wherever there is a choice, and mend what that breaks."""
        bits = self.bits
        self.spend(3 * len(clue.limits))
        guess = facts | bits.lower & ~bits.about(facts)
        broken = [limit for limit in clue.limits if spare(limit, guess) < 0]
        if not broken:
            return guess
        if any(spare(limit, facts) < 0 for limit in broken):
            return None
        last = 1 << min((limit.facts & guess & ~facts for limit in broken), key=int.bit_count).bit_length() - 1
        return self._meet(clue, facts | bits.opposite(last)) or self._meet(clue, facts | last)

    def demands(self, facts: int, colour: int) -> list[Demand]:
        bits = self.bits
        self.spend(len(bits.limits))
        undecided, shift = bits.undecided(facts), 0 if colour else bits.size
        return [
            (limit, cells, left)
            for limit in bits.limits
            if (cells := limit.facts >> shift & undecided) and cells.bit_count() > (left := spare(limit, facts))
        ]

    def _connect(self, facts: int, colour: int) -> Inference | None:
        bits = self.bits
        self.spend(self._flood_cost)
        coloured, undecided = bits.having(facts, colour), bits.undecided(facts)
        passable = coloured | undecided
        demands: list[Demand] = []

        def needs(side: int, gap: int = 0) -> bool:
            if side & coloured:
                return True
            if not demands:
                demands.extend(self.demands(facts, colour))
            self.spend(len(demands) // 2)
            return any(cells & side and (cells & (side | gap)).bit_count() > left for _, cells, left in demands)

        pieces = bits.pieces(passable)
        if len(pieces) > 1:
            for side in _sides(pieces):
                if needs(side) and needs(passable ^ side):
                    return Inference(facts, Parting(colour, side, passable ^ side), 0)
            for piece in pieces:
                if needs(passable ^ piece):
                    return Inference(facts, Parting(colour, piece, passable ^ piece), bits.painted(piece, 1 - colour))
        for cell in members(undecided):
            if not self._has_bypass(cell, passable):
                self.spend(self._flood_cost)
                gap = 1 << cell
                rest = passable ^ gap
                for side in _sides(bits.pieces(rest)):
                    if needs(side, gap) and needs(rest ^ side, gap):
                        return Inference(facts, Parting(colour, side, rest ^ side, gap), bits.painted(gap, colour))
        return None

    def _has_bypass(self, cell: int, passable: int) -> bool:
        """Are the cell's neighbours joined close by, without it? Then it completes no wall."""
        nearby, known = passable & self._nearby[cell], self._bypassed[cell]
        if nearby not in known:
            ends = nearby & self.bits.neighbours[cell]
            known[nearby] = not ends & ~self.bits.flood(ends & -ends, nearby)
        return known[nearby]


def spare(limit: Limit, facts: int) -> int:
    """How much room the facts leave."""
    _, room, counted, repeats = limit
    for layer in repeats:
        room -= (facts & layer).bit_count()
    return room - (facts & counted).bit_count()


def _sides(pieces: list[int]) -> Iterator[int]:
    """One side of each way to put the pieces in two groups. Of many pieces, just each one alone."""
    if len(pieces) > MOST_PIECES_TO_GROUP:
        yield from pieces
        return
    for choice in range(1, 1 << len(pieces) >> 1):
        yield sum(piece for place, piece in enumerate(pieces) if choice >> place & 1)
