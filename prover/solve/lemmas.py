"""Proving what a user states in `implied()`, so that a search may rest on it.

The lemmas have a head start. Those that are still open then share the time with the search, which starts again
whenever one is proved. They are tried in order, in rounds, and each round has a larger budget than the last.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..errors import FalseLemma
from ..flat.constraints import Count
from ..flat.lemmas import Strengthening, with_flags
from ..flat.problem import Colouring, Hints, Lemma, Problem
from .answer import Answer
from .backends import cadical, schedule
from .backends.interface import Steps, Task
from .backends.schedule import Method, Schedule, Turns
from .meter import Meter
from .options import Options
from .refutation import Evidence, Refutation, write_refutation
from .search import Search, require_solution

FIRST_BUDGET, GROWTH = 0.5, 4  # for each attempt
FEW_COUNTS = 4  # so many are proved one by one. Any more are tried together first


class Lemmas:
    def __init__(self, problem: Problem, hints: Hints, options: Options, meter: Meter, folder: Path | None) -> None:
        """With a folder, each refutation is written to a folder in it, by its number."""
        self.strengthening = Strengthening(problem, hints.flags)
        self._problem, self._meter, self._folder = problem, meter, folder
        self._open = {lemma: list(lemma.counts) for lemma in hints.lemmas}
        """For each, the counts that are still to be proved."""
        self._why_not = ""
        plain = {name: getattr(Options, name) for name in ("cardinality", "connectivity", "workers", "cluster")}
        self._options = replace(options, certificate=folder is not None, **plain)
        self._turns = self._prove_all()

    def have_a_head_start(self) -> None:
        end = self._meter.work + schedule.head_start_of_lemmas(self._options.time_limit)
        for _ in self._turns:
            if self._meter.work >= end:
                return

    def leave_out(self, why: str) -> None:
        self._why_not, self._turns = why, iter(())

    # Proving

    def _prove_all(self) -> Iterator[None]:
        budget = FIRST_BUDGET
        while any(self._open.values()):
            for lemma, counts in self._open.items():
                if len(counts) > FEW_COUNTS and (yield from self._attempt(lemma, counts, budget)):
                    counts.clear()
                while counts and (yield from self._attempt(lemma, counts[:1], budget)):
                    del counts[0]
                counts[:] = counts[1:] + counts[:1]  # the next round begins with another
            budget *= GROWTH

    def _attempt(self, lemma: Lemma, counts: Sequence[Count], budget: float) -> Generator[None, None, bool]:
        meter = self._meter
        stronger, denied = self.strengthening.with_lemma(counts)
        with closing(Search(Task(denied, self._options, meter, shares_time=True), cadical.solve)) as search:
            while not search.exhausted:
                if search.work >= budget:
                    return False
                yield None
                meter.report(f"proving {lemma.name}")
                if (found := search.step()) is not None:
                    raise self._refusal(lemma, found[: self._problem.vertices])
        if self._folder is not None and isinstance(search.refutation, Refutation):
            with meter.phase("writing"):
                (folder := self._folder / str(len(stronger.lemmas))).mkdir(parents=True)
                write_refutation(folder, search.refutation)
        self.strengthening = stronger
        return True

    def _refusal(self, lemma: Lemma, colouring: Colouring) -> FalseLemma:
        require_solution(self._problem, colouring)
        solution = self._problem.solution(colouring)
        _, *drawn = str(Answer("possible", solutions=[solution], problem=self._problem.outline())).splitlines()
        start = next((number for number, line in enumerate(drawn) if not line.strip()), 0)
        words = f"{lemma.name} is false: this solution of the rules breaks it"
        return FalseLemma("\n".join([words, *drawn[start:]]).rstrip(), solution)

    # Using them

    def beside(self, task: Task, solve: Callable[[Task], Steps], may_start_again: bool) -> Steps:
        """The search, with the lemmas that are proved by the time that it ends."""
        evidence: list[Evidence | None] = []

        def search() -> Turns[Colouring]:
            given: list[Colouring] = []
            while not evidence:
                used = self.strengthening
                own = replace(
                    task, problem=used.applied_to(task.problem), known_solutions=tuple(map(used.extended, given))
                )
                with closing(solve(replace(own, shares_time=True))) as steps:
                    try:
                        while used is self.strengthening:
                            if (found := next(steps)) is not None:
                                given.append(found := found[: task.problem.vertices])
                            yield found
                    except StopIteration as end:
                        is_refuted = isinstance(end.value, Refutation)
                        evidence.append(replace(end.value, lemmas=used.lemmas) if is_refuted else end.value)

        with closing(Schedule[Colouring](self._meter)) as turns:
            turns.add(schedule.SEARCH, search())
            if may_start_again:
                turns.add(schedule.LEMMAS, (None for _ in self._turns))  # which outlasts this search
            for event in turns:
                if evidence:
                    break
                yield None if isinstance(event, Method) else event
        return evidence[0]

    def require_unbroken_by(self, solutions: Sequence[Colouring]) -> None:
        if self._why_not or not any(self._open.values()):
            return
        for solution in solutions:
            extended = with_flags(solution, self.strengthening.stated_flags, self._problem.colours)
            for lemma, counts in self._open.items():
                if not all(count.holds(extended, ()) for count in counts):
                    raise self._refusal(lemma, solution)

    def accounted_for_in(self, answer: Answer) -> Answer:
        proved = []
        for lemma, counts in self._open.items():
            if self._why_not or counts:
                why = self._why_not or "it was not proved in its share of the time"
                partly = "part of " if len(counts) < len(lemma.counts) else ""
                answer = answer.with_note(f"{partly}{lemma.name} is left out, as {why}")
            elif not lemma.is_whole:
                partly = "part of " if lemma.counts else ""
                answer = answer.with_note(f"{partly}{lemma.name} is left out, as it is of a kind that cannot be proved")
            else:
                proved.append(lemma.name)
        left_out = [lemma.name for lemma in self._open if lemma.name not in proved]
        answer = replace(answer, extra={**answer.extra, "lemmas": {"proved": proved, "left_out": left_out}})
        return answer.with_note(f"proved from the rules: {', '.join(proved)}") if proved else answer
