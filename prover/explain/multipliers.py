"""Weights for any tallies, by linear programming or by elimination. They are guesses, for the caller to test."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..flat.constraints import Term
from ..flat.problem import Problem
from ..solve.backends.arguments.cliques import with_cliques
from ..solve.backends.arguments.inequalities import Derivation, Inequality, at_least, inequalities_of
from ..solve.backends.arguments.parity import parity_argument
from ..solve.encode.variables import Variables
from .sums import Tally

Weights = dict[Tally, int]
LARGEST_WEIGHT = 1_000
LARGEST_NUMBER = 10**9  # floats lose the units of much larger ones
MOST_ITERATIONS = 50_000
MOST_TALLIES_TO_BRANCH_ON = 250
MOST_NODES = 50


def cliques_of(problem: Problem) -> list[Tally]:
    """Sets of three or more statements that exclude each other in pairs."""
    variables = Variables(problem)
    terms: dict[int, Term] = {}
    for vertex, literals in enumerate(variables.table):
        terms |= {-literal: (vertex, colour, False, 1) for colour, literal in literals.items()}
        terms |= {literal: (vertex, colour, True, 1) for colour, literal in literals.items()}
    return [
        Tally(tuple(sorted(terms[-v if sign > 0 else v] for v, sign in clique.coefficients.items())), 0, 1, None)
        for clique in with_cliques(inequalities_of(variables))
        if isinstance(clique.source, Derivation)
    ]


def modular_weights(problem: Problem, tallies: Sequence[Tally]) -> tuple[Weights, int] | None:
    """Weights as near to 0 as their remainders allow, and the prime."""
    variables = Variables(problem)
    true = variables.true
    rows: list[Inequality] = []
    for vertex, literals in enumerate(variables.table):
        if len(literals) > 2:
            for sign in (1, -1):
                rows.append(at_least([(each, sign) for each in literals.values()], sign, ("one_colour", vertex), true))
    meanings = {}
    for number, tally in enumerate(tallies):
        if tally.period == 1:
            continue
        terms = [(variables.literal(v, c) * (1 if affirmed else -1), times) for v, c, affirmed, times in tally.terms]
        terms.append((true + 1 + number, tally.period))  # a variable of its own stands for the unknown multiple
        for sign in (1, -1):
            row = at_least([(each, sign * times) for each, times in terms], sign * tally.least, ("min", number), true)
            meanings[row] = tally, sign
            rows.append(row)
    parity = parity_argument(rows)
    if parity is None:
        return None
    totals: Weights = defaultdict(int)
    for equation, times in parity.equations:
        if equation.at_least in meanings:
            tally, sign = meanings[equation.at_least]
            totals[tally] += sign * times
    prime, half = parity.prime, (parity.prime - 1) // 2
    unit = pow(next((total for total in totals.values() if total % prime), 1), -1, prime)
    return {tally: (total * unit + half) % prime - half for tally, total in totals.items()}, prime


def counting_weights(problem: Problem, tallies: Sequence[Tally], placements_only: bool) -> Iterator[Weights]:
    """The least total weight that parts the two sums by 1, rounded at several scales; then whole weights up to 1 and 2.

    Each tally has a column for its lower bound and one for its upper. Each vertex has one for the most that it adds.
    With `placements_only` that is held at 0, since a picture of cells does not say that each is chosen at most once.
    """
    numbers = [number for tally in tallies for number in (tally.least, tally.most, *(term[3] for term in tally.terms))]
    if not tallies or max(map(abs, numbers)) > LARGEST_NUMBER:
        return
    from ..solve.backends.arguments.linear_program import INFINITY, LinearProgram, Status, whole_multiples

    sides = range(2 * len(tallies))
    room = 0 if placements_only else INFINITY
    lowest = [0.0] * len(sides) + [-room] * problem.vertices
    highest = [INFINITY] * len(sides) + [room] * problem.vertices
    program = LinearProgram(lowest, highest, presolve=True)
    program.set_costs(dict.fromkeys(sides, 1))
    rows = _rows(problem, tallies)
    program.add_rows(rows, least=[1] + [0] * (len(rows) - 1))

    def net_weights() -> list[float]:
        point = program.feasible_point()
        return [] if point is None else [point[side] - point[side + 1] for side in sides[::2]]

    def rounded(weights: Sequence[float], scale: float) -> Weights:
        return {tallies[number]: weight for number, weight in whole_multiples(weights, scale).items()}

    if program.solve(MOST_ITERATIONS) != Status.kOptimal:
        return
    fractional = net_weights()
    largest = max(map(abs, fractional), default=0)
    if largest == 0:
        return
    for scale in (1, 2):
        yield rounded(fractional, scale / largest)
        if len(tallies) <= MOST_TALLIES_TO_BRANCH_ON:
            program.require_integers(sides, MOST_NODES)
            for side in sides:
                program.set_bounds(side, 0, scale)
            program.solve(MOST_ITERATIONS)
            yield rounded(net_weights(), 1)
    for scale in (*range(3, 25), 30, 60, 120, 360, 840, LARGEST_WEIGHT):
        yield rounded(fractional, scale / largest)


def _rows(problem: Problem, tallies: Sequence[Tally]) -> list[dict[int, int]]:
    """First, what the rules need less what the vertices can add. Then, that no colour adds more than that."""
    gap: dict[int, int] = {}
    limits: dict[tuple[int, int], dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for number, tally in enumerate(tallies):
        gap[2 * number], gap[2 * number + 1] = tally.least, -tally.most
        for vertex, colour, affirmed, times in tally.terms:
            domain = problem.domain(vertex)
            for each in [colour] if affirmed else [other for other in domain if other != colour]:
                limits[vertex, each][2 * number] -= times
                limits[vertex, each][2 * number + 1] += times
    rows = [gap]
    for vertex in sorted({term[0] for tally in tallies for term in tally.terms}):
        column = 2 * len(tallies) + vertex
        gap[column] = -1
        rows += [{**limits[vertex, colour], column: 1} for colour in problem.domain(vertex)]
    return rows
