"""The models that earlier releases stated a puzzle by, so that their certificates can still be tied to it."""

from collections.abc import Iterator

from ...model.problem import Problem
from .catalogue import genre_called
from .stating import empty_board, problem_of


def earlier_models(problem: Problem) -> Iterator[Problem]:
    """None, unless the problem is just what its source puzzle states, with perhaps some cells given."""
    source = problem.legend.puzzle
    if source is None or not (genre := genre_called(source.genre)).superseded:
        return
    givens = {cell: domain for cell, domain in problem.domains.items() if cell < problem.visible}
    if problem.visible != source.rows * source.columns or problem_of(source).narrowed(givens) != problem:
        return
    for state in genre.superseded:
        board = empty_board(source)
        state(board, source.clues)
        yield board.problem().narrowed(givens)
