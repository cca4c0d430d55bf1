"""Local search on a problem's counts and differs. It is compiled, as in Python it would be too slow to help."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from ...flat.objective import Objective
from ...flat.problem import Colouring, Problem
from .interface import Quest, Task
from .schedule import Turns

try:
    from ...native import _walk
except ImportError:
    IS_BUILT = False
else:
    IS_BUILT = True

LARGEST_SUM = 2**60
MOST_OPTIONS = 2_000_000
TERM_SECONDS, EFFORT_SECONDS = 1e-6, 5e-9  # nominal ones, to prepare and to walk
LONGEST_TURN = 0.2


def can_walk(problem: Problem, cost: Objective | None = None) -> bool:
    """A move changes one vertex, which is of little use for connectivity, or for the digits of an integer."""
    if not IS_BUILT or problem.connected_colours or problem.integers or not all(problem.domains.values()):
        return False
    weights = [count.weights for count in problem.counts.values() if count.weights]
    weights.append([abs(weight) for _, _, weight in cost.terms] if cost else [])
    return 0 < problem.colours * problem.vertices <= MOST_OPTIONS and max(map(sum, weights)) < LARGEST_SUM


def walking(task: Task, quest: Quest) -> Turns[Colouring]:
    problem, meter = task.problem, task.meter
    preparing = TERM_SECONDS * (problem.terms + 2 * problem.vertices)
    yield from meter.waiting_to_spend(preparing)
    walk, own, seconds = Walk(problem, task.options.seed, quest.cost), None, min(2 * preparing, LONGEST_TURN)
    while True:
        if quest.best is not None and quest.best is not own:
            walk.improve_on(own := quest.best)
        found = walk.run(int(seconds / EFFORT_SECONDS))
        meter.spend(seconds)
        if found is not None:
            own = found
            yield found
            meter.spend(preparing / 2)  # it has been tested
        seconds = min(2 * seconds, LONGEST_TURN + preparing)
        yield None


class Walk:
    """An *option* is a vertex with one of its colours."""

    def __init__(self, problem: Problem, seed: int, cost: Objective | None = None) -> None:
        """With a cost, each solution is cheaper than the one before."""
        domains = [problem.domain(vertex) for vertex in range(problem.vertices)]
        options = [(vertex, colour) for vertex, domain in enumerate(domains) for colour in domain]
        self._colours = [colour for _, colour in options]
        self._numbers = {option: number for number, option in enumerate(options)}
        self._walk = _walk.start(tuple(map(len, domains)), seed)
        self._cost = cost
        for count in problem.counts.values():
            least, most = count.bounds
            terms = [(v, c, weight if affirmed else -weight) for v, c, affirmed, weight in count.terms()]
            constant = -sum([weight for _, _, weight in terms if weight < 0])  # "is not" is one minus "is"
            self._add_row(least - constant, most - constant, self._coefficients(terms))
        for differ in problem.differs.values():
            takers: dict[int, Counter[int]] = defaultdict(Counter)
            for vertex in differ.vertices:
                for colour in domains[vertex]:
                    takers[colour][self._numbers[vertex, colour]] += 1
            for coefficients in takers.values():
                self._add_row(0, 1, coefficients)
        if cost is not None:
            self._add_row(-LARGEST_SUM, LARGEST_SUM, self._coefficients(cost.terms))
            _walk.descend_from(self._walk, LARGEST_SUM)

    def _coefficients(self, terms: Iterable[tuple[int, int, int]]) -> dict[int, int]:
        coefficients: dict[int, int] = {}
        for vertex, colour, weight in terms:
            if (option := self._numbers.get((vertex, colour))) is not None:
                coefficients[option] = coefficients.get(option, 0) + weight
        return {option: each for option, each in coefficients.items() if each != 0}

    def _add_row(self, least: int, most: int, coefficients: Mapping[int, int]) -> None:
        least, most = (max(-LARGEST_SUM, min(bound, LARGEST_SUM)) for bound in (least, most))
        _walk.add_row(self._walk, least, most, tuple(coefficients), tuple(coefficients.values()))

    def improve_on(self, solution: Colouring) -> None:
        """Go on from this one, which was found in some other way."""
        _walk.take(self._walk, tuple([self._numbers[option] for option in enumerate(solution)]))
        if self._cost is not None:
            _walk.descend_from(self._walk, self._cost.value(solution) - self._cost.constant - 1)

    def run(self, effort: int) -> Colouring | None:
        """`effort` is about how many terms it may look at."""
        options = _walk.run(self._walk, effort)
        return None if options is None else tuple([self._colours[option] for option in options])
