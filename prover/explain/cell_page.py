"""The page for a sum with a weight on each cell. Every sentence is made from the numbers that `audit` checked."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ..checker.statement import plural
from ..flat.grid import cell_name
from ..flat.problem import Problem
from ..solve.questions.faults import colour_name
from .drawing import weighted_board
from .grammar import figure, listed
from .markup import bullets, framed, paragraphs, roomy_panel
from .sums import CellSum, Lot, Tally
from .totals import conclusion, how_many, remainder, total

MOST_MIXES_NAMED = 3


def cell_page(problem: Problem, argument: CellSum) -> str:
    """The argument must have passed its audit."""
    wording = _Wording(problem, argument)
    drawing = weighted_board(argument.cover.shape, argument.weights, {})
    parts = [
        "<h2>The rules that matter</h2>" + bullets(wording.rules()),
        "<h2>Why it cannot be done</h2>" + roomy_panel(drawing, paragraphs(wording.steps())),
        conclusion(argument.by_cells, argument.by_pieces, argument.modulus),
    ]
    return framed(problem, argument.cover.shape, "has no solution", parts)


class _Wording:
    def __init__(self, problem: Problem, argument: CellSum) -> None:
        self.problem, self.argument, self.cover = problem, argument, argument.cover
        self.census = Counter(argument.weights.values())
        self.pieces = {each.piece for each in self.cover.placements}
        are_pairs = all(len(each.cells) == 2 for each in self.cover.placements)
        self.noun = {"tiles": "tile", "edges": "edge", "vertices": "pair" if are_pairs else "group"}[self.cover.kind]

    def name(self, lot: Lot) -> str:
        piece = min(self.pieces) if len(self.pieces) == 1 else lot.piece
        return piece or self.noun

    def rules(self) -> Iterator[str]:
        if self.cover.kind == "vertices":
            colour = colour_name(self.problem, self.cover.placements[0].colour)
            yield f"Each vertex is a {self.noun} of cells. It is chosen if it is {colour}, and then it covers them."
        elif self.cover.kind == "edges":
            yield "A chosen edge covers the two cells at its ends."
        groups: dict[str, list[int]] = defaultdict(list)
        for cell, tally in self.cover.demands.items():
            groups[self._times(tally)].append(cell)
        for place, (times, cells) in enumerate(sorted(groups.items(), key=lambda group: len(group[1])), 1):
            if place == len(groups):
                yield f"{'Every other cell' if place > 1 else 'Every cell'} is covered by {times}."
            else:
                names = listed([cell_name(divmod(cell, self.cover.shape[1])) for cell in cells])
                yield f"{'Each of ' if len(cells) > 1 else ''}{names} is covered by {times}."
        for lot in self.argument.lots:
            if not lot.by_area and lot.number.most is not None:
                what = f"copies of {lot.piece}" if lot.piece else f"{self.noun}s"
                yield f"The number of {what} is {how_many(lot.number.least or 0, lot.number.most)}."

    def _times(self, tally: Tally) -> str:
        if tally.period > 1 and self.argument.modulus is not None:
            number = remainder(tally.least, tally.step)
            return f"{number} of {self.noun}s" if tally.step == 2 else f"a number of {self.noun}s that is {number}"
        if not tally.terms and tally.position is None:
            return f"no {self.noun}, since none fits there"
        return f"{how_many(tally.least, tally.most)} {self.noun}{'' if tally.most == 1 else 's'}"

    def steps(self) -> Iterator[str]:
        argument = self.argument
        yield self._colouring()
        yield " ".join(map(self._lot, argument.lots))
        by_pieces = total(argument.by_pieces, argument.by_cells, argument.modulus)
        yield f"So, added up {self.noun} by {self.noun}, the weight that is covered is {by_pieces}."
        yield self._cells()

    def _colouring(self) -> str:
        if len(self.census) == 1:
            return f"Give every cell the weight {figure(min(self.census))}."
        if len(self.census) > 2:
            return "Give each cell the weight that is written in it."
        how = self.argument.pattern or "as in the picture"
        dark, light = figure(max(self.census)), figure(min(self.census))
        return f"Colour the board {how}. A dark cell weighs {dark}, and a light cell weighs {light}."

    def _lot(self, lot: Lot) -> str:
        weight = f"a weight of {listed(list(map(figure, lot.values)), 'or')}"
        if len(self.census) == 2 and len(lot.mixes) <= MOST_MIXES_NAMED:
            dark = max(self.census)
            mixes = sorted((mix.count(dark), len(mix) - mix.count(dark)) for mix in lot.mixes)
            cells = ", or ".join(f"{d} dark and {plural(light, 'light cell')}" for d, light in mixes)
            weight = f"{'one of each' if mixes == [(1, 1)] else cells}: {weight}"
        sentence = f"Each {self.name(lot)} covers {weight}."
        if lot.by_area:
            area, size = sum(tally.least for tally in self.cover.demands.values()), len(min(lot.mixes))
            sentence += (
                f" Each covers {plural(size, 'cell')}, so there are {area} ÷ {size} = {lot.number.least} of them."
            )
        elif lot.number.most is not None:
            sentence += f" The number used is {how_many(lot.number.least or 0, lot.number.most)}."
        return sentence

    def _cells(self) -> str:
        argument = self.argument
        if len(self.census) == 2:
            counts = [self.census[weight] for weight in sorted(self.census, reverse=True)]
            board = f"{plural(counts[0], 'dark cell')} and {plural(counts[1], 'light cell')}"
        else:
            board = listed([f"{plural(n, 'cell')} of weight {figure(w)}" for w, n in sorted(self.census.items())])
        by_cells = total(argument.by_cells, argument.by_pieces, argument.modulus)
        tallies = [self.cover.demands[cell] for cell, weight in argument.weights.items() if weight != 0]
        if argument.modulus is not None and all(tally.period == 0 for tally in tallies):
            by_cells = f"{figure(argument.by_cells.least)}, which is {by_cells}"
        is_once = all(tally.least == tally.most == 1 for tally in tallies)
        how = "Added up cell by cell" if is_once else "Counting each cell as often as it is covered"
        return f"But the board has {board}. {how}, the weight that is covered is {by_cells}."
