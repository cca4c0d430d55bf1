"""A setter's draft: a problem together with the clues that could be rubbed out of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ...checker.statement import plural
from ...errors import InputError, Misfit
from ...flat.problem import Problem, Solution
from ...frozen import frozen
from ...solve.cores.removable import Removable, coloured_places, dropping, plain_colours
from .. import printed
from ..catalogue import genre_called
from ..entries import entries_of, solution_of
from ..genre import Removal
from ..printed import Printed
from ..puzzle import Entries, Puzzle
from ..stating import is_a_puzzle, problem_of, source_of


@frozen(eq=False)
class Clue(Removable):
    printed: Printed | None = None
    """A genre's clue is marked by this, and not by its cells."""


class PlainDraft:
    """Its clues are its givens, and the groups of constraints that were stated as clues."""

    only_drops = True
    """Does removing a clue merely drop its constraints, and free its vertex?"""

    def __init__(self, problem: Problem) -> None:
        if problem.has_look_alikes:
            raise InputError("clues cannot tell which colours are given in a model whose colours look alike")
        self.problem = problem
        open_colours = plain_colours(problem)
        givens = {
            vertex: ((vertex, open_colours),)
            for vertex in coloured_places(problem)
            if tuple(problem.domain(vertex)) != open_colours
        }
        groups = [
            Clue(
                rule.name or rule.words,
                f"{rule.name} ({rule.words})" if rule.name not in ("", rule.words) else rule.words,
                tuple(positions),
                givens.pop(rule.home, ()) if rule.home is not None else (),
                cells=frozenset(rule.cells),
            )
            for rule, positions in problem.rules().items()
            if rule.role == "clue"
        ]
        names = {vertex: problem.vertex_name(vertex) for vertex in givens}
        given = [Clue(names[v], names[v], freed=freed, cells=frozenset([v])) for v, freed in givens.items()]
        self.clues: Sequence[Clue] = [*given, *groups]

    def without(self, gone: Collection[Clue]) -> Problem:
        if not gone:
            return self.problem
        problem, origin = dropping(self.problem, gone), self.problem.origin
        columns = problem.shape[1] if problem.shape else 1
        without_sum = [{divmod(vertex, columns) for vertex in clue.cells} for clue in gone if clue.constraints]
        cages = tuple((cells, "" if cells in without_sum else text) for cells, text in self.problem.markings.cages)
        read_as = origin.read_as and f"{origin.read_as}; less {plural(len(gone), 'clue')}"
        return problem.with_markings(cages=cages).with_origin(read_as=read_as)

    def carried_over(self, solution: Solution, other: Problem) -> Solution:
        return solution

    def is_the_same(self, solution: Solution, theirs: Solution, other: Problem) -> bool:
        return solution == theirs


class PuzzleDraft:
    """Without a clue, it is the puzzle whose URL lacks that clue or, with `hide`, has a ? in its place."""

    def __init__(self, problem: Problem, hide: bool) -> None:
        self.puzzle = source_of(problem)
        self.genre = genre = genre_called(self.puzzle.genre)
        self.problem = problem
        if problem.origin.puzzle is not None and problem != problem_of(self.puzzle):
            raise InputError("clues takes a puzzle as its URL has it, without --fix")
        if hide and not genre.can_hide:
            raise InputError(f"--hide does not apply to {genre.name}, whose clues can simply be removed, or have no ?")
        self._hides = hide or genre.removal is Removal.LEAVES_ITS_CELL
        self.only_drops = genre.removal is not Removal.RESTATES
        source = self.puzzle.clues
        every = [each for each in printed.printed(source) if not (self._hides and printed.is_unknown(source, each))]
        stated = {rule.name: tuple(positions) for rule, positions in self.problem.rules().items() if rule.name}
        freed = self._freed(every) if self.only_drops else {}
        self.clues: Sequence[Clue] = [
            Clue(each.name, each.in_words(source), stated.get(each.name, ()), freed.get(each.place, ()), printed=each)
            for each in every
        ]

    def _freed(self, every: Collection[Printed]) -> Mapping[tuple[int, int], tuple[tuple[int, tuple[int, ...]], ...]]:
        """The cells that have other colours open to them on a board with no clues."""
        if self.problem.legend.scene is not None:
            return {}
        bare = problem_of(self._changed(every))
        domains = {cell: tuple(bare.domain(vertex)) for vertex, cell in enumerate(self.puzzle.cells)}
        return {
            cell: ((vertex, colours),)
            for vertex, (cell, colours) in enumerate(domains.items())
            if tuple(self.problem.domain(vertex)) != colours
        }

    def puzzle_without(self, gone: Collection[Clue]) -> Puzzle:
        return self._changed(printed_among(gone))

    def _changed(self, gone: Collection[Printed]) -> Puzzle:
        change = printed.hidden if self._hides else printed.removed
        return replace(self.puzzle, clues=change(self.puzzle.clues, set(gone)), url="")

    def without(self, gone: Collection[Clue]) -> Problem:
        return problem_of(self.puzzle_without(gone))

    def carried_over(self, solution: Solution, other: Problem) -> Solution | None:
        """The same solution in the terms of the problem without some clues. None if it has no such terms."""
        try:
            return solution_of(source_of(other), other, self._entries(solution))
        except Misfit:
            return None

    def is_the_same(self, solution: Solution, theirs: Solution, other: Problem) -> bool:
        """Would a solver enter the same marks on both boards?"""
        return self._entries(solution) == entries_of(source_of(other), other.legend.scene, theirs)

    def _entries(self, solution: Solution) -> Entries:
        return entries_of(self.puzzle, self.problem.legend.scene, solution)


Draft = PuzzleDraft | PlainDraft


def draft_of(problem: Problem, hide: bool) -> Draft:
    if is_a_puzzle(problem):
        return PuzzleDraft(problem, hide)
    if hide:
        raise InputError("--hide turns a puzzle's numbers into ?, and this is no puzzle of a puzz.link genre")
    return PlainDraft(problem)


def printed_among(clues: Collection[Clue]) -> set[Printed]:
    return {clue.printed for clue in clues if clue.printed is not None}
