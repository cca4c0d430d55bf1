"""What a number means where a user writes a colour. Colours count from 0, but may be named "1", "2" and so on."""

from collections.abc import Sequence

from ..errors import InputError


def colour_written(number: int, names: Sequence[str]) -> int:
    """The colour that has this number for a name, and otherwise the colour with this number.

    Among colours that are named 1 to 4, a 0 is refused: it is more likely a blank or a slip than the colour named 1.
    """
    if str(number) in names:
        return names.index(str(number))
    if 0 <= number < len(names) and len(names[number]) == 1 and names[number].isdecimal():
        raise InputError(f"there is no colour {number}; the colours are {', '.join(names)}")
    return number
