"""A Problem as the content of a problem file. docs/certificate.md describes the keys."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .rule import Rule
from .scene import Group, Scene

if TYPE_CHECKING:
    from .problem import Problem


def to_json(problem: Problem) -> dict[str, Any]:
    legend = problem.legend
    data: dict[str, Any] = {"format": problem.format, "vertices": problem.vertices, "colours": problem.colours}
    if problem.shape:
        data["shape"] = list(problem.shape)
    if problem.helpers:
        data["helpers"] = problem.helpers
    if problem.saves_values:
        data["values"] = problem.values
        if legend.hole is not None:
            data["hole"] = legend.hole
        if problem.only_differs and legend.unrestricted:
            data["unrestricted"] = sorted(legend.unrestricted)
    if problem.domains:
        data["domains"] = [[vertex, list(domain)] for vertex, domain in sorted(problem.domains.items())]
    data["edges"] = list(map(list, problem.edges))
    data["constraints"] = [constraint.to_json() for constraint in problem.constraints]
    if problem.objective is not None:
        data["objective"] = {"terms": list(map(list, problem.objective.terms)), "constant": problem.objective.constant}
    if legend.scene is not None:
        data["scene"] = _scene(legend.scene)
    if problem.reflections is not None:
        data["reflections"] = {key: list(map(list, pairs)) for key, pairs in problem.reflections._asdict().items()}
    if problem.format > 1:
        data["names"] = _names(problem)
    return data


def _scene(scene: Scene) -> dict[str, Any]:
    where = {"shape": list(scene.shape)} if scene.shape else {"places": list(map(_place, scene.places))}
    return {**where, "coloured": scene.coloured, "groups": list(map(_group, scene.groups))}


def _place(place: Any) -> Any:
    return list(map(_place, place)) if isinstance(place, tuple) else place


def _group(group: Group) -> dict[str, Any]:
    entry = {"kind": group.kind, "name": group.name, "colour": group.colour, "members": list(map(list, group.members))}
    if group.kind == "tiles":
        entry["pieces"] = list(group.pieces)
    return entry | {"named": True} if group.named else entry


def _names(problem: Problem) -> dict[str, Any]:
    legend = problem.legend
    names = {
        "source": legend.source or (legend.puzzle.url if legend.puzzle else ""),
        "style": legend.style,
        "vertices": list(legend.vertex_names),
        "colours": list(legend.colour_names),
        "objective": problem.objective.words if problem.objective else "",
        "rules": _rules(problem),
    }
    return {key: value for key, value in names.items() if value}


def _rules(problem: Problem) -> list[dict[str, Any]]:
    positions: dict[tuple[str, Rule], list[int]] = {}
    for position, constraint in enumerate(problem.constraints):
        if constraint.rule or constraint.label:
            positions.setdefault((constraint.label, constraint.rule or Rule(constraint.label)), []).append(position)
    entries = []
    for (label, rule), constraints in positions.items():
        entry: dict[str, Any] = {"words": rule.words, "constraints": constraints}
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
