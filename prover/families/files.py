"""Writing the two files of a formula's certificate. `docs/certificate.md` describes them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..checker.family import Column, Family, Portion
from ..checker.problem_file import LATEST_FORMAT
from ..checker.strict import in_digits
from ..flat.constraints import LARGEST_PRINTED, Count
from ..proof.certificate import laid_out
from ..version import VERSION
from .cutting import Cut


def write_certificate(folder: Path, problem: Mapping[str, Any], claim: Mapping[str, Any]) -> None:
    record = {"prover": VERSION, "options": {"backend": "sweep"}}
    data = {"format": LATEST_FORMAT, "claim": "formula", **_printable(claim), "record": record, "solutions": []}
    (folder / "problem.json").write_text(laid_out(problem), "utf-8", newline="\n")
    (folder / "claim.json").write_text(laid_out(data), "utf-8", newline="\n")


def _printable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _printable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_printable, value))
    return in_digits(value) if isinstance(value, int) and abs(value) > LARGEST_PRINTED else value


def family_to_json(family: Family, names: Mapping[str, Any], cut: Callable[[int], Cut]) -> dict[str, Any]:
    """`cut` gives the script's problem for any n. Each column gets the names that it has where it first appears."""
    numbers: dict[Column, int] = {}

    def numbered(columns: Sequence[Column]) -> list[int]:
        return [numbers.setdefault(column, len(numbers)) for column in columns]

    short = [_without_blanks(columns=numbered(strip.columns), constant=strip.constant) for strip in family.short]
    strands = [
        {"start": numbered(start), "block": numbered(block), "ending": numbered(ending), "repeats": repeats}
        | _without_blanks(constant=constant, constant_step=constant_step)
        for start, block, ending, repeats, constant, constant_step in family.strands
    ]
    return {
        "format": LATEST_FORMAT,
        "first": family.first,
        "colours": family.colours,
        "short": short,
        "strands": strands,
        "columns": list(map(_column_to_json, numbers)),
        "names": _without_blanks(**names, **_names_of(list(numbers), family, cut)),
    }


def _without_blanks(**entries: Any) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value}


def _column_to_json(column: Column) -> dict[str, Any]:
    entries = column._asdict() | {"helpers": sorted(column.helpers), "counts": list(map(_portion, column.counts))}
    return {"domains": column.domains} | _without_blanks(**entries)


def _portion(portion: Portion) -> dict[str, Any]:
    count = Count.of_terms(portion.statements, portion.least or None, portion.most)
    entry = {key: value for key, value in count.to_json().items() if key != "kind"}
    return entry | _without_blanks(open=portion.stays_open)


def _names_of(columns: Sequence[Column], family: Family, cut: Callable[[int], Cut]) -> dict[str, Any]:
    vertices, rules = dict[Column, list[str]](), dict[Column, list[str]]()
    n = family.first
    while len(vertices) < len(columns):
        strip, _, problem, own_vertices, sources = cut(n)
        for column, own, positions in zip(strip.columns, own_vertices, sources, strict=True):
            if column not in vertices:
                vertices[column] = [problem.vertex_name(v) if v < problem.visible else "" for v in own]
                rules[column] = [problem.constraints[position].label for position in positions]
        n += 1
    return {"vertices": [vertices[column] for column in columns], "rules": [rules[column] for column in columns]}
