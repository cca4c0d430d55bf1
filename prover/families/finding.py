"""From a script to its family. This step is trusted, so the two are compared at many lengths."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..checker import family as stored
from ..checker.family import Strip
from ..checker.formula import Question
from ..checker.formula_words import listed
from ..errors import InputError
from ..flat.grid import MAX_SIDE
from ..flat.problem import Problem
from ..io.names import chosen_objective
from ..sources.family import Family
from .cutting import Cut, Cutter, Way
from .differences import culprit
from .fitting import Fit, fits_of
from .layout import coordinates_of

EVERY_LENGTH = 64  # how many of the first are compared, at least
FAR = 1000
SLOW_TO_BUILD, LARGEST_COMPARED, ALL_AT_ITS_NUMBERS = 100_000, 1_000_000, 1_000_000  # vertices and statements
PROBES = (12, 24)  # lengths after the first, at which a family has settled down and is still small
SETTLED = 8
ADVICE = (
    "A family is a start, a block that repeats, and an ending, and a count along it has constant bounds. "
    "Ask about a range with both its ends instead"
)


class Differs(InputError):
    """The script is not the family, or is none."""


class Compared(NamedTuple):
    """The lengths at which a script is known to state a family's problems."""

    up_to: int
    further: Sequence[int]
    out_of_reach: Sequence[int]
    """Numbers in the script that were too large to try as lengths, or too many."""

    def in_words(self, argument: str) -> str:
        further = f", and at {listed(self.further, 'and')}" if self.further else ""
        words = f"the family was compared with its source at every {argument} up to {self.up_to}{further}"
        if not (left_out := self.out_of_reach):
            return words
        some = listed(left_out if len(left_out) < 6 else [*left_out[:4], "others"], "and")
        return f"{words}; the source also has the number {some}, and a rule that begins there would not be seen"


class Script:
    """A user's family, for one question."""

    def __init__(self, family: Family, kind: str, colour: int | str | None, report: Callable[[str], None]) -> None:
        self.family, self.first = family, family.first
        self.colour, self._report = colour, report
        self.question = Question(kind)
        self.question = self._question_about(family.member(self.first))
        self.probe, longer = (self.problem(self.first + more) for more in PROBES)
        self.axis = self._direction(self.probe, longer)
        if self.probe.colours < longer.colours < self.problem(self.first + 2 * PROBES[1]).colours:
            raise self._refusal_of_colours(self.probe, longer)
        self._sizes = _size_of(self.probe), _size_of(longer)
        self._places = len(coordinates_of(self.probe)), len(coordinates_of(longer))

    def _question_about(self, problem: Problem) -> Question:
        if not self.question.is_optimum:
            return self.question
        _, colours = chosen_objective(problem, self.colour, ())
        return Question(self.question.kind, None if colours is None else tuple(colours))

    def problem(self, n: int) -> Problem:
        self._report(f"building the problem for {self.family.at(n)}")
        problem = self.family.member(n)
        if problem.integers:
            raise self.refusal(
                f"at {self.family.at(n)} it has integers, which have no place along a strip; use colours"
            )
        if self._question_about(problem) != self.question:
            raise self.refusal(f"the colour {self.colour} is numbered in another way at {self.family.at(n)}")
        return problem

    def _direction(self, shorter: Problem, longer: Problem) -> int:
        lengths = [self.family.at(self.first + more) for more in PROBES]
        before, after = ([len(set(each)) for each in zip(*coordinates_of(p), strict=True)] for p in (shorter, longer))
        growing = [axis for axis, (old, new) in enumerate(zip(before, after, strict=False)) if old != new]
        if len(growing) > 1:
            sizes = ["×".join(map(str, each)) for each in (before, after)]
            raise self.refusal(
                f"the board grows in more than one direction: it is {sizes[0]} at {lengths[0]}, and {sizes[1]} at "
                f"{lengths[1]}"
            )
        return growing[0] if growing else max(len(before) - 1, 0)

    def _refusal_of_colours(self, shorter: Problem, longer: Problem) -> Differs:
        at = [self.family.at(self.first + more) for more in PROBES]
        growth = f"there are {shorter.colours} at {at[0]}, and {longer.colours} at {at[1]}"
        labels = [each.label for each in longer.constraints if max(each.colours, default=0) >= shorter.colours]
        if longer.legend.values and labels and labels[-1]:
            return self.refusal(f'the rule "{labels[-1]}" needs ever more hidden colours: {growth}')
        return self.refusal(f"the number of colours grows: {growth}")

    def ways(self, restated: bool) -> list[Way]:
        """The ways to cut it differ only where there are objects, or helpers in a connected colour."""
        has_a_choice = self.probe.legend.scene is not None or (self.probe.helpers and self.probe.connected_colours)
        with_objective = self.question.is_optimum and self.question.colours is None
        return [Way(self.axis, out, restated, with_objective) for out in (True, False)[: 2 if has_a_choice else 1]]

    def size_at(self, n: int) -> float:
        return self._carried_on(*self._sizes, n)

    def is_within_reach(self, n: int) -> bool:
        return self.size_at(n) <= LARGEST_COMPARED and self._carried_on(*self._places, n + 2) <= MAX_SIDE**2

    def _carried_on(self, shorter: int, longer: int, n: int) -> float:
        """What a figure of the two probes comes to at n."""
        return shorter + (longer - shorter) * (n - self.first - PROBES[0]) / (PROBES[1] - PROBES[0])

    def refusal(self, cause: str) -> Differs:
        return Differs(f"there is no formula for every {self.family.argument}, as {cause}. {ADVICE}")


