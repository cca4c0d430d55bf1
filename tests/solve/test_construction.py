"""Balanced grids that are written down, and the theorem that says which ones can be."""

from dataclasses import replace
from itertools import product

import networkx
import pytest

import prover
from prover import Board, Count, balanced_grid
from prover.flat.grid import ADJACENCIES
from prover.solve.balanced.construction import connected_cells, exists
from prover.solve.balanced.small_grids import SMALL_GRIDS
from prover.solve.balanced.theorem import CONSTRUCTED


def is_connected_and_balanced(cells, n, k, adjacency):
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)] if adjacency == "king" else [(0, 1), (1, 0)]
    size = n if adjacency == "torus" else n + 2
    graph = networkx.empty_graph(cells)
    pairs = (((i, j), ((i + down) % size, (j + right) % size)) for i, j in cells for down, right in steps)
    graph.add_edges_from(pair for pair in pairs if pair[1] in cells)
    lines = [sorted(cell[axis] for cell in cells) for axis in (0, 1)]
    return lines == [sorted([*range(n)] * k)] * 2 and networkx.number_connected_components(graph) <= 1


@pytest.mark.parametrize("adjacency", ADJACENCIES)
def test_every_grid_that_the_theorem_promises_is_constructed(adjacency):
    sizes = [(n, k) for n in range(1, 27) for k in range(n + 1)] + [(200, 2), (200, 4), (199, 5), (99, 50), (100, 50)]
    promised = [(n, k) for n, k in sizes if exists(n, k, adjacency)]
    assert (100, 50) in promised
    for n, k in promised:
        assert is_connected_and_balanced(connected_cells(n, k, adjacency), n, k, adjacency), (n, k)


@pytest.mark.slow
@pytest.mark.parametrize("adjacency", ADJACENCIES)
def test_the_theorem_agrees_with_the_search(adjacency):
    for n, k in product(range(1, 7), range(8)):
        answer = prover.prove(balanced_grid(n, k, adjacency=adjacency), construction=False, certificate=False)
        assert (answer.verdict == "possible", CONSTRUCTED in answer.notes) == (exists(n, k, adjacency), False)


@pytest.mark.parametrize(("n", "k"), SMALL_GRIDS)
def test_the_search_finds_the_base_cases_again(n, k):
    (grid,) = prover.prove(balanced_grid(n, k), construction=False, certificate=False).solutions
    assert ["".join(".#"[cell] for cell in row) for row in grid] == SMALL_GRIDS[n, k].split()


def test_a_large_grid_is_constructed_and_certified(cli):
    printed = cli("prove", "grid:100,50").out
    assert f"{CONSTRUCTED}\nverified: A solution exists: 100×100 grid, 50 black" in printed
    assert cli("unique", "grid:60,30", "--json").json["verdict"] == "multiple"
    assert len(cli("solutions", "grid:60,30", "--limit", 1, "--json").json["solutions"]) == 1
    assert "constructed" not in cli("prove", "grid:8,4", "--no-construction").out


def test_it_is_the_structure_that_is_recognised():
    board = Board(15, 15)
    board.connected("white")
    for line in board.columns + board.rows:
        board.at_least(4, line[::-1], "white")
        board.at_least(11, line, "black")
    grid = balanced_grid(15, 5)
    for problem in (board, replace(grid, shape=None), balanced_grid(15, 1, connect="none")):
        assert CONSTRUCTED in prover.prove(problem).notes
    for other in (grid.narrowed({0: [1]}), grid.with_constraint(Count([(7, 1)], max=0))):
        assert CONSTRUCTED not in prover.prove(other).notes
    assert prover.prove(replace(balanced_grid(5, 4), edges=[])).verdict == "impossible"
    assert prover.prove(balanced_grid(5, 4, connect="both")).verdict == "impossible"


def test_a_wrong_construction_does_not_cost_the_answer(monkeypatch, forked):
    monkeypatch.setattr("prover.solve.balanced.theorem.construct", lambda grid: (1,) * 16)
    assert [prover.prove(balanced_grid(4, k)).verdict for k in (2, 3)] == ["impossible", "possible"]


def test_the_theorem_is_pointed_to_but_is_no_certificate(cli):
    result = cli("prove", "grid:60,3", "--time-limit", 3, "--json")
    assert (result.json["verdict"], "prover lean grid:60,3" in result.err) == ("unknown", True)
    assert cli("prove", "grid:6,3").err == ""
