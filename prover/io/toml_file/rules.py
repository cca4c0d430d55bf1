"""A TOML file's rules about colours: `differ`, `count`, `sum` and `connected`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...errors import InputError
from ...model.builder import Colour
from ..text import located
from .areas import listed_sums
from .keys import RANGE_KEYS, SPELLINGS, Table, bounds, check_keys, of_type, one_or_more, unknown
from .layout import Groups, Layout, colour_in_key, colour_meant
from .weights import weights_of

ANY_COUNT = "?"

Bounded = tuple[int | None, int | None, Sequence[Any], str]
"""The least and the most for a group, its members, and its label."""


def state_rules(data: Table, layout: Layout) -> None:
    differing = [str(word) for word in one_or_more(data.get("differ", []))]
    with located("differ"):
        for word in differing:
            _state_differ(layout, word)
    counted = of_type(data.get("count", {}), dict, "count: write a table such as [count.black]")
    for key, tables in counted.items():
        if tables == [] or not all(isinstance(counts, dict) for counts in one_or_more(tables)):
            raise InputError(f"count: say which colour {key!r} counts, in a table such as [count.black]")
        with located(f"count.{key[:40]}" if key.isprintable() else "count"):
            for counts in one_or_more(tables):
                _state_counts(layout, colour_in_key(key, layout), counts)
    if "sum" in data:
        with located("sum"):
            _state_sums(layout, of_type(data["sum"], dict, "write a table, headed [sum]"))
    _state_cage_sums(layout, cage_sums(data, layout), "cages" in differing)
    with located("connected"):
        for colour in one_or_more(data.get("connected", [])):
            layout.model.connected(colour_meant(colour, layout.colours))


def _state_differ(layout: Layout, word: str) -> None:
    """The word is "neighbours", or a kind of group, such as "rows"."""
    kind = SPELLINGS.get(word, word)
    if kind == "neighbours":
        for edge in layout.model.edges:
            layout.model.differ(edge)
    elif kind in layout.groups:
        for name, members in _groups(layout, kind).items():
            layout.model.differ(members, label=_label(kind, name))
    else:
        raise unknown("word", kind, (*layout.groups, "neighbours"))


def _state_counts(layout: Layout, colour: Colour, counts: Table) -> None:
    """One table such as [count.black]. With `weights`, each cell of that colour counts for so much."""
    model = layout.model
    if "weights" not in counts:
        for least, most, members, label in _bounded(layout, counts, ["weights"], signed=False):
            model.between(least, most, members, colour, label=label)
        return
    with located("weights"):
        weights = weights_of(counts["weights"], layout)
    for least, most, members, label in _bounded(layout, counts, ["weights"], signed=True):
        total = model.sum([member for member in members if member in weights], colour, weights=weights)
        model.between(least, most, total, label=f"the weight of {label}")


def _state_sums(layout: Layout, sums: Table) -> None:
    """The table [sum], which adds up the numbers that the colours are named by. The cages' sums are stated apart."""
    _require_numbered_colours(layout)
    if sums.keys() == {"cages"}:
        return
    model, others = layout.model, {kind: wanted for kind, wanted in sums.items() if kind != "cages"}
    for least, most, members, label in _bounded(layout, others, [], signed=True):
        model.between(least, most, model.sum(map(model.value, members)), label=f"the sum of {label}")


def _require_numbered_colours(layout: Layout) -> None:
    if not isinstance(layout.colours, list) or not all(name.removeprefix("-").isdecimal() for name in layout.colours):
        raise InputError('it adds up colours that are named by numbers, such as colours = ["1", "2", "3"]')


def cage_sums(data: Table, layout: Layout) -> dict[str, tuple[int | None, int | None]]:
    """The least and the most for each cage that has a sum, whether that stands beside its cells or under [sum]."""
    sums: Table = listed_sums(data)
    with located("cages" if sums else "sum: cages"):
        if "cages" in data.get("sum", {}):
            if sums:
                raise InputError("give their sums in this list or under [sum], not in both")
            sums = _count_of_each(list(_groups(layout, "cages")), data["sum"]["cages"])
        if sums:
            _require_numbered_colours(layout)
        return {name: bounds(total, signed=True) for name, total in sums.items() if total != ANY_COUNT}


def _state_cage_sums(layout: Layout, sums: Mapping[str, tuple[int | None, int | None]], all_differ: bool) -> None:
    """Each is a clue, which `prover clues` can take away. Its cage stays."""
    model = layout.model
    for name, (least, most) in sums.items():
        cells = layout.groups["cages"][name]
        with model.clue(f"the sum of cage {name}", cells, name=model.name(cells[0])):
            if all_differ and least is not None and least == most:
                model.distinct_sum(least, cells)
            else:
                model.between(least, most, model.sum(map(model.value, cells)))


def _bounded(layout: Layout, table: Table, other_keys: Sequence[str], *, signed: bool) -> Iterator[Bounded]:
    """Each key of the table is "total", a kind of group, or one of the others."""
    kinds = (*layout.groups, "total")
    check_keys(table, (*kinds, *other_keys))
    if table.keys().isdisjoint(kinds):
        raise InputError("it counts nothing; add one of " + ", ".join(kinds))
    for kind, wanted in table.items():
        with located(kind):
            if kind == "total":
                yield *bounds(wanted, signed=signed), layout.model.vertices, "the total"
            elif kind in kinds:
                groups = _groups(layout, kind)
                for name, count in _count_of_each(list(groups), wanted).items():
                    if count != ANY_COUNT:
                        yield *bounds(count, signed=signed), groups[name], _label(kind, name)


def _count_of_each(names: list[str], wanted: Any) -> Table:
    """Each group's count, from a list in order, a table by name, or one count for them all."""
    if isinstance(wanted, list):
        if len(wanted) != len(names):
            raise InputError(f"the list has {len(wanted)} counts, but needs {len(names)}")
        return dict(zip(names, wanted, strict=True))
    is_table_by_name = isinstance(wanted, dict) and len(wanted) > 0 and wanted.keys().isdisjoint(RANGE_KEYS)
    if is_table_by_name:
        check_keys(wanted, (*names, *RANGE_KEYS))  # an unknown name may be a misspelt min or max
        return dict(wanted)
    return dict.fromkeys(names, wanted)


def _groups(layout: Layout, kind: str) -> Groups:
    if not layout.groups.get(kind):
        raise InputError(f"the file sets out no {kind}")
    return layout.groups[kind]


def _label(kind: str, name: str) -> str:
    """What messages call one group, such as "row 3" or "region Iberia"."""
    singular = "box" if kind == "boxes" else kind.removesuffix("s")
    return f"{singular} {name}"
