"""Weights for the cells or places of a TOML file, and its `objective`."""

from collections.abc import Iterator
from typing import Any

from ...errors import InputError
from ...model.board import Board
from ...model.edges import Edges
from ...model.facts import Sum
from ...model.tiles import Tiles
from ..text import located
from .choices import Choice
from .keys import Table, of_type
from .layout import Layout, colour_in_key


def weights_of(value: Any, layout: Layout) -> dict[Any, int]:
    """A weight for each cell or place. They are written as rows of numbers, as a table by place, or as one number."""
    model = layout.model
    if not isinstance(value, list | dict):
        return dict.fromkeys(layout.places.values(), _weight(value))
    if not isinstance(model, Board):
        table = of_type(value, dict, "write a weight for each place, such as { Spain = 3, France = 5 }")
        weights = {layout.place(name): _weight(weight) for name, weight in table.items()}
        for place in model.vertices:
            if place not in weights:
                raise InputError(f"there is no weight for {place!r:.40}; write 0 if it counts for nothing")
        return weights
    advice = "write a list of numbers for each row, such as [[1, 2], [3, 4]]"
    rows = [of_type(row, list, advice) for row in of_type(value, list, advice)]
    if len(rows) != model.height:
        raise InputError(f"there are weights for {len(rows)} rows, but the board has {model.height}")
    for number, row in enumerate(rows, 1):
        if len(row) != model.width:
            raise InputError(f"row {number} has {len(row)} weights, but the board has {model.width} columns")
    return {(r, c): _weight(rows[r][c]) for r, c in model.cells}


def _weight(value: Any) -> int:
    if type(value) is not int:
        advice = "; multiply through to clear fractions" if isinstance(value, float) else ""
        raise InputError(f"a weight is a whole number, not {value!r:.40}{advice}")
    return value


def state_objective(data: Table, layout: Layout, choice: Choice | None) -> None:
    """It adds up colours, or else what the file chooses. `objective = "black"` is short for `objective.black = 1`."""
    if "objective" not in data:
        return
    table = data["objective"]
    if isinstance(table, str):
        table = {table: 1}
    if not isinstance(table, dict) or not table:
        raise InputError('objective: name what to count, as in objective = "black", or write a table of weights')
    parts = []
    for key, value in table.items():
        with located(f"objective.{key[:40]}" if key.isprintable() else "objective"):
            parts.append(_total(key, value, layout, choice))
    words = " and ".join(_in_words(key, value, choice) for key, value in table.items())
    layout.model.objective(layout.model.sum(parts), label=words)


def _in_words(key: str, value: Any, choice: Choice | None) -> str:
    if choice is not None and isinstance(choice[1], Edges) and (value == 1 or isinstance(value, dict)):
        return f"the length of the {key}"
    return f"the number of {key}" if value == 1 else f"the weight of {key}"


def _total(key: str, value: Any, layout: Layout, choice: Choice | None) -> Sum:
    if choice is None:
        weights = weights_of(value, layout)
        return layout.model.sum(weights.keys(), colour_in_key(key, layout), weights=weights)
    name, things = choice
    if key != name:
        raise InputError(f'this file takes no colours, so its objective is "{name}"')
    if not isinstance(value, dict):
        return _weight(value) * things.number
    if isinstance(things, Tiles):
        return layout.model.sum([_weight(weight) * things.copies(piece) for piece, weight in value.items()])
    return layout.model.sum(_weighted_edges(things, value, layout))


def _weighted_edges(edges: Edges[Any], table: Table, layout: Layout) -> Iterator[Sum]:
    """As with [neighbours], a pair needs listing under only one of its ends."""
    lengths: dict[frozenset[Any], int] = {}
    for name, others in table.items():
        for other, length in of_type(others, dict, "write a line such as Spain = { France = 3 }").items():
            ends = layout.place(name), layout.place(other)
            edges.has(*ends)  # refuses two that are not neighbours
            if lengths.setdefault(frozenset(ends), _weight(length)) != length:
                raise InputError(f"there are two lengths between {name!r:.40} and {other!r:.40}")
    for pair in edges:
        if frozenset(pair) not in lengths:
            first, second = map(layout.model.name, pair)
            raise InputError(f"there is no length between {first!r:.40} and {second!r:.40}")
        yield lengths[frozenset(pair)] * edges.has(*pair)
