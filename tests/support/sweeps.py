"""Random sweeps that are too large for brute force, on which the compiled table must do just what the plain one does.

Run as a program, it takes the path of another build of the compiled part, and tests that.
"""

import importlib.util
import sys
from contextlib import suppress
from itertools import pairwise
from random import Random

if __name__ == "__main__":
    specification = importlib.util.spec_from_file_location("prover.native._sweep", sys.argv[1])
    sys.modules[specification.name] = importlib.util.module_from_spec(specification)

from prover.checker.memory import Memory, TooWide
from prover.checker.problem import Connected, Count, Differ, Problem
from prover.checker.sweep import Counting, Minimising
from prover.checker.sweep_plan import plan_for
from prover.native.sweep import Compiled, Purpose, Tracing

MOST_STATES = 150


def random_problem(rng):
    """Its vertices depend on those a little before and after, and one colouring is planted as a solution."""
    size, colours, band = rng.choice([3, 12, 40, 160]), rng.randint(2, 4), rng.randint(2, 5)
    connected = rng.sample(range(colours), rng.choice([0, 0, 1, 1, 2]))
    planted = [rng.randrange(colours) for _ in range(size)]
    freedom = rng.choice([0.02, 0.15, 0.6, 1])
    domains = [tuple(sorted({own, *rng.choices(range(colours), k=3 * (rng.random() < freedom))})) for own in planted]

    if colours == 4 and rng.random() < 0.5:  # colour 3 takes over from colour 2, and so may have its frontier
        planted = [min(own, 2) + (own >= 2 and vertex > size // 2) for vertex, own in enumerate(planted)]
        domains = [
            tuple(sorted({own, *(c for c in each if c < 2)})) for own, each in zip(planted, domains, strict=True)
        ]

    def near(vertex, reach=band):
        return rng.randint(max(vertex - reach, 0), min(vertex + reach, size - 1))

    edges = [(vertex, near(vertex)) for vertex in rng.choices(range(size), k=2 * size)]
    edges += [(vertex, near(vertex, size)) for vertex in rng.choices(range(size), k=size * (freedom < 0.1))]
    for colour in connected:
        own = [vertex for vertex in range(size) if planted[vertex] == colour]
        edges += pairwise(own)
    constraints = list(map(Connected, connected))
    for vertex in rng.choices(range(size), k=rng.choice([size // 4, size])):
        heaviest, reach = rng.choice([1, 1, 3, 2**20, 2**58]), rng.choice([band] * 15 + [size])
        statements = [
            (near(vertex, reach), rng.randrange(colours), rng.random() < 0.7, rng.randint(1, heaviest))
            for _ in range(rng.randint(1, 5))
        ]
        total = Count(tuple(statements), 0, 0).total(planted)
        least, most = (total + sign * rng.choice([0, heaviest, 2**70]) for sign in (-1, 1))
        constraints.append(Count(tuple(sorted(statements)), least, most))
        if planted[vertex] != planted[other := near(vertex)] and rng.random() < 0.2:
            constraints.append(Differ((vertex, other)))
    edges = frozenset((min(edge), max(edge)) for edge in edges if edge[0] != edge[1])
    numbers = list(range(size))
    rng.shuffle(numbers)  # so that the helpers, which are numbered last, are spread along the band
    return renumbered(Problem(colours, tuple(domains), edges, tuple(constraints), size, None), numbers, rng), numbers


def renumbered(problem, numbers, rng):
    def moved(constraint):
        if isinstance(constraint, Count):
            return constraint._replace(statements=tuple((numbers[v], *rest) for v, *rest in constraint.statements))
        return Differ(tuple(numbers[v] for v in constraint.vertices)) if isinstance(constraint, Differ) else constraint

    domains = tuple(domain for _, domain in sorted(zip(numbers, problem.domains, strict=True)))
    edges = frozenset((numbers[u], numbers[v]) for u, v in problem.edges)
    visible = problem.vertices - rng.choice([0, 1, problem.vertices // 4])
    return Problem(problem.colours, domains, edges, tuple(map(moved, problem.constraints)), visible, None)


def compare_twins(seed):
    """Returns what the case has put to the test."""
    rng = Random(seed)
    problem, order = random_problem(rng)
    costs = [(v, rng.randrange(problem.colours), True, rng.choice([1, 2, 2**50])) for v in range(problem.vertices)]
    plan = plan_for(problem, order, costs, Memory(2**30))
    plain = [kind(plan, Memory(2**30)) for kind in (Counting, Minimising, Tracing)]
    compiled = [Compiled(plan, purpose, Memory(2**30)) for purpose in Purpose]
    for step in plan.steps:
        for table in plain + compiled:
            table.take(step)
        assert len({len(table) for table in plain + compiled}) == 1, seed
        if len(plain[0]) > MOST_STATES:
            return {"too wide"}
    count, least, _ = results = [table.result() for table in plain]
    assert count > 0 and results == [count, least, least] == [table.result() for table in compiled], seed
    for table in (plain[-1], compiled[-1]):
        free = [vertex for vertex in order if len(problem.domains[vertex]) > 1]
        choices = dict(zip(free, table.witness(), strict=True))
        witness = [domain[choices.get(vertex, 0)] for vertex, domain in enumerate(problem.domains)]
        problem.require_solution(witness)
        assert Count(tuple(costs), 0, 0).total(witness) == least, seed
    for limit in (0, 3000, 6000, 12_000):  # each stops at another allocation
        with suppress(TooWide):
            table = Compiled(plan, rng.choice(list(Purpose)), Memory(limit))
            for step in plan.steps:
                table.take(step)
    features = {
        "a count of several words": count >= 2**64,
        "a checkpoint": len(free) > 64,
        "a field in two words": any(term.shift % 64 + term.bits > 64 for step in plan.steps for term in step.terms),
        "a long key": plan.bits > 256,
        "labels in several words": max(plan.slots, default=0) > 16,
        "two connected colours": len(plan.slots) == 2,
        "helpers": problem.visible < problem.vertices,
    }
    return {name for name, is_present in features.items() if is_present}


def compare_many(seeds):
    covered = set().union(*map(compare_twins, seeds)) - {"too wide"}
    assert len(covered) == 7, covered


if __name__ == "__main__":
    compare_many(range(int(sys.argv[2])))
    print("they agree")
