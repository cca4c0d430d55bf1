"""What a user would write without prover. Each command prints its result, and is timed as a process of its own."""

from collections.abc import Iterable
from pathlib import Path

import click


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("path", type=Path)
def cpsat(path: Path) -> None:
    """A chromatic number: an integer for each vertex, and the largest minimised."""
    from ortools.sat.python import cp_model

    lines = [line.split() for line in path.read_text("latin-1").splitlines()]
    edges = {frozenset(words[1:3]) for words in lines if words[:1] == ["e"] and words[1] != words[2]}
    model, solver, vertices = cp_model.CpModel(), cp_model.CpSolver(), sorted({v for edge in edges for v in edge})
    colour = {vertex: model.new_int_var(1, len(vertices), "") for vertex in vertices}
    most = model.new_int_var(1, len(vertices), "")
    for u, v in sorted(map(sorted, edges)):
        model.add(colour[u] != colour[v])
    model.add_max_equality(most, colour.values())
    model.minimize(most)
    solver.parameters.num_workers = 1
    if solver.solve(model) == cp_model.OPTIMAL:
        print(solver.value(most))


@main.command()
@click.argument("path", type=Path)
def sudoku(path: Path) -> None:
    """How many of a file's 9×9 Sudokus, one to a line, are unique, by CP-SAT with all-different constraints."""
    from ortools.sat.python import cp_model

    unique = 0
    for line in path.read_text("utf-8").split():
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        cells = [model.new_int_var(*((1, 9) if each in ".0" else (int(each),) * 2), "") for each in line[:81]]
        for i in range(9):
            box = [cells[i // 3 * 27 + i % 3 * 3 + j // 3 * 9 + j % 3] for j in range(9)]
            for unit in (cells[9 * i : 9 * i + 9], cells[i::9], box):
                model.add_all_different(unit)
        solver.parameters.num_workers = 1
        if solver.solve(model) == cp_model.OPTIMAL:
            model.add_forbidden_assignments(cells, [[solver.value(cell) for cell in cells]])
            unique += solver.solve(model) == cp_model.INFEASIBLE
    print(unique)


@main.command()
@click.argument("n", type=int)
@click.argument("k", type=int)
def graphillion(n: int, k: int) -> None:
    """The number of connected balanced grids, from decision diagrams."""
    from graphillion import GraphSet, Universe

    cells = [(r, c) for r in range(n) for c in range(n)]
    edges = [(u, v) for u in cells for v in ((u[0], u[1] + 1), (u[0] + 1, u[1])) if max(v) < n]
    Universe.set_universe(edges, traversal="as-is")  # in reading order; the other orders are far slower
    sets = GraphSet.induced_graphs().to_vertexsetset()
    for axis in (0, 1):
        for line in range(n):
            sets = sets.cost_eq({cell: int(cell[axis] == line) for cell in cells}, k)
    print(sets.len())


def grid_graph(n: int) -> list[tuple[int, int]]:
    """Its edges in reading order, with the cells numbered from 1."""
    return [(u, v) for u in range(1, n * n + 1) for v in (u + 1, u + n) if v <= n * n and (v == u + n or u % n != 0)]


@main.command()
@click.argument("n", type=int)
def graphillion_tours(n: int) -> None:
    """The number of Hamiltonian cycles of the n×n grid."""
    from graphillion import GraphSet, Universe

    Universe.set_universe(grid_graph(n), traversal="as-is")
    print(GraphSet.cycles(is_hamilton=True).len())


def ganak(clauses: Iterable[Iterable[int]]) -> None:
    from pyganak import Counter

    counter = Counter()
    for clause in clauses:
        counter.add_clause(list(clause))
    print(counter.count())


@main.command()
@click.argument("n", type=int)
def ganak_independent_sets(n: int) -> None:
    """The number of independent sets of the n×n grid."""
    ganak((-u, -v) for u, v in grid_graph(n))


@main.command()
@click.argument("n", type=int)
def ganak_dominating_sets(n: int) -> None:
    """The number of its dominating sets."""
    edges = grid_graph(n)
    ganak({end for edge in edges if cell in edge for end in edge} for cell in range(1, n * n + 1))


if __name__ == "__main__":
    main()
