"""The author's words for each rule, as a problem file has them under `names`."""

from collections.abc import Sequence
from typing import Any

from .constraints import Constraint
from .rule import Rule


def saved_rules(constraints: Sequence[Constraint]) -> list[dict[str, Any]]:
    positions: dict[tuple[str, Rule], list[int]] = {}
    for position, constraint in enumerate(constraints):
        if constraint.rule or constraint.label:
            positions.setdefault((constraint.label, constraint.rule or Rule(constraint.label)), []).append(position)
    entries = []
    for (label, rule), own in positions.items():
        entry: dict[str, Any] = {"words": rule.words, "constraints": own}
        if label != rule.words:
            entry["label"] = label
        if rule.role != "rule":
            entry["role"] = rule.role
        if rule.cells:
            entry["cells"] = list(rule.cells)
        if rule.home is not None:
            entry["home"] = rule.home
        entries.append(entry)
    return entries
