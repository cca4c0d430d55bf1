"""Hand out the cubes, and stop at a witness or when the refuted ones cover the problem."""

import pickle
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ....checker.parts import Cube, require_cover
from ....checker.strict import Rejected
from ....errors import CertificationError, Stopped
from ....flat.problem import Colouring
from ....run.cluster import workers_for
from ....run.workers import Job
from ...refutation import Refutation
from ..cdcl.loop import Loop
from ..interface import Steps, Task
from .ledger import Ledger, compressed_files
from .trial import Plan, make_plan
from .worker import CubeResult, CubeTask, check_again, conquer, keep_bench

CUBES_PER_WORKER = 10
CUBE_CONFLICTS = 60_000
WASTE_OF_CUTS = 2  # each cube has to find its own, which the trial's conflicts do not show
SECONDS_BETWEEN_PAUSES = 20


class Coordinator:
    """It starts a trial on one worker, while the caller's own search goes on. Close it to end the workers."""

    def __init__(self, task: Task, loop: Loop, found: list[Colouring]) -> None:
        """The caller adds the solutions that it finds to `found`."""
        options, encoding = task.options, loop.encoding
        self._task, self._encoding, self._found = task, encoding, found
        problem_and_recipe = pickle.dumps((task.problem, encoding.recipe))
        keep_bench(problem_and_recipe, encoding, loop.eager_clauses)
        self._template = CubeTask(problem_and_recipe, type(loop.engine), options.seed, options.certificate)
        self._ledger = Ledger(task.resume_folder, (task.problem, encoding.recipe))
        self._workers = workers_for(options.workers, options.cluster)
        self._plan: Plan | None = None
        self._earlier = self._ledger.left_by_earlier_runs()
        if not self._earlier:
            fewest_cubes = CUBES_PER_WORKER * max(self._workers.capacity(), options.workers)
            cores = options.workers / (WASTE_OF_CUTS if encoding.lazy_cuts else 1)
            self._workers.start(Job(partial(make_plan, self._task_for(()), fewest_cubes, cores)))

    def close(self) -> None:
        self._workers.close()

    def should_take_over(self) -> bool:
        """A cluster is always used, and so are the parts of an earlier run. This machine's cores are, if that pays."""
        options = self._task.options
        if options.cluster or self._earlier:
            return True
        self._await_plan(timeout=0)
        return self._plan is not None and self._plan.pays

    def _await_plan(self, timeout: float) -> None:
        for outcome in self._workers.wait(timeout) if self._workers.running else ():
            if not isinstance(outcome.error, Stopped):  # the search can do without a trial
                self._plan = outcome.value()

    def take_over(self) -> Steps:
        problem, ledger = self._task.problem, self._ledger
        seen = {colouring[: problem.visible] for colouring in self._found}
        last_pause = time.monotonic()
        for solutions in self._conquer_all():
            for colouring in solutions:
                if colouring[: problem.visible] not in seen:
                    seen.add(colouring[: problem.visible])
                    self._found.append(colouring)
                    yield colouring
            if time.monotonic() > last_pause + SECONDS_BETWEEN_PAUSES:
                yield None
                last_pause = time.monotonic()
        try:
            require_cover(list(ledger.refuted))
        except Rejected as fault:
            raise CertificationError(f"the finished cubes do not cover the problem: {fault}") from None
        self._add_up(ledger.results)
        return Refutation(self._encoding, [ledger.refuted[cube] for cube in sorted(ledger.refuted)])

    def _conquer_all(self) -> Iterator[Sequence[Colouring]]:
        """Run until no cube is open. Yields often, with any solutions that have turned up, some more than once."""
        yield from self._resume()
        while self._workers.running:
            self._report("planning the cubes")
            self._await_plan(timeout=1)
            yield ()
        waiting = deque(self._plan.cubes if self._plan else self._ledger.open_cubes())
        running: dict[Job, tuple[Cube, Path]] = {}
        while waiting or running:
            while waiting and self._workers.has_room():
                cube, folder = waiting.popleft(), self._ledger.new_folder()
                job = Job(partial(conquer, self._task_for(cube)), folder)
                running[job] = cube, folder
                self._workers.start(job)
            self._report(f"{len(self._ledger.refuted)} cubes done, {len(waiting) + len(running)} open")
            solutions = []
            for outcome in self._workers.wait(timeout=1):
                asked, folder = running.pop(outcome.job)
                self._ledger.record(result := outcome.value(), folder)
                waiting.extendleft(reversed(_left_open(asked, result.refuted)))
                solutions += result.solutions
            yield solutions

    def _resume(self) -> Iterator[Sequence[Colouring]]:
        """Nothing on disk is believed, so each earlier part is checked again."""
        waiting, running = deque(self._earlier), dict[Job, Path]()
        while waiting or running:
            while waiting and self._workers.has_room():
                job = Job(partial(check_again, self._template, compressed_files(waiting[0])))
                running[job] = waiting.popleft()
                self._workers.start(job)
            self._report(f"checking {len(waiting) + len(running)} parts of an earlier run")
            yield ()
            for outcome in self._workers.wait(timeout=1):
                self._ledger.record(result := outcome.value(), running.pop(outcome.job))
                yield result.solutions
        self._task.meter.figures["cubes_resumed"] = len(self._ledger.refuted)

    def _task_for(self, cube: Cube) -> CubeTask:
        """Each literal adds a tenth to its conflicts, so that a hard cube is not narrowed without end."""
        table, visible, denied = self._encoding.variables.table, self._task.problem.visible, {-each for each in cube}
        within = tuple(each for each in self._found if denied.isdisjoint(table[v][each[v]] for v in range(visible)))
        return replace(
            self._template,
            cube=cube,
            conflicts=CUBE_CONFLICTS + CUBE_CONFLICTS * len(cube) // 10,
            known_solutions=within,
            solutions_wanted=max(len(self._found), 1),
        )

    def _report(self, line: str) -> None:
        waiting = "" if self._workers.capacity() else "; waiting for a worker to join"
        self._task.meter.report(f"solving: {line}{waiting}")

    def _add_up(self, results: Sequence[CubeResult]) -> None:
        self._encoding.on_trust.update(*(result.on_trust for result in results))
        self._task.meter.figures |= self._encoding.figures() | {
            "conflicts": sum(result.conflicts for result in results),
            "cube_seconds": [result.seconds for result in results],
        }


def _left_open(asked: Cube, refuted: Cube | None) -> list[Cube]:
    """With the largest first."""
    if refuted is None:
        return [asked]
    return [(*refuted[:depth], -refuted[depth]) for depth in range(len(asked), len(refuted))]
