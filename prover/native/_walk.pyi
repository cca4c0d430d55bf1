"""The compiled local search. `walk.hpp` says what options and rows are."""

def start(options_of_vertices: tuple[int, ...], seed: int, /) -> object:
    """A new walk. Each vertex has at least one option."""

def add_row(walk: object, least: int, most: int, options: tuple[int, ...], coefficients: tuple[int, ...], /) -> None:
    """No option comes twice, and no sum reaches 2⁶¹ in size."""

def take(walk: object, options: tuple[int, ...], /) -> None: ...
def descend_from(walk: object, most: int, /) -> None:
    """From now on the last row is a cost, which is to be at most this, and less after each solution."""

def run(walk: object, effort: int, /) -> list[int] | None:
    """The options of the last solution that it finds with this effort, if it finds one."""
