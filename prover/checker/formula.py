"""A claim about a family: a formula that gives the answer to a question for every n.

The evidence shows that the true answers form a sequence of the same kind as the claimed one. Two such sequences are
equal if they begin alike for long enough.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, count, cycle, islice
from math import lcm
from typing import Any, NamedTuple, Protocol

from . import formula_words
from .claim import ALWAYS, SweepTask, costs_in
from .family import Column, Family, Strand, Strip, problem_of
from .family_plan import Costs
from .problem import Statement
from .problem_file import format_of
from .pumping import costs_of, counts_of
from .sequences import Periodic, Recurrent, Value
from .strict import as_index, as_integer, as_list, as_long_integer, require, require_keys
from .transfer import Transfer

LARGEST = 10**40  # of a number in the evidence for a period
KEYS_OF = {
    "count": (("recurrence",), ("guess",)),
    "possible": (("period",), ()),
    "minimum": (("period", "step"), ("colours",)),
    "maximum": (("period", "step"), ("colours",)),
}
"""For each question, the further keys that its claim needs, and those that it may have."""


class Sweeps(Protocol):
    def sweep(self, task: SweepTask) -> int | None: ...

    def transfer(self, strand: Strand, question: "Question") -> Transfer: ...


class Question(NamedTuple):
    """Whether there is a solution is taken as an optimum at no cost, whose value is 0 or None."""

    kind: str
    colours: tuple[int, ...] | None = None
    """An optimum is of the number of non-helper vertices with these colours or, if there are None, of the objective."""

    @property
    def is_optimum(self) -> bool:
        return self.kind in ("minimum", "maximum")

    @property
    def sign(self) -> int:
        return -1 if self.kind == "maximum" else 1

    @property
    def costs(self) -> Costs | None:
        return None if self.kind == "count" else self._costs_in

    def _costs_in(self, column: Column) -> list[Statement]:
        terms = column.objective if self.is_optimum else ()
        if self.colours is not None:
            vertices = [vertex for vertex in range(len(column.domains)) if vertex not in column.helpers]
            terms = tuple([(v, colour, 1) for v in vertices for colour in column.domains[v] if colour in self.colours])
        return [(vertex, colour, True, self.sign * weight) for vertex, colour, weight in terms]

    def task_for(self, strip: Strip, colours: int) -> tuple[SweepTask, int]:
        """The sweep that answers it for one strip, and the value of a solution that costs nothing."""
        problem, order = problem_of(strip, colours)
        if not self.is_optimum:
            return SweepTask(problem, order, None if self.kind == "count" else ()), 0
        goal = {"claim": self.kind} | ({} if self.colours is None else {"colours": list(self.colours)})
        costs, at_no_cost = costs_in(goal, problem)
        return SweepTask(problem, order, costs), at_no_cost

    def answer_for(self, strip: Strip, colours: int, sweeps: Sweeps) -> Value:
        task, at_no_cost = self.task_for(strip, colours)
        result = sweeps.sweep(task)
        if self.kind == "count":
            return result or 0
        return None if result is None else at_no_cost + self.sign * result

    def optima_of(self, strand: Strand, costs: Periodic) -> Iterator[Value]:
        """For each strip of the strand, from the least cost for each number of blocks."""
        has_constant = self.is_optimum and self.colours is None
        for number in count():
            cost = costs.value(strand.repeats + number)
            constant = strand.constant + number * strand.constant_step if has_constant else 0
            yield None if cost is None else constant + self.sign * cost


def in_turn(short: Sequence[Value], strands: Sequence[Iterator[Value]]) -> Iterator[Value]:
    """A family's answers, from those of its parts."""
    return chain(short, map(next, cycle(strands)))


def read_question(data: Any, family: Family) -> Question:
    require(isinstance(data, dict) and data.get("claim") == "formula", "a claim about a family is a formula")
    kind = data.get("question")
    require(isinstance(kind, str) and kind in KEYS_OF, f"unknown question {kind!r:.40}")
    needed, optional = KEYS_OF[kind]
    require_keys(data, *ALWAYS, "question", "terms", "evidence", *needed, optional=("record", *optional))
    require(format_of(data) >= 3, f"format {format_of(data)} has no formulas")
    as_list(data["solutions"], 0)
    if "colours" not in data:
        return Question(kind)
    colours = {as_index(colour, family.colours, "a colour") for colour in as_list(data["colours"])}
    return Question(kind, tuple(sorted(colours)))