def _size_of(problem: Problem) -> int:
    in_differs = sum(each.size for each in problem.differs.values()) * problem.colours
    return problem.vertices + in_differs + sum(each.size for each in problem.counts.values())


class Mismatch(NamedTuple):
    n: int
    culprit: str
    agreed: int
    """For how many lengths before that the problems had been as expected."""


class Comparison:
    """A script's problems, all cut in one way."""

    def __init__(self, script: Script, way: Way) -> None:
        self.script, self.way = script, way
        self._cutter = Cutter(way)
        self._strips: list[Strip] = []
        self._colours = 0

    def cut(self, n: int) -> Cut:
        return self._cutter.cut(self.script.problem(n))

    def _first_strips(self, number: int) -> list[Strip]:
        """At least so many. It is always the same list."""
        while len(self._strips) < number:
            cut = self.cut(self.script.first + len(self._strips))
            self._strips.append(cut.strip)
            self._colours = max(self._colours, cut.colours)
        return self._strips

    def family(self) -> stored.Family | Mismatch:
        """The simplest that fits the first lengths, if there is one."""
        strips = self._first_strips(EVERY_LENGTH)
        if fit := next((each for each in fits_of(strips) if each.reach == len(strips)), None):
            family = fit.family(strips, self.script.first, self._colours)
            if self._first_difference(family) is None:
                return family
        failed = max((each for each in fits_of(strips, SETTLED) if each.reach < len(strips)), key=_lengths_agreed)
        n, earlier = self.script.first + failed.reach, self.script.first + failed.reach - failed.turns
        is_whole = len(failed.strands) == failed.turns
        expected = failed.family(strips, self.script.first, 0).strip(n) if is_whole else self.cut(earlier).strip
        return Mismatch(n, culprit(self.cut(n), expected, self.cut(earlier)), _lengths_agreed(failed))

    def with_family(self, family: stored.Family) -> Compared | Mismatch:
        if (n := self._first_difference(family)) is not None:
            return self._mismatch(family, n)
        agreed = up_to = family.first + len(self._strips) - 1
        further, out_of_reach = _further_lengths(self.script, up_to)
        for n in further:
            if not self.agrees(family, n):
                return self._mismatch(family, self._first_to_differ(family, agreed, n))
            agreed = n
        return Compared(up_to, further, out_of_reach)

    def _first_difference(self, family: stored.Family) -> int | None:
        """Every length is compared until the strands have lasted longer than it took to find them."""
        strips = self._first_strips(max(EVERY_LENGTH, 2 * len(family.short) + 4 * len(family.strands)))
        return next((n for n, strip in enumerate(strips, family.first) if strip != family.strip(n)), None)

    def agrees(self, family: stored.Family, n: int) -> bool:
        return self.cut(n).strip == family.strip(n)

    def _first_to_differ(self, family: stored.Family, agreeing: int, differing: int) -> int:
        """If the two go on differing once they have begun to."""
        while differing - agreeing > 1:
            middle = (agreeing + differing) // 2
            agreeing, differing = (middle, differing) if self.agrees(family, middle) else (agreeing, middle)
        return differing

    def _mismatch(self, family: stored.Family, n: int) -> Mismatch:
        earlier = max(n - len(family.strands), family.first)
        return Mismatch(n, culprit(self.cut(n), family.strip(n), self.cut(earlier)), n - family.first_long)


def _lengths_agreed(fit: Fit) -> int:
    return max(fit.reach - fit.short - 2 * fit.turns, 0)


def _further_lengths(script: Script, compared: int) -> tuple[list[int], list[int]]:
    """A few far ones, and those at which a number in the script could make a rule begin. Then the numbers left out."""
    far = max(FAR, 2 * compared)
    while far > compared and not script.is_within_reach(far):
        far = far * 3 // 4
    lengths = {far, far + 1} if script.size_at(far) > SLOW_TO_BUILD else {far - 1, far, far + 1}
    numbers = sorted(number for number in script.family.numbers if number >= compared)
    within_reach = [number for number in numbers if script.is_within_reach(number)]
    spent = 0.0
    for number in within_reach[-1:] + within_reach[:-1]:  # the largest shows any rule that begins earlier and stays
        if spent < ALL_AT_ITS_NUMBERS:
            spent += sum(script.size_at(n) for n in {number, number + 1} - lengths)
            lengths |= {number, number + 1}
    return sorted(n for n in lengths if n > compared), [number for number in numbers if number not in lengths]


def refusal_for(script: Script, mismatch: Mismatch) -> Differs:
    at = script.family.at(mismatch.n)
    return script.refusal(f"{mismatch.culprit} does not repeat: at {at} it differs from what shorter boards have")
