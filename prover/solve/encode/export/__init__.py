"""A problem as one file for an outside solver: DIMACS CNF, OPB or WCNF.

In all three, the colour variables have the numbers that a certificate gives them. So a model can be read back whatever
the format, and whatever else was encoded.
"""

import warnings
from os import PathLike
from pathlib import Path
from typing import TextIO

from ....flat.problem import Problem
from ....run.files import open_text, replacing, write_whole
from .clauses import write_cnf, write_wcnf
from .names import variable_map
from .opb import write_opb
from .request import FORMATS, Request

__all__ = ["FORMATS", "Request", "export", "format_for"]

WRITERS = {"dimacs": write_cnf, "opb": write_opb, "opb24": write_opb, "wcnf": write_wcnf}
SUFFIXES = {".cnf": "dimacs", ".dimacs": "dimacs", ".txt": "dimacs", ".opb": "opb", ".wcnf": "wcnf"}

Destination = str | PathLike[str] | TextIO


def format_for(out: Destination | None, stated: str | None) -> str:
    """The one that is stated, or else the one that the file's name asks for, or else DIMACS."""
    suffix = Path(out).suffix if isinstance(out, str | PathLike) else ""
    if stated is not None:
        return stated.lower() if isinstance(stated, str) else stated
    if suffix.lower() not in SUFFIXES and any(map(str.isalpha, suffix)):
        warnings.warn(f"{out} holds DIMACS CNF, not {suffix}; export also writes .opb and .wcnf", stacklevel=3)
    return SUFFIXES.get(suffix.lower(), "dimacs")


def export(problem: Problem, out: Destination, request: Request, map_file: Path | None = None) -> dict[str, int]:
    """Returns the size of what was written. In OPB, `clauses` counts constraints."""
    if isinstance(out, str | PathLike):
        with replacing(Path(out)) as partial, open_text(partial) as file:
            size = WRITERS[request.format](problem, request, file)
    else:
        size = WRITERS[request.format](problem, request, out)
    if map_file is not None:
        write_whole(map_file, variable_map(problem).encode())
    return size
