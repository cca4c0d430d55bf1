"""Random small problems, and their solutions by trying everything."""

from functools import cache
from itertools import product

from hypothesis import strategies as st

from prover import Connected, Count, Differ, Problem


def all_colourings(problem):
    return [c for c in product(*map(problem.domain, range(problem.vertices))) if problem.is_solution(c)]


def all_solutions(problem):
    return sorted(problem.solution(c) for c in {c[: problem.visible] for c in all_colourings(problem)})


@st.composite
def counts(draw, statement):
    is_, is_not = (draw(st.lists(statement, max_size=most)) for most in (10, 4))
    total = len(is_) + len(is_not)
    least = draw(st.none() | st.integers(-1, total // 2 + 1))
    return Count(is_, is_not, least, draw(st.none() | st.integers(total // 2 - 1, total + 1)))


@st.composite
def planted_counts(draw, statement, planted):
    """Random bounds are seldom both tight and satisfiable. These all hold of one colouring."""
    is_, is_not = draw(st.lists(statement, min_size=2, max_size=8)), draw(st.lists(statement, max_size=3))
    size = len(is_) + len(is_not)
    weights = draw(st.none() | st.lists(st.integers(1, 5), min_size=size, max_size=size))
    total = Count(is_, is_not, weights=weights).total(planted)
    least, most = total - draw(st.integers(0, 1)), total + draw(st.integers(0, 1))
    return Count(is_, is_not, least, most, weights=weights)


@cache
def parts_for(size, colours):
    """Making strategies takes longer than drawing from them."""
    vertex, colour = st.integers(0, size - 1), st.integers(0, colours - 1)
    statement = st.sampled_from(list(product(range(size), range(colours))))
    differ = st.builds(Differ, st.lists(vertex, max_size=colours, unique=True) | st.lists(vertex, max_size=3))
    return {
        "statement": statement,
        "colouring": st.lists(colour, min_size=size, max_size=size),
        "edges": st.lists(st.tuples(vertex, vertex), max_size=10),
        "constraints": st.lists(counts(statement) | differ | st.builds(Connected, colour), min_size=1, max_size=4),
        "domains": st.dictionaries(vertex, st.lists(colour, min_size=1), max_size=2),
    }


@st.composite
def problems(draw):
    colours = draw(st.sampled_from([1, 2, 2, 2, 3, 3, 4]))
    size = draw(st.integers(0, 8 if colours < 3 else 5))
    if not size:
        return Problem(0, colours, (), draw(st.lists(st.builds(Count, min=st.integers(-1, 1)), max_size=2)))
    parts = parts_for(size, colours)
    planted_count = planted_counts(parts["statement"], draw(parts["colouring"]))
    planted = [draw(planted_count) for _ in range(draw(st.sampled_from([1, 1, 2, 1, 0])))]
    return Problem(
        size,
        colours,
        draw(parts["edges"]),
        planted + draw(parts["constraints"]),
        domains=draw(parts["domains"]),
        helpers=draw(st.sampled_from([0, 0, 0, 1, min(2, size)])),
    )
