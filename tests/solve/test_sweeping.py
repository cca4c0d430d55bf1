"""The sweep as a back end: its orders, its race with the solver, and what users see of it."""

import json
import sys
from importlib import import_module
from pathlib import Path
from random import Random

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prover
from benchmarks.boards import minimal_dominating_sets
from oracle import all_colourings, all_solutions, problems
from prover import Board, Model, balanced_grid
from prover.flat.analysis.narrow_orders import narrow_orders
from prover.flat.graph import neighbour_lists
from prover.integers import any_number_of_digits
from prover.native.sweep import IS_BUILT


def dominoes(rows, columns, **more):
    board = Board(rows, columns, **more)
    board.tile("##")
    return board


def dominating(rows, columns):
    board = Board(rows, columns)
    for cell in board.cells:
        board.require([cell, *board.neighbours(cell)], "black")
    return board


def independent(rows, columns):
    board = Board(rows, columns)
    for edge in board.edges:
        board.forbid(edge, "black")
    return board


def is_swept(answer):
    has_an_order = "sweep" in json.loads((answer.certificate / "claim.json").read_text())
    assert has_an_order == (answer.extra.get("argument") == "sweep") != (answer.certificate / "proof.drat").exists()
    return has_an_order


@pytest.fixture
def without_a_compiler(monkeypatch, forked):
    monkeypatch.setattr("prover.native.sweep.IS_BUILT", False)


@pytest.fixture
def at_the_first_chance(monkeypatch, forked):
    """The sweep overtakes the solver as soon as that has done any work."""
    for name, value in (("HEAD_START", 0), ("STALL", 0), ("SMALL_SHARE", 1e9)):
        monkeypatch.setattr(f"prover.solve.backends.race.{name}", value)


# Against trying everything


def assert_answers_everything(problem, **options):
    expected = all_solutions(problem)
    answer = prover.count(problem, out="count", **options)
    assert (answer.count, answer.certified) == (len(expected), True)
    answer = prover.unique(problem, out="unique", **options)
    assert (answer.verdict, answer.certified) == (["impossible", "unique", "multiple"][min(len(expected), 2)], True)
    assert all(solution in expected for solution in answer.solutions)
    blacks = [colouring[: problem.visible].count(0) for colouring in all_colourings(problem)]
    for ask, best in ((prover.minimise, min), (prover.maximise, max)):
        answer = ask(problem, colour=0, out="optimum", **options)
        assert (answer.value, answer.certified) == (best(blacks, default=None), True)
        assert prover.checker.check(answer.certificate).verified


@given(problems())
def test_every_question_by_a_sweep(problem):
    assert_answers_everything(problem, backend="sweep")


@pytest.mark.slow
@given(problems())
def test_every_question_by_the_plain_sweep(without_a_compiler, problem):
    assert_answers_everything(problem, backend="sweep")


@pytest.mark.slow
@given(problems())
def test_every_question_when_the_sweep_overtakes_the_solver(at_the_first_chance, problem):
    assert_answers_everything(problem)


def test_free_helpers_never_multiply_a_count():
    board = Board(3, 3)
    flags = [board.flag() for _ in range(5)]
    board.require([flags[0], board.has((0, 0), "black")])
    board.require(board.sum(board.rows[0], "black") != board.sum(board.rows[2], "black"), only_if=flags[1])
    assert prover.count(board, backend="sweep").count == 2**9


def test_the_other_questions():
    assert prover.chromatic(prover.graph_colouring(networkx.mycielski_graph(4)), backend="sweep").statement.startswith(
        "The chromatic number is 4"
    )
    answer = prover.count(dominoes(4, 4), up_to_symmetry=True, backend="sweep")
    assert (answer.count, answer.extra["total"], is_swept(answer)) == (9, 36, True)


def test_known_counts():
    tours, trees, forests = (Board(*shape) for shape in ((6, 6), (4, 4), (3, 3)))
    tours.choose_edges().loop(through=tours.cells)
    trees.choose_edges().tree(through=trees.cells)
    forests.choose_edges().no_cycle()
    trominoes = Board(6, 6)
    trominoes.divide(size=3)
    known = [(dominoes(8, 8), 12_988_816), (tours, 1072), (trees, 100_352), (forests, 3102), (trominoes, 80_092)]
    assert [prover.count(board, backend="sweep").count for board, _ in known] == [count for _, count in known]


# Orders


@given(st.integers(0, 12), st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=20))
def test_every_narrow_order_has_each_vertex_once(size, edges):
    orders = list(narrow_orders(neighbour_lists(size, [edge for edge in edges if max(edge) < size]), restarts=2))
    assert orders and all(sorted(order) == list(range(size)) for order in orders)


