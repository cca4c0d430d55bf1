"""A periodic optimum in closed form: a floor of a linear function, or a few of them by cases."""

from math import gcd
from typing import NamedTuple

from ..checker.sequences import Periodic
from ..checker.statement import combination

MOST_EXCEPTIONS = 8


class Case(NamedTuple):
    """floor((slope·n + offset) / divisor), for the n that leave one of these remainders."""

    remainders: tuple[int, ...]
    slope: int
    offset: int
    divisor: int

    def value(self, n: int) -> int:
        return (self.slope * n + self.offset) // self.divisor

    @property
    def needs_the_floor(self) -> bool:
        """The divisor divides the period, so a remainder can stand for every n that leaves it."""
        return any((self.slope * n + self.offset) % self.divisor != 0 for n in self.remainders)

    def plain(self) -> str:
        linear = combination([(self.slope, "n"), (self.offset, "")])
        if self.divisor == 1:
            return linear
        fraction = f"({linear})/{self.divisor}" if self.offset else f"{linear}/{self.divisor}"
        return f"floor({fraction})" if self.needs_the_floor else fraction

    def latex(self) -> str:
        linear = combination([(self.slope, "n"), (self.offset, "")], times="")
        if self.divisor == 1:
            return linear
        fraction = rf"\frac{{{linear}}}{{{self.divisor}}}"
        return rf"\left\lfloor {fraction} \right\rfloor" if self.needs_the_floor else fraction


class ClosedForm(NamedTuple):
    cases: list[Case]
    """There are none if only finitely many n have a solution."""
    start: int
    exceptions: dict[int, int]
    """It gives the optimum wherever there is one, from the start on, but for these."""


def closed_form(values: Periodic, first: int) -> ClosedForm:
    """It starts at the first n, unless it would then have too many exceptions."""
    cases, period = _cases_of(values, first), len(values.steps)
    case_of = {remainder: case for case in cases for remainder in case.remainders}
    exceptions = {
        n: value
        for n, value in enumerate(values.terms, first)
        if value is not None and (n % period not in case_of or case_of[n % period].value(n) != value)
    }
    if cases and len(exceptions) > MOST_EXCEPTIONS:
        return ClosedForm(cases, max(exceptions) + 1, {})
    return ClosedForm(cases, first, exceptions)


def _cases_of(values: Periodic, first: int) -> list[Case]:
    """As few as can be. Each n of the last period allows a range of offsets, and a case takes all that share one."""
    period, start = len(values.steps), first + len(values.terms) - len(values.steps)
    exact = []
    for n, (value, step) in enumerate(zip(values.terms[-period:], values.steps, strict=True), start):
        if value is not None:
            slope, divisor = step // gcd(step, period), period // gcd(step, period)
            exact.append(Case((n % period,), slope, divisor * value - slope * n, divisor))
    groups: list[list[Case]] = []
    for case in sorted(exact, key=lambda each: (each.slope, each.divisor, each.offset)):
        least = groups[-1][0] if groups else None
        if (
            least
            and (least.slope, least.divisor) == (case.slope, case.divisor)
            and case.offset < least.offset + case.divisor
        ):
            groups[-1].append(case)
        else:
            groups.append([case])
    return sorted(
        group[-1]._replace(remainders=tuple(sorted(each.remainders[0] for each in group))) for group in groups
    )
