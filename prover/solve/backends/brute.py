"""Try every colouring. It is too simple to be wrong, and too slow for anything but a second opinion."""

from itertools import product
from math import log2

from ...errors import InputError
from .interface import Steps, Task

MOST_BITS = 22


def solve(task: Task) -> Steps:
    problem = task.problem
    domains = [problem.domain(vertex) for vertex in range(problem.vertices)]
    if not all(domains):
        return None
    bits = sum(log2(len(domain)) for domain in domains)
    if bits > MOST_BITS:
        raise InputError(
            f"brute force would try 2^{bits:.0f} colourings, and its limit is 2^{MOST_BITS}; try --backend search"
        )
    for visible in product(*domains[: problem.visible]):
        for helpers in product(*domains[problem.visible :]):
            if problem.is_solution(visible + helpers):
                yield visible + helpers
                break  # other colours for the helpers would make the same solution
    return None
