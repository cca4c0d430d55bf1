"""A CDCL search from start to finish.

A problem with a connected colour has a *first try* with a light encoding, which settles most puzzles, and
`probing` follows if it does not. Then the main loop works on the whole encoding, and logs a proof. It gets turns, each
a *slice* of so many conflicts. Most problems end in the first. For one that does not, others take turns with it:

- a *trial run* looks for a witness under the user's lemmas, or in a restricted encoding where one is easy to find;
- the `arguments` look for a proof by counting, parity or branch and bound;
- and if the problem has many symmetries, the main loop starts again with those broken.

A model can ask for `implied_first` to come before all of that. With more than one worker, a sample of cubes
is solved beside the main loop, and the `cubes` take over if it shows that splitting pays.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING

from ....flat.analysis.symmetry import board_symmetries
from ....flat.problem import Colouring
from ...encode import pipeline
from ...encode.encoding import Encoding
from ...encode.hanging import witness_encoding
from ...refutation import Refutation
from ..arguments import LARGE_OBJECTIVE
from ..borrowed import borrowed_solution, is_worth_borrowing
from ..interface import Steps, Task
from ..local_search import heuristic_colouring
from .engine import Engine, Workload
from .implied_first import ImpliedFirst, has_assumptions
from .loop import MANY_SOLUTIONS, Loop

if TYPE_CHECKING:
    from ..cubes import Coordinator

# The search pauses after each slice. Slices grow, as each pause resets some of CaDiCaL's heuristics.
FIRST_SLICE, GROWTH, LARGEST_SLICE = 10_000, 1.5, 200_000
FIRST_TRY = 3_000  # conflicts and rounds, with separators in place of cuts and walls
AFTER_PROBING = 20_000
TRIAL_RUN_SHARE = 0.2  # of each slice


def solve_with(kind: type[Engine], task: Task) -> Steps:
    problem, options = task.problem, task.options
    if options.cluster:
        from ....run.cluster import workers_for

        workers_for(options.workers, options.cluster)  # even for an easy problem, so that a wrong address is found
    if options.witness_first and not task.all_solutions:
        witness = heuristic_colouring(problem, options.seed)
        if witness is not None and problem.is_solution(witness):
            yield witness
    may_borrow = not (task.all_solutions or task.bounds_an_objective) and is_worth_borrowing(task)
    if may_borrow and (witness := borrowed_solution(task).solution) is not None:
        yield witness
    with ExitStack() as ending:
        return (yield from _Schedule(kind, task, ending).run())


class _Schedule:
    started: Encoding
    """The first half of the main loop's encoding, kept in case that starts again."""

    def __init__(self, kind: type[Engine], task: Task, ending: ExitStack) -> None:
        self.kind = kind
        self.ending = ending
        self.coordinator: Coordinator | None = None
        self.task = task
        self.found: list[Colouring] = []
        self.symmetries = board_symmetries(task.problem) if task.all_solutions and task.options.symmetry else []
        self.trial_run: Loop | None = None
        self.arguments: Generator[None, None, Refutation | Colouring | None] | None = _argue(task)

    def run(self) -> Steps:
        task, meter = self.task, self.task.meter
        if task.bounds_an_objective and len(task.problem.constraints[-1].scope) >= LARGE_OBJECTIVE:
            refutation = yield from self._turn_of_arguments()
            if refutation is not None:
                return refutation
        main = yield from self._start()
        conflicts = float(FIRST_SLICE)
        if not main.exhausted:
            yield from self._turn_of(main, conflicts)
        has_sought_symmetries = False
        while not main.exhausted:
            if main.encoding.figures()["cuts"] and not task.bounds_an_objective:
                self.arguments = None  # a model has met the local constraints, so no sum of those can refute them
            refutation = yield from self._turn_of_arguments()
            if refutation is not None:
                return refutation
            if not has_sought_symmetries:
                has_sought_symmetries = True
                if (fresh := self._with_more_symmetry(main)) is not None:
                    main = fresh
                    self._consider_splitting(main)
                    yield from self._turn_of(main, FIRST_SLICE)
                    if main.exhausted:
                        break
            self._consider_splitting(main)
            if self.coordinator is not None and self.coordinator.should_take_over():
                return (yield from self.coordinator.take_over())
            solutions = f", {len(self.found):,} solutions" if self.found else ""
            meter.report(f"solving: {main.engine.conflicts():,} conflicts{solutions}")
            yield None
            conflicts = min(conflicts * GROWTH, LARGEST_SLICE)
            if self.trial_run is not None and not self.trial_run.exhausted and len(self.found) < MANY_SOLUTIONS:
                yield from self._turn_of_trial_run(self.trial_run, conflicts * TRIAL_RUN_SHARE)
            yield from self._turn_of(main, conflicts)
        meter.figures |= main.figures()
        return Refutation(main.encoding, main.engine.trimmed)

    def _start(self) -> Generator[Colouring | None, None, Loop]:
        """The trial run has a turn, or else there is a first try, before the rest of the encoding is paid for."""
        task = self.task
        if has_assumptions(task):
            with task.meter.phase("encoding"):
                implied_first = ImpliedFirst(self.kind, task, self.found, self._announce)
            if (settled := (yield from implied_first.run())) is not None:
                return settled
        with task.meter.phase("encoding"):
            encoding = pipeline.start(task.problem, task.recipe)
            self.trial_run = self._guided_trial_run() or self._restricted_trial_run(encoding)
        if self.trial_run is not None:
            yield from self._turn_of_trial_run(self.trial_run, FIRST_SLICE * TRIAL_RUN_SHARE)
        elif pipeline.suits_separators(encoding):
            with task.meter.phase("encoding"):
                light = pipeline.with_separators(encoding)
            first_try = Loop(self.kind, light, task.options.seed, proof=task.options.certificate)
            yield from self._turn_of(first_try, FIRST_TRY)
            if not first_try.exhausted and self.kind.can_probe and len(self.found) < 2:
                yield from self._probe(first_try)
            if first_try.exhausted:
                return first_try
        with task.meter.phase("encoding"):
            self.started = encoding.copy()
            pipeline.finish(encoding)
        return Loop(self.kind, encoding, task.options.seed, proof=task.options.certificate)

    def _restricted_trial_run(self, started: Encoding) -> Loop | None:
        restricted = witness_encoding(started) if self.task.options.witness_first else None
        if restricted is None:
            return None
        return Loop(self.kind, restricted, self.task.options.seed, proof=False, workload=Workload.WITNESS)

    def _guided_trial_run(self) -> Loop | None:
        task, guided = self.task, self.task.problem.guided()
        if guided is None or task.problem.hints is None:
            return None
        encoding = pipeline.encode(guided, replace(task.recipe, break_symmetry=False))
        trial_run = Loop(self.kind, encoding, task.options.seed, proof=False)
        trial_run.assumptions = encoding.variables.literals_for(task.problem.hints.assumptions)
        return trial_run

    def _turn_of_trial_run(self, trial_run: Loop, conflicts: float) -> Iterator[Colouring]:
        yield from self._turn_of(trial_run, conflicts)
        while trial_run.exhausted and trial_run.assumptions:
            trial_run.assumptions, trial_run.exhausted = trial_run.assumptions[:-1], False
            yield from self._turn_of(trial_run, conflicts)

    def _probe(self, loop: Loop) -> Iterator[Colouring | None]:
        from .probing import probe

        self.task.meter.report("probing")
        if (yield from probe(loop)):
            yield from self._turn_of(loop, AFTER_PROBING)

    def _turn_of(self, loop: Loop, conflicts: float) -> Iterator[Colouring]:
        for found in loop.run(self.found, conflicts, self.task.meter.spend):
            colouring = found[: self.task.problem.vertices]  # the user's lemmas may have helpers of their own
            if loop is self.trial_run and not self.task.problem.is_solution(colouring):  # we can do without a speed-up
                loop.exhausted = True
                return
            if len(self.found) < 2:  # most callers stop here, and a long listing should not pay for the figures
                self.task.meter.figures |= loop.figures()
            yield from self._announce(colouring)

    def _announce(self, colouring: Colouring) -> Iterator[Colouring]:
        for solution in _with_images(colouring, self.symmetries):
            self.found.append(solution)
            yield solution

    def _turn_of_arguments(self) -> Generator[Colouring, None, Refutation | None]:
        if self.found:  # they can only show that there is no solution at all
            self.arguments = None
        if self.arguments is None:
            return None
        try:
            next(self.arguments)
        except StopIteration as end:
            self.arguments = None
            outcome: Refutation | Colouring | None = end.value
            if outcome is None or isinstance(outcome, Refutation):
                return outcome
            self.found.append(outcome)
            yield outcome
        return None

    def _with_more_symmetry(self, main: Loop) -> Loop | None:
        """A new main loop, if one can break symmetry better."""
        task = self.task
        recipe = pipeline.with_more_symmetry(main.encoding) if task.options.automorphisms else None
        if recipe is None:
            return None
        with task.meter.phase("encoding"):
            encoding = self.started  # symmetry has no bearing on the first half
            encoding.recipe = recipe
            pipeline.finish(encoding)
        return Loop(self.kind, encoding, task.options.seed, proof=task.options.certificate)

    def _consider_splitting(self, main: Loop) -> None:
        if self.task.options.distributed and self.arguments is None and self.coordinator is None:
            from ..cubes import Coordinator

            self.coordinator = self.ending.enter_context(closing(Coordinator(self.task, main, self.found)))


def _argue(task: Task) -> Generator[None, None, Refutation | Colouring | None]:
    from ..arguments import plan

    return (yield from plan.argue(task)) if plan.applies(task) else None


def _with_images(solution: Colouring, symmetries: Sequence[Sequence[int]]) -> list[Colouring]:
    """A new solution and its images. These are new too, because every solution so far came with its own."""
    images = (tuple([solution[vertex] for vertex in symmetry]) for symmetry in symmetries)
    return list(dict.fromkeys([solution, *images]))
