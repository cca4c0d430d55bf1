"""The reasons of a verified certificate, as the terms that the rules in Lean take. Lean trusts none of them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..checker.problem import Connected, Count, Differ, Problem
from ..checker.refutation import check_reasons
from ..checker.replay import Clause
from ..checker.rules import Rules
from .limits import Budget
from .pieces import CheckedList, Item, halves
from .replaying import code_of, replay
from .syntax import Fragment, inline, raw, raw_integer, raw_list, table

HEADINGS = {(1, 0): "down", (-1, 0): "up", (0, 1): "right", (0, -1): "left"}
BOUNDS_OF_A_VERTEX = {"some_colour": "someColour", "one_colour": "oneColour"}
LINE_WORK, TERM_WORK = 100, 25
"""What a reason costs the kernel, and each literal or vertex that it has to look at."""
DECLARATIONS = {
    "derived": ("derivations", "Derivation", "Derivation.check context (resultsOf derivations)"),
    "wall": ("walls", "Walls", "fun w => w.isValid context"),
    "crossing": ("rivals", "Rivals", "fun r => r.areValid context"),
    "descent": ("depths", "Depths", "fun d => d.areValid context"),
    "symmetry": ("mappings", "Mapping", "fun m => m.isSymmetry context.toTables (constraintsOf left)"),
}
"""For each rule that needs a list of them: its name, the type of its items, and their test."""


class Rule(NamedTuple):
    module: str
    reason: str
    """The type of what it is given."""
    test: str
    sound: str


RULES = {
    "tautology": Rule("Scope", "Unit", "byTautology", "byTautology_sound"),
    "cube": Rule("Scope", "Unit", "byCube context scope", "byCube_sound"),
    "block": Rule("Scope", "Nat", "byBlock context (.ofList scope.excused)", "byBlock_sound"),
    "sum": Rule(
        "Sums",
        "List (Nat × Cited)",
        "checkSum context fun _ => none",
        "bySum_sound (derived := fun _ => none) fun _ _ _ => nofun",
    ),
    "cut": Rule("Cuts", "Cut", "Cut.check context", "byCut_sound"),
    "wall": Rule("Walls", "Nat × Nat × Nat × Heading", "byWall context (.ofList walls)", "byWall_sound walls_ok"),
    "crossing": Rule(
        "Crossings", "Nat × Crossing", "byCrossing context (.ofList rivals)", "byCrossing_sound rivals_ok"
    ),
    "descent": Rule("Depths", "Nat × Nat", "byDescent context (levelsOf depths)", "byDescent_sound depths_ok"),
    "symmetry": Rule(
        "Symmetry", "Nat × Nat", "bySymmetry (clausesOf context scope mappings)", "bySymmetry_sound mappings_ok"
    ),
    "derived": Rule(
        "Derivations",
        "List (Nat × Cited)",
        "checkSum context (resultsOf derivations).first",
        "bySum_sound (results_hold · derivations_ok)",
    ),
}
"""A file has only the modules of the rules that its proof uses. The last is a sum that cites a derived bound."""


def refutation(
    folder: Path, problem: Problem, excused: list[list[int]] | None, cube: Sequence[int], budget: Budget
) -> Fragment:
    """It defines a `scope`, and proves that it is `empty`. Lean has the problem as `left` and as `tables`."""
    budget.foresee((folder / "reasons.jsonl").stat().st_size // 4)
    rules = Rules(problem, excused, cube=cube)
    _, formula = check_reasons(folder, rules)
    translation = _Translation(rules, formula)
    for line in (folder / "reasons.jsonl").read_text("utf-8-sig").split("\n"):
        if line.strip():
            translation.add(json.loads(line))
    used = {name: RULES[name] for name in translation.places} or {"tautology": RULES["tautology"]}
    declared = [("meanings", "Declaration", "context.isFounded"), *filter(None, map(DECLARATIONS.get, used))]
    lists = [CheckedList(name, kind, translation.items[name], test) for name, kind, test in declared]
    lists += [
        CheckedList(f"{name}Lines", f"(List Nat × {rule.reason})", translation.items[name], _justified_by(rule))
        for name, rule in used.items()
    ]
    budget.spend(sum(each.work for each in lists))
    meanings, *others = lists
    seen = inline(raw_list(solution[: problem.visible]) for solution in excused or ())
    clauses = halves([f"{name}Lines.map (·.1)" for name in used], "({} ++ {})")
    follows = [f"(Sound.follows ({rule.sound}) {name}Lines_ok)" for name, rule in used.items()]
    order = [place for name in used for place in translation.places[name]]
    text = f"""\
