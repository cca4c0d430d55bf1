"""That a sum is odd, or even."""

from collections.abc import Iterable

from ..frozen import frozen
from .counts import require_count
from .literals import Assignment, Linear, Literals, variables_of
from .lowering import Lowering
from .statement import Constraint


@frozen(slots=True)
class Parity(Constraint):
    total: Linear
    remainder: int
    only_if: Literals = ()
    label: str = ""

    def mentions(self) -> Iterable[int]:
        return self.total.variables + variables_of(self.only_if)

    def holds(self, solution: Assignment) -> bool:
        return solution.total(self.total) % 2 == self.remainder or not solution.are_true(self.only_if)

    def lower(self, flat: Lowering) -> None:
        """Full adders reduce three bits to one, until one is left. Each is an equation: x + y + z = bit + 2·carry."""
        weights, constant = flat.weights(self.total)
        bits = [each for each, weight in weights.items() if weight % 2 == 1]
        while len(bits) > 1:
            reduced = []
            for start in range(0, len(bits), 3):
                added = bits[start : start + 3]
                if len(added) > 1:
                    bit, carry = flat.flag(), flat.flag()
                    flat.count([*added, ~bit, ~carry, ~carry], 3, 3, self.label)
                    added = [bit]
                reduced += added
            bits = reduced
        wanted = (self.remainder - constant) % 2
        require_count(flat, bits, [1] * len(bits), (wanted, wanted), flat.each(self.only_if), self.label)
