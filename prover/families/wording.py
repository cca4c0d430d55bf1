"""A formula as a theorem: in words, as a formula line for the OEIS, and in LaTeX."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..checker.formula_words import listed, recurrence, when_possible, with_remainders
from ..checker.sequences import Periodic, Recurrent
from ..checker.statement import combination
from .closed_forms import Case, closed_form
from .recurrences import generating_function


class Wording(NamedTuple):
    headline: str
    lines: Sequence[str]
    oeis: str
    latex: str
    """A paragraph, with its mathematics between dollar signs."""
    closed_form: str | None = None
    generating_function: str | None = None


def of_existence(values: Periodic, first: int) -> Wording:
    when = when_possible(values, first)
    sentence = f"For n >= {first}, a solution exists {when}."
    return Wording(f"possible {when}", [], sentence, rf"For $n \ge {first}$, a solution exists {_with_dollars(when)}.")


def _with_dollars(words: str) -> str:
    return re.sub(r"(\bn\b|-?\b\d+\b)", r"$\1$", words)


def of_a_count(counts: Recurrent, first: int) -> Wording:
    order, start = len(counts.coefficients), first + len(counts.terms) if any(counts.terms) else first
    numerator, denominator = generating_function(counts)
    lowest = next((power for power, each in enumerate(numerator) if each != 0), 0)
    above, below = _times_a_power(numerator[lowest:], first + lowest), _polynomial(denominator)
    is_a_sum = " " in above and first + lowest == 0
    function = above if below == "1" else f"({above})/({below})" if is_a_sum else f"{above}/({below})"
    in_latex = _as_latex(above) if below == "1" else rf"\frac{{{_as_latex(above)}}}{{{_as_latex(below)}}}"
    rule = recurrence(counts.coefficients)
    return Wording(
        f"a recurrence of order {order}" if order else f"there is no solution for n ≥ {start}",
        [f"{rule} for n ≥ {start}", f"generating function: {function}"],
        f"{rule} for n > {start - 1}. G.f.: {function}.",
        rf"${_as_latex(rule)}$ for $n \ge {start}$, and $\sum_{{n \ge {first}}} a(n)\,x^n = {in_latex}$.",
        generating_function=function,
    )


def _power(power: int) -> str:
    return {0: "", 1: "x"}.get(power, f"x^{power}" if power > 0 else f"x^({power})")


def _polynomial(coefficients: Sequence[int], lowest: int = 0) -> str:
    return combination((each, _power(power)) for power, each in enumerate(coefficients, lowest))


def _times_a_power(coefficients: Sequence[int], power: int) -> str:
    if len(coefficients) < 2 or power == 0:
        return _polynomial(coefficients, power)
    return f"{_power(power)}*({_polynomial(coefficients)})"


def _as_latex(plain: str) -> str:
    return re.sub(r"\^(?:(\d+)|\((-\d+)\))", r"^{\1\2}", plain).replace("*", " ")


def of_an_optimum(values: Periodic, first: int) -> Wording:
    cases, start, exceptions = closed_form(values, first)
    if not cases:
        existence = of_existence(values, first)
        if not exceptions:
            return existence
        oeis = f"{existence.oeis} Then {_values(exceptions)}."
        latex = f"{existence.latex} Then {_values(exceptions, '$')}."
        return Wording(existence.headline, [_values(exceptions)], oeis, latex)
    period = len(values.steps)
    form, in_latex = _by_cases(cases, period)
    lines, latex = [f"a(n) = {form} for n ≥ {start}"], rf"$a(n) = {in_latex}$ for $n \ge {start}$"
    if exceptions:
        lines[0] += f", except that {_values(exceptions)}"
        latex += f", except that {_values(exceptions, '$')}"
    if None in values.terms:
        lines.append(f"a solution exists {when_possible(values, first)}")
        latex += f"; {_with_dollars(lines[-1])}"
    oeis = "; ".join(lines).replace("≥", ">=") + "."
    return Wording(_periodicity(values, first), lines, oeis, f"{latex}.", form.rstrip(","))


def _periodicity(values: Periodic, first: int) -> str:
    period, start = len(values.steps), first + len(values.terms) - len(values.steps)
    if len(set(values.steps)) > 1:
        return f"a(n + {period}) - a(n) is {listed(values.steps, 'and')} in turn, for n ≥ {start}"
    return f"a(n + {period}) = {combination([(1, 'a(n)'), (values.steps[0], '')])} for n ≥ {start}"


def _by_cases(cases: Sequence[Case], period: int) -> tuple[str, str]:
    """As plain text, and in LaTeX."""
    if len(cases) == 1:
        return cases[0].plain(), cases[0].latex()
    conditions = {case: f"if n is {with_remainders(case.remainders, period)}" for case in cases}
    plain = ", and ".join(f"{case.plain()} {condition}" for case, condition in conditions.items())
    rows = [rf"{case.latex()} & \text{{{_with_dollars(condition)}}}" for case, condition in conditions.items()]
    return f"{plain},", r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"


def _values(values: Mapping[int, int], around: str = "") -> str:
    return listed([f"{around}a({n}) = {value}{around}" for n, value in values.items()], "and")