noncomputable def scope : Scope := ⟨{_literals(cube)}, {seen}, {_pairs(rules.symmetries.order or ())}⟩
{meanings.definitions()}
noncomputable def context : Context left := .of tables meanings
{meanings.theorems()}
{"".join(each.definitions() + each.theorems() for each in others)}
noncomputable def clauses : List (List Nat) := {clauses}
theorem follows : Follows context scope clauses := {halves(follows, "(Follows.append {} {})")}
{replay(folder, formula, order, budget)}
theorem empty : scope.IsEmpty tables := follows.isEmpty meanings_ok unsatisfiable
"""
    return Fragment(text, ("Checker.KernelReplay", *(f"Checker.{rule.module}" for rule in used.values())))


def _justified_by(rule: Rule) -> str:
    return f"justifies context ({rule.test})"


def _applied(name: str, *arguments: int | str) -> str:
    return f"({' '.join([name, *(raw(each) if isinstance(each, int) else each for each in arguments)])})"


def _tuple(first: int | str, second: int | str, *others: int | str) -> str:
    return _applied("Prod.mk", first, _tuple(second, *others) if others else second)


def _literals(literals: Iterable[int]) -> str:
    return raw_list(map(code_of, literals))


def _pairs(pairs: Iterable[Sequence[int]]) -> str:
    return inline(_tuple(*pair) for pair in pairs)


def _terms(literals: Sequence[int], weights: Sequence[int] | None) -> str:
    return _pairs(zip(weights or [1] * len(literals), map(code_of, literals), strict=True))


def _anchor(anchor: Any) -> str:
    return _applied(f"Anchor.{anchor[0]}", anchor[1])


def _bijection(images: Sequence[int] | None) -> str:
    if images is None:
        return "(Bijection.mk 0 id id)"
    inverse = sorted(range(len(images)), key=images.__getitem__)
    return _applied("Bijection.mk", len(images), table(images), table(inverse))


class _Translation:
    """It takes the lines in order, once `rules` has read them all."""

    def __init__(self, rules: Rules, formula: Sequence[Clause]) -> None:
        self.items: dict[str, list[Item]] = defaultdict(list)
        """For each kind of declaration, and for each rule."""
        self.places: dict[str, list[int]] = defaultdict(list)
        """Where each rule's clauses stand in the formula."""
        self._rules, self._problem, self._clauses = rules, rules.meanings.problem, enumerate(formula)
        self._depths: list[int] = []  # their colours
        self._looked_at = 0  # literals and vertices, for the present line

    def add(self, line: Any) -> None:
        self._looked_at = 0
        match line["rule"]:
            case "define":
                terms = _terms(line["of"], line.get("weights"))
                for variable, least in zip(line["variables"], line["at_least"], strict=True):
                    self._mean(variable, _applied("Meaning.atLeast", raw_integer(least), terms), len(line["of"]))
            case "derive":
                self._derive(line)
            case "walls":
                self._declare_walls(line)
            case "depths":
                self._declare_depths(line)
            case "mapping":
                images = _bijection(line.get("vertices")), _bijection(line.get("colours"))
                self._looked_at = sum(map(len, self._problem.domains)) // 4 + len(self._problem.edges) // 2
                self._looked_at += sum(map(self._size_of, range(len(self._problem.constraints)))) // (
                    1 if "vertices" in line else 8
                )
                self._keep("mappings", _applied("Mapping.mk", *images, _literals(line["equal"])))
            case "order":
                pass  # it is part of the scope
            case _:
                place, clause = next(self._clauses)
                self._looked_at = len(clause)
                rule, reason = self._reason(line, clause)
                self._keep(rule, _tuple(_literals(clause), reason))
                self.places[rule].append(place)

    def _keep(self, name: str, term: str) -> None:
        self.items[name].append(Item(term, LINE_WORK + TERM_WORK * self._looked_at))

    def _colour(self, position: int) -> int:
        return self._problem.constraint(position, Connected).colour

    def _size_of(self, position: int) -> int:
        match self._problem.constraints[position]:
            case Count(statements):
                return len(statements)
            case Differ(vertices):
                return len(vertices)
            case _:
                return 1

    # Declarations

    def _mean(self, variable: int, meaning: str, size: int = 0) -> None:
        rank = len(self.items["meanings"]) + 1
        self.items["meanings"].append(Item(_tuple(variable, rank, meaning), 20 + 8 * size))

    def _derive(self, line: Any) -> None:
        number = len(self.items["derivations"])
        _, (literals, weights), least = self._rules.sums.derived[number]
        terms = sorted(zip(weights or (), map(code_of, literals), strict=True), key=lambda term: term[1])
        result = _applied("Bound.mk", _pairs(terms), raw_integer(least))
        self._keep(
            "derivations", _applied("Derivation.mk", number, self._bounds(line), line.get("divisor", 1) - 1, result)
        )

    def _declare_walls(self, line: Any) -> None:
        rows, columns, anchors = line["rows"], line["columns"], list(map(_anchor, line["anchors"]))
        self._looked_at = len(self._problem.edges)
        for turns in range(4):
            side = _applied("Side.mk", self._colour(line["constraint"]), rows, columns, turns)
            first, width = line["first"] + turns * (rows - 1) * (columns - 1), (columns, rows)[turns % 2]
            ends = anchors[(turns + 1) % 4], anchors[(turns + 3) % 4]
            self._keep("walls", _applied("Walls.mk", side, line["constraint"], max(first, 0), *ends))
            for point in range((rows - 1) * (columns - 1)):
                r, c = divmod(point, width - 1)
                self._mean(first + point, _applied("Meaning.wall", side, r + 1, c))

    def _declare_depths(self, line: Any) -> None:
        colour = self._colour(line["constraint"])
        vertices = [vertex for vertex, domain in enumerate(self._problem.domains) if colour in domain]
        levels, width = [], max(len(vertices) - 1, 1).bit_length()
        for vertex, digits, earlier in zip(vertices, line["digits"], line["earlier"], strict=True):
            levels.append(_applied("Level.mk", vertex, code_of(earlier), _literals(digits)))
            for place, variable in enumerate(reversed(digits)):
                self._mean(variable, _applied("Meaning.digit", colour, vertex, place))
        self._depths.append(colour)
        self._looked_at = width * len(vertices)
        self._keep("depths", _applied("Depths.mk", line["constraint"], colour, width, inline(levels)))

    # Reasons

    def _reason(self, line: Any, clause: Clause) -> tuple[str, int | str]:
        """The rule, and what it is given."""
        match rule := line["rule"]:
            case "sum":
                false = {self._rules.meanings.false, *clause}
                if any(-literal in false for literal in false):
                    return "tautology", "()"
                cites_derived = any(cited[0] == "derived" for cited in line["bounds"])
                return "derived" if cites_derived else rule, self._bounds(line)
            case "cut":
                return rule, self._cut(line)
            case "wall":
                (r, c), (to_r, to_c) = line["from"], line["to"]
                return rule, _tuple(line["side"], r, c - 1, f"Heading.{HEADINGS[to_r - r, to_c - c]}")
            case "crossing":
                return rule, self._crossing(line)
            case "descent":
                return rule, _tuple(self._depths.index(self._colour(line["constraint"])), line["vertex"])
            case "symmetry":
                return rule, _tuple(line["mapping"], line["step"])
            case "block":
                return rule, line["solution"]
            case _:
                return "cube", "()"

    def _bounds(self, line: Any) -> str:
        times = line.get("times", [1] * len(line["bounds"]))
        return inline(_tuple(*each) for each in zip(times, map(self._cited, line["bounds"]), strict=True))

    def _cited(self, cited: Any) -> str:
        kind, first, *rest = cited
        match kind:
            case "define":
                self._looked_at += len(self._rules.meanings.definitions[first].literals)
                return _applied("Cited.define", code_of(first))
            case "derived":
                self._looked_at += len(self._rules.sums.derived[first][1][0])
                return _applied("Cited.derived", first)
            case "literal":
                return _applied("Cited.literal", code_of(first))
            case "if":
                self._looked_at += len(self._rules.meanings.definitions[abs(first)].literals)
                return _applied("Cited.given", code_of(first))
            case "clause":
                return _applied("Cited.clause", _literals(first), self._cut(*rest))
            case "some_colour" | "one_colour":
                self._looked_at += len(self._problem.domains[first])
                return _applied(f"Cited.{BOUNDS_OF_A_VERTEX[kind]}", first)
            case _:
                self._looked_at += self._size_of(first)
                return _applied(f"Cited.{kind}", first, *rest)

    def _cut(self, reason: Any) -> str:
        anchors = reason["inside"], reason["outside"]
        self._looked_at += 2 * len(reason["side"]) + sum(self._size_of(n) for kind, n in anchors if kind == "count")
        position = reason["constraint"]
        return _applied("Cut.mk", position, self._colour(position), raw_list(reason["side"]), *map(_anchor, anchors))

    def _crossing(self, line: Any) -> str:
        positions, known = line["constraints"], self.items["rivals"]
        rivals = _applied("Rivals.mk", line["rows"], line["columns"], *map(self._colour, positions), *positions)
        item = Item(rivals, TERM_WORK * len(self._problem.edges))
        if item not in known:
            known.append(item)
        if "square" in line:
            return _tuple(known.index(item), _applied("Crossing.square", *line["square"]))
        self._looked_at += 2 * (line["rows"] + line["columns"])
        return _tuple(known.index(item), _applied("Crossing.border", *line["at"]))
