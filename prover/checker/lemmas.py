"""Lemmas: counts that hold in every solution, and so may be added to the problem. Each has a refutation of its own.

A lemma may first define *flags*. A flag is a new helper, which is on just if some count holds. The checker writes the
constraints that say so itself, so each solution extends to the flags in exactly one way.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from .problem import Constraint, Count, Problem, Statement
from .problem_file import Reader
from .strict import as_list, require, require_keys


class Lemma(NamedTuple):
    flags: tuple[Count, ...]
    counts: tuple[Count, ...]
    """Of these and the flags', only the lower bound says anything."""


def read_lemmas(entries: Any, problem: Problem) -> tuple[Lemma, ...]:
    lemmas, vertices = [], problem.vertices

    def count_in(entry: Any) -> Count:
        require_keys(entry, "min", optional=("is", "is_not", "weights"))
        colours = problem.colours + (2 if vertices > problem.vertices else 0)
        return Reader(vertices, colours, takes_weights=True).count({"kind": "count"} | entry)

    for entry in as_list(entries):
        require_keys(entry, "counts", optional=["flags"])
        flags = []
        for flag in as_list(entry.get("flags", [])):
            flags.append(count_in(flag))
            vertices += 1
        lemmas.append(Lemma(tuple(flags), tuple(map(count_in, as_list(entry["counts"])))))
    require(len(lemmas) > 0, "the list of lemmas is empty")
    return tuple(lemmas)


def problems_to_refute(lemmas: Sequence[Lemma], problem: Problem) -> Iterator[Problem]:
    """For each lemma: the problem, with the lemmas before it, and with this one false."""
    off = problem.colours
    for flags, counts in lemmas:
        problem = _with_flags(problem, flags, off)
        if len(counts) == 1:
            yield _with(problem, _opposite(counts[0]))
        else:
            some_is_off = _at_least(1, [(problem.vertices + number, off, True, 1) for number in range(len(counts))])
            yield _with(_with_flags(problem, counts, off), some_is_off)
        problem = _with(problem, *counts)


def with_lemmas(lemmas: Sequence[Lemma], problem: Problem, to_refute: Problem) -> Problem:
    """`to_refute` is the problem with smaller domains, or further constraints. Those stay last."""
    known = replace(to_refute, constraints=problem.constraints)
    for flags, counts in lemmas:
        known = _with(_with_flags(known, flags, problem.colours), *counts)
    return _with(known, *to_refute.constraints[len(problem.constraints) :])


def _with_flags(problem: Problem, counts: Sequence[Count], off: int) -> Problem:
    """All flags share two new colours, for off and on."""
    if not counts:
        return problem
    definitions: list[Count] = []
    for flag, count in enumerate(counts, problem.vertices):
        definitions += _unless((flag, off), count), _unless((flag, off + 1), _opposite(count))
    domains = problem.domains + ((off, off + 1),) * len(counts)
    return _with(replace(problem, colours=off + 2, domains=domains), *definitions)


def _with(problem: Problem, *constraints: Constraint) -> Problem:
    return replace(problem, constraints=problem.constraints + constraints)


def _opposite(count: Count) -> Count:
    negated = [(vertex, colour, not affirmed, weight) for vertex, colour, affirmed, weight in count.statements]
    return _at_least(sum(count.weights) - count.least + 1, negated)


def _unless(excuse: tuple[int, int], count: Count) -> Count:
    return _at_least(count.least, [*count.statements, (*excuse, True, max(count.least, 1))])


def _at_least(least: int, statements: Sequence[Statement]) -> Count:
    return Count(tuple(sorted(statements)), least, sum([weight for *_, weight in statements]))
