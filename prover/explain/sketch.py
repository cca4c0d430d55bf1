"""Inline SVG for weights on a board, and for a solution's edges, tiles and regions. Its classes are in sums.css."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import cos, pi, sin

from ..flat.grid import Shape
from .drawing import HALF, PIXELS_PER_UNIT, SIDES, SQUARE, UNIT
from .markup import text

MARGIN = 14
ROOM_FOR_WEIGHTS = 26
HUES = 10


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def svg(layers: Iterable[str], width: int, height: int, description: str) -> str:
    box = f"-{MARGIN} -{MARGIN} {width + MARGIN + 4} {height + MARGIN + 4}"
    size = round((width + MARGIN) * PIXELS_PER_UNIT)
    return f'<svg viewBox="{box}" width="{size}" role="img" aria-label="{text(description)}">{"".join(layers)}</svg>'


def centre(cell: int, shape: Shape) -> tuple[int, int]:
    row, column = divmod(cell, shape[1])
    return column * UNIT + HALF, row * UNIT + HALF


def squares(cells: Iterable[int], shape: Shape, style: str) -> str:
    path = "".join(f"M{cell % shape[1] * UNIT} {cell // shape[1] * UNIT}{SQUARE}" for cell in cells)
    return f'<path class="{style}" d="{path}"/>' if path else ""


def outline(cells: Collection[int], shape: Shape) -> str:
    inside = {divmod(cell, shape[1]) for cell in cells}
    path = "".join(
        f"M{column * UNIT} {row * UNIT}{side}"
        for row, column in sorted(inside)
        for (down, right), side in SIDES.items()
        if (row + down, column + right) not in inside
    )
    return f'<path class="edge" d="{path}"/>'


def rulers(shape: Shape) -> str:
    across = "".join(writing(str(n + 1), n * UNIT + HALF, -8, "") for n in range(shape[1]))
    down = "".join(writing(str(n + 1), -8, n * UNIT + HALF, "") for n in range(shape[0]))
    return f'<g class="ruler">{across}{down}</g>'


def writing(words: str, x: float, y: float, style: str) -> str:
    return f'<text class="{style}" x="{x:g}" y="{y:g}">{text(words)}</text>'


def weighted_board(shape: Shape, weights: Mapping[int, int], margins: Mapping[tuple[str, int], int]) -> str:
    """Cells with the greatest weight are dark, and with the least, light. `margins` has a weight for some lines."""
    least, most = min(weights.values()), max(weights.values())
    styles = {
        cell: "light" if weight == least else "dark" if weight == most else "open" for cell, weight in weights.items()
    }
    layers = [squares([c for c in styles if styles[c] == style], shape, style) for style in ("light", "open", "dark")]
    layers += [rulers(shape), outline(weights, shape)]
    for cell, weight in weights.items():
        style = "weight pale" if styles[cell] == "dark" else "weight"
        layers.append(writing(signed(weight) if least < 0 else str(weight), *centre(cell, shape), style))
    width, height = shape[1] * UNIT, shape[0] * UNIT
    for (direction, number), weight in margins.items():
        along = number * UNIT + HALF
        x, y = (width + HALF + 2, along) if direction == "row" else (along, height + HALF)
        layers.append(writing(signed(weight), x, y, "weight line"))
    room = ROOM_FOR_WEIGHTS if margins else 0
    return svg(layers, width + room, height + room, "The weights")


def link(start: tuple[float, float], end: tuple[float, float]) -> str:
    return f'<path class="link" d="M{start[0]:g} {start[1]:g}L{end[0]:g} {end[1]:g}"/>'


def parts_on_board(shape: Shape, cells: Sequence[int], parts: Sequence[Sequence[int]], are_edges: bool) -> str:
    layers = [squares(cells, shape, "light"), rulers(shape), outline(cells, shape)]
    if are_edges:
        layers += [link(centre(u, shape), centre(v, shape)) for u, v in parts]
        for cell in sorted({end for edge in parts for end in edge}):
            x, y = centre(cell, shape)
            layers.append(f'<circle class="joint" cx="{x}" cy="{y}" r="2.6"/>')
    else:
        layers += [squares(part, shape, f"hue{number % HUES}") for number, part in enumerate(parts)]
        layers += [outline(part, shape) for part in parts]
    return svg(layers, shape[1] * UNIT, shape[0] * UNIT, "A solution")


def parts_on_circle(names: Sequence[str], parts: Sequence[Sequence[int]], are_edges: bool) -> str:
    """A graph has no geometry of its own, so its vertices go round a circle."""
    radius = max(60, 5 * len(names))
    middle = radius + UNIT
    angles = [2 * pi * number / len(names) for number in range(len(names))]
    points = [(round(middle + radius * sin(angle)), round(middle - radius * cos(angle))) for angle in angles]
    hues = {} if are_edges else {place: f"hue{n % HUES}" for n, part in enumerate(parts) for place in part}
    layers = [link(points[u], points[v]) for u, v in parts] if are_edges else []
    for place, (x, y) in enumerate(points):
        layers.append(f'<circle class="{hues.get(place, "light")}" cx="{x}" cy="{y}" r="{HALF + 2}"/>')
        layers.append(writing(names[place], x, y, "weight"))
    return svg(layers, 2 * middle, 2 * middle, "A solution")
