"""See a problem as covering a board with tiles or edges, and find what a choice of weights for the cells proves.

A constraint is about a cell if it counts exactly the placements that cover that cell. Its label plays no part.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from math import gcd
from typing import Literal, TypeGuard

from ..constraints.stated import stated_model
from ..flat.constraints import Term
from ..flat.grid import Cell, Shape
from ..flat.problem import Problem
from .board import MOST_CELLS
from .sums import CellSum, Cover, Lot, Placement, Span, Tally
from .tallies import tally_of, weighted_span, without_helpers


def covers_of(problem: Problem) -> Iterator[Cover]:
    scene = problem.legend.scene
    if scene is None:
        yield from _covers_by_vertices(problem)
    elif scene.shape is not None:
        cells = [cell for cell in range(len(scene.places)) if cell not in problem.legend.holes]
        for group in scene.groups:
            if group.kind != "regions" and group.members:
                parts = zip(group.vertices, group.members, group.pieces or [""] * len(group.members), strict=True)
                placements = [Placement(vertex, group.colour, members, piece) for vertex, members, piece in parts]
                yield _cover(problem, group.kind, scene.shape, cells, placements)


def _covers_by_vertices(problem: Problem) -> Iterator[Cover]:
    """A Model whose vertices are tuples of cells lies on the board that those cells make up."""
    model = stated_model(problem)
    members = [set(place) for place in model.places if _is_several_cells(place)] if model else []
    if not members or len(members) < problem.visible:
        return
    rows, columns = (1 + max(cell[axis] for cells in members for cell in cells) for axis in (0, 1))
    if rows * columns > MOST_CELLS:
        return
    numbered = [tuple(sorted(row * columns + column for row, column in cells)) for cells in members]
    counted = {colour for count in problem.counts.values() for vertex, colour in count.is_ if vertex < problem.visible}
    for colour in sorted(counted):
        placements = [Placement(vertex, colour, cells, "") for vertex, cells in enumerate(numbered)]
        yield _cover(problem, "vertices", (rows, columns), sorted(set[int]().union(*numbered)), placements)


def _is_several_cells(place: Hashable) -> TypeGuard[tuple[Cell, ...]]:
    def is_cell(part: object) -> bool:
        return isinstance(part, tuple) and len(part) == 2 and all(type(each) is int and each >= 0 for each in part)

    return isinstance(place, tuple) and len(place) > 1 and all(map(is_cell, place))


def _cover(
    problem: Problem,
    kind: Literal["tiles", "edges", "vertices"],
    shape: Shape,
    cells: Sequence[int],
    placements: Sequence[Placement],
) -> Cover:
    stated: dict[tuple[Term, ...], list[Tally]] = defaultdict(list)
    for position, count in problem.counts.items():
        tally = without_helpers(problem, tally_of(position, count))
        if tally.terms or count.size == 0:
            stated[tuple(sorted(tally.terms))].append(tally)
    at: dict[int, list[Term]] = {cell: [] for cell in cells}
    of: dict[str | None, list[Term]] = defaultdict(list)
    for placement in placements:
        term = (placement.vertex, placement.colour, True, 1)
        for cell in placement.cells:
            at[cell].append(term)
        of[placement.piece].append(term)
        of[None].append(term)

    def tightest(terms: list[Term]) -> Tally:
        says_nothing = Tally(tuple(terms), 0, len(terms), None)
        return min(stated.get(tuple(terms)) or [says_nothing], key=lambda each: each.most - each.least)

    demands = {cell: tightest(terms) for cell, terms in at.items()}
    # A count of nothing may be about a piece that fits nowhere, so it is a cell's only if the others have the same.
    usual = {(tally.least, tally.most) for tally in demands.values() if tally.terms}
    for cell, tally in demands.items():
        if not tally.terms and usual != {(tally.least, tally.most)}:
            demands[cell] = Tally((), 0, 0, None)
    copies = {piece: tightest(terms) for piece, terms in of.items() if tuple(terms) in stated}
    return Cover(kind, shape, tuple(placements), demands, copies)


def number_by_area(cover: Cover) -> int | None:
    """How many placements are chosen, if they are all of one size and each cell is covered a known number of times."""
    sizes = {len(placement.cells) for placement in cover.placements}
    if len(sizes) != 1 or any(tally.period != 0 for tally in cover.demands.values()):
        return None
    number, left_over = divmod(sum(tally.least for tally in cover.demands.values()), sizes.pop())
    return None if left_over else number


def cell_sums(
    cover: Cover, weights: Mapping[int, int], placements: Iterable[Placement], area: int | None, pattern: str = ""
) -> Iterator[CellSum]:
    """What these weights prove, the plainest first. `placements` may leave out any that repeat another's weights."""
    mixes: dict[str, set[tuple[int, ...]]] = defaultdict(set)
    for placement in placements:
        mixes[placement.piece].add(tuple(sorted([weights[cell] for cell in placement.cells])))
    weighted = [(cover.demands[cell], weight) for cell, weight in weights.items() if weight != 0]
    by_cells = weighted_span(weighted, None)
    choices = list(_lots(cover, mixes, area))
    for lots in choices:
        by_pieces = _span_of(lots)
        if by_cells.is_below(by_pieces) or by_pieces.is_below(by_cells):
            yield CellSum(cover, weights, None, lots, by_cells, by_pieces, pattern)
    total = sum(weight * tally.least for tally, weight in weighted)
    period_of_cells = gcd(*(tally.period for tally, _ in weighted))
    for lots in choices:
        period, covered = period_of_cells, 0
        for lot in lots:
            first, *others = lot.values
            period = gcd(period, *(other - first for other in others))
            if lot.number.least == lot.number.most:
                covered += first * (lot.number.least or 0)
            else:
                period = gcd(period, first)
        modulus = next(
            (m for m in range(2, min(period, MOST_CELLS) + 1) if period % m == 0 != (total - covered) % m), None
        )
        if modulus is not None:
            yield CellSum(cover, weights, modulus, lots, Span(total, total), Span(covered, covered), pattern)


def _lots(cover: Cover, mixes: Mapping[str, set[tuple[int, ...]]], area: int | None) -> Iterator[tuple[Lot, ...]]:
    def number(piece: str | None) -> Span:
        tally = cover.copies.get(piece)
        return Span(0, None) if tally is None else Span(tally.least, tally.most)

    every = frozenset[tuple[int, ...]]().union(*mixes.values())
    yield (Lot(None, every, Span(0, None)),)
    if None in cover.copies:
        yield (Lot(None, every, number(None)),)
    if len(mixes) > 1 and cover.copies:
        yield tuple(Lot(piece, frozenset(mixes[piece]), number(piece)) for piece in sorted(mixes))
    if area is not None:
        yield (Lot(None, every, Span(area, area), by_area=True),)


def _span_of(lots: Sequence[Lot]) -> Span:
    lows: list[int | None] = []
    highs: list[int | None] = []
    for lot in lots:
        low, high = lot.values[0], lot.values[-1]
        fewest, most = lot.number
        lows.append(_times(low, fewest if low >= 0 else most))
        highs.append(_times(high, fewest if high <= 0 else most))
    return Span(*(None if None in ends else sum(filter(None, ends)) for ends in (lows, highs)))


def _times(value: int, number: int | None) -> int | None:
    return None if number is None else value * number
