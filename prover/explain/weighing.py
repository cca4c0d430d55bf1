"""Find the plainest sum that settles a problem: a periodic colouring if one does, and otherwise small weights."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from ..flat.problem import Problem
from ..solve.backends.arguments.plan import MOST_TERMS
from .colourings import Motif, motifs
from .covers import cell_sums, covers_of, number_by_area
from .multipliers import Weights, cliques_of, counting_weights, modular_weights
from .sums import CellSum, Cover, Placement, RuleSum, Tally
from .tallies import rule_sum, tallies_of

MOST_RULES = 5_000
"""A longer table is no argument for a person."""


def can_be_weighed(problem: Problem) -> bool:
    return problem.terms <= MOST_TERMS and all(problem.domains.values())


def periodic_sum(problem: Problem) -> CellSum | None:
    """It needs no library. Equal weights are best, then counting with two weights, then parity, then three weights."""
    return _plainest(found for cover in covers_of(problem) if (found := _periodic(cover)) is not None)


def any_sum(problem: Problem) -> CellSum | RuleSum | None:
    """Weights for the cells if there are any, since those can be drawn, and otherwise for the rules."""
    on_cells = _plainest(found for cover in covers_of(problem) for found in _irregular(problem, cover))
    if on_cells is not None:
        return on_cells
    tallies = list(tallies_of(problem))
    candidates = list(_on_rules(problem, tallies))
    if not candidates and (cliques := cliques_of(problem)):
        candidates = list(_by_counting(problem, cliques + tallies))
    readable = [found for found in candidates if len(found.weights) <= MOST_RULES]
    return min(readable, key=_ugliness, default=None)


def _ugliness(found: CellSum | RuleSum) -> tuple[int, int, bool, int]:
    weights = list(found.weights.values())
    largest, used = max(map(abs, weights)), sum(weight != 0 for weight in weights)
    kinds = len(set(weights)) if isinstance(found, CellSum) else 0
    return largest, kinds, found.modulus is not None, used


def _plainest(candidates: Iterable[CellSum]) -> CellSum | None:
    return min(candidates, key=_ugliness, default=None)


def _periodic(cover: Cover) -> CellSum | None:
    area, columns = number_by_area(cover), cover.shape[1]

    @cache
    def unlike(period: int) -> list[Placement]:
        """Placements that lie a whole number of periods apart cover the same weights."""
        phase = {cell: (cell // columns % period, cell % columns % period) for cell in cover.demands}
        return list({(each.piece, *map(phase.get, each.cells)): each for each in cover.placements}.values())

    def proved_by(motif: Motif) -> Iterator[CellSum]:
        weights = {cell: motif.weight(*divmod(cell, columns)) for cell in cover.demands}
        return cell_sums(cover, weights, unlike(motif.period), area, motif.words)

    for found in proved_by(Motif("", ((1,),))):
        return found
    parities: list[CellSum] = []
    for motif in motifs(max(len(placement.cells) for placement in cover.placements)):
        if parities and len(set().union(*motif.rows)) > 2:
            break
        for found in proved_by(motif):
            if found.modulus is None:
                return found
            parities.append(found)
    return min(parities, key=lambda found: found.modulus or 0, default=None)


def _irregular(problem: Problem, cover: Cover) -> Iterator[CellSum]:
    area = number_by_area(cover)
    demands = [tally for tally in cover.demands.values() if tally.position is not None]
    tallies = list(dict.fromkeys([*demands, *cover.copies.values()]))

    def proved_by(weights: Weights) -> Iterator[CellSum]:
        of_cells = {cell: weights.get(tally, 0) for cell, tally in cover.demands.items()}
        if max(of_cells.values()) <= 0:
            of_cells = {cell: -weight for cell, weight in of_cells.items()}
        if any(of_cells.values()):
            yield from cell_sums(cover, of_cells, cover.placements, area)

    everything = tuple((each.vertex, each.colour, True, 1) for each in cover.placements)
    modular = modular_weights(problem, tallies if area is None else [*tallies, Tally(everything, area, area, None)])
    if modular is not None:
        yield from proved_by(modular[0])
    for weights in counting_weights(problem, tallies, placements_only=True):
        if found := list(proved_by(weights)):
            yield from found
            return


def _on_rules(problem: Problem, tallies: Sequence[Tally]) -> Iterator[RuleSum]:
    modular = modular_weights(problem, tallies)
    if modular is not None and (found := rule_sum(problem, *modular)) is not None:
        yield found
    yield from _by_counting(problem, tallies)


def _by_counting(problem: Problem, tallies: Sequence[Tally]) -> Iterator[RuleSum]:
    for weights in counting_weights(problem, tallies, placements_only=False):
        if (found := rule_sum(problem, weights)) is not None:
            yield found
            return
