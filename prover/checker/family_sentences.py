"""The whole of a family, a sentence at a time, and what its author calls its parts."""

from collections.abc import Iterator, Sequence
from typing import Any

from .family import Column, Family, Portion
from .names import quoted
from .statement import plural
from .strict import as_list, as_text, require_keys


def authors_words(names: Any) -> Iterator[str]:
    """The lines that help a reader to recognise a family. Nothing that is verified depends on them."""
    require_keys(names, optional=("source", "colours", "objective", "vertices", "rules"))
    for key in ("vertices", "rules"):
        for of_a_column in as_list(names.get(key, [])):
            list(map(as_text, as_list(of_a_column)))
    lines = [f"{key}: {quoted(as_text(names[key]))}" for key in ("source", "objective") if key in names]
    colours = list(map(as_text, as_list(names.get("colours", []))))
    if any(colours):
        lines.append(f"colours: {', '.join(f'{c} {quoted(name)}' for c, name in enumerate(colours[:20]) if name)}")
    if lines:
        yield "in the author's words, which are not checked:"
        yield from (f"  {line}" for line in lines)


def family_in_words(family: Family, columns: Sequence[Column], names: dict[str, Any]) -> Iterator[str]:
    def numbers(some: Sequence[Column]) -> str:
        return f"[{', '.join(str(columns.index(column)) for column in some)}]"

    def constant(words: object) -> str:
        has_objective = any(column.objective for column in columns)
        return f" The objective's constant is {words}." if has_objective else ""

    yield f"Each vertex has one of {family.colours} colours. Colours, columns and their vertices are numbered from 0."
    for n, strip in enumerate(family.short, family.first):
        yield f"For n = {n}, the columns are {numbers(strip.columns)}.{constant(strip.constant)}"
    for n, strand in enumerate(family.strands, family.first_long):
        yield (
            f"For n = {n} + {len(family.strands)}t, with t ≥ 0, the columns are {numbers(strand.start)}, then "
            f"{strand.repeats} + t times {numbers(strand.block)}, and then {numbers(strand.ending)}."
            + constant(f"{strand.constant} + {strand.constant_step}t")
        )
    for number, column in enumerate(columns):
        vertices, rules = (dict(enumerate(names.get(key, []))).get(number, []) for key in ("vertices", "rules"))
        yield f"Column {number} has {plural(len(column.domains), 'vertex', 'vertices')}."
        yield from (f"  {sentence}" for sentence in _column_in_words(column, vertices, dict(enumerate(rules))))


def _column_in_words(column: Column, names: Sequence[str], rules: dict[int, str]) -> Iterator[str]:
    for vertex, domain in enumerate(column.domains):
        name = f" {quoted(names[vertex])}" if vertex < len(names) and names[vertex] else ""
        helper = " is a helper, and" if vertex in column.helpers else ""
        yield f"Vertex {vertex}{name}{helper} has one of the colours {list(domain)}."
    if column.inherited:
        yield f"The {column.inherited} that the column before passes on are numbered from {len(column.domains)}."
    if column.edges:
        yield "The edges are " + ", ".join(f"{u}-{v}" for u, v in column.edges) + "."
    if column.passed_on:
        yield f"It passes on the vertices {list(column.passed_on)}."
    for colour in column.connected:
        yield f"In the whole strip, the vertices of colour {colour}, if any, form one piece along the edges."
    left_open = 0
    for position, portion in enumerate(column.counts):
        source = f"Open count {position} goes on" if position < column.continued else "A count begins"
        fate = f"It is left open as count {left_open}" if portion.stays_open else f"It must come to {_bounds(portion)}"
        left_open += portion.stays_open
        rule = f" (Part of {quoted(rules[position])}.)" if rules.get(position) else ""
        yield f"{source} with: {_statements(portion)}. {fate}.{rule}"
    for vertex, colour, weight in column.objective:
        yield f"The objective gains {weight} if {vertex} is colour {colour}."


def _bounds(portion: Portion) -> str:
    return f"at least {portion.least}" + ("" if portion.most is None else f" and at most {portion.most}")


def _statements(portion: Portion) -> str:
    parts = [
        f"{vertex} {'is' if affirmed else 'is not'} colour {colour}{'' if weight == 1 else f' (counting {weight})'}"
        for vertex, colour, affirmed, weight in portion.statements
    ]
    return "; ".join(parts) or "nothing"