def independent_sets_in_any_order(graph):
    vertices = list(graph)
    Random(1).shuffle(vertices)
    model = Model(vertices, list(graph.edges))
    for edge in graph.edges:
        model.forbid(edge, "black")
    return model


def test_a_graph_whose_vertices_are_shuffled_is_still_narrow():
    answer = prover.count(independent_sets_in_any_order(networkx.grid_2d_graph(7, 12)), backend="sweep")
    assert answer.count == prover.count(independent(7, 12), backend="sweep").count
    assert answer.statistics["width"] <= 8


def test_a_tree_is_narrow():
    answer = prover.count(independent_sets_in_any_order(networkx.balanced_tree(3, 5)), backend="sweep")
    with_root, without_root = 1, 1
    for _ in range(5):
        with_root, without_root = without_root**3, (with_root + without_root) ** 3
    assert answer.count == with_root + without_root


def test_a_graph_that_is_like_a_tree_has_a_narrow_order():
    graph = networkx.convert_node_labels_to_integers(networkx.power(networkx.balanced_tree(2, 8), 2))
    neighbours = neighbour_lists(len(graph), graph.edges)

    def width(order):
        step = {vertex: number for number, vertex in enumerate(order)}
        spans = [(step[vertex], max(map(step.get, neighbours[vertex]))) for vertex in order]
        return max(sum(first <= now < last for first, last in spans) for now in range(len(order)))

    assert min(map(width, narrow_orders(neighbours, restarts=0))) <= 16


@pytest.mark.parametrize("shape", [(3, 40), (40, 3)])
def test_the_short_side_comes_first(shape):
    assert prover.count(dominating(*shape), backend="sweep").statistics["width"] == 6


# The race


def test_many_solutions_are_swept_and_few_are_listed():
    many, few = prover.count(dominoes(8, 8), out="many"), prover.count(dominoes(4, 4), out="few")
    assert (many.count, is_swept(many), few.count, is_swept(few)) == (12_988_816, True, 36, False)
    assert sorted(path.name for path in many.certificate.iterdir()) == ["claim.json", "problem.json"]
    assert prover.count(dominoes(8, 8), out="again").sha256 == many.sha256


@pytest.mark.parametrize("options", [{"backend": "cadical"}, {"cardinality": "sequential"}, {"symmetry": False}])
def test_a_user_who_asks_for_the_solver_gets_it(options, at_the_first_chance):
    assert is_swept(prover.count(dominoes(4, 4), out="default"))
    assert not is_swept(prover.count(dominoes(4, 4), **options))


def test_an_optimum_comes_with_its_solution():
    board = dominating(6, 20)
    board.connected("black")
    answer = prover.minimise(board, colour="black")
    assert (answer.verdict, answer.value, is_swept(answer)) == ("optimal", 42, True)
    assert sum(map(sum, answer.solutions[0])) == 42 and prover.verify(board, answer.solutions[0]).verdict == "valid"


def test_the_sweep_takes_over_from_a_solver_that_stalls(monkeypatch, forked):
    monkeypatch.setattr("prover.solve.backends.race.STALL", 0.05)
    board = dominating(6, 20)
    board.connected("black")
    board.at_most(41, board.cells, "black")
    answer = prover.prove(board)
    assert (answer.verdict, is_swept(answer)) == ("impossible", True)


def test_a_sweep_is_one_of_the_back_ends_of_a_comparison():
    rows = prover.compare([dominoes(4, 4)], question="count", backend=["sweep", "cadical"], connectivity="cuts")
    assert {(row["backend"], row["count"], row["certified"]) for row in rows} == {
        ("sweep", 36, True),
        ("cadical", 36, True),
    }


# Limits


@pytest.mark.parametrize("options", [{}, {"backend": "sweep"}])
def test_too_wide_is_unknown_with_the_width(options):
    answer = prover.count(independent(30, 30), memory_limit=4, **options)
    assert (answer.verdict, answer.statistics["width"], answer.certificate) == ("unknown", 30, None)
    assert "a width of 30" in answer.reason and "limit of 4 MB, which --memory-limit raises" in answer.reason


def test_the_limit_can_be_raised(cli):
    Path("p.json").write_text(json.dumps(independent(13, 13).problem().to_json()))
    assert cli("count", "p.json", "--backend", "sweep", "--memory-limit", "0.01").status == 3
    assert cli("count", "p.json", "--backend", "sweep", "--memory-limit", "1G").status == 0
    assert cli("count", "p.json", "--memory-limit", "0").status == 2


