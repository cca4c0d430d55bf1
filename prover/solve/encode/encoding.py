"""A Problem as CNF: the formula that the pipeline builds, and that a search goes on adding to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

from prover_encodings.cardinality import Cardinality
from prover_encodings.formula import Formula
from prover_encodings.subgraph import Demand

from ...flat.analysis.kernel import Kernel
from ...flat.problem import Colouring, Problem
from .demands import demands_by_colour
from .strategies import CARDINALITY, LazyClauses, Recipe
from .variables import Variables

RULES_OF_ARGUMENTS = {"symmetry": "symmetry", "planarity": "crossing"}


class Encoding:
    def __init__(self, problem: Problem, recipe: Recipe, kernel: Kernel | None = None) -> None:
        """With a kernel, only its vertices are encoded."""
        self.problem = problem
        self.recipe = recipe
        self.kernel = kernel
        self.variables = Variables(problem)
        self.formula = Formula(self.variables.true)
        self.lazy_cuts: dict[int, LazyClauses] = {}
        """For each colour whose connectivity the formula does not yet state in full."""
        self.on_trust: set[str] = set()
        """The strategies in use that have added a clause with no reason."""
        self.arguments: list[str] = []
        """What it uses beyond clause learning, such as "symmetry", for the answer to name."""

    @cached_property
    def demands(self) -> dict[int, list[Demand]]:
        return demands_by_colour(self.variables)

    def copy(self) -> Encoding:
        """An encoding that grows on its own from here. Call it before connectivity is added."""
        twin = copy(self)
        twin.formula = self.formula.copy()
        twin.lazy_cuts = {}
        twin.on_trust = set(self.on_trust)
        twin.arguments = list(self.arguments)
        return twin

    def add_cardinality(self, count: Cardinality) -> None:
        start = len(self.formula.reasons)
        CARDINALITY[self.recipe.cardinality].encode(self.formula, count)
        self.note_trust(self.recipe.cardinality, start)

    def note_trust(self, strategy: str, start: int) -> None:
        """The strategy has added the clauses from this position on. If one has no reason, it is taken on trust."""
        if None in self.formula.reasons[start:]:
            self.on_trust.add(strategy)

    def decode(self, model: Sequence[int]) -> Colouring:
        """The colouring that a solver's model stands for. Its colours need not be connected yet."""
        colouring = self.variables.decode(model)
        return self.kernel.extend(colouring) if self.kernel else colouring

    def separate(self, model: Sequence[int]) -> bool:
        """Add cuts against each colour that the model leaves in pieces. False if there is no such colour."""
        added = False
        start = len(self.formula.reasons)
        for cuts in self.lazy_cuts.values():
            literals = cuts.subgraph.literals.items()
            added |= cuts.separate({vertex for vertex, literal in literals if model[abs(literal) - 1] == literal})
        self.note_trust(self.recipe.connectivity, start)
        return added

    def separate_settled(self, true: Iterable[int]) -> None:
        """The same for what is known so far, which is that these literals hold."""
        partial_model = [0] * self.formula.variables
        for literal in true:
            partial_model[abs(literal) - 1] = literal
        self.separate(partial_model)

    def block(self, colouring: Colouring, number: int) -> None:
        """Exclude this solution, which has this number in the claim's list."""
        table, true = self.variables.table, self.variables.true
        literals = [table[vertex].get(colouring[vertex], -true) for vertex in range(self.problem.visible)]
        self.formula.add([-literal for literal in literals if literal != true], {"rule": "block", "solution": number})

    def keep_arguments_used_in(self, core: Sequence[int]) -> None:
        """Once a refutation is trimmed, it may turn out to have done without some of them."""
        reasons = (self.formula.reasons[position] for position in core)
        used = {reason["rule"] for reason in reasons if isinstance(reason, dict)}
        unused = [argument for argument, rule in RULES_OF_ARGUMENTS.items() if rule not in used]
        self.arguments = [argument for argument in self.arguments if argument not in unused]

    def figures(self) -> dict[str, int]:
        cuts = sum(cuts.added for cuts in self.lazy_cuts.values())
        return {"variables": self.formula.variables, "clauses": len(self.formula.clauses), "cuts": cuts}
