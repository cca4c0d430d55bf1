"""A formula as a theorem: in words, as a formula line for the OEIS, and in LaTeX."""

import re
from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from ..checker.formula_words import combination, listed, recurrence, when_possible, with_remainders
from ..checker.sequences import Periodic, Recurrent, Value
from ..checker.strict import in_digits
from .recurrences import generating_function

MOST_EXCEPTIONS = 8


class Wording(NamedTuple):
    headline: str
    lines: Sequence[str]
    oeis: str
    latex: str
    closed_form: str | None = None
    generating_function: str | None = None


def of_existence(values: Periodic, first: int) -> Wording:
    when = when_possible(values, first)
    sentence = f"For n >= {first}, a solution exists {when}."
    in_latex = rf"For $n \ge {first}$, a solution exists " + re.sub(r"\b(n|\d+)\b", r"$\1$", when) + "."
    return Wording(f"possible {when}", [], sentence, in_latex)


def of_a_count(counts: Recurrent, first: int) -> Wording:
    start, order = first + len(counts.terms), len(counts.coefficients)
    numerator, denominator = generating_function(counts)
    lowest = next((power for power, each in enumerate(numerator) if each != 0), 0)
    above, below = _polynomial(numerator[lowest:]), _polynomial(denominator)
    factor = _power(first + lowest) if numerator else ""
    whole = _product(factor, above, "*")
    function = whole if below == "1" else f"{whole if factor else _bracketed(above)}/({below})"
    in_latex = _latex(_product(factor, above, " "))
    in_latex = in_latex if below == "1" else rf"\frac{{{in_latex}}}{{{_latex(below)}}}"
    rule = recurrence(counts.coefficients)
    return Wording(
        f"a recurrence of order {order}" if order else f"no solution for any n ≥ {start - counts.terms[-1:].count(0)}",
        [f"{rule} for n ≥ {start}", f"generating function: {function}"],
        f"{rule} for n > {start - 1}. G.f.: {function}.",
        rf"{_latex(rule)} \quad (n \ge {start}), \qquad \sum_{{n \ge {first}}} a(n)\,x^n = {in_latex}",
        generating_function=function,
    )


def _power(power: int) -> str:
    return "" if power == 0 else "x" if power == 1 else f"x^{power}" if power > 0 else f"x^({power})"


def _polynomial(coefficients: Sequence[int]) -> str:
    return combination((each, _power(power)) for power, each in enumerate(coefficients))


def _product(factor: str, polynomial: str, times: str) -> str:
    if not factor:
        return polynomial
    if " " in polynomial:
        return f"{factor}{times}({polynomial})"
    return factor if polynomial == "1" else f"{polynomial}{times}{factor}"


def _bracketed(polynomial: str) -> str:
    return f"({polynomial})" if " " in polynomial else polynomial


def _latex(plain: str) -> str:
    return re.sub(r"\^\(?(-?\d+)\)?(?<!\d\))|\^(\d+)", lambda match: f"^{{{match[1] or match[2]}}}", plain).replace(
        "*", " "
    )


class _Case(NamedTuple):
    """floor((slope·n + offset) / divisor), for the n with one of these remainders."""

    remainders: Sequence[int]
    slope: int
    offset: int
    divisor: int

    def value(self, n: int) -> int:
        return (self.slope * n + self.offset) // self.divisor

    def written(self, period: int, in_latex: bool) -> str:
        linear = combination([(self.slope, "n"), (self.offset, "")], times="" if in_latex else "*")
        if self.divisor == 1:
            return linear
        fraction = rf"\frac{{{linear}}}{{{self.divisor}}}" if in_latex else f"{_bracketed(linear)}/{self.divisor}"
        if all(
            (self.slope * n + self.offset) % self.divisor == 0 for n in (*self.remainders, self.remainders[0] + period)
        ):
            return fraction
        return rf"\left\lfloor {fraction} \right\rfloor" if in_latex else f"floor({fraction})"


def _cases_of(values: Periodic, first: int) -> list[_Case]:
    """As few as can be. Each n of the last period allows a range of offsets, and a case takes all that share one."""
    period, start = len(values.steps), first + len(values.terms) - len(values.steps)
    allowed = []
    for n, (value, step) in enumerate(zip(values.terms[-period:], values.steps, strict=True), start):
        if value is not None:
            slope, divisor = step // gcd(step, period), period // gcd(step, period)
            allowed.append((slope, divisor, divisor * value - slope * n, n % period))
    cases: list[_Case] = []
    least = 0
    for slope, divisor, offset, remainder in sorted(allowed):
        if cases and (cases[-1].slope, cases[-1].divisor) == (slope, divisor) and offset < least + divisor:
            cases[-1] = _Case(sorted([*cases[-1].remainders, remainder]), slope, offset, divisor)
        else:
            cases.append(_Case([remainder], slope, offset, divisor))
            least = offset
    return cases


def of_an_optimum(values: Periodic, first: int) -> Wording:
    period, cases = len(values.steps), _cases_of(values, first)
    gaps = [f"a solution exists {when_possible(values, first)}"] if None in values.terms else []
    if not cases:
        found = _values([(n, value) for n, value in enumerate(values.terms, first) if value is not None])
        existence = of_existence(values, first)
        return existence._replace(lines=[found] if found else [], oeis=f"{existence.oeis} {found}".strip())
    by_remainder = {remainder: case for case in cases for remainder in case.remainders}
    exceptions = [
        (n, value)
        for n, value in enumerate(values.terms, first)
        if value is not None and (n % period not in by_remainder or by_remainder[n % period].value(n) != value)
    ]
    start = first + len(values.terms) - period
    conditions = [f"n is {with_remainders(case.remainders, period)}" if len(cases) > 1 else "" for case in cases]
    forms = [
        f"{case.written(period, False)}{f' if {when}' if when else ''}"
        for case, when in zip(cases, conditions, strict=True)
    ]
    closed_form, in_latex = "; ".join(forms), cases[0].written(period, True)
    if len(cases) > 1:
        rows = [
            rf"{case.written(period, True)} & \text{{if {when.replace('n is', '$n$ is')}}}"
            for case, when in zip(cases, conditions, strict=True)
        ]
        in_latex = r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"
    least = first if len(exceptions) <= MOST_EXCEPTIONS else exceptions[-1][0] + 1
    but = _values(exceptions) if least == first else ""
    sentence = f"a(n) = {closed_form} for n ≥ {least}" + (f", except that {but}" if but else "")
    step = listed(values.steps, "or") + " in turn" if len(set(values.steps)) > 1 else str(values.steps[0])
    headline = f"a(n + {period}) = a(n) + {step} for n ≥ {start}".replace("+ -", "- ").replace(" + 0 for", " for")
    before = (
        [f"before that, {_values([each for each in enumerate(values.terms, first) if each[0] < least])}"]
        if least > first
        else []
    )
    in_latex = rf"a(n) = {in_latex} \quad (n \ge {least})" + (
        rf", \quad \text{{except that }} {but.replace(' and ', ', ')}" if but else ""
    )
    if gaps:
        in_latex += r", \quad \text{where " + re.sub(r"\b(n|\d+)\b", r"$\1$", gaps[0]) + "}"
    oeis = "; ".join([sentence.replace("≥", ">="), *gaps]) + "."
    return Wording(headline, [sentence, *before, *gaps], oeis, in_latex, closed_form)


def _values(values: Sequence[tuple[int, Value]]) -> str:
    each = [f"a({n}) = {in_digits(value)}" for n, value in values if value is not None]
    return listed(each, "and") if each else ""
