"""Textbook questions that need more than clause learning, beside CP-SAT on one worker, which gives no proof."""

import os
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple

import click

import prover
from prover import Board, Model


def mutilated(n: int) -> Board:
    board = Board(n, n, holes=[(0, 0), (n - 1, n - 1)])
    board.tile("##")
    return board


def line_sums(rows: Sequence[int], columns: Sequence[int]) -> Board:
    board = Board(len(rows), len(columns))
    for line, total in zip(board.rows + board.columns, (*rows, *columns), strict=True):
        board.exactly(total, line, "black")
    return board


def tour(n: int, moves: str) -> Board:
    board = Board(n, n)
    board.choose_edges(moves=moves).loop(through=board.cells)
    return board


def one_odd_vertex(n: int) -> Board:
    board = Board(n, n)
    edges = board.choose_edges(moves="king")
    for cell in board.cells:
        (board.odd if cell == (0, 0) else board.even)(edges.degree(cell))
    return board


def peaceful(n: int, moves: str) -> Board:
    board = Board(n, n)
    for cell in board.cells:
        for other in board.neighbours(cell, moves):
            if cell < other:
                board.forbid([cell, other], "black")
    return board


def dominating(n: int, moves: str, connected: bool = False) -> Board:
    board = Board(n, n)
    for cell in board.cells:
        board.require([cell, *board.neighbours(cell, moves)], "black")
    if connected:
        board.connected("black")
    return board


def ramsey(red: int, blue: int, n: int) -> Model[int]:
    graph = Model(range(n), combinations(range(n), 2))
    is_red = graph.choose_edges()
    for size, rule in ((red, graph.forbid), (blue, graph.require)):
        for clique in combinations(range(n), size):
            rule([is_red.has(*edge) for edge in combinations(clique, 2)])
    return graph


def schur(colours: int, n: int) -> Model[int]:
    model = Model(range(1, n + 1), colours=colours)
    for a, b, colour in product(range(1, n), range(1, n), range(colours)):
        if a <= b <= n - a:
            model.forbid([a, b, a + b], colour)
    return model


def no_rectangle(n: int) -> Board:
    board = Board(n, n)
    for rows, columns in product(combinations(range(n), 2), repeat=2):
        board.forbid(product(rows, columns), "black")
    return board


def half_and_half(n: int) -> Board:
    board = Board(n, n)
    board.exactly(len(board.cells) // 2, board.cells, "white")
    return board


def totally_dominating(n: int) -> Board:
    board = Board(n, n)
    for cell in board.cells:
        board.at_least(1, board.neighbours(cell), "black")
    return board


class Case(NamedTuple):
    question: Callable[..., prover.Answer]
    build: Callable[[], Model[Any]]
    answer: str


fewest, most = partial(prover.minimise, colour="black"), partial(prover.maximise, colour="black")
CASES = {
    "mutilated-30": Case(prover.prove, partial(mutilated, 30), "impossible"),
    "line-sums": Case(prover.prove, partial(line_sums, [5] * 8, [4] * 9 + [5]), "impossible"),
    "knight-tour-7": Case(prover.prove, partial(tour, 7, "knight"), "impossible"),
    "rook-tour-15": Case(prover.prove, partial(tour, 15, "orthogonal"), "impossible"),
    "handshakes-14": Case(prover.prove, partial(one_odd_vertex, 14), "impossible"),
    "peaceful-knights-20": Case(most, partial(peaceful, 20, "knight"), "optimal: 200"),
    "dominating-kings-20": Case(fewest, partial(dominating, 20, "king"), "optimal: 49"),
    "dominating-knights-12": Case(fewest, partial(dominating, 12, "knight"), "optimal: 24"),
    "dominating-grid-12": Case(fewest, partial(dominating, 12, "orthogonal"), "optimal: 35"),
    "connected-dominating-9": Case(fewest, partial(dominating, 9, "orthogonal", True), "optimal: 30"),
    "ramsey-3-5": Case(prover.prove, partial(ramsey, 3, 5, 14), "impossible"),
    "ramsey-4-4": Case(prover.prove, partial(ramsey, 4, 4, 18), "impossible"),
    "schur-4": Case(prover.prove, partial(schur, 4, 45), "impossible"),
    "zarankiewicz-9": Case(most, partial(no_rectangle, 9), "optimal: 29"),
    "half-and-half-200": Case(prover.prove, partial(half_and_half, 200), "possible"),
    "total-domination-60": Case(fewest, partial(totally_dominating, 60), "optimal: 930"),
}


def timed(case: Case, time_limit: float, **options: Any) -> tuple[str, prover.Answer]:
    """The CPU seconds of this process and its children, as text."""
    problem, before = case.build().problem(), sum(os.times()[:4])
    with tempfile.TemporaryDirectory() as folder:
        answer = case.question(problem, out=f"{folder}/certificate", time_limit=time_limit, **options)
    if answer.verdict == "unknown":
        return f"over {time_limit:.0f}", answer
    if answer.headline() != case.answer:
        raise SystemExit(f"expected {case.answer}, but got {answer.headline()}")
    return f"{sum(os.times()[:4]) - before:.1f}", answer


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--cpsat-limit", default=10.0, help="Seconds; 0 leaves CP-SAT out.")
def main(names: tuple[str, ...], cpsat_limit: float) -> None:
    print("| Question | Answer | Argument | prover, CPU s | CP-SAT |\n|---|---|---|--:|--:|")
    for name in names or CASES:
        ours, answer = timed(CASES[name], 120)
        theirs = timed(CASES[name], cpsat_limit, backend="cpsat", connectivity="flow")[0] if cpsat_limit else ""
        argument = answer.extra.get("argument") if answer.certified else "NOT CERTIFIED"
        print(
            f"| {name} | {answer.headline().removeprefix('optimal: ')} | {argument} | {ours} | {theirs} |", flush=True
        )


if __name__ == "__main__":
    main()
