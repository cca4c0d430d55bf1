"""Rules that repeat along a strip, though the constraints that they were lowered to do not.

Each step here keeps the solutions, and gives each helper that it adds just one colour in any solution.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise, product
from math import inf
from typing import Any

from ..checker.problem import Statement
from ..constraints.literals import Literal
from ..constraints.lowering import Has, total_of
from ..constraints.parity import Parity
from ..constraints.stated import StatedModel, stated_model
from .layout import Layout, Sum

FAR = 12  # columns. A count that spans more is taken to run along the strip
MOST_HELPERS = 24  # and so is one that has more of these
MOST_PIVOTS = 32
NEW_COLOURS = 2


def arrange_and_restate(layout: Layout, sticking_out: bool) -> None:
    parities = _without_parities(layout)
    layout.arrange(sticking_out, scopes=[])  # it shows which sums are short, and the next which vertices are pivots
    short = _short_sums(layout)
    layout.arrange(sticking_out, _scopes(layout, short, pivots=set()))
    if pivots := _pivots(layout):
        layout.arrange(sticking_out, _scopes(layout, _short_sums(layout, pivots), pivots))
    _drop_idle_helpers(layout, parities)
    _sort_neighbouring_helpers(layout, short)

    editor = _Editor(layout)
    for parity in parities:
        editor.chain(*parity)
    layout.sums = [restated for each in layout.sums for restated in editor.with_constant_bounds(each)]
    editor.finish()
    editor.relay(_pivots(layout))
    editor.finish()


ParityRule = tuple[int, list[Has], list[Has], int]
"""The remainder of how many of the first facts hold, if all the second do; and the position of its first constraint."""


def _without_parities(layout: Layout) -> list[ParityRule]:
    """A parity is lowered to a tree of adders, whose depth grows with the strip. So its constraints are taken out."""
    model = stated_model(layout.problem)
    if model is None:
        return []
    parities, dropped = [], set[int]()
    for statement, (first, end) in zip(model.statements, pairwise(model.constraints_before), strict=True):
        if isinstance(statement, Parity):
            weights, constant = total_of(statement.total, model.bindings, model.totals).in_statements()
            bits = [each for each, weight in weights.items() if weight % 2]
            conditions = [_has(model, literal) for literal in statement.only_if]
            parities.append(((statement.remainder - constant) % 2, bits, conditions, first))
            dropped.update(range(first, end))
    layout.sums = [each for each in layout.sums if each.source not in dropped]
    return parities


def _has(model: StatedModel, literal: Literal) -> Has:
    vertex, colours = model.bindings[literal.variable]
    return Has(vertex, colours[literal.value], literal.holds)


def _drop_idle_helpers(layout: Layout, parities: Sequence[ParityRule]) -> None:
    """Those of the adders are left with nothing to do."""
    problem = layout.problem
    used = {vertex for each in layout.sums for vertex in each.vertices}.union(layout.links)
    used.update(each.vertex for _, bits, conditions, _ in parities for each in (*bits, *conditions))
    used.update(vertex for vertex, _, _ in (problem.objective.terms if problem.objective else ()))
    idle = {helper for helper in range(problem.visible, problem.vertices) if layout.domains[helper]} - used
    layout.columns = [[vertex for vertex in column if vertex not in idle] for column in layout.columns]


def _short_sums(layout: Layout, pivots: Container[int] = ()) -> list[Sum]:
    """Only these say where a helper belongs. The helpers' own positions need not be right yet."""
    positions, visible, short = layout.positions(), layout.problem.visible, []
    for each in layout.sums:
        vertices = [vertex for vertex in each.vertices if vertex not in pivots]
        columns = [positions[vertex][0] for vertex in vertices if vertex < visible]
        if len(vertices) - len(columns) <= MOST_HELPERS and max(columns, default=0) - min(columns, default=0) <= FAR:
            short.append(each)
    return short


def _scopes(layout: Layout, sums: Sequence[Sum], pivots: set[int]) -> list[set[int]]:
    """Those with a vertex of the user's own come first, or a chain of helpers would all stay with its first link.

    An empty one follows each statement, so that a helper's definition does not run on into whatever was stated next.
    """
    model, scopes = stated_model(layout.problem), list[set[int]]()
    begins_a_statement = set(model.constraints_before if model else ())
    for each in sums:
        scopes += [set()] if each.source in begins_a_statement else []
        scopes += [scope] if len(scope := set(each.vertices) - pivots) > 1 else []
    return sorted(scopes, key=lambda scope: min(scope, default=0) >= layout.problem.visible)


def _sort_neighbouring_helpers(layout: Layout, sums: Sequence[Sum]) -> None:
    """By what these sums say of them. A script that goes through a set makes its helpers in no regular order."""
    visible, positions = layout.problem.visible, layout.positions()

    def seen_from(helper: int, vertex: int) -> tuple[int, ...]:
        if vertex >= visible:
            return (vertex == helper,)
        column, number = positions[vertex]
        return max(-FAR, min(column - positions[helper][0], FAR)), number

    uses: dict[int, list[Any]] = defaultdict(list)
    for each in sums:
        for helper in {vertex for vertex in each.vertices if vertex >= visible}:
            statements = sorted((seen_from(helper, vertex), *rest) for vertex, *rest in each.statements)
            uses[helper].append((each.least, each.most, statements))
    for column in layout.columns:
        runs = [list(run) for _, run in groupby(column, key=lambda vertex: vertex >= visible)]
        column[:] = [vertex for run in runs for vertex in sorted(run, key=lambda each: sorted(uses[each]))]


