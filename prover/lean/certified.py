"""A certificate that the Python checker has accepted, with its problem and its claim as Lean terms."""

import json
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, assert_never

from ..checker.claim import objective_in, places_of_colours, read_claim
from ..checker.classes import Classes
from ..checker.parts import LEMMAS, PART_FILES, PARTS, folders_of_parts, numbered_folders
from ..checker.problem import Connected, Constraint, Count, Differ, Linear
from ..checker.problem_file import read_problem
from ..checker.reflections import Reflections
from ..checker.refutation import FILES
from ..checker.strict import as_long_integer
from ..flat.problem import Problem
from ..io.problem_json import read_problem_file
from .syntax import inline, integer, optional, statements, truth, wrapped

VERDICTS = {"count": "counted", "minimum": "optimal", "maximum": "optimal", "chromatic": "optimal"}


def json_in(path: Path) -> Any:
    return json.loads(path.read_text("utf-8-sig"))


class Certified:
    def __init__(self, folder: Path, modelled: Problem | None = None) -> None:
        """The problem as it was `modelled` may have names that the certificate lacks."""
        self._modelled = modelled
        self.folder, self.stated = folder, json_in(folder / "claim.json")
        data = json_in(folder / "problem.json")
        self.problem = read_problem(data)
        self.names_of_integers: list[str] = data.get("scene", {}).get("integers", [])
        self.claim = read_claim(self.stated, self.problem)
        self.solutions: list[list[int]] = self.stated["solutions"]
        self.parts = folders_of_parts(folder, self.claim.parts) if self.claim.parts else []
        self.lemmas = numbered_folders(folder / LEMMAS, len(self.claim.lemmas))

    @cached_property
    def as_modelled(self) -> Problem:
        return self._modelled or read_problem_file((self.folder / "problem.json").read_text("utf-8-sig"))

    @property
    def verdict(self) -> str:
        """It is also the theorem's name."""
        is_exact = self.stated.get("lower") == self.stated.get("upper")
        return str(VERDICTS.get(self.stated["claim"], self.stated["claim"])) if is_exact else "bounded"

    @property
    def figures(self) -> dict[str, int]:
        """The numbers that are claimed, under the keys that the question's own answer has."""
        stated = self.stated
        if "classes" in stated:
            return {"count": stated["classes"], "total": stated["count"]}
        figures = {key: as_long_integer(stated[key]) for key in ("count", "lower", "upper") if key in stated}
        if self.verdict == "optimal":
            figures["colours" if stated["claim"] == "chromatic" else "value"] = stated["lower"]
        return figures

    @property
    def says_only_whether(self) -> bool:
        """Is the claim just that there is a solution, or that there is none?"""
        return self.verdict in ("possible", "impossible") and len(self.solutions) <= 1

    def files(self) -> Iterator[tuple[str, str]]:
        """Each one's path within the folder, and its text. The folder of a part or a lemma has an entry too."""
        names = ["problem.json", "claim.json", *(FILES if self.claim.to_refute and not self.parts else ())]
        names += [f"{PARTS}/{part.name}/{name}" for part in self.parts for name in PART_FILES]
        names += [f"{LEMMAS}/{lemma.name}/{name}" for lemma in self.lemmas for name in FILES]
        yield from ((name, (self.folder / name).read_bytes().decode(errors="replace")) for name in names)
        yield from ((f"{each.parent.name}/{each.name}/", "") for each in [*self.parts, *self.lemmas])

    def problem_term(self) -> str:
        """The fields of a `Problem`, to follow its `where`."""
        problem = self.problem
        runs = [f"({len(list(same))}, {inline(domain)})" for domain, same in groupby(map(tuple, problem.domains))]
        constraints = (problem.as_stated.get(position, each) for position, each in enumerate(problem.constraints))
        return f"""\
  domains := List.flatMap (fun (vertices, domain) => List.replicate vertices domain) {wrapped(runs, "    ")}
  edges := {wrapped(sorted(problem.edges), "    ")}
  constraints := {wrapped(map(_constraint, constraints), "    ")}
  visible := {problem.visible}
"""

    def claim_definition(self) -> str:
        return f"def claim : Claim :=\n  {self._claim_term()}\n"

    def _claim_term(self) -> str:
        stated, number = self.stated, len(self.solutions)
        match stated["claim"]:
            case "possible":
                return f".possible {number}"
            case "impossible":
                return ".impossible"
            case "unique" | "count":
                if "classes" not in stated:
                    return f".count {integer(as_long_integer(stated.get('count', 1)))}"
                return f".classes {number} {stated['classes']} (Board.images {self._board()})"
            case "chromatic":
                counted, places = places_of_colours(self.problem)
                return f".chromatic {counted} {inline(places)} {stated['lower']} {stated['upper']}"
            case kind:
                objective, _ = objective_in(stated, self.problem)
                bounds = f"{integer(stated['lower'])} {integer(stated['upper'])}"
                if "colours" not in stated and (linear := self.problem.as_stated.get("objective")) is not None:
                    return f"let objective := {_linear(linear)}\n  .{kind} objective.lowest objective.terms {bounds}"
                return f".{kind} {integer(objective.lowest)} {wrapped(statements(objective.statements))} {bounds}"

    def _board(self) -> str:
        up_to = self.stated.get("up_to", ["symmetry"])
        classes = Classes(self.problem, up_to)
        rows, columns = classes.scene.shape or (1, classes.scene.places)
        objects = [
            f"⟨{kind}, {colour}, {inline(places)}⟩"
            for (_, colour, places), kind in zip(classes.scene.objects, classes.kinds, strict=True)
        ]
        left_right, diagonal = self.problem.reflections or Reflections()
        fields = {
            "rows": rows,
            "columns": columns,
            "turns": truth(classes.turning),
            "renames": truth(classes.renaming),
            "holes": inline(sorted(classes.hole_colours)),
            "leftRight": inline(left_right),
            "diagonal": inline(diagonal),
            "objects": inline(objects),
        }
        return "{ " + ", ".join(f"{name} := {value}" for name, value in fields.items()) + " }"


def _linear(linear: Linear) -> str:
    multiples = inline(f"({coefficient}, integer{number})" for number, coefficient in linear.multiples)
    return f"Linear.mk {multiples} {inline(statements(linear.statements))} {integer(linear.constant)}"


def _constraint(constraint: Constraint | Linear) -> str:
    match constraint:
        case Linear(least=int(least), conditions=conditions) if conditions:
            return f"({_linear(constraint)}).atLeastIf {integer(least)} {inline(statements(conditions))}"
        case Linear(least=lowest, most=highest):
            return f"({_linear(constraint)}).between {optional(lowest)} {optional(highest)}"
        case Count(listed, least, most):
            return f".count {inline(statements(listed))} {integer(least)} {integer(most)}"
        case Differ(vertices):
            return f".differ {inline(vertices)}"
        case Connected(colour):
            return f".connected {colour}"
        case _:
            assert_never(constraint)
