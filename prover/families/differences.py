"""Naming what one problem of a script has, or lacks, that keeps it from being the strip that was expected."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import zip_longest

from ..checker.family import Column, Strip
from ..checker.statement import plural
from ..flat.constraints import Count
from ..solve.questions.faults import colour_name, known_name
from .cutting import Cut

Feature = tuple[str, Hashable]
"""Its kind, and what it says."""
Features = Callable[[Column], Iterator[tuple[Feature, int]]]
"""Those of a column, each with the number of its count or vertex."""


def culprit(actual: Cut, expected: Strip, shorter: Cut) -> str:
    """`shorter` is of an earlier problem, in which a rule that has gone can be looked up.

    One new helper gives every later vertex of its column another number. So a feature's vertices are at first ignored.
    """
    for features in (_rough_features, _exact_features):
        had, has = (_census(each, features) for each in (expected, actual.strip))
        found = _named(actual, has.keys() - had.keys(), features) or _named(shorter, set(had - has), features)
        if found:
            return found
    pairs = list(zip_longest(expected.columns, actual.strip.columns))
    for features in (_rough_features, _exact_features):
        for position, (one, other) in enumerate(pairs):
            if one is not None and other is not None and one != other:
                had, has = (_census(Strip((each,), 0), features) for each in (one, other))
                found = _named(actual, set(has - had), features, position) or _named(shorter, set(had - has), features)
                if found:
                    return found
    if len(expected.columns) != len(actual.strip.columns):
        return "the length of the board"
    return "the objective" if expected.columns == actual.strip.columns else "a missing rule"


def _census(strip: Strip, features: Features) -> Counter[Feature]:
    return Counter(feature for column in strip.columns for feature, _ in features(column))


def _rough_features(column: Column) -> Iterator[tuple[Feature, int]]:
    for number, (statements, *rest) in enumerate(column.counts):
        yield ("count", (tuple(sorted(statement[1:] for statement in statements)), *rest)), number
    for number, domain in enumerate(column.domains):
        yield ("vertex", (domain, number in column.helpers)), number
    yield from ((("connected", colour), colour) for colour in column.connected)
    yield from ((("objective", term[1:]), 0) for term in column.objective)


def _exact_features(column: Column) -> Iterator[tuple[Feature, int]]:
    yield from ((("count", portion), number) for number, portion in enumerate(column.counts))
    yield from ((("vertex", (number, domain)), number) for number, domain in enumerate(column.domains))
    yield from ((("edge", edge), edge[0]) for edge in column.edges)
    yield from ((("objective", term), 0) for term in column.objective)


def _named(cut: Cut, wanted: set[Feature], features: Features, only_at: int | None = None) -> str | None:
    """A rule is named rather than a vertex, and a later rule rather than the definition of a helper that it uses."""
    problem, found = cut.problem, dict[str, list[tuple[int, int]]]()
    for position, column in enumerate(cut.strip.columns):
        for feature, number in features(column) if only_at in (None, position) else ():
            if feature in wanted:
                found.setdefault(feature[0], []).append((position, number))
    if "connected" in found:
        return _rule(cut, problem.connected_colours[found["connected"][0][1]])
    if "count" in found:
        return _rule(cut, max(cut.sources[position][number] for position, number in found["count"]))
    for kind, words in (("vertex", "the choice of colours at"), ("edge", "an edge at")):
        if kind in found:
            vertex = min(cut.vertices[position][number] for position, number in found[kind])
            return f"{words} {problem.vertex_name(vertex)}" if vertex < problem.visible else "a hidden fact"
    return "the objective" if found else None


def _rule(cut: Cut, source: int) -> str:
    problem, constraint = cut.problem, cut.problem.constraints[source]
    if constraint.label:
        return f'the rule "{constraint.label}"'
    if not constraint.scope:
        return known_name(problem, source) or "a rule about nothing"
    names = [
        problem.vertex_name(v) if v < problem.visible else "a hidden fact" for v in dict.fromkeys(constraint.scope)
    ]
    among = ", ".join(names) if len(names) <= 4 else f"{names[0]}, {names[1]}, …, {names[-1]}"
    if not isinstance(constraint, Count):
        return f"the rule that {among} differ"
    if len(set(constraint.colours)) == 1 and not constraint.is_not and not constraint.weights:
        return f"the rule that {_amount(constraint)} of {among} are {colour_name(problem, constraint.colours[0])}"
    return f"the rule that {_amount(constraint)} of {plural(constraint.size, 'fact')} about {among} hold"


def _amount(count: Count) -> str:
    least, most = count.bounds
    if least == most:
        return f"exactly {least}"
    if count.max is None:
        return f"at least {least}"
    return f"from {least} to {most}" if least > 0 else f"at most {most}"
