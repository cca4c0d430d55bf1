"""Runs that cannot both be right."""

from collections.abc import Sequence

from .labels import answer_in_words, by_instance, label
from .rows import Row


def disagreements(rows: Sequence[Row]) -> list[str]:
    """A sentence for each instance on which two runs disagree."""
    sentences = []
    for instance, runs in by_instance(rows).items():
        if pair := _differing_answers(runs) or _solution_of_the_impossible(runs) or _crossing_bounds(runs):
            first, second = (f"{_claim(row)} for [{label(row)}]" for row in pair)
            sentences.append(f"{instance} is {first}, but {second}")
    return sentences


def _claim(row: Row) -> str:
    answer = answer_in_words(row)
    if row["solved"] and answer != row["verdict"]:
        return f"{row['verdict']} at {answer}"
    return f"possible, with {answer}" if row["solution_found"] and not row["solved"] else answer


def _differing_answers(runs: Sequence[Row]) -> tuple[Row, Row] | None:
    solved = sorted((row for row in runs if row["solved"]), key=lambda row: row["verdict"] == "impossible")
    return next(((solved[0], row) for row in solved if answer_in_words(row) != answer_in_words(solved[0])), None)


def _solution_of_the_impossible(runs: Sequence[Row]) -> tuple[Row, Row] | None:
    """A run that stopped with bounds may have found a solution on the way."""
    found = [row for row in runs if row["solution_found"]]
    refuted = [row for row in runs if row["verdict"] == "impossible"]
    return (found[0], refuted[0]) if found and refuted else None


def _crossing_bounds(runs: Sequence[Row]) -> tuple[Row, Row] | None:
    """An optimum is its own lower and upper bound."""
    highest = max((row for row in runs if row["lower"] is not None), key=lambda row: row["lower"], default=None)
    lowest = min((row for row in runs if row["upper"] is not None), key=lambda row: row["upper"], default=None)
    return (highest, lowest) if highest and lowest and highest["lower"] > lowest["upper"] else None