def _pivots(layout: Layout) -> set[int]:
    """The vertices that counts all along the strip speak of, such as the condition of a rule about every cell."""
    positions, spans = layout.positions(), defaultdict[int, set[tuple[int, int]]](set)
    for each in layout.sums:
        columns = [positions[vertex][0] for vertex in each.vertices]
        if columns and (span := (min(columns), max(columns)))[0] < span[1]:
            for vertex in each.vertices:
                spans[vertex].add(span)
    pivots = {vertex for vertex, own in spans.items() if len(own) > FAR}
    return pivots if len(pivots) <= MOST_PIVOTS else set()


class _Editor:
    """It adds helpers to a layout, with the sums that define them."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._positions: dict[int, tuple[int, ...]] = dict(layout.positions())
        self._definitions: list[Sum] = []
        self._true = layout.problem.colours + 1

    def finish(self) -> None:
        layout = self._layout
        layout.sums, self._definitions = layout.sums + self._definitions, []
        layout.columns = [[] for _ in layout.columns]
        for vertex in sorted(self._positions, key=self._positions.__getitem__):
            layout.columns[self._positions[vertex][0]].append(vertex)

    def _flag(self, position: tuple[int, ...]) -> Has:
        """It comes after what has this position, and after the flags that were put there before."""
        vertex = len(self._layout.domains)
        self._layout.domains.append((self._true - 1, self._true))
        self._positions[vertex] = (*position[:2], vertex)
        return Has(vertex, self._true)

    def _position(self, fact: Has) -> tuple[int, ...]:
        return self._positions[fact.vertex]

    def _clause(self, facts: Sequence[Has], source: int) -> None:
        self._definitions.append(Sum([(*fact, 1) for fact in facts], 1, inf, source))

    def _all_of(self, facts: Sequence[Has], position: tuple[int, ...], source: int) -> Has:
        every = self._flag(position)
        for fact in facts:
            self._clause([~every, fact], source)
        self._clause([every, *(~fact for fact in facts)], source)
        return every

    def chain(self, remainder: int, bits: list[Has], conditions: list[Has], source: int) -> None:
        """After each bit, a flag says whether an odd number of them hold so far."""
        excuses = [~condition for condition in conditions]
        if not bits:
            if remainder:
                self._clause(excuses, source)
            return
        is_odd, *others = sorted(bits, key=lambda bit: (self._position(bit), bit))
        for bit in others:
            was_odd, is_odd = is_odd, self._flag(self._position(bit))
            for before, added in product((False, True), repeat=2):
                facts = _truth(was_odd, not before), _truth(bit, not added), _truth(is_odd, before != added)
                self._clause(facts, source)
        self._clause([_truth(is_odd, remainder == 1), *excuses], source)

    def with_constant_bounds(self, whole: Sum) -> Iterator[Sum]:
        """A long sum whose bounds grow with the strip may be a constant bound on the statements that do not hold."""
        columns = [self._positions[vertex][0] for vertex in whole.vertices]
        if max(columns, default=0) - min(columns, default=0) <= FAR:
            yield whole
            return
        statements, least, most, source = whole
        excuses = [each for each in statements if each[3] >= least > 1 and most == inf]
        counted = [each for each in statements if each[3] < least] if excuses else statements
        total = sum(weight for *_, weight in counted)
        most = inf if most >= total else most
        if least == 0 and most == inf:
            return
        least_failing, most_failing = (0 if most == inf else total - int(most)), (total - least if least else inf)
        if total < least or _largest(least, most) <= _largest(least_failing, most_failing):
            yield Sum(statements, least, most, source)
        else:
            yield Sum(self._failing(counted, excuses, source), least_failing, most_failing, source)

    def _failing(self, counted: Sequence[Statement], excuses: Sequence[Statement], source: int) -> list[Statement]:
        """For each statement, that it does not hold. An excuse meets the sum by itself, so with one none counts."""
        failing = [(~Has(vertex, colour, holds), weight) for vertex, colour, holds, weight in counted]
        if excuses:
            conditions = [~Has(vertex, colour, holds) for vertex, colour, holds, _ in excuses]
            applies = self._all_of(conditions, min(map(self._position, conditions)), source)
            failing.sort(key=lambda pair: (self._position(pair[0]), pair))
            failing = [(self._all_of([fact, applies], self._position(fact), source), w) for fact, w in failing]
        return [(*fact, weight) for fact, weight in failing]

    def relay(self, pivots: set[int]) -> None:
        """Each column gets a copy of each fact about a pivot, for the sums that begin there to use."""
        sums, copies = self._layout.sums, dict[tuple[int, int], list[Has]]()
        for number, (statements, least, most, source) in enumerate(sums):
            columns = [self._positions[vertex][0] for vertex, _, _, _ in statements if vertex not in pivots]
            if not 0 < len(columns) < len(statements):
                continue
            relayed = []
            for vertex, colour, holds, weight in statements:
                if vertex in pivots:
                    if (vertex, colour) not in copies:
                        copies[vertex, colour] = self._copies_of(Has(vertex, colour), source)
                    vertex, colour, _ = copies[vertex, colour][min(columns)]
                relayed.append((vertex, colour, holds, weight))
            sums[number] = Sum(relayed, least, most, source)

    def _copies_of(self, fact: Has, source: int) -> list[Has]:
        copies = [self._flag((column, -1)) for column in range(len(self._layout.columns))]
        for one, other in [*pairwise(copies), (copies[self._position(fact)[0]], fact)]:
            self._definitions.append(Sum([(*one, 1), (*~other, 1)], 1, 1, source))
        return copies


def _truth(fact: Has, holds: bool) -> Has:
    return fact if holds else ~fact


def _largest(least: int, most: float) -> float:
    return least if most == inf else most
