"""How soon can some jobs be done? Each goes through the machines in its own order, and a machine does one at a time."""

import prover

JOBS = [  # Fisher and Thompson, 1963: the machine and the duration of each step
    [(2, 1), (0, 3), (1, 6), (3, 7), (5, 3), (4, 6)],
    [(1, 8), (2, 5), (4, 10), (5, 10), (0, 10), (3, 4)],
    [(2, 5), (3, 4), (5, 8), (0, 9), (1, 1), (4, 7)],
    [(1, 5), (0, 5), (2, 5), (3, 3), (4, 8), (5, 9)],
    [(2, 9), (1, 3), (4, 5), (5, 4), (0, 3), (3, 1)],
    [(1, 3), (3, 3), (5, 9), (0, 10), (4, 4), (2, 1)],
]


def problem(jobs=6):
    model, tasks, ends = prover.Model(), {}, []
    horizon = sum(duration for job in JOBS[:jobs] for _, duration in job)
    for number, job in enumerate(JOBS[:jobs]):
        ready = 0
        for start, (machine, duration) in zip(model.integers(f"job{number}", len(job), 0, horizon), job, strict=True):
            model.require(start >= ready, label=f"the order of job {number}")
            tasks.setdefault(machine, []).append((start, duration))
            ready = start + duration
        ends.append(ready)
    for machine, own in tasks.items():
        model.no_overlap(*zip(*own, strict=True), label=f"machine {machine}")
    model.objective(model.maximum(ends), label="the time when all is done")
    return model
