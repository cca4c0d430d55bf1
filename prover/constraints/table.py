"""Sums whose values are a row of a table, or are none of its rows."""

from collections.abc import Sequence

from ..frozen import frozen
from .integer import Relation
from .lowering import Has, Lowering, Total
from .numbers import is_equal, is_narrow, values_of


@frozen(slots=True)
class Table(Relation):
    rows: tuple[tuple[int | None, ...], ...]
    """None matches any value."""
    are_allowed: bool

    def allows(self, values: Sequence[int]) -> bool:
        matches = (all(entry in (None, value) for entry, value in zip(row, values, strict=True)) for row in self.rows)
        return any(matches) == self.are_allowed

    def lower_on(self, flat: Lowering, operands: Sequence[Total]) -> None:
        """Some row is chosen, and each value needs a chosen row that supports it."""
        chosen: dict[tuple[int | None, ...], Has] = {}
        for row in dict.fromkeys(self.rows):
            cells = [(operand, entry) for operand, entry in zip(operands, row, strict=True) if entry is not None]
            facts = [fact for operand, entry in cells if (fact := is_equal(flat, operand, entry))]
            if len(facts) == len(cells) and not self.are_allowed:
                flat.clause([~fact for fact in facts], self.label)
            elif len(facts) == len(cells):
                chosen[row] = flat.flag()
                for fact in facts:
                    flat.clause([~chosen[row], fact], self.label)
        if self.are_allowed:
            flat.clause(list(chosen.values()), self.label)
            for column, operand in enumerate(operands):
                self._support(flat, operand, [(row[column], fact) for row, fact in chosen.items()])

    def _support(self, flat: Lowering, operand: Total, entries: Sequence[tuple[int | None, Has]]) -> None:
        rows_with: dict[int | None, list[Has]] = {}
        for entry, fact in entries:
            rows_with.setdefault(entry, []).append(fact)
        for value in values_of(flat, operand) if is_narrow(flat, operand) and None not in rows_with else ():
            if fact_of_value := is_equal(flat, operand, value):
                flat.clause([~fact_of_value, *rows_with.get(value, ())], self.label)
