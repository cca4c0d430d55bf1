"""Reading reasons.jsonl: each line either declares variables, or says why the next clause holds.

Every rule argues by contradiction. It is handed `false`, the literals that would be false if the clause were, and it
rejects unless no solution can make them all false.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from .crossings import Crossings
from .cuts import Cuts
from .depths import Depths
from .meanings import Meanings
from .problem import Problem
from .problem_file import LATEST_FORMAT
from .strict import Rejected, pick, require, require_keys
from .sums import Sums
from .symmetry import Symmetries
from .walls import Walls


class Rules:
    def __init__(
        self, problem: Problem, excused: list[list[int]] | None, version: int = LATEST_FORMAT, cube: Sequence[int] = ()
    ) -> None:
        self.meanings = meanings = Meanings(problem)
        self.symmetries = symmetries = Symmetries(meanings)
        cuts, walls = Cuts(meanings), Walls(meanings)
        self.sums = sums = Sums(meanings, cuts)
        self.declarations: dict[str, Callable[[Any], None]] = {"define": meanings.define, "walls": walls.declare}
        self.rules: dict[str, Callable[[Any, set[int]], None]] = {
            "sum": sums.check,
            "cut": cuts.check,
            "wall": walls.check,
        }
        if version >= 2:
            depths = Depths(meanings)
            self.declarations["derive"] = sums.derive
            self.declarations["depths"] = depths.declare
            self.rules["descent"] = depths.check
            self.rules["crossing"] = Crossings(meanings).check
        if cube:  # each part defines the later variables for itself, so they could mean one thing here, another there
            require(all(0 < abs(literal) < meanings.true for literal in cube), "a cube may have only colour variables")
            self.rules["cube"] = partial(_check_cube, cube)
        if excused is None:  # breaking symmetry loses solutions, so it never goes with a list of them
            self.declarations["order"] = symmetries.declare_order
            self.declarations["mapping"] = symmetries.declare_mapping
            self.rules["symmetry"] = symmetries.check
        else:
            self.rules["block"] = partial(_check_block, meanings, excused)

    def read(self, line: Any, clauses: Iterator[Sequence[int]]) -> None:
        """`clauses` are those that have no reason yet."""
        name = line.get("rule") if isinstance(line, dict) else None
        if not isinstance(name, str):
            raise Rejected("the line names no rule")
        if name in self.declarations:
            self.declarations[name](line)
        elif name in self.rules:
            clause = next(clauses, None)
            if clause is None:
                raise Rejected("there are more reasons than clauses")
            false = {self.meanings.false, *map(self.meanings.meaningful, clause)}
            self.rules[name](line, false)
        else:
            raise Rejected(f"there is no rule {name!r:.40} for this kind of claim")


def _check_cube(cube: Sequence[int], reason: Any, false: set[int]) -> None:
    """The clause has a literal that this part assumes."""
    require_keys(reason, "rule")
    require(not false.isdisjoint(cube), "cube: the clause has no literal of this part's cube")


def _check_block(meanings: Meanings, excused: list[list[int]], reason: Any, false: set[int]) -> None:
    """The clause is false only on one excused solution, helpers apart."""
    require_keys(reason, "rule", "solution")
    solution = pick(excused, reason["solution"], "the solution")
    negation = {-meanings.literal(vertex, solution[vertex]) for vertex in range(meanings.problem.visible)}
    require(false == negation | {meanings.false}, "block: the clause does not negate that solution")
