"""Reading the problem.json of a family."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from .family import Column, Family, Junction, Portion, Strand, Strip
from .problem_file import COUNT_KEYS, MAX_CHOICES, MAX_COLOURS, MAX_VERTICES, Reader, format_of
from .strict import as_index, as_integer, as_list, pick, require, require_keys

COLUMN_KEYS = ("helpers", "counts", "continued", "connected", "inherited", "edges", "passed_on", "objective")
LARGEST = 10**18  # of the first n, and of a weight in the objective


def read_family(data: Any) -> Family:
    family, _ = read_family_and_columns(data)
    return family


def read_family_and_columns(data: Any) -> tuple[Family, list[Column]]:
    require_keys(data, "format", "first", "colours", "columns", "short", "strands", optional=["names"])
    require(format_of(data) >= 3, f"format {format_of(data)} has no families")
    colours = as_index(data["colours"], MAX_COLOURS + 1, "the number of colours")
    columns = [_column(entry, colours) for entry in as_list(data["columns"])]
    short = tuple([_strip(entry, columns) for entry in as_list(data["short"])])
    strands = tuple([_strand(entry, columns) for entry in as_list(data["strands"])])
    require(len(strands) > 0, "a family has no strand")
    return Family(_moderate(data["first"], "the first n"), colours, short, strands), columns


def _moderate(value: Any, what: str) -> int:
    require(abs(as_integer(value, what)) <= LARGEST, f"{what} is beyond {LARGEST:,}")
    return as_integer(value)


def _strip(entry: Any, known: Sequence[Column]) -> Strip:
    require_keys(entry, "columns", optional=["constant"])
    columns = _columns(entry["columns"], known)
    _require_whole(columns)
    return Strip(columns, as_integer(entry.get("constant", 0)))


def _strand(entry: Any, known: Sequence[Column]) -> Strand:
    require_keys(entry, "start", "block", "ending", "repeats", optional=["constant", "constant_step"])
    start, block, ending = (_columns(entry[key], known) for key in ("start", "block", "ending"))
    _require_whole(start + ending)
    _require_whole(start + block + block + ending)  # longer strips have no other junctions
    repeats = as_index(entry["repeats"], MAX_VERTICES // max(len(block), 1) + 1, "the number of repeats")
    constant, constant_step = (as_integer(entry.get(key, 0)) for key in ("constant", "constant_step"))
    return Strand(start, block, ending, repeats, constant, constant_step)


def _columns(numbers: Any, known: Sequence[Column]) -> tuple[Column, ...]:
    return tuple([pick(known, number, "a column") for number in as_list(numbers)])


def _require_whole(columns: Sequence[Column]) -> None:
    require(len(columns) > 0, "a strip has no column")
    require(sum(map(_size, columns)) <= MAX_CHOICES, "a strip is too large")
    nothing = Junction((), 0, columns[0].connected)
    require(columns[0].before == nothing, "a strip's first column goes on with something")
    require(all(left.after == right.before for left, right in pairwise(columns)), "two columns do not fit together")
    require(columns[-1].after == nothing, "a strip's last column leaves something open")


def _size(column: Column) -> int:
    """A small file can name one column very many times."""
    entries = [*column.domains, *(portion.statements for portion in column.counts), *column.edges, *column.objective]
    return 1 + len(entries) + sum(map(len, entries))


def _column(entry: Any, colours: int) -> Column:
    require_keys(entry, "domains", optional=COLUMN_KEYS)
    listed = {key: as_list(entry.get(key, [])) for key in COLUMN_KEYS if key not in ("continued", "inherited")}
    inherited = as_index(entry.get("inherited", 0), MAX_VERTICES + 1, "the number of inherited vertices")
    own = Reader(len(as_list(entry["domains"])), colours, takes_weights=True)
    require(own.vertices > 0, "a column has no vertex")
    known = Reader(own.vertices + inherited, colours, takes_weights=True)
    edges = sorted({(min(edge), max(edge)) for edge in map(known.edge, listed["edges"])})
    require(all(u < v and u < own.vertices for u, v in edges), "an edge is a loop, or joins two inherited vertices")
    passed_on = tuple(map(known.vertex, listed["passed_on"]))
    require(len(set(passed_on)) == len(passed_on), "a vertex is passed on twice")
    terms = [own.term(term) for term in listed["objective"]]
    return Column(
        domains=tuple([tuple(sorted(set(map(own.colour, as_list(domain))))) for domain in entry["domains"]]),
        helpers=frozenset(map(own.vertex, listed["helpers"])),
        counts=tuple([_portion(count, own) for count in listed["counts"]]),
        continued=as_index(entry.get("continued", 0), len(listed["counts"]) + 1, "the number of continued counts"),
        connected=tuple(sorted(set(map(own.colour, listed["connected"])))),
        inherited=inherited,
        edges=tuple(edges),
        passed_on=passed_on,
        objective=tuple(sorted((vertex, colour, _moderate(weight, "a weight")) for vertex, colour, weight in terms)),
    )


def _portion(entry: Any, reader: Reader) -> Portion:
    require_keys(entry, optional=(*COUNT_KEYS, "open"))
    require(entry.get("open", True) is True, "a count's `open` is true, or is left out")
    count = reader.count({"kind": "count"} | {key: value for key, value in entry.items() if key != "open"})
    require(count.least >= 0, "a count's min is negative")
    return Portion(count.statements, count.least, count.most if "max" in entry else None, "open" in entry)
