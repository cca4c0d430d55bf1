"""What a sweep has to do at each vertex. It follows from the problem and the order alone.

A count is *open* from the first vertex that bears on it to the last, and meanwhile has a *field* of bits for its sum.
The *frontier* of a connected colour is the vertices so far that may have that colour, and that have such a neighbour
still to come. Each has a numbered *slot* while it is there.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from .memory import Memory
from .problem import Connected, Count, Differ, Problem, Statement
from .strict import require

TERM_BYTES, NUMBER_BYTES = 400, 48  # more than Python needs for a term, and for a small number in it

Weights = tuple[int, ...]
"""One for each colour of a vertex's domain."""


class Tally(NamedTuple):
    """A count, rewritten so that each vertex has one term, whose least weight is 0 and whose greatest is not."""

    weights: dict[int, Weights]
    least: int
    most: int


class Term(NamedTuple):
    """One vertex's part in a count."""

    shift: int
    bits: int
    """Where the count's field is, and its size."""
    weights: Weights
    least: int
    most: int
    rest: int
    """The most that later vertices can add. If it is 0, the count closes here."""


class Link(NamedTuple):
    """One vertex's part in a connected colour."""

    frontier: int
    """The number of the colour's frontier. After its last vertex, another colour may have that number."""
    choice: int
    """That colour's place in the vertex's domain."""
    slot: int
    until: int
    """The step at which the vertex leaves the frontier."""
    neighbours: tuple[int, ...]
    leaving: tuple[int, ...]
    """The slots of its earlier neighbours, and of the vertices that leave the frontier now."""
    is_last: bool
    """Is it the last vertex that may have the colour?"""


class Step(NamedTuple):
    choices: int
    """How many colours the vertex may have."""
    is_helper: bool
    costs: Weights
    terms: tuple[Term, ...]
    links: tuple[Link, ...]


class Plan(NamedTuple):
    steps: list[Step]
    bits: int
    """Of all the fields."""
    slots: list[int]
    """How many each frontier needs."""


DEAD_END = Plan([Step(0, False, (), (), ())], 0, [])
"""For a problem with a count that cannot hold."""


def tallies_of(problem: Problem, memory: Memory) -> list[Tally] | None:
    """The counts and differs, but for those that always hold. None if one of them never does."""
    tallies = []
    for count in _as_counts(problem):
        weights, constant = {}, 0
        for vertex, own in weights_of(count.statements, problem.domains, memory).items():
            lowest = min(own, default=0)
            constant += lowest
            if max(own, default=0) > lowest:
                weights[vertex] = tuple([weight - lowest for weight in own]) if lowest else own
        total = sum(map(max, weights.values()))
        least, most = max(count.least - constant, 0), min(count.most - constant, total)
        if least > most:
            return None
        if (least, most) != (0, total):
            tallies.append(Tally(weights, least, most))
    return tallies


def _as_counts(problem: Problem) -> Iterator[Count]:
    """Vertices differ just when no colour is on more than one of them."""
    for constraint in problem.constraints:
        match constraint:
            case Count():
                yield constraint
            case Differ():
                vertices = constraint.vertices
                for colour in sorted(set[int]().union(*{problem.domains[v] for v in vertices})):
                    yield Count(tuple([(v, colour, True, 1) for v in vertices]), 0, 1)
            case Connected():
                pass
            case _:
                assert_never(constraint)


def weights_of(statements: Sequence[Statement], domains: Sequence[Sequence[int]], memory: Memory) -> dict[int, Weights]:
    """What each vertex adds to the statements' total, for each colour that it may have."""
    choices = sum([len(domains[vertex]) for vertex, _, _, _ in statements])
    number_bytes = NUMBER_BYTES + sum([weight for _, _, _, weight in statements]).bit_length() // 7
    memory.take(len(statements) * (TERM_BYTES + number_bytes) + choices * number_bytes)
    weights: dict[int, Weights] = {}
    for vertex, colour, affirmed, weight in statements:
        own = [weight if (each == colour) == affirmed else 0 for each in domains[vertex]]
        if vertex in weights:
            own = [old + new for old, new in zip(weights[vertex], own, strict=True)]
        weights[vertex] = tuple(own)
    return weights


