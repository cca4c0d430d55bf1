"""A picture as SVG, for a file or for a page.

This is written by hand, because matplotlib takes most of a second to import, and a page may have hundreds of pictures.
"""

from html import escape
from itertools import groupby

from .shapes import DASHES, Discs, Lines, Picture, Point, Polygons, Primitive, Texts
from .style import one_line

UNIT = 20
"""A unit of the picture, in those of the SVG. Viewers set a font badly if its size is less than 1."""
STANDS_ALONE = 'xmlns="http://www.w3.org/2000/svg" font-family="DejaVu Sans, Verdana, sans-serif"'


def as_svg(picture: Picture, attributes: str = STANDS_ALONE) -> str:
    """Within a page, it has other attributes, and takes the page's font."""
    height, width = (round(length * picture.scale, 1) for length in picture.size)
    box = f'viewBox="{_xy(picture.top_left)} {_xy(picture.size)}" width="{width:g}pt" height="{height:g}pt"'
    alike = groupby(picture.painted(), key=_style)
    groups = "".join(f"<g{style}>{''.join(map(_elements, shapes))}</g>" for style, shapes in alike)
    return f'<svg {box} {attributes} fill="none" text-anchor="middle" stroke-linejoin="round">{groups}</svg>'


def _style(shape: Primitive) -> str:
    style = {"fill": shape.fill, "stroke": shape.stroke, "stroke-width": shape.stroke and _length(shape.width)}
    if shape.dashed:
        style["stroke-dasharray"] = " ".join(map(_length, DASHES))
    elif isinstance(shape, Lines):
        style["stroke-linecap"] = "round"
    if isinstance(shape, Texts):
        style["font-size"] = _length(shape.font_size)
        style["font-weight"] = "bold" if shape.bold else None
        style["font-style"] = "italic" if shape.italic else None
        style["text-anchor"] = None if shape.centred else "start"
    return "".join(f' {name}="{value}"' for name, value in style.items() if value)


def _elements(shape: Primitive) -> str:
    match shape:
        case Texts():
            words = escape(one_line(shape.words))
            return "".join(f'<text x="{_length(x)}" y="{_length(y)}">{words}</text>' for y, x in shape.baselines)
        case Discs():
            radius = _length(shape.radius)
            return "".join(f'<circle cx="{_length(x)}" cy="{_length(y)}" r="{radius}"/>' for y, x in shape.at)
        case Polygons():
            corners = zip([(0, 0), *shape.corners], shape.corners, strict=False)
            steps = " ".join(_xy((y - from_y, x - from_x)) for (from_y, from_x), (y, x) in corners)
            path = "".join(f"M{_xy(point)}m{steps}z" for point in shape.at)
        case Lines():
            path = "".join(f"M{_xy(start)} {_xy(end)}" for start, end in shape.segments)
    return f'<path d="{path}"/>'


def _xy(point: Point) -> str:
    return f"{_length(point[1])} {_length(point[0])}"


def _length(units: float) -> str:
    return f"{round(units * UNIT, 2):g}"
