"""The symmetry rule: if there is a solution, the one that sorts first sorts no later than its images.

Solutions sort by the truth of the statements in the certificate's one order, true first.
"""

from collections.abc import Sequence
from typing import Any

from .meanings import Meanings
from .problem import Connected, Constraint, Count, Differ, Problem, edge_set
from .strict import Rejected, fields, index, items, pick, require


class Symmetries:
    def __init__(self, meanings: Meanings) -> None:
        self.meanings = meanings
        self.order: list[tuple[int, int]] | None = None
        self.clauses: list[list[set[int]]] = []  # for each mapping, the clause of each step

    def declare_order(self, line: Any) -> None:
        require(self.order is None, "symmetry: there are two orders")
        problem = self.meanings.problem
        self.order = [
            (
                index(items(pair, 2)[0], len(problem.domains), "a vertex"),
                index(pair[1], problem.colours, "a colour"),
            )
            for pair in items(fields(line, "rule statements")["statements"])
        ]

    def declare(self, line: Any) -> None:
        """Check a mapping, and build the clauses of x ≤ σ(x) as far as its "equal so far" variables go."""
        fields(line, "rule equal", "vertices colours")
        if self.order is None:
            raise Rejected("symmetry: a mapping comes before the order")
        meanings, problem = self.meanings, self.meanings.problem
        vertices = _bijection(line.get("vertices"), len(problem.domains))
        colours = _bijection(line.get("colours"), problem.colours)
        require(_preserves(problem, vertices, colours), "symmetry: it does not map the problem to itself")
        moved = [(v, c) for v, c in self.order if (vertices[v], colours[c]) != (v, c)]
        chain = [meanings.true, *map(meanings.known, items(line["equal"]))]
        clauses = []
        for step, (v, c) in enumerate(moved[: len(chain)]):
            equal, x, y = chain[step], meanings.literal(v, c), meanings.literal(vertices[v], colours[c])
            clauses.append({-equal, x, -y})
            if step + 1 < len(chain):  # equal ∧ (¬x ∨ y), written as one threshold
                defined = meanings.defines.get(chain[step + 1]) == (3, (equal, equal, -x, y))
                require(defined, "symmetry: an 'equal so far' variable means something else")
        self.clauses.append(clauses)

    def step(self, reason: Any, false: set[int]) -> None:
        clauses = pick(self.clauses, fields(reason, "rule mapping step")["mapping"], "the mapping")
        require(pick(clauses, reason["step"], "the step") <= false, "symmetry: it is not that step's clause")


def _bijection(images: Any, size: int) -> Sequence[int]:
    if images is None:
        return range(size)
    distinct = {index(image, size, "an image") for image in items(images, size)}
    require(len(distinct) == size, "symmetry: the mapping is not a bijection")
    return list(images)


def _preserves(problem: Problem, vertices: Sequence[int], colours: Sequence[int]) -> bool:
    def image(constraint: Constraint) -> Constraint:
        if isinstance(constraint, Count):
            statements = sorted((vertices[v], colours[c], sign) for v, c, sign in constraint.statements)
            return Count(tuple(statements), constraint.least, constraint.most)
        if isinstance(constraint, Differ):
            return Differ(tuple(sorted(vertices[v] for v in constraint.vertices)))
        return Connected(colours[constraint.colour])

    still = isinstance(vertices, range)  # then edges and differ constraints are their own images
    constraints = {each for each in problem.constraints if not (still and isinstance(each, Differ))}
    domains = {(domain, problem.domains[vertices[v]]) for v, domain in enumerate(problem.domains)}
    return (
        all({colours[c] for c in source} == set(target) for source, target in domains)
        and (still or edge_set((vertices[u], vertices[v]) for u, v in problem.edges) == problem.edges)
        and set(map(image, constraints)) == constraints
    )
