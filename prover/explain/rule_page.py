"""The page for a sum with a weight on each rule: a table, and the board if there is one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ..draw.style import style_of
from ..flat.analysis.grid import shape_of
from ..flat.grid import SHADES, cell_name
from ..flat.problem import Problem
from ..solve.questions.faults import colour_name
from .board import board_cells
from .drawing import weighted_board
from .grammar import figure, listed, signed
from .lines import line_cells, scope_of
from .markup import bullets, framed, paragraphs, roomy_panel, text
from .sums import RuleSum, Tally
from .totals import conclusion, how_many, total

MOST_ROWS_IN_VIEW = 30
MOST_NAMED = 12
HEADINGS = ("Rule", "What it counts", "How many", "Weight")


def rule_page(problem: Problem, argument: RuleSum) -> str:
    """The argument must have passed its audit."""
    wording = _Wording(problem, argument)
    by_rules = total(argument.by_rules, argument.by_vertices, argument.modulus)
    by_vertices = total(argument.by_vertices, argument.by_rules, argument.modulus)
    plan = (
        "Each rule in the table counts something. Multiply each count by the rule's weight, and add them all up. "
        f"By what the rules ask, that total is {by_rules}."
    )
    words = (
        paragraphs([plan, wording.arithmetic(), f"Now add up the same total {wording.noun} by {wording.noun}."])
        + bullets(wording.shares())
        + paragraphs([f"So the total is {by_vertices}."])
    )
    parts = [
        "<h2>Why it cannot be done</h2>" + wording.with_board(words),
        "<h2>The rules and their weights</h2>" + wording.table(),
        conclusion(argument.by_rules, argument.by_vertices, argument.modulus),
    ]
    return framed(problem, wording.shape, "has no solution", parts)


def _some(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    return f"{', '.join(names[: MOST_NAMED - 2])} and {len(names) - MOST_NAMED + 2} more"


class _Wording:
    def __init__(self, problem: Problem, argument: RuleSum) -> None:
        self.problem, self.argument = problem, argument
        self.shape = None if problem.legend.scene else shape_of(problem)
        self.lines = line_cells(problem) if self.shape else {}
        self.noun = "cell" if self.shape and all(v < problem.visible for v in argument.shares) else "choice"
        self.has_look_alikes = problem.has_look_alikes
        self.has_shades = bool(self.shape) and not problem.legend.colour_names and style_of(problem) == "shading"

    def vertex(self, vertex: int) -> str:
        if vertex >= self.problem.visible:
            return f"hidden choice {vertex - self.problem.visible + 1}"
        if self.shape and self.problem.shape is None and not self.problem.legend.authored:
            return cell_name(divmod(vertex, self.shape[1]))
        return self.problem.vertex_name(vertex)

    def colour(self, vertex: int, colour: int) -> str:
        scene = self.problem.legend.scene
        if vertex >= self.problem.visible:
            return f"option {colour}"
        if scene is not None and vertex >= len(scene.places):
            return "chosen" if any(group.colour == colour for group in scene.groups) else "left out"
        value = self.problem.value(colour)
        name = SHADES[value] if self.has_shades and value in (0, 1) else colour_name(self.problem, colour)
        return f"{name} (option {colour})" if self.has_look_alikes else name

    def arithmetic(self) -> str:
        """The rules' total, with those of one weight taken together."""
        argument = self.argument
        is_lower = argument.by_vertices.is_below(argument.by_rules)
        counts: dict[int, int] = defaultdict(int)
        for tally, weight in argument.weights.items():
            counts[weight] += tally.least if argument.modulus or (weight > 0) == is_lower else tally.most
        result = argument.by_rules.least if is_lower else argument.by_rules.most
        products = " + ".join(f"({signed(weight)}) × {figure(counts[weight])}" for weight in sorted(counts)[::-1])
        sentence = f"Taking the rules of each weight together: {products} = {figure(result)}."
        roles = {
            (line.direction if (line := self.lines.get(scope_of(tally))) else None, weight, tally.period)
            for tally, weight in argument.weights.items()
        }
        if roles == {("row", 1, 0), ("column", -1, 0)}:
            return f"The rows in the table ask for {counts[1]} in all, and the columns for {counts[-1]}. {sentence}"
        return sentence

    def shares(self) -> Iterator[str]:
        groups: dict[str, list[int]] = defaultdict(list)
        for vertex, share in self.argument.shares.items():
            groups[self._adds(vertex, share)].append(vertex)
        for adds, vertices in groups.items():
            who = _some([self.vertex(vertex) for vertex in vertices])
            if len(vertices) > 1:
                everyone = f"Each of the {len(vertices)} {self.noun}s that are counted"
                who = everyone if len(groups) == 1 else f"Each of {who}"
            yield f"{who} adds {adds}."
        if not groups:
            yield "There is nothing for these rules to count."

    def _adds(self, vertex: int, share: Mapping[int, int]) -> str:
        colours: dict[int, list[str]] = defaultdict(list)
        for colour, amount in share.items():
            colours[amount].append(self.colour(vertex, colour))
        if len(colours) == 1 and len(share) > 1:
            return f"{figure(min(colours))}, however it is filled in"
        if len(share) == 1:
            return f"{figure(min(colours))}, since it is given"
        if vertex >= self.problem.visible:
            return listed(list(map(figure, sorted(colours))), "or")
        return listed([f"{figure(amount)} if it is {listed(names, 'or')}" for amount, names in sorted(colours.items())])

    def with_board(self, words: str) -> str:
        """There is a picture if the rules count only cells, and all of one colour."""
        kinds = {term[1:3] for tally in self.argument.weights for term in tally.terms}
        if self.shape is None or self.noun != "cell" or len(kinds) != 1 or not min(kinds)[1]:
            return words
        colour, cells = min(kinds)[0], board_cells(self.problem)
        amounts = dict.fromkeys(cells, 0)
        margins: dict[tuple[str, int], int] = defaultdict(int)
        for tally, weight in self.argument.weights.items():
            for vertex, _, _, times in tally.terms:
                if vertex in amounts:
                    amounts[vertex] += weight * times
            if scope_of(tally) in self.lines:
                margins[self.lines[scope_of(tally)]] += weight
        key = f"The number in a cell is what it adds if it is {self.colour(cells[0], colour)}."
        if margins:
            key += " The weights of rows and columns are in blue."
        return roomy_panel(weighted_board(self.shape, amounts, margins), words + paragraphs([key]))

    def table(self) -> str:
        rows = "<tr>" + "".join(f"<th>{heading}</th>" for heading in HEADINGS) + "</tr>"
        for tally, weight in self.argument.weights.items():
            amount = how_many(tally.least, tally.most, tally.step, sum(term[3] for term in tally.terms))
            cells = (self._rule(tally), self._counted(tally), amount, signed(weight))
            rows += "<tr>" + "".join(f"<td>{text(cell)}</td>" for cell in cells) + "</tr>"
        table, size = f'<div class="scroll"><table>{rows}</table></div>', len(self.argument.weights)
        return table if size <= MOST_ROWS_IN_VIEW else f"<details><summary>All {size} rules</summary>{table}</details>"

    def _rule(self, tally: Tally) -> str:
        if tally.position is None:
            return "no two of these go together"
        line = self.lines.get(scope_of(tally))
        unlabelled = f"{line.direction} {line.number + 1}" if line else f"constraint {tally.position}"
        return self.problem.constraints[tally.position].label or unlabelled

    def _counted(self, tally: Tally) -> str:
        groups: dict[str, list[str]] = defaultdict(list)
        for vertex, colour, affirmed, times in tally.terms:
            state = f"{'' if affirmed else 'not '}{self.colour(vertex, colour)}"
            groups[state if times == 1 else f"{state}, counted {times} times"].append(self.vertex(vertex))
        line = self.lines.get(scope_of(tally))
        if line is not None and len(groups) == 1:
            return f"cells of {line.direction} {line.number + 1} that are {min(groups)}"
        return "; ".join(f"{state}: {', '.join(names)}" for state, names in groups.items()) or "nothing"