def plan_for(problem: Problem, order: Sequence[int], costs: Sequence[Statement], memory: Memory) -> Plan:
    """The cost of a solution is the total of the statements `costs`."""
    require(sorted(order) == list(range(problem.vertices)), "the order does not list each vertex once")
    tallies = tallies_of(problem, memory)
    if tallies is None:
        return DEAD_END
    terms, bits = _terms(tallies, order)
    links, slots = _links(problem, order, memory)
    cost_of = weights_of(costs, problem.domains, memory)
    steps = []
    for vertex in order:
        choices, is_helper = len(problem.domains[vertex]), vertex >= problem.visible
        memory.take(TERM_BYTES + 8 * choices)
        own_costs = cost_of.get(vertex, (0,) * choices)
        steps.append(Step(choices, is_helper, own_costs, tuple(terms[vertex]), tuple(links[vertex])))
    return Plan(steps, bits, slots)


class _Fields:
    """It hands out ranges of numbers. No two that are in use overlap."""

    def __init__(self) -> None:
        self.end = 0
        self._free: dict[int, list[int]] = defaultdict(list)

    def take(self, size: int) -> int:
        if self._free[size]:
            return self._free[size].pop()
        self.end += size
        return self.end - size

    def give_back(self, start: int, size: int) -> None:
        self._free[size].append(start)


def _terms(tallies: Sequence[Tally], order: Sequence[int]) -> tuple[dict[int, list[Term]], int]:
    """Each vertex's terms, and the size of all the fields."""
    numbers_at = defaultdict(list)
    for number, tally in enumerate(tallies):
        for vertex in tally.weights:
            numbers_at[vertex].append(number)
    rests = [sum(map(max, tally.weights.values())) for tally in tallies]
    sizes = [_bits_for(tally, total) for tally, total in zip(tallies, rests, strict=True)]
    fields, shifts, terms = _Fields(), {}, defaultdict(list)
    for vertex in order:
        for number in numbers_at[vertex]:
            weights, least, most = tallies[number]
            if number not in shifts:
                shifts[number] = fields.take(sizes[number])
            rests[number] -= max(weights[vertex])
            terms[vertex].append(Term(shifts[number], sizes[number], weights[vertex], least, most, rests[number]))
        for term in terms[vertex]:
            if term.rest == 0:
                fields.give_back(term.shift, term.bits)
    return terms, fields.end


def _bits_for(tally: Tally, total: int) -> int:
    """A sum that cannot pass `most` is met on reaching `least`, and is then kept as that."""
    return max(tally.least if tally.most == total else tally.most, 1).bit_length()


def _links(problem: Problem, order: Sequence[int], memory: Memory) -> tuple[dict[int, list[Link]], list[int]]:
    """Each vertex's links, and the number of slots of each frontier."""
    connected = {each.colour for each in problem.constraints if isinstance(each, Connected)}
    steps_of: dict[int, dict[int, int]] = defaultdict(dict)  # by colour: the step of each vertex that may have it
    for step, vertex in enumerate(order):
        for colour in filter(connected.__contains__, problem.domains[vertex]):
            memory.take(TERM_BYTES + NUMBER_BYTES * len(problem.neighbours[vertex]))
            steps_of[colour][vertex] = step
    links, slots, busy_until = defaultdict(list), dict[int, int](), dict[int, int]()  # the last two by frontier
    for colour, step_of in steps_of.items():
        first = min(step_of.values())
        frontier = next((number for number, last in busy_until.items() if last < first), len(busy_until))
        busy_until[frontier] = max(step_of.values())
        for vertex, link in _links_of_a_colour(problem, colour, step_of, frontier):
            links[vertex].append(link)
            slots[frontier] = max(slots.get(frontier, 0), link.slot + 1)
    return links, list(slots.values())


def _links_of_a_colour(
    problem: Problem, colour: int, step_of: dict[int, int], frontier: int
) -> Iterator[tuple[int, Link]]:
    slots, slot_of, leaving_at = _Fields(), dict[int, int](), defaultdict(list)
    for vertex, step in step_of.items():
        neighbours = [each for each in problem.neighbours[vertex] if each in step_of]
        earlier = tuple([slot_of[each] for each in neighbours if step_of[each] < step])
        until = max([step, *map(step_of.__getitem__, neighbours)])
        slot_of[vertex] = slots.take(1)
        leaving_at[until].append(slot_of[vertex])
        leaving = tuple(leaving_at.pop(step, ()))
        choice, is_last = problem.domains[vertex].index(colour), len(slot_of) == len(step_of)
        yield vertex, Link(frontier, choice, slot_of[vertex], until, earlier, leaving, is_last)
        for slot in leaving:
            slots.give_back(slot, 1)
