"""The sweep as a back end. The checker defines it, so what is left here needs no trust.

`orders` proposes orders of the vertices, from their `dependencies`. `sweeper` tries those, makes a `forecast` of each
one's cost, and sweeps in the best. `listing` gets solutions out of sweeps.
"""

from ....native.sweep import Purpose
from ..interface import Steps, Task
from .listing import solutions
from .sweeper import Sweeper


def solve(task: Task) -> Steps:
    return (yield from solutions(Sweeper(task, Purpose.WITNESS)))
