"""What an export is to hold. It is recorded in the file, so that the same clauses can be built when a proof returns."""

import json
from dataclasses import asdict, replace
from typing import Literal

from prover_encodings.formula import TooLarge

from ....errors import InputError, check_choice
from ....flat.objective import Objective
from ....flat.problem import Problem
from ....frozen import frozen
from ....io.names import chosen_objective
from .. import pipeline
from ..encoding import Encoding
from ..redundant import add_planarity
from ..strategies import CARDINALITY, CONNECTIVITY, Recipe

FORMATS = ("dimacs", "opb", "opb24", "wcnf")
RECORD = "prover export "
"""The comment that records a request begins so, and goes on in JSON."""


@frozen
class Request:
    format: str = "dimacs"
    cardinality: str = "totalizer"
    connectivity: str = "flow"
    speed_ups: bool = False
    sense: Literal["minimise", "maximise"] | None = None
    colour: int | str | None = None
    """The one that the objective counts. Without it, the objective is the problem's own."""

    def __post_init__(self) -> None:
        check_choice("format", self.format, FORMATS)
        check_choice("cardinality", self.cardinality, CARDINALITY)
        check_choice("connectivity", self.connectivity, CONNECTIVITY)
        if CONNECTIVITY[self.connectivity].lazy:
            raise InputError(f"{self.connectivity} adds its clauses as it goes, so no file can hold them; use flow")
        if self.sense is not None:
            check_choice("sense", self.sense, ("minimise", "maximise"))
        elif self.colour is not None:
            raise InputError("say whether that colour is to be minimised or maximised")
        if self.sense is not None and self.format == "dimacs":
            raise InputError(f"DIMACS CNF has no objective to {self.sense}; write OPB or WCNF")

    @property
    def is_opb(self) -> bool:
        return self.format in ("opb", "opb24")

    def record(self) -> str:
        return RECORD + json.dumps({key: value for key, value in asdict(self).items() if value is not None})

    @staticmethod
    def from_record(text: str) -> "Request":
        try:
            return Request(**json.loads(text.removeprefix(RECORD)))
        except (json.JSONDecodeError, RecursionError, TypeError):
            raise InputError("the comment that says how the formula was exported cannot be read") from None

    def cost(self, problem: Problem) -> Objective | None:
        """What a solver is to minimise: the objective, or its negative."""
        if self.sense is None:
            return None
        objective, _ = chosen_objective(problem, self.colour, range(problem.visible))
        return objective if self.sense == "minimise" else objective.negated()

    def encoding(self, problem: Problem) -> Encoding:
        """For OPB, it leaves out the local constraints, which are linear as they stand."""
        recipe = Recipe(self.cardinality, self.connectivity)
        if self.speed_ups:  # a symmetry of the problem need not keep an objective's value
            recipe = replace(recipe, walls=True, planarity=True, break_symmetry=self.sense is None)
        try:
            encoding = self._encoded(problem, recipe)
            stronger = pipeline.with_more_symmetry(encoding)
            return encoding if stronger is None else self._encoded(problem, stronger)
        except TooLarge as error:
            raise InputError(str(error)) from None

    def _encoded(self, problem: Problem, recipe: Recipe) -> Encoding:
        if not self.is_opb:
            return pipeline.encode(problem, recipe)
        encoding = Encoding(problem, recipe)
        if recipe.planarity:
            add_planarity(encoding)
        pipeline.finish(encoding)
        return encoding
