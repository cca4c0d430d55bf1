"""The methods of a CDCL search, which the `schedule` gives their turns.

Clause learning comes first, and most problems end in its first turns. A model can ask for `implied_first` to begin it.
A problem with a connected colour has a *first try* with a light encoding, which settles most puzzles, and `probing`
follows if it does not. Then the main loop works on the whole encoding, a *slice* of so many conflicts in each turn. If
the problem has many symmetries, it starts again with those broken. Beside it:

- the `arguments` look for a proof by counting, parity or branch and bound;
- the `finders` look for a solution by local search or CP-SAT;
- a *trial run* looks for one under the user's lemmas, in a restricted encoding, or with no symmetry broken;
- and with more than one worker, a sample of cubes is solved, and the `cubes` take over if splitting pays.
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
from ...encode.local import clauses_for
from ...refutation import Refutation
from .. import finders, schedule
from ..interface import Quest, Steps, Task
from ..local_search import heuristic_colouring
from ..schedule import Method, Schedule, Turns
from .engine import Engine, Workload
from .implied_first import ImpliedFirst, has_assumptions
from .loop import CLAUSE_SECONDS, MANY_SOLUTIONS, Loop

if TYPE_CHECKING:
    from ..cubes import Coordinator

# Slices grow, as each pause resets some of CaDiCaL's heuristics.
FIRST_SLICE, GROWTH, LARGEST_SLICE = 10_000, 1.5, 200_000
FIRST_TRY = 3_000  # conflicts and rounds, with separators in place of cuts and walls
AFTER_PROBING = 20_000
FEWEST_CONFLICTS = 500
LONG_SUM = 10  # terms
TRIAL_SLICE = 0.2  # of the main loop's
SLOW_CONFLICT = 1e-4  # nominal seconds. If they take longer, a slice has fewer
SYMMETRY_SECONDS = 1e-5  # the work of looking for symmetries, for each term


def solve_with(kind: type[Engine], task: Task) -> Steps:
    problem, options = task.problem, task.options
    if options.cluster:
        from ....run.cluster import workers_for

        workers_for(options.workers, options.cluster)  # even for an easy problem, so that a wrong address is found
    if options.witness_first and not task.all_solutions:
        witness = heuristic_colouring(problem, options.seed)
        if witness is not None and problem.is_solution(witness):
            yield witness
    with ExitStack() as ending:
        return (yield from _Methods(kind, task, ending).run())


class _Methods:
    started: Encoding
    """The first half of the main loop's encoding, kept in case another loop starts from it."""

    def __init__(self, kind: type[Engine], task: Task, ending: ExitStack) -> None:
        self.kind = kind
        self.task = task
        self.ending = ending
        self.turns = ending.enter_context(closing(Schedule[Colouring | Refutation](task.meter)))
        self.coordinator: Coordinator | None = None
        self.found = list(task.known_solutions)
        self.symmetries = board_symmetries(task.problem) if task.all_solutions and task.options.symmetry else []
        self.arguments = _arguments_for(task)
        self.has_searched = False
        """Has the main loop had a slice? The caller is not troubled with pauses before that, unless it asks."""

    def run(self) -> Steps:
        task, turns = self.task, self.turns
        if task.options.witness_first and not self.found:
            finders.add_finders(turns, task, Quest())
        turns.add(schedule.CLAUSE_LEARNING, self._learn_clauses())
        if (task.options.counting or task.options.parity) and not (self.found or task.problem.only_differs):
            turns.add(self.arguments, self._argue())
        for event in turns:
            if isinstance(event, Refutation):
                return event
            if not isinstance(event, Method):
                yield from self._announce(event)
            elif self.coordinator is not None and self.coordinator.should_take_over():
                turns.close()
                task.on_splitting()
                return (yield from self.coordinator.take_over())
            elif task.shares_time or (self.has_searched and event is schedule.CLAUSE_LEARNING):
                yield None
        raise AssertionError("clause learning ends only with a refutation")

    def _announce(self, colouring: Colouring) -> Iterator[Colouring]:
        if not self.found:  # these can only find a first solution, or show that there is none
            self.turns.drop(self.arguments, *finders.METHODS)
        for solution in _with_images(colouring, self.symmetries):
            self.found.append(solution)
            yield solution

    def _argue(self) -> Turns[Colouring | Refutation]:
        from ..arguments import plan

        if plan.applies(self.task.problem) and (outcome := (yield from plan.argue(self.task))) is not None:
            yield outcome

    # Clause learning

    def _learn_clauses(self) -> Turns[Colouring | Refutation]:
        meter = self.task.meter
        yield from meter.waiting_to_spend(CLAUSE_SECONDS * clauses_for(self.task.problem))
        main = yield from self._start()
        conflicts, has_sought_symmetries = float(FIRST_SLICE), False
        while not main.exhausted:
            yield from self._turn_of(main, _shortened(conflicts, main))
            if main.exhausted:
                break
            solutions = f", {len(self.found):,} solutions" if self.found else ""
            meter.report(f"solving: {main.engine.conflicts():,} conflicts{solutions}")
            if has_sought_symmetries:
                conflicts = min(conflicts * GROWTH, LARGEST_SLICE)
            else:
                has_sought_symmetries = True
                main = yield from self._with_more_symmetry(main)
                self._consider_the_unbroken(main)
            self._consider_splitting(main)
            self.has_searched = True
            yield None
        meter.figures |= main.figures()
        yield Refutation(main.encoding, main.engine.trimmed)

    def _start(self) -> Generator[Colouring | None, None, Loop]:
        """The trial run has a turn, or else there is a first try, before the rest of the encoding is paid for."""
        task = self.task
        if has_assumptions(task):
            with task.meter.phase("encoding"):
                implied_first = ImpliedFirst(self.kind, task, self.found)
            if (settled := (yield from implied_first.run())) is not None:
                return settled
        with task.meter.phase("encoding"):
            encoding = pipeline.start(task.problem, task.recipe)
            trial_run = self._guided_trial_run() or self._restricted_trial_run(encoding)
        if trial_run is not None:
            trial = self._trial(trial_run)
            yield from iter(lambda: next(trial, None), None)
            self.turns.add(schedule.TRIAL_RUN, trial)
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

    def _probe(self, loop: Loop) -> Iterator[Colouring | None]:
        from .probing import probe

        self.task.meter.report("probing")
        if (yield from probe(loop)):
            yield from self._turn_of(loop, AFTER_PROBING)

    def _turn_of(self, loop: Loop, conflicts: float) -> Iterator[Colouring]:
        for colouring in loop.run(self.found, conflicts, self.task.meter.spend):
            if len(self.found) < 2:  # most callers stop here, and a long listing should not pay for the figures
                self.task.meter.figures |= loop.figures()
            yield colouring
        if loop.encoding.figures()["cuts"] and not self.task.bounds_an_objective:
            self.turns.drop(self.arguments)  # a model has met the local constraints, so no sum of those is false

    def _with_more_symmetry(self, main: Loop) -> Generator[None, None, Loop]:
        """A new main loop, if one can break symmetry better."""
        task = self.task
        if not (task.options.automorphisms and task.recipe.break_symmetry):
            return main
        yield from task.meter.waiting_to_spend(SYMMETRY_SECONDS * task.problem.terms)
        recipe = pipeline.with_more_symmetry(main.encoding)
        if recipe is None:
            return main
        with task.meter.phase("encoding"):
            encoding = self.started.copy()  # symmetry has no bearing on the first half
            encoding.recipe = recipe
            pipeline.finish(encoding)
        if encoding.formula.clauses == main.encoding.formula.clauses[: main.eager_clauses]:
            return main  # they rule nothing out, and a new loop would have to learn everything again
        return Loop(self.kind, encoding, task.options.seed, proof=task.options.certificate)

    def _consider_splitting(self, main: Loop) -> None:
        if self.task.options.distributed and self.arguments not in self.turns and self.coordinator is None:
            from ..cubes import Coordinator

            self.coordinator = self.ending.enter_context(closing(Coordinator(self.task, main, self.found)))

    # Trial runs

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

    def _consider_the_unbroken(self, main: Loop) -> None:
        """Breaking symmetry leaves fewer solutions to find. Among a graph's colours it helps even with that."""
        is_broken = main.encoding.formula.order is not None and not self.task.problem.only_differs
        if is_broken and self.task.options.witness_first and schedule.TRIAL_RUN not in self.turns:
            self.turns.add(schedule.UNBROKEN, self._unbroken())

    def _unbroken(self) -> Turns[Colouring | Refutation]:
        encoding = self.started.copy()
        encoding.recipe = replace(encoding.recipe, break_symmetry=False)
        pipeline.finish(encoding)
        yield from self._trial(Loop(self.kind, encoding, self.task.options.seed, proof=False))

    def _trial(self, trial_run: Loop) -> Generator[Colouring | None, None, None]:
        """It gives up its assumptions from the last, and ends when it has no more to find."""
        problem, conflicts = self.task.problem, float(FIRST_SLICE)
        while len(self.found) < MANY_SOLUTIONS:
            for found in self._turn_of(trial_run, _shortened(TRIAL_SLICE * conflicts, trial_run)):
                colouring = found[: problem.vertices]  # the user's lemmas may have helpers of their own
                if not problem.is_solution(colouring):  # we can do without a speed-up
                    return
                yield colouring
            if not trial_run.exhausted:
                conflicts = min(conflicts * GROWTH, LARGEST_SLICE)
                yield None
            elif trial_run.assumptions:
                trial_run.assumptions = trial_run.assumptions[:-1]
            else:
                return


def _arguments_for(task: Task) -> Method:
    """Clause learning is poor at a long sum with weights, and the relaxation knows little of connectivity."""
    problem = task.problem
    if not task.bounds_an_objective:
        return schedule.ARGUMENTS
    bound = problem.counts[len(problem.constraints) - 1]
    on_integers = problem.inequality(bound)
    if on_integers and len(on_integers.multiples) + len(on_integers.terms) < LONG_SUM:
        return schedule.ARGUMENTS_ON_INTEGERS
    if bound.weights:
        return schedule.BRANCHING_ON_WEIGHTS
    return schedule.BRANCHING_WITH_CUTS if problem.connected_colours else schedule.BRANCHING


def _shortened(conflicts: float, loop: Loop) -> float:
    return min(conflicts, max(conflicts * SLOW_CONFLICT / loop.work_of_a_conflict, FEWEST_CONFLICTS))


def _with_images(solution: Colouring, symmetries: Sequence[Sequence[int]]) -> list[Colouring]:
    """A new solution and its images. These are new too, because every solution so far came with its own."""
    images = (tuple([solution[vertex] for vertex in symmetry]) for symmetry in symmetries)
    return list(dict.fromkeys([solution, *images]))
