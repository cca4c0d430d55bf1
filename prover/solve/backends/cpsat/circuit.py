"""A stated circuit, loop or path as CP-SAT's circuit constraint, which brings its own propagator and subtour cuts.

The circuit takes the place of a connected colour. The rest of their lowering stays.
"""

from ortools.sat.python import cp_model

from ....constraints.literals import TRUE
from ....constraints.loop import Loop
from ....constraints.path import Path
from ....constraints.stated import StatedModel
from .variables import Literal, Variables

Arc = tuple[int, int, Literal]


def add_circuits(variables: Variables, stated: StatedModel, one_direction: bool) -> set[int]:
    """Returns the colours whose connectivity is now stated."""
    colours = set()
    for colour, arcs in stated.circuits.items():
        nodes = {tail for tail, _, _ in arcs}
        if arcs and nodes == set(range(len(nodes))):  # CP-SAT passes over a node that has no arc
            variables.model.add_circuit([(tail, head, variables.fact(*fact)) for tail, head, fact in arcs])
            colours.add(colour)
    for route in stated.statements:
        if (isinstance(route, Loop) or (isinstance(route, Path) and route.start != route.end)) and route.edges.pairs:
            colour = stated.bindings[route.edges.first].colours[TRUE]
            if colour not in colours:
                colours.add(colour)
                _add_circuit(variables, stated, route, one_direction)
    return colours


def _add_circuit(variables: Variables, stated: StatedModel, route: Loop | Path, one_direction: bool) -> None:
    """Each chosen edge is an arc one way or the other. A place that is not visited has an arc to itself."""
    model, edges = variables.model, route.edges
    node = {place: number for number, place in enumerate(edges.places)}
    visited = [variables.true if place in route.through else model.new_bool_var("") for place in edges.places]
    arcs: list[Arc] = []
    for variable, (u, v) in enumerate(edges.pairs, edges.first):
        vertex, colours = stated.bindings[variable]
        forwards, backwards = model.new_bool_var(""), model.new_bool_var("")
        model.add_exactly_one([forwards, backwards, ~variables.literal(vertex, colours[TRUE])])
        arcs += [(node[u], node[v], forwards), (node[v], node[u], backwards)]
    if isinstance(route, Path):  # a further arc closes it into a loop, and gives it its direction
        arcs.append((node[route.end], node[route.start], variables.true))
    elif one_direction:
        _fix_direction(variables, visited, arcs)
    model.add_circuit([*arcs, *((number, number, ~literal) for number, literal in enumerate(visited))])


def _fix_direction(variables: Variables, visited: list[Literal], arcs: list[Arc]) -> None:
    """The first node that is visited is left towards the lesser of its two neighbours on the circuit."""
    differences: list[list[cp_model.LinearExprT]] = [[] for _ in visited]
    for tail, head, literal in arcs:
        differences[tail].append(head * literal)
        differences[head].append(-tail * literal)
    none_before: Literal = variables.true
    for is_visited, terms in zip(visited, differences, strict=True):
        variables.model.add(cp_model.LinearExpr.sum(terms) <= 0).only_enforce_if(none_before)
        none_before = variables.conjunction([none_before, ~is_visited])
