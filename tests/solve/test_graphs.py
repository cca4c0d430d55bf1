from itertools import combinations, count, product
from pathlib import Path

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from oracle import all_colourings, problems
from paths import EXAMPLES
from prover import Differ, graph_colouring


@pytest.mark.parametrize("backend", ["cadical", "glucose", "cpsat", "search"])
@settings(max_examples=25)
@given(size=st.integers(1, 6), data=st.data())
def test_chromatic_numbers_agree_with_trying_everything(size, backend, data):
    edges = [pair for pair in combinations(range(size), 2) if data.draw(st.booleans())]
    fix = data.draw(st.dictionaries(st.integers(0, size - 1), st.integers(0, 3), max_size=2))
    answer = prover.chromatic(graph_colouring(edges, vertices=range(size), fix=fix), backend=backend, out="c")
    if any(u in fix and fix[u] == fix.get(v) for u, v in edges):
        assert (answer.verdict, "givens" in answer.reason) == ("impossible", True)
        return

    def suffice(colours):
        proper = (c for c in product(range(colours), repeat=size) if all(c[u] != c[v] for u, v in edges))
        return any(all(c[v] == colour for v, colour in fix.items()) for c in proper)

    assert answer.colours == answer.lower == answer.upper == next(filter(suffice, count()))
    assert answer.certified == (backend in ("cadical", "glucose"))


@given(problems().filter(lambda problem: not all(isinstance(each, Differ) for each in problem.constraints)))
def test_least_colours_of_any_problem(problem):
    answer = prover.chromatic(problem, out="c")
    assert answer.colours == min((max(c, default=-1) + 1 for c in all_colourings(problem)), default=None)
    assert answer.certified
    assert "chromatic number" not in answer.statement


@pytest.mark.parametrize(
    ("graph", "colours"),
    [
        (networkx.empty_graph(0), 0),
        (networkx.empty_graph(3), 1),
        (networkx.mycielski_graph(5), 5),
        (networkx.complete_graph(40), 40),
        (networkx.complement(networkx.cycle_graph(15)), 8),
        (networkx.cartesian_product(networkx.complete_graph(11), networkx.complete_graph(11)), 11),
    ],
)
def test_known_graphs(graph, colours):
    problem = graph_colouring(graph)
    assert prover.chromatic(problem).statement.startswith(
        f"The chromatic number is {colours}: graph with {len(graph)} vert"
    )
    assert prover.prove(graph_colouring(graph, colours)).verdict == "possible"
    assert not colours or prover.prove(graph_colouring(graph, colours - 1)).verdict == "impossible"


def test_a_time_limit_gives_certified_bounds():
    answer = prover.chromatic(graph_colouring(networkx.mycielski_graph(8)), time_limit=3)
    assert (answer.verdict, answer.upper, answer.colours) == ("unknown", 8, None)
    assert f"between {answer.lower} and 8" in prover.check(answer.certificate).statement


def test_the_four_by_four_square(cli):
    square = EXAMPLES / "four-by-four.cliques"
    listed = cli("solutions", square, "--colours", 4, "--json").json
    assert (len(listed["solutions"]), listed["statement"][:11]) == (288, "Exactly 288")
    assert [0, 1, 2, 3, 2, 3, 0, 1, 1, 0, 3, 2, 3, 2, 1, 0] in listed["solutions"]
    assert cli("verify", square, "--colors", 4, "0,1,2,3,2,3,0,1,1,0,3,2,3,2,1,0").status == 0


def test_isolated_vertices_and_loops(cli):
    Path("edge.col").write_text("p edge 4 1\ne 1 2\n")
    answer = cli("chromatic", "edge.col", "--json").json
    assert (answer["colours"], len(answer["solutions"][0])) == (2, 4)
    assert cli("check", answer["certificate"], "--problem", "edge.col").status == 0
    assert cli("prove", "edge.col", "--colours", 1, "--expect", "impossible").status == 0
    assert cli("verify", "edge.col", "--colours", 2, "0,1,2,0", "--json").json["reason"] == "3 may not be colour 2"
    assert cli("chromatic", "edge.col", "--fix", "3=5", "--json").json["colours"] == 6
    Path("loop.col").write_text("p edge 4 2\ne 1 2\ne 3 3\n")
    looped = cli("chromatic", "loop.col", "--json").json
    assert (looped["verdict"], looped["certified"], looped["lower"]) == ("impossible", True, None)
    assert "vertex 3 has a loop" in looped["reason"]
    assert cli("chromatic", "loop.col", "--drop-loops", "--json").json["colours"] == 2


def test_answers_use_the_users_names(cli):
    Path("map.edges").write_text("New York,New Jersey\nNew York,Vermont\n")
    printed = cli("unique", "map.edges", "--colours", 2, "--fix", "New York=1").out
    assert "colour 0: New Jersey, Vermont" in printed
    assert cli("verify", "map.edges", "--colours", 2, printed).status == 0
    wrong = cli("verify", "map.edges", "--colours", 2, "New York=1, Vermont=1, New Jersey=0")
    assert (wrong.status, "New York and Vermont are both colour 1" in wrong.out) == (1, True)
