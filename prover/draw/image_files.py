"""A picture or a plot as an image file, by way of matplotlib. The same figure always gives the same bytes."""

import io
import re
import threading
import warnings
from pathlib import Path

import matplotlib
from matplotlib.collections import Collection, LineCollection, PatchCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.transforms import Affine2D

from ..errors import InputError
from ..run.files import write_whole
from .shapes import DASHES, POINTS_PER_INCH, Discs, Lines, Picture, Polygons, Texts, plus
from .style import one_line

IMAGE_FORMATS = {".svg": "svg", ".pdf": "pdf", ".png": "png"}
WITHOUT_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
PUBLISHERS_FONTS = 42  # TrueType. Many journals refuse the default, Type 3
MISSING_GLYPH = re.compile(r"Glyph \d+ .*missing from|Matplotlib currently does not support", re.DOTALL)
BOXES = "the font lacks some characters, which a .{} picture shows as boxes; an .svg picture keeps them as text"

_drawing = threading.Lock()  # matplotlib's settings and Python's warning filters belong to the whole process


def figure_of(picture: Picture) -> Figure:
    (height, width), inches = picture.size, picture.scale / POINTS_PER_INCH
    figure = Figure(figsize=(width * inches, height * inches))
    left, bottom = picture.top_left[1] * inches, picture.bottom_right[0] * inches
    # A picture's points are (y, x) from the top, and a figure's are (x, y) from the bottom.
    transform = Affine2D.from_values(0, -inches, inches, 0, -left, bottom) + figure.dpi_scale_trans
    for shape in picture.painted():
        if isinstance(shape, Texts):
            font = {
                "color": shape.fill,
                "size": shape.font_size * picture.scale,
                "weight": "bold" if shape.bold else "normal",
                "style": "italic" if shape.italic else "normal",
                "horizontalalignment": "center" if shape.centred else "left",
            }
            for y, x in shape.baselines:
                figure.text(y, x, one_line(shape.words), font, parse_math=False, transform=transform)
            continue
        collection = _collection(shape)
        collection.set(facecolor=shape.fill or "none", edgecolor=shape.stroke or "none", transform=transform, zorder=1)
        collection.set(linewidth=shape.width * picture.scale, capstyle="butt" if shape.dashed else "round")
        if shape.dashed:  # dashes are measured in widths of their line
            collection.set_linestyle((0, [length / shape.width for length in DASHES]))
        figure.add_artist(collection)
    return figure


def _collection(shape: Polygons | Discs | Lines) -> Collection:
    match shape:
        case Polygons():
            return PolyCollection([[plus(point, corner) for corner in shape.corners] for point in shape.at])
        case Discs():
            return PatchCollection([Circle(point, shape.radius) for point in shape.at])
        case Lines():
            return LineCollection(shape.segments)


def save(figure: Figure, path: Path) -> None:
    """Write the figure in the format that the file's extension names."""
    extension = path.suffix.lower()
    if extension not in IMAGE_FORMATS:
        raise InputError(f"a picture's name must end in .svg, .pdf or .png, unlike {path}")
    write_whole(path, _image(figure, IMAGE_FORMATS[extension]))


def _image(figure: Figure, image_format: str) -> bytes:
    """Text stays text, and the file is written without the date and the random ids that it would have had."""
    buffer = io.BytesIO()
    settings = matplotlib.rc_context(
        {"svg.fonttype": "none", "svg.hashsalt": "prover", "pdf.fonttype": PUBLISHERS_FONTS}
    )
    with _drawing, settings, warnings.catch_warnings(record=True, action="always") as caught:
        figure.savefig(buffer, format=image_format, dpi=150, metadata=WITHOUT_DATE.get(image_format))
    others = [each.message for each in caught if not MISSING_GLYPH.match(str(each.message))]
    if len(others) < len(caught) and image_format != "svg":  # an SVG's viewer has fonts of its own
        warnings.warn(BOXES.format(image_format), stacklevel=2)
    for message in others:
        warnings.warn(message, stacklevel=2)
    return buffer.getvalue()
