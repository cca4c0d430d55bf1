"""Connectivity as a single commodity that flows along a spanning tree."""

from ortools.sat.python import cp_model

from .variables import Literal, Variables


class Flow:
    """The first vertex of the colour is the source. Every other one keeps one unit, and only they carry any."""

    def __init__(self, variables: Variables, colour: int) -> None:
        self._variables = variables
        model, neighbours = variables.model, variables.problem.neighbours
        self._coloured = coloured = {v: row[colour] for v, row in enumerate(variables.table) if colour in row}
        self._neighbours = {u: [v for v in neighbours[u] if v in coloured] for u in coloured}
        arcs = [(u, v) for u in coloured for v in self._neighbours[u]]
        self._used = used = {arc: model.new_bool_var("") for arc in arcs}
        amount = {arc: model.new_int_var(0, len(coloured) - 1, "") for arc in arcs}
        for u, v in arcs:
            model.add(amount[u, v] == 0).only_enforce_if(~used[u, v])
            model.add(amount[u, v] >= 1).only_enforce_if(used[u, v])
            model.add_bool_and([coloured[u], coloured[v], ~used[v, u]]).only_enforce_if(used[u, v])
        none_before: Literal = variables.true
        for vertex, others in self._neighbours.items():
            is_fed = [coloured[vertex], ~none_before]
            net = cp_model.LinearExpr.sum([amount[v, vertex] - amount[vertex, v] for v in others])
            model.add(net == 1).only_enforce_if(is_fed)
            # The flow can follow a spanning tree. Saying so lets clause learning see most of it.
            parents = [used[v, vertex] for v in others]
            model.add_at_most_one([*parents, none_before])
            model.add_bool_or(parents).only_enforce_if(is_fed)
            none_before = variables.conjunction([none_before, ~coloured[vertex]])

    def fix_tree(self) -> None:
        """Leave each colouring one flow: a vertex is fed by the first of its neighbours that are nearest the source."""
        model, coloured = self._variables.model, self._coloured
        depth = {vertex: model.new_int_var(0, len(coloured) - 1, "") for vertex in coloured}
        for vertex, others in self._neighbours.items():
            parents = [self._used[other, vertex] for other in others]
            model.add(depth[vertex] == 0).only_enforce_if([~parent for parent in parents])
            for place, other in enumerate(others):
                model.add(depth[vertex] == depth[other] + 1).only_enforce_if(parents[place])
                model.add(depth[vertex] <= depth[other] + 1).only_enforce_if([coloured[vertex], coloured[other]])
                for later in parents[place + 1 :]:
                    model.add(depth[vertex] <= depth[other]).only_enforce_if([later, coloured[other]])
