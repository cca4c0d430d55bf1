"""The small problems on which a plugin is tested. The tiniest are all there, and the rest are drawn at random."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from ..flat.constraints import Connected, Constraint, Count, Differ
from ..flat.grid import grid_edges
from ..flat.problem import Problem

MOST_VARIABLES, MOST_LITERALS = 10, 12  # enough to get past the bounds that `encode_easy_bounds` writes out


def tiny_counts() -> Iterator[Problem]:
    """Every pair of bounds on a few distinct literals, with those that are out of reach or the wrong way round."""
    for size in range(5):
        for least, most in product(range(-1, size + 2), repeat=2):
            if least <= most + 1:
                yield Problem(size, 2, constraints=[Count([(v, 1) for v in range(size)], (), least, most)])


def random_count(random: Random) -> Problem:
    """Its literals may be negated, repeated and constant. Other counts come of a differ, and of a vertex's colours."""
    if random.random() < 0.1:
        size = random.randint(1, 4)
        colours = random.randint(3, 4) if size > 2 else random.randint(3, MOST_LITERALS)
        return Problem(size, colours, constraints=[Differ(range(size))], domains=_domains(random, size, colours))
    size = random.randint(1, MOST_VARIABLES)
    if random.random() < 0.3:
        vertices, domains = list(range(size)), {}
    else:
        size = min(size, 7)
        vertices, domains = random.choices(range(size), k=random.randint(1, MOST_LITERALS)), _domains(random, size, 2)
    statements = [(vertex, random.choice((0, 1, 1))) for vertex in vertices]
    least = random.randint(-1, len(statements) + 1)
    most = least + random.randint(-1, 3)
    bounds = random.choice([(least, most), (least, most), (least, None), (None, most)])
    return Problem(size, 2, constraints=[Count(statements, (), *bounds)], domains=domains)


def tiny_graphs() -> Iterator[Problem]:
    """Every graph on up to four numbered vertices, and a colour that no vertex may take."""
    for size in range(5):
        pairs = list(combinations(range(size), 2))
        for number in range(len(pairs) + 1):
            for edges in combinations(pairs, number):
                yield Problem(size, 2, edges, [Connected(1)])
    yield Problem(2, 2, [(0, 1)], [Connected(1)], domains={0: [0], 1: [0]})


def random_graph(random: Random) -> Problem:
    """A grid, a long path or cycle, or anything, with loops and repeated edges. Several colours may be connected."""
    colours = random.choice((2, 2, 2, 3))
    size = random.randint(2, 9 if colours == 2 else 5)
    order = random.sample(range(size), size)
    match random.choice(("grid", "path", "cycle", "any", "any")):
        case "grid":
            rows = random.choice([rows for rows in (1, 2, 3) if size % rows == 0])
            edges = list(grid_edges(rows, size // rows))
        case "path":
            edges = [(order[place - 1], order[place]) for place in range(1, size)]
        case "cycle":
            edges = [(order[place - 1], order[place]) for place in range(size)]
        case _:
            edges = [(random.choice(order), random.choice(order)) for _ in range(random.randint(0, 2 * size))]
    connected = random.sample(range(colours), random.choice((1, 1, 2)))
    constraints: list[Constraint] = [Connected(colour) for colour in connected]
    for _ in range(random.choice((0, 0, 1, 2))):
        demanded = random.sample(order, random.randint(1, size))
        constraints.append(Count([(vertex, connected[0]) for vertex in demanded], min=random.randint(1, 2)))
    return Problem(size, colours, edges, constraints, domains=_domains(random, size, colours))


def random_problem(random: Random) -> Problem:
    """For a back end: every kind of constraint, with weights and helpers, and few enough solutions to list."""
    colours = random.randint(1, 3)
    size = random.randint(1, 4 if colours == 3 else 6)
    vertices = range(size)
    constraints: list[Constraint] = []
    for _ in range(random.randint(1, 3)):
        statements = [(random.choice(vertices), random.randrange(colours)) for _ in range(random.randint(1, 6))]
        weights = random.choice([None, None, [random.randint(1, 4) for _ in statements]])
        least, split = random.randint(-1, len(statements)), random.randint(0, len(statements))
        count = Count(statements[:split], statements[split:], least, least + random.randint(0, 3), weights=weights)
        differ = Differ(random.choices(vertices, k=random.randint(0, colours)))
        choices: list[Constraint] = [count, count, differ, Connected(random.randrange(colours))]
        constraints.append(random.choice(choices))
    edges = [(random.choice(vertices), random.choice(vertices)) for _ in range(random.randint(0, 2 * size))]
    domains = _domains(random, size, colours)
    return Problem(size, colours, edges, constraints, domains=domains, helpers=random.choice((0, 0, 0, 1)))


def _domains(random: Random, size: int, colours: int) -> dict[int, list[int]]:
    narrowed = random.choices(range(size), k=random.choice((0, 0, 1, 2, 3)))
    return {vertex: random.choices(range(colours), k=random.choice((1, 1, 2))) for vertex in narrowed}


def cases_for(kind: str, drawn: int, seed: int) -> list[Problem]:
    """Smallest first."""
    random = Random(seed)
    match kind:
        case "cardinality":
            cases = [*tiny_counts(), *(random_count(random) for _ in range(drawn))]
        case "connectivity":
            cases = [*tiny_graphs(), *(random_graph(random) for _ in range(drawn))]
        case _:
            tiniest = (case for case in (*tiny_counts(), *tiny_graphs()) if case.vertices <= 2)
            cases = [*tiniest, *(random_problem(random) for _ in range(drawn))]
    return sorted(cases, key=_size)


def _size(problem: Problem) -> tuple[int, ...]:
    statements = sum(len(constraint.scope) for constraint in problem.constraints)
    return problem.vertices, problem.colours, statements + len(problem.edges) + len(problem.domains)


def as_python(problem: Problem) -> str:
    """An expression that makes the case, from names that `prover` exports."""
    arguments = [str(problem.vertices), str(problem.colours)]
    if problem.edges:
        arguments.append(f"edges={list(problem.edges)}")
    arguments.append(f"constraints=[{', '.join(map(_constraint_as_python, problem.constraints))}]")
    if problem.domains:
        arguments.append(f"domains={problem.domains}")
    if problem.helpers:
        arguments.append(f"helpers={problem.helpers}")
    return f"Problem({', '.join(arguments)})"


def _constraint_as_python(constraint: Constraint) -> str:
    entry = constraint.to_json()
    del entry["kind"]
    arguments = (f"{'is_' if key == 'is' else key}={value}" for key, value in entry.items())
    return f"{type(constraint).__name__}({', '.join(arguments)})"
