"""What a sweep has to do in one column of a family. It is the same wherever in a strand the column stands.

Each count has a field, and each vertex a slot on the frontier of every connected colour. What comes from the column
before has the first fields and slots, in order. So a column's last move is to put there what it hands on.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

from .family import Column, Portion, Strand
from .memory import Memory
from .problem import Statement
from .sweep import ROW_BYTES, Pieces, State, all_pieces_after, settled, sums_after
from .sweep_plan import NUMBER_BYTES, TERM_BYTES, Link, Step, Term, weights_of

Rests = list[int]
"""For each count that is open at a junction, a bound on what later columns can add to it.

Beyond a count's own bounds all numbers act alike, so the first of those, its *cap*, stands for any.
"""
Costs = Callable[[Column], Sequence[Statement]]
"""What a column adds to the cost of a solution. Here a statement's weight may be negative."""
Frontiers = tuple[Pieces, ...]
Change = Callable[[Frontiers], Frontiers | None]
Outcome = Callable[[Any], Hashable | None]
"""Where a state leads. None is nowhere."""


class Move(NamedTuple):
    outcomes: Sequence[Outcome]
    costs: Sequence[int]
    """One of each for every choice of colour. There is at least one."""
    is_helper: bool
    state_bytes: int


def moves_of(strand: Strand, costs: Costs, memory: Memory) -> tuple[list[Move], list[Move], list[Move]]:
    """Those of its start, of its block and of its ending."""
    ending_alone = _rests_before(strand.ending, [])
    rests = [_cap(each) for each in strand.ending[0].counts[: len(ending_alone)]] if strand.ending else []
    for _ in range(len(rests)):  # bounds for any number of blocks stay so after one more, and may become tighter
        rests, earlier = list(map(max, ending_alone, _rests_before(strand.block, rests))), rests
        if rests == earlier:
            break
    moves = partial(_moves_of_columns, costs=costs, memory=memory)
    return moves(strand.start, rests), moves(strand.block, rests), moves(strand.ending, [])


def _cap(portion: Portion) -> int:
    return max(portion.least, portion.most or 0) + 1


def _rests_before(columns: Sequence[Column], rests: Rests) -> Rests:
    for column in reversed(columns):
        continued = zip(column.counts[: column.continued], _for_each_count(column, rests), strict=False)
        rests = [min(rest + sum([weight for *_, weight in each.statements]), _cap(each)) for each, rest in continued]
    return rests


def _for_each_count(column: Column, rests: Rests) -> list[int]:
    """A count that stays open is given a rest of at least 1, because a sweep closes one whose rest is 0."""
    later = iter(rests)
    return [max(next(later), 1) if portion.stays_open else 0 for portion in column.counts]


def _moves_of_columns(columns: Sequence[Column], rests: Rests, costs: Costs, memory: Memory) -> list[Move]:
    backwards: list[Move] = []
    for column in reversed(columns):
        backwards += reversed(list(_moves_of_a_column(column, rests, costs(column), memory)))
        rests = _rests_before([column], rests)
    return backwards[::-1]


