"""Put a problem into words, from its data alone. A familiar name is given only to an exact match."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import isqrt

from .grids import KING, grid_edges
from .problem import Connected, Count, Differ, Objective, Problem
from .strict import in_digits

WHITE, BLACK = 0, 1
MOST_PAIRS_COUNTED = 10**7


def plural(number: int, noun: str, several: str | None = None) -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number} {several or noun + 's'}"


def combination(terms: Iterable[tuple[int, str]], times: str = "*") -> str:
    """Such as 1 - 3*x + x^2. A term with no name is a constant."""
    written = ""
    for coefficient, name in terms:
        if coefficient != 0:
            size = in_digits(abs(coefficient))
            sign = (" - " if written else "-") if coefficient < 0 else (" + " if written else "")
            written += sign + (size if not name else name if size == "1" else f"{size}{times}{name}")
    return written or "0"


def describe(problem: Problem, with_colours: bool = True) -> str:
    size = plural(problem.vertices, "vertex", "vertices")
    colours = f", {plural(problem.colours, 'colour')}" if with_colours else ""
    if problem.integers:
        size, colours = f"{plural(len(problem.integers), 'integer')} on {size}", ""
    if problem.integers or not _is_graph(problem):
        constraints = plural(len(problem.constraints), "constraint")
        return _as_balanced_grid(problem) or f"the problem in problem.json ({size}{colours}, {constraints})"
    sudoku = _as_sudoku(problem) if with_colours else None
    if sudoku is not None:
        return sudoku
    limited = _limited_vertices(problem)
    given = f", {plural(limited, 'vertex', 'vertices')} with colours given or limited" if limited > 0 else ""
    return f"graph with {size} and {_edges_in_words(problem)}{given}{colours}"


def outline(problem: Problem) -> Iterator[str]:
    """What the data says of the board, of what is chosen on it, and of the objective."""
    scene = problem.scene
    shape = scene.shape if scene else problem.shape
    if shape is not None:
        yield f"board: {shape[0]}×{shape[1]}"
    if scene is not None and scene.integers:
        yield f"integers that a solution shows: {len(scene.integers)}"
    if scene is not None and (scene.objects or not scene.integers):
        yield f"things to choose among: {len(scene.objects)}"
    if problem.objective is not None and "objective" not in problem.as_stated:
        weights = [weight if affirmed else -weight for _, _, affirmed, weight in problem.objective.statements]
        span = f", with weights from {min(weights)} to {max(weights)}" if weights else ""
        yield f"objective: a sum of {plural(len(weights), 'term')}{span}"


def hidden_parts(problem: Problem) -> Iterator[str]:
    """A sentence for each thing that bears on what the solutions are, and that a reader would not expect."""
    helpers = problem.vertices - problem.visible
    if helpers > 0:
        how_many = f"All {helpers}" if problem.visible == 0 else f"The last {helpers}"
        which = "The last vertex is a hidden helper" if helpers == 1 else f"{how_many} vertices are hidden helpers"
        yield f"{which}: solutions that differ only on helpers count as one."
    if problem.values is None:
        return
    values, domains = problem.values, problem.domains[: problem.visible]
    holes = sum({values[colour] for colour in domain} == {problem.hole} for domain in domains if len(domain) == 1)
    if holes > 0:
        yield f"The board has {plural(holes, 'hole')}."
    open_colours = set[int]().union(*set(domains))
    look_alikes = len(open_colours) - len({values[colour] for colour in open_colours})
    if look_alikes > 0:
        yield f"There {'is' if look_alikes == 1 else 'are'} {plural(look_alikes, 'hidden look-alike colour')}."


def objective_in_words(problem: Problem, objective: Objective) -> str:
    stated = problem.as_stated.get("objective")
    terms = len(objective.statements) if stated is None else len(stated.multiples) + len(stated.statements)
    return f"of the objective, a sum of {plural(terms, 'term')},"


def vertices_of_colours(problem: Problem, colours: list[int]) -> str:
    """What an optimum counts. It is put in terms of a value only if these are exactly the colours that show it."""
    vertices = "non-helper vertices" if problem.visible < problem.vertices else "vertices"
    if problem.values is not None:
        shown = {problem.values[colour] for colour in colours}
        if len(shown) == 1 and colours == [c for c, value in enumerate(problem.values) if value in shown]:
            return f"{vertices} that show colour {min(shown)}"
    elif len(colours) == 1 and _as_sudoku(problem) is not None:
        return f"cells with the digit {colours[0] + 1}"
    return f"{vertices} of colour {' or '.join(map(str, colours)) or 'none'}"


def is_plain_graph(problem: Problem) -> bool:
    return _is_graph(problem) and not problem.integers and _limited_vertices(problem) == 0 and problem.values is None


def _is_graph(problem: Problem) -> bool:
    return problem.visible == problem.vertices and all(isinstance(each, Differ) for each in problem.constraints)


def _limited_vertices(problem: Problem) -> int:
    return sum(len(domain) < problem.colours for domain in problem.domains)


def _edges_in_words(problem: Problem) -> str:
    cliques = [each.vertices for each in problem.constraints if isinstance(each, Differ)]
    if sum(len(clique) ** 2 for clique in cliques) > MOST_PAIRS_COUNTED:
        return plural(len(cliques), "clique")
    pairs = {pair for clique in cliques for pair in combinations(clique, 2)}
    loops = sum(u == v for u, v in pairs)
    edges = plural(len(pairs) - loops, "edge")
    return f"{edges} and {plural(loops, 'loop')}" if loops > 0 else edges


def _side(problem: Problem) -> int | None:
    """N, if the vertices can be read as an N×N board."""
    n = isqrt(problem.vertices)
    is_square = n > 0 and n * n == problem.vertices == problem.visible
    return n if is_square and problem.shape in (None, (n, n)) else None


def _rows_and_columns(n: int) -> list[range]:
    return [range(r * n, (r + 1) * n) for r in range(n)] + [range(c, n * n, n) for c in range(n)]


def _as_balanced_grid(problem: Problem) -> str | None:
    n = _side(problem)
    counts = {each for each in problem.constraints if isinstance(each, Count)}
    if n is None or not counts or problem.colours != 2 or _limited_vertices(problem) > 0:
        return None
    if problem.values is not None:
        return None
    k = next(iter(counts)).least
    if counts != {Count(tuple((cell, BLACK, True, 1) for cell in line), k, k) for line in _rows_and_columns(n)}:
        return None
    grid = f"{n}×{n} grid, {k} black in each row and column"
    others = set(problem.constraints) - counts
    if not others:
        return f"{grid}, connected or not"
    if others == {Connected(BLACK)}:
        which = ""
    elif others == {Connected(BLACK), Connected(WHITE)}:
        which = "black and white each "
    else:
        return None
    if problem.edges == grid_edges(n, n):
        return f"{grid}, {which}orthogonally connected"
    if problem.edges == grid_edges(n, n, KING):
        return f"{grid}, {which}connected by king's moves"
    if problem.edges == grid_edges(n, n, wraps=True):
        return f"{grid}, {which}connected on a torus"
    return None


def _as_sudoku(problem: Problem) -> str | None:
    n = problem.colours
    if n < 4 or _side(problem) != n or any(len(domain) not in (1, n) for domain in problem.domains):
        return None
    if problem.values not in (None, tuple(range(1, n + 1))):
        return None
    box_rows = max(side for side in range(1, isqrt(n) + 1) if n % side == 0)
    box_columns = n // box_rows
    corners = [r * n + c for r in range(0, n, box_rows) for c in range(0, n, box_columns)]
    boxes = [[corner + r * n + c for r in range(box_rows) for c in range(box_columns)] for corner in corners]
    if box_rows == 1 or set(problem.constraints) != {Differ(tuple(unit)) for unit in [*_rows_and_columns(n), *boxes]}:
        return None
    cells = [str(domain[0] + 1) if len(domain) == 1 else "." for domain in problem.domains]
    givens = " ".join(cells) if n > 9 else "".join(cells)
    return f"{n}×{n} Sudoku with {box_rows}×{box_columns} boxes and givens [{givens}]"