@pytest.mark.skipif(not IS_BUILT, reason="prover was installed without a compiler")
@pytest.mark.slow
def test_another_order_takes_over_from_one_that_does_not_fit():
    """Diagonally, this has four times the states that it has by rows, although it looks the narrower."""
    board = minimal_dominating_sets(9, 9)
    answer = prover.count(board, backend="sweep", memory_limit=400)
    assert (answer.count, answer.statistics["states"]) == (4_227_470_143_437, 1_813_671)


def test_a_solver_goes_on_if_the_sweep_is_too_wide(at_the_first_chance):
    answer = prover.count(balanced_grid(4, 3), memory_limit=0.001)
    assert (answer.count, is_swept(answer)) == (prover.count(balanced_grid(4, 3), backend="search").count, False)


@pytest.mark.parametrize(
    "question", [prover.prove, prover.unique, lambda *given, **more: prover.minimise(*given, colour=1, **more)]
)
def test_every_question_is_unknown_at_the_limit(question):
    answer = question(dominating(20, 20), backend="sweep", memory_limit=2)
    assert answer.verdict == "unknown" and "too wide" in answer.reason


def test_a_long_sweep_shows_progress_and_says_why_it_is_slow(without_a_compiler, monkeypatch):
    for name in ("LONG", "BETWEEN_REPORTS"):
        monkeypatch.setattr(f"prover.proof.sweeping.{name}", 0.005)
    monkeypatch.setattr("prover.solve.supervisor.TICK", 0)
    lines, warnings = [], []
    prover.count(dominoes(8, 10), backend="sweep", progress=lines.append, warn=warnings.append)
    assert any(line.startswith("sweeping: ") and line.endswith("states") for line in lines)
    assert len(warnings) == 1 and "install a C++ compiler" in warnings[0]


def test_a_count_of_thousands_of_digits(cli):
    Path("free.py").write_text(
        "import prover\ndef problem(n): return prover.Problem(n, 100, (), [prover.Connected(0)])"
    )
    expected = 99**2200 + 2200 * 99**2199
    asked = "free.py", "--set", "n=2200", "--backend", "sweep"
    as_json, as_text = cli("count", *asked, "--json", "--out", "c", "--b-file", "b.txt"), cli("count", *asked)
    compared = cli("compare", *asked, "--question", "count", "--out", "runs.csv")
    again, checked = cli("compare", "--from", "runs.csv"), cli("check", "c")
    assert sys.get_int_max_str_digits() == 4300
    with any_number_of_digits():
        assert as_json.json["count"] == expected
        for text in (as_text.out, Path("b.txt").read_text(), checked.out, Path("runs.csv").read_text()):
            assert str(expected) in text
    assert (compared.status, again.status) == (0, 0)
    assert "count=" in repr(prover.Answer("counted", count=expected))


# Its certificates


def test_what_needs_clauses_says_how_to_get_them(cli):
    folder = prover.count(dominoes(4, 4), backend="sweep").certificate
    result = cli("check", folder, "--with", "drat-trim")
    assert result.status == 2 and "is a sweep" in result.err and "--backend cadical" in result.err
    assert "rejected" not in result.out + result.err


def test_the_other_certificates_of_a_folder_are_still_checked(cli):
    prover.count(dominoes(2, 2), backend="sweep", out="all/a")
    prover.prove(dominoes(2, 2), out="all/b")
    result = cli("check", "all", "--with", "drat-trim")
    assert result.status == 2 and "is a sweep" in result.err and "verified: A solution exists" in result.out


def test_a_sweep_does_not_delete_a_list_of_solutions():
    prover.count(dominoes(4, 4), backend="cadical", out="c")
    swept = prover.count(dominoes(4, 4), backend="sweep", out="c")
    assert is_swept(swept) and (swept.earlier / "proof.drat").exists()
    assert prover.count(dominoes(4, 4), backend="sweep", out="c").earlier is None


@pytest.mark.skipif(not IS_BUILT, reason="prover was installed without a compiler")
def test_the_default_path_uses_the_compiled_sweep_once(monkeypatch, forked):
    def refuse(*arguments):
        raise AssertionError("the sweep was run again, or in Python")

    monkeypatch.setattr("prover.checker.sweep.Sweep._successors", refuse)
    import_module("prover.solve.backends.sweep")  # so that the back end has the real one
    monkeypatch.setattr("prover.proof.sweeping.Run", refuse)
    assert prover.count(dominoes(8, 8)).certified
