"""The colours that pictures and charts are drawn in."""

from collections.abc import Iterable, Mapping
from colorsys import hsv_to_rgb

INK = "#24292f"
PAPER = "#ffffff"
THIN_LINE = "#b8bec6"
GIVEN_FILL = "#e3e6ea"
ANSWER = "#1f6feb"
AMONG_BLACK_CELLS = "#7d4fd1"
"""This is for borders, where ink would not show."""
DIFFERENCE = "#e4572e"
"""This marks where two solutions differ."""

TINTS = ("#56b4e9", "#e69f00", "#2fb88c", "#cc79a7", "#f0e442", "#4f86c6", "#e0703a", "#a6a6a6")
NAMED_TINTS = {
    "white": PAPER,
    "black": "#6e7781",  # text in ink has to show on it
    "grey": "#c4c9cf",
    "gray": "#c4c9cf",
    "red": "#f0857d",
    "orange": "#f5b04d",
    "yellow": "#f0e442",
    "green": "#6cc795",
    "blue": "#7db8f0",
    "purple": "#b99be8",
    "pink": "#f4b6d2",
    "brown": "#bf9270",
}
LINE_COLOURS = (ANSWER, "#1a7f37", "#8250df", "#9a6700", "#bf3989")
NAMED_LINE_COLOURS = {"blue": "#1f6feb", "green": "#1a7f37", "purple": "#8250df", "red": "#a40e26"}
HUE_STEP = 0.618  # steps of the golden ratio round the colour wheel keep successive hues far apart


def tint(number: int) -> str:
    """The fill for a colour or a component, by its number. When the chosen tints run out, more are computed."""
    if 0 <= number < len(TINTS):
        return TINTS[number]
    hue = (number % 10**6 * HUE_STEP) % 1
    return _hex(hsv_to_rgb(hue, 0.5, 0.92))


def tint_of_value(value: int, names: Mapping[int, str]) -> str:
    """If all the colours have everyday names such as red, they look like their names."""
    return NAMED_TINTS[names[value].casefold()] if value in names and are_everyday(names) else tint(value)


def are_everyday(names: Mapping[int, str]) -> bool:
    return all(name.casefold() in NAMED_TINTS for name in names.values())


def line_colour(number: int, name: str) -> str:
    """For the edges or outlines of a group."""
    return NAMED_LINE_COLOURS.get(name.casefold(), LINE_COLOURS[number % len(LINE_COLOURS)])


def pale(colour: str, share: float) -> str:
    """This share of the way to white."""
    return _hex(share + (1 - share) * part / 255 for part in bytes.fromhex(colour.removeprefix("#")))


def _hex(parts: Iterable[float]) -> str:
    return "#" + bytes(round(255 * part) for part in parts).hex()
