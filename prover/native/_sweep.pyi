from ..checker.sweep_plan import Step

class OverTheLimit(Exception): ...

def start(kind: int, bits: int, slots: tuple[int, ...], limit: int, /) -> object:
    """A sweep that counts (0), minimises (1), or minimises and keeps a witness (2), in `limit` bytes."""

def take(sweep: object, step: Step, /) -> int:
    """Returns the number of states."""

def result(sweep: object, /) -> list[int]:
    """The count or the least cost, as 64-bit words from the lowest. It is empty if there is no least cost."""

def witness(sweep: object, /) -> list[int]:
    """The choices of a cheapest solution, at each step that had several."""
