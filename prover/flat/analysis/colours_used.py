"""The number of colours as an objective, for a back end that takes one."""

from itertools import pairwise

from ..constraints import Count
from ..objective import Objective
from ..problem import Problem


def counting_colours(problem: Problem, least: int, most: int) -> tuple[Problem, Objective]:
    """With a helper for each colour from `least` on, which has colour 1 if that colour or a later one is used."""
    size = problem.vertices
    helpers = {colour: size + colour - least for colour in range(least, most)}
    constraints = list(problem.constraints)
    for colour, helper in helpers.items():
        unused = [(vertex, colour) for vertex in range(size)]
        constraints.append(Count([(helper, 1)], unused, min=size, weights=[size, *[1] * size]))
    for helper, following in pairwise(helpers.values()):
        constraints.append(Count([(helper, 1)], [(following, 1)], min=1))
    domains = {**problem.domains, **dict.fromkeys(helpers.values(), (0, 1))}
    vertices = size + len(helpers)
    counting = Problem(vertices, problem.colours, problem.edges, constraints, domains=domains, helpers=len(helpers))
    return counting, Objective(tuple((helper, 1, 1) for helper in helpers.values()), least)
