"""From constraints on Boolean variables to a Problem. Variable v is vertex v − 1, whose colour 1 means true."""

from collections.abc import Iterable, Iterator, Sequence

from ...checker.problem_file import MAX_VERTICES
from ...errors import InputError
from ...flat.constraints import Count
from ...flat.legend import Legend
from ...flat.markings import Markings
from ...flat.objective import Objective
from ...flat.origin import Origin
from ...flat.problem import Problem
from ...flat.rule import Rule
from ..text import numbered_lines

TRUE = 1
MAX_DIGITS = 100  # of a weight or a bound
CONJUNCTIONS = Rule("what each hidden variable stands for", only_defines=True)

Terms = Iterable[tuple[int, int]]
"""Weights of either sign, each with its literal."""


def lines_of(content: bytes) -> Iterator[tuple[int, str]]:
    """Only comments may be other than ASCII, and old files have those in any encoding."""
    return numbered_lines(content.decode("utf-8-sig", errors="replace"))


def require_few_enough(variables: int) -> int:
    if variables > MAX_VERTICES:
        raise InputError(f"it is over the limit of {MAX_VERTICES:,} variables")
    return variables


class Formula:
    def __init__(self, variables: int) -> None:
        self.variables = variables
        self.constraints: list[Count] = []
        self.objective: Objective | None = None
        self._conjunctions: dict[frozenset[int], int] = {}

    def add_clause(self, literals: Sequence[int], label: str = "", rule: Rule | None = None) -> None:
        distinct = dict.fromkeys(literals)
        is_ = [(literal - 1, TRUE) for literal in distinct if literal > 0]
        is_not = [(-literal - 1, TRUE) for literal in distinct if literal < 0]
        self.constraints.append(Count.unweighted(is_, is_not, 1, None, label, rule))

    def add_linear(self, terms: Terms, least: int | None, most: int | None, label: str) -> None:
        count = _as_objective(terms).between(least, most)
        self.constraints.append(Count(count.is_, count.is_not, count.min, count.max, label, weights=count.weights))

    def set_objective(self, terms: Terms, constant: int = 0) -> None:
        self.objective = _as_objective(terms, constant)

    def conjunction(self, literals: Iterable[int]) -> int:
        """A literal that holds just when these all do. For several, it is a helper's."""
        factors = frozenset(literals)
        if len(factors) == 1:
            return min(factors)
        if factors not in self._conjunctions:
            helper = self._conjunctions[factors] = self.variables + len(self._conjunctions) + 1
            self.add_clause([helper, *(-factor for factor in sorted(factors))], rule=CONJUNCTIONS)
            for factor in sorted(factors):
                self.add_clause([-helper, factor], rule=CONJUNCTIONS)
        return self._conjunctions[factors]

    def problem(self, origin: Origin, prefix: str = "") -> Problem:
        """A variable's name is its number, after the prefix."""
        names = tuple(f"{prefix}{variable}" for variable in range(1, self.variables + 1))
        return Problem(
            vertices=self.variables + len(self._conjunctions),
            colours=2,
            constraints=self.constraints,
            helpers=len(self._conjunctions),
            legend=Legend(vertex_names=names, colour_names=("false", "true"), authored=True),
            objective=self.objective,
            markings=Markings(style="literals"),
            origin=origin,
        )


def _as_objective(terms: Terms, constant: int = 0) -> Objective:
    """With one term for each variable. w·¬x is w − w·x."""
    weights: dict[int, int] = {}
    for weight, literal in terms:
        weights[abs(literal)] = weights.get(abs(literal), 0) + (weight if literal > 0 else -weight)
        constant += 0 if literal > 0 else weight
    return Objective(tuple((variable - 1, TRUE, weight) for variable, weight in weights.items() if weight), constant)
