"""A figure as SVG, PDF or PNG. The same figure always gives the same bytes."""

import io
import re
import threading
import warnings
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from ..errors import InputError
from ..run.files import write_whole

IMAGE_FORMATS = {".svg": "svg", ".pdf": "pdf", ".png": "png"}
WITHOUT_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
PUBLISHERS_FONTS = 42  # TrueType. Many journals refuse the default, Type 3
MISSING_GLYPH = re.compile(r"Glyph \d+ .*missing from|Matplotlib currently does not support", re.DOTALL)
BOXES = "the font lacks some characters, which a .{} picture shows as boxes; an .svg picture keeps them as text"

_drawing = threading.Lock()  # matplotlib's settings and Python's warning filters belong to the whole process


def as_svg(figure: Figure) -> str:
    return _image(figure, "svg").decode()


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
