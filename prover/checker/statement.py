"""Put a problem into words, from its data alone. A familiar name is given only to an exact match."""

from collections.abc import Iterator
from itertools import combinations
from math import isqrt

from .problem import Connected, Count, Differ, Problem, grid_edges


def plural(number: int, noun: str, several: str = "") -> str:
    return f"{number} {noun if number == 1 else several or noun + 's'}"


def describe(problem: Problem, with_colours: bool = True) -> str:
    size = plural(len(problem.domains), "vertex", "vertices")
    colours = f", {plural(problem.colours, 'colour')}" if with_colours else ""
    if not _only_differ(problem):
        constraints = plural(len(problem.constraints), "constraint")
        return _balanced_grid(problem) or f"the problem in problem.json ({size}{colours}, {constraints})"
    if with_colours and (sudoku := _sudoku(problem)):
        return sudoku
    cliques = [each.vertices for each in problem.constraints if isinstance(each, Differ)]
    if sum(len(clique) ** 2 for clique in cliques) > 10**7:  # too many edges to count one by one
        edges = plural(len(cliques), "clique")
    else:
        pairs = {pair for clique in cliques for pair in combinations(clique, 2)}
        loops = sum(u == v for u, v in pairs)
        edges = plural(len(pairs) - loops, "edge") + (f" and {plural(loops, 'loop')}" if loops else "")
    limited = sum(len(domain) < problem.colours for domain in problem.domains)
    given = f", {plural(limited, 'vertex', 'vertices')} with colours given or limited" if limited else ""
    return f"graph with {size} and {edges}{given}{colours}"


def _only_differ(problem: Problem) -> bool:
    return problem.visible == len(problem.domains) and all(isinstance(c, Differ) for c in problem.constraints)


def _unlimited(problem: Problem) -> bool:
    return all(len(domain) == problem.colours for domain in problem.domains)


def is_plain_graph(problem: Problem) -> bool:
    return _only_differ(problem) and _unlimited(problem)


def _lines(problem: Problem) -> list[range]:
    """The rows and columns, if the vertices can be read as a square."""
    n = isqrt(len(problem.domains))
    if not n * n == len(problem.domains) == problem.visible or problem.shape not in (None, (n, n)):
        return []
    return [range(i * n, i * n + n) for i in range(n)] + [range(i, n * n, n) for i in range(n)]


def _balanced_grid(problem: Problem) -> str:
    lines, counts = _lines(problem), {each for each in problem.constraints if isinstance(each, Count)}
    if not (lines and counts and problem.colours == 2 and _unlimited(problem)):
        return ""
    n, k, others = len(lines[0]), next(iter(counts)).least, set(problem.constraints) - counts
    if counts != {Count(tuple((v, 1, True) for v in line), k, k) for line in lines}:
        return ""
    grid = f"{n}×{n} grid, {k} black in each row and column"
    if not others:
        return f"{grid}, connected or not"
    if others not in ({Connected(1)}, {Connected(0), Connected(1)}):
        return ""
    for adjacency, edges in (
        ("orthogonally connected", grid_edges(n, n)),
        ("connected by king's moves", grid_edges(n, n, ((0, 1), (1, -1), (1, 0), (1, 1)))),
        ("connected on a torus", grid_edges(n, n, wrap=True)),
    ):
        if problem.edges == edges:
            return f"{grid}, {'black and white each ' if len(others) == 2 else ''}{adjacency}"
    return ""


def _sudoku(problem: Problem) -> str:
    lines, n = _lines(problem), problem.colours
    if n < 4 or len(lines) != 2 * n or any(len(domain) not in (1, n) for domain in problem.domains):
        return ""
    high = max(side for side in range(1, isqrt(n) + 1) if n % side == 0)
    wide = n // high
    corners = [r * n + c for r in range(0, n, high) for c in range(0, n, wide)]
    boxes = [[corner + r * n + c for r in range(high) for c in range(wide)] for corner in corners]
    if high == 1 or set(problem.constraints) != {Differ(tuple(unit)) for unit in [*lines, *boxes]}:
        return ""
    givens = (" " if n > 9 else "").join(str(d[0] + 1) if len(d) == 1 else "." for d in problem.domains)
    return f"{n}×{n} Sudoku with {high}×{wide} boxes and givens [{givens}]"


def in_words(problem: Problem) -> Iterator[str]:
    """The whole problem, a sentence at a time."""
    size = len(problem.domains)
    yield f"Each of {size} vertices has one of {problem.colours} colours. Both are numbered from 0."
    if problem.visible < size:
        yield f"The vertices from {problem.visible} on are helpers: they do not tell solutions apart."
    for vertex, domain in enumerate(problem.domains):
        if len(domain) < problem.colours:
            yield f"Vertex {vertex} has one of the colours {list(domain)}."
    if problem.edges:
        yield "The edges are " + ", ".join(f"{u}-{v}" for u, v in sorted(problem.edges)) + "."
    for each in problem.constraints:
        if isinstance(each, Count):
            listed = "; ".join(f"{v} is {'' if sign else 'not '}colour {c}" for v, c, sign in each.statements)
            yield f"At least {each.least} and at most {each.most} of these hold: {listed or 'nothing'}."
        elif isinstance(each, Differ):
            yield f"The vertices {list(each.vertices)} all have different colours."
        else:
            yield f"The vertices of colour {each.colour}, if any, form one piece along the edges."
