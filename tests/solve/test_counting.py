from itertools import islice
from math import factorial

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prover
from prover import Connected, Problem, balanced_grid
from prover.flat.grid import grid_edges
from prover.solve.backends.search.inductive import Graph, from_neighbours


@pytest.mark.parametrize(
    ("n", "k", "options", "expected"),
    [
        (1, 1, {}, 1),
        (3, 0, {}, 1),
        (3, 4, {}, 0),
        (4, 3, {}, 12),
        (6, 3, {}, 0),
        (6, 4, {}, 3632),
        (8, 4, {}, 39124),
        (6, 3, {"adjacency": "king"}, 157728),
        (6, 3, {"connect": "none"}, 297200),
        (25, 1, {"connect": "none"}, factorial(25)),
        (14, 1, {"adjacency": "king"}, 2),  # too wide for machine integers
    ],
)
def test_the_sweep(n, k, options, expected):
    answer = prover.count(balanced_grid(n, k, **options), backend="search")
    assert (answer.verdict, answer.count, answer.certified) == ("counted", expected, False)


@pytest.mark.parametrize("backend", ["cadical", "glucose", "cpsat", "search", "brute"])
def test_counts_on_every_back_end(backend):
    grids = list(prover.solutions(balanced_grid(4, 3), backend=backend))

    def images(grid):
        for _ in range(4):
            grid = [list(row) for row in zip(*grid[::-1], strict=True)]
            yield from (str(grid), str(grid[::-1]))

    answer = prover.count(balanced_grid(4, 3), up_to_symmetry=True, backend=backend)
    assert (len(grids), answer.count) == (12, len({min(images(grid)) for grid in grids}))
    assert answer.certified == (backend in ("cadical", "glucose"))
    assert prover.unique(balanced_grid(2, 2), backend=backend).verdict == "unique"
    assert prover.unique(balanced_grid(4, 3), backend=backend, construction=False).statement.startswith("At least 2")


@pytest.mark.filterwarnings("ignore:over 10,000 solutions")
def test_connected_sets_of_a_square():
    assert prover.count(Problem(16, 2, grid_edges(4, 4), [Connected(1)])).statement.startswith(
        "Exactly 11507 solutions"
    )


@pytest.mark.parametrize("backend", ["search", "cadical"])
def test_listing_is_lazy(backend):
    grids = prover.solutions(balanced_grid(12, 6, connect="none"), backend=backend)
    assert len({str(grid) for grid in islice(grids, 3)}) == 3
    grids.close()


@pytest.mark.filterwarnings("ignore:a theorem says")
def test_a_listing_that_runs_out_of_time_does_not_just_end():
    with pytest.raises(prover.Stopped):
        list(prover.solutions(balanced_grid(40, 3), time_limit=0.3))


def test_a_count_that_grows_too_large_points_to_the_sweep(cli, monkeypatch, forked):
    monkeypatch.setattr("prover.solve.questions.count.MANY", 10)
    monkeypatch.setattr("prover.solve.questions.count.MOST_LISTED", 50)
    result = cli("count", "grid:8,4", "--connect", "none", "--backend", "cadical", "--json")
    assert (result.status, result.json["verdict"], "count" in result.json) == (3, "unknown", False)
    assert "--backend sweep" in result.err


def test_match():
    graph = Graph.of([(1, [2, 3, 4]), (4, []), (2, [3]), (3, [])])
    context, rest = graph.match(2)
    assert (context, rest.contexts()) == ((2, [1, 3]), [(1, [3, 4]), (4, []), (3, [])])
    assert (rest.match(2), graph.match(9), graph.match(2)[0]) == (None, None, context)
    with pytest.raises(ValueError, match="not a later node"):
        Graph.of([(1, []), (2, [1])])


@given(st.integers(1, 30), st.integers(0, 40), st.integers(0, 999))
def test_depth_first_search_agrees_with_networkx(size, edges, seed):
    known = networkx.gnm_random_graph(size, edges, seed)
    graph = from_neighbours([sorted(known[v]) for v in range(size)])
    for start in known:
        assert list(graph.depth_first(start)) == list(networkx.dfs_preorder_nodes(known, start, sort_neighbors=sorted))


def test_depth_first_search_on_a_long_path():
    path = Graph.of((v, [v + 1] if v < 9_999 else []) for v in range(10_000))
    assert list(path.depth_first(0)) == list(range(10_000))
    assert len(list(path.without([7_000]).depth_first(0))) == 7_000