def _moves_of_a_column(column: Column, rests: Rests, costs: Sequence[Statement], memory: Memory) -> Iterator[Move]:
    sizes = [_cap(portion).bit_length() for portion in column.counts]
    fields = list(zip(accumulate(sizes, initial=0), sizes, strict=False))
    terms, links = _terms(column, fields, rests, memory), _links(column, memory)
    cost_of = weights_of(costs, column.domains, memory)
    state_bytes = ROW_BYTES + sum(sizes) // 7
    outcomes = _Outcomes(memory, state_bytes, piece_bytes=NUMBER_BYTES + (len(column.domains) + column.inherited) // 7)
    for vertex, domain in enumerate(column.domains):
        memory.take(TERM_BYTES * (1 + 4 * len(domain)))
        own_costs = cost_of.get(vertex, (0,) * len(domain))
        step = Step(len(domain), vertex in column.helpers, own_costs, tuple(terms[vertex]), tuple(links[vertex]))
        if not domain:
            yield Move([lambda state: None], (0,), False, state_bytes)
        elif step.costs != (0,) or step.terms or step.links:  # or else it changes nothing
            choices = [outcomes.of(step, choice) for choice in range(step.choices)]
            yield Move(choices, step.costs, step.is_helper, state_bytes)
    closing = Step(1, False, (0,), tuple(terms[-1]), ())
    kept = [field for field, portion in zip(fields, column.counts, strict=True) if portion.stays_open]
    slots = [_slot(column, vertex) for vertex in column.passed_on]
    if closing.terms:
        yield Move([outcomes.of(closing, 0)], (0,), False, state_bytes)
    yield Move([outcomes.of_handing_on(kept, slots)], (0,), False, state_bytes)


def _terms(column: Column, fields: Sequence[tuple[int, int]], rests: Rests, memory: Memory) -> list[list[Term]]:
    """Each vertex's terms. The last list has a term for each count of which the column says nothing."""
    terms: list[list[Term]] = [[] for _ in range(len(column.domains) + 1)]
    for portion, (shift, bits), rest in zip(column.counts, fields, _for_each_count(column, rests), strict=True):
        memory.take(TERM_BYTES)
        weights = weights_of(portion.statements, column.domains, memory) or {-1: (0,)}
        for vertex in sorted(weights, reverse=True):
            heaviest = max(weights[vertex], default=0)
            most = portion.least + heaviest + rest if portion.most is None else portion.most  # no sum can pass that
            terms[vertex].append(Term(shift, bits, weights[vertex], portion.least, most, rest))
            rest = max(rest + heaviest, 1)
    return terms


def _slot(column: Column, vertex: int) -> int:
    own = len(column.domains)
    return vertex - own if vertex >= own else vertex + column.inherited


def _links(column: Column, memory: Memory) -> list[list[Link]]:
    """Each vertex's links. An inherited vertex is taken to be one that may have any colour."""
    links: list[list[Link]] = [[] for _ in column.domains]
    for frontier, colour in enumerate(column.connected):
        memory.take(TERM_BYTES * len(column.domains) + 2 * NUMBER_BYTES * len(column.edges))
        earlier: dict[int, list[int]] = {v: [] for v, domain in enumerate(column.domains) if colour in domain}
        for u, v in column.edges:
            first, second = (v, u) if v >= len(column.domains) else (u, v)
            if second in earlier:
                earlier[second].append(first)
        last_needed = {each: vertex for vertex, neighbours in earlier.items() for each in (*neighbours, vertex)}
        passed_on = set(column.passed_on)
        for vertex, neighbours in earlier.items():
            leaving = [each for each in (*neighbours, vertex) if last_needed[each] == vertex and each not in passed_on]
            joined, left = (tuple([_slot(column, each) for each in group]) for group in (neighbours, leaving))
            choice = column.domains[vertex].index(colour)
            links[vertex].append(Link(frontier, choice, _slot(column, vertex), 0, joined, left, is_last=False))
    return links


class _Outcomes(NamedTuple):
    """Many states agree on the fields that a step reads, or on their pieces. Each such case is worked out once."""

    memory: Memory
    state_bytes: int
    piece_bytes: int

    def of(self, step: Step, choice: int) -> Outcome:
        self.memory.take(self.state_bytes)
        mask = sum([((1 << term.bits) - 1) << term.shift for term in step.terms])
        new_pieces = self._remembering(lambda pieces: all_pieces_after(step, pieces, choice))

        @cache
        def new_fields(fields: int) -> int | None:
            self.memory.take(2 * self.state_bytes)
            return sums_after(step, fields, choice)

        def outcome(state: State) -> State | None:
            sums, pieces = state
            fields = sums & mask
            if (changed := new_fields(fields)) is None or (joined := new_pieces(pieces)) is None:
                return None
            return sums - fields + changed, joined

        return outcome

    def of_handing_on(self, fields: Sequence[tuple[int, int]], slots: Sequence[int]) -> Outcome:
        """These fields and slots become the first. All other vertices leave the frontier."""
        new_shifts = accumulate([bits for _, bits in fields], initial=0)
        moved = [(shift, (1 << bits) - 1, new) for (shift, bits), new in zip(fields, new_shifts, strict=False)]

        def renumbered(piece: int) -> int:
            return sum([1 << new for new, slot in enumerate(slots) if piece >> slot & 1])

        @self._remembering
        def new_pieces(frontiers: Frontiers) -> Frontiers | None:
            kept = [pieces for each in frontiers if (pieces := settled(map(renumbered, each))) is not None]
            return tuple(kept) if len(kept) == len(frontiers) else None

        def outcome(state: State) -> State | None:
            sums, pieces = state
            if (kept := new_pieces(pieces)) is None:
                return None
            return sum([(sums >> shift & mask) << new for shift, mask, new in moved]), kept

        return outcome

    def _remembering(self, change: Change) -> Change:
        @cache
        def remembered(frontiers: Frontiers) -> Frontiers | None:
            self.memory.take(ROW_BYTES + self.piece_bytes * sum([3 + len(pieces) for pieces in frontiers]))
            return change(frontiers)

        return remembered
