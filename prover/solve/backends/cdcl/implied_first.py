"""A search that begins with a problem's implied constraints alone, where its model asks for that with `try_first`.

Beside a strong lemma, the rules themselves can be a distraction: a solver's heuristics settle on whatever gives it
conflicts, and they give plenty. So they are kept out for as long as the lemma's models turn out to obey them.

1. A trial run lists the solutions that have all the facts given to `try_first`, which are its assumptions.
2. A loop with a proof tries to refute the lemma once those are blocked. That would settle the problem.
3. If it comes on a model that breaks the rules, the trial run drops its assumptions one by one. Then it takes in the
   rules, and looks for a while near its last solution.
"""

from collections.abc import Generator, Iterator, Sequence

from ....flat.problem import Colouring
from ...encode import pipeline
from ..interface import Task
from .engine import Engine
from .loop import Loop

SLICE, LAST_LOOK, COMPLETION = 10_000, 50_000, 3_000  # conflicts


def has_assumptions(task: Task) -> bool:
    return bool(task.problem.assumptions and _positions(task, implied=True))


def _positions(task: Task, *, implied: bool) -> list[int]:
    roles = (each.rule and each.rule.role for each in task.problem.constraints)
    return [position for position, role in enumerate(roles) if (role == "implied") == implied]


class ImpliedFirst:
    def __init__(self, kind: type[Engine], task: Task, found: Sequence[Colouring]) -> None:
        """The caller adds each solution that is yielded to `found`."""
        problem, implied = task.problem, _positions(task, implied=True)
        self._kind, self._task, self._found = kind, task, found
        self._implied, self._rules = implied, _positions(task, implied=False)
        self._implied_alone = pipeline.of_some_constraints(problem, task.recipe, implied)
        rules = pipeline.of_some_constraints(problem, task.recipe, self._rules)
        self._completer = Loop(kind, pipeline.with_some_separators(rules, self._rules), 0, proof=False)
        self._decided = sorted({*range(problem.visible), *(v for p in implied for v in problem.constraints[p].scope)})

    def run(self) -> Generator[Colouring | None, None, Loop | None]:
        """Returns the loop that has shown that there is no other solution, if one has."""
        options = self._task.options
        assumptions = self._implied_alone.variables.literals_for(self._task.problem.assumptions)
        trial_run = Loop(
            self._kind, pipeline.with_some_separators(self._implied_alone, self._implied), options.seed, proof=False
        )
        yield from self._list(trial_run, assumptions)
        encoding = pipeline.with_some_separators(self._implied_alone, self._implied)
        main = Loop(self._kind, encoding, options.seed, proof=options.certificate)
        yield from self._list(main, ())
        if main.exhausted:
            return main
        for fewer in reversed(range(1, len(assumptions))):
            yield from self._list(trial_run, assumptions[:fewer])
        pipeline.extend(trial_run.encoding, self._rules)
        trial_run.assumptions = ()
        yield from trial_run.run(self._found, LAST_LOOK)
        return None

    def _list(self, loop: Loop, assumptions: Sequence[int]) -> Iterator[Colouring | None]:
        """Until there are no more, or one breaks the rules."""
        loop.assumptions, loop.exhausted = assumptions, False
        while not loop.exhausted:
            for candidate in loop.run(self._found, SLICE):
                colouring = self._completed(candidate)
                if colouring is None:
                    return
                self._task.meter.figures |= loop.figures()
                yield colouring
            if not loop.exhausted:
                self._task.meter.report(f"solving: {loop.engine.conflicts():,} conflicts")
                yield None

    def _completed(self, candidate: Colouring) -> Colouring | None:
        """With colours for the helpers that only the rules speak of, if it obeys them."""
        completer = self._completer
        completer.assumptions = [completer.encoding.variables.literal(v, candidate[v]) for v in self._decided]
        colouring = next(completer.run((), COMPLETION), None)
        return colouring if colouring is not None and self._task.problem.is_solution(colouring) else None