def check_formula(data: Any, family: Family, sweeps: Sweeps) -> str:
    """Returns what is proved, in words."""
    question = read_question(data, family)
    if question.kind != "count":
        periodic = periodic_in(data)
        _check_periodic(periodic, as_list(data["evidence"], len(family.strands)), question, family, sweeps)
        return formula_words.of_a_period(periodic, question.kind, question.colours, family)
    recurrent = Recurrent(long_integers(data["terms"]), long_integers(data["recurrence"]))
    require(len(recurrent.terms) >= max(len(recurrent.coefficients), 1), "there are too few terms")
    require(0 not in recurrent.coefficients[-1:], "the recurrence's last coefficient is 0")
    guess = long_integers(data["guess"]) if "guess" in data else None
    _check_recurrent(recurrent, data["evidence"], question, family, sweeps)
    return formula_words.of_a_recurrence(recurrent, guess, family)


def long_integers(values: Any) -> list[int]:
    return list(map(as_long_integer, as_list(values)))


def periodic_in(data: dict[str, Any]) -> Periodic:
    terms: list[Value] = []
    for term in as_list(data["terms"]):
        if data["question"] == "possible":
            require(isinstance(term, bool), "a term is neither true nor false")
            terms.append(0 if term else None)
        else:
            terms.append(None if term is None else as_integer(term, "a term"))
    period, step = as_integer(data["period"], "the period"), data.get("step", 0)
    require(0 < period <= len(terms), "the period is not from 1 to the number of terms")
    steps = as_list(step, period) if isinstance(step, list) else [step] * period
    return Periodic(terms, [as_integer(each, "a step") for each in steps])


def _check_recurrent(claimed: Recurrent, evidence: Any, question: Question, family: Family, sweeps: Sweeps) -> None:
    """The difference of two recurrent sequences follows the product of their recurrences."""
    require_keys(evidence, "start", "polynomial")
    start, polynomial = as_index(evidence["start"], 10**18, "the start"), long_integers(evidence["polynomial"])
    strands: list[Iterator[Value]] = []
    for strand in family.strands:
        counts = counts_of(sweeps.transfer(strand, question), start, polynomial)
        strands.append(islice(counts.values(), strand.repeats, None))
    order = len(strands) * (len(polynomial) - 1)
    settled = max(len(claimed.terms), len(family.short) + len(strands) * start + order)
    enough = settled + order + len(claimed.coefficients)
    _require_equal(claimed.values(), strands, enough, question, family, sweeps)


def _check_periodic(claimed: Periodic, evidence: list[Any], question: Question, family: Family, sweeps: Sweeps) -> None:
    """Taken a common period apart, the late terms of either sequence go up evenly. So two of each settle them all."""
    strands, settled, common = [], len(claimed.terms), len(claimed.steps)
    for strand, own in zip(family.strands, evidence, strict=True):
        require_keys(own, "start", "period", "step")
        start, period = (as_index(own[key], 10**18, f"the {key}") for key in ("start", "period"))
        require(abs(as_integer(own["step"], "the step")) < LARGEST, "the step is too large")
        costs = costs_of(sweeps.transfer(strand, question), start, period, own["step"])
        strands.append(question.optima_of(strand, costs))
        settled = max(settled, len(family.short) + len(evidence) * start)
        common = lcm(common, len(evidence) * period)
    _require_equal(map(claimed.value, count()), strands, settled + 2 * common, question, family, sweeps)


def _require_equal(
    claimed: Iterator[Value],
    strands: Sequence[Iterator[Value]],
    length: int,
    question: Question,
    family: Family,
    sweeps: Sweeps,
) -> None:
    short = [question.answer_for(strip, family.colours, sweeps) for strip in family.short]
    lengths = range(family.first, family.first + length)
    for n, one, other in zip(lengths, claimed, in_turn(short, strands), strict=False):
        require(one == other, f"the formula is wrong at n = {n}")
