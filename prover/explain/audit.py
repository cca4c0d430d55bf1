"""Check a sum against its problem, in whole numbers, with none of the code that found it.

Each tally must follow from the constraints, and each total that the page shows must come out again.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations

from ..errors import CertificationError
from ..flat.constraints import Count, Differ, Term
from ..flat.problem import Problem
from .sums import CellSum, Cover, Lot, Placement, RuleSum, Span, Tally


def audit(problem: Problem, argument: CellSum | RuleSum) -> None:
    _require(all(type(weight) is int for weight in argument.weights.values()), "a weight is not a whole number")
    _require(argument.modulus is None or (type(argument.modulus) is int and argument.modulus > 1), "a bad modulus")
    if isinstance(argument, RuleSum):
        _audit_rules(problem, argument)
    else:
        _audit_cells(problem, argument)


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise CertificationError(f"the sum failed its check: {fault}")


def _audit_rules(problem: Problem, argument: RuleSum) -> None:
    modulus = argument.modulus
    _check_tallies(problem, argument.weights)
    _require(argument.by_rules == _total(argument.weights.items(), modulus), "the rules have another total")
    said: dict[int, list[tuple[int, bool, int]]] = defaultdict(list)
    for tally, weight in argument.weights.items():
        for vertex, colour, affirmed, times in tally.terms:
            said[vertex].append((colour, affirmed, weight * times))
    shares = {
        vertex: {
            taken: sum(amount for colour, affirmed, amount in claims if (taken == colour) == affirmed)
            for taken in problem.domain(vertex)
        }
        for vertex, claims in said.items()
    }
    _require(argument.shares == shares and all(shares.values()), "a vertex adds something else")
    least = sum(min(share.values()) for share in shares.values())
    most = sum(max(share.values()) for share in shares.values())
    if modulus is not None:
        _require(all(_agree(share.values(), modulus) for share in shares.values()), "a colour changes the remainder")
        most = least
    _require(argument.by_vertices == (least, most), "the vertices have another total")
    _check_clash(argument.by_rules, argument.by_vertices, modulus)


def _audit_cells(problem: Problem, argument: CellSum) -> None:
    cover, weights, modulus = argument.cover, argument.weights, argument.modulus
    _check_cover(problem, cover)
    _require(weights.keys() == cover.demands.keys(), "the weights are not those of the board's cells")
    weighted = [(cover.demands[cell], weight) for cell, weight in weights.items() if weight != 0]
    _require(argument.by_cells == _total(weighted, modulus), "the cells have another total")
    pieces = Counter(lot.piece for lot in argument.lots)
    _require(pieces in (Counter([None]), Counter({each.piece for each in cover.placements})), "a piece is left out")
    lows, highs = [], []
    for lot in argument.lots:
        placements = [each for each in cover.placements if lot.piece in (None, each.piece)]
        mixes = {tuple(sorted(weights[cell] for cell in each.cells)) for each in placements}
        _require(lot.mixes == mixes, "a piece covers other weights")
        _check_number(cover, lot, placements)
        low, high = _covered(lot, modulus)
        lows.append(low)
        highs.append(high)
    by_pieces = tuple(None if None in ends else sum(end or 0 for end in ends) for ends in (lows, highs))
    _require(argument.by_pieces == by_pieces, "the pieces have another total")
    _check_clash(argument.by_cells, argument.by_pieces, modulus)


def _check_cover(problem: Problem, cover: Cover) -> None:
    scene = problem.legend.scene
    if scene is not None:
        drawn = [(each.vertex, each.colour, each.cells, each.piece) for each in cover.placements]
        groups = [
            [(g.first + i, g.colour, cells, g.pieces[i] if g.pieces else "") for i, cells in enumerate(g.members)]
            for g in scene.groups
            if g.kind == cover.kind
        ]
        cells = set(range(len(scene.places))) - problem.legend.holes
        _require(drawn in groups and cover.shape == scene.shape and cover.demands.keys() == cells, "another board")
    covering: dict[int, list[Placement]] = defaultdict(list)
    for placement in cover.placements:
        for cell in placement.cells:
            covering[cell].append(placement)
    _require(covering.keys() <= cover.demands.keys(), "a piece lies off the board")
    for cell, tally in cover.demands.items():
        _require(_counts(tally, covering[cell]), "a rule is not about its cell")
    _check_tallies(problem, [*cover.demands.values(), *cover.copies.values()])


def _counts(tally: Tally, placements: Iterable[Placement]) -> bool:
    return sorted(tally.terms) == sorted((each.vertex, each.colour, True, 1) for each in placements)


def _check_number(cover: Cover, lot: Lot, placements: Collection[Placement]) -> None:
    if lot.by_area:
        number, demands = lot.number.least or 0, cover.demands.values()
        is_exact = lot.piece is None and lot.number == (number, number) and all(t.least == t.most for t in demands)
        areas = {number * len(each.cells) for each in placements}
        _require(is_exact and areas == {sum(tally.least for tally in demands)}, "the area gives another number")
    elif lot.number != (0, None):
        tally = cover.copies.get(lot.piece)
        is_stated = tally is not None and _counts(tally, placements) and lot.number == (tally.least, tally.most)
        _require(is_stated, "no rule gives that number of copies")


def _covered(lot: Lot, modulus: int | None) -> Span:
    values = [sum(mix) for mix in lot.mixes]
    low, high = min(values), max(values)
    fewest, most = lot.number.least or 0, lot.number.most
    if modulus is not None:
        _require(_agree(values if fewest == most else [0, *values], modulus), "a piece changes the remainder")
        return Span(fewest * low, fewest * low) if fewest == most else Span(0, 0)
    if most is None:
        return Span(fewest * low if low >= 0 else None, fewest * high if high <= 0 else None)
    return Span(low * (fewest if low >= 0 else most), high * (most if high > 0 else fewest))


def _total(weighted: Collection[tuple[Tally, int]], modulus: int | None) -> Span:
    if modulus is None:
        least = sum(weight * (tally.least if weight > 0 else tally.most) for tally, weight in weighted)
        return Span(least, sum(weight * (tally.most if weight > 0 else tally.least) for tally, weight in weighted))
    _require(all(t.least == t.most or t.step % modulus == 0 for t, _ in weighted), "a rule leaves its remainder open")
    total = sum(weight * tally.least for tally, weight in weighted)
    return Span(total, total)


def _agree(numbers: Iterable[int], modulus: int) -> bool:
    return len({number % modulus for number in numbers}) == 1


def _check_clash(one: Span, other: Span, modulus: int | None) -> None:
    if modulus is None:
        _require(one.is_below(other) or other.is_below(one), "the two totals can be equal")
    else:
        _require(not _agree([one.least or 0, other.least or 0], modulus), "the two totals have the same remainder")


def positions_by_vertex(problem: Problem) -> dict[int, set[int]]:
    naming: dict[int, set[int]] = defaultdict(set)
    for position, constraint in enumerate(problem.constraints):
        for vertex in constraint.scope:
            naming[vertex].add(position)
    return naming


def _check_tallies(problem: Problem, tallies: Iterable[Tally]) -> None:
    naming = positions_by_vertex(problem)
    for tally in tallies:
        _require(_follows(problem, tally, naming), "a rule is not one of the problem's")


def _follows(problem: Problem, tally: Tally, naming: Mapping[int, set[int]]) -> bool:
    if tally.position is not None and tally.position in problem.counts:
        return _is_part_of(tally, problem.counts[tally.position])
    if tally.step > 1:
        return is_all_or_nothing(problem, tally, naming)
    if tally.least != 0 or tally.step != 1 or any(times != 1 for *_, times in tally.terms):
        return False
    if tally.position is not None and tally.position in problem.differs:
        is_within = Counter(term[0] for term in tally.terms) <= Counter(problem.differs[tally.position].vertices)
        return is_within and tally.most == 1 and {term[1:3] for term in tally.terms} == {(tally.terms[0][1], True)}
    if tally.most >= len(tally.terms):
        return tally.position is None
    pairs = combinations(tally.terms, 2)
    return tally.position is None and tally.most == 1 and all(_exclude(problem, *pair, naming) for pair in pairs)


def is_all_or_nothing(problem: Problem, tally: Tally, naming: Mapping[int, set[int]]) -> bool:
    """Without its first term none holds. With it, one count needs `most` of them, and another allows no more."""
    first, *others = tally.terms
    leader, colour, _, _ = first
    size, terms = tally.most, Counter(tally.terms)
    if (tally.least, tally.step) != (0, size) or any(term[1:] != (colour, True, 1) for term in terms):
        return False
    is_capped, is_filled = len(tally.terms) <= size, False
    nearby = set[int]().union(*(naming[vertex] for vertex, *_ in tally.terms[:2]))
    for count in (problem.counts[position] for position in nearby if position in problem.counts):
        stated, (least, most) = Counter(count.terms()), count.bounds
        is_capped |= stated == terms and most <= size
        rest = Counter(term for term in stated.elements() if term[0] != leader)
        needed = least - sum(times for v, c, is_, times in count.terms() if v == leader and (c == colour) == is_)
        is_filled |= rest <= Counter(others) and (needed >= size - 1 or needed > rest.total())
    absent = (leader, colour, False, 1)
    return is_capped and is_filled and all(_exclude(problem, absent, other, naming) for other in others)


def _is_part_of(tally: Tally, count: Count) -> bool:
    """The terms that it leaves out may add anything up to their weights."""
    whole, part = Counter(count.terms()), Counter(tally.terms)
    left_out: Counter[tuple[int, int, bool]] = Counter()
    for vertex, colour, affirmed, times in (whole - part).elements():
        left_out[vertex, colour, affirmed] += times
    rest = list(left_out.values())
    least, most = count.bounds
    if not rest:
        return part == whole and (tally.least, tally.most, tally.step) == (least, most, 1)
    step = tally.step
    keeps_step = step == 1 or (step > 1 and least == most and all(times % step == 0 for times in rest))
    return part <= whole and keeps_step and (tally.least, tally.most) == (max(least - sum(rest), least % step), most)


def _exclude(problem: Problem, one: Term, other: Term, naming: Mapping[int, set[int]]) -> bool:
    """Do the two statements break some one constraint, whatever the other vertices are?"""
    left: dict[int, set[int]] = {}
    for vertex, colour, affirmed, _ in (one, other):
        left[vertex] = {each for each in left.get(vertex, problem.domain(vertex)) if (each == colour) == affirmed}
    if not all(left.values()):
        return True
    for position in naming[one[0]] & naming[other[0]]:
        constraint = problem.constraints[position]
        if isinstance(constraint, Differ) and len(left) == 2 and len(left[one[0]] | left[other[0]]) == 1:
            return True
        if isinstance(constraint, Count):
            lowest = highest = 0
            for vertex, colour, affirmed, times in constraint.terms():
                truths = [(each == colour) == affirmed for each in left.get(vertex, problem.domain(vertex))]
                lowest += times if all(truths) else 0
                highest += times if any(truths) else 0
            if lowest > constraint.bounds[1] or highest < constraint.bounds[0]:
                return True
    return False
