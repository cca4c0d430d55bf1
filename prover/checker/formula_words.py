"""A formula about a family, put into words from its data alone."""

from collections.abc import Sequence
from itertools import groupby

from .family import Family
from .sequences import Periodic, Recurrent, Value
from .statement import combination, plural

MOST_TERMS, LONGEST_RECURRENCE = 24, 300  # that are spelt out. The latter is in characters
FAMILY = "the family in problem.json"


def of_a_recurrence(counts: Recurrent, guess: Sequence[int] | None, family: Family) -> str:
    first, written = family.first, recurrence(counts.coefficients)
    if len(written) > LONGEST_RECURRENCE:
        written = f"the recurrence of order {len(counts.coefficients)} in claim.json"
    later = f"satisfies {written} for n ≥ {first + len(counts.terms)}"
    sentences = [f"For n ≥ {first}, the number of solutions a(n) {_begins(counts.terms)}, and {later}: {FAMILY}."]
    if guess is not None:
        sentences.append(f"The guess in claim.json, of order {len(guess)}, {fate_of_a_guess(counts, guess, first)}.")
    return " ".join([*sentences, *_helpers(family)])


def fate_of_a_guess(counts: Recurrent, guess: Sequence[int], first: int) -> str:
    failures, are_all = counts.failures_of(guess)
    if not failures:
        return f"holds for every n ≥ {first + len(guess)}"
    later = f"but holds for every n ≥ {first + failures[-1] + 1}" if are_all else "and at infinitely many more"
    return f"first fails at n = {first + failures[0]}, {later}"


def of_a_period(values: Periodic, kind: str, colours: Sequence[int] | None, family: Family) -> str:
    first, period = family.first, len(values.steps)
    if kind == "possible":
        return f"For n ≥ {first}, a solution exists {when_possible(values, first)}: {FAMILY}."
    what = "of the objective"
    if colours is not None:
        what = f"number of non-helper vertices of colour {' or '.join(map(str, colours)) or 'none'}"
    steps = listed(values.steps if len(set(values.steps)) > 1 else values.steps[:1], "or")
    in_turn = " in turn" if len(set(values.steps)) > 1 else ""
    later = f"a(n) = a(n - {period}) + {steps}{in_turn} for n ≥ {first + len(values.terms)}".replace("+ -", "- ")
    gaps = ", where none says that there is no solution" if None in values.terms else ""
    return f"For n ≥ {first}, the {kind} {what} a(n) {_begins(values.terms)}, and {later}{gaps}: {FAMILY}."


def _begins(terms: Sequence[Value]) -> str:
    if len(terms) > MOST_TERMS or any(abs(term or 0) > 10**30 for term in terms):
        return f"begins with the {plural(len(terms), 'term')} in claim.json"
    return f"begins {', '.join('none' if term is None else str(term) for term in terms)}"


def _helpers(family: Family) -> list[str]:
    strips = [*family.short, *(strand._replace(repeats=1).strip(0) for strand in family.strands)]
    has_helpers = any(column.helpers for strip in strips for column in strip.columns)
    return ["It has hidden helpers: solutions that differ only on helpers count as one."] if has_helpers else []


def recurrence(coefficients: Sequence[int]) -> str:
    return f"a(n) = {combination((each, f'a(n-{back})') for back, each in enumerate(coefficients, 1))}"


def possible_lengths(values: Periodic, first: int) -> tuple[list[int], list[int], list[int]]:
    """The n among the terms that have a solution, the remainders that do for ever, and the terms' n with those."""
    period, end = len(values.steps), first + len(values.terms)
    possible = [n for n, term in enumerate(values.terms, first) if term is not None]
    remainders = sorted({n % period for n in possible if n >= end - period})
    return possible, remainders, [n for n in range(first, end) if n % period in remainders]


def when_possible(values: Periodic, first: int) -> str:
    """Such as "just when n is even and at least 10"."""
    period = len(values.steps)
    possible, remainders, regular = possible_lengths(values, first)
    if not remainders:
        return f"just when n is {_in_runs(possible)}" if possible else "for no n"
    lacking = sorted(set(regular).difference(possible))
    from_the_first = _from(min(set(regular).intersection(possible)), first, remainders, period, possible, lacking)
    for_good = _from(
        min(n for n in regular if n > max(lacking, default=first - 1)), first, remainders, period, possible, []
    )
    return min(for_good, from_the_first, key=len)


def _from(
    least: int, first: int, remainders: Sequence[int], period: int, possible: Sequence[int], lacking: Sequence[int]
) -> str:
    """The usual n from the least one on, and then those that break the rule."""
    conditions = [with_remainders(remainders, period)] if period > 1 else []
    if any(n % period in remainders for n in range(first, least)):
        conditions.append(f"at least {least}")
    written = f"just when n is {' and '.join(conditions)}" if conditions else "for every n"
    if exceptions := [n for n in lacking if n > least]:
        written += f", except when n is {_in_runs(exceptions)}"
    if others := [n for n in possible if n < least or n % period not in remainders]:
        written += f", and also when n is {_in_runs(others)}"
    return written


def with_remainders(remainders: Sequence[int], period: int) -> str:
    """What follows "n is"."""
    if period == 2 and len(remainders) == 1:
        return "odd" if remainders[0] else "even"
    if list(remainders) == [0]:
        return f"a multiple of {period}"
    if list(remainders) == list(range(1, period)):
        return f"no multiple of {period}"
    return f"{listed(remainders, 'or')} modulo {period}"


def _in_runs(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return listed([each for run in runs for each in (run if len(run) < 4 else [f"from {run[0]} to {run[-1]}"])], "or")


def listed(items: Sequence[object], conjunction: str) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last
