"""For which N and K is there a balanced grid? Entries whose certificates still check are not solved again."""

import json
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...errors import Stopped
from ...model.standard.balanced import balanced_grid, variant_suffix
from ...proof.checking import check
from ...proof.folders import Place, default_folder
from ...run.child import call_in_child
from ..answer import Answer
from ..batch import Entry, answer_all
from ..options import Options
from ..questions.decide import prove


def table(max_n: int, connect: str, adjacency: str, options: Options) -> Generator[Answer, None, None]:
    """An answer for each N from 1 and each K from 0 to N, with both in its `extra`."""
    grid = partial(balanced_grid, connect=connect, adjacency=adjacency)
    folder = Path(options.out or default_folder(f"table{variant_suffix(connect, adjacency)}"))
    sizes = [(n, k) for n in range(1, max_n + 1) for k in range(n + 1)]
    jobs = {(n, k): Entry(partial(grid, n, k), Place(folder / f"{n}-{k}")) for n, k in sizes}
    earlier = {place: answer for place, job in jobs.items() if (answer := _resumed(job, options))}
    with closing(answer_all(prove, [job for place, job in jobs.items() if place not in earlier], options)) as answers:
        for n, k in jobs:
            answer = earlier.get((n, k)) or next(answers)
            yield replace(answer, extra={"n": n, "k": k, "resumed": (n, k) in earlier})


def _resumed(job: Entry, options: Options) -> Answer | None:
    """The answer that an earlier run left, if its certificate still checks. The time limit covers that check."""
    folder = job.place.folder
    if not (options.certificate and folder.is_dir()):
        return None
    if options.progress:
        options.progress(f"checking {folder}")
    started = time.monotonic()
    try:
        if options.time_limit is None:
            answer = _stored_answer(job)
        else:
            answer = call_in_child(partial(_stored_answer, job), deadline=started + options.time_limit)
    except Stopped as stop:
        answer = Answer("unknown", reason=f"{stop} while {folder} was being checked")
    return answer and replace(answer, seconds=round(time.monotonic() - started, 3))


def _stored_answer(job: Entry) -> Answer | None:
    folder, problem = job.place.folder, job.build()
    result = check(folder, problem)
    if not result.verified:
        return None
    claim = json.loads((folder / "claim.json").read_bytes())
    solutions = [problem.solution(each) for each in claim["solutions"][:1]]
    return Answer(
        "possible" if solutions else "impossible",
        certified=True,
        certificate=folder,
        solutions=solutions,
        statement=result.statement,
        sha256=result.sha256,
    )
