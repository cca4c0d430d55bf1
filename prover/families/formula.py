"""What a question about a family returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any, NamedTuple

from ..checker.sequences import Periodic, Recurrent, Value
from ..checker.strict import escaped, in_digits
from ..draw import terminal
from ..draw.shapes import Picture
from ..errors import InputError, Stopped
from ..flat.problem import Problem, Solution
from ..integers import plain
from ..solve.answer import Answer

TERMS_SHOWN = 12


class Sample(NamedTuple):
    caption: str
    problem: Problem
    solutions: list[Solution]
    """One, or none if the bare problem is all that there is to show."""


@dataclass(frozen=True, repr=False)
class Formula(Answer):
    """The answer for every n from `first` on. Its verdict is "formula" or, if it has no terms, "unknown"."""

    first: int | None = None
    terms: list[Any] = field(default_factory=list)
    """The values from `first` on, as far as is needed to fix the rest."""
    recurrence: list[int] | None = None
    period: int | None = None
    step: int | list[int] | None = None
    """A list has one for each of the last `period` terms."""
    fails_at: int | None = None
    holds_from: int | None = None
    """Of a guess: the first n at which it is false, and the first from which it is always true."""
    generating_function: str | None = None
    closed_form: str | None = None
    oeis: str | None = None
    latex: str | None = None
    theorem: tuple[str, ...] = field(default=(), repr=False)
    """A headline, and the lines that follow it."""
    samples: tuple[Sample, ...] = field(default=(), repr=False)

    def term(self, n: int) -> int | bool | None:
        """The answer for one n. For an optimum, None says that there is no solution."""
        if self.first is None:
            raise Stopped(f"there is no formula: {self.reason}")
        if type(plain(n)) is not int or n < self.first:
            raise InputError(f"the formula is for whole numbers from {self.first} on, and not for {n!r:.40}")
        if self.recurrence is not None:
            from .recurrences import term_of

            return term_of(Recurrent(self.terms, self.recurrence), int(n) - self.first)
        steps = self.step if isinstance(self.step, list) else [self.step or 0] * (self.period or 1)
        value = Periodic(self.terms, steps).value(int(n) - self.first)
        return bool(value) if self.step is None else value

    def sequence(self) -> Iterator[int | bool | None]:
        """Every term in turn, from `first` on."""
        if self.recurrence is not None:
            return Recurrent(self.terms, self.recurrence).values()
        return map(self.term, count(self.first or 0))

    def to_json(self) -> dict[str, Any]:
        names = (
            "first",
            "terms",
            "recurrence",
            "period",
            "step",
            "generating_function",
            "closed_form",
            "oeis",
            "latex",
        )
        own: Mapping[str, Any] = {name: getattr(self, name) for name in names if getattr(self, name) is not None}
        return super().to_json() | (dict(own) if self.first is not None else {})

    def headline(self) -> str:
        return f"{self.verdict}: {self.theorem[0]}" if self.theorem else super().headline()

    def __str__(self) -> str:
        if self.first is None:
            return super().__str__()
        lines = [*self.opening(), *self.theorem[1:]]
        if self.recurrence is not None or self.step is not None:
            shown = islice(self.sequence(), max(TERMS_SHOWN, len(self.terms)))
            lines.append(f"terms from n = {self.first}: {', '.join(map(_written, shown))}, …")
        lines += [f"OEIS: {self.oeis}", f"LaTeX: {self.latex}"]
        for caption, problem, solutions in self.samples:
            lines += ["", escaped(f"{caption}:"), *terminal.draw(problem, solutions)[1:-1]] if solutions else []
        return "\n".join([*lines, *([""] if self.solutions else []), *map(escaped, self.evidence())])

    def _figure(self, caption: str = "") -> Picture | None:
        from ..draw import figures

        drawn = [figures.draw(each.problem, each.solutions, each.caption) for each in self.samples]
        return figures.one_above_another(drawn) if drawn else None

    def _can_be_drawn(self) -> bool:
        from ..draw import figures

        return bool(self.samples) and all(figures.can_draw(each.problem) for each in self.samples)


def _written(value: Value) -> str:
    return "none" if value is None else in_digits(value)
