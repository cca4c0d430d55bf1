"""A user's own solution of edges, tiles or regions. It is JSON, as --json prints it."""

import json
from typing import Any

from ..errors import InputError
from ..flat.scene import Scene


def chosen_from(text: str, scene: Scene) -> dict[str, Any]:
    """The text is the solution itself, or a whole answer that holds one solution."""
    wanted = ", ".join(f"{json.dumps(key)}: […]" for key in scene.keys)
    advice = f"write a solution of this problem in JSON, as --json prints it: {{{wanted}}}"
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"{advice} (line {error.lineno}: {error.msg})") from None
    except InputError:
        raise
    except (ValueError, RecursionError):  # a number is too long, or the lists are nested too deeply
        raise InputError(advice) from None
    if isinstance(data, dict) and "verdict" in data and "solutions" in data and set(data) != set(scene.keys):
        data = data["solutions"]
        if not isinstance(data, list) or len(data) != 1:
            raise InputError('the answer does not hold exactly one solution; give one of its "solutions"')
        (data,) = data
    if not isinstance(data, dict):
        raise InputError(advice)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise InputError("the solution gives a key twice")
    return table
